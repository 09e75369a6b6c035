"""Exact chances, as fractions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb, sqrt
from types import MappingProxyType
from typing import TypeVar

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)

Distribution = Mapping[T, Fraction]


@lru_cache(maxsize=512)
def dice_odds(count: int, sides: int = 6, keep: int | None = None, lowest: bool = False) -> Distribution[int]:
    """The sum of `count` dice, or of the highest (or lowest) `keep` of them, in rising order."""
    ways = _sum_ways(count, sides) if keep is None or keep >= count else _kept_ways(count, sides, keep, lowest)
    outcomes = sides**count
    return MappingProxyType({total: Fraction(ways[total], outcomes) for total in sorted(ways)})


def _sum_ways(count: int, sides: int) -> dict[int, int]:
    ways = [1]
    for _ in range(count):
        running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [high - low for low, high in zip(running, running[sides:], strict=False)]
    return dict(enumerate(ways, start=count))


def _kept_ways(count: int, sides: int, keep: int, lowest: bool) -> dict[int, int]:
    """Deal the dice to the faces from best to worst, until enough are kept."""
    done: Counter[int] = Counter()
    dealing = Counter({(0, 0): 1})
    faces = range(1, sides + 1) if lowest else range(sides, 0, -1)
    for index, face in enumerate(faces):
        worse = sides - index - 1
        following: Counter[tuple[int, int]] = Counter()
        for (dealt, total), ways in dealing.items():
            left, wanted = count - dealt, keep - dealt
            filling = (worse + 1) ** left
            for showing in range(wanted):
                choices = comb(left, showing)
                following[dealt + showing, total + showing * face] += ways * choices
                filling -= choices * worse ** (left - showing)
            done[total + wanted * face] += ways * filling
        dealing = following
    return {total: ways for total, ways in done.items() if ways}


def mapped(odds: Distribution[T], outcome: Callable[[T], U]) -> dict[U, Fraction]:
    """The odds of `outcome(value)`."""
    result: dict[U, Fraction] = defaultdict(Fraction)
    for value, chance in odds.items():
        result[outcome(value)] += chance
    return dict(result)


def chained(odds: Distribution[T], then: Callable[[T], Distribution[U]]) -> dict[U, Fraction]:
    """The odds of a second roll that depends on the first."""
    result: dict[U, Fraction] = defaultdict(Fraction)
    for value, chance in odds.items():
        for later, later_chance in then(value).items():
            result[later] += chance * later_chance
    return dict(result)


def chance_of(odds: Distribution[T], wanted: Callable[[T], bool]) -> Fraction:
    return sum((chance for value, chance in odds.items() if wanted(value)), Fraction(0))


def mean(odds: Distribution[int]) -> Fraction:
    return sum((value * chance for value, chance in odds.items()), Fraction(0))


def percent(chance: Fraction | float) -> str:
    """A chance for people. Only the impossible is 0%, and only the certain 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    if 0.99 < chance < 1:
        return ">99%"
    return f"{float(chance):.0%}"


def wilson_interval(successes: float, trials: int) -> tuple[float, float]:
    """The 95% interval of a simulated rate."""
    if not trials:
        return 0.0, 1.0
    z = 1.96
    rate, spread = successes / trials, z * z / trials
    centre = (rate + spread / 2) / (1 + spread)
    half = z * sqrt(rate * (1 - rate) / trials + spread / (4 * trials)) / (1 + spread)
    return max(0.0, centre - half), min(1.0, centre + half)
