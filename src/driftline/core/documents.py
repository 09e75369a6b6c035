"""TOML and JSON into typed values, with errors that name the file, the key and the cause."""

import math
import re
import tomllib
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect

from driftline.core.errors import DriftlineError, MalformedError, fold, naming, pick, quote
from driftline.core.text import check_size, decode_text, undirected

T = TypeVar("T")
Document = dict[str, Any]

LARGEST_TOML = 1024 * 1024
DEEPEST = 32

# How msgspec writes any key of a table in a path.
_ANY_KEY = "[...]"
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
    text = decode_text(data, source)
    try:
        document = _loads(text + "\n")  # so that an error on the last line has a line number
    except RecursionError:
        raise _too_deep(source) from None
    except ValueError as error:
        hint = " Use straight quotation marks." if re.search("=\\s*[\u201c\u2018]", text) else ""
        raise MalformedError(f"{source}: this is not valid TOML: {str(error)[:200]}.{hint}") from None
    _check_depth(document, source)
    return document


def _loads(text: str) -> Document:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return tomllib.loads(unpasted(text))


def unpasted(text: str) -> str:
    """Text pasted from a chat or a web page comes with a code fence, or with no-break spaces."""
    return re.sub(r"(?m)^```\w*$", "", text.replace("\xa0", " "))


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
    with naming(source):
        tidied = _tidy(document, _type_info(cast(Any, into)), path)
    try:
        return msgspec.convert(tidied, into, str_keys=True)
    except msgspec.ValidationError as error:
        fault = str(error)
        cause, _, where = fault.partition(" - at `")
        steps = re.findall(r"\.[^.\[]+|\[[^\]]+\]", where.rpartition("$")[2].rstrip("`"))
        if where.startswith("key"):
            cause, steps = f"As a key: {cause}", [*steps, _ANY_KEY]
        key = (path + _spelled_out(steps, tidied, lambda: _fault(tidied, into) == fault)).lstrip(".")
        cause = cause.replace("`int`, got `float`", "`int`, got a decimal")
        cause = re.sub(r"`([\w |]+)`", _plain_type, cause.replace("Object missing required field", "Missing key"))
        raise MalformedError(f"{source}: {_at(key)}{cause[:200].rstrip('.')}.") from None


@contextmanager
def in_words(labels: Mapping[str, str], source: str) -> Iterator[None]:
    """For a form: a refusal of `source` names a field by its label, where a file's would name its key."""

    def label(path: str) -> str:
        steps = re.findall(r"\w+", path)
        return " ".join(str(int(step) + 1) if step.isdigit() else labels.get(step, step) for step in steps)

    try:
        yield
    except DriftlineError as error:
        words = str(error).removeprefix(f"{source}: ")
        words = re.sub(r"Missing key '(\w+)'", lambda found: f"Fill in {label(found[1])}", words)
        raise type(error)(re.sub(r"^key '([^']+)'", lambda found: label(found[1]), words)) from None


def _fault(document: object, into: Any) -> str:
    try:
        msgspec.convert(document, into, str_keys=True)
    except msgspec.ValidationError as error:
        return str(error)
    return ""


def _spelled_out(steps: list[str], part: Any, still_fails: Callable[[], bool]) -> str:
    """The path to a fault. msgspec leaves a table's own keys out of it, so each is found by halving the table."""
    path = ""
    for step in steps:
        key: str | int = (
            step[1:] if step[0] == "." else _culprit(part, still_fails) if step == _ANY_KEY else int(step[1:-1])
        )
        path, part = path + (f".{key}" if step == _ANY_KEY else step), part[key]
    return path


def _culprit(table: Document, still_fails: Callable[[], bool]) -> str:
    """The first key that brings the fault with it. The table is our own copy, and is left cut off after that key."""
    items = list(table.items())

    def fails_up_to(last: int) -> bool:
        table.clear()
        table.update(items[: last + 1])
        return still_fails()

    last = bisect_left(range(len(items)), True, key=fails_up_to)
    fails_up_to(last)
    return items[last][0]


def _plain_type(found: re.Match[str]) -> str:
    return " or ".join(_PLAIN_TYPES.get(name, quote(name)) for name in found[1].split(" | "))


def _at(path: str) -> str:
    return f"key {quote(path)}: " if path else ""


@cache
def _type_info(into: Any) -> inspect.Type:
    return inspect.type_info(into)


def _pick(word: object, choices: Collection[object], what: str, path: str) -> str:
    if isinstance(word, str) and word in choices:
        return word
    try:
        return pick(str(word), map(str, choices), what)
    except MalformedError as error:
        raise MalformedError(f"{_at(path)}{error}") from None


def _tidy(value: Any, kind: inspect.Type, path: str) -> Any:
    """Respell keys and fixed words as the type has them. All typed text passes here, and loses its direction marks."""
    if isinstance(value, float) and not math.isfinite(value):
        raise MalformedError(f"{_at(path)}{value} is not a usable number.")
    if isinstance(value, str):
        value = undirected(value)
    elif not isinstance(value, (dict, list)):
        return value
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
            key = next((key for key in value if key == field or fold(str(key)) == field), None)
            return None if key is None else tagged[_pick(value[key], tagged, field, path)]
        return next((member for member in bare if isinstance(member, inspect.StructType | inspect.DictType)), None)
    if isinstance(value, list):
        return next((member for member in bare if isinstance(member, inspect.CollectionType | inspect.TupleType)), None)
    if any(isinstance(member, inspect.StrType) for member in bare):
        return None
    return next((member for member in bare if isinstance(member, inspect.LiteralType)), None)
