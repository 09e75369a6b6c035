"""Tables whose every value has an origin.

In TOML a value is marked in place, `dam = { published = 28 }`, or a table marks all that it holds with
`origin = "published"`. A value with neither is a house value: it is never passed off as the author's.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeVar, cast

from driftline.core.documents import Document, convert
from driftline.core.errors import MalformedError, fold, quote, suggestion
from driftline.core.working import ORIGINS, Origin

T = TypeVar("T")

# Dotted key to origin, for each value that is not a table. A list is one value.
Origins = dict[str, Origin]


class Marked(NamedTuple):
    value: Any
    origin: Origin


def marked(document: Document, source: str, origin: Origin = "house") -> Document:
    """The document as a tree of tables with a `Marked` at each leaf."""
    items = dict(document)
    for key in [key for key in items if fold(key) == "origin"]:
        word = str(items.pop(key))
        if fold(word) not in ORIGINS:
            raise MalformedError(f"{source}: key 'origin': Unknown value {quote(word)}. {suggestion(word, ORIGINS)}")
        origin = cast(Origin, fold(word))
    return {key: _marked_value(value, source, origin) for key, value in items.items()}


def _marked_value(value: Any, source: str, origin: Origin) -> Any:
    if not isinstance(value, dict):
        return Marked(value, origin)
    if len(value) == 1:
        [(key, inner)] = value.items()
        if fold(key) in ORIGINS:
            return _marked_value(inner, source, cast(Origin, fold(key)))
    return marked(value, source, origin)


def overridden(tree: Document, changes: Document) -> Document:
    """Lay one marked tree over another. Tables merge key by key; anything else is replaced whole."""
    merged = dict(tree)
    spelling = {fold(key): key for key in tree}
    for typed, change in changes.items():
        key = spelling.get(fold(typed), typed)
        both_tables = isinstance(change, dict) and isinstance(merged.get(key), dict)
        merged[key] = overridden(merged[key], change) if both_tables else change
    return merged


def values(tree: Document) -> Document:
    return {key: item.value if isinstance(item, Marked) else values(item) for key, item in tree.items()}


def leaves(tree: Document, prefix: str = "") -> Iterator[tuple[str, Marked]]:
    for key, item in tree.items():
        if isinstance(item, Marked):
            yield prefix + key, item
        else:
            yield from leaves(item, f"{prefix}{key}.")


def origins(tree: Document) -> Origins:
    return {key: leaf.origin for key, leaf in leaves(tree)}


def build(tree: Document, into: type[T], source: str, path: str = "") -> T:
    """A marked tree as a struct that has an `origins: Origins` field."""
    if "origins" in tree:
        raise MalformedError(f"{source}: Unknown key 'origins'. Did you mean 'origin'?")
    return convert({**values(tree), "origins": origins(tree)}, into, source, path)
