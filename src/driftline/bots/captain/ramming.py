"""A ship as its own missile: the course for a collision, and what one costs each side."""

from functools import lru_cache
from math import hypot

from driftline.bots.errands import Errand, beaten, expected
from driftline.bots.gunnery import Solved
from driftline.bots.memo import Key
from driftline.core.working import total_of
from driftline.intercept.messages.view import View
from driftline.intercept.rules.design import Design
from driftline.intercept.rules.grid import Square, Vector, distance
from driftline.intercept.rules.helm import rated_g
from driftline.intercept.rules.hits import damage_terms
from driftline.intercept.rules.ramming import impact, ram_roll
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.tasks import Task
from driftline.intercept.rules.weapons import can_ever_attack

_FURTHEST_LEAD = 12
# The rest of the drive is kept for the target's dodging.
_THROTTLE = 0.6


@lru_cache(maxsize=2048)
def rammed(
    rules: Key[Rules], rammer: Key[Design], needs: int, target: Key[Design], vector: int, target_drifting: bool
) -> tuple[Solved, Solved]:
    """What it does to the target, and to the rammer. `needs` is that of the rammer's plain Pilot task."""
    table, ours, theirs = rules.value, rammer.value, target.value
    roll, back = (
        ram_roll(table, Task("", needs, ()), ours.dab, vector, target_drifting),
        impact(table, theirs.dab, vector),
    )
    return (
        (roll.task.needs, roll.pen, total_of(damage_terms(table, roll.dam_terms, ours, theirs))),
        (roll.task.needs, total_of(back), total_of(damage_terms(table, back, theirs, ours))),
    )


def collision_course(view: View, ship: Ship) -> Errand | None:
    """For an unmanned ship with nothing to shoot. It does not brake, since speed is what hurts."""
    if not (ship.design.unmanned and view.rules.ramming) or can_ever_attack(ship):
        return None
    live = [track for track in view.tracks.values() if not (beaten(track) or track.course.landed)]
    if not live:
        return None
    quarry = min(live, key=lambda track: distance(track.course.at, ship.course.at))
    (x, y), (dx, dy) = expected(view, quarry.course)
    g = max(_THROTTLE * rated_g(view.rules, ship), 0.25)

    def turns_to_go(at: Square, vector: Vector) -> float:
        for turns in range(_FURTHEST_LEAD + 1):
            gap = hypot(x - at[0] + turns * (dx - vector[0]), y - at[1] + turns * (dy - vector[1]))
            reach = g * turns * (turns + 1) / 2
            if gap <= reach:
                break
        return turns + gap / (reach + 1)

    return Errand("chase", turns_to_go, quarry)
