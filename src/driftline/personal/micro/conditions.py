"""What lost points do to a person or an object."""

from typing import Literal

from driftline.core.working import Modifier
from driftline.personal.limits import MOST_POINTS, within
from driftline.personal.micro.rules import MicroRules

Condition = Literal["fair", "serious", "critical", "destroyed"]
CONDITIONS: tuple[Condition, ...] = ("fair", "serious", "critical", "destroyed")


def condition_of(points: int, maximum: int) -> Condition:
    if points >= 1:
        return "fair"
    if points <= -2 * maximum:
        return "destroyed"
    return "serious" if points >= -maximum else "critical"


def penalties(condition: Condition, rules: MicroRules) -> tuple[Modifier, ...]:
    if condition == "fair":
        return ()
    if condition == "serious":
        return (Modifier("Serious", rules.tasks.serious, rules.origin("tasks.serious")),)
    return (Modifier("Critical", rules.tasks.critical, rules.origin("tasks.critical")),)


def pace(condition: Condition, rules: MicroRules) -> float:
    """The metres of one Move."""
    return {"fair": rules.combat.move, "serious": rules.combat.move / 2}.get(condition, 0)


def check_maximum(maximum: int) -> int:
    return within(maximum, 1, MOST_POINTS, "The full total of points")


def check_points(points: int, maximum: int) -> int:
    return within(points, -10 * MOST_POINTS, maximum, "The points left")
