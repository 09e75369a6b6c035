"""The exact odds of a duel: both attack with every action until one is Critical.

The state is how many points each can still lose. It only falls, so one pass from the end solves it, once the rounds
in which both miss are divided out. All of it is done in whole numbers over one common denominator, because fractions
would spend nearly all their time cancelling.
"""

from collections import Counter
from fractions import Fraction
from itertools import groupby, product
from math import lcm
from operator import mul
from typing import NamedTuple

from msgspec import Struct

from driftline.core.odds import dice_odds
from driftline.core.working import Modifier
from driftline.personal.limits import MOST_DAMAGE_DICE, MOST_TRAIT, within
from driftline.personal.micro.attack import Shot, damage_odds, to_hit
from driftline.personal.micro.characters import survival
from driftline.personal.micro.conditions import Condition, condition_of
from driftline.personal.micro.rules import MicroRules

MOST_SURVIVAL = 40


class Duellist(Struct, frozen=True):
    """`dice` is the damage left after the other's armour. `survival` is Combat + 4 unless given."""

    combat: int
    dice: int
    survival: int | None = None


class DuelOdds(Struct, frozen=True):
    a_wins: Fraction
    b_wins: Fraction
    both_out: Fraction
    stalemate: Fraction


class _Turn(NamedTuple):
    """Of `outcomes` equal cases, `ways[n]` do n damage and `at_least[n]` do n or more."""

    outcomes: int
    ways: list[int]
    at_least: list[int]

    def onward(self, values: list[int], left: int, ended: int) -> int:
        """The weighted sum over the turns that do damage. `values[n]` is the worth of leaving the victim n."""
        return sum(map(mul, self.ways[1:left], values[left - 1 : 0 : -1])) + self.at_least[left] * ended


class _Ends(NamedTuple):
    a_wins: int
    b_wins: int
    both_out: int


def duel_odds(a: Duellist, b: Duellist, rules: MicroRules) -> DuelOdds:
    conditions_a, conditions_b = _conditions(a, rules), _conditions(b, rules)
    turns_a, turns_b = (
        _turns(a, conditions_a, len(conditions_b), rules),
        _turns(b, conditions_b, len(conditions_a), rules),
    )
    whole = _denominator(turns_a, turns_b, a.dice, b.dice)
    # The three chances ride side by side in one long number, so one pass finds them all.
    width = (36 * whole).bit_length()
    ends = _Ends(whole, whole << width, whole << 2 * width)
    a_first, b_first = _in_turn(turns_a, turns_b, ends)
    lead = [first + a.combat - second - b.combat for first, second in product(dice_odds(1), repeat=2)]
    tied = _together(turns_a, turns_b, ends) if 0 in lead else 0
    packed = sum(a_first if ahead > 0 else b_first if ahead < 0 else tied for ahead in lead)
    wins, losses, both = (Fraction(packed >> part * width & (1 << width) - 1, 36 * whole) for part in range(3))
    return DuelOdds(wins, losses, both, 1 - wins - losses - both)


def _conditions(who: Duellist, rules: MicroRules) -> list[Condition]:
    """The condition with 1, 2, 3... points to lose before Critical."""
    within(who.combat, 0, MOST_TRAIT, "Combat")
    within(who.dice, 0, MOST_DAMAGE_DICE, "The number of damage dice")
    full = survival(who.combat, rules) if who.survival is None else who.survival
    within(full, 1, MOST_SURVIVAL, "Survival in an exact duel")
    return [condition_of(points, full) for points in range(-full, full + 1)]


def _turns(who: Duellist, conditions: list[Condition], most: int, rules: MicroRules) -> list[_Turn]:
    turns = {condition: _turn(who, condition, most, rules) for condition in set(conditions)}
    return [turns[condition] for condition in conditions]


def _turn(who: Duellist, condition: Condition, most: int, rules: MicroRules) -> _Turn:
    task = to_hit(who.combat, rules, harder=False, condition=condition)
    odds = damage_odds(Shot(task, (Modifier("weapon", who.dice),), rules.combat.critical_times))
    cases = lcm(*(chance.denominator for chance in odds.values()))
    attack = {damage: chance.numerator * cases // chance.denominator for damage, chance in odds.items()}
    turn = Counter({0: 1})
    for _ in range(rules.combat.actions):
        before, turn = turn, Counter()
        for (so_far, ways), (damage, more) in product(before.items(), attack.items()):
            turn[min(most, so_far + damage)] += ways * more
    listed = [turn[damage] for damage in range(max(turn) + 1)]
    return _Turn(sum(listed), listed, [sum(listed[damage:]) for damage in range(most + 1)])


def _eventful(a: _Turn, b: _Turn) -> int:
    """The cases of a round in which somebody is hurt. With none, the duel is stuck, and every sum is 0 anyway."""
    return a.outcomes * b.outcomes - a.ways[0] * b.ways[0] or 1


def _denominator(turns_a: list[_Turn], turns_b: list[_Turn], dice_a: int, dice_b: int) -> int:
    """A number that every chance divides: each pair of conditions' divisor, once for each wound that it can last."""
    whole = 1
    for (a, span_a), (b, span_b) in product(_spells(turns_a), _spells(turns_b)):
        whole *= _eventful(a, b) ** ((span_a - 1) // max(1, dice_b) + (span_b - 1) // max(1, dice_a) + 1)
    return whole


def _spells(turns: list[_Turn]) -> list[tuple[_Turn, int]]:
    """Each condition's turn, and how many points it lasts for."""
    return [(turn, len(list(run))) for turn, run in groupby(turns)]


def _in_turn(turns_a: list[_Turn], turns_b: list[_Turn], ends: _Ends) -> tuple[int, int]:
    """The worth of the start when A acts first, and when B does."""
    a_to_act = [[0] for _ in turns_b]
    for left_a, a in enumerate(turns_a, start=1):
        b_to_act = [0]
        for left_b, (b, column) in enumerate(zip(turns_b, a_to_act, strict=True), start=1):
            by_a, by_b = a.onward(b_to_act, left_b, ends.a_wins), b.onward(column, left_a, ends.b_wins)
            eventful = _eventful(a, b)
            column.append((b.outcomes * by_a + a.ways[0] * by_b) // eventful)
            b_to_act.append((a.outcomes * by_b + b.ways[0] * by_a) // eventful)
    return a_to_act[-1][-1], b_to_act[-1]


def _together(turns_a: list[_Turn], turns_b: list[_Turn], ends: _Ends) -> int:
    """The worth of the start when initiative is tied, so that both strike before either is hurt."""
    rows = [[ends.both_out] + [ends.b_wins] * len(turns_b)]
    lefts = range(1, len(turns_b) + 1)
    for a, span in _spells(turns_a):
        # struck[b][a] is the worth of A's turn against b, given that B's turn leaves A with a.
        struck = [[a.ways[0] * row[left] + a.onward(row, left, row[0]) for row in rows] for left in lefts]
        for _ in range(span):
            row = [ends.a_wins]
            for left_b, b, column in zip(lefts, turns_b, struck, strict=True):
                by_a = a.onward(row, left_b, ends.a_wins)
                row.append((b.ways[0] * by_a + b.onward(column, len(rows), column[0])) // _eventful(a, b))
                column.append(a.ways[0] * row[-1] + by_a)
            rows.append(row)
    return rows[-1][-1]
