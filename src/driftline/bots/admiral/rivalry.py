"""One of our ships against one enemy: what it is worth to track and to be tracked, from any two squares.

Worth is counted in edge: 1 is a fight won, -1 a fight lost, and 0 an even chance.
"""

from typing import NamedTuple

import numpy as np

from driftline.bots.captain.battery import FURTHEST, Battery, battery
from driftline.bots.captain.doctrine import CAPTAIN
from driftline.bots.captain.geometry import Array, blocked, lengths
from driftline.bots.captain.watch import COASTING, Covers, spotting
from driftline.bots.memo import key_of
from driftline.intercept.messages.view import View
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.tasks import pool_left

# A damaged ship also shoots worse and loses the initiative, so harm gives more edge than its share of the ship.
_SNOWBALL = 1.25
# How often weapons bear on an enemy whose square was a guess.
_BEARING = 0.75
# What is left of a sure kill by having to stalk for it, and the squares that a stalker closes in a turn.
_STALKING, _CLOSING = 0.8, 4
# It expects a sharper searcher than the captain does, and sharper still once it has fired.
_SHARP: Covers = (("box", 0.3), ("3x3-boxes", 0.7), ("5x5-boxes", 0.8))
_ALERT: Covers = (("box", 0.45), ("3x3-boxes", 0.9), ("5x5-boxes", 0.95))

Squares = tuple[Array, Array]


def edge(harm: Array) -> Array:
    """From shares of a ship, as `gunnery.LOSS` counts them."""
    found: Array = np.tanh(_SNOWBALL * harm)
    return found


def stalking(might: float, away: Array, found: Array) -> Array:
    """The edge of a ship that tracks unseen from this far, and has this chance each turn of being found."""
    worth: Array = _STALKING * might * (1 - found) ** np.maximum((away - 1) / _CLOSING, 0.5)
    return worth


class Stakes(NamedTuple):
    """The edge if only we end the turn with a track, if both do, and if only they do."""

    hunting: Array
    fighting: Array
    hunted: Array

    def expected(self, seeing: Array, seen: Array) -> Array:
        """With these chances of each track. Where neither has one, it counts nothing."""
        found: Array = (
            seeing * (self.hunting + seen * (self.fighting - self.hunting)) + (1 - seeing) * seen * self.hunted
        )
        return found


class Glance(NamedTuple):
    """Pairs of squares on a later turn, judged by range and light alone."""

    clear: Array
    # Each side's chance of finding the other by a fair scan.
    seeing: Array
    seen: Array
    shot: Array
    stakes: Stakes


class Rivalry:
    def __init__(self, view: View, ship: Ship, foe: Ship) -> None:
        rules = key_of(view.rules)
        self.view, self.ship, self.foe = view, ship, foe
        self.ours = battery(rules, ship, foe, min(pool_left(ship), 1), 1, CAPTAIN.reserve)
        self.theirs = battery(rules, foe, ship, min(pool_left(foe), 1), CAPTAIN.their_missiles, 0)
        self.might, self.menace = might_of(self.ours), might_of(self.theirs)
        self._shots = [_BEARING * edge(guns.ambush) for guns in (self.ours, self.theirs)]
        ours, theirs = (_BEARING * edge((guns.ambush + guns.parried) / 2) for guns in (self.ours, self.theirs))
        self._exchange = ours - theirs

    def clear(self, here: Squares, there: Squares) -> Array:
        dx, dy = there[0] - here[0], there[1] - here[1]
        found: Array = (lengths(dx, dy) <= self.view.rules.sensors.range) & ~blocked(self.view.space, *here, dx, dy)
        return found

    def seen(self, here: Squares, there: Squares, doing: Array | int) -> Array:
        """The chance that the enemy finds us, given a clear line."""
        covers = _ALERT if self.ship.duty.fought_last_turn else _SHARP
        return spotting(self.view, self.foe, there, self.ship, here, doing, covers) * self.foe.crewed

    def seeing(self, here: Squares, there: Squares) -> Array:
        return spotting(self.view, self.ship, here, self.foe, there, COASTING, _SHARP) * self.ship.crewed

    def glance(self, here: Squares, there: Squares, doing: Array | int) -> Glance:
        away = np.minimum(lengths(there[0] - here[0], there[1] - here[1]), FURTHEST)
        clear, seeing, seen = self.clear(here, there), self.seeing(here, there), self.seen(here, there, doing)
        ours, theirs = (shots[away] for shots in self._shots)
        hunting = ours + (1 - ours) * stalking(self.might, away, seen)
        hunted = theirs + (1 - theirs) * stalking(self.menace, away, seeing)
        return Glance(clear, clear * seeing, clear * seen, ours, Stakes(hunting, self._exchange[away], -hunted))


def might_of(guns: Battery) -> float:
    """The edge that its best shot would give."""
    return float(edge(guns.ambush).max())
