"""Directions about a ship's nose: what its mounts cover, and where it is blind."""

from functools import lru_cache

from driftline.intercept.rules.grid import AHEAD, Square, minus, octant
from driftline.intercept.rules.ship import Course
from driftline.intercept.rules.space import Space, blocker
from driftline.intercept.rules.terms import Aspect, Mount


def _ahead_and_left(course: Course, square: Square) -> tuple[int, int]:
    nose_x, nose_y = AHEAD[course.facing]
    dx, dy = square[0] - course.at[0], square[1] - course.at[1]
    return nose_x * dx + nose_y * dy, nose_x * dy - nose_y * dx


@lru_cache(maxsize=256)
def bears(mount: Mount, course: Course, square: Square) -> bool:
    if square == course.at:
        return True
    if mount == "fixed":
        return octant(minus(square, course.at)) == course.facing
    ahead, left = _ahead_and_left(course, square)
    reach = {"top": ahead, "bottom": -ahead, "left": left, "right": -left}[mount]
    return reach <= 0 if course.rolled else reach >= 0


def aspect_from(course: Course, origin: Square) -> Aspect:
    """Front and rear are the quarters about the nose and tail, without their edges."""
    ahead, left = _ahead_and_left(course, origin)
    return "front" if ahead > abs(left) else "rear" if -ahead > abs(left) else "side"


def on_aft_centerline(course: Course, square: Square) -> bool:
    """Only a thrusting ship has one."""
    if not course.thrusting:
        return False
    ahead, left = _ahead_and_left(course, square)
    return ahead < 0 and left == 0


def why_unseen(space: Space, viewer: Course, target: Course) -> str | None:
    """What hides one ship from another at any range, for sensors and weapons alike."""
    if viewer.thrusting and on_aft_centerline(viewer, target.at):
        return "on the aft centerline"
    if (viewer.landed and _below_horizon(viewer, target.at)) or (target.landed and _below_horizon(target, viewer.at)):
        return "below the horizon"
    if body := blocker(space, viewer.at, target.at):
        return f"behind {body.name}"
    return None


def _below_horizon(course: Course, square: Square) -> bool:
    return square[1] < course.at[1] if course.landed == "sunside" else square[1] > course.at[1]
