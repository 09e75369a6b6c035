"""What each move is worth against one enemy: this turn's exchange of fire and tracks, and the turns to come."""

from typing import NamedTuple

import numpy as np

from driftline.bots.captain.battery import FURTHEST, Battery, battery, blind, fire
from driftline.bots.captain.cloud import Cloud
from driftline.bots.captain.doctrine import Doctrine
from driftline.bots.captain.geometry import Array, bearings, blocked, lengths
from driftline.bots.captain.poses import Foe, Poses
from driftline.bots.captain.watch import COASTING, SILENCED, spotting
from driftline.bots.memo import key_of
from driftline.intercept.messages.view import View
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.tasks import pool_left

# Harm done first takes this many times its worth off the answer to it.
_SHOCK = 1.0
# Being seen matters half as much from this far away.
_NEAR = 14
# How often a target that tracks its attacker has a mount ready to defend.
_GUARDED = 0.6
_IDLE_THREAT, _FULL_THREAT = 0.1, 0.5


class Matchup(NamedTuple):
    view: View
    doctrine: Doctrine
    ship: Ship
    foe: Foe
    ours: Battery
    theirs: Battery
    daring: float
    # What it is worth to track the enemy, and what it costs to be tracked.
    seeing: float
    seen: float
    evading: bool = False


class Outcome(NamedTuple):
    """For each of our poses."""

    worth: Array
    dealt: Array
    taken: Array
    # The chance that it ends the turn without the advantage of being unseen.
    seen: Array


class Outlook(NamedTuple):
    """What a square is worth to a ship that comes to it unseen, and to one that is tracked."""

    hidden: Array
    tracked: Array
    # The chance that the unseen ship is found there.
    spotted: Array


def matchup(view: View, doctrine: Doctrine, ship: Ship, foe: Foe, daring: float) -> Matchup:
    rules = key_of(view.rules)
    ours = battery(rules, ship, foe.ship, min(pool_left(ship), 1), 1, doctrine.reserve)
    theirs = battery(rules, foe.ship, ship, min(pool_left(foe.ship), 1), doctrine.their_missiles, 0)
    if ship.design.unmanned:
        daring /= doctrine.expendable
    # A track is worth what can be done with it, now or after repairs.
    edge, danger = (min(1, _IDLE_THREAT + float(guns.ambush.max()) / _FULL_THREAT) for guns in (ours, theirs))
    seen = (doctrine.still_seen if ship.tracked else doctrine.seen) * danger * doctrine.stealth
    return Matchup(view, doctrine, ship, foe, ours, theirs, daring, doctrine.seeing * edge, seen)


def _doing(poses: Poses) -> Array:
    return np.where(poses.powered | poses.thrusting, poses.thrusting, SILENCED)


def exchange(match: Matchup, own: Poses) -> Outcome:
    view, doctrine, ship, foe = match[:4]
    we, they = own.as_column(), foe.poses
    dx, dy = they.x - we.x, they.y - we.y
    away = lengths(dx, dy)
    clear = (away <= view.rules.sensors.range) & ~blocked(view.space, we.x, we.y, dx, dy)
    seeing: Array = clear & ~blind(we, bearings(dx, dy))
    seen: Array = clear * 1.0
    if not foe.track:
        seeing = seeing * spotting(view, ship, (we.x, we.y), foe.ship, (they.x, they.y), _doing(they))
    if doctrine.stealth:
        seen *= ~blind(they, bearings(-dx, -dy)) * foe.ship.crewed
        if not ship.tracked:
            seen *= spotting(view, foe.ship, (they.x, they.y), ship, (we.x, we.y), _doing(we))
    first = 1 - seen + seen * seeing * _initiative(view, ship, foe)
    dealt = seeing * fire(match.ours, we, they, seen, 1 - first)
    taken = seen * fire(match.theirs, they, we, seeing, first)
    dealt, taken = (
        dealt * (1 - (1 - first) * np.minimum(_SHOCK * taken, 1)),
        taken * (1 - first * np.minimum(_SHOCK * dealt, 1)),
    )
    # Cover that costs us our own track gains nothing, unless all that we want is to get away.
    exposed = 1 - seeing * (1 - seen) if foe.track and not match.evading else seen
    sight = match.seeing * seeing - match.seen * exposed
    worth = match.daring * dealt - taken + sight * _NEAR / (_NEAR + away)
    weight = foe.weight * np.ones(worth.shape)
    if foe.replies or (ship.tracked and not foe.track):
        weight *= np.exp((worth.min(axis=1, keepdims=True) - worth) * doctrine.respect)
        weight /= weight.sum(axis=1, keepdims=True)
    return Outcome(*((weight * values).sum(axis=1) for values in (worth, dealt, taken, exposed)))


def _initiative(view: View, ship: Ship, foe: Foe) -> float:
    """The chance that we fire first, if each tracks the other."""
    if foe.track and ship.tracked:
        return 0.0 if foe.replies else 1.0
    return 0.5


def _volley(guns: Battery, away: Array, wary: Array | float) -> Array:
    found: Array = guns.ambush[away] + _GUARDED * wary * (guns.parried - guns.ambush)[away]
    return found


def outlook(match: Matchup, cloud: Cloud, x: Array, y: Array, doing: Array) -> Outlook:
    """For each of these squares on a later turn, with the enemy somewhere in the cloud."""
    view, doctrine, ship, foe = match[:4]
    here, there = (x[:, None], y[:, None]), (cloud.x, cloud.y)
    dx, dy = cloud.x - here[0], cloud.y - here[1]
    away, clear = lengths(dx, dy), ~blocked(view.space, *here, dx, dy)
    seeing = 1.0 if foe.track else spotting(view, ship, here, foe.ship, there, COASTING)
    near, band = _NEAR / (_NEAR + away), np.minimum(away, FURTHEST)

    def worth(seen: Array | float) -> Array:
        gain = match.daring * _volley(match.ours, band, seen) + match.seeing * near
        loss = _volley(match.theirs, band, seeing) + match.seen * near
        found: Array = (clear * (seeing * gain - seen * loss)) @ cloud.weight
        return found

    tracked = worth(1.0)
    if not doctrine.stealth:
        return Outlook(tracked, tracked, np.ones(len(x)))
    spotted = spotting(view, foe.ship, there, ship, here, doing[:, None])
    return Outlook(worth(spotted), tracked, (clear * spotted) @ cloud.weight)
