"""A ship card, with boxes for its damage and ammunition."""

from collections.abc import Iterator, Sequence
from itertools import chain, repeat

from markupsafe import Markup

from driftline.core.words import term
from driftline.draw.paper.blocks import Strip, flowed, small_print, ticks, titled
from driftline.draw.paper.page import WIDTH, Ink, Press, box, caption, moved, rule, text
from driftline.draw.paper.ships import plan
from driftline.draw.svg import tag
from driftline.intercept.calculators.card import CardLine, Panel, panels, title_of
from driftline.intercept.rules.attack import weapon_name
from driftline.intercept.rules.damage import location_of, parts_of, standing_in
from driftline.intercept.rules.design import Card, Design, full_load
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import LEVELS

_ROW = 4.4
_COLUMN, _GAP = 58, 8
_COLUMNS = (("Ship", "ARM"), ("Drive and fuel", "Sensors and crew"), ("Signatures",))
_PLAN = 40
_MOST_TICKS = 30
_MARKS = {"published": "", "inferred": "I", "house": "H"}
_LOG = ("Turn", "Square", "Vector", "Facing", "Thrust", "Stance", "Scans and notes")


def card_pages(press: Press, rules: Rules, card: Card) -> Iterator[Markup]:
    ink, design = press.ink, card.design
    found = {panel.title: panel for panel in panels(rules, card)}
    strips = [small_print(ink, design.summary), _columns(ink, design, found)]
    if "Weapons" in found:
        strips.append(titled(ink, "Weapons"))
        strips += [Strip(_ROW, _entry(ink, entry, WIDTH, named=0.4)) for entry in found["Weapons"].entries]
    strips += [*_ammunition(ink, rules, design), *_damage(ink, rules, design)]
    note = "H marks a house value, and I an inferred one."
    return flowed(press, title_of(design.name), "Name: ______________________________", chain(strips, _log(ink)), note)


def _entry(ink: Ink, entry: CardLine, width: float, named: float = 0.55) -> list[Markup]:
    """`named` is the label's share of the width."""
    return [
        text(0, 3.2, entry.label, 2.8, width * named),
        text(width - 3, 3.2, entry.value, 2.9, width * (0.97 - named), text_anchor="end", font_weight=700),
        text(width, 3.2, _MARKS[entry.origin], 2, text_anchor="end", fill=ink.warm),
        rule(0, _ROW, width, ink.line, 0.12),
    ]


def _columns(ink: Ink, design: Design, found: dict[str, Panel]) -> Strip:
    art = [moved(WIDTH - _COLUMN / 2, _PLAN / 2 + 1, plan(design, ink), scale=_PLAN / 100)]
    tallest = 0.0
    for column, titles in enumerate(_COLUMNS):
        x, y = column * (_COLUMN + _GAP), _PLAN * float(column == len(_COLUMNS) - 1)
        for title in titles:
            art.append(caption(ink, x, y + 6, title))
            y += 7
            for entry in found[title].entries:
                art.append(moved(x, y, *_entry(ink, entry, _COLUMN)))
                y += _ROW
        tallest = max(tallest, y)
    return Strip(tallest, art)


def _ammunition(ink: Ink, rules: Rules, design: Design) -> Iterator[Strip]:
    loads = [
        (f"{each.mount.title()}: {weapon_name(each).replace(' missile', '')}", full_load(rules, each))
        for each in design.weapons
    ]
    loads = [load for load in [*loads, ("Reaction mass, G-turns", design.drive.reaction_mass)] if load[1]]
    if loads:
        yield titled(ink, "Stores")
    for label, count in loads:
        if count > 3 * _MOST_TICKS:
            yield Strip(
                6, [text(0, 4, label, 2.8, 38), text(40, 4, f"{count}, less:", 2.8), rule(40, 5, 150, ink.line)]
            )
            continue
        for left in range(count, 0, -_MOST_TICKS):
            boxes = ticks(ink, 40, range(left, max(0, left - _MOST_TICKS), -1), 5)
            yield Strip(5, [text(0, 4, label if left == count else "", 2.8, 38), *boxes])


def _damage(ink: Ink, rules: Rules, design: Design) -> Iterator[Strip]:
    totals = [
        f"{level.title()} {rules.damage.levels[level]}+ {_MARKS[rules.origin(f'damage.levels.{level}')]}"
        for level in LEVELS[1:]
    ]
    columns: Sequence[tuple[float, str]] = [
        (50 + 21.5 * place, words) for place, words in enumerate([*totals, "Continuing", "Jury-rigged"])
    ]
    yield titled(ink, "Damage", columns)
    height = 4.3 if design.sections else 5.5
    for number, part in enumerate(parts_of(design), start=1):
        use = location_of(design, part)
        if use and not design.sections:
            use = standing_in(use, design.unmanned)
        label = term(part) + (f": {use.title()}" if use and use != part else "")
        boxes = [box(x - 1.6, height / 2 - 1.6, 3.2, 3.2, ink.muted) for x, _ in columns]
        words = text(0, height / 2 + 1, label if design.sections else f"{number}  {label}", 2.8)
        yield Strip(height, [words, *boxes, rule(0, height, WIDTH, ink.line, 0.12)])


def _log(ink: Ink) -> Iterator[Strip]:
    """As many turns as there is room for."""
    edges = (0, 12, 36, 56, 72, 88, 108)
    heads = [caption(ink, x + 1, 7, words) for x, words in zip(edges, _LOG, strict=True)]
    row = [
        box(0, 0, WIDTH, 6, ink.line),
        tag("path", d="".join(f"M{x} 0v6" for x in edges), stroke=ink.line, stroke_width=0.2),
    ]
    yield Strip(8.5 + 6, [*heads, moved(0, 8.5, *row)], spare=True)
    yield from repeat(Strip(6, row, spare=True))
