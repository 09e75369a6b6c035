"""Choosing a move: each is tried against every enemy, and then flown on for two more turns."""

from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from msgspec.structs import replace

from driftline.bots.airmanship import AWAKE, SAFE, air_move, in_the_air, risk
from driftline.bots.captain.belief import Unseen
from driftline.bots.captain.doctrine import Doctrine
from driftline.bots.captain.geometry import Array, lengths, terrain
from driftline.bots.captain.poses import Choice, Poses, choices, foes_of, poses_of
from driftline.bots.captain.tactics import Matchup, Outcome, Outlook, exchange, matchup, outlook
from driftline.bots.captain.tenders import tending
from driftline.bots.captain.watch import COASTING, SILENCED, THRUSTING
from driftline.bots.errands import Errand, cruising_g, wins_by, zone_to_hold
from driftline.intercept.messages.orders import Move
from driftline.intercept.messages.view import View
from driftline.intercept.rules.fuel import fuel_work
from driftline.intercept.rules.grid import AHEAD, ZERO, Square, Vector, distance, minus
from driftline.intercept.rules.helm import burn_per_g
from driftline.intercept.rules.ship import Leg, Ship, Stance
from driftline.intercept.rules.space import drift, heat_of, in_shadow
from driftline.intercept.rules.terms import ROCKETS
from driftline.intercept.rules.weapons import can_ever_attack

SILENT_RUNNING = Stance(power=False)
# What each of `airmanship`'s risks costs, from safe to lost.
RISKS = (0, 0.12, 1.5, 2, 3)
_WRECK = 0.3
_OUTGUNNED = 0.2
_PACK_RANGE = 10
# Other things being equal, it keeps the power on.
_COLD = 0.001
# In turns of delay.
_SUNBURN = 0.2
_TANKFUL = 2.0
# Ending a move within reach of a volley in flight.
_VOLLEY = 0.15


# In turns of delay: a move this near to the quickest serves the errand as well.
_AS_QUICK = 0.25

# What a move is judged on, beside its errand.
Merit = Literal["fire", "cover", "sight", "outlook", "zone", "dodge", "upkeep", "heat", "safety"]


class Plan(NamedTuple):
    move: Move
    errand: Errand
    # What most made it leave the errand's quickest move for this one. None if this is the quickest.
    detour: Merit | None = None
    # Shares of the fight, this turn.
    dealt: float = 0
    taken: float = 0
    # The chance that an enemy ends the turn tracking the ship, and the most that any move gave.
    seen: float = 0
    seen_at_worst: float = 0


class Situation(NamedTuple):
    """All that a ship's moves are judged against."""

    view: View
    ship: Ship
    errand: Errand
    doctrine: Doctrine
    matches: list[Matchup]
    daring: float
    haste: float
    # It may run silent.
    silence: bool


class Ratings(NamedTuple):
    """For each of some moves, before its risk."""

    worth: Array
    merits: dict[Merit, Array]
    delay: Array
    dealt: Array
    taken: Array
    seen: Array


def plan_move(view: View, ship: Ship, errand: Errand, unseen: list[Unseen], doctrine: Doctrine) -> Plan:
    if in_the_air(view, ship):
        return Plan(air_move(view, ship, errand), errand)
    situation = situation_of(view, ship, errand, unseen, doctrine)
    options = choices(view, ship, rolls=bool(view.tracks), silence=situation.silence)
    rated = rate_moves(situation, options)
    return plan_of(situation, options, rated, least_rash(situation, options, rated.worth))


def situation_of(view: View, ship: Ship, errand: Errand, unseen: list[Unseen], doctrine: Doctrine) -> Situation:
    foes = [] if errand.purpose in ("drill", "coast") else foes_of(view, ship, unseen)
    # An enemy's fire is shared among those that close with it, so a swarm dares what one of its ships would not.
    pack = _pack(view, ship) if errand.purpose == "chase" else 1
    daring = doctrine.daring_on_the_run if errand.running else doctrine.daring * pack
    matches = [matchup(view, doctrine, ship, foe, daring) for foe in foes]
    if errand.purpose == "chase" and _outgunned(view, matches, pack):
        errand = Errand("flee", lambda _, vector: 0, errand.quarry)
    if errand.running or errand.purpose == "flee":
        matches = [match._replace(evading=True) for match in matches]
    # A jump needs power, and so do a landing and the converters.
    silence = doctrine.stealth and bool(foes) and not ship.tracked and errand.purpose not in ("jump", "land", "dock")
    silence = silence and not fuel_work(view.rules, view.space, replace(ship, stance=AWAKE, leg=Leg()))
    haste = doctrine.haste_in_a_fight if errand.purpose == "chase" and ship.tracked else doctrine.haste
    if errand.running or errand.purpose == "dock" or not foes:
        haste = doctrine.haste_on_the_run
    return Situation(view, ship, errand, doctrine, matches, daring, haste, silence)


def rate_moves(situation: Situation, options: list[Choice]) -> Ratings:
    view, ship, errand, doctrine, matches, daring, haste, _ = situation
    poses = poses_of(ship, options)
    outcomes = [exchange(match, poses) for match in matches] or [Outcome(*np.zeros((4, len(options))))]
    exchanged, dealt, taken, _ = np.sum(outcomes, axis=0)
    seen = np.max([outcome.seen for outcome in outcomes], axis=0)
    delay, zone, ahead = _journeys(view, ship, errand, options, matches, doctrine, haste, seen)
    merits: dict[Merit, Array] = {
        "fire": daring * dealt,
        "cover": -taken,
        "sight": exchanged - daring * dealt + taken,
        "outlook": ahead + np.array([_quiet_worth(view, errand, doctrine, option) for option in options]),
        "zone": zone,
        "dodge": -volley_threat(view, poses),
        "upkeep": -haste * upkeep_of(view, ship, errand, options, poses),
    }
    return Ratings(np.sum(list(merits.values()), axis=0) - haste * delay, merits, delay, dealt, taken, seen)


def plan_of(situation: Situation, options: list[Choice], rated: Ratings, chosen: int) -> Plan:
    view, ship, errand = situation[:3]
    burn, roll, silent = options[chosen]
    alongside = errand.quarry and errand.purpose == "dock" and errand.turns_to_go(burn.at, burn.vector) == 0
    move = Move(
        thrust=burn.thrust,
        second_thrust=burn.second_thrust,
        floating=burn.floating,
        facing=burn.facing,
        roll=roll,
        stance=SILENT_RUNNING if silent else AWAKE,
        dock=errand.quarry.label if errand.quarry and alongside else None,
    )
    figures = (float(it) for it in (rated.dealt[chosen], rated.taken[chosen], rated.seen[chosen], rated.seen.max()))
    detour = _detour(rated.merits, rated.worth, rated.delay, chosen)
    return Plan(tending(view, ship, move, burn.at), errand, detour, *figures)


def _detour(merits: dict[Merit, Array], worth: Array, delay: Array, best: int) -> Merit | None:
    quick = delay <= delay.min() + _AS_QUICK
    if quick[best]:
        return None
    direct = int(np.where(quick, worth, -np.inf).argmax())
    # Only its risk can have ruled out a move that was worth more.
    if worth[direct] > worth[best]:
        return "safety"
    return max(merits, key=lambda merit: merits[merit][best] - merits[merit][direct])


def _quiet_worth(view: View, errand: Errand, doctrine: Doctrine, option: Choice) -> float:
    if not option.silent:
        return 0
    return doctrine.silence if errand.purpose == "lurk" and in_shadow(view.space, option.burn.at) else -_COLD


def _pack(view: View, ship: Ship) -> int:
    """The ship and its armed friends nearby."""
    friends = (other for other in view.ships.values() if other.id != ship.id and other.fighting)
    return 1 + sum(distance(it.course.at, ship.course.at) <= _PACK_RANGE and can_ever_attack(it) for it in friends)


def _outgunned(view: View, matches: list[Matchup], pack: int) -> bool:
    """It has little left to shoot with, and no goal that it would lose by keeping away."""
    if wins_by(view, "by-lasting") or not matches or matches[0].ship.design.unmanned:
        return False
    return all(pack * match.ours.ambush.max() < _OUTGUNNED * match.theirs.ambush.max() for match in matches)


def least_rash(situation: Situation, options: list[Choice], worth: Array) -> int:
    """Risk is slow to judge, so only moves that could still be the best are judged."""
    best, most = 0, -np.inf
    for index in np.argsort(-worth.round(9), kind="stable").tolist():
        if worth[index] <= most:
            break
        danger = danger_of(situation, options[index])
        if worth[index] - RISKS[danger] > most:
            best, most = index, worth[index] - RISKS[danger]
        if danger == SAFE:
            break
    return best


def danger_of(situation: Situation, option: Choice) -> int:
    (view, ship, errand), burn = situation[:3], option.burn
    danger = risk(view, ship, errand, burn.at, burn.vector, burn.facing, burn.used)
    if option.silent and ship.design.drive.kind not in ROCKETS:
        # The drive stays cold for the next turn too.
        end = drift(view.space, burn.at, burn.vector).at
        danger = max(danger, risk(view, ship, errand, end, minus(end, burn.at), burn.facing))
    return danger


def upkeep_of(view: View, ship: Ship, errand: Errand, options: list[Choice], poses: Poses) -> Array:
    """Reaction mass, heat and needless motion, in turns of delay."""
    ground, thirst = terrain(view.space), burn_per_g(view.rules, view.space, ship) * (errand.purpose != "jump")
    per_g = 0.01 + _TANKFUL * thirst / max(1, ship.stores.reaction_mass)
    used = lengths(poses.x - poses.drift_x, poses.y - poses.drift_y)
    sunburn = _SUNBURN * heat_of(view.rules, view.space.sun) * ~ground.shadow[ground.cells(poses.x, poses.y)]
    found: Array = per_g * used + sunburn + 0.01 * np.array([option.roll for option in options])
    return found


def volley_threat(view: View, poses: Poses) -> Array:
    """Missiles move after ships, so the only dodge is to end beyond their thrust."""
    found = np.zeros(len(poses.x))
    for volley in view.volley_tracks.values():
        x, y = drift(view.space, volley.course.at, volley.course.vector).at
        found += _VOLLEY * (lengths(poses.x - x, poses.y - y) <= view.rules.missiles[volley.missile].g)
    return found


@lru_cache(maxsize=16)
def _sketch(g: int, silence: bool) -> Array:
    """The few moves that later turns are planned with: a coast, a silent one, and the hardest burn each way."""
    slant = next(n for n in range(g, -1, -1) if distance((n, n)) <= g)
    ways = [(x * slant, y * slant) if x and y else (x * g, y * g) for x, y in AHEAD.values()]
    moves = [(*ZERO, COASTING), *[(*ZERO, SILENCED)] * silence, *((*way, THRUSTING) for way in ways if g)]
    return np.array(moves).T


def _journeys(
    view: View,
    ship: Ship,
    errand: Errand,
    options: list[Choice],
    matches: list[Matchup],
    doctrine: Doctrine,
    haste: float,
    seen: Array,
) -> tuple[Array, Array, Array]:
    """For each move: the turns that its errand would still take, its square's worth, and the best two turns after."""
    starts: dict[tuple[Square, Vector, bool], int] = {}
    which = [starts.setdefault((burn.at, burn.vector, silent), len(starts)) for burn, _, silent in options]
    x, y, vx, vy, cold = np.array([(*at, *vector, silent) for at, vector, silent in starts]).T
    delay = np.array([errand.turns_to_go(at, vector) for at, vector, _ in starts])
    now = delay[which], _ground_worth(view, errand, doctrine, x, y)[which]
    if not matches:
        return *now, np.zeros(len(which))
    ground, turns, g = terrain(view.space), [], cruising_g(view, ship)
    burn_x, burn_y, doing = _sketch(max(int(g), int(g > 0)), bool(cold.any()))
    for ahead in range(len(matches[0].foe.future)):
        cells, able = ground.cells(x, y), 1 - cold[..., None]
        vx = (vx + ground.pull_x[cells])[..., None] + burn_x * able
        vy = (vy + ground.pull_y[cells])[..., None] + burn_y * able
        x, y = x[..., None] + vx, y[..., None] + vy
        cold = np.broadcast_to(doing == SILENCED, x.shape)
        turns.append(_square_worth(view, errand, matches, doctrine, ahead, x, y, np.broadcast_to(doing, x.shape)))
        if not ahead and errand.running:
            # Or it would count on detours that it has no time for.
            later = zip(*(values.ravel().tolist() for values in (x, y, vx, vy)), strict=True)
            left = np.reshape([errand.turns_to_go((a, b), (c, d)) for a, b, c, d in later], x.shape)
            detour = haste * (left - left.min(axis=1, keepdims=True))
            turns[0] = Outlook(turns[0].hidden - detour, turns[0].tracked - detour, turns[0].spotted)
    # A track lasts, so being found on one turn spoils every ambush after it.
    hidden = tracked = np.zeros(x.shape)
    for turn in reversed(turns):
        hidden = doctrine.foresight * (turn.hidden + hidden + turn.spotted * (tracked - hidden)).max(axis=-1)
        tracked = doctrine.foresight * (turn.tracked + tracked).max(axis=-1)
    return *now, hidden[which] + seen * (tracked - hidden)[which]


def _square_worth(
    view: View, errand: Errand, matches: list[Matchup], doctrine: Doctrine, ahead: int, x: Array, y: Array, doing: Array
) -> Outlook:
    """Many plans cross the same square, so each square is judged once."""
    if matches[0].ship.design.drive.kind not in ROCKETS:
        # Only a rocket's thrust shows on the usual sensors.
        doing = np.where(doing == THRUSTING, COASTING, doing)
    _, first, which = np.unique((x * 4096 + y) * 4 + doing, return_index=True, return_inverse=True)
    shape, x, y, doing, ground = x.shape, x.ravel()[first], y.ravel()[first], doing.ravel()[first], terrain(view.space)
    worth = _ground_worth(view, errand, doctrine, x, y)
    if errand.purpose not in ("leave", "jump"):
        worth -= _WRECK * ground.beyond(x, y)
    if errand.purpose != "land":
        worth -= _WRECK * ground.solid[ground.cells(x, y)]
    each = np.array([outlook(match, match.foe.future[ahead], x, y, doing) for match in matches])
    hidden, tracked, spotted = worth + each[:, 0].sum(axis=0), worth + each[:, 1].sum(axis=0), each[:, 2].max(axis=0)
    return Outlook(*(values[which].reshape(shape) for values in (hidden, tracked, spotted)))


def _ground_worth(view: View, errand: Errand, doctrine: Doctrine, x: Array, y: Array) -> Array:
    if not (hold := zone_to_hold(view)) or errand.running:
        return np.zeros(x.shape)
    found: Array = doctrine.holding * (lengths(x - hold.centre[0], y - hold.centre[1]) <= hold.radius)
    return found
