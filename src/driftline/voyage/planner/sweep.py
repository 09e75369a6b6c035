"""The least risk of every state, turn by turn, as a matrix of x-states by y-states.

A cost is one whole number with three fields, so that one `minimum` compares them in order: the risk, the effort that
breaks ties towards gentle routes, and the last thrust, which is kept for tracing the route back.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from driftline.intercept.rules.grid import Facing, Square, Vector, distance, octant, vectors_within
from driftline.voyage.planner.axis import Axis, States
from driftline.voyage.planner.prices import Costs, Prices, Tariff
from driftline.voyage.routes import Passage

# Rows are advanced in blocks of about this many cells, which stay in the processor's cache.
_BLOCK = 60_000


class Sweep:
    """Every route of up to `turns` turns. Its size is known before it runs."""

    def __init__(self, passage: Passage, turns: int) -> None:
        trip = passage.trip
        self.passage, self.turns = passage, turns
        self._gs = [passage.g(turn) for turn in range(1, turns + 1)]
        # A tank that outlasts full thrust all the way is no limit.
        self.fuel = passage.fuel if passage.fuel is not None and passage.fuel < sum(self._gs) else None
        self._axes = [Axis(trip.start[i], trip.vector[i], trip.destination[i], self._gs, self.fuel) for i in (0, 1)]
        self.cells = [x * y for x, y in zip(*(axis.counts for axis in self._axes), strict=True)]

    def landings(self, count_fuel: bool) -> Iterator[tuple[list[Square], Fraction]]:
        """For each number of turns that can end in a landing, the squares of a route of least risk, and that risk."""
        if not all(self.cells):
            return
        fuel = self.fuel if count_fuel else None
        prices = Prices(self.passage, self._gs)
        # The middle index is the fuel that may have been burnt. The last row and column are "no such state".
        costs = prices.blank(1, 1 if fuel is None else fuel + 1, 1)
        costs[0, :, 0] = 0
        history: list[tuple[States, States, NDArray[Any]]] = []
        states = zip(*(axis.turns() for axis in self._axes), strict=True)
        for turn, (xs, ys) in enumerate(islice(states, self.turns)):
            thrusts: NDArray[Any] = np.empty(0)
            if turn:
                costs, thrusts = _advance(prices, costs, xs, ys, self._gs[turn - 1], fuel is not None)
            history.append((xs, ys, thrusts))
            if (turn or self.passage.trip.turn) and (last := self._best_last(prices, costs, xs, ys, turn, fuel)):
                squares = _trace(prices, history, *last, fuel is not None)
                yield [*squares, self.passage.trip.destination], prices.risk_of(int(costs[last]))

    def _best_last(
        self, prices: Prices, costs: Costs, xs: States, ys: States, turn: int, fuel: int | None
    ) -> tuple[int, int, int] | None:
        """The cheapest cell on the destination from which the next turn can stop."""
        x, y = self.passage.trip.destination
        rows = {int(xs.velocity[row]): int(row) for row in np.flatnonzero(xs.position == x)}
        columns = {int(ys.velocity[column]): int(column) for column in np.flatnonzero(ys.position == y)}
        best, least = None, prices.never
        for vx, vy in vectors_within(min(self._gs[turn], self._gs[turn] if fuel is None else fuel)):
            if vx in rows and vy in columns:
                cell = rows[vx], 0 if fuel is None else fuel - distance((vx, vy)), columns[vy]
                if (cost := int(costs[cell]) + prices.of_x(vx) + prices.of_y(vy)) < least:
                    best, least = cell, cost
        return best


def _trace(
    prices: Prices, history: list[tuple[States, States, NDArray[Any]]], row: int, fuel: int, column: int, burns: bool
) -> list[Square]:
    squares = []
    for xs, ys, thrusts in history[:0:-1]:
        squares.append((int(xs.position[row]), int(ys.position[column])))
        thrust, g = prices.thrust_of(int(thrusts[row, fuel, column])), len(xs.before) // 2
        row, column = xs.before[g + thrust[0], row], ys.before[g + thrust[1], column]
        fuel -= distance(thrust) if burns else 0
    return squares[::-1]


def _advance(prices: Prices, costs: Costs, xs: States, ys: States, g: int, burns: bool) -> tuple[Costs, NDArray[Any]]:
    """The next turn's costs, and the thrust that gave each."""
    height, depth, width = len(xs.position), costs.shape[1], len(ys.position)
    after = prices.blank(height, depth, width)
    thrusts = np.empty((height, depth, width), prices.thrust_type)
    tariff = prices.tariff(xs.position, ys.position)
    step = max(1, _BLOCK // (depth * max(width, costs.shape[2])))
    for first in range(0, height, step):
        rows = slice(first, min(first + step, height))
        best = _Block(prices, costs, xs, ys, g, rows, burns).cheapest(tariff)
        np.minimum(best, prices.never, out=best)
        np.bitwise_and(best, prices.thrust_mask, out=thrusts[rows], casting="unsafe")
        np.bitwise_and(best, ~prices.thrust_mask, out=after[rows, :, :-1])
    return after, thrusts


class _Block:
    """Some rows of one turn. A thrust is two gathers: rows for its x, which all share, and then columns for its y."""

    def __init__(self, prices: Prices, costs: Costs, xs: States, ys: States, g: int, rows: slice, burns: bool) -> None:
        self._prices, self._ys, self._g, self._rows, self._burns = prices, ys, g, rows, burns
        self._most = min(g, costs.shape[1] - 1) if burns else g
        self._by_x = {}
        for ax in range(-self._most, self._most + 1):
            self._by_x[ax] = costs.take(xs.before[g + ax, rows], axis=0)
            self._by_x[ax] += prices.of_x(ax)

    def cheapest(self, tariff: Tariff) -> Costs:
        places = tariff.place[self._rows]
        best = self._by_y(self._by_x[0], 0)
        best += tariff.coasting[places]
        self._any_thrust(best, tariff.thrusting[places])
        self._sunward_thrust(best, tariff, places)
        return best

    def _by_y(self, by_x: Costs, ay: int, columns: slice = slice(None)) -> Costs:
        gathered = by_x.take(self._ys.before[self._g + ay, columns], axis=2, mode="clip")
        gathered += self._prices.of_y(ay)
        return gathered

    def _lower(self, best: Costs, costs: Costs, burn: int) -> None:
        """Take `costs` where they are less, with `burn` more fuel allowed."""
        if self._burns:
            best, costs = best[:, burn:], costs[:, : costs.shape[1] - burn]
        np.minimum(best, costs, out=best)

    def _any_thrust(self, best: Costs, risk: Costs) -> None:
        # The thrusts of one y are a run of x either side of 0, so each run's least serves them all.
        runs = [self._by_x[0]]
        for ax in range(1, self._most + 1):
            runs.append(np.minimum(np.minimum(runs[-1], self._by_x[ax]), self._by_x[-ax]))
        for burn in range(1, self._most + 1) if self._burns else [self._most]:
            widest = {ay: ax for ax, ay in sorted(vectors_within(burn))}
            least = self._by_y(runs[widest.pop(0)], 0)
            for ay, ax in widest.items():
                np.minimum(least, self._by_y(runs[ax], ay), out=least)
            least += risk
            self._lower(best, least, burn)

    def _sunward_thrust(self, best: Costs, tariff: Tariff, places: NDArray[np.intp]) -> None:
        for facing, (columns, hot, risk) in tariff.sunward.items():
            if not hot[places].any():
                continue
            here = risk[places]
            for thrust in _thrusts_towards(facing, self._most):
                costs = self._by_y(self._by_x[thrust[0]], thrust[1], columns)
                costs += here
                self._lower(best[:, :, columns], costs, distance(thrust))


@cache
def _thrusts_towards(facing: Facing, g: int) -> list[Vector]:
    return [thrust for thrust in vectors_within(g)[1:] if octant(thrust) == facing]
