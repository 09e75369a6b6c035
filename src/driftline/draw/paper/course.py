"""A drifting ship's course, on as much of the sheet as it needs."""

from collections.abc import Sequence

from markupsafe import Markup

from driftline.draw.paper.page import FONT, SCREEN, moved, text
from driftline.draw.paper.squares import middle, span, terrain
from driftline.draw.svg import picture, points, tag
from driftline.intercept.rules.grid import Square, distance
from driftline.intercept.rules.sensors import Bounds
from driftline.intercept.rules.space import Space

_INK = SCREEN._replace(wash="#03060d")
_PIXELS = 30
# The picture leaves out whatever is further than this from the start.
_REACH = 40
_MARGIN = 3


def course_picture(space: Space, squares: Sequence[Square]) -> Markup:
    """`squares` begins with the ship's own. Each is numbered with the turn on which it is first reached."""
    corners = [(b.at[0] + side * b.solid, b.at[1] + side * b.solid) for b in space.bodies for side in (-1, 1)]
    near = [square for square in (*squares, *corners) if distance(square, squares[0]) <= _REACH]
    xs, ys = [x for x, _ in near], [y for _, y in near]
    # Wider than it is tall, as a screen is.
    aside = _MARGIN + max(0, (max(ys) - min(ys) + 2 * _MARGIN) * 3 // 4 - (max(xs) - min(xs)) // 2 - _MARGIN)
    window = Bounds(min(xs) - aside, min(ys) - _MARGIN, max(xs) + aside, max(ys) + _MARGIN)
    width, height = span(window)
    line = points(middle(window, square) for square in squares)
    marks = []
    for square in filter(window.holds, dict.fromkeys(squares)):
        turn, (x, y) = squares.index(square), middle(window, square)
        marks += [
            tag("circle", cx=x, cy=y, r=0.36, fill=_INK.accent if turn else _INK.text),
            text(x, y + 0.15, turn, 0.42, 0.6, fill=_INK.paper, text_anchor="middle", font_weight=700),
        ]
    art = moved(
        0,
        0,
        tag("rect", width=width, height=height, fill=_INK.paper),
        terrain(space, window, _INK, 0.03),
        tag("polyline", points=line, fill="none", stroke=_INK.accent, stroke_width=0.07),
        *marks,
        scale=_PIXELS,
    )
    return picture(width * _PIXELS, height * _PIXELS, art, role="img", aria_label="The course", font_family=FONT)
