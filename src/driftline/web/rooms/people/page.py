"""The People page's routes. Each question is a form, and each answer is HTML."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from driftline.catalog.people import people_rules
from driftline.core.calculator import Calculator
from driftline.core.dice import typed_faces
from driftline.core.errors import pick
from driftline.core.forms import Field, form_of, read_field, read_question, with_offers
from driftline.personal.calculators import CLASSIC, MICRO, combat, lookups, tasks, wounds
from driftline.personal.calculators.questions import PeopleAsker
from driftline.personal.classic.placing import placing
from driftline.personal.classic.stats import stat_named
from driftline.personal.classic.wounds import is_first_blood
from driftline.personal.micro.characters import intercept_skill, survival
from driftline.personal.micro.conditions import condition_of
from driftline.web.calculators import asking
from driftline.web.pages import render
from driftline.web.people import HELPERS, quick_fights
from driftline.web.room import Access, route
from driftline.web.visit import Visit


class Asked(Struct):
    """`question` has the fields of the command of the same name. `dice` are real ones, such as `5 6 2`."""

    question: dict[str, Any]
    dice: str = ""


def _sheet(question: tasks.CharacterQuestion, asker: PeopleAsker) -> Markup:
    character, rules = tasks.make_character(question, asker), asker.rules.micro
    full, skill = survival(character.traits.combat, rules), intercept_skill(character.traits.starships, rules)
    spans = groupby(range(full, -2 * full - 1, -1), lambda points: condition_of(points, full))
    track = [(condition, combat.consequences(condition, asker), list(points)) for condition, points in spans]
    return render("people/sheet.html", character=character, full=full, skill=skill, track=track, micro=rules)


def _wound(question: wounds.WoundQuestion, asker: PeopleAsker) -> Markup:
    """First blood falls by chance. A later wound is shown half placed, until the victim has placed it all."""
    before = wounds.victim_of(question, asker)
    if before.dead or is_first_blood(before, question.errata):
        answer = wounds.wound(question, asker)
        return render("people/wound.html", answer=answer, placing=None, **HELPERS)
    dice, rolled = wounds.roll_damage(question, asker)
    so_far = placing(before, dice, [stat_named(word) for word in question.assign], asker.rules.classic)
    return render("people/wound.html", placing=so_far, rolled=rolled, **HELPERS)


_QUESTIONS = {
    "character": tasks.NEW,
    "wound-odds": wounds.ODDS,
    **{each.name: each for each in (*MICRO, *CLASSIC) if each not in (tasks.NEW, wounds.ODDS, lookups.LIST)},
}
_DRAWN: dict[str, Callable[[Any, PeopleAsker], Markup]] = {"new": _sheet, "wound": _wound}


def _reply(visit: Visit, calculator: Calculator) -> Markup:
    asked = visit.body(Asked)
    typed = dict(asked.question)
    odds_only = calculator.odds and read_field(Field("Odds", kind="flag"), typed.pop("odds", None))
    with asking(calculator, people_rules(visit.site.overrides), typed_faces(asked.dice), odds_only) as asker:
        question: Any = read_question(calculator.question, typed, asker.label)
        if draw := _DRAWN.get(calculator.name):
            return draw(question, asker)
        if calculator is combat.GROUPS:
            question = replace(question, fights=quick_fights(question.count[0] + question.count[-1]))
        return render("people/answer.html", answer=calculator.answer(question, asker), **HELPERS)


@route("GET", "/people", Access.PUBLIC)
def people(visit: Visit) -> Markup:
    micro = people_rules(visit.site.overrides).micro
    tools = {
        name: (calculator, with_offers(form_of(calculator.question), micro))
        for name, calculator in (_QUESTIONS | {"groups": combat.GROUPS}).items()
    }
    lists = {name: table(micro) for name, table in lookups.LISTS.items()}
    return visit.page("people/page.html", micro=micro, tools=tools, lists=lists, **HELPERS)


@route("POST", "/api/people/{question}", Access.PUBLIC, body=Asked)
def answer(visit: Visit) -> Markup:
    """One rule of Micro Traveller or Classic wounds, as HTML. It reads and changes nothing that is saved."""
    return _reply(visit, _QUESTIONS[pick(visit.path["question"], _QUESTIONS, "question")])


@route("POST", "/api/group-odds", Access.HOST, body=Asked)
def group_odds(visit: Visit) -> Markup:
    """A simulated fight between two groups, as HTML. It takes seconds, so only the host may ask."""
    return _reply(visit, combat.GROUPS)


ROUTES = (people, answer, group_odds)
