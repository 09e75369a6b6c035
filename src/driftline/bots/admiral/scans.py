"""A scan is worth the shot that it may give now, and how much better the next move would be for its answer."""

from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.random import default_rng

from driftline.bots.admiral.appraisal import NONE, Shortfall, against
from driftline.bots.admiral.dogfight import Clash, burns_within
from driftline.bots.admiral.duel import beliefs, doctrine_for, is_duel
from driftline.bots.admiral.initiative import first_shot
from driftline.bots.admiral.rivalry import Rivalry
from driftline.bots.captain.belief import Unseen
from driftline.bots.captain.cloud import Cloud, advance, signatures_from
from driftline.bots.captain.geometry import Array
from driftline.bots.captain.poses import pose_of, poses_in, ship_in
from driftline.bots.captain.search import (
    POUNCE_RANGE,
    Search,
    in_action,
    menu_of,
    plan_scans,
    radar_betrays,
    scanners,
    strengths_of,
)
from driftline.bots.captain.watch import SILENCED
from driftline.bots.errands import cruising_g
from driftline.bots.gunnery import chances
from driftline.bots.memo import Key, key_of
from driftline.core.game import Message
from driftline.core.working import total_of
from driftline.intercept.messages.orders import Scans
from driftline.intercept.messages.view import View
from driftline.intercept.planning.scans import strength_of
from driftline.intercept.rules.grid import box_centre, distance
from driftline.intercept.rules.sensors import INSTRUMENT, Scan, bounds, finding, sense_task, why_no_scan
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.space import drift_of
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.tasks import pool_left
from driftline.intercept.rules.terms import AREAS, SENSORS, Sensor

# Guesses shared among the enemies, and the fewest for one.
_WORLDS, _FEWEST = 400, 60
_MOST_ENEMIES = 4
# Beyond this turn and the next, a track is worth this much: in a duel, and on an errand.
_KNOWING = {True: 0.05, False: 0.15}
# The chance that a Contact leads to a track on the next turn.
_FOLLOW_UP = 0.65
# An empty scan that halves the cloud teaches this share of a track.
_LEARNING = 0.1
# The share of a shot that goes with each pool die spent on the scan.
_DIE = 0.06
# Scans that are valued in full, for each instrument.
_SHORTLIST = 6
_WORTHLESS = 0.0005
# A scan with this share of the best one's worth is made as well.
_AS_GOOD = 0.9
# On an errand the captain's scans stand, unless others are worth this many times as much, and this much more.
_CLEARLY, _MORE = 1.25, 0.01
_LOUDEST = 40


class _Quarry(NamedTuple):
    """Guesses about one enemy, and what each would be worth."""

    enemy: Unseen
    cloud: Cloud
    # Turns running of Contact.
    contacts: int
    shot: Array
    # With a track on it, and with only its square, after which the next move would suit that one guess.
    tracked: Array
    placed: Array
    # For each next move, with nothing found: one move must then serve for all the guesses that are left.
    unfound: Array


class _Answer(NamedTuple):
    """What one scan would give, for each guess about one enemy."""

    track: Array
    contact: Array
    signal: Array
    # What it costs if it finds that guess.
    price: Array


@lru_cache(maxsize=256)
def _findings(rules: Key[Rules], sensor: Sensor, needs: int, pool: int, contacts: int) -> Array:
    """The chances of a track and of a Contact, by signal. The last column, -1, is for no signal."""
    found = np.zeros((2, _LOUDEST + 2))
    for signal in range(_LOUDEST + 1):
        for result, chance in chances(rules, needs, pool).items():
            gives = "track" if sensor == "radar" else finding(rules.value, result, signal, contacts)
            found[:, signal] += chance * (gives == "track"), chance * (gives == "contact")
    return found


def _quarry(view: View, enemy: Unseen, worlds: int, knowing: float) -> _Quarry:
    cloud = enemy.cloud.thinned(worlds)
    centre, flying = cloud.centre(), [ship for ship in view.ships.values() if not ship.record.gone]
    ship = min(flying, key=lambda ship: (not ship.crewed, distance(ship.course.at, centre)))
    rivalry, we = Rivalry(view, ship, ship_in(view, enemy, centre)), pose_of(ship.course, ship.leg.drift, ship.powered)
    here, there = (we.x, we.y), (cloud.x, cloud.y)
    doing = int(ship.course.thrusting) if ship.powered else SILENCED
    seen = rivalry.clear(here, there) * (1.0 if ship.tracked else rivalry.seen(here, there, doing))
    clash = Clash(rivalry.ours, rivalry.theirs, we, poses_in(cloud, ship))
    first = first_shot(view, [(ship.helm.steps, 1)], rivalry.foe, view.turn, tracked=False)
    now = (1 - seen) * clash.loud + seen * (first * clash.first + (1 - first) * clash.second + clash.their_loud)

    later = advance(view.space, enemy.suspect, cloud, view.turn + 1, default_rng([view.turn, 5]), None)
    (x, y), (burn_x, burn_y) = (
        drift_of(view.space, ship.course).at,
        burns_within(int(cruising_g(view, ship)))[..., None],
    )
    then = rivalry.glance((x + burn_x, y + burn_y), (later.x, later.y), 1 * ((burn_x != 0) | (burn_y != 0)))
    exposed, alive = then.seen + seen * (then.clear - then.seen), 1 - seen * clash.their_loud
    tracked, placed, unfound = (
        alive * then.stakes.expected(seeing, exposed)
        for seeing in (then.clear * 1.0, np.maximum(then.clear * _FOLLOW_UP, then.seeing), then.seeing)
    )
    turns = {contact.turn for contact in view.contacts}
    contacts = next(n for n in count() if view.turn - 1 - n not in turns) if enemy.fixed == view.turn - 1 else 0
    tracked = now + (1 - clash.loud) * tracked.max(axis=0) + knowing
    return _Quarry(enemy, cloud, contacts, clash.loud, tracked, placed.max(axis=0) + knowing / 2, unfound)


class ScanAppraisal:
    def __init__(self, view: View) -> None:
        self._view, self._doctrine, duel, unseen = view, doctrine_for(view), is_duel(view), beliefs(view)
        self._knowing, self._answers = _KNOWING[duel], dict[Scan, list[_Answer]]()
        self._heard: dict[tuple[str, Sensor], list[Array]] = {}
        ships = scanners(view, unseen) if unseen and view.rules.sensors.scans else []
        near = sorted(unseen, key=lambda it: distance(it.cloud.centre(), ships[0].course.at)) if ships else []
        worlds = max(_FEWEST, _WORLDS // max(1, len(near)))
        self._quarries = [_quarry(view, enemy, worlds, self._knowing) for enemy in near[:_MOST_ENEMIES]]
        self._unscanned = sum(float((it.unfound @ it.cloud.weight).max()) for it in self._quarries)
        shortlist = [scan for ship in ships for scan in self._promising(ship)]
        firsts = sorted(((self._worth((scan,)), scan) for scan in shortlist), key=lambda pair: -round(pair[0], 9))
        firsts = [(worth, scan) for worth, scan in firsts if worth > _WORTHLESS]
        plans = {
            self._completed(scan, [scan for _, scan in firsts]): None
            for worth, scan in firsts[: 3 if duel else 1]
            if worth >= _AS_GOOD * firsts[0][0]
        }
        self._ranked = sorted(((self._worth(it), it) for it in plans), key=lambda pair: -round(pair[0], 9)) or [(0, ())]
        if not duel:
            usual = tuple(search.scan for search in plan_scans(view, unseen, self._doctrine))
            if self._ranked[0][0] < _CLEARLY * self._worth(usual) + _MORE or len(near) > _MOST_ENEMIES:
                self._ranked = [(self._worth(usual), usual)]
        self.best = Scans(scans=self._ranked[0][1])

    def near_best(self) -> list[tuple[Message, float]]:
        return [(Scans(scans=scans), 1) for _, scans in self._ranked]

    def searches(self) -> list[Search]:
        """The best scans, each with its chance of a signal."""
        return [Search(scan, self._chance((scan,), "signal")) for scan in self.best.scans]

    def shortfall(self, played: Scans) -> Shortfall:
        best = self.best.scans
        if (gap := self._ranked[0][0] - self._worth(played.scans)) <= 0:
            return NONE
        if not best:
            return Shortfall(gap, "No scan stood to gain as much as yours could cost.")
        better, worse = (self._chance(scans, "track") for scans in (best, played.scans))
        if not played.scans and better >= 0.005:
            return Shortfall(gap, f"You made no scan. The better order's chance of a track was about {better:.0%}.")
        if better > worse and (figures := against(better, worse)):
            return Shortfall(gap, f"The better scan was likelier to give a track: {figures}.")
        return Shortfall(gap, "The better scan's answer would have done more for your next shot and your next move.")

    def _chance(self, scans: tuple[Scan, ...], of: str) -> float:
        missed = 1.0
        for index, quarry in enumerate(self._quarries):
            each = np.prod([1 - getattr(self._answer(scan)[index], of) for scan in scans], axis=0)
            missed *= float(np.sum(quarry.cloud.weight * each))
        return max(0, 1 - missed)

    def _loud(self, ship: Ship, sensor: Sensor) -> list[Array]:
        if (ship.id, sensor) not in self._heard:
            rules, space = key_of(self._view.rules), self._view.space
            self._heard[ship.id, sensor] = [
                signatures_from(rules, space, it.enemy.suspect.design, it.cloud, ship.course, sensor)
                for it in self._quarries
            ]
        return self._heard[ship.id, sensor]

    def _odds(self, ship: Ship, sensor: Sensor, pool: int, quarry: _Quarry, signal: Array) -> Array:
        rules = self._view.rules
        table = _findings(key_of(rules), sensor, sense_task(rules, ship).needs, pool, quarry.contacts)
        found: Array = table[:, np.clip(signal, -1, _LOUDEST)]
        return found

    def _answer(self, scan: Scan) -> list[_Answer]:
        if scan not in self._answers:
            view, ship, found = self._view, self._view.ships[scan.ship], []
            strength, area = total_of(strength_of(view, scan)), bounds(scan.area, scan.at)
            for quarry, loud in zip(self._quarries, self._loud(ship, scan.sensor), strict=True):
                signal = np.where(quarry.cloud.inside(area), loud + strength, -1)
                track, contact = self._odds(ship, scan.sensor, scan.pool, quarry, signal)
                found.append(_Answer(track, contact, signal >= 0, self._price(ship, scan, quarry)))
            self._answers[scan] = found
        return self._answers[scan]

    def _price(self, ship: Ship, scan: Scan, quarry: _Quarry) -> Array:
        """Radar gives the ship away. Any other scan takes pool dice, and perhaps the crew, from its guns."""
        if scan.sensor != "radar":
            shots = np.maximum(quarry.shot, in_action(self._view, ship))
            found: Array = _DIE * (scan.pool + 4 * ship.crew.dual_role) * shots
            return found
        far = radar_betrays(ship) & (quarry.cloud.away_from(ship.course.at) > POUNCE_RANGE)
        lost: Array = self._doctrine.radar_shy * far * np.maximum(quarry.tracked - quarry.unfound.mean(axis=0), 0)
        return lost

    def _worth(self, scans: tuple[Scan, ...]) -> float:
        """The edge that they add, over making none."""
        total: float = -self._unscanned
        for index, quarry in enumerate(self._quarries):
            weight = quarry.cloud.weight
            untracked = unfound = silent = np.ones(len(weight))
            for track, contact, signal, price in (self._answer(scan)[index] for scan in scans):
                untracked, unfound, silent = untracked * (1 - track), unfound * (1 - track - contact), silent * ~signal
                total -= float(weight @ (signal * price))
            total += float(weight @ ((1 - untracked) * quarry.tracked + (untracked - unfound) * quarry.placed))
            total += (quarry.unfound @ (weight * unfound)).max()
            total += _LEARNING * self._knowing * 4 * float((weight @ silent) * (1 - weight @ silent))
        return float(total)

    def _promising(self, ship: Ship) -> list[Scan]:
        """Every area of every sensor is tried roughly, and the best few of each instrument are kept."""
        view, pool = self._view, 0 if in_action(self._view, ship) else pool_left(ship)
        menu, found = menu_of(view.space, box_centre(ship.course.at)), dict[str, list[tuple[float, Scan]]]()
        west, south, east, north = (edges[:, None].astype(np.int16) for edges in menu[2:])
        squares = [(it.cloud.x.astype(np.int16), it.cloud.y.astype(np.int16)) for it in self._quarries]
        inside = [((x >= west) & (x <= east) & (y >= south) & (y <= north)).astype(float) for x, y in squares]
        for sensor in SENSORS:
            if why_no_scan(ship, sensor) or not self._quarries:
                continue
            dice, worth = pool * (sensor != "radar"), np.zeros(len(menu.areas))
            strengths, which = np.unique(strengths_of(view, ship, sensor, menu), return_inverse=True)
            for quarry, loud, held in zip(self._quarries, self._loud(ship, sensor), inside, strict=True):
                track, contact = self._odds(ship, sensor, dice, quarry, loud + strengths[:, None])
                usual = quarry.unfound[(quarry.unfound @ quarry.cloud.weight).argmax()]
                gains = (track * (quarry.tracked - usual) + contact * (quarry.placed - usual)) * quarry.cloud.weight
                worth += (held @ gains.T)[np.arange(len(which)), which]
            for size in range(len(AREAS)):
                these = np.flatnonzero(menu.size == size)
                for index in these[np.argsort(-worth[these].round(9), kind="stable")[:2]].tolist():
                    area, at = menu.areas[index]
                    scan = Scan(ship.id, sensor, area, at, dice)
                    found.setdefault(INSTRUMENT[sensor], []).append((round(worth[index], 9), scan))
        ranked = (sorted(scans, key=lambda pair: -pair[0])[:_SHORTLIST] for scans in found.values())
        return [scan for scans in ranked for worth, scan in scans if worth > _WORTHLESS]

    def _completed(self, first: Scan, shortlist: list[Scan]) -> tuple[Scan, ...]:
        """With the pool dice that it needs, and whatever other scans add most."""
        view = self._view
        fewer = [replace(first, pool=dice) for dice in range(first.pool, -1, -1)]
        scans: tuple[Scan, ...] = (max(fewer, key=lambda scan: round(self._worth((scan,)), 9)),)
        while len(scans) < view.rules.sensors.scans:
            used = {(scan.ship, INSTRUMENT[scan.sensor]) for scan in scans}
            tries = [
                (*scans, replace(it, pool=min(it.pool, self._dice_left(it.ship, scans))))
                for it in shortlist
                if (it.ship, INSTRUMENT[it.sensor]) not in used
            ]
            more = max(tries, key=lambda scans: round(self._worth(scans), 9), default=scans)
            if self._worth(more) < self._worth(scans) + _WORTHLESS:
                break
            scans = more
        return scans

    def _dice_left(self, ship: str, scans: tuple[Scan, ...]) -> int:
        return pool_left(self._view.ships[ship]) - sum(scan.pool for scan in scans if scan.ship == ship)
