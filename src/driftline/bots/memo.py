"""What lets a bot be quick and yet remember nothing: keys for caches, and random numbers that repeat."""

from functools import lru_cache
from hashlib import blake2b
from typing import Any, Generic, TypeVar

from msgspec.msgpack import encode

T = TypeVar("T")

# Each game has its own copy of its rules, which an entry keeps alive.
_MOST_KEPT = 512


class Key(Generic[T]):
    """Stands in a cache's arguments for a value that cannot be hashed, such as the rules or a design."""

    __slots__ = ("value",)

    def __init__(self, value: T) -> None:
        self.value = value


_by_content: dict[bytes, Key[Any]] = {}
# Each entry holds its value, so that the id cannot pass to another object.
_by_identity: dict[int, tuple[Any, Key[Any]]] = {}


def key_of(value: T) -> Key[T]:
    """Equal values get the same key."""
    if known := _by_identity.get(id(value)):
        return known[1]
    for kept in (_by_content, _by_identity):
        if len(kept) > _MOST_KEPT:
            kept.clear()
    key = _by_content.setdefault(encode(value), Key(value))
    _by_identity[id(value)] = value, key
    return key


@lru_cache(maxsize=64)
def seeded_number(*facts: object) -> int:
    """A large number that depends on these facts alone."""
    return int.from_bytes(blake2b(repr(facts).encode(), digest_size=16).digest())
