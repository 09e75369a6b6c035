"""Squares, vectors, facings and boxes. x runs east and y north."""

import re
from functools import cache, lru_cache
from math import cos, radians, sin
from typing import Annotated, Literal

from msgspec import Meta

from driftline.core.errors import MalformedError, quote

Coordinate = Annotated[int, Meta(ge=-10_000, le=10_000)]
Square = tuple[Coordinate, Coordinate]
Vector = tuple[Coordinate, Coordinate]
# Width and height in squares: odd multiples of a box, so that (0,0) is the centre of the centre box.
Sheet = tuple[int, int]

Facing = Literal["n", "ne", "e", "se", "s", "sw", "w", "nw"]
FACINGS: tuple[Facing, ...] = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
AHEAD: dict[Facing, Vector] = dict(
    zip(FACINGS, [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)], strict=True)
)
ZERO: Vector = (0, 0)
BOX = 5
STANDARD_SHEET: Sheet = (35, 55)

_FACING_OF = {step: facing for facing, step in AHEAD.items()}
_CLOCK = {facing: index for index, facing in enumerate(FACINGS)}
_PAIR = re.compile(r"[(\[]?\s*([+-]?\d{1,5})\s*[,; ]\s*([+-]?\d{1,5})\s*[)\]]?", re.ASCII)
_NAME = re.compile(r"([A-Z])(\d{1,2})-(\d)-(\d)", re.ASCII)


def plus(a: Square, b: Vector) -> Square:
    return a[0] + b[0], a[1] + b[1]


def minus(a: Square, b: Square) -> Vector:
    return a[0] - b[0], a[1] - b[1]


def distance(a: Square, b: Square = ZERO) -> int:
    """Range, speed and thrust alike: a diagonal counts one and a half, and a last half is dropped."""
    dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
    return dx + dy // 2 if dx > dy else dy + dx // 2


@lru_cache(maxsize=1024)
def length(vector: Vector) -> int:
    """`distance` for a thrust, of which there are few enough to remember."""
    return distance(vector)


def sheet_holding(east: int, north: int) -> Sheet:
    """The smallest that reaches so far from its centre."""
    return BOX + 2 * BOX * ((east + BOX // 2) // BOX), BOX + 2 * BOX * ((north + BOX // 2) // BOX)


def along(degrees: float, reach: float) -> Vector:
    """A vector of about this distance. Degrees are counted from the east towards the north."""
    x, y = cos(radians(degrees)), sin(radians(degrees))
    stretch = reach / (max(abs(x), abs(y)) + min(abs(x), abs(y)) / 2)
    return round(x * stretch), round(y * stretch)


@lru_cache(maxsize=4096)
def octant(vector: Vector) -> Facing:
    """The facing nearest to a vector that is not zero."""
    x, y = vector
    dx, dy = abs(x), abs(y)
    sx, sy = (x > 0) - (x < 0), (y > 0) - (y < 0)
    if (dx + dy) ** 2 < 2 * max(dx, dy) ** 2:
        return _FACING_OF[(sx, 0) if dx > dy else (0, sy)]
    return _FACING_OF[sx, sy]


@cache
def steps_between(a: Facing, b: Facing) -> int:
    """Steps of turn the short way round: 0 to 4."""
    steps = (_CLOCK[a] - _CLOCK[b]) % 8
    return steps if steps <= 4 else 8 - steps


@cache
def facings_within(steps: int, facing: Facing) -> tuple[Facing, ...]:
    """Those that this many steps of turn reach, `facing` among them."""
    return tuple(other for other in FACINGS if steps_between(other, facing) <= steps)


def turned(facing: Facing, steps: int) -> Facing:
    """The facing that many steps clockwise."""
    return FACINGS[(_CLOCK[facing] + steps) % 8]


@cache
def vectors_within(most: int) -> tuple[Vector, ...]:
    """Every vector up to a length, shortest first."""
    span = range(-most, most + 1)
    found = [(x, y) for x in span for y in span if distance((x, y)) <= most]
    return tuple(sorted(found, key=lambda v: (distance(v), v[0] ** 2 + v[1] ** 2)))


def box_centre(square: Square) -> Square:
    return (square[0] + BOX // 2) // BOX * BOX, (square[1] + BOX // 2) // BOX * BOX


@lru_cache(maxsize=4096)
def on_sheet(square: Square, sheet: Sheet) -> bool:
    return 2 * abs(square[0]) < sheet[0] and 2 * abs(square[1]) < sheet[1]


def box_name(square: Square, sheet: Sheet = STANDARD_SHEET) -> str:
    return square_name(square, sheet).partition("-")[0] if on_sheet(square, sheet) else "off the sheet"


def square_name(square: Square, sheet: Sheet = STANDARD_SHEET) -> str:
    """Box, column and row, such as D6-3-3. A square off the sheet has only its coordinates."""
    if not on_sheet(square, sheet):
        return f"({pair_text(square)})"
    across, column = divmod(square[0] + sheet[0] // 2, BOX)
    down, row = divmod(sheet[1] // 2 - square[1], BOX)
    return f"{chr(ord('A') + across)}{down + 1}-{column + 1}-{row + 1}"


def pair_text(pair: Vector) -> str:
    """`3,-2`, as `parse_vector` reads it."""
    return f"{pair[0]},{pair[1]}"


def parse_vector(text: str) -> Vector:
    if found := _PAIR.fullmatch(_plain(text)):
        return int(found[1]), int(found[2])
    raise MalformedError(f"{quote(text)} is not a pair of whole numbers, such as 3,-2.")


@lru_cache(maxsize=256)
def parse_square(text: str, sheet: Sheet = STANDARD_SHEET) -> Square:
    """Either `x,y` or a name such as `D6-3-3`."""
    if _PAIR.fullmatch(_plain(text)):
        return parse_vector(text)
    found = _NAME.fullmatch(_plain(text).upper())
    if not found:
        raise MalformedError(f"{quote(text)} is not a square. Write it as x,y or as box-column-row, such as D6-3-3.")
    across, down, column, row = ord(found[1]) - ord("A"), int(found[2]) - 1, int(found[3]) - 1, int(found[4]) - 1
    if not (0 <= column < BOX and 0 <= row < BOX):
        raise MalformedError(f"{quote(text)} is not a square: a box has columns and rows 1 to {BOX}.")
    square = across * BOX + column - sheet[0] // 2, sheet[1] // 2 - down * BOX - row
    if not on_sheet(square, sheet):
        last = box_name((sheet[0] // 2, -(sheet[1] // 2)), sheet)
        raise MalformedError(f"{quote(text)} is off the sheet, whose boxes run from A1 to {last}.")
    return square


def _plain(text: str) -> str:
    return text.strip().replace("−", "-").replace("–", "-")
