"""JSON as Driftline writes it: an exact chance is a string in lowest terms."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import msgspec


def encode_extra(value: object) -> object:
    if isinstance(value, Fraction):
        return str(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise NotImplementedError(f"{type(value).__name__} has no JSON form")


_ENCODER = msgspec.json.Encoder(enc_hook=encode_extra)


def to_json(value: object) -> bytes:
    return _ENCODER.encode(value)


def to_plain(value: object) -> Any:
    """Dicts, lists, strings and numbers."""
    return msgspec.json.decode(to_json(value))


def non_defaults(struct: msgspec.Struct, *always: str) -> dict[str, Any]:
    """The fields that differ from their defaults, and those that are `always` wanted, in their declared order."""
    said = {}
    for field in msgspec.structs.fields(struct):
        usual = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        if field.name in always or getattr(struct, field.name) != usual:
            said[field.name] = getattr(struct, field.name)
    return said


def int_if_whole(value: Any) -> Any:
    """400.0 is 400. Anything else stays as it is."""
    return int(value) if isinstance(value, float) and value.is_integer() else value
