"""Regular and Cruise missiles: the captain's launches, and cold starts at what a hot one would not last to reach."""

from driftline.bots.admiral.appraisal import Shortfall
from driftline.bots.admiral.duel import beliefs
from driftline.bots.captain.doctrine import CAPTAIN
from driftline.bots.errands import beaten, spared
from driftline.bots.gunnery import Guns, aimed, mark_of, shot_worth
from driftline.bots.memo import key_of
from driftline.bots.ordnance import missile_orders
from driftline.core.game import Message
from driftline.intercept.messages.orders import Launch, Missiles, Steer
from driftline.intercept.messages.view import Track, View
from driftline.intercept.planning.volleys import homing_thrust, plan_missiles
from driftline.intercept.rules.grid import ZERO, distance
from driftline.intercept.rules.missiles import flown, on_the_rail, volley_g, why_lost
from driftline.intercept.rules.ship import Course, Ship, Stance, Volley
from driftline.intercept.rules.weapons import gunnery, like_the_first, ready_launchers

_LONGEST_WAIT = 10
# Each turn of flight leaves this much of a volley's chance, and an enemy that is not yet tracked this much.
_WAITING, _UNTRACKED = 0.85, 0.5
# The share of its drive that a ship under thrust spends, as it happens, on getting out of the way.
_WEAVING = 0.15
# A cold start is for a magazine with more than this to spare, and no ship has more of them in flight than this.
_PLENTY, _MOST_COLD = 4, 2
_USUAL_VECTOR = 3
# A Contact this many turns old still gives something to aim at.
_FRESH = 2


class MissileAppraisal:
    def __init__(self, view: View) -> None:
        self._view, hot = view, missile_orders(view)
        self._targets = [it for it in view.tracks.values() if not (beaten(it) or spared(view, it))] or _shades(view)
        cold = [volley for volley in view.volleys.values() if volley.cold]
        steer = [it for it in hot.steer if not view.volleys[it.volley].cold] + [self._steered(it) for it in cold]
        firing = {launch.ship for launch in hot.launch}
        idle = [ship for ship in view.ships.values() if ship.id not in firing and ready_launchers(ship)]
        launch = [*hot.launch, *filter(None, (self._cold_start(ship, cold) for ship in idle))]
        self.best = Missiles(launch=tuple(launch), steer=tuple(steer))

    def near_best(self) -> list[tuple[Message, float]]:
        return [(self.best, 1)]

    def shortfall(self, played: Missiles) -> Shortfall:
        gap, more = self._worth(self.best) - self._worth(played), len(self.best.launch) - len(played.launch)
        if more > 0:
            return Shortfall(gap, "An enemy was within reach of missiles that you did not launch.")
        if more < 0:
            return Shortfall(gap, "You launched missiles that stood to do less than they are worth in the magazine.")
        return Shortfall(gap, "The better order leaves the missiles likelier to reach an enemy.")

    def _worth(self, order: Missiles) -> float:
        spent = CAPTAIN.reserve * sum(len(launch.weapons) for launch in order.launch)
        return sum(map(self._prospect, plan_missiles(self._view, order))) - spent

    def _prospect(self, volley: Volley) -> float:
        """The share of an enemy that it may yet take, once it has made this turn's move."""
        view, ship = self._view, self._view.ships[volley.ship]
        if why_lost(view.rules, view.space, ship, volley):
            return 0
        rules, best = key_of(view.rules), 0.0
        guns = Guns(rules, key_of(gunnery(ship, volley.weapons)), key_of(ship.design))
        for target in self._targets:
            if (turns := _turns_to_strike(view, ship, volley, target)) is not None:
                solved = aimed(guns, key_of(target.design), 0, _USUAL_VECTOR, False, target.course.drifting)
                chance = _WAITING**turns * (1 if target.label else _UNTRACKED)
                best = max(best, chance * shot_worth(rules, mark_of(target), solved, 0))
        return best

    def _best_burn(self, volley: Volley) -> tuple[float, Steer]:
        """A cold volley drifts for nothing, so it burns only where that brings the strike nearer."""
        view, ship = self._view, self._view.ships[volley.ship]
        burns = dict.fromkeys([ZERO, *(homing_thrust(view, volley, target) for target in self._targets)])
        rated = [(self._prospect(flown(view.rules, view.space, ship, volley, it, view.turn)), it) for it in burns]
        worth, thrust = max(rated, key=lambda pair: pair[0])
        return worth, Steer(volley=volley.id, thrust=thrust)

    def _steered(self, volley: Volley) -> Steer:
        return self._best_burn(volley)[1]

    def _cold_start(self, ship: Ship, flying: list[Volley]) -> Launch | None:
        like = like_the_first(ship, ready_launchers(ship))
        volley = on_the_rail(self._view.rules, ship, like, cold=True)
        if ship.stores.ammunition[like[0]] <= _PLENTY or sum(it.ship == ship.id for it in flying) >= _MOST_COLD:
            return None
        worth, steer = self._best_burn(volley)
        worthwhile = worth > CAPTAIN.reserve * len(like)
        return Launch(ship=ship.id, weapons=like, cold=True, thrust=steer.thrust) if worthwhile else None


def _shades(view: View) -> list[Track]:
    """Enemies that gave a Contact lately, as tracks with no label."""
    found = []
    for suspect, cloud, fixed in beliefs(view):
        if fixed and fixed >= view.turn - _FRESH:
            vector = round(float(cloud.weight @ cloud.vx)), round(float(cloud.weight @ cloud.vy))
            course = Course(at=cloud.centre(), vector=vector, thrusting=True, turn=view.turn)
            found.append(Track(label="", design=suspect.design.value, course=course, stance=Stance()))
    return found


def _turns_to_strike(view: View, ship: Ship, volley: Volley, target: Track) -> int | None:
    """After this turn, at a target that roughly holds its course. The last of its endurance is kept for the strike."""
    if target.label and volley.course.at == target.course.at:
        return 0
    g, left, reach = volley_g(view.rules, ship, volley), volley.endurance, view.rules.missiles[volley.missile].range
    for turns in range(1, (_LONGEST_WAIT if volley.cold and left else left) + 1):
        here, there, home = (
            (it.at[0] + turns * it.vector[0], it.at[1] + turns * it.vector[1])
            for it in (volley.course, target.course, ship.course)
        )
        burns = g + sum(g * (turns - early) for early in range(min(turns, left) - 1))
        weave = _WEAVING * target.design.drive.g * target.course.thrusting * turns * (turns + 1) / 2
        if distance(here, there) + weave <= burns and distance(home, there) <= reach:
            return turns
    return None
