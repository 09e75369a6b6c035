"""The People page's routes. Each question is a form, and each answer is HTML."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from driftline.catalog.people import people_rules
from driftline.core.answer import Answer
from driftline.core.dice import KeyedDice, ScriptedDice, typed_faces
from driftline.core.documents import convert
from driftline.core.errors import pick
from driftline.core.words import capitalised
from driftline.personal.classic.placing import placing
from driftline.personal.classic.stats import stat_named
from driftline.personal.classic.wounds import is_first_blood
from driftline.personal.desk import combat, hazards, lookups, recovery, tasks, wounds
from driftline.personal.desk.answer import Desk
from driftline.personal.micro.characters import intercept_skill, survival
from driftline.personal.micro.conditions import condition_of
from driftline.web.pages import render
from driftline.web.people import HELPERS, quick_fights
from driftline.web.room import Access, route
from driftline.web.visit import Visit

_LABELS = {"tl": "Tech level", "armor": "Armour", "armor_tl": "Armour's tech level", "every": "Repeat every"}


class Asked(Struct):
    """`question` has the fields of the command of the same name. `dice` are real ones, such as `5 6 2`."""

    question: dict[str, Any]
    dice: str = ""


def _shown(answer: Callable[[Any, Desk], Answer]) -> Callable[[Any, Desk], Markup]:
    return lambda question, desk: render("people/answer.html", answer=answer(question, desk), **HELPERS)


def _sheet(question: tasks.CharacterQuestion, desk: Desk) -> Markup:
    character, rules = tasks.make_character(question, desk), desk.rules.micro
    full, skill = survival(character.traits.combat, rules), intercept_skill(character.traits.starships, rules)
    spans = groupby(range(full, -2 * full - 1, -1), lambda points: condition_of(points, full))
    track = [(condition, combat.consequences(condition, desk), list(points)) for condition, points in spans]
    return render("people/sheet.html", character=character, full=full, skill=skill, track=track, micro=rules)


def _wound(question: wounds.WoundQuestion, desk: Desk) -> Markup:
    """First blood falls by chance. A later wound is shown half placed, until the victim has placed it all."""
    before = wounds.victim_of(question, desk)
    if before.dead or is_first_blood(before, question.errata):
        answer = wounds.wound(question, desk)
        return render("people/wound.html", answer=answer, placing=None, **HELPERS)
    dice, rolled = wounds.roll_damage(question, desk)
    so_far = placing(before, dice, [stat_named(word) for word in question.assign], desk.rules.classic)
    return render("people/wound.html", placing=so_far, rolled=rolled, **HELPERS)


_QUESTIONS: dict[str, tuple[type[Struct], Callable[[Any, Desk], Markup]]] = {
    "character": (tasks.CharacterQuestion, _sheet),
    "task": (tasks.TaskQuestion, _shown(tasks.task)),
    "attack": (combat.AttackQuestion, _shown(combat.attack)),
    "duel": (combat.DuelQuestion, _shown(combat.duel)),
    "hazard": (hazards.HazardQuestion, _shown(hazards.hazard)),
    "heal": (recovery.HealQuestion, _shown(recovery.heal)),
    "repair": (recovery.RepairQuestion, _shown(recovery.repair)),
    "wound": (wounds.WoundQuestion, _wound),
    "recover": (wounds.RecoverQuestion, _shown(wounds.recover)),
    "wound-odds": (wounds.OddsQuestion, _shown(wounds.odds)),
    "tech": (lookups.TechQuestion, _shown(lookups.tech)),
    "range": (lookups.RangeQuestion, _shown(lookups.range_band)),
    "date": (lookups.DateQuestion, _shown(lookups.date)),
}


def _label(field: str) -> str:
    return _LABELS.get(field) or capitalised(field.replace("_", " "))


@contextmanager
def _desk(visit: Visit, typed: str = "") -> Iterator[Desk]:
    rules = people_rules(visit.site.overrides)
    if not typed.strip():
        yield Desk(rules, KeyedDice(secrets.token_bytes(32)), _label)
        return
    faces = typed_faces(typed)
    dice = ScriptedDice(faces)
    yield Desk(rules, dice, _label, len(faces))
    dice.finish()


@route("GET", "/people", Access.PUBLIC)
def people(visit: Visit) -> Markup:
    rules = people_rules(visit.site.overrides)
    lists = {name: table(rules.micro) for name, table in lookups.LISTS.items()}
    return visit.page("people/page.html", micro=rules.micro, classic=rules.classic, lists=lists, **HELPERS)


@route("POST", "/api/people/{question}", Access.PUBLIC, body=Asked)
def answer(visit: Visit) -> Markup:
    """One rule of Micro Traveller or Classic wounds, as HTML. It reads and changes nothing that is saved."""
    into, reply = _QUESTIONS[pick(visit.path["question"], _QUESTIONS, "question")]
    asked = visit.body(Asked)
    with _desk(visit, asked.dice) as desk:
        return reply(convert(asked.question, into, "The form"), desk)


@route("POST", "/api/group-odds", Access.HOST, body=Asked)
def group_odds(visit: Visit) -> Markup:
    """A simulated fight between two groups, as HTML. It takes seconds, so only the host may ask."""
    question = convert(visit.body(Asked).question, combat.GroupsQuestion, "The form")
    with _desk(visit) as desk:
        return _shown(combat.groups)(replace(question, fights=quick_fights(sum(question.count))), desk)


ROUTES = (people, answer, group_odds)
