"""The JSON that Foundry VTT exports: one actor, a list of them, or a pack with one to a line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from driftline.core.errors import MalformedError, quote
from driftline.core.text import printable
from driftline.formats.reading import Warnings, composed, squeezed

_OPENING = re.compile(r'^[^\S\n]*(?:\{\s*["}]|\[\s*[\[\]{])', re.MULTILINE)
_BETWEEN_ACTORS = re.compile(r"[\s,\[\]]*")


def find_start(text: str) -> int | None:
    """Where the JSON begins, or None if this is not JSON. An actor may have a title or a comment above it."""
    found = _OPENING.search(text)
    if found and (not text[: found.start()].strip() or re.search('(?i)"(characteristics|shipStats)"', text)):
        return found.start()
    return None


def actors_in(text: str, start: int, source: str, warnings: Warnings) -> Iterator[tuple[int, object]]:
    above = text[:start].split("\n")
    for line, words in enumerate(above, 1):
        if words.strip():
            warnings.add(line, f"skipped, because {quote(words.strip())} stands before the JSON.")
    return _actors("\n" * (len(above) - 1) + text[start:], source)


def _actors(text: str, source: str) -> Iterator[tuple[int, object]]:
    """Each actor with the line that it starts on, which decoding the whole list at once would lose."""
    decoder, line, start, end = json.JSONDecoder(), 1, 0, 0
    while (gap := _BETWEEN_ACTORS.match(text, end)) and gap.end() < len(text):
        line, start = line + text.count("\n", start, gap.end()), gap.end()
        try:
            actor, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise MalformedError(f"{source}: line {error.lineno}: this is not valid JSON: {error.msg}.") from None
        except (RecursionError, ValueError):
            raise MalformedError(f"{source}: line {line}: it is nested too deep, or a number is too long.") from None
        if not isinstance(actor, dict):
            raise MalformedError(f"{source}: line {line}: this is JSON, but not a Foundry actor.")
        yield line, actor
    if text.lstrip().startswith("[") and not text.rstrip().endswith("]"):
        raise MalformedError(f"{source}: this is not valid JSON: the list of actors is cut short.")


def value_at(value: Any, *keys: str) -> Any:
    """The value under the keys, in any letter case, or None."""
    for key in keys:
        if not isinstance(value, dict):
            return None
        if key not in value:
            key = next((other for other in value if other.lower() == key.lower()), key)
        value = value.get(key)
    return value


def text_at(value: object, *keys: str) -> str:
    found = value_at(value, *keys)
    # A lone surrogate is valid in JSON, but cannot be saved or printed.
    return "" if found is None else composed(printable(squeezed(str(found)))).encode(errors="replace").decode()


def system_of(holder: object) -> object:
    # Foundry called it `data` before its version 10.
    return value_at(holder, "system") or value_at(holder, "data")


def list_at(holder: object, key: str) -> list[object]:
    found = value_at(holder, key)
    return found if isinstance(found, list) else []


def table_at(holder: object, key: str) -> dict[str, object]:
    found = value_at(holder, key)
    return found if isinstance(found, dict) else {}
