"""Looking ahead: where a coasting ship goes, and whether a moving one can still be saved."""

from functools import lru_cache
from typing import NamedTuple

from driftline.intercept.rules.grid import ZERO, Facing, Square, Vector, distance, minus, plus, vectors_within
from driftline.intercept.rules.helm import floats_against
from driftline.intercept.rules.movement import Ending, ending_of
from driftline.intercept.rules.space import Space, air_at, body_at, drift, field_at, without_rocks
from driftline.intercept.rules.terms import Lander

_HORIZON = 5
_FASTEST_ORBIT = 7
_LONGEST_ORBIT = 1000
# Harder manoeuvres than this are left out of the search, which would grow with the square of the G.
_MOST_SEARCHED_G = 4


class Coast(NamedTuple):
    path: tuple[Square, ...]
    ending: Ending


def coast(space: Space, at: Square, vector: Vector, turns: int, floater: tuple[Lander, Facing] | None = None) -> Coast:
    """The squares that a ship drifts to, until it runs into something. With a `floater` it floats whenever it may."""
    path: list[Square] = []
    ending: Ending = "flying"
    space = without_rocks(space)
    for _ in range(turns):
        if body_at(space, at):
            ending = "landed" if vector == ZERO else "crashed"
            break
        drifted = drift(space, at, vector)
        floats = floater and drifted.pull and floats_against(*floater, drifted.pull)
        end = drifted.straight if floats else drifted.at
        ending = ending_of(space, at, end)
        at, vector = end, minus(end, at)
        path.append(at)
        if ending in ("swallowed", "off-sheet"):
            break
    return Coast(tuple(path), ending)


@lru_cache(maxsize=256)
def orbit_through(space: Space, at: Square, wanted: Vector = ZERO) -> Vector | None:
    """The vector of the roundest orbit from this square that stays clear of air, bodies and edges for ever.

    `wanted` itself, if it gives such an orbit. Of the two ways round, it takes the nearer to `wanted`.
    """
    body = field_at(space, at)
    if body is None or body_at(space, at):
        return None
    spreads = {vector: _spread(space, body.at, at, vector) for vector in (wanted, *vectors_within(_FASTEST_ORBIT))}
    if spreads[wanted] is not None:
        return wanted
    closed = [(spread, distance(vector, wanted), vector) for vector, spread in spreads.items() if spread is not None]
    return min(closed)[-1] if closed else None


def _spread(space: Space, centre: Square, at: Square, vector: Vector) -> int | None:
    """An orbit's greatest distance less its least. None if it does not close."""
    flown: set[tuple[Square, Vector]] = set()
    while (at, vector) not in flown:
        flown.add((at, vector))
        end = drift(space, at, vector).at
        if ending_of(space, at, end) != "flying" or air_at(space, end) or len(flown) > _LONGEST_ORBIT:
            return None
        at, vector = end, minus(end, at)
    distances = [distance(square, centre) for square, _ in flown]
    return max(distances) - min(distances)


@lru_cache(maxsize=8192)
def can_recover(space: Space, at: Square, vector: Vector, g: int) -> bool:
    """A ship here, with this G in any direction, can keep clear of bodies and edges for the next few turns."""
    return _survives(without_rocks(space), at, vector, min(g, _MOST_SEARCHED_G), _HORIZON)


@lru_cache(maxsize=50_000)
def _survives(space: Space, at: Square, vector: Vector, g: int, turns: int) -> bool:
    if g and not _can_stop_on_sheet(space, at, vector, g):
        return False
    if not turns or (g and vector == ZERO):
        return True
    start = drift(space, at, vector).at
    for move in _slowest_first(minus(start, at), g):
        end = plus(at, move)
        if ending_of(space, at, end) == "flying" and _survives(space, end, move, g, turns - 1):
            return True
    return False


@lru_cache(maxsize=4096)
def _slowest_first(drifting: Vector, g: int) -> list[Vector]:
    return sorted((plus(drifting, thrust) for thrust in vectors_within(g)), key=lambda it: it[0] ** 2 + it[1] ** 2)


def _can_stop_on_sheet(space: Space, at: Square, vector: Vector, g: int) -> bool:
    width, height = space.sheet
    return 2 * abs(at[0] + _overrun(vector[0], g)) <= width and 2 * abs(at[1] + _overrun(vector[1], g)) <= height


@lru_cache(maxsize=1024)
def _overrun(speed: int, g: int) -> int:
    """How far a ship goes on along one axis while it brakes."""
    braking = sum(range(abs(speed) - g, 0, -g))
    return braking if speed > 0 else -braking
