"""TOML and JSON into typed values, with errors that name the file, the key and the cause."""

import math
import re
import tomllib
from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect

from driftline.core.errors import MalformedError, fold, pick, quote
from driftline.core.text import check_size, decode_text

T = TypeVar("T")
Document = dict[str, Any]

LARGEST_TOML = 1024 * 1024
DEEPEST = 32

_PLAIN_TYPES = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
    "null": "nothing",
}


def parse_toml(data: bytes | str, source: str) -> Document:
    check_size(len(data), source, LARGEST_TOML)
    text = decode_text(data if isinstance(data, bytes) else data.encode(errors="replace"), source)
    try:
        document = tomllib.loads(text + "\n")  # so that an error on the last line has a line number
    except RecursionError:
        raise _too_deep(source) from None
    except ValueError as error:
        hint = " Use straight quotation marks." if re.search("=\\s*[\u201c\u2018]", text) else ""
        raise MalformedError(f"{source}: this is not valid TOML: {str(error)[:200]}.{hint}") from None
    _check_depth(document, source)
    return document


def parse_json(data: bytes | str, source: str) -> Any:
    try:
        document = msgspec.json.decode(data)
    except RecursionError:
        raise _too_deep(source) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise MalformedError(f"{source}: this is not valid JSON: {error}.") from None
    _check_depth(document, source)
    return document


def _too_deep(source: str) -> MalformedError:
    return MalformedError(f"{source}: it is nested more than {DEEPEST} levels deep.")


def _check_depth(document: object, source: str) -> None:
    level = [document]
    for _ in range(DEEPEST):
        level = [child for parent in level for child in _children(parent) if isinstance(child, dict | list)]
        if not level:
            return
    raise _too_deep(source)


def _children(value: object) -> Iterable[object]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def convert(document: object, into: type[T], source: str, path: str = "") -> T:
    """Check a parsed document against a type. Keys and fixed words may be in any letter case; unknown ones are refused.

    `path` is the document's own key, where it is part of a larger one.
    """
    try:
        return msgspec.convert(_tidy(document, _type_info(cast(Any, into)), path), into, str_keys=True)
    except MalformedError as error:
        raise MalformedError(f"{source}: {error}") from None
    except msgspec.ValidationError as error:
        cause, _, where = str(error).partition(" - at `")
        key = (path + where.rpartition("$")[2].rstrip("`")).lstrip(".")
        cause = re.sub(r"`([\w |]+)`", _plain_type, cause.replace("Object missing required field", "Missing key"))
        raise MalformedError(f"{source}: {_at(key)}{cause[:200].rstrip('.')}.") from None


def _plain_type(found: re.Match[str]) -> str:
    return " or ".join(_PLAIN_TYPES.get(name, quote(name)) for name in found[1].split(" | "))


def _at(path: str) -> str:
    return f"key {quote(path)}: " if path else ""


@cache
def _type_info(into: Any) -> inspect.Type:
    return inspect.type_info(into)


def _pick(word: object, choices: Iterable[object], what: str, path: str) -> str:
    try:
        return pick(str(word), map(str, choices), what)
    except MalformedError as error:
        raise MalformedError(f"{_at(path)}{error}") from None


def _tidy(value: Any, kind: inspect.Type, path: str) -> Any:
    """Respell keys and fixed words as the type has them."""
    if isinstance(value, float) and not math.isfinite(value):
        raise MalformedError(f"{_at(path)}{value} is not a usable number.")
    match kind, value:
        case inspect.Metadata(), _:
            return _tidy(value, kind.type, path)
        case inspect.UnionType(), _:
            member = _member(value, kind.types, path)
            return value if member is None else _tidy(value, member, path)
        case inspect.LiteralType(), str() if all(isinstance(word, str) for word in kind.values):
            return _pick(value, kind.values, "value", path)
        case inspect.StructType(), dict():
            fields = {field.encode_name: field.type for field in kind.fields}
            if kind.tag_field:
                fields[kind.tag_field] = inspect.LiteralType((str(kind.tag),))
            table: Document = {}
            for key, item in value.items():
                name = _pick(key, fields, "key", path)
                if name in table:
                    raise MalformedError(f"{_at(path)}{quote(name)} is given twice.")
                table[name] = _tidy(item, fields[name], f"{path}.{name}".lstrip("."))
            return table
        case inspect.DictType(), dict():
            return {
                _tidy(key, kind.key_type, path): _tidy(item, kind.value_type, f"{path}.{key}".lstrip("."))
                for key, item in value.items()
            }
        case inspect.CollectionType(), list():
            return [_tidy(item, kind.item_type, f"{path}[{index}]") for index, item in enumerate(value)]
        case inspect.TupleType(), list() if len(value) == len(kind.item_types):
            return [_tidy(item, kind.item_types[index], f"{path}[{index}]") for index, item in enumerate(value)]
    return value


def _member(value: object, members: Iterable[inspect.Type], path: str) -> inspect.Type | None:
    """The member of a union that `value` is meant to be."""
    bare = [member.type if isinstance(member, inspect.Metadata) else member for member in members]
    if isinstance(value, dict):
        structs = [member for member in bare if isinstance(member, inspect.StructType)]
        if len(structs) > 1:
            tagged = {str(struct.tag): struct for struct in structs}
            field = str(structs[0].tag_field)
            tags = [item for key, item in value.items() if fold(str(key)) == field]
            return tagged[_pick(tags[0], tagged, field, path)] if tags else None
        return next((member for member in bare if isinstance(member, inspect.StructType | inspect.DictType)), None)
    if isinstance(value, list):
        return next((member for member in bare if isinstance(member, inspect.CollectionType | inspect.TupleType)), None)
    if any(isinstance(member, inspect.StrType) for member in bare):
        return None
    return next((member for member in bare if isinstance(member, inspect.LiteralType)), None)
