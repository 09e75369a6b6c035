"""The captain's errands: the cadet's, with a lead taken from the map, a lair, and the sense to run away."""

import numpy as np

from driftline.bots import navigation
from driftline.bots.captain.belief import Unseen
from driftline.bots.captain.doctrine import Doctrine
from driftline.bots.errands import Errand, Lead, cruising_g, errand_for, goal_of, within_sheet
from driftline.intercept.messages.view import View
from driftline.intercept.rules.grid import ZERO, distance
from driftline.intercept.rules.ship import Ship

# A cloud whose guesses lie this near to its centre, on average, is worth flying to.
_TIGHT = 5
# With nothing found by this turn, it goes looking.
_PATIENCE = 12


def errand_of(view: View, ship: Ship, unseen: list[Unseen], doctrine: Doctrine, seed: int) -> Errand:
    errand = errand_for(view, ship, _lead(view, ship, unseen), seed)
    hold = goal_of(view, "hold")
    if errand.purpose == "guard" and hold and doctrine.stealth and view.turn < doctrine.patience:
        body = view.space.bodies[0]
        north = ship.course.at[1] > body.at[1] and doctrine.perch
        lair = within_sheet(view.space, (body.at[0], body.at[1] + (doctrine.perch if north else -doctrine.lair)))
        there, g = navigation.meeting(lair, ZERO, cruising_g(view, ship)), cruising_g(view, ship)
        across = navigation.meeting((lair[0], 0), ZERO, g)
        return Errand("guard", lambda at, v: there(at, v) + doctrine.column * across((at[0], 0), (v[0], 0)))
    return errand


def _lead(view: View, ship: Ship, unseen: list[Unseen]) -> Lead | None:
    for enemy in sorted(unseen, key=lambda enemy: distance(enemy.cloud.centre(), ship.course.at)):
        cloud, centre = enemy.cloud, enemy.cloud.centre()
        if cloud.weight @ cloud.away_from(centre) <= _TIGHT and enemy.fixed:
            return Lead(centre)
    waiting = any(goal.kind in ("deny", "points") for goal in view.briefing.goals) and view.space.bodies
    if unseen and view.turn >= _PATIENCE and not waiting:
        cloud = unseen[0].cloud.thinned(32)
        crowds = [np.count_nonzero(cloud.away_from(square) <= _TIGHT) for square in zip(cloud.x, cloud.y, strict=True)]
        best = crowds.index(max(crowds))
        return Lead((int(cloud.x[best]), int(cloud.y[best])))
    return None
