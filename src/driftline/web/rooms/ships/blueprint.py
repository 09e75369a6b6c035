"""A ship inside its firing arcs, nose up."""

from collections import Counter
from functools import cache
from itertools import groupby
from math import cos, radians, sin
from typing import TypeVar

from markupsafe import Markup

from driftline.draw.paper.page import SCREEN
from driftline.draw.paper.ships import plan
from driftline.draw.svg import number, picture, tag
from driftline.intercept.rules.arcs import bears
from driftline.intercept.rules.design import Design
from driftline.intercept.rules.grid import ZERO
from driftline.intercept.rules.ship import Course
from driftline.intercept.rules.terms import Mount

T = TypeVar("T")

# No mount's arc begins or ends inside a wedge.
_WEDGES = 16
_DEGREES = 360 / _WEDGES
_INNER, _LEAST, _OUTER = 51.0, 63.0, 77.0
_LINES: dict[Mount, float] = {"left": 81, "right": 81, "top": 84.5, "bottom": 84.5, "fixed": 88}


def _toward(degrees: float, radius: float) -> tuple[float, float]:
    """Clockwise from the nose, with y up."""
    return radius * sin(radians(degrees)), radius * cos(radians(degrees))


@cache
def _covers(mount: Mount, wedge: int) -> bool:
    x, y = _toward((wedge + 0.5) * _DEGREES, 100)
    return bears(mount, Course(at=ZERO, facing="n"), (round(x), round(y)))


def armed_mounts(design: Design) -> Counter[Mount]:
    """Each with its weapons that attack."""
    return Counter(weapon.mount for weapon in design.weapons if weapon.traits.attacks)


def _runs(wedges: list[T]) -> list[tuple[float, float, T]]:
    """Like wedges that lie together, from one bearing to another, with a gap at each end."""
    start = next((wedge for wedge in range(_WEDGES) if wedges[wedge] != wedges[wedge - 1]), -_WEDGES // 2)
    runs = groupby(range(start, start + _WEDGES), key=lambda wedge: wedges[wedge % _WEDGES])
    return [(run[0] * _DEGREES + 1, (run[-1] + 1) * _DEGREES - 1, like) for like, each in runs if (run := list(each))]


def _point(degrees: float, radius: float) -> str:
    x, y = _toward(degrees, radius)
    return f"{number(x)} {number(-y)}"


def _sweep(start: float, stop: float, radius: float) -> str:
    flags = f"{int(abs(stop - start) > 180)} {int(stop > start)}"
    return f"{_point(start, radius)}A{number(radius)} {number(radius)} 0 {flags} {_point(stop, radius)}"


def _sector(start: float, stop: float, count: int, most: int) -> Markup:
    outer = _LEAST + (_OUTER - _LEAST) * count / most if count else _LEAST
    x, y = _toward((start + stop) / 2, (_INNER + outer) / 2)
    shape = tag("path", d=f"M{_sweep(start, stop, outer)}L{_sweep(stop, start, _INNER)}z")
    return tag("g", shape, tag("text", str(count), x=x, y=-y), class_="arc" if count else "arc blind")


def blueprint(design: Design) -> Markup:
    """A line for each mount's arc, and inside those the number of weapons that bear."""
    armed = armed_mounts(design)
    bearing = _runs([[mount for mount in armed if _covers(mount, wedge)] for wedge in range(_WEDGES)])
    counts = [sum(armed[mount] for mount in mounts) for *_, mounts in bearing]
    least, most = min(counts), max(counts)
    sectors = [_sector(start, stop, count, most) for (start, stop, _), count in zip(bearing, counts, strict=True)]
    lines = [
        tag("path", d=f"M{_sweep(start, stop, _LINES[mount])}", class_=f"reach {mount}")
        for mount in armed
        for start, stop, covered in _runs([_covers(mount, wedge) for wedge in range(_WEDGES)])
        if covered
    ]
    told = f"Firing arcs: at least {least} and at most {most} weapons bear." if most else "No weapon bears."
    art = tag("g", *sectors, *lines, plan(design, SCREEN), transform="translate(90 90)")
    return picture(180, 180, art, class_="blueprint", role="img", aria_label=told)
