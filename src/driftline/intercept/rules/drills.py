"""The lessons that a move alone can pass."""

from driftline.intercept.rules.grid import distance
from driftline.intercept.rules.ship import Course
from driftline.intercept.rules.space import Space, pull_at


def drill_flown(space: Space, goal: str, amount: int, course: Course) -> bool:
    """A move that ends like this counts towards a lesson with this goal."""
    speed = distance(course.vector)
    coasting = course.drifting and speed > 0
    return {
        "speed": speed >= amount,
        "coast": coasting,
        "stop": speed == 0,
        "orbit": coasting and pull_at(space, course.at) is not None,
        "land": course.landed is not None,
    }.get(goal, False)
