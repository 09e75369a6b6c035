"""Plain dice and tasks, and what the other calculators share of them."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Annotated, NamedTuple, TypeVar

from msgspec import Struct

from driftline.core import notation
from driftline.core.answer import Answer, Chart, labelled, spread
from driftline.core.errors import IllegalError, MalformedError
from driftline.core.forms import Field
from driftline.core.odds import chance_of, mean, percent
from driftline.core.words import term
from driftline.core.working import Modifier, Working, mark, total_of
from driftline.intercept.calculators.questions import ShipAsker, calculator
from driftline.intercept.rules.ship import Damage, Wound
from driftline.intercept.rules.tasks import (
    Task,
    attempt,
    degree_of,
    task_odds,
    unrolled,
)
from driftline.intercept.rules.terms import DEGREES, DISABLED, HITS, MOST_POOL, Degree, Level

K = TypeVar("K", bound=str)

Skill = Annotated[int, Field("Skill", "The crew's skill.", -6, 12, value="2")]
Pool = Annotated[int, Field("Pool dice", "Computer dice added; the best two count.", 0, MOST_POOL)]
Dm = Annotated[int, Field("Other modifiers", "Added to the roll.", aliases=("modifier",))]
CrewDamage = Annotated[Level, Field("Crew damage", "Of the ship that rolls.", rare=True)]
DualRole = Annotated[bool, Field("One crew for sensors and guns", "It has just served the other.", rare=True)]
Diceless = Annotated[bool, Field("Diceless", "Play the diceless option.", rare=True)]

TASK_DICE = "2 dice, and one more for each pool die"


def in_order(odds: Mapping[K, Fraction], order: Iterable[str]) -> dict[str, Fraction]:
    """Every outcome, the impossible too, so that a table keeps its shape."""
    return dict.fromkeys(order, Fraction(0)) | {str(name): chance for name, chance in odds.items()}


def given(**values: int) -> tuple[Modifier, ...]:
    return tuple(Modifier(name.replace("_", " "), value) for name, value in values.items() if value)


def damaged(**levels: Level) -> Damage:
    return Damage(parts={part: Wound(level) for part, level in levels.items()}, **levels)


def check_working(asker: ShipAsker, **levels: Level) -> None:
    """Refuse damage, by its field's name, that stops the roll altogether."""
    for name, level in levels.items():
        if level in DISABLED:
            raise IllegalError(f"{asker.label(name)}: with {level.title()} damage there, it cannot be done at all.")


class Tried(NamedTuple):
    """A task's odds, and its roll if one was asked for. Otherwise `working` adds up the modifiers alone."""

    odds: Mapping[Degree, Fraction]
    result: Degree | None
    working: Working
    facts: dict[str, object]

    @property
    def success(self) -> Fraction:
        return chance_of(self.odds, lambda result: result in HITS)

    @property
    def chart(self) -> Chart:
        return Chart("Result", labelled(in_order(self.odds, DEGREES[::-1])))


def try_task(asker: ShipAsker, task: Task, pool: int, fixed: Working | None = None) -> Tried:
    """`fixed` is the outcome of a task that rolls nothing."""
    odds = {degree_of(fixed): Fraction(1)} if fixed else task_odds(asker.rules, task, pool)
    rolled = fixed or (None if asker.odds_only else attempt(asker.rules, task, pool, asker.roll()))
    working = rolled or Working(
        label=f"{task.label}, before the dice",
        modifiers=task.modifiers,
        total=total_of(task.modifiers),
        target=task.target,
        sources=task.sources,
    )
    tried = Tried(odds, degree_of(rolled) if rolled else None, working, {})
    tried.facts.update(
        target=task.target,
        needs=task.needs,
        dice=working.dice,
        total=rolled.total if rolled else None,
        margin=rolled.total - task.target if rolled else None,
        result=tried.result,
        success=tried.success,
        odds=in_order(odds, DEGREES[::-1]),
    )
    return tried


class DiceQuestion(Struct, frozen=True):
    expression: Annotated[str, Field("Dice", f"Such as {notation.EXAMPLES}.", value="2D+1 8+")]


def _dice(question: DiceQuestion, asker: ShipAsker) -> Answer:
    with asker.field("expression"):
        expression = notation.parse(question.expression)
    workings = [] if asker.odds_only else [notation.roll(expression, asker.roll())]
    try:
        totals = notation.odds(expression)
    except MalformedError as too_many:
        return Answer(f"Rolled {workings[0].total}" if workings else "Ready to roll", {}, [str(too_many)], workings)
    lines = [f"The mean is {float(mean(totals)):.2f}"]
    if (success := notation.chance_of_success(expression, totals)) is not None:
        lines.insert(0, f"{percent(success)} for {expression.goal}")
        lines.append(f"The chance is exactly {success}")
    if workings:
        lines.insert(0, f"Rolled {workings[0].total}")
    return Answer(lines[0], {}, [f"{line}." for line in lines[1:]], workings, [spread("Total", totals)])


class TaskQuestion(Struct, frozen=True, kw_only=True):
    target: Annotated[int, Field("Target", "For a Pilot task, the ship's Size.", value="8")]
    skill: Skill = 0
    dm: Dm = 0
    pool: Pool = 0
    pilot_default: Annotated[bool, Field("Pilot default", "Take a fixed number in place of the dice.")] = False
    diceless: Diceless = False


def _task(question: TaskQuestion, asker: ShipAsker) -> Answer:
    rules, fixed = asker.rules, None
    task = Task("Task", question.target, given(skill=question.skill, modifier=question.dm))
    if question.pilot_default:
        if question.pool:
            raise IllegalError(f"{asker.label('pool')}: the Pilot default rolls nothing, so it takes no pool dice.")
        fixed = unrolled(rules, task, rules.pilot.default, rules.source("Pilot default", "pilot.default"))
    tried = try_task(asker, task, question.pool, fixed)
    chance = f"{percent(tried.success)} for Fair or better: the dice need {task.needs}"
    if tried.result is None:
        return Answer(chance, tried.facts, (), [tried.working], [tried.chart])
    steps, origin = rules.pilot.steps[tried.result], rules.origin(f"pilot.steps.{tried.result}")
    notes = [f"It was {chance}.", f"As a Pilot task, it gives {steps}{mark(origin)} steps of turn."]
    return Answer(term(tried.result), tried.facts | {"steps": steps}, notes, [tried.working], [tried.chart])


DICE = calculator("dice", "Roll any dice, or see their exact odds.", DiceQuestion, _dice, "them from left to right")
TASK = calculator("task", "Two dice and modifiers against a target.", TaskQuestion, _task, TASK_DICE)
