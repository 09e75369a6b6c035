"""A printed page, its inks, and the file that holds several."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from markupsafe import Markup

from driftline.draw.svg import number, picture, tag

PaperSize = Literal["a4", "letter"]
InkName = Literal["black-on-white", "white-on-black"]

SIZES: dict[PaperSize, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
# What fits on both sizes, inside any printer's margins.
WIDTH, HEIGHT = 190, 260
# A square of the large map, and a counter.
SQUARE_MM = 15
FONT = "Inter, 'Segoe UI', 'Helvetica Neue', Arial, sans-serif"
# The mean width of a letter, as a share of the type's size. It errs on the wide side.
_LETTER = 0.56

# A sheet is a hair shorter than its paper, so that rounding never spills it onto a second page.
STYLE = """\
@page { margin: 0; }
@page a4 { size: 210mm 297mm; }
@page letter { size: 215.9mm 279.4mm; }
.sheet svg { display: block; }
@media print {
  /* Firefox adds a blank page if the body's paper is not the sheets'. */
  body:has(.sheet.a4) { page: a4; }
  body:has(.sheet.letter) { page: letter; }
  .sheet { break-inside: avoid; overflow: hidden; }
  .sheet + .sheet { break-before: page; }
  .sheet.a4 { page: a4; width: 210mm; height: 296.5mm; }
  .sheet.letter { page: letter; width: 215.9mm; height: 279mm; }
}
"""
_FILE_STYLE = """\
body { margin: 0; }
@media screen {
  body { color: #e8eefb; background: #2b3345; font: 1rem/1.5 system-ui, sans-serif; }
  .advice { margin: 1rem; text-align: center; }
  .sheet { width: fit-content; margin: 1rem auto; box-shadow: 0 4px 24px #0008; }
}
@media print { .advice { display: none; } }
"""


class Ink(NamedTuple):
    paper: str
    text: str
    muted: str
    line: str
    wash: str
    accent: str
    warm: str


INKS: dict[InkName, Ink] = {
    "black-on-white": Ink("#fff", "#000", "#555", "#b0b0b0", "#e9e9e9", "#11608f", "#a8480f"),
    "white-on-black": Ink("#000", "#fff", "#b5bccb", "#4a5266", "#1b2030", "#5fd4f4", "#ff9d6b"),
}


# For the table's own pages.
SCREEN = Ink("#0a1224", "#e8eefb", "#51679a", "#25365a", "#192845", "#5fd4f4", "#ff9d6b")


class Press(NamedTuple):
    size: PaperSize = "a4"
    ink_name: InkName = "black-on-white"

    @property
    def ink(self) -> Ink:
        return INKS[self.ink_name]

    def page(self, title: str, *art: str) -> Markup:
        """Art of `WIDTH` by `HEIGHT`, in the middle of the paper."""
        across, down = SIZES[self.size]
        return picture(
            across,
            down,
            tag("rect", width=across, height=down, fill=self.ink.paper),
            moved((across - WIDTH) / 2, (down - HEIGHT) / 2, *art),
            width=f"{number(across)}mm",
            height=f"{number(down)}mm",
            role="img",
            aria_label=title,
            font_family=FONT,
            fill=self.ink.text,
        )


class Printout(NamedTuple):
    title: str
    size: PaperSize
    pages: Sequence[Markup]
    warnings: Sequence[str] = ()

    @property
    def advice(self) -> str:
        return f"Print from a browser on {self.size.title()} paper, at 100% scale."

    def sheets(self) -> Markup:
        """The pages, for a document that has `STYLE`."""
        return Markup().join(tag("div", page, class_=f"sheet {self.size}") for page in self.pages)

    def html(self) -> Markup:
        """A whole file."""
        style = tag("style", Markup(STYLE + _FILE_STYLE))
        head = tag("head", tag("meta", charset="utf-8"), tag("title", self.title), style)
        body = tag("body", tag("main", tag("p", self.advice, class_="advice"), self.sheets()))
        return Markup("<!doctype html>\n") + tag("html", head, body, lang="en")


def moved(x: float, y: float, *art: str, scale: float = 1, **attributes: object) -> Markup:
    return tag("g", *art, transform=f"translate({x:.3f} {y:.3f}) scale({scale:.6g})", **attributes)


def text(x: float, y: float, words: object, size: float = 3, room: float | None = None, **attributes: object) -> Markup:
    """Words too long for their `room` are set smaller."""
    if room is not None:
        size = min(size, room / (_LETTER * max(1, len(str(words)))))
    return tag("text", str(words), x=x, y=y, font_size=size, **attributes)


def rule(x: float, y: float, length: float, colour: str, weight: float = 0.2) -> Markup:
    return tag("line", x1=x, y1=y, x2=x + length, y2=y, stroke=colour, stroke_width=weight)


def box(x: float, y: float, width: float, height: float, colour: str, **attributes: object) -> Markup:
    drawn = {"fill": "none", "stroke": colour, "stroke_width": 0.25} | attributes
    return tag("rect", x=x, y=y, width=width, height=height, **drawn)


def heading(ink: Ink, title: str, aside: str = "", room: float = 110) -> Markup:
    return tag(
        "g",
        text(0, 6, title, 6.5, room, font_weight=700),
        text(WIDTH, 6, aside, 2.8, WIDTH - room, text_anchor="end", fill=ink.muted),
        rule(0, 8.5, WIDTH, ink.text, 0.4),
    )


def caption(ink: Ink, x: float, y: float, words: str) -> Markup:
    return text(x, y, words.upper(), 2.5, font_weight=700, letter_spacing=0.3, fill=ink.accent)


def footer(ink: Ink, words: str = "") -> Markup:
    """With a ruler, which shows whether the printer has scaled the page."""
    ticks = "".join(f"M{x} {HEIGHT - 2}v2" for x in range(0, 31, SQUARE_MM))
    return tag(
        "g",
        tag("path", d=f"M0 {HEIGHT}h30{ticks}", stroke=ink.muted, stroke_width=0.2),
        text(32, HEIGHT, f"30 mm.  {words}", 2.2, 110),
        text(WIDTH, HEIGHT, "Driftline, an unofficial fan tool", 2.2, text_anchor="end"),
        fill=ink.muted,
    )
