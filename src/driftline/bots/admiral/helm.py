"""The Helm step: drag and jump as the captain declares them, and pool dice weighed between initiative and the shot."""

import numpy as np
from msgspec.structs import replace

from driftline.bots.admiral.appraisal import Shortfall, against
from driftline.bots.admiral.dogfight import next_round
from driftline.bots.admiral.duel import beliefs, is_duel
from driftline.bots.admiral.initiative import Steps, first_shot, steps_for
from driftline.bots.admiral.rivalry import Rivalry
from driftline.bots.airmanship import drag_cost, in_the_air
from driftline.bots.captain.bot import Captain
from driftline.bots.captain.doctrine import CAPTAIN
from driftline.bots.captain.mission import errand_of
from driftline.bots.captain.pilot import RISKS
from driftline.bots.captain.poses import ship_behind
from driftline.core.game import Message
from driftline.intercept.messages.orders import Declare
from driftline.intercept.messages.prompts import HelmPrompt
from driftline.intercept.messages.view import View
from driftline.intercept.rules.grid import distance, minus
from driftline.intercept.rules.space import drift_of
from driftline.intercept.rules.tasks import pool_left

# Enough to turn right round, and what each step short of that costs.
_HANDY, _STIFF = 4, 0.015
# Until both are tracked: the first shot if they come to be so this turn, and a die that a scan may need.
_SURPRISE, _DIE = 0.05, 0.04
# An enemy that may be this near could be met this turn.
_MEETING = 16


class HelmAppraisal:
    def __init__(self, view: View, prompt: HelmPrompt, seed: int) -> None:
        self._view, self._ship, self._seed = view, view.ships[prompt.ship], seed
        ship, self.best = self._ship, Captain(seed).helm(view, prompt)
        self._track = min(view.tracks.values(), key=lambda it: distance(it.course.at, ship.course.at), default=None)
        # An unseen enemy is supposed to fly as well as we do.
        self._foe = ship_behind(view, self._track) if self._track else ship
        if is_duel(view) and not (self.best.drag or in_the_air(view, ship)):
            tries = [(False, 0), *((True, dice) for dice in range(pool_left(ship) + 1))]
            self.best = max((replace(self.best, roll=roll, pool=dice) for roll, dice in tries), key=self._worth)

    def near_best(self) -> list[tuple[Message, float]]:
        return [(self.best, 1)]

    def shortfall(self, played: Declare) -> Shortfall:
        best, found = self.best, [self._piloting(played)]
        if best.jump and not played.jump:
            found.append(Shortfall(CAPTAIN.haste_on_the_run, "You did not prepare the jump, which takes turns."))
        if played.drag != best.drag:
            view, ship = self._view, self._ship
            errand = errand_of(view, ship, beliefs(view), CAPTAIN, self._seed)
            (safer, sooner), (danger, turns) = (drag_cost(view, ship, errand, it.drag) for it in (best, played))
            gap = RISKS[danger] - RISKS[safer] or CAPTAIN.haste * (turns - sooner)
            gain = "a safer move" if danger > safer else "a move that gains more for its strain on the hull"
            found.append(Shortfall(gap, f"Drag {best.drag} leaves you {gain} than drag {played.drag} does."))
        return Shortfall(sum(max(0, it.gap) for it in found), max(found).reason)

    def _piloting(self, played: Declare) -> Shortfall:
        best, gap = self.best, self._worth(self.best) - self._worth(played)
        if best.drag:
            # What the dice are for in the air is the hull.
            return Shortfall(
                _DIE * (not played.roll), "A roll may spare the hull, by a better result than the default."
            )
        better, worse = self._first(best), self._first(played)
        if better > worse and (figures := against(better, worse)):
            return Shortfall(gap, f"The better order was likelier to win the initiative: {figures}.")
        if played.pool > best.pool:
            return Shortfall(gap, "The pool dice were worth more later in the turn.")
        return Shortfall(gap, "The better order was surer of enough steps of turn.")

    def _steps(self, order: Declare) -> Steps:
        return steps_for(self._view, self._ship, order.pool if order.roll else None)

    def _first(self, order: Declare) -> float:
        return first_shot(self._view, self._steps(order), self._foe, self._view.turn, tracked=bool(self._track))

    def _worth(self, order: Declare) -> float:
        view, ship, track, first = self._view, self._ship, self._track, self._first(order)
        worth = -_STIFF * sum(chance * max(0, _HANDY - steps) for steps, chance in self._steps(order))
        if not (track and ship.tracked):
            return worth + _SURPRISE * first * self._may_meet() - _DIE * order.pool
        dx, dy = np.array([minus(drift_of(view.space, track.course).at, drift_of(view.space, ship.course).at)]).T
        apart, rivalry = np.array([distance(track.course.at, ship.course.at)]), Rivalry(view, ship, self._foe)
        # The tables are for no die behind each weapon, and for one.
        bare, backed = (next_round(rivalry, dx, dy, apart, pool)[:, 0] for pool in (0, 1))
        leading, trailing = bare + min(1, (pool_left(ship) - order.pool) / 2) * (backed - bare)
        return float(worth + first * (leading + _SURPRISE) + (1 - first) * trailing)

    def _may_meet(self) -> bool:
        at = self._ship.course.at
        if self._track:
            return distance(self._track.course.at, at) <= _MEETING
        return any(it.cloud.weight @ (it.cloud.away_from(at) <= _MEETING) > 0.5 for it in beliefs(self._view))
