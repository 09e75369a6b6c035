"""The travel rules written again from the rulebook, and a search of every move. It shares no code with the planner."""

from fractions import Fraction
from functools import cache
from math import atan2, pi

TENTHS_OF_AU = (2, 4, 7, 10, 16, 28, 52, 100, 196, 388, 772)
IN_216 = {-2: 33, -1: 55, 0: 66, 1: 120, 2: 162, 3: 192, 4: 210}


def length(x, y):
    return max(abs(x), abs(y)) + min(abs(x), abs(y)) // 2


def eighth(x, y):
    return round(atan2(y, x) / (pi / 4)) % 8


def g_on(craft, turn):
    return int(craft.g) + ((turn - 1) % 4 < int(4 * (craft.g % 1)))


def rolls(trip, craft):
    """The chance in 216ths for a turn that ends on a square after a thrust."""
    per_square = 1 if trip.map == "inner" else 10

    @cache
    def chance(x, y, ax, ay):
        radii = (Fraction(tenths, per_square) for tenths in TENTHS_OF_AU)
        orbit = next((n for n, r in enumerate(radii) if 4 * (x * x + y * y) < (2 * r + 1) ** 2), 99)
        heat, coasting = trip.habitable - orbit, (ax, ay) == (0, 0)
        if heat < 1:
            return 0
        if craft.hull in ("streamlined", "airframe") and (coasting or eighth(ax, ay) == eighth(-x, -y)):
            heat -= 1
        if coasting or craft.drive != "impulse":
            heat -= 2 if craft.radiators == "fragile" else 1
        return IN_216.get(heat, 216)

    return chance


def risk_of(trip, craft, path):
    """Asserts that a path is legal, and gives its risk."""
    assert path[0] == trip.start and path[-2] == path[-1] == trip.destination
    (vx, vy), chance, total, burnt = trip.vector, rolls(trip, craft), 0, 0
    for turn in range(1, len(path)):
        x, y = path[turn]
        ax, ay = x - path[turn - 1][0] - vx, y - path[turn - 1][1] - vy
        vx, vy, burnt = vx + ax, vy + ay, burnt + length(ax, ay)
        assert (x, y) != (0, 0) and length(ax, ay) <= g_on(craft, trip.turn + turn)
        if turn < len(path) - 1:
            assert not path[turn - 1] == path[turn] == trip.destination
            total += chance(x, y, ax, ay)
    assert craft.reaction_mass is None or burnt <= craft.reaction_mass
    return Fraction(total, 216)


def least_risk(trip, craft, turns):
    """Of every route of exactly that many turns, or None."""
    chance, (end_x, end_y), tank = rolls(trip, craft), trip.destination, craft.reaction_mass
    most = g_on(craft, 1)
    states = {(*trip.start, *trip.vector, 0): 0}
    for turn in range(1, turns + 1):
        g, left, after = g_on(craft, trip.turn + turn), turns - turn, {}
        thrusts = [
            (ax, ay, length(ax, ay)) for ax in range(-g, g + 1) for ay in range(-g, g + 1) if length(ax, ay) <= g
        ]
        speed, reach = most * left, most * left * (left - 1) // 2
        for (x, y, vx, vy, burnt), risk in states.items():
            for ax, ay, burn in thrusts:
                u, v = vx + ax, vy + ay
                if max(abs(u), abs(v)) > speed or max(abs(x + u - end_x), abs(y + v - end_y)) > reach:
                    continue
                if (x + u, y + v) == (0, 0) or (tank is not None and burnt + burn + max(abs(u), abs(v)) > tank):
                    continue
                state = (x + u, y + v, u, v, 0 if tank is None else burnt + burn)
                cost = risk + (chance(x + u, y + v, ax, ay) if left else 0)
                after[state] = min(cost, after.get(state, cost))
        states = after
    return Fraction(min(states.values()), 216) if states else None


def frontier(trip, craft, last):
    found = []
    for turns in range(1, last + 1):
        risk = least_risk(trip, craft, turns)
        if risk is not None and (not found or risk < found[-1][1]):
            found.append((turns, risk))
    return found
