"""The fastest route at its least risk, and then each slower route that is safer than every faster one."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count, islice, takewhile

from driftline.core.errors import IllegalError, MalformedError
from driftline.intercept.rules.grid import Square, Vector, vectors_within
from driftline.voyage.planner.axis import least_turns
from driftline.voyage.planner.sweep import Sweep
from driftline.voyage.routes import MOST_EXTRA, MOST_TURNS, Gap, Passage, Plan, Route

__all__ = ["USUAL_EXTRA", "Planner", "TooLargeError", "gap_to_best", "plan"]

USUAL_EXTRA = 8

# A search's size is its states on one turn, its states on all turns, and those times the passes that each takes.
MOST_IN_A_TURN = 30_000_000
MOST_STATES = 250_000_000
MOST_WORK = 10_000_000_000
# The share of those that a search may take when nobody asked for a number of turns.
_UNASKED = 0.1


class TooLargeError(MalformedError):
    """The search is beyond the planner's limits."""


class Planner:
    """`routes` gives each route as soon as it is proven, and `plan` is what has been found so far."""

    def __init__(self, passage: Passage) -> None:
        passage.check()
        self._passage = passage
        self._found: list[Route] = []
        self._searched, self._safest = _too_few_turns(passage), False

    @property
    def plan(self) -> Plan:
        return Plan(tuple(self._found), self._searched, self._safest)

    def routes(
        self, extra: int | None = None, *, within: int = USUAL_EXTRA, until: int | None = None
    ) -> Iterator[Route]:
        """Search `extra` turns past the fastest route, or refuse if that is too much work.

        Without it, search `within` that many turns of the fastest, or `until` so many in all, while the work is small.
        """
        if extra is not None and not 0 <= extra <= MOST_EXTRA:
            raise MalformedError(f"The search may go 0 to {MOST_EXTRA} turns past the fastest route, not {extra}.")
        self.find_fastest()
        fastest = self._found[0].turns
        last = min(fastest + extra if extra is not None else until or fastest + within, MOST_TURNS)
        self._trim(last)
        if extra and not self._safest:
            self._check_extra(fastest, last)
        yield from self._found
        while not self._safest and self._searched < last:
            known = len(self._found)
            try:
                self._extend(fastest, last, _UNASKED if extra is None else 1)
            except TooLargeError:
                if extra is None:
                    return
                raise
            yield from self._found[known:]

    def find_fastest(self) -> None:
        least = self._searched + 1
        while not self._found:
            if self._searched >= MOST_TURNS:
                tank = self._passage.craft.reaction_mass
                on = "" if self._passage.fuel is None else f" on {tank} G-turns of reaction mass"
                raise IllegalError(f"No route lands within the limit of {MOST_TURNS} turns{on}.")
            self._extend(least, MOST_TURNS, 1)

    def _trim(self, last: int) -> None:
        """The search for the fastest route may have looked further than was asked."""
        if self._found[-1].turns > max(last, self._found[0].turns):
            self._found = [self._found[0], *(route for route in self._found[1:] if route.turns <= last)]
            self._searched, self._safest = max(last, self._found[0].turns), False

    def _check_extra(self, fastest: int, last: int) -> None:
        if _load(Sweep(self._passage, last), False) > 1:
            fits = takewhile(lambda turns: _load(Sweep(self._passage, turns), False) <= 1, count(fastest + 1))
            raise TooLargeError(
                f"Searching {last - fastest} turns past this trip's fastest route is beyond the planner's limit. "
                f"The most that fits is {len(list(fits))}."
            )

    def _extend(self, first: int, last: int, share: float) -> None:
        """One sweep answers for every shorter route as well, so the steps lengthen as the search goes on."""
        step = max(1, (self._searched + 1 - first) // 2)
        try:
            self._sweep(min(self._searched + step, last), share)
        except TooLargeError:
            if step == 1:
                raise
            self._sweep(self._searched + 1, share)

    def _sweep(self, turns: int, share: float) -> None:
        sweep = Sweep(self._passage, turns)
        try:
            # Most tanks never run dry, and a sweep that leaves fuel out is many times smaller.
            self._found += self._safer(sweep, False, share)
        except IllegalError:
            self._found += self._safer(sweep, True, share)
        self._searched = turns
        self._safest = bool(self._found) and self._found[-1].risk <= _least_risk(self._passage, turns + 1)

    def _safer(self, sweep: Sweep, count_fuel: bool, share: float) -> list[Route]:
        if (load := _load(sweep, count_fuel)) > share:
            hint = " Try the outer map." if self._passage.trip.map == "inner" else ""
            raise TooLargeError(f"This trip needs {load / share:,.1f} times the planner's limit of work.{hint}")
        routes: list[Route] = []
        least = self._found[-1].risk if self._found else None
        for squares, risk in sweep.landings(count_fuel):
            if len(squares) > self._searched and (least is None or risk < least):
                routes.append(self._passage.route(squares))
                least = risk
        return routes


def plan(passage: Passage, extra: int | None = None, *, within: int = USUAL_EXTRA, until: int | None = None) -> Plan:
    """The whole answer of `Planner.routes` at once."""
    planner = Planner(passage)
    list(planner.routes(extra, within=within, until=until))
    return planner.plan


def gap_to_best(passage: Passage, route: Route) -> Gap:
    found = plan(passage, until=route.turns)
    best = route if route.risk < found.routes[-1].risk else found.routes[-1]
    proven = found.safest or found.searched >= route.turns
    return Gap(route.turns - found.routes[0].turns, route.risk - best.risk, route.turns - best.turns, best, proven)


def _load(sweep: Sweep, count_fuel: bool) -> float:
    """A sweep's size, where 1 is the limit."""
    g = max(1, sweep.passage.g(1), round(sweep.passage.craft.g + 0.25))
    depth = (sweep.fuel or 0) + 1 if count_fuel else 1
    passes = 8 + 8 * g + g * g * (3 if count_fuel else 1)
    states = sum(sweep.cells) * depth
    return max(max(sweep.cells) * depth / MOST_IN_A_TURN, states / MOST_STATES, states * passes / MOST_WORK)


def _too_few_turns(passage: Passage) -> int:
    """The most turns in which the ship surely cannot land, judging each axis and each diagonal alone."""
    trip, gs = passage.trip, [passage.g(turn) for turn in range(1, MOST_TURNS + 1)]
    least = 1
    for x, y in (1, 0), (0, 1), (1, 1), (1, -1):
        gap = (trip.destination[0] - trip.start[0]) * x + (trip.destination[1] - trip.start[1]) * y
        along = {g: max(ax * x + ay * y for ax, ay in vectors_within(g)) for g in set(gs)}
        fuel = None if passage.fuel is None else passage.fuel * (abs(x) + abs(y))
        least = max(least, least_turns(gap, trip.vector[0] * x + trip.vector[1] * y, [along[g] for g in gs], fuel))
    return least - 1


def _least_risk(passage: Passage, turns: int) -> Fraction:
    """A floor under every route of this many turns or more: a ship is slow near both ends, and cannot be far away."""
    trip, cooling = passage.trip, passage.cooling(False, "front")
    thrusts = vectors_within(max(passage.g(turn) for turn in range(1, 5)))

    def near(square: Square, vector: Vector, first: int) -> Iterator[Fraction]:
        for turn in count(first):
            x, y, reach = square[0] + turn * vector[0], square[1] + turn * vector[1], turn * (turn + 1) // 2
            yield passage.chance(
                min(passage.chart.heat((x + reach * ax, y + reach * ay)) for ax, ay in thrusts), cooling
            )

    rolls = [*islice(takewhile(bool, near(trip.destination, (0, 0), 0)), turns - 1)]
    rolls += islice(takewhile(bool, near(trip.start, trip.vector, 1)), turns - 1 - len(rolls))
    return sum(rolls, Fraction(0))
