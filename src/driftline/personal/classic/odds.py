"""The exact odds of what one wound leaves."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod

from driftline.core.errors import MalformedError
from driftline.core.odds import Distribution, chained, dice_odds, mapped
from driftline.personal.classic.damage import Damage, best_stats
from driftline.personal.classic.stats import Stats, living, lowered

MOST_DICE_FOR_ODDS = 16
DEAD: Stats = (0, 0, 0)
_FACES = range(1, 7)

# Stats, and the stat that first blood is falling on: None once it has reached zero.
_Bleeding = tuple[Stats, int | None]


def stats_odds(stats: Stats, damage: Damage, first_blood: bool) -> Distribution[Stats]:
    """A later wound is placed by the automatic choice."""
    if damage.dice > MOST_DICE_FOR_ODDS:
        raise MalformedError(f"Exact odds take at most {MOST_DICE_FOR_ODDS} damage dice, not {damage.dice}.")
    if not any(stats):
        return {DEAD: Fraction(1)}
    outcome = _first_blood if first_blood else _later_wound
    return chained(_shapes(damage), lambda shape: outcome(stats, *shape))


@lru_cache(maxsize=512)
def zeros_odds(stats: Stats, damage: Damage, first_blood: bool) -> tuple[Fraction, ...]:
    """The chance of ending with none, one, two and three stats at zero."""
    odds = mapped(stats_odds(stats, damage, first_blood), lambda after: after.count(0))
    return tuple(odds.get(zeros, Fraction(0)) for zeros in range(4))


def _shapes(damage: Damage) -> dict[tuple[int, int], Fraction]:
    """Modified dice are always some untouched dice and then one known value, which is 0 if there is none."""
    if damage.bonus >= 0:
        return {(damage.dice, damage.bonus): Fraction(1)}
    shapes: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
    for untouched in range(damage.dice):
        for spent, chance in dice_odds(damage.dice - untouched - 1).items():
            owed = -damage.bonus - spent
            for face in range(owed + 1, 7) if owed >= 0 else ():
                shapes[untouched, face - owed] += chance / 6
    if nothing := 1 - sum(shapes.values(), Fraction(0)):
        shapes[0, 0] = nothing
    return shapes


def _later_wound(stats: Stats, count: int, last: int) -> dict[Stats, Fraction]:
    ways: Counter[Stats] = Counter()
    for faces in combinations_with_replacement(_FACES, count):
        orders = factorial(count) // prod(factorial(faces.count(face)) for face in _FACES)
        ways[DEAD if sum(faces) + last >= sum(stats) else best_stats(stats, (*faces, last))] += orders
    return {after: Fraction(number, 6**count) for after, number in ways.items()}


def _first_blood(stats: Stats, count: int, last: int) -> dict[Stats, Fraction]:
    odds = _bleeding(stats, count)
    if last:
        odds = chained(odds, lambda state: {after: Fraction(ways, 6) for after, ways in _falls(state, last).items()})
    return mapped(odds, lambda state: state[0])


@lru_cache(maxsize=64)
def _bleeding(stats: Stats, count: int) -> Distribution[_Bleeding]:
    if not count:
        return {(stats, index): Fraction(1, len(living(stats))) for index in living(stats)}
    return chained(_bleeding(stats, count - 1), _after_a_die)


@lru_cache(maxsize=8192)
def _after_a_die(state: _Bleeding) -> Distribution[_Bleeding]:
    ways = sum((_falls(state, face) for face in _FACES), Counter[_Bleeding]())
    return {after: Fraction(number, 36) for after, number in ways.items()}


def _falls(state: _Bleeding, points: int) -> Counter[_Bleeding]:
    """Where one die can leave things, in sixths."""
    stats, first = state
    if first is not None:
        stats, points = lowered(stats, first, points)
        if stats[first]:
            return Counter({(stats, first): 6})
    ways: Counter[_Bleeding] = Counter()
    for after, sixths in _scattered(stats, points, 6):
        ways[after, None] += sixths
    return ways


def _scattered(stats: Stats, points: int, sixths: int) -> Iterator[tuple[Stats, int]]:
    if not points or not any(stats):
        yield stats, sixths
        return
    for index in living(stats):
        yield from _scattered(*lowered(stats, index, points), sixths // len(living(stats)))
