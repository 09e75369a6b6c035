"""What the editor lays over a chart: things to take hold of, arrows, and marks of trouble."""

from math import atan2, degrees, sqrt

from markupsafe import Markup

from driftline.draw.chart.counters import cross
from driftline.draw.chart.geometry import UNIT, Point, layer, line, placed, rotation
from driftline.draw.svg import number, tag
from driftline.intercept.rules.grid import Facing, Square

_REACH = 15
_STUB = 44
_HEAD = "M-6-5 5 0-6 5z"


def hold(at: Point, /, radius: float = 0, **attributes: object) -> Markup:
    """An unseen disc over something that is drawn already. It is never smaller than a fingertip."""
    disc = tag("circle", r=radius * UNIT, class_="hold") if radius else ""
    finger = tag("g", tag("circle", r=_REACH, class_="hold"), class_="glyph")
    return placed(at, disc, finger, **attributes)


def knob(at: Point, /, label: str = "", **attributes: object) -> Markup:
    seen = tag("circle", r=8 if label else 5.5, class_="knob"), tag("text", label, class_="knob-label") if label else ""
    return placed(at, tag("g", tag("circle", r=_REACH - 3, class_="hold"), *seen, class_="glyph"), **attributes)


def arrow(start: Point, end: Point) -> Markup:
    turn = number(degrees(atan2(start[1] - end[1], end[0] - start[0])))
    head = tag("g", tag("path", d=_HEAD, transform=f"rotate({turn})", class_="arrowhead"), class_="glyph")
    return layer([line([start, end], "shaft"), placed(end, head)])


def stub(at: Point, facing: Facing, /, **attributes: object) -> Markup:
    """The arrow of something at rest, there to be pulled out. It is clear of its counter at any zoom."""
    shaft = tag("path", d=f"M0-18V-{_STUB}", class_="shaft")
    head = tag("path", d=_HEAD, transform=f"translate(0 -{_STUB}) rotate(-90)", class_="arrowhead")
    tip = tag("circle", cy=-_STUB, r=_REACH, class_="hold")
    return placed(
        at, tag("g", tag("g", shaft, head, tip, transform=rotation(facing)), class_="glyph unset"), **attributes
    )


def halo(at: Point, radius: float = 0) -> Markup:
    ring = tag("circle", r=(radius + 0.4) * UNIT if radius else 16, class_="halo")
    return placed(at, ring if radius else tag("g", ring, class_="glyph"))


def alarm(at: Point, cause: str, /, **attributes: object) -> Markup:
    badge = tag("circle", cx=14, cy=-14, r=8), tag("text", "!", x=14, y=-14)
    return placed(at, tag("title", cause), tag("g", *badge, class_="glyph alarm"), **attributes)


def grave(at: Square, share: float, words: str, tone: str) -> Markup:
    """`share` is its count as a share of the greatest."""
    glow = tag("circle", r=6 + 8 * sqrt(share), class_="grave")
    return placed(at, tag("title", words), tag("g", glow, cross((0, 0)), class_="glyph"), class_=tone)
