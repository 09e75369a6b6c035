"""Changing a person's TOML file. Its comments, order and spelling stay wherever its values do."""

from collections.abc import Iterator, MutableMapping, MutableSequence
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.container import Container
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable, Item, Null, Table, Whitespace

from driftline.core.documents import Document, parse_toml, unpasted
from driftline.core.errors import MalformedError
from driftline.core.text import decode_text
from driftline.core.toml import toml_value

_WIDTH = 100
_INLINE_DEPTH = 2
# tomlkit indents a table's keys by any space in front of its header, so a comment there has none until it is printed.
_HELD_SPACE = "\0"


def rewritten(text: str, wanted: Document, source: str = "The file") -> str:
    """The text, changed as little as will make it say `wanted`. An empty text gives a new file."""
    if _same(now := parse_toml(text, source), wanted):
        return text
    # A header among dotted keys would capture the keys below it. Then what is new goes inline, as deep in a file.
    for depth in (0, _INLINE_DEPTH):
        with suppress(TOMLKitError, MalformedError):
            document = _parsed(decode_text(text, source).rstrip("\n") + "\n" if text.strip() else "")
            _tie_comments(document)
            _change_table(document, now, wanted, depth)
            for _, item in document.body:
                # It has no header of its own, and the first table in it brings the blank line.
                if isinstance(item, Table) and item.is_super_table():
                    item.trivia.indent = ""
            result = document.as_string().replace(_HELD_SPACE, " ").lstrip("\n")
            if _same(parse_toml(result, source), wanted):
                return result
    raise MalformedError(f"{source}: its layout does not allow this change. Make it in the file's text.")


def _parsed(text: str) -> Container:
    try:
        return tomlkit.parse(text)
    except TOMLKitError:
        return tomlkit.parse(unpasted(text))


def _same(one: Any, other: Any) -> bool:
    """Python's own test has true equal to 1, and nan unequal to itself."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_same(one[key], other[key]) for key in one)
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(_same, one, other))
    return repr(one) == repr(other)


def _lines(container: Container) -> Iterator[Table | tuple[list[Any], int]]:
    """In the file's order: each table that has a header, and the place of every other line."""
    for index, (_, item) in enumerate(container.body):
        if not isinstance(item, Table | AoT):
            yield container.body, index
            continue
        for table in item.body if isinstance(item, AoT) else [item]:
            if not table.is_super_table():
                yield table
            yield from _lines(table.value)


def _tie_comments(document: Container) -> None:
    """tomlkit gives the comments above a header to the table before it, where new keys would come between them."""
    loose: list[tuple[list[Any], int]] = []
    begun = False
    for line in _lines(document):
        if not isinstance(line, Table) and line[0][line[1]][0] is None:
            loose.append(line)
            continue
        if isinstance(line, Table) and begun:
            # What stands close under the last key is about that key.
            first = next((at for at, (body, index) in enumerate(loose) if isinstance(body[index][1], Whitespace)), 0)
            for body, index in reversed(loose[first:]):
                line.trivia.indent = body[index][1].as_string().replace(" ", _HELD_SPACE) + line.trivia.indent
                body[index] = None, Null()
        loose, begun = [], True


def _change_table(table: MutableMapping[str, Any], now: Document, wanted: Document, depth: int) -> None:
    for key, value in wanted.items():
        if key not in now:
            table[key] = _new(value, depth, table)
        elif not _same(now[key], value):
            _change(table, key, now[key], value, depth)
    for key in now.keys() - wanted.keys():
        del table[key]


def _change(parent: Any, key: str | int, now: Any, wanted: Any, depth: int) -> None:
    item = parent[key]
    if isinstance(now, dict) and isinstance(wanted, dict) and (wanted or isinstance(parent, AoT)):
        _change_table(item, now, wanted, depth + 1)
        if isinstance(item, InlineTable) and now.keys() != wanted.keys():
            parent[key] = _respaced(item)
    elif isinstance(now, list) and isinstance(wanted, list | tuple) and wanted:
        _change_list(item, now, list(wanted), depth)
        if isinstance(item, Array) and isinstance(parent, Table) and len(now) < len(wanted):
            parent[str(key)] = _broken_if_long(item)
    else:
        parent[key] = _inline(wanted)


def _change_list(items: MutableSequence[Any], now: list[Any], wanted: list[Any], depth: int) -> None:
    """One run of items is added or removed, where that leaves the most as they were."""
    shared, spare = min(len(now), len(wanted)), abs(len(now) - len(wanted))
    longer, shorter = (now, wanted) if len(now) > len(wanted) else (wanted, now)

    def kept(cut: int) -> int:
        return sum(map(_same, longer[:cut] + longer[cut + spare :], shorter))

    cut = max(range(shared, -1, -1), key=kept)
    for index in range(cut, cut + spare):
        if longer is now:
            del items[cut]
        else:
            items.insert(index, _section(wanted[index]) if isinstance(items, AoT) else _inline(wanted[index]))
    before = now[:cut] + (now[cut + spare :] if longer is now else wanted[cut : cut + spare] + now[cut:])
    for index, (old, new) in enumerate(zip(before, wanted, strict=True)):
        if not _same(old, new):
            _change(items, index, old, new, depth)


def _new(value: Any, depth: int, parent: object) -> Item:
    """Tables and lists of tables have headers at the top of a file, as have the tables in a table of tables."""
    if isinstance(parent, InlineTable):
        return _inline(value)
    if value and depth == 0 and isinstance(value, list | tuple) and all(isinstance(row, dict) for row in value):
        return AoT([_section(row) for row in value])
    beside_headers = isinstance(parent, Table) and parent.is_super_table()
    if value and isinstance(value, dict) and (depth == 0 or (depth == 1 and (beside_headers or _all_tables(parent)))):
        return _section(value, only_tables=depth == 0 and _all_tables(value))
    item = _inline(value)
    return _broken_if_long(item) if isinstance(item, Array) else item


def _all_tables(table: Any) -> bool:
    return bool(table) and all(isinstance(item, dict) and not isinstance(item, InlineTable) for item in table.values())


def _section(values: Document, *, only_tables: bool = False) -> Table:
    table = tomlkit.table(only_tables)
    for key, value in values.items():
        table[key] = _new(value, 1 if only_tables else _INLINE_DEPTH, table)
    table.trivia.indent = "\n"
    return table


def _inline(value: object) -> Item:
    return tomlkit.value(toml_value(value))


def _broken_if_long(array: Array) -> Array:
    text = array.as_string()
    if len(array) < 2 or len(text) <= _WIDTH or "\n" in text:
        return array
    rows = "".join(f"  {tomlkit.item(item).as_string()},\n" for item in array)
    return tomlkit.array(f"[\n{rows}]")


def _respaced(table: InlineTable) -> Item:
    """tomlkit leaves the commas and spaces of an inline table astray when a key comes or goes."""
    entries = [(key, item) for key, item in table.value.body if key is not None]
    if "\n" in table.as_string() or any(key.is_dotted() for key, _ in entries):
        return table
    pairs = (f"{key.as_string().strip()} = {item.as_string()}" for key, item in entries)
    return tomlkit.value(f"{{ {', '.join(pairs)} }}")
