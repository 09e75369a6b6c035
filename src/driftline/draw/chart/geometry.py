"""From squares, whose y runs north, to the drawing's units, whose y runs down."""

from collections.abc import Collection, Iterable
from itertools import groupby
from math import cos, radians, sin

from markupsafe import Markup

from driftline.draw.svg import number, points, tag
from driftline.intercept.rules.grid import AHEAD, FACINGS, Facing, Sheet, Square, distance
from driftline.intercept.rules.sensors import Bounds

# Units to a square. The page's script reads it from the drawing.
UNIT = 20
HALF = UNIT // 2

Point = tuple[float, float]


def centre(square: Point) -> Point:
    return square[0] * UNIT, -square[1] * UNIT


def whole(sheet: Sheet) -> Bounds:
    return Bounds(-(sheet[0] // 2), -(sheet[1] // 2), sheet[0] // 2, sheet[1] // 2)


def around(squares: Iterable[Square], margin: int = 0) -> Bounds:
    xs, ys = zip(*squares, strict=True)
    return Bounds(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)


def corners(area: Bounds) -> list[Square]:
    return [area[:2], area[2:]]


def overlap(one: Bounds, other: Bounds) -> Bounds:
    return Bounds(*map(max, one[:2], other[:2]), *map(min, one[2:], other[2:]))


def squares_of(area: Bounds) -> list[Square]:
    return [(x, y) for y in range(area.north, area.south - 1, -1) for x in range(area.west, area.east + 1)]


def within(at: Square, radius: int, sheet: Sheet) -> list[Square]:
    near = squares_of(overlap(around([at], radius), whole(sheet)))
    return [square for square in near if distance(square, at) <= radius]


def box(area: Bounds, inset: int = 0) -> tuple[int, int, int, int]:
    """Left, top, width and height."""
    width, height = (area.east - area.west + 1) * UNIT, (area.north - area.south + 1) * UNIT
    return area.west * UNIT - HALF + inset, -area.north * UNIT - HALF + inset, width - 2 * inset, height - 2 * inset


def box_text(area: Bounds) -> str:
    return " ".join(map(str, box(area)))


def rect(area: Bounds, inset: int = 0, /, **attributes: object) -> Markup:
    x, y, width, height = box(area, inset)
    return tag("rect", x=x, y=y, width=width, height=height, **attributes)


def line(squares: Iterable[Point], kind: str) -> Markup:
    return tag("polyline", points=points(map(centre, squares)), class_=kind)


def placed(at: Point, /, *children: str, **attributes: object) -> Markup:
    x, y = centre(at)
    return tag("g", *children, transform=f"translate({number(x)} {number(y)})", **attributes)


def rotation(facing: Facing) -> str:
    """A matrix, which a browser animates the short way round."""
    angle = radians(45 * FACINGS.index(facing))
    return f"matrix({cos(angle):.3f} {sin(angle):.3f} {-sin(angle):.3f} {cos(angle):.3f} 0 0)"


def rim(at: Square, radius: float, facing: Facing) -> Point:
    """The corner, towards a facing, of the octagon that holds every square within a distance."""
    dx, dy = AHEAD[facing]
    reach = radius * 2 / 3 if dx and dy else radius
    return at[0] + dx * reach, at[1] + dy * reach


def octagon(at: Square, radius: int, kind: str) -> Markup:
    return tag("polygon", points=points(centre(rim(at, radius + 0.7, facing)) for facing in FACINGS), class_=kind)


def filled(squares: Iterable[Square], /, **attributes: object) -> Markup:
    """Any set of squares as one shape, a run of a row at a time."""
    runs = []
    ordered = enumerate(sorted(squares, key=lambda square: square[::-1]))
    for _, group in groupby(ordered, key=lambda item: (item[1][1], item[1][0] - item[0])):
        run = [square for _, square in group]
        x, y, width, _ = box(around(run))
        runs.append(f"M{x} {y}h{width}v{UNIT}h-{width}z")
    return tag("path", d="".join(runs), **attributes) if runs else Markup()


def outlined(squares: Collection[Square], kind: str) -> Markup:
    """The border of a set of squares."""
    inside, edges = set(squares), []
    for x, y in sorted(inside):
        left, top = x * UNIT - HALF, -y * UNIT - HALF
        sides = {
            (x, y + 1): f"M{left} {top}h{UNIT}",
            (x, y - 1): f"M{left} {top + UNIT}h{UNIT}",
            (x - 1, y): f"M{left} {top}v{UNIT}",
            (x + 1, y): f"M{left + UNIT} {top}v{UNIT}",
        }
        edges += [edge for beyond, edge in sides.items() if beyond not in inside]
    return tag("path", d="".join(edges), class_=kind) if edges else Markup()


def caption(at: Point, text: str, kind: str = "") -> Markup:
    """Text that keeps its size on the screen."""
    return placed(at, tag("text", text, class_=f"caption {kind}".strip()))


def layer(parts: Iterable[str], /, **attributes: object) -> Markup:
    return tag("g", Markup().join(parts), **attributes)
