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
