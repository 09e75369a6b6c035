"""A duel's moves. Each is played out against every world, and then flown on for three more turns."""

from typing import NamedTuple

import numpy as np

from driftline.bots.admiral.dogfight import RESPECT, Clash, burns_within, next_round, worst_for_us
from driftline.bots.admiral.duel import Worlds
from driftline.bots.admiral.initiative import first_shot, steps_for
from driftline.bots.admiral.rivalry import Squares, Stakes, stalking
from driftline.bots.admiral.sights import Sights
from driftline.bots.captain.battery import blind
from driftline.bots.captain.cloud import Cloud
from driftline.bots.captain.geometry import Array, bearings, lengths, terrain
from driftline.bots.captain.pilot import Merit, Ratings, Situation, upkeep_of, volley_threat
from driftline.bots.captain.poses import Choice, Poses, poses_of
from driftline.bots.captain.watch import COASTING, SILENCED, THRUSTING
from driftline.bots.errands import cruising_g, zone_to_hold
from driftline.intercept.messages.view import View
from driftline.intercept.rules.terms import ROCKETS

_TURNS_AHEAD = 3
# Each later turn counts this much of the one before.
_FORESIGHT = 0.85
# A turn ended outside the zone, what each turn that we may be behind adds to it, and the most that it comes to.
_ABSENCE, _ARREARS, _DIRE = 0.05, 0.02, 0.2
# The turn by which an enemy is supposed to have reached the zone.
_ARRIVAL = 7
# A turn on which nobody finds anybody. At first it is a gain, since whoever breaks cover is seen first. Its cost
# grows each turn, passes nothing on a set one, and stops at a limit.
_PATIENT, _RESTLESS, _CALM, _MOST_RESTLESS = 0.05, 0.03, 9, 0.15
# How surely an unseen enemy that tracks us ends where it would hurt most.
_PREYED_ON = 3.0
# The share of its might that a stalker still has when the search ends.
_STILL_STALKING = 0.5
_WRECK = 0.5
_COLD = 0.01


class _Turn(NamedTuple):
    """One later turn of the search. Each array has a row for each state that begins it, and a column for each burn."""

    gain: Array
    # The chance that nothing comes of it, so that the next turn counts.
    quiet: Array
    cost: Array
    leads_to: Array


def absence(view: View) -> float:
    """What a turn outside the zone costs."""
    return min(_DIRE, _ABSENCE + _ARREARS * max(0, view.turn - _ARRIVAL - view.held)) if zone_to_hold(view) else 0


def _restlessness(view: View) -> float:
    return max(-_PATIENT, min(_MOST_RESTLESS, _RESTLESS * (view.turn - _CALM)))


def rate_duel(situation: Situation, worlds: Worlds, options: list[Choice]) -> Ratings:
    (view, ship, errand), (rivalry, track, they, cloud, _) = situation[:3], worlds
    own, sights = poses_of(ship, options), Sights(rivalry)
    we = own.as_column()
    here, there, dx, dy = (we.x, we.y), (they.x, they.y), they.x - we.x, they.y - we.y
    clear = rivalry.clear(here, there)
    seeing: Array = clear & ~blind(we, bearings(dx, dy))
    seen: Array = clear * ~blind(they, bearings(-dx, -dy)) * float(rivalry.foe.crewed)
    if not ship.tracked:
        seen = seen * rivalry.seen(here, there, np.where(we.powered | we.thrusting, we.thrusting, SILENCED))
    silent = np.array([option.silent for option in options])
    onward, cost = _flown_on(worlds, sights, own, silent)
    clash, replies = Clash(rivalry.ours, rivalry.theirs, we, they), bool(track and track.course.turn < view.turn)
    first = float(not replies)
    if not (track and ship.tracked):
        first = first_shot(view, [(ship.helm.steps, 1)], rivalry.foe, view.turn, tracked=bool(track))
    stakes = clash.stakes(first, _afterwards(worlds, we, onward))
    idle = (0 if track or ship.tracked else _FORESIGHT * onward[:, None]) - _restlessness(view)
    if not track:
        gain = stakes.expected(np.ones(1), seen) - stakes.expected(np.zeros(1), seen) - (1 - seen) * np.minimum(idle, 0)
        seeing = sights.seeing((own.x, own.y), cloud, seeing, gain)
    outcome = stakes.expected(seeing * 1.0, seen) + (1 - seeing) * (1 - seen) * idle
    odds = worst_for_us(outcome, RESPECT if replies else _PREYED_ON * ship.tracked)

    def expected(values: Array) -> Array:
        found: Array = (odds * values).sum(axis=1)
        return found

    delay = np.array([errand.turns_to_go(option.burn.at, option.burn.vector) for option in options])
    dealt = expected(seeing * np.where(seen < 1, clash.loud, clash.dealt))
    taken = expected(seen * np.where(seeing < 1, clash.their_loud, clash.taken))
    merits: dict[Merit, Array] = {
        "fire": dealt,
        "cover": -taken,
        "sight": _STILL_STALKING * (rivalry.might * expected(seeing) - rivalry.menace * expected(seen)),
    }
    merits["outlook"] = expected(outcome) - sum(merits.values()) - cost - _COLD * silent
    merits["zone"] = -_outside(view, own.x, own.y)
    merits["dodge"] = -volley_threat(view, own)
    merits["upkeep"] = -situation.haste * upkeep_of(view, ship, errand, options, own)
    worth = np.sum(list(merits.values()), axis=0) - situation.haste * delay
    return Ratings(worth, merits, delay, dealt, taken, expected(seen))


def _drifted(view: View, poses: Poses) -> Squares:
    ground = terrain(view.space)
    cells = ground.cells(poses.x, poses.y)
    return 2 * poses.x - poses.last_x + ground.pull_x[cells], 2 * poses.y - poses.last_y + ground.pull_y[cells]


def _afterwards(worlds: Worlds, we: Poses, onward: Array) -> Stakes:
    """What each way of ending this turn leaves for the next."""
    rivalry, they = worlds.rivalry, worlds.poses
    view, ship = rivalry.view, rivalry.ship
    here, there = _drifted(view, we), _drifted(view, they)
    dx, dy, in_sight = there[0] - here[0], there[1] - here[1], (1 + rivalry.clear(here, there)) / 2
    leading, trailing = in_sight * next_round(rivalry, dx, dy, lengths(they.x - we.x, they.y - we.y))
    first, away = first_shot(view, steps_for(view, ship, 1), rivalry.foe, view.turn + 1, tracked=True), lengths(dx, dy)
    hunting = in_sight * stalking(rivalry.might, away, rivalry.seen(here, there, COASTING))
    hunted = in_sight * stalking(rivalry.menace, away, rivalry.seeing(here, there))
    if worlds.track and not ship.tracked:
        hunting = (hunting + onward[:, None]) / 2
    # Whoever is unseen has the initiative too.
    return Stakes(
        hunting + (1 - hunting) * leading / 2,
        _FORESIGHT * (first * leading + (1 - first) * trailing),
        (1 - hunted) * trailing / 2 - hunted,
    )


def _outside(view: View, x: Array, y: Array) -> Array:
    if not (zone := zone_to_hold(view)):
        return np.zeros(x.shape)
    found: Array = absence(view) * (lengths(x - zone.centre[0], y - zone.centre[1]) > zone.radius)
    return found


def _flown_on(worlds: Worlds, sights: Sights, own: Poses, silent: Array) -> tuple[Array, Array]:
    """For each move, the best three turns after it: their edge if nothing has changed by then, and their cost."""
    view, ship = worlds.rivalry.view, worlds.rivalry.ship
    ground, g, rocket = terrain(view.space), cruising_g(view, ship), ship.design.drive.kind in ROCKETS
    every = burns_within(max(int(g), int(g > 0)))
    # After the first turn it tries only the burns along the eight ways.
    plain = every[:, (every[0] == 0) | (every[1] == 0) | (np.abs(every[0]) == np.abs(every[1]))]
    states, start = _distinct(own.x, own.y, own.x - own.last_x, own.y - own.last_y, silent * (not rocket))
    x, y, vx, vy, cold = states
    turns = []
    for ahead in range(_TURNS_AHEAD):
        cells, (burn_x, burn_y) = ground.cells(x, y), (plain if ahead else every)[:, None] * (1 - cold[:, None])
        vx, vy = (vx + ground.pull_x[cells])[:, None] + burn_x, (vy + ground.pull_y[cells])[:, None] + burn_y
        x, y = x[:, None] + vx, y[:, None] + vy
        (across, up, doing), square = _distinct(x, y, THRUSTING * (rocket & ((burn_x != 0) | (burn_y != 0))))
        cost = _outside(view, across, up) + _WRECK * (
            ground.beyond(across, up) | ground.solid[ground.cells(across, up)]
        )
        gain = quiet = np.zeros(len(across))
        if worlds.future:
            gain, quiet = _prospects(worlds, sights, worlds.future[ahead], (across, up), doing)
        leads_to = np.arange(x.size).reshape(x.shape)
        if ahead + 1 < _TURNS_AHEAD:
            (x, y, vx, vy, cold), leads_to = _distinct(x, y, vx, vy, 0 * x)
        turns.append(_Turn(gain[square], quiet[square], cost[square], leads_to))
    worth = np.full(x.size, _STILL_STALKING * worlds.rivalry.might if worlds.track else 0.0)
    owed = _way_back(view, x, y, vx, vy, max(g, 0.5)).ravel()
    for turn in reversed(turns):
        gains, costs = turn.gain + turn.quiet * _FORESIGHT * worth[turn.leads_to], turn.cost + owed[turn.leads_to]
        best = np.arange(len(gains)), (gains - costs).round(9).argmax(axis=1)
        worth, owed = gains[best], costs[best]
    return worth[start], owed[start]


def _distinct(*columns: Array) -> tuple[list[Array], Array]:
    """Many plans meet, so each distinct row is judged once. The second array says which of them each row is."""
    code = np.zeros(columns[0].shape, np.int64)
    for column in columns:
        code = code * 2048 + column
    _, first, which = np.unique(code.ravel(), return_index=True, return_inverse=True)
    return [column.ravel()[first] for column in columns], which.reshape(code.shape)


def _way_back(view: View, x: Array, y: Array, vx: Array, vy: Array, g: float) -> Array:
    """The turns outside the zone that are to come when the search ends, by where it is and where it could stop."""
    if not (zone := zone_to_hold(view)):
        return np.zeros(x.shape)
    x, y, run = x - zone.centre[0], y - zone.centre[1], lengths(vx, vy) / (2 * g)
    now, stopped = (np.maximum(np.hypot(x + it * vx, y + it * vy) - zone.radius, 0) for it in (0, run))
    found: Array = absence(view) * (now + stopped) / (3 * g)
    return found


def _prospects(worlds: Worlds, sights: Sights, cloud: Cloud, squares: Squares, doing: Array) -> tuple[Array, Array]:
    """For each square on a later turn: the edge that it should bring, and the chance that nothing changes."""
    clear, _, seen, shot, stakes = worlds.rivalry.glance(
        (squares[0][:, None], squares[1][:, None]), (cloud.x, cloud.y), doing[:, None]
    )
    if worlds.track:
        gain, quiet = (clear - seen) * shot + seen * stakes.fighting, (clear - seen) * (1 - shot)
    else:
        restless = _restlessness(worlds.rivalry.view)
        worth = (1 - seen) * (stakes.hunting + restless) + seen * (stakes.fighting - stakes.hunted)
        seeing = sights.seeing(squares, cloud, clear, worth)
        quiet = (1 - seeing) * (1 - seen)
        gain = stakes.expected(seeing, seen) - quiet * restless
    return gain @ cloud.weight, quiet @ cloud.weight
