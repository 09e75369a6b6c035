"""Task rolls: single, repeated and graded."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct

from driftline.core.dice import Roll
from driftline.core.errors import IllegalError, MalformedError, pick, quote
from driftline.core.odds import dice_odds, mapped
from driftline.core.working import Modifier, Working, total_of
from driftline.personal.limits import MOST_CREDITS, MOST_TRAIT, name_of, within
from driftline.personal.micro.conditions import Condition, penalties
from driftline.personal.micro.rules import MicroRules

SUCCESS = "success"
FAILURE = "failure"
MOST_GRADES = 10


class Grade(Struct, frozen=True):
    """An outcome, the total that earns it, and the credits that it costs."""

    target: int
    name: str = SUCCESS
    price: int = 0


class Task(Struct, frozen=True):
    """`fails_on` is the highest bare 2D that fails whatever is added to it. A check must come `under` its target."""

    label: str
    modifiers: tuple[Modifier, ...]
    grades: tuple[Grade, ...]
    fails_on: int = 0
    under: bool = False


class Attempt(Struct, frozen=True):
    grade: Grade | None
    working: Working


def target_named(text: str, rules: MicroRules) -> int:
    """A difficulty's name, or the number itself."""
    number = text.strip().removesuffix("+")
    if number.isascii() and number.isdigit() and len(number) < 4:
        return int(number)
    return rules.difficulties[pick(text, rules.difficulties, "difficulty")]


def parse_grade(text: str, rules: MicroRules) -> Grade:
    """`8:bribe:2000` is a target, a name and a price. The price may be left out."""
    target, name, price = (part.strip() for part in [*text.split(":", 2), "", ""][:3])
    digits = price.lower().removeprefix("cr").replace(",", "").strip() or "0"
    if not name or not (digits.isascii() and digits.isdigit() and len(digits) < 16):
        raise MalformedError(f"{quote(text)} is not a graded outcome. Write it like 8:bribe or 8:bribe:2000.")
    return Grade(target_named(target, rules), name_of(name), int(digits))


def check_grades(grades: tuple[Grade, ...]) -> tuple[Grade, ...]:
    within(len(grades), 1, MOST_GRADES, "The number of outcomes")
    for grade in grades:
        within(grade.price, 0, MOST_CREDITS, "A price")
    if len({grade.target for grade in grades}) < len(grades):
        raise MalformedError("Two outcomes have the same target.")
    if len({FAILURE, *(grade.name for grade in grades)}) <= len(grades):
        raise MalformedError(f"Each outcome needs a name of its own, other than '{FAILURE}'.")
    return grades


def with_grades(main: Grade, others: Iterable[str], rules: MicroRules) -> tuple[Grade, ...]:
    return check_grades((main, *(parse_grade(text, rules) for text in others if text.strip())))


def best_first(grades: Iterable[Grade]) -> tuple[Grade, ...]:
    return tuple(sorted(grades, key=lambda grade: -grade.target))


def check_able(condition: Condition) -> Condition:
    if condition == "destroyed":
        raise IllegalError("The destroyed attempt nothing.")
    return condition


def check_tool(tool: Condition) -> Condition:
    if tool in ("critical", "destroyed"):
        raise IllegalError(f"A {tool} tool or vehicle is useless.")
    return tool


def check_possible(task: Task) -> None:
    if not chance(task):
        raise IllegalError("This task can never succeed, however often it is tried.")


def task(
    trait: int,
    grades: tuple[Grade, ...],
    rules: MicroRules,
    *,
    label: str = "Task",
    trait_name: str = "trait",
    condition: Condition = "fair",
    tool: Condition = "fair",
    modifier: int = 0,
    fails_on: int = 0,
) -> Task:
    within(trait, 0, MOST_TRAIT, trait_name.title())
    within(modifier, -MOST_TRAIT, MOST_TRAIT, "A modifier")
    within(fails_on, 0, 12, "The failing dice")
    check_grades(grades)
    check_able(condition)
    check_tool(tool)
    extra = (Modifier("modifier", modifier),) if modifier else ()
    return Task(
        label,
        (Modifier(trait_name, trait), *penalties(condition, rules), *extra),
        best_first(grades),
        max(fails_on, rules.tasks.damaged_tool_fails_on if tool == "serious" else 0),
    )


def grade_of(task: Task, bare: int) -> Grade | None:
    if bare <= task.fails_on:
        return None
    total = bare + total_of(task.modifiers)
    reached = (grade for grade in task.grades if (total <= grade.target if task.under else total >= grade.target))
    return next(reached, None)


def judge(task: Task, dice: tuple[int, ...], failure: str = FAILURE) -> Attempt:
    grade = grade_of(task, sum(dice))
    failed = f"{failure}, as dice of {task.fails_on} or less always are" if sum(dice) <= task.fails_on else failure
    working = Working(
        label=task.label,
        dice=dice,
        kept=dice,
        modifiers=task.modifiers,
        total=sum(dice) + total_of(task.modifiers),
        target=(grade or task.grades[-1]).target,
        outcome=grade.name if grade else failed,
    )
    return Attempt(grade, working)


def attempt(task: Task, roll: Roll) -> Attempt:
    return judge(task, roll(2))


def repeat(task: Task, roll: Roll) -> list[Attempt]:
    """Try until it works."""
    check_possible(task)
    attempts = [attempt(task, roll)]
    while attempts[-1].grade is None:
        attempts.append(attempt(task, roll))
    return attempts


def grade_odds(task: Task) -> dict[Grade | None, Fraction]:
    """The chance of each grade from best to worst, then of failure."""
    odds = mapped(dice_odds(2), lambda bare: grade_of(task, bare))
    return {grade: odds.get(grade, Fraction(0)) for grade in (*task.grades, None)}


def chance(task: Task) -> Fraction:
    return 1 - grade_odds(task)[None]


def expected_seconds(task: Task, interval: int) -> Fraction | None:
    """How long a repeated task takes on average, or None if it can never succeed."""
    return interval / chance(task) if chance(task) else None
