"""How many turns a journey has left to run, judged from a square and a vector."""

from collections.abc import Callable
from functools import lru_cache
from math import hypot, sqrt

from driftline.intercept.rules.courses import can_recover
from driftline.intercept.rules.grid import ZERO, Square, Vector, distance, minus, plus, vectors_within
from driftline.intercept.rules.movement import ending_of
from driftline.intercept.rules.space import Body, Space, drift, without_rocks

TurnsToGo = Callable[[Square, Vector], float]
_Approaches = dict[tuple[Square, Vector], int]

# Plans use this share of the drive, which leaves some for gravity and for a poor Pilot task.
_THROTTLE = 0.75
_FASTEST_APPROACH = 5
_ENOUGH_APPROACHES = 2500
_SKIMMING_SPEEDS = (2, 3)


@lru_cache(maxsize=32)
def _axis(g: float) -> Callable[[int, int], float]:
    """Turns along one axis: burn towards the goal, then brake so as to stop on it."""

    @lru_cache(maxsize=4096)
    def turns(gap: int, speed: int) -> float:
        ahead = gap + speed / 2
        if speed * abs(speed) > 2 * g * ahead:
            ahead, speed = -ahead, -speed
        return (2 * sqrt(speed * speed / 2 + g * ahead) - speed) / g

    return turns


def _usable(g: float) -> float:
    return max(g * _THROTTLE, 0.25)


def meeting(place: Square, going: Vector, g: float) -> TurnsToGo:
    """Matching square and vector with something that ends this turn on `place`."""
    (x, y), (dx, dy), along = place, going, _axis(_usable(g))
    return lambda at, vector: hypot(along(x - at[0], vector[0] - dx), along(y - at[1], vector[1] - dy))


def _run(gap: float, speed: float, g: float) -> float:
    """Turns to cover a gap with no need to stop."""
    return gap / 100 if gap <= 0 else (sqrt(speed * speed + 2 * g * gap) - speed) / g


def leaving_sheet(space: Space, g: float) -> TurnsToGo:
    east, north, usable = space.sheet[0] // 2 + 1, space.sheet[1] // 2 + 1, _usable(g)
    return lambda at, vector: min(
        _run(edge - way * at[axis], way * vector[axis], usable)
        for axis, edge in enumerate((east, north))
        for way in (1, -1)
    )


def leaving_limits(space: Space, g: float, fancy: Vector) -> TurnsToGo:
    """Passing every body's jump limit. Of equal ways out, it takes the one nearest its `fancy`."""

    def turns(at: Square, vector: Vector) -> float:
        most = 0.0
        for body in space.bodies:
            away = distance(at, body.at)
            most = max(most, _run(body.jump_limit - away, distance(plus(at, vector), body.at) - away, _usable(g)))
        return most - (2 * fancy[0] + fancy[1]) * vector[0] / 1e4 - (2 * fancy[1] - fancy[0]) * vector[1] / 1e4

    return turns


def landing(space: Space, planet: Body, g: float) -> TurnsToGo:
    if planet.rock:
        return meeting(planet.at, planet.vector, g)
    steady = min(max(int(g), 1), 2)
    return _by_approach(_landings(without_rocks(space), planet, steady), meeting(planet.at, ZERO, g))


def skimming(space: Space, giant: Body, start: Square, g: float) -> TurnsToGo:
    """Entering the atmosphere band at a speed that fills the scoops and spares the hull."""
    nearest = min(_band(giant), key=lambda square: hypot(*minus(square, start)))
    return _by_approach(_dips(without_rocks(space), giant, min(max(int(g), 1), 2)), meeting(nearest, ZERO, g))


def _by_approach(approaches: _Approaches, afar: TurnsToGo) -> TurnsToGo:
    """Gravity spoils an estimate close in, so the last turns are looked up exactly."""
    beyond = next(reversed(approaches.values()), 0) + 1

    def turns(at: Square, vector: Vector) -> float:
        exact = approaches.get((at, vector))
        return max(beyond, afar(at, vector)) + afar(at, vector) / 10 if exact is None else exact + distance(vector) / 20

    return turns


def _band(giant: Body) -> list[Square]:
    band = giant.band or giant.solid + 1
    return [plus(giant.at, offset) for offset in vectors_within(band) if distance(offset) > giant.solid]


@lru_cache(maxsize=16)
def _landings(space: Space, planet: Body, g: int) -> _Approaches:
    # Air will stop a ship that its drive would not.
    speeds = vectors_within(2 if planet.air else g)[1:]
    return _approaches(space, [(planet.at, vector) for vector in speeds], g)


@lru_cache(maxsize=16)
def _dips(space: Space, giant: Body, g: int) -> _Approaches:
    entries = [
        (square, vector)
        for square in _band(giant)
        for vector in vectors_within(max(_SKIMMING_SPEEDS))
        if distance(vector) in _SKIMMING_SPEEDS and can_recover(space, square, vector, g)
    ]
    return _approaches(space, entries, g)


def _approaches(space: Space, arrivals: list[tuple[Square, Vector]], g: int) -> _Approaches:
    """Turns from each square and vector to one of these, found by flying backwards from them."""
    found, turns = dict.fromkeys(arrivals, 0), 0
    while arrivals and len(found) < _ENOUGH_APPROACHES:
        turns += 1
        earlier = []
        for at, vector in arrivals:
            last = minus(at, vector)
            if ending_of(space, last, last) != "flying" or ending_of(space, last, at) == "swallowed":
                continue
            unpulled = minus(at, drift(space, last, ZERO).at)
            for thrust in vectors_within(g):
                state = last, minus(unpulled, thrust)
                if state not in found and distance(state[1]) <= _FASTEST_APPROACH:
                    found[state] = turns
                    earlier.append(state)
        arrivals = earlier
    return found
