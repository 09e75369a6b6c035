"""The look of rubble, for the chart and for paper alike. Lengths are in squares, with y down."""

from collections.abc import Iterator
from math import cos, sin, tau
from random import Random

from driftline.intercept.rules.grid import Square
from driftline.intercept.rules.space import Body, Debris

_SPECKS = 5
_CORNERS = 9


def specks(square: Square) -> Iterator[tuple[float, float, float]]:
    """Offsets from the square's middle, each with a radius. They are the same in every drawing."""
    random = Random(str(square))
    for _ in range(_SPECKS):
        yield random.uniform(-0.45, 0.45), random.uniform(-0.45, 0.45), 0.02 + 0.06 * random.random() ** 3


def dot(x: float, y: float, radius: float) -> str:
    """A circle as part of a path."""
    arc = f"a{radius:.2f} {radius:.2f} 0 1 0"
    return f"M{x - radius:.2f} {y:.2f}{arc} {2 * radius:.2f} 0{arc} {-2 * radius:.2f} 0"


def rock_outline(name: str) -> list[tuple[float, float]]:
    random = Random(name)
    radii = [random.uniform(0.24, 0.4) for _ in range(_CORNERS)]
    return [(1.1 * r * cos(tau * n / _CORNERS), 0.9 * r * sin(tau * n / _CORNERS)) for n, r in enumerate(radii)]


def place_label(place: Body | Debris) -> str:
    return f"{place.name} · {place.offers}" if place.offers else place.name


def label_square(debris: Debris) -> Square:
    """The middle of its northern edge."""
    north = max(y for _, y in debris.squares)
    edge = sorted(square for square in debris.squares if square[1] == north)
    return edge[len(edge) // 2]
