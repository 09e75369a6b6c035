"""Looking ahead: where a coasting ship goes, and whether a moving one can still be saved."""

from functools import lru_cache
from typing import NamedTuple

from driftline.intercept.rules.grid import ZERO, Facing, Square, Vector, minus, plus, vectors_within
from driftline.intercept.rules.helm import floats_against
from driftline.intercept.rules.movement import Ending, ending_of
from driftline.intercept.rules.space import Space, body_at, drift
from driftline.intercept.rules.terms import Lander

_HORIZON = 5
# Harder manoeuvres than this are left out of the search, which would grow with the square of the G.
_MOST_SEARCHED_G = 4


class Coast(NamedTuple):
    path: tuple[Square, ...]
    ending: Ending


def coast(space: Space, at: Square, vector: Vector, turns: int, floater: tuple[Lander, Facing] | None = None) -> Coast:
    """The squares that a ship drifts to, until it runs into something. With a `floater` it floats whenever it may."""
    path: list[Square] = []
    ending: Ending = "flying"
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


def can_recover(space: Space, at: Square, vector: Vector, g: int) -> bool:
    """A ship here, with this G in any direction, can keep clear of bodies and edges for the next few turns."""
    return _survives(space, at, vector, min(g, _MOST_SEARCHED_G), _HORIZON)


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
