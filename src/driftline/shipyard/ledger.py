"""The lines that a design adds up from, and what can be wrong with it."""

import math
from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from driftline.intercept.rules.tables import rung

T = TypeVar("T")


class Part(NamedTuple):
    """`key` is the field of the specification that it comes from. `mw` is what it draws in a fight."""

    name: str
    key: str
    tons: float = 0
    price: float = 0
    surface: int = 0
    mw: float = 0
    tl: int = 0


class Fault(NamedTuple):
    """`key` is the field to change, or `surface`. `amount` is how far it is out. `message` names no key."""

    key: str
    message: str
    amount: float = 0


class Budget(NamedTuple):
    """`parts` are names with their amounts."""

    name: str
    unit: str
    parts: tuple[tuple[str, float], ...]
    limit: float

    @property
    def used(self) -> float:
        return round(sum(amount for _, amount in self.parts), 6)

    @property
    def over(self) -> float:
        return max(0, round(self.used - self.limit, 6))


def nearest(value: float) -> int:
    """Halves go up."""
    return math.floor(value + 0.5)


def begun(value: float) -> int:
    """Rounded up, but not by a float's last digit."""
    return math.ceil(round(value, 9))


def row_for(table: Mapping[int, T], value: float) -> T:
    return table[rung(table, value)]


def banded(rates: Mapping[int, float], amount: float) -> float:
    """Each part of the amount at the rate of its own band."""
    starts = sorted(start for start in rates if start < amount)
    return sum(rates[start] * (end - start) for start, end in zip(starts, [*starts[1:], amount], strict=False))


def figure(value: float) -> str:
    """To three decimals, so that a design that is barely over does not read as over by 0."""
    return f"{value:,.3f}".rstrip("0").rstrip(".")
