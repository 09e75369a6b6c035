"""Present, Past and Last counters for ships and their missile volleys."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from driftline.draw.paper.page import SQUARE_MM, Ink, Press, box, footer, heading, moved, text
from driftline.draw.silhouettes import outline
from driftline.draw.svg import tag
from driftline.intercept.rules.design import Design

_AGES = ("Present", "Past", "Last")
_VOLLEYS = ("I", "II", "III", "IV")
_ACROSS, _DOWN = 2, 4
_SIDES = {
    "#fff": ("#11608f", "#b3400c", "#1d7038", "#7a3ba8", "#8a6a00", "#b0205c"),
    "#000": ("#5fd4f4", "#ff9d6b", "#7fe0a8", "#c3b1ff", "#f5d06f", "#ff8fbd"),
}
# The cuts that make a counter an octagon, which sits in its square at any facing.
_CUT = round(SQUARE_MM / (2 + 2**0.5), 2)
_CORNERS = "".join(f"M{x} {abs(y - _CUT):.2f}L{abs(x - _CUT):.2f} {y}" for x in (0, SQUARE_MM) for y in (0, SQUARE_MM))
_MISSILE = "M0 -30l6 12v30l7 12h-26l7 -12v-30z"


class Piece(NamedTuple):
    """`mark` is printed on each of its counters. `side` picks their colour."""

    mark: str
    side: int
    name: str = ""
    design: Design | None = None


def counter_pages(press: Press, pieces: Sequence[Piece]) -> Iterator[Markup]:
    for first in range(0, len(pieces), _ACROSS * _DOWN):
        sets = [
            moved(place % _ACROSS * 100, 20 + place // _ACROSS * 58, *_set(press.ink, piece))
            for place, piece in enumerate(pieces[first : first + _ACROSS * _DOWN])
        ]
        yield press.page(
            "Counters",
            heading(press.ink, "Counters", "Present is solid, Past an outline, and Last dashed"),
            *sets,
            footer(press.ink, "Cut each ship out with its Rolled side, fold on the dotted line, and glue."),
        )


def _set(ink: Ink, piece: Piece) -> Iterator[Markup]:
    colour = _SIDES[ink.paper][piece.side % len(_SIDES[ink.paper])]
    yield text(0, -2, f"{piece.mark}  {piece.name}", 3.2, 90, font_weight=700, fill=colour)
    for row, age in enumerate(_AGES):
        paint = {
            "fill": colour if age == "Present" else "none",
            "stroke": colour,
            "stroke_width": 3.5,
            "stroke_linejoin": "round",
            "stroke_dasharray": "7 6" if age == "Last" else None,
        }
        ship = tag("polygon", points=outline(piece.design), **paint)
        missile = tag("path", d=_MISSILE, **paint)
        faces = [
            (ship, f"{piece.mark} Rolled"),
            (ship, piece.mark),
            *((missile, f"{piece.mark} {n}") for n in _VOLLEYS),
        ]
        for column, (shape, label) in enumerate(faces):
            yield moved(
                column * SQUARE_MM,
                row * SQUARE_MM,
                box(0, 0, SQUARE_MM, SQUARE_MM, ink.muted, stroke_width=0.15, fill="none" if column else ink.wash),
                tag("path", d=_CORNERS, stroke=ink.line, stroke_width=0.12),
                moved(SQUARE_MM / 2, 6.3, shape, scale=0.11),
                text(SQUARE_MM / 2, 13.1, label, 2.5, 10, text_anchor="middle", font_weight=700),
            )
    fold = f"M{SQUARE_MM} 0v{len(_AGES) * SQUARE_MM}"
    yield tag("path", d=fold, stroke=ink.paper, stroke_width=0.3, stroke_dasharray="0.8 0.8")
