"""A design as its file gives it, with dice and armour as the books write them."""

import math
import re
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta, Struct
from msgspec.structs import fields

from driftline.core.documents import Document, convert
from driftline.core.errors import MalformedError, fold, naming, quote
from driftline.intercept.rules.design import MOST_WEAPONS, Layout
from driftline.intercept.rules.terms import Count, Mount, Name

MOST_POINTS = 10**12

Array = Literal["basic", "enhanced", "science", "scientific", "tactical", "multipurpose"]
Reactor = Literal[
    "fusion", "super-fusion", "fission", "antimatter", "total-conversion", "cosmic", "fuel-cell", "mhd", "solar", "none"
]
Engine = Literal["reactionless", "contragravity", "fission", "fusion", "chemical", "hedm", "electric", "none"]
Arm = Literal["beam", "gun", "missile"]
_Points = Annotated[float, Meta(ge=0, le=MOST_POINTS)]

_NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?:\.\d{1,3})?"
_DICE = re.compile(
    rf"(?P<count>\d{{1,4}}) ?d6? ?(?P<adds>[+-] ?\d{{1,4}})? ?(?:[x×*] ?(?P<times>{_NUMBER}))? ?"
    r"(?:\( ?(?P<divisor>\d{1,3}(?:\.\d)?|∞|inf) ?\))?(?:,? ?(?:burn|cor|cr|cut|ex|imp|pi\+{0,2}|rad|sur|tox))*",
    re.ASCII,
)
_AMOUNT = r"((?:\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?:\.\d{1,6})?|\.\d{1,6}|∞)"
_HIGHEST_DIVISOR = 10_000
# What may be printed around a number, which stands at the #.
_UNITS = {
    "tl": r"(?:tl)?#\^?",
    "sm": r"(?:sm)?\+?#",
    "dhp": r"(?:d?(?:st/)?hp)?#(?:d?hp)?",
    "sensor-level": r"(?:level)?#",
    "power-points": r"#(?:pp|(?:power)?points?)?",
    # Move is the acceleration and then the delta-V.
    "acceleration": r"#(?:gs?(?:/.*)?)?",
    "reaction-mass": r"#(?:g-?turns?)?",
    "half-damage-miles": r"#(?:mi\.?|miles?)?",
    "armor-divisor": r"\(?#\)?",
    "count": r"[x×]?#",
    "shots": r"#(?:shots?)?",
}
# The books' names for each of our kinds. The first that fits is taken.
_BOOK_NAMES = {
    "drive": (
        Engine,
        {
            "reactionless": r"reactionless|^(rotary|standard|hot|super|subwarp)(-engines?|-drive)?$",
            "contragravity": r"contra-?grav",
            "fusion": r"fusion",
            "fission": r"fission|nuclear|\bntr\b|orion|external-pulsed",
            "hedm": r"hedm",
            "chemical": r"chemical",
            "electric": r"\bion\b|electric|mass-driver|vasimr",
        },
    ),
    "reactor": (
        Reactor,
        {name: rf"\b{name}" for name in ("super-fusion", *get_args(Reactor)) if name != "none"},
    ),
    "kind": (Arm, {"missile": "missile|launcher|torpedo", "beam": "beam|laser|graser", "gun": "gun|cannon"}),
    "array": (Array, {name: rf"\b{name}" for name in get_args(Array)} | {"basic": r"\bbasic|control-room"}),
}
# What the form calls each key.
LABELS = {
    "name": "Name",
    "tl": "TL",
    "sm": "SM",
    "dhp": "dHP",
    "ddr": "dDR",
    "sensor_level": "Sensor level",
    "array": "Array",
    "reactor": "Reactor",
    "power_points": "Power points",
    "drive": "Drive",
    "acceleration": "Acceleration",
    "reaction_mass": "Reaction mass",
    "weapon": "Weapon",
    "damage": "dDam",
    "armor_divisor": "Armour divisor",
    "half_damage_miles": "1/2D",
    "count": "How many",
    "shots": "Shots",
}
_AVERAGE_DIE = Fraction(7, 2)


class Armament(Struct, frozen=True, kw_only=True):
    kind: Arm = "beam"
    name: Name = "beam"
    # Dice, or the average dDam as a number.
    damage: str | float
    armor_divisor: Annotated[float, Meta(ge=1, le=_HIGHEST_DIVISOR)] | None = None
    half_damage_miles: _Points | None = None
    # The missiles that each launcher holds.
    shots: Count | None = None
    mount: Mount = "top"
    count: Annotated[int, Meta(ge=1, le=MOST_WEAPONS)] = 1

    @property
    def title(self) -> str:
        return self.kind if self.name == "beam" else self.name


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
    weapon: Annotated[tuple[Armament, ...], Meta(max_length=MOST_WEAPONS)] = ()
    sections: Layout | None = None


class Damage(NamedTuple):
    average: Fraction
    divisor: float


def is_gurps(document: Document) -> bool:
    """It has keys that no Intercept card has."""
    return not {"sm", "ddr", "dhp"}.isdisjoint(map(fold, document))


def read_ship(document: Document, source: str) -> Ship:
    ship = convert(as_printed(document), Ship, source)
    with naming(source):
        _check(ship)
    return ship


def missing_from(document: Document) -> list[str]:
    """The keys that a design needs, and this one lacks."""
    given = {fold(key) for key, value in document.items() if value != ""}
    return [field.name for field in fields(Ship) if field.required and fold(field.name) not in given]


def as_printed(document: Document) -> Document:
    """With plain values for those that the books print as TL11^, SM +8, dDR 7/5/5, 1.5G or "fusion torch"."""
    return {key: _plain(fold(key), value) for key, value in document.items()}


def _plain(key: str, value: object) -> object:
    if key == "weapon" and isinstance(value, list):
        return [as_printed(each) if isinstance(each, dict) else each for each in value]
    if not isinstance(value, str):
        return value
    if key in _BOOK_NAMES:
        choices, names = _BOOK_NAMES[key]
        words = fold(value)
        meant = (ours for ours, name in names.items() if re.search(name, words))
        return value if words in get_args(choices) else next(meant, value)
    text = value.replace(" ", "").lower().rstrip("*†")
    if key == "ddr" and (found := re.fullmatch(rf"(?:ddr)?({_NUMBER}(/{_NUMBER})*)", text, re.ASCII)):
        thirds = [float(third.replace(",", "")) for third in found[1].split("/")]
        return thirds if len(thirds) > 1 else thirds[0]
    if key in _UNITS and (found := re.fullmatch(_UNITS[key].replace("#", _AMOUNT), text, re.ASCII)):
        number = math.inf if found[1] == "∞" else float(found[1].replace(",", ""))
        return int(number) if number.is_integer() else min(number, _HIGHEST_DIVISOR) if "∞" in text else number
    return value


def _check(ship: Ship) -> None:
    if isinstance(ship.ddr, tuple) and max(ship.ddr[:2]) <= 31 and 1900 < ship.ddr[2] < 2100:
        raise MalformedError("key 'ddr': its rear is a year, so a spreadsheet has made it a date. Format it as text.")
    if ship.drive == "none" and ship.acceleration:
        raise MalformedError("key 'acceleration': a ship with no drive cannot accelerate.")
    if ship.reactor == "none" and ship.power_points:
        raise MalformedError("key 'power_points': a ship with no reactor has none.")
    if ship.reaction_mass and ship.drive in ("reactionless", "contragravity", "none"):
        raise MalformedError(f"key 'reaction_mass': only a rocket burns it, and this drive is '{ship.drive}'.")
    if (carried := sum(weapon.count for weapon in ship.weapon)) > MOST_WEAPONS:
        raise MalformedError(f"key 'weapon': a ship may carry at most {MOST_WEAPONS} weapons, not {carried}.")
    for index, weapon in enumerate(ship.weapon):
        with naming(f"key 'weapon[{index}].damage'"):
            damage_of(weapon)
        if weapon.kind != "missile" and weapon.half_damage_miles is None:
            raise MalformedError(f"key 'weapon[{index}]': Missing key 'half_damage_miles'.")
        if weapon.kind != "missile" and weapon.shots is not None:
            raise MalformedError(f"key 'weapon[{index}].shots': only a missile launcher counts its shots.")


def damage_of(weapon: Armament) -> Damage:
    """From `4d`, `2d×10`, `3dx5`, `1d+2` or `6d(2) burn`."""
    text = weapon.damage if isinstance(weapon.damage, str) else f"{weapon.damage:.3f}"
    text = " ".join(text.lower().replace("−", "-").replace("–", "-").replace("✕", "x").split())
    written = None
    if re.fullmatch(_NUMBER, text, re.ASCII):
        average = Fraction(text.replace(",", ""))
    elif found := _DICE.fullmatch(text):
        average = int(found["count"]) * _AVERAGE_DIE + int((found["adds"] or "0").replace(" ", ""))
        average *= Fraction((found["times"] or "1").replace(",", ""))
        written = found["divisor"] and (math.inf if found["divisor"] == "∞" else float(found["divisor"]))
    else:
        raise MalformedError(f"{quote(weapon.damage)} is not damage. Write it like 4d, 2d×10, 3dx5 or 6d+2.")
    if not 1 <= average <= MOST_POINTS:
        raise MalformedError(f"{quote(weapon.damage)} must average from 1 to {MOST_POINTS:,} points of dDam.")
    if written and weapon.armor_divisor not in (None, written):
        raise MalformedError(f"it has a divisor of {written:g}, and its armour divisor is {weapon.armor_divisor:g}.")
    return Damage(average, written or weapon.armor_divisor or 1)
