"""The exact odds, held to brute force and to icepool."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.odds import icepool_duel
from driftline.core.game import REFEREE
from driftline.personal.calendar import DAY
from driftline.personal.classic import damage
from driftline.personal.classic.damage import Damage
from driftline.personal.classic.odds import stats_odds
from driftline.personal.fight.setup import Recruit, Setup
from driftline.personal.fight.simulate import simulate
from driftline.personal.micro import attack
from driftline.personal.micro.duel import Duellist, duel_odds
from driftline.personal.micro.health import health_of, under_care
from driftline.personal.micro.timers import elapse, healing_odds
from tests.personal.table import MICRO, RULES, rolls


def throws(count):
    return list(product(range(1, 7), repeat=count))


def shares(cases):
    cases = list(cases)
    return {case: Fraction(times, len(cases)) for case, times in Counter(cases).items()}


def taken(stats, index, points):
    return tuple(max(0, value - points * (at == index)) for at, value in enumerate(stats)), points - stats[index]


def first_bloods(stats, dice, chance, first=None):
    """Every way that chance can place the dice. `first` is the stat that they began on."""
    if not dice or not any(stats):
        yield stats, chance
        return
    open_stats = [first] if first is not None and stats[first] else [index for index in range(3) if stats[index]]
    for index in open_stats:
        left, excess = taken(stats, index, dice[0])
        rest = (excess, *dice[1:]) if excess > 0 else dice[1:]
        yield from first_bloods(left, rest, chance / len(open_stats), index if first is None else first)


def best_placing(stats, dice):
    def ends(now, rest):
        if not rest or not any(now):
            return {now}
        placed = [taken(now, index, rest[0]) for index in range(3) if now[index]]
        return set().union(*(ends(left, (excess, *rest[1:]) if excess > 0 else rest[1:]) for left, excess in placed))

    return max(ends(stats, dice), key=lambda end: (-end.count(0), *sorted(end)[:2], end[2], end[1]))


@pytest.mark.parametrize(
    "values",
    [{}, {"evading": True}, {"condition": "serious", "metres": 200}, {"tool": "serious", "combat": 6}, {"combat": 0}],
)
def test_a_micro_attacks_odds_are_those_of_every_throw(values):
    aimed = attack.Attack(**{"combat": 3, "weapon": "rifle", "metres": 9, "armor": ("jack",), **values})
    shot = attack.aim(aimed, MICRO)
    blows = [attack.strike(shot, faces[:2], rolls(*faces[2:])) for faces in throws(2 + shot.dice)]
    assert attack.damage_odds(shot) == shares(blow.damage for blow in blows)
    assert +Counter(attack.outcome_odds(shot)) == shares(blow.result for blow in blows)
    conditions = ["fair"] * 2 + ["serious"] * 5 + ["critical"] * 3 + ["destroyed"] * 15
    assert +Counter(attack.condition_odds(shot, 2, 4)) == shares(conditions[blow.damage] for blow in blows)


@pytest.mark.parametrize(("points", "tl", "dice"), [(-7, 7, 3), (5, 9, 3), (-2, 6, 0), (1, None, 0)])
def test_the_odds_of_three_days_healing_are_those_of_every_throw(points, tl, dice):
    patient = under_care(health_of(7, points), tl, MICRO)
    ends = (elapse(patient, 3 * DAY, MICRO, rolls(*faces))[0].points for faces in throws(dice))
    assert healing_odds(patient, 3 * DAY, MICRO) == shares(ends)


@pytest.mark.parametrize(("combat", "dice"), [((0, 1), (4, 3)), ((6, 0), (2, 5))])
def test_a_duel_agrees_with_icepool(combat, dice):
    odds = duel_odds(*map(Duellist, combat, dice), MICRO)
    assert (odds.a_wins, odds.b_wins, odds.both_out) == icepool_duel(combat, dice)


def test_a_duel_is_lost_without_dice_and_stuck_if_neither_has_any():
    assert duel_odds(Duellist(6, 0), Duellist(0, 1), MICRO).b_wins == 1
    assert duel_odds(Duellist(6, 0), Duellist(0, 0), MICRO).stalemate == 1


def test_a_simulated_fight_of_two_brackets_the_exact_duel():
    sides = (("A", 2, "rifle"), ("B", 1, "gauss rifle"))
    people = [Recruit(name=side, side=side, seat=REFEREE, combat=skill, weapons=(arm,)) for side, skill, arm in sides]
    wins = simulate(Setup(rules=RULES, people=tuple(people)), 400, seed=1).wins["A"]
    assert wins.low < duel_odds(Duellist(2, 3), Duellist(1, 4), MICRO).a_wins < wins.high < wins.low + 0.1


WOUNDS = [((7, 7, 7), 3, 0), ((2, 3, 4), 2, 3), ((9, 0, 4), 3, -4), ((1, 1, 12), 3, -8), ((0, 0, 5), 1, 0)]


@pytest.mark.parametrize(("stats", "count", "bonus"), WOUNDS)
def test_first_bloods_odds_are_those_of_every_throw_and_every_pick(stats, count, bonus):
    odds = Counter()
    for faces in throws(count):
        for end, chance in first_bloods(stats, damage.modified(faces, bonus), Fraction(1, 6**count)):
            odds[end] += chance
    assert stats_odds(stats, Damage(count, bonus), first_blood=True) == odds


@pytest.mark.parametrize(("stats", "count", "bonus"), WOUNDS)
def test_a_later_wounds_odds_are_those_of_the_best_placing_of_every_throw(stats, count, bonus):
    ends = (best_placing(stats, damage.modified(faces, bonus)) for faces in throws(count))
    assert stats_odds(stats, Damage(count, bonus), first_blood=False) == shares(ends)


@given(st.tuples(*[st.integers(0, 12)] * 3).filter(any), st.lists(st.integers(1, 6), min_size=1, max_size=5).map(tuple))
def test_the_automatic_choice_is_the_best_of_all_placings(stats, dice):
    assert damage.automatic(stats, dice)[-1].after == best_placing(stats, dice)
