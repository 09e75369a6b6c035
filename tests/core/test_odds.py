from collections import Counter
from fractions import Fraction

import icepool
import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from driftline.core.dice import DiceNeeded, KeyedDice, RealDice, RollName, secret_from_seed
from driftline.core.jsonable import to_json
from driftline.core.odds import dice_odds, percent
from driftline.core.working import Working, explain


@given(st.integers(1, 7), st.integers(2, 8), st.integers(1, 7), st.booleans())
def test_kept_dice_agree_with_icepool(count, sides, keep, lowest):
    keep = min(keep, count)
    die = icepool.d(sides)
    theirs = die.lowest(count, keep) if lowest else die.highest(count, keep)
    expected = {total: Fraction(ways, theirs.denominator()) for total, ways in theirs.items()}
    assert dict(dice_odds(count, sides, keep, lowest)) == expected


def test_only_the_certain_and_the_impossible_round_to_the_ends():
    assert [percent(Fraction(n, 1000)) for n in (0, 1, 500, 999, 1000)] == ["0%", "<1%", "50%", ">99%", "100%"]


def test_a_roll_depends_on_its_name_and_not_on_earlier_rolls():
    first, second = KeyedDice(secret_from_seed(1)), KeyedDice(secret_from_seed(1))
    second.roll(RollName(1, "sense", "B1"), 5)
    assert first.roll(RollName(1, "pilot", "A1"), 12) == second.roll(RollName(1, "pilot", "A1"), 12)
    assert first.roll(RollName(1, "pilot", "A1"), 12) != first.roll(RollName(2, "pilot", "A1"), 12)


def test_keyed_dice_are_fair():
    dice = KeyedDice(secret_from_seed(1))
    seen = Counter(face for turn in range(3000) for face in dice.roll(RollName(turn, "test", ""), 2))
    assert sorted(seen) == [1, 2, 3, 4, 5, 6]
    assert all(900 < times < 1100 for times in seen.values())


def test_real_dice_ask_for_a_roll_that_has_not_been_typed():
    name = RollName(1, "pilot", "A1")
    keyed = KeyedDice(secret_from_seed(1))
    with pytest.raises(DiceNeeded):
        RealDice({}, keyed, lambda _: True).roll(name, 2)
    assert RealDice({name.key(): (6, 1)}, keyed, lambda _: True).roll(name, 2) == (6, 1)
    assert RealDice({name.key(): ()}, keyed, lambda _: True).roll(name, 2) == keyed.roll(name, 2)


def test_real_dice_ask_again_for_a_roll_whose_size_has_changed():
    name = RollName(1, "pilot", "A1")
    with pytest.raises(DiceNeeded):
        RealDice({name.key(): (6, 1)}, KeyedDice(b""), lambda _: True).roll(name, 3)


def test_a_second_try_keeps_the_table_s_rolls():
    name = RollName(1, "pilot", "A1")
    first = RealDice({}, KeyedDice(b"one"), lambda _: False)
    faces = first.roll(name, 12)
    assert RealDice({}, KeyedDice(b"other"), lambda _: True, first.rolled).roll(name, 12) == faces


def test_a_working_says_whether_its_dice_were_typed_in():
    typed, left = RollName(1, "pilot", "A1"), RollName(1, "sense", "A1")
    dice = RealDice({typed.key(): (6, 1), left.key(): ()}, KeyedDice(b""), lambda _: True)
    real, rolled = (Working(label="Task", dice=dice.roll(name, 2), total=7) for name in (typed, left))
    assert (real.typed, rolled.typed) == (True, False)
    assert explain(real).startswith("Task: typed in 6, 1")
    assert msgspec.json.decode(to_json(real), type=Working) == real
