"""A design as its file gives it, with dice and armour as the books write them."""

import math
import re
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from driftline.core.documents import Document, convert
from driftline.core.errors import MalformedError, fold, naming, quote
from driftline.intercept.rules.design import MOST_WEAPONS, Layout
from driftline.intercept.rules.terms import Mount, Name

MOST_POINTS = 10**12

Array = Literal["basic", "enhanced", "science", "scientific", "tactical", "multipurpose"]
Reactor = Literal[
    "fusion", "super-fusion", "fission", "antimatter", "total-conversion", "cosmic", "fuel-cell", "mhd", "solar", "none"
]
Engine = Literal["reactionless", "contragravity", "fission", "fusion", "chemical", "hedm", "electric", "none"]
_Points = Annotated[float, Meta(ge=0, le=MOST_POINTS)]

_NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?:\.\d{1,3})?"
_DICE = re.compile(
    rf"(?P<count>\d{{1,4}}) ?d6? ?(?P<adds>[+-] ?\d{{1,4}})? ?(?:[x×*] ?(?P<times>{_NUMBER}))? ?"
    r"(?:\( ?(?P<divisor>\d{1,3}(?:\.\d)?|∞|inf) ?\))?(?:,? ?(?:burn|cor|cr|cut|ex|imp|pi\+{0,2}|rad|sur|tox))*",
    re.ASCII,
)
_AVERAGE_DIE = Fraction(7, 2)


class Beam(Struct, frozen=True, kw_only=True):
    name: Name = "beam"
    # Dice, or the average dDam as a number.
    damage: str | float
    armor_divisor: Annotated[float, Meta(ge=1, le=10_000)] | None = None
    half_damage_miles: _Points
    mount: Mount = "top"
    count: Annotated[int, Meta(ge=1, le=MOST_WEAPONS)] = 1


class Ship(Struct, frozen=True, kw_only=True):
    name: Name | None = None
    tl: Annotated[int, Meta(ge=0, le=20)]
    sm: Annotated[int, Meta(ge=0, le=30)]
    streamlined: bool = False
    stealth: bool = False
    sensor_level: Annotated[int, Meta(ge=0, le=50)]
    array: Array = "basic"
    reactor: Reactor = "fusion"
    power_points: Annotated[int, Meta(ge=0, le=10_000)] | None = None
    drive: Engine
    acceleration: Annotated[float, Meta(ge=0, le=100_000)] = 0
    # G-turns, for a rocket.
    reaction_mass: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    artificial_gravity: bool = False
    ddr: _Points | Annotated[tuple[_Points, ...], Meta(min_length=3, max_length=3)]
    dhp: Annotated[float, Meta(ge=1, le=MOST_POINTS)]
    weapon: Annotated[tuple[Beam, ...], Meta(max_length=MOST_WEAPONS)] = ()
    sections: Layout | None = None


class Damage(NamedTuple):
    average: Fraction
    divisor: float


def is_gurps(document: Document) -> bool:
    """It has keys that no Intercept card has."""
    return not {"sm", "ddr", "dhp"}.isdisjoint(map(fold, document))


def read_ship(document: Document, source: str) -> Ship:
    ship = convert({key: _as_printed(fold(key), value) for key, value in document.items()}, Ship, source)
    with naming(source):
        _check(ship)
    return ship


def _as_printed(key: str, value: object) -> object:
    """The books print TL11^, SM +8 and dDR 7/5/5."""
    text = value.replace(" ", "").lower() if isinstance(value, str) else ""
    if key in ("tl", "sm") and (found := re.fullmatch(rf"(?:{key})?\+?([0-9]{{1,3}})\^?", text)):
        return int(found[1])
    if key == "ddr" and re.fullmatch(rf"{_NUMBER}(/{_NUMBER})*", text, re.ASCII):
        thirds = [float(third.replace(",", "")) for third in text.split("/")]
        return thirds if len(thirds) > 1 else thirds[0]
    return value


def _check(ship: Ship) -> None:
    if ship.drive == "none" and ship.acceleration:
        raise MalformedError("key 'acceleration': a ship with no drive cannot accelerate.")
    if ship.reactor == "none" and ship.power_points:
        raise MalformedError("key 'power_points': a ship with no reactor has none.")
    if ship.reaction_mass and ship.drive in ("reactionless", "contragravity", "none"):
        raise MalformedError(f"key 'reaction_mass': only a rocket burns it, and this drive is '{ship.drive}'.")
    if (beams := sum(beam.count for beam in ship.weapon)) > MOST_WEAPONS:
        raise MalformedError(f"key 'weapon': a ship may carry at most {MOST_WEAPONS} weapons, not {beams}.")
    for index, beam in enumerate(ship.weapon):
        with naming(f"key 'weapon[{index}].damage'"):
            damage_of(beam)


def damage_of(beam: Beam) -> Damage:
    """From `4d`, `2d×10`, `3dx5`, `1d+2` or `6d(2) burn`."""
    text = beam.damage if isinstance(beam.damage, str) else f"{beam.damage:.3f}"
    text = " ".join(text.lower().replace("−", "-").replace("–", "-").replace("✕", "x").split())
    written = None
    if re.fullmatch(_NUMBER, text, re.ASCII):
        average = Fraction(text.replace(",", ""))
    elif found := _DICE.fullmatch(text):
        average = int(found["count"]) * _AVERAGE_DIE + int((found["adds"] or "0").replace(" ", ""))
        average *= Fraction((found["times"] or "1").replace(",", ""))
        written = found["divisor"] and (math.inf if found["divisor"] == "∞" else float(found["divisor"]))
    else:
        raise MalformedError(f"{quote(beam.damage)} is not damage. Write it like 4d, 2d×10, 3dx5 or 6d+2.")
    if not 1 <= average <= MOST_POINTS:
        raise MalformedError(f"{quote(beam.damage)} must average from 1 to {MOST_POINTS:,} points of dDam.")
    if written and beam.armor_divisor not in (None, written):
        raise MalformedError(f"it has a divisor of {written:g}, and 'armor_divisor' is {beam.armor_divisor:g}.")
    return Damage(average, written or beam.armor_divisor or 1)
