"""Classic's throws, the placing of damage, and recovery, one rule at a time."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from driftline.core.errors import IllegalError, MalformedError
from driftline.core.working import Modifier
from driftline.personal.classic import attack, damage, odds, wounds
from driftline.personal.classic.rules import WeaponModifiers
from driftline.personal.classic.stats import stat_named
from tests.personal.table import CLASSIC, rolls

FULL = (7, 7, 7)


def down_to(*stats):
    return wounds.wounds_of(FULL, stats, CLASSIC)


def test_a_band_holds_its_upper_bound_and_the_last_has_none():
    assert [attack.band_at(metres, CLASSIC) for metres in (5, 5.5, 5000)] == ["short", "medium", "very-long"]


def test_the_referee_s_tables_add_armour_to_range_where_they_list_both():
    rules = replace(CLASSIC, modifiers={"rifle": WeaponModifiers(armor={"cloth": -3}, range={"short": 1})})
    asked = (("cloth", "short"), ("mesh", "short"), ("cloth", "long"))
    assert [attack.listed_modifier("rifle", *each, rules) for each in asked] == [-2, None, None]


def test_a_hit_takes_eight_on_two_dice_and_their_modifiers():
    skill = (Modifier("skill", 1),)
    assert (attack.to_hit((3, 4), skill, CLASSIC).total, attack.hit_chance(skill, CLASSIC)) == (8, Fraction(7, 12))


@pytest.mark.parametrize(("typed", "read"), [("3", "3D"), ("2d6+2", "2D+2"), ("4D-8", "4D-8")])
def test_damage_is_six_sided_dice_and_a_modifier(typed, read):
    assert str(damage.parse_damage(typed)) == read


@pytest.mark.parametrize("typed", ["2d8", "3d6k2", "2D 8+", "5-1D"])
def test_other_dice_are_not_damage(typed):
    with pytest.raises(MalformedError, match="not damage"):
        damage.parse_damage(typed)


@pytest.mark.parametrize(("bonus", "placed"), [(0, (5, 2)), (1, (5, 2, 1)), (-3, (4,))])
def test_a_plus_is_one_more_die_and_a_minus_comes_off_the_last(bonus, placed):
    faces, working = damage.roll_damage(damage.Damage(2, bonus), rolls(5, 2))
    assert (faces, working.total) == (placed, 7 + bonus)


def test_a_stat_may_be_spelt_out():
    assert [stat_named(name) for name in ("Endurance", "DEX")] == ["end", "dex"]


def test_choices_may_be_left_off_only_once_one_stat_is_left():
    assert damage.assigned((0, 0, 7), (3,), ())[-1].after == (0, 0, 4)
    with pytest.raises(MalformedError, match="Too few"):
        damage.assigned((0, 7, 7), (3,), ())


def test_a_choice_too_many_is_refused_unless_the_victim_is_dead():
    assert damage.assigned((0, 1, 1), (6,), ("dex", "end", "end"))[-1].after == (0, 0, 0)
    for dice in ((), (3,)):
        with pytest.raises(MalformedError, match="Too many"):
            damage.assigned(FULL, dice, ("str", "dex"))


def test_a_die_goes_only_to_a_stat_above_zero_and_none_to_the_dead():
    assert damage.partly((0, 0, 2), (5, 4), ("end",)) == ((0, 0, 0), ())
    for stats, dice in (((0, 7, 7), (3,)), (FULL, ())):
        with pytest.raises(IllegalError, match="STR cannot take"):
            damage.partly(stats, dice, ("str",))


def test_the_victim_prefers_fewer_zeros_then_higher_low_stats_then_end_then_dex():
    best_first = [(2, 3, 4), (3, 2, 4), (2, 4, 3), (1, 1, 7), (0, 4, 5), (0, 0, 9)]
    assert sorted(best_first, key=damage.preference) == best_first[::-1]


@pytest.mark.parametrize("stats", [(2, 3, 4), (5, 1, 6)])
def test_a_later_wound_s_odds_are_those_of_the_best_choice_for_each_throw(stats):
    def best(dice):
        ends = []
        for choices in product(("str", "dex", "end"), repeat=5):
            left, rest = stats, dice
            for stat in choices:
                if rest and left[("str", "dex", "end").index(stat)]:
                    left, rest = damage.partly(left, rest, (stat,))
            ends += [] if rest else [left]
        return max(ends, key=damage.preference)

    ways = Counter(best((*faces, 2)) for faces in product(range(1, 7), repeat=2))
    assert odds.stats_odds(stats, damage.Damage(2, 2), False) == {end: Fraction(n, 36) for end, n in ways.items()}


def test_the_dead_stay_dead():
    assert odds.stats_odds((0, 0, 0), damage.Damage(odds.MOST_DICE_FOR_ODDS), False) == {(0, 0, 0): 1}


def test_full_stats_and_a_wound_of_no_points_change_nothing():
    assert down_to(*FULL) == wounds.wounded(down_to(*FULL), (), CLASSIC) == wounds.Wounds(FULL, FULL)


def test_by_the_errata_first_blood_is_the_first_wound_of_each_fight():
    hurt = down_to(5, 7, 7)
    assert [wounds.is_first_blood(one, errata=True) for one in (hurt, wounds.fight_ended(hurt)[0])] == [False, True]


def test_the_halfway_step_says_what_it_gave_back():
    [halfway] = wounds.fight_ended(down_to(3, 7, 7))[1]
    [waking] = wounds.elapse(down_to(0, 0, 4), CLASSIC.seriously_out, CLASSIC)[1]
    assert (halfway.total, halfway.outcome, halfway.label) == (2, "377 to 577", "Halfway to full, rounded down")
    assert (waking.total, waking.label) == (2, "Zeros become 1")
    assert wounds.fight_ended(down_to(6, 7, 7))[1] == ()


def test_the_same_care_goes_on_and_rest_drops_it():
    tended, _ = wounds.under_care(down_to(0, 0, 4), "facility", CLASSIC, rolls(1, 1, 1, 1, 1))
    again = [wounds.under_care(tended, care, CLASSIC, rolls())[0].care_left for care in ("facility", "rest")]
    assert again == [5 * 86_400, 0]


def test_waking_is_urgent_only_for_a_serious_wound_with_no_facility():
    tended, _ = wounds.under_care(down_to(0, 0, 4), "facility", CLASSIC, rolls(1, 1, 1, 1, 1))
    people = (down_to(0, 0, 4), tended, down_to(0, 7, 7))
    assert [wounds.timers(one, CLASSIC)[0].urgent for one in people] == [True, False, False]


def test_nothing_heals_the_dead_the_whole_or_a_wound_whose_fight_goes_on():
    assert [wounds.timers(one, CLASSIC) for one in (down_to(0, 0, 0), down_to(*FULL), down_to(5, 7, 7))] == [[], [], []]


def test_the_effect_of_doubles_is_graded_by_zeros_up_to_two():
    people = (down_to(5, 7, 7), down_to(0, 7, 7), down_to(0, 0, 7), down_to(0, 0, 0))
    assert [CLASSIC.effects.index(wounds.suggested_effect(one, CLASSIC)) for one in people] == [0, 1, 2, 2]
