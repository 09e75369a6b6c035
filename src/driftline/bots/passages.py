"""The quickest way to a place from anywhere on the sheet, round gas giants and gently through debris."""

from functools import lru_cache

import numpy as np

from driftline.bots.captain.geometry import Array, Terrain, lengths, passes_within, terrain
from driftline.bots.navigation import TurnsToGo
from driftline.intercept.rules.grid import Square, Vector, distance, vectors_within
from driftline.intercept.rules.space import Space, without_rocks

_FASTEST = 6
_SPEEDS = 2 * _FASTEST + 1
_UNREACHED = 255
# What a state that the table lacks costs, beside its estimate.
_ASTRAY = 30

Arrivals = tuple[tuple[Square, Vector], ...]


def passage(space: Space, arrivals: Arrivals, g: int, in_debris: int, afar: TurnsToGo) -> TurnsToGo:
    """Turns to any of the `arrivals`, crossing debris no faster than `in_debris`. `afar` serves at higher speeds."""
    table, east, north = _table(without_rocks(space), arrivals, g, in_debris), space.sheet[0] // 2, space.sheet[1] // 2

    def turns(at: Square, vector: Vector) -> float:
        inside = abs(at[0]) <= east and abs(at[1]) <= north and distance(vector) <= _FASTEST
        exact = table.item(at[0] + east, at[1] + north, vector[0] + _FASTEST, vector[1] + _FASTEST) if inside else None
        if exact in (None, _UNREACHED):
            return _ASTRAY + afar(at, vector) + distance(vector)
        return float(exact + distance(vector) / 20)

    return turns


@lru_cache(maxsize=16)
def _table(space: Space, arrivals: Arrivals, g: int, in_debris: int) -> Array:
    """Turns from each square and vector, found by flying backwards from the arrivals."""
    ground = terrain(space)
    table = np.full((*space.sheet, _SPEEDS, _SPEEDS), _UNREACHED, np.uint8)
    offsets = np.array([[ground.east], [ground.north], [_FASTEST], [_FASTEST]])
    table[tuple(np.array([(*at, *vector) for at, vector in arrivals]).T + offsets)] = 0
    for turns in range(_UNREACHED - 1):
        x, y, vx, vy = np.array(np.unravel_index(np.flatnonzero(table == turns), table.shape)) - offsets
        if not len(x):
            break
        flown = _flyable(space, ground, x - vx, y - vy, vx, vy, in_debris)
        x, y, vx, vy = (x - vx)[flown], (y - vy)[flown], vx[flown], vy[flown]
        cells = ground.cells(x, y)
        vx, vy, grounded = vx - ground.pull_x[cells], vy - ground.pull_y[cells], ground.solid[cells]
        for thrust in vectors_within(g):
            before_x, before_y = vx - thrust[0], vy - thrust[1]
            # From a planet it can only have taken off.
            kept = lengths(before_x, before_y) <= np.where(grounded, 0, _FASTEST)
            states = tuple(np.array([x, y, before_x, before_y])[:, kept] + offsets)
            table[states] = np.minimum(table[states], turns + 1)
    return table


def _flyable(space: Space, ground: Terrain, x: Array, y: Array, vx: Array, vy: Array, in_debris: int) -> Array:
    found: Array = ~ground.beyond(x, y)
    for body in space.bodies:
        if body.giant:
            found &= lengths(x - body.at[0], y - body.at[1]) > body.solid
            found &= ~passes_within(body.at, 2 * max(0, body.solid - 1), x, y, vx, vy)
    for share in np.arange(1, _FASTEST + 1) / _FASTEST if space.debris else ():
        cells = ground.cells(x + np.rint(vx * share).astype(int), y + np.rint(vy * share).astype(int))
        found &= ~ground.debris[cells] | (lengths(vx, vy) <= in_debris)
    return found
