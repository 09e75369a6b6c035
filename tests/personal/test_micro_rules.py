from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from driftline.core.errors import IllegalError, MalformedError
from driftline.personal import calendar
from driftline.personal.calendar import DAY, HOUR, MINUTE
from driftline.personal.micro import characters, hazards, tasks
from driftline.personal.micro.arms import layer_named, weapon_named
from driftline.personal.micro.attack import Attack, aim, strike
from driftline.personal.micro.characters import Traits
from driftline.personal.micro.conditions import condition_of
from driftline.personal.micro.health import health_of, hurt, under_care
from driftline.personal.micro.tasks import Grade
from driftline.personal.micro.timers import elapse
from tests.personal.table import MICRO, rolls


def blow(thrown, *faces, **values):
    attack = Attack(**{"combat": 3, "weapon": "rifle", "metres": 10, **values})
    return strike(aim(attack, MICRO), thrown, rolls(*faces))


def test_a_new_character_has_six_three_and_one_and_the_referees_people_anything():
    assert characters.new_character("Ana", Traits(1, 6, 3), MICRO).traits.starships == 6
    assert characters.new_character("Bo", Traits(9, 0, 0), MICRO, any_traits=True).traits.combat == 9
    with pytest.raises(IllegalError, match="6, 3 and 1 in any order"):
        characters.new_character("Di", Traits(6, 6, 1), MICRO)


def test_an_achieved_goal_earns_one_xp_and_makes_room_for_another():
    ana = characters.new_character("Ana", Traits(6, 3, 1), MICRO, goals="abcde")
    with pytest.raises(IllegalError, match="at most 5 goals"):
        characters.with_goal(ana, "f", MICRO)
    ana = characters.with_goal(characters.achieve(ana, 2), "f", MICRO)
    assert (ana.xp, len(ana.goals)) == (1, 6)
    with pytest.raises(IllegalError, match="already achieved"):
        characters.achieve(ana, 2)


def test_starships_gives_intercept_skill():
    assert [characters.intercept_skill(starships, MICRO) for starships in range(8)] == [0, 1, 1, 2, 2, 2, 3, 3]


def test_a_task_has_no_natural_success_or_failure():
    assert [tasks.chance(tasks.task(trait, (Grade(target),), MICRO)) for trait, target in ((6, 8), (3, 16))] == [1, 0]


@pytest.mark.parametrize(("condition", "total"), [("fair", 10), ("serious", 8), ("critical", 6)])
def test_wound_penalties_do_not_stack(condition, total):
    assert tasks.attempt(tasks.task(3, (Grade(8),), MICRO, condition=condition), rolls(3, 4)).working.total == total


def test_a_seriously_damaged_tool_fails_on_bare_dice_of_five_or_less():
    task = tasks.task(9, (Grade(8),), MICRO, tool="serious")
    assert [tasks.grade_of(task, bare) for bare in (5, 6)] == [None, Grade(8)]


def test_a_repeated_task_is_tried_until_it_works():
    hatch = tasks.task(3, (Grade(11),), MICRO)
    assert [attempt.working.total for attempt in tasks.repeat(hatch, rolls(1, 1, 3, 4, 4, 4))] == [5, 10, 11]
    assert tasks.expected_seconds(hatch, MINUTE) == 144


def test_the_customs_task_has_grades_a_price_and_its_own_failing_dice():
    charm, bribe = Grade(10, "charm"), Grade(8, "bribe", 2000)
    odds = tasks.grade_odds(tasks.task(3, (bribe, charm), MICRO, fails_on=5))
    assert odds == {charm: Fraction(21, 36), bribe: Fraction(5, 36), None: Fraction(10, 36)}


def test_a_critical_doubles_the_dice_that_armour_leaves():
    assert [blow(thrown, 4, armor=("cloth",)).damage for thrown in ((2, 2), (2, 3), (4, 4), (4, 5))] == [0, 4, 4, 8]
    assert (blow((6, 6), armor=("cloth",), evading=True).result, blow((6, 6), armor=("ces",)).damage) == ("critical", 0)


@pytest.mark.parametrize(("target", "rounds"), [({}, 4), ({"armor": ("ces",)}, 0), ({"at_object": True}, 0)])
def test_a_stun_needs_a_die_left_and_a_living_target(target, rounds):
    stun = blow((6, 6), 4, non_lethal=True, **target)
    assert (stun.stun_rounds, stun.damage) == (rounds, 0)


def test_conditions_follow_the_points_left():
    conditions = [condition_of(points, 6) for points in (1, 0, -6, -7, -11, -12)]
    assert conditions == ["fair", "serious", "serious", "critical", "critical", "destroyed"]


def test_the_critical_die_in_a_die_of_minutes_which_is_rolled_once():
    dying, _ = hurt(health_of(6), 13, MICRO, rolls(3))
    dying, _ = hurt(dying, 1, MICRO, rolls())
    assert [elapse(dying, seconds, MICRO, rolls())[0].dead for seconds in (179, 180)] == [False, True]


@given(st.integers(-7, 7), st.none() | st.integers(0, 15), st.sampled_from(sorted(MICRO.exposures)), st.data())
def test_time_may_pass_in_any_steps(points, tl, hazard, data):
    def after(health, seconds):
        return elapse(health, seconds, MICRO, lambda count: (2,) * count)[0]

    start = hazards.exposed(under_care(health_of(7, points), tl, MICRO), hazard)
    first, second = (data.draw(st.integers(0, 4 * MICRO.exposures[hazard].period)) for _ in range(2))
    assert after(after(start, first), second) == after(start, first + second)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("SMG", "submachinegun"),
        ("sub-machine gun", "submachinegun"),
        ("acr", "advanced-combat-rifle"),
        (" Laser_Rifle ", "laser-rifle"),
        ("AUTOCANNON", "auto-cannon"),
        ("pgmp 13", "pgmp-13"),
    ],
)
def test_a_weapon_is_known_in_any_case_and_by_its_short_forms(typed, name):
    assert weapon_named(typed, MICRO) == name


@pytest.mark.parametrize(
    ("typed", "layer"),
    [("CLOTH", "cloth"), ("Battledress", "battle-dress"), ("Ablat", "ablative"), ("Vacc Suit (TL 14)", "vacc-suit-14")],
)
def test_armour_is_known_in_any_case_and_with_its_tech_level(typed, layer):
    assert str(layer_named(typed, MICRO)) == layer


@pytest.mark.parametrize(
    ("named", "typed", "nearest"), [(weapon_named, "shotgnu", "shotgun"), (layer_named, "reflex", "reflec")]
)
def test_an_unknown_name_gets_the_nearest(named, typed, nearest):
    with pytest.raises(MalformedError, match=f"Unknown .*{typed}.*{nearest}"):
        named(typed, MICRO)


def test_the_year_has_365_days_and_no_leap():
    assert calendar.format_date(calendar.parse_date("365-1104") + DAY) == "001-1105"
    assert calendar.format_moment(calendar.parse_date("1-1105 23:30") + HOUR + 15) == "002-1105 00:30:15"


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("4 rounds", MINUTE), ("3 starship rounds", HOUR), ("1h 30m", 90 * MINUTE), ("1 Week, and 1.5 days", 204 * HOUR)],
)
def test_a_length_of_time_is_read_in_any_units(text, seconds):
    assert calendar.parse_span(text) == calendar.parse_span(calendar.format_span(seconds)) == seconds


def test_a_rough_time_is_rounded_to_two_units_at_most():
    spans = [calendar.format_roughly(seconds) for seconds in (0, 270, 3 * HOUR - 15, 100 * MINUTE, 3 * DAY - HOUR)]
    assert spans == ["0 s", "4 min 30 s", "3 h", "1 h 40 min", "3 days"]
