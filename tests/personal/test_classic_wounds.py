import pytest
from hypothesis import given
from hypothesis import strategies as st

from driftline.core.errors import IllegalError, MalformedError
from driftline.personal.calendar import DAY, HOUR, MINUTE
from driftline.personal.classic import damage, wounds
from driftline.personal.classic.placing import placing
from driftline.personal.classic.stats import format_stats, living, parse_stats
from tests.personal.table import CLASSIC, rolls

some_stats = st.tuples(*[st.integers(0, 15)] * 3).filter(any)
some_dice = st.lists(st.integers(1, 6), min_size=1, max_size=6).map(tuple)


def person(full, current):
    return wounds.wounds_of(parse_stats(full), parse_stats(current), CLASSIC)


def after(body, seconds):
    return wounds.elapse(body, seconds, CLASSIC)[0]


def now(body):
    return format_stats(body.current)


def cared_for(body, care, *faces):
    return wounds.under_care(body, care, CLASSIC, rolls(*faces))[0]


def test_extended_hex_skips_i_and_o():
    assert [parse_stats(text) for text in ("HJN", "pqz", "9AF777")] == [(17, 18, 22), (23, 24, 33), (9, 10, 15)]
    assert format_stats((18, 23, 33)) == "JPZ"
    for text in "7I7", "7O7":
        with pytest.raises(MalformedError, match="without I and O"):
            parse_stats(text)


@pytest.mark.parametrize(
    ("dice", "picks", "left"),
    [((2, 4), [2], "177"), ((2, 4), [3], "717"), ((2, 4), [6], "771"), ((6, 3, 4), [1, 2, 5, 4], "035")],
)
def test_first_blood_falls_on_a_rolled_stat_and_its_overflow_on_stats_rolled_afresh(dice, picks, left):
    roll, seen = rolls(*picks), []
    placed = damage.first_blood((7, 7, 7), dice, lambda stats: damage.rolled_stat(stats, roll, seen))
    assert (format_stats(placed[-1].after), seen) == (left, picks)


@given(some_stats, some_dice, st.data())
def test_no_point_is_lost_in_an_overflow(stats, dice, data):
    def anywhere(left, *_):
        return data.draw(st.sampled_from(living(left)))

    ways = damage.first_blood(stats, dice, anywhere), damage.place(stats, dice, anywhere), damage.automatic(stats, dice)
    assert [sum(placed[-1].after) for placed in ways] == [max(0, sum(stats) - sum(dice))] * 3


def test_the_victim_sees_each_choice_before_committing():
    half = placing(person("867", "837"), (5, 1), ["dex"], CLASSIC)
    assert (half.now, half.left, half.offers, half.result) == ((8, 0, 7), (2, 1), {"str": 6, "end": 5}, None)
    assert now(placing(half.before, (5, 1), ["dex", "end", "str"], CLASSIC).result) == "705"


@pytest.mark.parametrize(("bonus", "dice"), [(2, (4, 2, 3, 2)), (-1, (4, 2, 2)), (-4, (4, 1)), (-9, ()), (-12, ())])
def test_a_plus_is_one_more_die_and_a_minus_comes_off_the_last(bonus, dice):
    assert damage.modified((4, 2, 3), bonus) == dice


def test_the_zeros_give_the_state():
    states = [person("777", current).state for current in ("111", "707", "007", "000")]
    assert states == ["standing", "out-of-action", "seriously-wounded", "dead"]


@pytest.mark.parametrize(
    ("full", "current", "woken"), [("867", "067", "467"), ("777", "047", "357"), ("177", "067", "167")]
)
def test_one_zero_wakes_after_ten_minutes_halfway_to_full_rounded_down(full, current, woken):
    nearly = after(person(full, current), 10 * MINUTE - 1)
    assert (now(nearly), now(after(nearly, 1))) == (current, woken)


def test_those_still_standing_rally_once_when_the_fight_ends():
    rallied, _ = wounds.fight_ended(person("777", "247"))
    assert now(rallied) == now(wounds.fight_ended(rallied)[0]) == "457"


@pytest.mark.parametrize(("care", "seconds"), [("medic", 30 * MINUTE), ("rest", 3 * DAY)])
def test_full_recovery_follows_the_halfway_step(care, seconds):
    nearly = after(cared_for(person("777", "047"), care), 10 * MINUTE + seconds - 1)
    assert (now(nearly), now(after(nearly, 1))) == ("357", "777")


def test_two_zeros_become_one_after_three_hours_and_need_a_facility():
    hurt = person("777", "004")
    assert [now(after(hurt, seconds)) for seconds in (3 * HOUR - 1, 3 * HOUR, 100 * DAY)] == ["004", "114", "114"]
    with pytest.raises(IllegalError, match="Medical-3"):
        cared_for(hurt, "medic")
    nearly = after(cared_for(hurt, "facility", 1, 2, 3, 4, 5), 15 * DAY - 1)
    assert (nearly.state, now(after(nearly, 1))) == ("seriously-wounded", "777")


def test_checks_use_full_stats_until_one_reaches_zero_and_then_current_ones_until_healed():
    woken = after(person("867", "067"), 10 * MINUTE)
    checks = [format_stats(body.for_checks) for body in (person("867", "111"), woken, after(woken, 3 * DAY))]
    assert checks == ["867", "467", "867"]


def test_a_hit_while_out_restarts_the_timer():
    out = after(person("777", "077"), 9 * MINUTE)
    assert wounds.wounded(out, damage.automatic(out.current, (2,)), CLASSIC).out_for == 10 * MINUTE


def in_a_facility():
    admitted, _ = wounds.under_care(
        wounds.wounds_of((7, 7, 7), (0, 0, 4), CLASSIC), "facility", CLASSIC, rolls(2, 2, 2, 2, 2)
    )
    return wounds.elapse(admitted, DAY, CLASSIC)[0]


@pytest.mark.parametrize(
    ("full", "current", "now"), [((7, 7, 7), (1, 1, 5), (1, 1, 5)), ((7, 7, 9), None, (1, 1, 6))], ids=["now", "full"]
)
def test_changing_a_stat_keeps_a_serious_wound_and_its_stay(full, current, now):
    after = wounds.restated(in_a_facility(), full, current, CLASSIC)
    assert (after.current, after.state, after.care, after.care_left) == (now, "seriously-wounded", "facility", 9 * DAY)


def test_changing_a_stat_leaves_checks_on_the_lowered_stats():
    woken, _ = wounds.elapse(wounds.wounds_of((8, 6, 7), (0, 6, 7), CLASSIC), CLASSIC.out_of_action, CLASSIC)
    assert wounds.restated(woken, woken.full, (4, 5, 7), CLASSIC).for_checks == (4, 5, 7)


def test_stats_written_by_hand_knock_out_wake_and_cure():
    whole = wounds.wounds_of((7, 7, 7), None, CLASSIC)
    out = wounds.restated(whole, whole.full, (0, 7, 7), CLASSIC)
    assert (out.state, out.out_for) == ("out-of-action", CLASSIC.out_of_action)
    assert wounds.restated(out, whole.full, (1, 7, 7), CLASSIC).out_for == 0
    assert wounds.restated(in_a_facility(), whole.full, (0, 1, 4), CLASSIC).care_left == 9 * DAY
    assert wounds.restated(in_a_facility(), whole.full, whole.full, CLASSIC).state == "standing"
