"""Forms to fill in with a pencil, built of strips that flow from page to page."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from driftline.draw.paper.page import HEIGHT, WIDTH, Ink, Press, box, caption, footer, heading, moved, rule, text
from driftline.draw.svg import tag

_TOP, _BOTTOM = 11, HEIGHT - 6
LINE = 7


class Strip(NamedTuple):
    """Art as wide as the page. One that is `spare` is left out where it would start a page."""

    height: float
    art: Sequence[Markup]
    spare: bool = False


def flowed(press: Press, title: str, aside: str, strips: Iterable[Strip], note: str = "") -> Iterator[Markup]:
    pages: list[list[Markup]] = [[]]
    y: float = _TOP
    for strip in strips:
        if y + strip.height > _BOTTOM:
            if strip.spare:
                break
            pages.append([])
            y = _TOP
        pages[-1].append(moved(0, y, *strip.art))
        y += strip.height
    for art in pages:
        yield press.page(title, heading(press.ink, title, aside), *art, footer(press.ink, note))


def titled(ink: Ink, title: str, columns: Iterable[tuple[float, str]] = (), spare: bool = False) -> Strip:
    """A caption, with the headings of any columns, each centred on its x."""
    heads = [text(x, 7, words, 2.5, text_anchor="middle", fill=ink.muted) for x, words in columns]
    return Strip(8.5, [caption(ink, 0, 7, title), *heads], spare)


def ruled(ink: Ink, words: str = "", indent: float = 0, spare: bool = False) -> Strip:
    return Strip(LINE, [text(indent, LINE - 1.6, words, 3.4, WIDTH - indent), rule(0, LINE, WIDTH, ink.line)], spare)


def written(ink: Ink, words: str, least: int, indent: float = 0) -> list[Strip]:
    """Ruled lines with the words on them."""
    lines = textwrap.wrap(words, 98)
    return [ruled(ink, line, indent) for line in [*lines, *[""] * (least - len(lines))]]


def small_print(ink: Ink, words: str) -> Strip:
    lines = textwrap.wrap(words, 128)
    art = [text(0, 4 + 3.8 * row, line, 2.7, fill=ink.muted) for row, line in enumerate(lines)]
    return Strip(1.2 + 3.8 * len(lines), art)


def ticks(ink: Ink, x: float, labels: Iterable[object], side: float, crossed: int = 0) -> Iterator[Markup]:
    """A row of boxes to cross off, the first `crossed` of which are."""
    for place, label in enumerate(labels):
        left = x + place * side
        yield box(left, 0.8, side - 0.8, side - 0.8, ink.muted)
        yield text(
            left + side / 2 - 0.4, side * 0.72, label, side * 0.42, side - 1.4, text_anchor="middle", fill=ink.muted
        )
        if place < crossed:
            yield tag("line", x1=left, y1=side, x2=left + side - 0.8, y2=0.8, stroke=ink.text, stroke_width=0.5)


def figures(ink: Ink, values: Sequence[tuple[str, object]]) -> Strip:
    """Large boxes side by side, each with its label."""
    step, art = (WIDTH + 3) / len(values), []
    for place, (label, value) in enumerate(values):
        centre = place * step + (step - 3) / 2
        art += [
            box(place * step, 4, step - 3, 20, ink.text, rx=2),
            text(centre, 8.5, label.upper(), 2.5, font_weight=700, text_anchor="middle", fill=ink.accent),
            text(centre, 20, value, 9, step - 6, font_weight=700, text_anchor="middle"),
        ]
    return Strip(25, art)


def blanks(ink: Ink, values: Sequence[tuple[str, object]]) -> Strip:
    """Labelled lines side by side."""
    step, art = (WIDTH + 5) / len(values), []
    for place, (label, value) in enumerate(values):
        art += [
            caption(ink, place * step, 4, label),
            text(place * step, 10, value, 4, step - 5),
            rule(place * step, 11.5, step - 5, ink.line),
        ]
    return Strip(13, art)
