"""Between JSON and a game's own types."""

from fractions import Fraction
from functools import cache
from hashlib import sha256
from typing import Any

import msgspec
from msgspec import Raw

from driftline.core.documents import convert
from driftline.core.errors import MalformedError
from driftline.core.game import Message
from driftline.core.jsonable import to_json, to_plain
from driftline.store.errors import DamagedError


def _decode_extra(into: type, value: object) -> object:
    if into is Fraction and isinstance(value, str):
        return Fraction(value)
    raise TypeError(f"Expected {into.__name__}")


@cache
def _decoder(into: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(into, dec_hook=_decode_extra)


def encode(value: object) -> Raw:
    return Raw(to_json(value))


def decode(stored: Raw, into: Any) -> Any:
    try:
        return _decoder(into).decode(stored)
    except (msgspec.DecodeError, RecursionError, UnicodeError, ArithmeticError) as error:
        raise DamagedError(f"The saved game cannot be read: {str(error)[:200]}.") from None


def read_message(sent: object, into: Any, what: str) -> Any:
    """An order or command from a client or a bot. A bare word stands for one with no fields."""
    if isinstance(sent, Message):
        sent = to_plain(sent)
    elif isinstance(sent, str):
        sent = {"kind": sent}
    if not isinstance(sent, dict):
        raise MalformedError(f'The {what} must be an object with a "kind".')
    return convert(sent, into, f"The {what}")


def digest(message: Message) -> str:
    """The same for two messages that mean the same, however their JSON was written."""
    return sha256(msgspec.json.encode(to_plain(message), order="sorted")).hexdigest()[:32]
