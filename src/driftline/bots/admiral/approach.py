"""The way in to a zone. Mixing single moves still leaves one road, so each game draws a place and a time to arrive."""

from math import cos, sin, tau
from random import Random

import numpy as np

from driftline.bots.captain.geometry import Array, lengths
from driftline.bots.captain.poses import Choice
from driftline.bots.errands import zone_to_hold
from driftline.bots.memo import seeded_number
from driftline.intercept.messages.view import View

# The turns on which it may choose to arrive, and the squares that it makes in each turn until then.
_ARRIVALS, _PACE = range(5, 11), 4
# In edge: what each square off the drawn way costs, and the most that a move may give up to keep to it.
_STRAYING, _MOST_PAID = 0.02, 0.12
# A body's column is the best cover, and so the first place to look. In this share of games it keeps to another.
_FLANKING = 0.2


def leanings(view: View, options: list[Choice], worth: Array, seed: int) -> Array:
    """Each move's worth to this game's approach. It is dropped as soon as either side has found the other."""
    zone, random = zone_to_hold(view), Random(seeded_number(seed, view.seat, "approach"))
    arrival, bearing, flanking = random.choice(_ARRIVALS), random.random() * tau, random.random() < _FLANKING
    met = view.tracks or view.contacts or view.lost_tracks or any(ship.tracked for ship in view.ships.values())
    if not zone or met or view.turn > arrival:
        return worth
    x, y = zone.centre[0] + round(zone.radius * cos(bearing)), zone.centre[1] + round(zone.radius * sin(bearing))
    at_x, at_y, vx, vy = np.array([(*option.burn.at, *option.burn.vector) for option in options]).T
    # It is judged by where it would drift next, or it could not help but overshoot.
    off = np.abs(lengths(at_x + vx - x, at_y + vy - y) - _PACE * max(0, arrival - view.turn - 1))
    off += flanking * 2 * np.abs(at_x + vx - x)
    found: Array = worth - np.minimum(_STRAYING * (off - off.min()), _MOST_PAID)
    return found
