"""The chance of moving last and firing first."""

from driftline.bots.gunnery import chances
from driftline.bots.memo import key_of
from driftline.intercept.messages.view import View
from driftline.intercept.rules.helm import default_result, pilot_task, steps_of_turn
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.tasks import pool_left

# Steps of turn, each with its chance.
Steps = list[tuple[int, float]]
# How often an enemy takes the Pilot default, and rolls with no pool dice, with one and with two.
_HABITS = {"hidden": (0.7, 0.3, 0, 0), "tracked": (0.1, 0.3, 0.45, 0.15)}


def steps_for(view: View, ship: Ship, pool: int | None) -> Steps:
    """With a `pool` of None, it takes the default."""
    task = pilot_task(view.rules, ship)
    if pool is None:
        return [(steps_of_turn(view.rules, ship, default_result(view.rules, task)), 1)]
    odds = chances(key_of(view.rules), task.needs, min(pool, pool_left(ship)))
    return [(steps_of_turn(view.rules, ship, result), chance) for result, chance in odds.items()]


def first_shot(view: View, ours: Steps, foe: Ship, turn: int, *, tracked: bool) -> float:
    """On a turn that ends with both tracked. `tracked` says whether the enemy began it so."""
    sides = [side.name for side in view.briefing.sides]
    leads = (sides.index(view.seat) - turn + 1) % len(sides) == 0
    habits = zip((None, 0, 1, 2), _HABITS["tracked" if tracked else "hidden"], strict=True)
    theirs = [
        (steps, habit * chance) for pool, habit in habits if habit for steps, chance in steps_for(view, foe, pool)
    ]
    return sum(one * other for steps, one in ours for rival, other in theirs if steps + leads > rival)
