"""A move: every legal one is rated, by the duel's search or else by the captain's errands."""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np
from msgspec.structs import replace

from driftline.bots.admiral.appraisal import NONE, Shortfall
from driftline.bots.admiral.approach import leanings
from driftline.bots.admiral.duel import Worlds, beliefs, doctrine_for, is_duel, worlds_of
from driftline.bots.admiral.heat import Posture, postures, scorching
from driftline.bots.admiral.lookahead import rate_duel
from driftline.bots.admiral.move_reasons import LATEST, why_not, why_riskier
from driftline.bots.airmanship import AWAKE, Burn, air_cost, air_move, in_the_air
from driftline.bots.captain.belief import Unseen
from driftline.bots.captain.doctrine import CAPTAIN
from driftline.bots.captain.geometry import Array
from driftline.bots.captain.mission import errand_of
from driftline.bots.captain.pilot import (
    RISKS,
    Plan,
    Ratings,
    Situation,
    danger_of,
    least_rash,
    plan_of,
    rate_moves,
    situation_of,
)
from driftline.bots.captain.poses import Choice, choices
from driftline.bots.errands import Errand, zone_to_hold
from driftline.core.game import Message
from driftline.intercept.messages.orders import Move
from driftline.intercept.messages.view import View
from driftline.intercept.planning.moves import plot_move
from driftline.intercept.rules.fuel import fuel_work
from driftline.intercept.rules.grid import Square, Vector, distance, plus
from driftline.intercept.rules.movement import MISHAPS
from driftline.intercept.rules.ship import Leg, Ship
from driftline.intercept.rules.space import heat_of

# In a duel, a move this near to the best is played as well.
_AS_GOOD = 0.02
_MOST_MIXED = 6
# A duellist with less than this share of its enemy's might does not close with it.
_OUTGUNNED = 0.3
# It follows an enemy this far out of the zone, and counts the way back at this many squares a turn.
_LEASH, _PACE = 3, 4
# Popped in: the scan that it gives up, with an enemy still to find, and the harm that its defences would have stopped.
_BLIND, _UNGUARDED = 0.02, 0.3
_UNDOCKED, _UNLAUNCHED = 0.15, 0.04
# Where a goal can be reached in several ways, a move is judged by the one that suits it best.
_OTHER_FANCIES = range(1, 6)


def appraise_move(view: View, ship: Ship, seed: int) -> "MoveAppraisal | AirAppraisal":
    return (AirAppraisal if in_the_air(view, ship) else MoveAppraisal)(view, ship, seed)


class AirAppraisal:
    """Aerobraking or half way through a landing, where only the ship's safety and its errand count."""

    def __init__(self, view: View, ship: Ship, seed: int) -> None:
        self._view, self._ship = view, ship
        errand = errand_of(view, ship, beliefs(view), CAPTAIN, seed)
        self.plan = Plan(air_move(view, ship, errand), errand)
        self.best = self.plan.move

    def near_best(self) -> list[tuple[Message, float]]:
        return [(self.best, 1)]

    def shortfall(self, played: Move) -> Shortfall:
        view, ship = self._view, self._ship
        plots = [plot_move(view, ship, move) for move in (self.best, played)]
        (safer, sooner), (danger, turns) = (air_cost(view, ship, self.plan.errand, it) for it in plots)
        if danger > safer:
            return Shortfall(RISKS[danger] - RISKS[safer], why_riskier(*plots))
        reason = "The better move gains more for the strain that it puts on the hull."
        return Shortfall(CAPTAIN.haste * (turns - sooner), reason)


class MoveAppraisal:
    def __init__(self, view: View, ship: Ship, seed: int) -> None:
        self._view, self._ship, self._seed, self._unseen = view, ship, seed, beliefs(view)
        self._duel = is_duel(view) and bool(view.tracks or self._unseen)
        self._rate: Callable[[list[Choice]], Ratings]
        if self._duel:
            worlds = worlds_of(view, ship, self._unseen)
            self._situation = _duelling(view, ship, worlds, self._unseen, seed)
            self._rate = partial(rate_duel, self._situation, worlds)
        else:
            doctrine = doctrine_for(view)
            errand = errand_of(view, ship, self._unseen, doctrine, seed)
            self._situation = situation_of(view, ship, errand, self._unseen, doctrine)
            self._rate = partial(rate_moves, self._situation)
        plain = choices(view, ship, rolls=bool(view.tracks), silence=self._situation.silence)
        self._postures = postures(view, ship, plain, may_power_down=self._may_power_down())
        self._options = [posture.choice for posture in self._postures]
        self._rated = self._rated_in(self._postures)
        self._chosen = least_rash(self._situation, self._options, self._rated.worth)

    @cached_property
    def plan(self) -> Plan:
        return self._plan(self._chosen)

    @property
    def best(self) -> Move:
        return self.plan.move

    def near_best(self) -> list[tuple[Message, float]]:
        if not self._duel:
            # The seed has already picked the errand's goal and patrol.
            return [(self.best, 1)]
        situation, worth = self._situation, leanings(self._view, self._options, self._rated.worth, self._seed)
        chosen = least_rash(situation, self._options, worth)
        gaps, danger = (worth[chosen] - worth).round(9), danger_of(situation, self._options[chosen])
        near = [it for it in np.argsort(gaps, kind="stable").tolist() if 0 <= gaps[it] < _AS_GOOD][:_MOST_MIXED]
        safe = [it for it in near if danger_of(situation, self._options[it]) <= danger] or [chosen]
        return [(self._plan(it).move, 1 - gaps[it] / _AS_GOOD) for it in safe]

    def shortfall(self, played: Move) -> Shortfall:
        view, ship, situation, best = self._view, self._ship, self._situation, self.best
        planned = plot_move(view, ship, played)
        plots = plot_move(view, ship, best), planned
        at, vector, facing = planned.course.at, planned.course.vector, planned.course.facing
        burn = Burn(at, vector, played.thrust, played.floating, facing, planned.leg.g, played.second_thrust)
        if planned.ending in MISHAPS and planned.ending == plots[0].ending:
            return NONE
        stance = played.stance or ship.leg.ordered
        posture = Posture(Choice(burn, played.roll, not stance.power), stance)
        if posture in self._postures:
            rated, index = self._rated, self._postures.index(posture)
        else:
            # With a silent move beside it, if there are any, its later turns are searched as the others' were.
            rated, index = self._rated_in([posture, *[it for it in self._postures if it.choice.silent][:1]]), 0
        better, worse = _row(self._rated, self._chosen), _row(rated, index)
        excused = self._excuse(at, vector, worse.delay)
        excused = max(excused, float(worse.delay - better.delay) - LATEST)
        gap = float(better.worth - worse.worth) - situation.haste * excused
        risk = RISKS[danger_of(situation, posture.choice)] - RISKS[danger_of(situation, self._options[self._chosen])]
        found = Shortfall(gap + risk, why_not(situation, better, worse._replace(delay=worse.delay - excused), plots))
        if risk > max(gap, 0):
            found = found._replace(reason=why_riskier(*plots))
        omitted = NONE
        if best.dock and not played.dock:
            omitted = Shortfall(_UNDOCKED, "The better move docks, and yours does not.")
        elif waiting := [name for name in best.launch if name not in played.launch]:
            omitted = Shortfall(_UNLAUNCHED, f"The better move launches {view.ships[waiting[0]].name}.")
        return Shortfall(found.gap + omitted.gap, max(found, omitted).reason)

    def _plan(self, index: int) -> Plan:
        plan = plan_of(self._situation, self._options, self._rated, index)
        return plan._replace(move=replace(plan.move, stance=self._postures[index].stance))

    def _may_power_down(self) -> bool:
        """A jump needs power, and so do a landing and the converters."""
        view, awake = self._view, replace(self._ship, stance=AWAKE, leg=Leg())
        needed = self._situation.errand.purpose in ("jump", "land", "dock")
        return not (needed or fuel_work(view.rules, view.space, awake))

    def _rated_in(self, tried: list[Posture]) -> Ratings:
        """The ratings, with what each stance saves and costs."""
        view, ship, situation = self._view, self._ship, self._situation
        rated = self._rate([posture.choice for posture in tried])
        merits, delay = dict(rated.merits), rated.delay
        shut = np.array([posture.stance.popped_in for posture in tried])
        merits["fire"] = merits["fire"] * ~shut
        merits["cover"] = merits["cover"] * (1 + _UNGUARDED * shut)
        merits["sight"] = merits["sight"] - shut * self._scan_forgone(rated)
        if heat_of(view.rules, view.space.sun):
            merits["heat"] = -np.array([scorching(view, ship, posture) for posture in tried])
        # With the power off for its radiators' sake, or against its errand, it loses the next turn's burn.
        stalled = [it.choice.silent and (it.stance.radiators or not situation.silence) for it in tried]
        delay = delay + stalled * np.minimum(delay, 1)
        worth = np.sum(list(merits.values()), axis=0) - situation.haste * delay
        return rated._replace(worth=worth, merits=merits, delay=delay, dealt=rated.dealt * ~shut)

    def _scan_forgone(self, rated: Ratings) -> Array:
        """An enemy that may find us is one that we may find."""
        found: Array = bool(self._unseen) * (_BLIND + CAPTAIN.seeing * rated.seen)
        return found

    def _excuse(self, at: Square, vector: Vector, delay: Array) -> float:
        """The turns of a move's delay that are only this errand's fancy."""
        view, errand, late = self._view, self._situation.errand, float(delay - self._rated.delay.min())
        if self._duel or errand.quarry or late <= 0:
            return 0
        ends, least = {(option.burn.at, option.burn.vector) for option in self._options}, late
        for seed in _OTHER_FANCIES:
            turns = errand_of(view, self._ship, self._unseen, self._situation.doctrine, seed).turns_to_go
            least = min(least, max(0, turns(at, vector) - min(turns(*end) for end in ends)))
        return late - least


def _row(rated: Ratings, index: int) -> Ratings:
    merits = {merit: values[index] for merit, values in rated.merits.items()}
    return Ratings(rated.worth[index], merits, *(values[index] for values in rated[2:]))


def _duelling(view: View, ship: Ship, worlds: Worlds, unseen: list[Unseen], seed: int) -> Situation:
    """The search finds its own way about a zone. Elsewhere, an errand brings the enemy within its reach."""
    doctrine, zone, track, rivalry = doctrine_for(view), zone_to_hold(view), worlds.track, worlds.rivalry
    errand = errand_of(view, ship, unseen, doctrine._replace(stealth=False), seed)
    if track and rivalry.might < _OUTGUNNED * rivalry.menace:
        errand = Errand("flee", lambda _, vector: 0, track)
    if zone and not (
        errand.purpose == "chase" and track and distance(track.course.at, zone.centre) <= zone.radius + _LEASH
    ):

        def turns(at: Square, vector: Vector) -> float:
            return max(0, *(distance(it, zone.centre) - zone.radius for it in (at, plus(at, vector)))) / _PACE

        errand = Errand("hold", turns)
    haste = doctrine.haste_in_a_fight if zone or ship.tracked else doctrine.haste
    return Situation(view, ship, errand, doctrine, [], 1, haste, silence=not ship.tracked)
