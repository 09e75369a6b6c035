"""States are frozen, so a mapping in one is changed by making another."""

from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")


def without(things: Mapping[str, T], *keys: str) -> dict[str, T]:
    return {key: thing for key, thing in things.items() if key not in keys}
