"""Micro characters and tasks."""

from msgspec import Struct

from driftline.core.answer import Answer, Chart, Table
from driftline.core.errors import IllegalError, MalformedError, pick
from driftline.core.odds import percent
from driftline.core.words import capitalised, counted
from driftline.personal.calendar import format_span, parse_span
from driftline.personal.desk.answer import Desk
from driftline.personal.limits import MOST_CREDITS, MOST_TRAIT, within
from driftline.personal.micro import characters, tasks
from driftline.personal.micro.characters import TRAITS, Character, Traits
from driftline.personal.micro.conditions import CONDITIONS, Condition


class CharacterQuestion(Struct, frozen=True, kw_only=True):
    """Traits left out are dealt at random from those unused. `achieved` numbers goals from 1, and `xp` is awards."""

    name: str = "Traveller"
    combat: int | None = None
    starships: int | None = None
    worlds: int | None = None
    species: str = "Human"
    service: str = ""
    goal: tuple[str, ...] = ()
    achieved: tuple[int, ...] = ()
    xp: int = 0
    npc: bool = False


def make_character(asked: CharacterQuestion, desk: Desk) -> Character:
    rules = desk.rules.micro
    with desk.field(", ".join(TRAITS)):
        ranked = characters.new_character("-", _traits(asked, desk), rules, any_traits=asked.npc).traits
    with desk.field("name, species, service"):
        character = characters.new_character(
            asked.name, ranked, rules, species=asked.species, service=asked.service, any_traits=True
        )
    with desk.field("achieved"):
        for number in asked.achieved:
            if not (0 < number <= len(asked.goal) and asked.goal[number - 1].strip()):
                raise MalformedError(f"There is no goal {number}.")
    with desk.field("goal"):
        for number, text in enumerate(asked.goal, start=1):
            if text.strip():
                character = characters.with_goal(character, text, rules)
            if number in asked.achieved:
                character = characters.achieve(character, len(character.goals) - 1)
    with desk.field("xp"):
        return characters.award(character, asked.xp)


def _traits(asked: CharacterQuestion, desk: Desk) -> Traits:
    given = [asked.combat, asked.starships, asked.worlds]
    unused, roll = list(desk.rules.micro.characters.traits), desk.roll("traits")
    for value in given:
        if value in unused:
            unused.remove(value)
    values = []
    for value in given:
        if value is None:
            value = unused.pop((roll(1)[0] - 1) * len(unused) // 6 if len(unused) > 1 else 0)
        values.append(value)
    return Traits(*values)


def new(asked: CharacterQuestion, desk: Desk) -> Answer:
    character, rules = make_character(asked, desk), desk.rules.micro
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


class TaskQuestion(Struct, frozen=True, kw_only=True):
    """`every` makes it a repeated task. Each `grade` is a further outcome, such as `8:bribe:2000`."""

    trait: int
    difficulty: str = "average"
    modifier: int = 0
    condition: str = "fair"
    tool: str = "fair"
    price: int = 0
    grade: tuple[str, ...] = ()
    fails_on: int = 0
    every: str = ""
    odds: bool = False


def condition_named(text: str) -> Condition:
    return CONDITIONS[CONDITIONS.index(pick(text, CONDITIONS, "condition"))]


def conditions_asked(condition: str, tool: str, desk: Desk) -> tuple[Condition, Condition]:
    """Of whoever rolls, and of what they use."""
    with desk.field("condition"):
        able = tasks.check_able(condition_named(condition))
    with desk.field("tool"):
        return able, tasks.check_tool(condition_named(tool))


def _task(asked: TaskQuestion, desk: Desk) -> tasks.Task:
    rules = desk.rules.micro
    with desk.field("trait"):
        within(asked.trait, 0, MOST_TRAIT, "A trait")
    with desk.field("price"):
        within(asked.price, 0, MOST_CREDITS, "A price")
    with desk.field("difficulty"):
        main = tasks.Grade(tasks.target_named(asked.difficulty, rules), price=asked.price)
    with desk.field("grade"):
        grades = tasks.check_grades((main, *(tasks.parse_grade(text, rules) for text in asked.grade if text.strip())))
    condition, tool = conditions_asked(asked.condition, asked.tool, desk)
    with desk.field("modifier"):
        within(asked.modifier, -MOST_TRAIT, MOST_TRAIT, "A modifier")
    with desk.field("fails_on"):
        within(asked.fails_on, 0, 12, "The failing dice")
    return tasks.task(
        asked.trait, grades, rules, condition=condition, tool=tool, modifier=asked.modifier, fails_on=asked.fails_on
    )


def _grade_label(grade: tasks.Grade | None) -> str:
    if grade is None:
        return "Failure"
    return f"{capitalised(grade.name)} ({grade.target}+{f', Cr{grade.price:,}' if grade.price else ''})"


def task(asked: TaskQuestion, desk: Desk) -> Answer:
    job = _task(asked, desk)
    chance, odds = tasks.chance(job), tasks.grade_odds(job)
    with desk.field("every"):
        interval = parse_span(asked.every) if asked.every.strip() else None
        if interval == 0:
            raise IllegalError("Each try must take some time.")
        if interval and not asked.odds:
            tasks.check_possible(job)
    expected = None if interval is None else tasks.expected_seconds(job, interval)
    facts: dict[str, object] = {"chance": chance, "expected_seconds": expected, "target": job.grades[-1].target}
    facts["odds"] = {grade.name if grade else tasks.FAILURE: share for grade, share in odds.items()}
    notes = [f"It takes {format_span(round(expected))} on average."] if expected else []
    charts = [Chart("Each try", {_grade_label(grade): share for grade, share in odds.items()})]
    if asked.odds:
        return Answer(f"{percent(chance)} to succeed" if chance else "This cannot succeed", facts, notes, charts=charts)
    roll = desk.roll("task")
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
