"""What a turn costs the sweep, in whole numbers: the rules' chances, spread over the squares that it may end on."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import lcm
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from driftline.core.errors import MalformedError
from driftline.intercept.rules.grid import AHEAD, Facing, Vector, octant
from driftline.voyage.planner.axis import Whole
from driftline.voyage.routes import Passage

Costs = NDArray[np.signedinteger[Any]]


class Sunward(NamedTuple):
    """The hot cells from which the star lies in one octant: their columns, which x have any, and their risk."""

    columns: slice
    hot: NDArray[np.bool_]
    risk: Costs


class Tariff(NamedTuple):
    """One turn's risks, by [distinct x, 1, y-state]. `place` is each x-state's distinct x."""

    place: NDArray[np.intp]
    coasting: Costs
    thrusting: Costs
    sunward: dict[Facing, Sunward]


class Prices:
    def __init__(self, passage: Passage, gs: Sequence[int]) -> None:
        chart = passage.chart
        ways = passage.cooling(False, "front"), passage.cooling(True, "side"), passage.cooling(True, "front")
        chances = [[passage.chance(heat, cooling) for heat in chart.heats] for cooling in ways]
        self._g = max(gs)
        self._bits = ((2 * self._g + 1) ** 2).bit_length()
        self.thrust_mask = (1 << self._bits) - 1
        self.thrust_type = np.min_scalar_type(self.thrust_mask)
        self._parts = lcm(*(chance.denominator for row in chances for chance in row))
        self._part = (2 * sum(gs) + 1) << self._bits
        certain = self._parts * self._part
        dearest = certain * (len(gs) + 1)
        if dearest >= 2**61:
            raise MalformedError("These damage tables give chances too fine for the planner to add up exactly.")
        # Two of `never` and a thrust must still fit.
        self.never = 2**29 if dearest < 2**29 else 2**61
        self._type = "int32" if dearest < 2**29 else "int64"
        # The star is a zone of its own, inside all the orbits.
        self._bounds = np.array([1, *chart.bounds])
        self._risks = np.array([[self.never, *(int(c * certain) for c in row)] for row in chances], self._type)

    def blank(self, height: int, depth: int, width: int) -> Costs:
        costs = np.empty((height + 1, depth, width + 1), self._type)
        costs[-1] = costs[:, :, -1] = self.never
        return costs

    def of_x(self, ax: int) -> int:
        return (abs(ax) << self._bits) + (ax + self._g) * (2 * self._g + 1)

    def of_y(self, ay: int) -> int:
        return (abs(ay) << self._bits) + ay + self._g

    def thrust_of(self, field: int) -> Vector:
        ax, ay = divmod(field, 2 * self._g + 1)
        return ax - self._g, ay - self._g

    def risk_of(self, cost: int) -> Fraction:
        return Fraction(cost // self._part, self._parts)

    def tariff(self, x_positions: Whole, y_positions: Whole) -> Tariff:
        xs, place = np.unique(x_positions, return_inverse=True)
        ys, column = np.unique(y_positions, return_inverse=True)
        zones = np.searchsorted(self._bounds, xs[:, None] ** 2 + ys**2, side="right")
        coasting, thrusting, facing_star = self._risks[:, zones]
        sunward = {}
        if (gains := facing_star < thrusting).any():
            step_x, step_y = _steps_to_star(xs, ys)
            for facing, (x, y) in AHEAD.items():
                cells = gains & (step_x == x) & (step_y == y)
                if len(used := np.flatnonzero(cells.any(axis=0))):
                    columns = slice(*np.searchsorted(column, [used[0], used[-1] + 1]))
                    risk = np.where(cells, facing_star, self.never).take(column[columns], axis=1)[:, None]
                    sunward[facing] = Sunward(columns, cells.any(axis=1), risk)
        return Tariff(place, coasting.take(column, axis=1)[:, None], thrusting.take(column, axis=1)[:, None], sunward)


def _steps_to_star(xs: Whole, ys: Whole) -> tuple[Whole, Whole]:
    """The step along the octant from each square to the star."""
    x, y = xs[:, None], ys[None, :]
    level = np.abs(y) < np.array([_off_axis(abs(int(far))) for far in xs])[:, None]
    upright = np.abs(x) < np.array([_off_axis(abs(int(far))) for far in ys])
    return np.where(upright, 0, -np.sign(x)), np.where(level, 0, -np.sign(y))


@cache
def _off_axis(far: int) -> int:
    """The least step aside that takes a square this far along an axis out of that axis's octant."""
    return bisect_left(range(far), True, key=lambda aside: octant((far, aside)) != "e")
