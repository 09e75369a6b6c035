"""What each kind of lesson asks for."""

from typing import assert_never

from driftline.intercept.rules.grid import distance
from driftline.intercept.rules.scenario import Drill
from driftline.intercept.rules.ship import Course
from driftline.intercept.rules.space import Space, pull_at


def drill_flown(
    space: Space, goal: Drill, amount: int, course: Course, tracking: bool = False, hit: bool = False
) -> bool:
    """A turn that ends like this counts towards a lesson with this goal."""
    speed = distance(course.vector)
    coasting = course.drifting and speed > 0
    match goal:
        case "speed":
            return speed >= amount
        case "coast":
            return coasting
        case "stop":
            return speed == 0
        case "orbit":
            return coasting and pull_at(space, course.at) is not None
        case "land":
            return course.landed is not None
        case "track":
            return tracking
        case "hit":
            return hit
        case _:
            assert_never(goal)


def turns_running(goal: Drill, amount: int) -> int:
    return amount if goal in ("coast", "orbit") else 1


def why_no_drill(goal: Drill, space: Space, sides: int) -> str | None:
    """What is wrong with a scenario that sets it."""
    if goal == "land" and all(body.giant for body in space.bodies):
        return "there is no planet to land on"
    if goal == "orbit" and not space.bodies:
        return "there is no body to orbit"
    return f"there is nothing to {goal}: add a passive side" if goal in ("track", "hit") and sides == 1 else None
