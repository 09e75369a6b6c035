"""An exchange of fire with each side's best use of its lasers, and a table of how the turn after it would go."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from driftline.bots.admiral.rivalry import Rivalry, Stakes, edge, might_of
from driftline.bots.captain.battery import Battery, battery, blind, lines_of_fire
from driftline.bots.captain.doctrine import CAPTAIN
from driftline.bots.captain.geometry import OCTANT, Array, bearings, lengths
from driftline.bots.captain.poses import Poses
from driftline.bots.memo import Key, key_of
from driftline.intercept.rules.grid import AHEAD, FACINGS, ZERO, vectors_within
from driftline.intercept.rules.helm import rated_g
from driftline.intercept.rules.ship import Course, Damage, Ship, Wound
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.tasks import pool_left
from driftline.intercept.rules.terms import LOCATIONS, RANK

# The table covers drift squares this far apart.
_REACH = 10
_FINE_G = 2
# How surely an enemy in a dogfight finds its best move.
RESPECT = 10.0
# The share of its might that a ship keeps by having shaken off the other's track.
_SHAKEN = 0.5


class _Volleys(NamedTuple):
    """Shares of the target, if it does not defend and if it does."""

    beams: Array
    beams_parried: Array
    missiles: Array
    missiles_parried: Array


class Clash:
    """What two ships would do to each other, in edge, for each pair of poses."""

    def __init__(self, ours: Battery, theirs: Battery, we: Poses, they: Poses) -> None:
        self._ours, self._theirs = _volleys(ours, we, they), _volleys(theirs, they, we)
        # From ambush: with missiles alone, which give nothing away, and with everything.
        self.quiet, self.loud = _ambush(self._ours)
        self.their_quiet, self.their_loud = _ambush(self._theirs)
        # When each tracks the other.
        self.dealt, self.taken = (edge(it.beams_parried + it.missiles_parried) for it in (self._ours, self._theirs))
        self.first, self.second = _exchange(self._ours, self._theirs), -_exchange(self._theirs, self._ours)

    def stakes(self, first: float, after: Stakes) -> Stakes:
        """With this chance of the first shot, and these stakes for whoever is left."""
        hunting = np.maximum(
            self.quiet + (1 - self.quiet) * after.hunting, self.loud + (1 - self.loud) * after.fighting
        )
        hunted = np.minimum(
            (1 - self.their_quiet) * after.hunted - self.their_quiet,
            (1 - self.their_loud) * after.fighting - self.their_loud,
        )
        now = first * self.first + (1 - first) * self.second
        return Stakes(hunting, now + (1 - self.dealt) * (1 - self.taken) * after.fighting, hunted)


def _volleys(guns: Battery, firer: Poses, target: Poses) -> _Volleys:
    totals = np.zeros((4, *(target.x - firer.x).shape))
    for line in lines_of_fire(guns, firer, target):
        kind = 0 if line.group.beam else 2
        totals[kind] += line.able * line.open
        totals[kind + 1] += line.able * np.where(line.guarded, line.defended, line.open)
    return _Volleys(*totals)


def _ambush(volleys: _Volleys) -> tuple[Array, Array]:
    return edge(volleys.missiles), edge(volleys.missiles + volleys.beams)


def _exchange(first: _Volleys, second: _Volleys) -> Array:
    """A laser attacks or defends. The first to fire chooses for its own, and then the other does."""

    def outcome(beams: Array | int, answer: Array) -> Array:
        parried, taken = edge(beams + first.missiles_parried), edge(beams + first.missiles)
        found: Array = np.minimum(
            parried - (1 - parried) * edge(answer), taken - (1 - taken) * edge(answer + second.beams_parried)
        )
        return found

    best: Array = np.maximum(outcome(first.beams_parried, second.missiles), outcome(0, second.missiles_parried))
    return best


def worst_for_us(worth: Array, respect: float, weight: Array | float = 1) -> Array:
    """The chance of each of the enemy's choices, which are the last axis."""
    odds: Array = weight * np.exp((worth.min(axis=-1, keepdims=True) - worth) * respect)
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds


def next_round(rivalry: Rivalry, dx: Array, dy: Array, apart: Array, pool: int = 1) -> Array:
    """Our edge in a turn that both begin tracked: with the initiative, and without.

    Their drift square is (dx, dy) from ours, and the ships begin it this far `apart`, which is its attack vector.
    """
    rules, found = rivalry.view.rules, np.zeros((2, *dx.shape))
    near = lengths(dx, dy) <= _REACH
    if near.any():
        pair = key_of(rules), _bare(rivalry.ship), _bare(rivalry.foe)
        steps = sorted({*rules.attack.vector_to_hit, *rules.attack.vector_damage})
        vectors = np.array(steps)[np.searchsorted(steps, apart, side="right") - 1]
        for vector in np.unique(vectors[near]).tolist():
            these = near & (vectors == vector)
            found[:, these] = _table(*pair, vector, pool)[:, np.abs(dx[these]), np.abs(dy[these])]
    return found


def _bare(ship: Ship) -> Key[Ship]:
    """Only what tells in a dogfight, so that more of them share a table."""
    parts = {part: Wound(it.level) for part, it in sorted(ship.damage.parts.items()) if RANK[it.level] > 1}
    levels = {name: level for name in LOCATIONS if RANK[level := getattr(ship.damage, name)] > 1}
    stores = replace(
        ship.stores,
        ammunition=tuple(min(left, 1) for left in ship.stores.ammunition),
        reaction_mass=min(ship.stores.reaction_mass, 1),
    )
    damage, course = replace(Damage(parts=parts), **levels), Course(at=ZERO)
    return key_of(
        Ship(id="", side="", name="", design=ship.design, crew=ship.crew, course=course, damage=damage, stores=stores)
    )


@lru_cache(maxsize=16)
def burns_within(g: int) -> Array:
    """Every burn of a weak drive. For a strong one, the hardest and half of it, each way."""
    if g <= _FINE_G:
        return np.array(vectors_within(g)).T
    # A diagonal burn of n each way takes half as much again.
    ways = [(x, y, hard * 2 // 3 if x and y else hard) for hard in ((g + 1) // 2, g) for x, y in AHEAD.values()]
    return np.array([ZERO, *((x * hard, y * hard) for x, y, hard in ways)]).T


def _manoeuvres(rules: Rules, ship: Ship, dx: Array, dy: Array, vector: int, axis: int) -> Poses:
    """Each burn from each drift square, and a coast facing each of four ways."""
    burn_x, burn_y = burns_within(int(np.ceil(rated_g(rules, ship))))[:, 1:]
    coasts = np.arange(0, len(FACINGS), 2)
    noses = np.concatenate([OCTANT[bearings(burn_x, burn_y)], coasts])
    burn_x, burn_y = (np.pad(burn, (0, len(coasts))) for burn in (burn_x, burn_y))
    burn_x, burn_y, noses = (np.expand_dims(values, (0, 3 - axis)) for values in (burn_x, burn_y, noses))
    one, thrusting = np.ones((1, 1, 1), int), ((burn_x != 0) | (burn_y != 0)) * 1
    return Poses(dx + burn_x, dy + burn_y, vector * one, 0 * one, dx, dy, noses, thrusting, one)


@lru_cache(maxsize=512)
def _table(rules: Key[Rules], ship: Key[Ship], foe: Key[Ship], vector: int, pool: int) -> Array:
    """Every move of ours against every move of theirs, in open space. One octant of drift squares serves for all."""
    us, them = ship.value, foe.value
    ours = battery(rules, us, them, min(pool_left(us), pool), 1, CAPTAIN.reserve)
    theirs = battery(rules, them, us, min(pool_left(them), 1), CAPTAIN.their_missiles, 0)
    x, y = np.array([(x, y) for x, y in vectors_within(_REACH) if x >= y >= 0]).T
    here = np.zeros((1, 1, 1), int)
    we = _manoeuvres(rules.value, us, here, here, 0, 1)
    they = _manoeuvres(rules.value, them, x[:, None, None], y[:, None, None], vector, 2)
    dx, dy = they.x - we.x, they.y - we.y
    seeing, seen = 1 - blind(we, bearings(dx, dy)), 1 - blind(they, bearings(-dx, -dy))
    clash = Clash(ours, theirs, we, they)
    after = Stakes(*np.array([_SHAKEN * might_of(ours), 0, -_SHAKEN * might_of(theirs)]))
    leading = clash.stakes(1, after).expected(seeing, seen).max(axis=1)
    trailing = clash.stakes(0, after).expected(seeing, seen)
    table = np.zeros((2, _REACH + 1, _REACH + 1))
    table[0, x, y] = table[0, y, x] = (worst_for_us(leading, RESPECT) * leading).sum(axis=-1)
    table[1, x, y] = table[1, y, x] = (worst_for_us(trailing, RESPECT) * trailing).sum(axis=-1).max(axis=-1)
    return table
