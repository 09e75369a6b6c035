"""What no order moves: the sheet and its grid, bodies, debris, air, gravity, shadow and jump limits."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, hypot

from markupsafe import Markup

from driftline.draw.chart.bodies import body_mark, debris_mark
from driftline.draw.chart.geometry import (
    HALF,
    UNIT,
    around,
    box,
    caption,
    centre,
    filled,
    layer,
    outlined,
    rect,
    squares_of,
    whole,
)
from driftline.draw.svg import points, tag
from driftline.intercept.rules.grid import AHEAD, BOX, Square, box_centre, box_name, distance
from driftline.intercept.rules.jump import outside_jump_limits
from driftline.intercept.rules.space import Space, air_at, in_shadow, pull_at, without_rocks

# Further from a body than this, one gravity arrow stands for a whole box.
_ARROWS_TO = 9
# An arrow in one stroke, as distances ahead and to the side.
_ARROW = ((-3, 0), (3, 0), (0.8, 1.8), (3, 0), (0.8, -1.8))


def _gradient(kind: str, name: str, *stops: tuple[float, str], **attributes: object) -> Markup:
    return tag(kind, *(tag("stop", offset=at, stop_color=colour) for at, colour in stops), id=name, **attributes)


def definitions() -> Markup:
    """The paints that every chart on a page shares. Draw it once."""
    down = {"x1": 0, "y1": 0, "x2": 0, "y2": 1}
    tile = {"width": HALF, "height": HALF, "patternUnits": "userSpaceOnUse"}
    hatching = tag("rect", width=HALF, height=HALF, class_="veil"), tag("path", d="M0 10 10 0", class_="hatch")
    return tag(
        "defs",
        _gradient("linearGradient", "sunlight", (0, "#1d2c4e"), (0.25, "#12203e"), (1, "#0d1930"), **down),
        _gradient("linearGradient", "night", (0.35, "#02040a00"), (0.62, "#02040ab8"), (1, "#02040ae8"), **down),
        _gradient("radialGradient", "world", (0, "#d3f4ea"), (0.45, "#4fb0c6"), (1, "#1f4d8f"), cy=0.15, r=0.85),
        _gradient("radialGradient", "rock", (0, "#eee6d8"), (0.5, "#a79c8e"), (1, "#57525a"), cy=0.15, r=0.85),
        _gradient("radialGradient", "ice", (0, "#ffffff"), (0.5, "#bfdcec"), (1, "#5d7fa3"), cy=0.15, r=0.85),
        _gradient("linearGradient", "tail", (0, "#bfe9ff88"), (1, "#bfe9ff00"), **down),
        _gradient("radialGradient", "giant", (0, "#fbe6bd"), (0.5, "#d9a268"), (1, "#8a4f3a"), cy=0.15, r=0.85),
        _gradient("radialGradient", "haze", (0.3, "#8fd3ff66"), (1, "#8fd3ff00")),
        _gradient("radialGradient", "wave", (0.55, "#7fe0a800"), (0.92, "#7fe0a833"), (1, "#7fe0a888")),
        _gradient("radialGradient", "radar-wave", (0.55, "#f5d06f00"), (0.92, "#f5d06f33"), (1, "#f5d06f88")),
        _gradient("radialGradient", "fireball", (0.2, "#fff"), (0.5, "#ffd45e"), (0.8, "#ff6a3dbb"), (1, "#ff4f6400")),
        tag("pattern", *hatching, id="hatch", data_keep="patternTransform", **tile),
        _gradient(
            "radialGradient", "sun", (0, "#ffd27acc"), (0.12, "#ffa63d66"), (0.45, "#d9622b1f"), (1, "#d9622b00")
        ),
    )


@lru_cache(maxsize=32)
def backdrop(space: Space) -> Markup:
    sheet = whole(space.sheet)
    squares = squares_of(sheet)
    _, top, width, _ = box(sheet)
    air = [square for square in squares if air_at(space, square)]
    parts = [
        tag("ellipse", cx=0, cy=top, rx=width * 0.7, ry=8 * UNIT, fill="url(#sun)") if space.sun else "",
        rect(sheet, class_="sheet", fill="url(#sunlight)"),
        filled((square for square in squares if in_shadow(space, square)), class_="shadow"),
        _grid(space, 1, "squares"),
        _grid(space, BOX, "boxes"),
        rect(sheet, class_="edge"),
        layer(_box_names(space, squares), class_="box-names"),
        caption((0, sheet.north + 0.5), f"☀ Sun {space.sun}", "sunward"),
        tag("path", d="".join(_arrows(space, squares)), class_="gravity"),
        filled(air, class_="air"),
        outlined(air, "air-edge"),
        *map(debris_mark, space.debris),
        *_jump_limit(space, squares),
        *(body_mark(space, body) for body in space.bodies),
    ]
    return layer(parts, class_="backdrop")


def _grid(space: Space, step: int, kind: str) -> Markup:
    left, top, width, height = box(whole(space.sheet))
    down = [f"M{x} {top}v{height}" for x in range(left, left + width, step * UNIT)]
    across = [f"M{left} {y}h{width}" for y in range(top, top + height, step * UNIT)]
    return tag("path", d="".join(down + across), class_=kind)


def _box_names(space: Space, squares: list[Square]) -> Iterator[Markup]:
    for square in squares:
        if square == box_centre(square):
            x, y, _, _ = box(around([square], BOX // 2))
            # WebKit's text does not inherit a baseline, so `dy` hangs it from the corner.
            yield tag("text", box_name(square, space.sheet), x=x + 3, y=y + 3, dy="0.8em")


def _arrows(space: Space, squares: list[Square]) -> Iterator[str]:
    worlds = without_rocks(space).bodies
    for square in squares:
        pull = pull_at(space, square)
        if pull and (square == box_centre(square) or any(distance(square, b.at) <= _ARROWS_TO for b in worlds)):
            (x, y), (east, north) = centre(square), AHEAD[pull]
            dx, dy = east / hypot(east, north), -north / hypot(east, north)
            corners = ((x + ahead * dx - aside * dy, y + ahead * dy + aside * dx) for ahead, aside in _ARROW)
            yield f"M{points(corners)}"


def _jump_limit(space: Space, squares: list[Square]) -> Iterator[Markup]:
    inside = [square for square in squares if not outside_jump_limits(space, square)]
    if 0 < len(inside) < len(squares):
        yield outlined(inside, "jump-limit")
        for body in space.bodies:
            x, north = body.at[0], body.at[1] + ceil(body.jump_limit)
            if body.jump_limit and outside_jump_limits(space, (x, north)):
                yield caption((x, north - 0.5), "jump limit", "limit above")
