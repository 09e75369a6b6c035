"""Pictures of things happening. `web/static/battle/effects.css` sets each in motion when its turn comes."""

from math import atan2, degrees, dist, pi, remainder, tau

from markupsafe import Markup

from driftline.draw.chart.geometry import HALF, UNIT, Point, box, centre, placed, rect
from driftline.draw.svg import number, points, tag
from driftline.intercept.rules.sensors import Bounds

_SPARKS = "M5-2 15-6M2-5 5-16M-3-4-11-13M-5 1-17 2M-2 5-8 14M4 4 12 12M0 6 2 12M-1-6-3-11"
_BRACKETS = "M-14-7v-7h7M7-14h7v7M14 7v7H7M-7 14h-7V7"
# Degrees by which a miss goes wide at one square's range.
_WIDE = 28


def sweep(scanner: Point, area: Bounds, key: str) -> Markup:
    """A wave that leaves the scanner, and crosses the area."""
    (x, y), (left, top, width, height) = centre(scanner), box(area)
    corners = [(left + across, top + down) for across in (0, width) for down in (0, height)]
    ahead = atan2(top + height / 2 - y, left + width / 2 - x)
    bearings = sorted((remainder(atan2(north - y, east - x) - ahead, tau), (east, north)) for east, north in corners)
    outside = bearings[-1][0] - bearings[0][0] < pi
    fan = tag("polygon", points=points([(x, y), bearings[0][1], bearings[-1][1]])) if outside else ""
    reach = max(dist((x, y), corner) for corner in corners) + HALF
    wave = placed(scanner, tag("circle", r=reach, class_="wave"))
    clip = tag("clipPath", rect(area), fan, id=f"{key}-fan")
    return clip + rect(area, class_="scanned") + tag("g", wave, clip_path=f"url(#{key}-fan)")


def _along(start: Point, end: Point, hits: bool, *parts: Markup) -> Markup:
    """`parts` are drawn along the x axis, and turned to lie from one square to the other."""
    (x, y), (to_x, to_y) = centre(start), centre(end)
    angle = degrees(atan2(to_y - y, to_x - x)) + (0 if hits else _WIDE / max(1, dist(start, end)))
    return tag("g", *parts, transform=f"translate({number(x)} {number(y)}) rotate({number(angle)})")


def _length(start: Point, end: Point, hits: bool) -> float:
    return (dist(start, end) + (0 if hits else 1.5)) * UNIT


def beam(start: Point, end: Point, hits: bool) -> Markup:
    ray = f"M0 0H{number(_length(start, end, hits))}"
    return _along(start, end, hits, tag("path", d=ray, class_="glow"), tag("path", d=ray, class_="ray"))


def missile(start: Point, end: Point, hits: bool) -> Markup:
    length = _length(start, end, hits)
    head = tag("g", tag("path", d="M5 0-3-2.6-1.5 0-3 2.6z", class_="warhead"), class_="glyph")
    smoke = tag("path", d=f"M0 0 {number(length)} -1.6v3.2z", class_="smoke")
    return _along(start, end, hits, smoke, tag("g", head, transform=f"translate({number(length)})", class_="flying"))


def _mark(at: Point, *parts: Markup) -> Markup:
    return placed(at, tag("g", *parts, class_="glyph"))


def ping(at: Point) -> Markup:
    return _mark(at, tag("circle", r=9, class_="echo"), tag("circle", r=9, class_="echo second"))


def lock(at: Point) -> Markup:
    return _mark(at, tag("path", d=_BRACKETS, class_="brackets"))


def alarm(at: Point) -> Markup:
    """It closes in from all round, so it points nowhere."""
    return _mark(at, tag("circle", r=13, class_="closing"), tag("circle", r=13, class_="closing second"))


def shield(at: Point) -> Markup:
    return _mark(at, tag("circle", r=15, class_="shield"))


def blast(at: Point, radius: int) -> Markup:
    sparks = tag("g", tag("path", d=_SPARKS, class_="sparks"), transform=f"scale({number(radius / 11)})")
    return _mark(at, tag("circle", r=radius, class_="fireball"), tag("circle", r=radius, class_="echo"), sparks)


def word(at: Point, text: str) -> Markup:
    return placed(at, tag("text", text, class_="caption word"))
