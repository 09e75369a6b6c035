"""One axis of a trip: the (position, velocity) pairs that can be reached from the start and still land on time.

At each velocity those positions are one unbroken run, so the pairs can be counted before any is made.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Whole = NDArray[np.int64]

_NOWHERE = -(10**9)
# Reaction mass only narrows the runs, so it is left out where its tables would be larger than this.
_LARGEST_TABLES = 1_000_000


class States(NamedTuple):
    """A turn's pairs, in order of position.

    `before[g + thrust]` is the index of the pair that each came from by that thrust, or one past the last for none.
    """

    position: Whole
    velocity: Whole
    before: Whole


class Axis:
    """`gs` is the G of each turn. Turn 0 is the start, and after the last the ship is at rest on `end`."""

    def __init__(self, start: int, velocity: int, end: int, gs: Sequence[int], fuel: int | None) -> None:
        self._gs = gs
        top = max(abs(velocity), (abs(velocity) + min(sum(gs), sum(gs) if fuel is None else fuel)) // 2)
        self._velocities = np.arange(-top, top + 1)
        if fuel is not None and (fuel + 1) * len(gs) * len(self._velocities) > _LARGEST_TABLES:
            fuel = None
        ahead = self._reach(velocity, gs, fuel)
        behind = reversed(list(self._reach(0, gs[::-1], fuel)))
        runs = [self._run(start, end, *tables) for tables in zip(ahead, behind, strict=True)]
        self._lowest = [lowest for lowest, _ in runs]
        self._lengths = [length for _, length in runs]
        self.counts = [int(length.sum()) for length in self._lengths]

    def _reach(self, velocity: int, gs: Sequence[int], fuel: int | None) -> Iterator[Whole]:
        """For each turn, how far the ship can be from where it had `velocity`: by [way, fuel allowed, velocity]."""
        moves = np.stack([self._velocities, -self._velocities])[:, None, :]
        width, depth = len(self._velocities), 1 if fuel is None else fuel + 1
        table = np.full((2, depth, width), _NOWHERE)
        table[:, :, velocity + width // 2] = 0
        yield table
        for g in gs:
            best = table.copy()
            for thrust in range(1, min(g, width - 1, g if fuel is None else fuel) + 1):
                burn = 0 if fuel is None else thrust
                source, target = table[:, : depth - burn], best[:, burn:]
                np.maximum(target[..., thrust:], source[..., :-thrust], out=target[..., thrust:])
                np.maximum(target[..., :-thrust], source[..., thrust:], out=target[..., :-thrust])
            table = best + moves
            yield table

    def _run(self, start: int, end: int, ahead: Whole, behind: Whole) -> tuple[Whole, Whole]:
        """The first position of each velocity's run, and its length."""
        # Flown backwards from the landing, a move is counted on the other side of its turn: hence the velocities.
        # What one half of the trip may burn the other may not: hence the reversal.
        highest = np.minimum(start + ahead[0], end + self._velocities + behind[1, ::-1])
        lowest = np.maximum(start - ahead[1], end + self._velocities - behind[0, ::-1])
        met = lowest <= highest
        lowest = np.where(met, lowest, -_NOWHERE).min(axis=0)
        return lowest, np.maximum(np.where(met, highest, _NOWHERE).max(axis=0) - lowest + 1, 0)

    def turns(self) -> Iterator[States]:
        """The pairs of turn 0, turn 1 and so on."""
        rank = np.zeros(1, np.int64)
        for turn, (lowest, lengths) in enumerate(zip(self._lowest, self._lengths, strict=True)):
            run = np.repeat(np.arange(len(lengths)), lengths)
            position = lowest[run] + np.arange(len(run)) - _firsts(lengths)[run]
            order = np.argsort(position, kind="stable")
            run, position = run[order], position[order]
            before = self._before(turn, run, position, rank) if turn else np.empty((0, len(run)), np.int64)
            yield States(position, self._velocities[run], before)
            rank = np.append(np.argsort(order), len(order))

    def _before(self, turn: int, run: Whole, position: Whole, rank: Whole) -> Whole:
        g, lowest, lengths = self._gs[turn - 1], self._lowest[turn - 1], self._lengths[turn - 1]
        wanted = run - np.arange(-g, g + 1)[:, None]
        earlier = wanted.clip(0, len(lengths) - 1)
        along = position - self._velocities[run] - lowest[earlier]
        exists = (wanted == earlier) & (along >= 0) & (along < lengths[earlier])
        return rank[np.where(exists, _firsts(lengths)[earlier] + along, -1)]


def _firsts(lengths: Whole) -> Whole:
    firsts: Whole = lengths.cumsum() - lengths
    return firsts


def least_turns(gap: int, velocity: int, gs: Sequence[int], fuel: int | None) -> int:
    """No fewer turns can cross the gap and stop. One more than there are `gs` if they cannot."""

    def can_cross(turns: int) -> bool:
        # On each turn the speed is at most what can have been gained, can still be lost, and the fuel pays for.
        gained, total = np.cumsum(gs[:turns]), sum(gs[:turns])
        for way in 1, -1:
            speeds = np.minimum(way * velocity + gained, total - gained)
            if fuel is not None:
                speeds = np.minimum(speeds, (fuel + way * velocity) // 2)
            if speeds.sum() < way * gap:
                return False
        return abs(velocity) <= min(total, total if fuel is None else fuel)

    return next((turns for turns in range(1, len(gs) + 1) if can_cross(turns)), len(gs) + 1)
