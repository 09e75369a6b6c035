"""Micro characters and tasks."""

from typing import Annotated

from msgspec import Struct

from driftline.core.answer import Answer, Chart, Table
from driftline.core.calculator import Calculator
from driftline.core.errors import IllegalError, MalformedError
from driftline.core.forms import Choices, Field
from driftline.core.odds import percent
from driftline.core.words import capitalised, counted, in_credits
from driftline.personal.calculators.questions import (
    CONDITION,
    PRICE,
    TOOL,
    TRAIT,
    Modifier,
    PeopleAsker,
    conditions_asked,
    named,
)
from driftline.personal.calendar import format_span, parse_span
from driftline.personal.limits import MOST_POINTS
from driftline.personal.micro import characters, tasks
from driftline.personal.micro.characters import TRAITS, Character, Traits
from driftline.personal.micro.rules import MicroRules

_DEALT = "6, 3 or 1. Dealt at random if left out."


class CharacterQuestion(Struct, frozen=True, kw_only=True):
    called: Annotated[str, Field("Name", "The same as --name.", positional="NAME", hidden=True)] = ""
    name: Annotated[str, Field("Name")] = "Traveller"
    species: Annotated[str, Field("Species")] = "Human"
    combat: Annotated[int | None, Field("Combat", _DEALT, *TRAIT)] = None
    starships: Annotated[int | None, Field("Starships", _DEALT, *TRAIT)] = None
    worlds: Annotated[int | None, Field("Worlds", _DEALT, *TRAIT)] = None
    npc: Annotated[bool, Field("Any values", "For the referee's people.")] = False
    service: Annotated[str, Field("Past service", hint="Ten years a scout on the frontier", wide=True)] = ""
    goal: Annotated[tuple[str, ...], Field("Goal", "Give up to five.", many="repeated")] = ()
    achieved: Annotated[tuple[int, ...], Field("Goal achieved", "Its number, for 1 XP.", 1, 99, many="repeated")] = ()
    xp: Annotated[int, Field("Other XP", "Awarded by the referee.", -MOST_POINTS, MOST_POINTS)] = 0


def make_character(asked: CharacterQuestion, asker: PeopleAsker) -> Character:
    rules = asker.rules.micro
    with asker.field(*TRAITS):
        ranked = characters.new_character("-", _traits(asked, asker), rules, any_traits=asked.npc).traits
    with asker.field("name", "species", "service"):
        character = characters.new_character(
            asked.called or asked.name, ranked, rules, species=asked.species, service=asked.service, any_traits=True
        )
    with asker.field("achieved"):
        for number in asked.achieved:
            if not (0 < number <= len(asked.goal) and asked.goal[number - 1].strip()):
                raise MalformedError(f"There is no goal {number}.")
    with asker.field("goal"):
        for number, text in enumerate(asked.goal, start=1):
            if text.strip():
                character = characters.with_goal(character, text, rules)
            if number in asked.achieved:
                character = characters.achieve(character, len(character.goals) - 1)
    with asker.field("xp"):
        return characters.award(character, asked.xp)


def _traits(asked: CharacterQuestion, asker: PeopleAsker) -> Traits:
    given = [asked.combat, asked.starships, asked.worlds]
    unused, roll = list(asker.rules.micro.characters.traits), asker.roll("traits")
    for value in given:
        if value in unused:
            unused.remove(value)
    values = []
    for value in given:
        if value is None:
            value = unused.pop((roll(1)[0] - 1) * len(unused) // 6 if len(unused) > 1 else 0)
        values.append(value)
    return Traits(*values)


def new(asked: CharacterQuestion, asker: PeopleAsker) -> Answer:
    character, rules = make_character(asked, asker), asker.rules.micro
    traits: dict[str, int] = {trait: getattr(character.traits, trait) for trait in TRAITS}
    survival = characters.survival(character.traits.combat, rules)
    skill = characters.intercept_skill(character.traits.starships, rules)
    facts: dict[str, object] = {
        "name": character.name,
        "species": character.species,
        "service": character.service,
        **traits,
    }
    facts |= {"traits": traits, "survival": survival, "goals": character.goals, "xp": character.xp}
    notes = [
        *([character.service] if character.service else []),
        f"Fair from {survival} to 1, Serious from 0 to {-survival}, Critical below that, destroyed at {-2 * survival}.",
        f"Aboard ship: Intercept skill {skill} ({rules.origin('characters.intercept_skill')}).",
    ]
    tables = [Table("", [*map(str.title, TRAITS), "Survival", "XP"], [[*traits.values(), survival, character.xp]])]
    if character.goals:
        rows = [[goal.text, "achieved" if goal.achieved else ""] for goal in character.goals]
        tables.append(Table("", ["Goal", ""], rows))
    return Answer(f"{character.name}, {character.species}", facts | {"intercept_skill": skill}, notes, tables=tables)


def _difficulties(rules: MicroRules) -> Choices:
    names = {target: name for name, target in rules.difficulties.items()}
    targets = sorted({*range(3, 19), *names})
    return tuple((names.get(at, str(at)), f"{at}+ {named(names.get(at, ''))}") for at in targets)


_GRADE = Field(
    "Another outcome",
    "As total:name:price, such as 8:bribe:2000.",
    many="repeated",
    each=("Another outcome", "And another"),
    hint="8:with a bribe:2000",
    wide=True,
    rare=True,
)


class TaskQuestion(Struct, frozen=True, kw_only=True):
    trait: Annotated[int, Field("Trait", "The value of the one that fits.", *TRAIT, value="3")]
    difficulty: Annotated[
        str, Field("Difficulty", "From easy to impossible, or a number.", offers=_difficulties, aliases=("target",))
    ] = "average"
    condition: Annotated[str, CONDITION] = "fair"
    tool: Annotated[str, TOOL] = "fair"
    modifier: Modifier = 0
    every: Annotated[str, Field("Repeat every", "Try at this interval until it works.", hint="1 minute")] = ""
    price: Annotated[int, Field("Price of success", "In credits.", *PRICE, rare=True)] = 0
    fails_on: Annotated[int, Field("Dice that always fail", "Bare dice of this or less.", 0, 12, rare=True)] = 0
    grade: Annotated[tuple[str, ...], _GRADE] = ()


def _task(asked: TaskQuestion, asker: PeopleAsker) -> tasks.Task:
    rules = asker.rules.micro
    with asker.field("difficulty"):
        main = tasks.Grade(tasks.target_named(asked.difficulty, rules), price=asked.price)
    with asker.field("grade"):
        grades = tasks.with_grades(main, asked.grade, rules)
    condition, tool = conditions_asked(asked.condition, asked.tool, asker)
    return tasks.task(
        asked.trait, grades, rules, condition=condition, tool=tool, modifier=asked.modifier, fails_on=asked.fails_on
    )


def _grade_label(grade: tasks.Grade | None) -> str:
    if grade is None:
        return "Failure"
    return f"{capitalised(grade.name)} ({grade.target}+{f', {in_credits(grade.price)}' if grade.price else ''})"


def task(asked: TaskQuestion, asker: PeopleAsker) -> Answer:
    job = _task(asked, asker)
    chance, odds = tasks.chance(job), tasks.grade_odds(job)
    with asker.field("every"):
        interval = parse_span(asked.every) if asked.every.strip() else None
        if interval == 0:
            raise IllegalError("Each try must take some time.")
        if interval and not asker.odds_only:
            tasks.check_possible(job)
    expected = None if interval is None else tasks.expected_seconds(job, interval)
    facts: dict[str, object] = {"chance": chance, "expected_seconds": expected, "target": job.grades[-1].target}
    facts["odds"] = {grade.name if grade else tasks.FAILURE: share for grade, share in odds.items()}
    notes = [f"It takes {format_span(round(expected))} on average."] if expected else []
    charts = [Chart("Each try", {_grade_label(grade): share for grade, share in odds.items()})]
    if asker.odds_only:
        return Answer(f"{percent(chance)} to succeed" if chance else "This cannot succeed", facts, notes, charts=charts)
    roll = asker.roll("task")
    tries = [tasks.attempt(job, roll)] if interval is None else tasks.repeat(job, roll)
    grade, workings = tries[-1].grade, [attempt.working for attempt in tries]
    seconds = None if interval is None else interval * len(tries)
    headline = _grade_label(grade) + (
        f" after {format_span(seconds)}: {counted(len(tries), 'roll')}" if seconds else ""
    )
    facts |= {
        "success": grade is not None,
        "result": grade.name if grade else tasks.FAILURE,
        "total": workings[-1].total,
    }
    facts |= {"price": grade.price if grade else 0, "attempts": len(tries), "seconds": seconds}
    return Answer(headline, facts, notes, workings, charts)


NEW = Calculator(
    "new",
    "Make a character, and show their sheet.",
    CharacterQuestion,
    new,
    "one die for each trait dealt from a choice",
)
TASK = Calculator("task", "Roll a task: single, repeated or graded.", TaskQuestion, task, "two for each try", odds=True)
