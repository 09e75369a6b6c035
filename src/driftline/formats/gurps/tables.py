"""The shape of `rules.toml`, and the ladder."""

from fractions import Fraction
from itertools import count
from typing import Annotated

from msgspec import Meta, Struct

from driftline.core.tables import Origins
from driftline.intercept.rules.design import Skill
from driftline.intercept.rules.terms import MOST_POOL, Count, Positive

_Small = Annotated[int, Meta(ge=-99, le=99)]
_Rung = Annotated[float, Meta(ge=1, lt=10)]


class SensorTable(Struct, frozen=True):
    optical: _Small
    radar: _Small
    radar_times: Annotated[int, Meta(ge=0, le=4)]
    neutrino: _Small
    mass: _Small


class StealthTable(Struct, frozen=True):
    per_level: Annotated[int, Meta(ge=0, le=6)]
    hull: _Small
    neutrino: _Small
    mass: _Small


class CardTable(Struct, frozen=True):
    shift: _Small
    sensitivity: _Small
    radar: _Small
    pool: Annotated[int, Meta(ge=0, le=MOST_POOL)]
    skill: Skill
    burn_turns: Positive


class Tables(Struct, frozen=True):
    km_per_mile: Annotated[float, Meta(gt=0, le=10_000)]
    ladder: Annotated[tuple[_Rung, ...], Meta(min_length=1, max_length=20)]
    arm: _Small
    dam: _Small
    dab: _Small
    divisors: Annotated[tuple[float, ...], Meta(max_length=20)]
    plant: dict[Count, _Small]
    sensors: SensorTable
    stealth: StealthTable
    card: CardTable
    origins: Origins


def exactly(value: float | Fraction) -> Fraction:
    """Through `str`, so that 2.8 times 10 is 28."""
    return Fraction(str(value))


def ladder_rung(tables: Tables, value: float | Fraction) -> tuple[int, Fraction]:
    """The number and height of the rung at or below a value. Anything under the ladder takes its first rung."""
    steps = sorted(map(exactly, tables.ladder))

    def height(number: int) -> Fraction:
        return steps[number % len(steps)] * Fraction(10) ** (number // len(steps))

    number = next(number for number in count() if height(number + 1) > exactly(value))
    return number, height(number)
