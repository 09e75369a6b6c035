"""The rulebook's terms, as a player reads them."""

import re
from typing import NamedTuple

from markupsafe import Markup

from driftline.intercept.messages.view import View
from driftline.intercept.rules.grid import (
    FACINGS,
    ZERO,
    Facing,
    Square,
    Vector,
    distance,
    octant,
    on_sheet,
    square_name,
)
from driftline.intercept.rules.terms import Area, Sensor

COMPASS: dict[Facing, str] = dict(
    zip(
        FACINGS,
        ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"),
        strict=True,
    )
)
SENSOR_NAMES: dict[Sensor, str] = {
    "visual": "Visual",
    "ir": "IR",
    "radar": "Radar",
    "neutrino": "Neutrino",
    "mass": "Mass",
}
AREA_NAMES: dict[Area, str] = {
    "square": "1 square",
    "3x3-squares": "3×3 squares",
    "box": "1 box",
    "3x3-boxes": "3×3 boxes",
    "5x5-boxes": "5×5 boxes",
}
_ONE_PIECE = re.compile(r"(\b(?:[A-Z]\d+-\d-\d|T-\d+|speed \d+)\S*)")


class Remark(NamedTuple):
    tone: str
    text: str


def unbroken(text: str) -> Markup:
    """Text in which no line breaks inside a square's name, a track's label or a speed."""
    parts = enumerate(_ONE_PIECE.split(text))
    return Markup().join(Markup('<span class="unbroken">{}</span>').format(it) if n % 2 else it for n, it in parts)


def name_of(view: View, key: str) -> str:
    """One of the seat's own ships by name. A track has only its label."""
    return view.ships[key].name if key in view.ships else key


def where(view: View, square: Square) -> str:
    return square_name(square, view.space.sheet) if on_sheet(square, view.space.sheet) else "a square off the sheet"


def burn_words(thrust: Vector) -> str:
    """`burn 2G north-east`, or nothing."""
    return f"burn {distance(thrust)}G {COMPASS[octant(thrust)]}" if thrust != ZERO else ""


def volume(percent: float) -> str:
    """A share of a hull's volume."""
    return f"{round(percent, 2):g}%"


def fuel_work_words(source: str | None, feed: str | None, loaded: float, made: float, held: float) -> str:
    """A turn of pumps and converters, to follow a ship's name."""
    loads = f"loads {volume(loaded)} of {feed}" if loaded else ""
    makes = f"makes {volume(made)} of hydrogen" if made else ""
    return (
        " and ".join(filter(None, (loads, makes)))
        + f" at {source}" * bool(source)
        + f", for {volume(held)} in all" * bool(made)
    )
