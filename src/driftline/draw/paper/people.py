"""Character sheets for Micro Traveller and for Classic wounds, blank or filled in."""

from collections.abc import Iterator, Mapping
from itertools import groupby, repeat
from typing import NamedTuple

from markupsafe import Markup

from driftline.core.ehex import from_ehex
from driftline.core.working import mark
from driftline.draw.paper.blocks import LINE, Strip, blanks, figures, flowed, ruled, small_print, ticks, titled, written
from driftline.draw.paper.page import Ink, Press, box, text
from driftline.personal.calendar import format_span
from driftline.personal.classic.rules import ClassicRules
from driftline.personal.micro.characters import TRAITS, Character, intercept_skill, survival
from driftline.personal.micro.conditions import condition_of
from driftline.personal.micro.rules import MicroRules

_CHARACTERISTICS = ("STR", "DEX", "END", "INT", "EDU", "SOC")
_BOXES = 20
_BLANK_POINTS = 15


class Classic(NamedTuple):
    """A Classic character. Left as it is, it makes a blank sheet."""

    name: str = ""
    upp: str = ""
    wounds: tuple[int, int, int] = (0, 0, 0)
    career: str = ""
    facts: Mapping[str, object] = dict.fromkeys(("Age", "Terms", "Credits"), "")
    skills: str = ""
    gear: str = ""
    notes: str = ""


def micro_sheet(press: Press, rules: MicroRules, character: Character | None) -> Iterator[Markup]:
    return flowed(
        press, character.name if character else "Character", "Micro Traveller", _micro(press.ink, rules, character)
    )


def _micro(ink: Ink, rules: MicroRules, character: Character | None) -> Iterator[Strip]:
    full = character and survival(character.traits.combat, rules)
    traits = [(trait, getattr(character.traits, trait) if character else "") for trait in TRAITS]
    yield blanks(
        ink, [("Name", character.name if character else ""), ("Species", character.species if character else "")]
    )
    yield figures(ink, [*traits, ("Survival", full or ""), ("XP", (character and character.xp) or "")])
    ranks = ", ".join(map(str, rules.characters.traits))
    targets = ", ".join(f"{name} {target}" for name, target in rules.difficulties.items())
    aboard = f" Intercept skill {intercept_skill(character.traits.starships, rules)}" if character else ""
    yield small_print(
        ink,
        f"A new character has {ranks} in any order, and Survival is Combat + {rules.characters.survival_bonus}. "
        f"A task is 2D + a trait, against: {targets}."
        + (aboard and f"{aboard}{mark(rules.origin('characters.intercept_skill'))}."),
    )
    yield titled(ink, "Survival points")
    spans = groupby(range(full, -2 * full, -1), lambda points: condition_of(points, full)) if full else ()
    tracks: dict[str, list[object]] = {condition: list(points) for condition, points in spans}
    for condition in ("fair", "serious", "critical"):
        yield from _track(ink, condition.title(), tracks.get(condition, [""] * _BLANK_POINTS))
    yield small_print(
        ink,
        f"Serious, from 0 down to minus Survival: {rules.tasks.serious} to tasks, and half movement. Critical, below "
        f"that: {rules.tasks.critical} to tasks, no movement, and dying without aid. Then destroyed.",
    )
    yield titled(ink, "Past service")
    yield from written(ink, character.service if character else "", 2)
    yield titled(ink, "Goals, 1 XP each")
    goals = character.goals if character else ()
    for goal in [*goals, *[None] * (rules.characters.goals - len(goals))]:
        first, *rest = written(ink, goal.text if goal else "", 1, indent=7)
        tick = text(0.5, 5.4, "×" if goal and goal.achieved else "", 4.5)
        yield from [Strip(LINE, [*first.art, box(0, 2, 4, 4, ink.muted), tick]), *rest]
    yield titled(ink, "Weapons, armour and gear")
    yield from written(ink, "", 5)
    yield from _notes(ink)


def _track(ink: Ink, label: str, boxes: list[object], crossed: int = 0) -> Iterator[Strip]:
    for first in range(0, max(1, len(boxes)), _BOXES):
        row = ticks(ink, 26, boxes[first : first + _BOXES], 8, crossed - first)
        yield Strip(8, [text(0, 5.6, "" if first else label, 3.4, font_weight=700), *row])


def _notes(ink: Ink, words: str = "") -> Iterator[Strip]:
    yield titled(ink, "Notes", spare=not words)
    yield from written(ink, words, 0)
    yield from repeat(ruled(ink, spare=True))


def classic_sheet(press: Press, rules: ClassicRules, character: Classic) -> Iterator[Markup]:
    return flowed(press, character.name or "Character", "Classic Traveller", _classic(press.ink, rules, character))


def _classic(ink: Ink, rules: ClassicRules, character: Classic) -> Iterator[Strip]:
    digits = [*character.upp, *[""] * (len(_CHARACTERISTICS) - len(character.upp))]
    yield blanks(ink, [("Name", character.name), ("Career", character.career)])
    yield blanks(ink, list(character.facts.items()))
    yield figures(ink, list(zip(_CHARACTERISTICS, digits, strict=True)))
    yield titled(ink, "Wounds")
    for name, digit, lost in zip(_CHARACTERISTICS, digits, character.wounds, strict=False):
        yield from _track(ink, name, list(range((from_ehex(digit) or 0) if digit else _BLANK_POINTS, 0, -1)), lost)
    yield small_print(
        ink,
        f"2D + modifiers hits on {rules.hit}+{mark(rules.origin('hit'))}. First blood falls on one stat at random, and "
        "the victim places each later die whole. One stat at zero is out of action for "
        f"{format_span(rules.out_of_action)}{mark(rules.origin('out_of_action'))}, two are a serious wound, and three "
        "are death.",
    )
    for title, words in (("Skills", character.skills), ("Weapons, armour and gear", character.gear)):
        yield titled(ink, title)
        yield from written(ink, words, 6)
    yield from _notes(ink, character.notes)
