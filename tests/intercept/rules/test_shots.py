"""Which weapons may fire, and the roll that they make."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from driftline.core.errors import IllegalError
from driftline.intercept.rules.arcs import bears
from driftline.intercept.rules.attack import aim, defence_task, lowered, missile_g, weapon_name
from driftline.intercept.rules.missiles import flown, on_the_rail, volley_drift, why_lost
from driftline.intercept.rules.ship import Course, Duty, Leg
from driftline.intercept.rules.tasks import Task, task_odds
from driftline.intercept.rules.weapons import can_ever_attack, check_ready, gunnery, origin_of, shot_at, spent
from tests.intercept.rules.parts import DICELESS, EMPTY, RULES, around, named, ship

LASER, SNAP, SAND = range(3)
BOAT = ship("system-defence-boat")
LAUNCHER = [weapon.kind for weapon in BOAT.design.weapons].index("regular")


def attack(firer, weapon, **target):
    return aim(RULES, shot_at(firer, (weapon,), ship(course=Course(**{"at": (0, 2), **target}))))


def test_weapons_have_the_rulebook_s_names():
    assert [weapon_name(weapon) for weapon in ship().design.weapons] == ["10 MW laser", "Snap missile", "sandcaster"]


def test_rolling_over_swaps_the_halves_and_keeps_the_dividing_line():
    rolled = Course(at=(0, 0), rolled=True)
    assert [bears("top", rolled, (3, y)) for y in (-1, 0, 1)] == [True, True, False]


@pytest.mark.parametrize(("level", "penalty"), [("light", -1), ("severe", -3)])
def test_power_damage_spoils_a_laser_s_aim_and_not_a_missile_s(level, penalty):
    hurt = ship(hurt={"power": level})
    assert named(attack(hurt, LASER).task.modifiers)["Power damage"] == penalty
    assert named(defence_task(RULES, gunnery(hurt, (LASER,)), 2).modifiers)["Power damage"] == penalty
    assert "Power damage" not in named(attack(hurt, SNAP).task.modifiers)


@pytest.mark.parametrize(("vector", "to_hit", "force"), [(0, 4, 22), (1, 2, 25), (5, -2, 31), (10, -4, 34)])
def test_a_faster_missile_is_harder_to_aim_and_strikes_harder(vector, to_hit, force):
    roll = attack(ship(), SNAP, vector=(0, 2 - vector))
    assert (named(roll.task.modifiers)[f"attack vector {vector}"], roll.pen, roll.dam) == (to_hit, force, force)


def test_a_beam_comes_from_the_ship_and_a_snap_missile_from_its_drift_square():
    firer = ship(leg=Leg(drift=(0, -2)))
    assert [origin_of(firer, kind) for kind in ("laser", "snap")] == [(0, 0), (0, -2)]


def test_a_defence_lowers_a_hit_by_its_own_degree():
    defences = ("miss", "fair", "good", "very-good")
    assert [lowered(RULES, "very-good", defence) for defence in defences] == ["very-good", "good", "fair", None]


@pytest.mark.parametrize(("weapons", "cause"), [((), "at least one"), ((0, 0), "only once"), ((3,), "no weapon 3")])
def test_an_attack_names_each_of_the_ship_s_weapons_at_most_once(weapons, cause):
    with pytest.raises(IllegalError, match=cause):
        check_ready(ship(), weapons)


@pytest.mark.parametrize(
    ("power", "snaps", "armed"), [("severe", 0, True), ("critical", 1, True), ("critical", 0, False)]
)
def test_a_ship_can_attack_while_it_has_a_powered_laser_or_one_missile(power, snaps, armed):
    scout = ship(hurt={"power": power})
    assert can_ever_attack(replace(scout, stores=replace(scout.stores, ammunition=(0, snaps, 6)))) == armed


def test_a_volley_in_flight_counts_as_a_weapon_while_someone_can_guide_it():
    assert [can_ever_attack(ship(hurt={part: "critical"}), guiding=True) for part in ("power", "crew")] == [True, False]


def test_pool_dice_once_spent_add_up_over_the_turn():
    assert spent(ship(duty=Duty(pool=1)), (LASER,), 1)[1].pool == 2


def test_a_pool_die_lets_a_task_keep_the_best_two():
    assert task_odds(RULES, Task("Test", 12, ()), 1)["fair"] == Fraction(2, 27)


def test_a_diceless_task_counts_seven_and_one_for_each_pool_die():
    assert [task_odds(DICELESS, Task("Test", 9, ()), pool) for pool in (1, 2)] == [{"miss": 1}, {"fair": 1}]
    dear = replace(DICELESS, diceless=replace(DICELESS.diceless, pool_die=3))
    assert task_odds(dear, Task("Test", 10, ()), 1) == {"fair": 1}


def test_a_cold_start_costs_two_g_and_never_more_than_the_missile_has():
    launcher = BOAT.design.weapons[LAUNCHER]
    feeble = replace(RULES, missiles={"regular": replace(RULES.missiles["regular"], g=1)})
    assert [missile_g(rules, launcher, cold=True) for rules in (RULES, feeble)] == [2, 0]


def volley(at, vector, turn=1):
    return replace(on_the_rail(RULES, BOAT, (LAUNCHER,), False), course=Course(at=at, vector=vector, turn=turn))


def test_a_volley_feels_gravity_from_the_turn_after_its_launch():
    assert [volley_drift(around(), volley((3, 0), (0, 2), turn)) for turn in (0, 1)] == [(3, 2), (2, 2)]


@pytest.mark.parametrize(
    ("vector", "thrust", "facing", "thrusting"),
    [((2, 0), (0, 0), "e", False), ((0, 0), (-1, 0), "w", True), ((1, 0), (-1, 0), "n", True)],
)
def test_a_volley_points_along_its_vector_and_any_g_is_thrust(vector, thrust, facing, thrusting):
    course = flown(RULES, EMPTY, BOAT, volley((5, 5), vector), thrust, 2).course
    assert (course.facing, course.thrusting) == (facing, thrusting)


def test_a_volley_is_lost_past_launcher_range_off_the_sheet_or_in_a_giant():
    firer = replace(BOAT, course=Course(at=(10, -20)))
    places = ((10, 10), (10, 11), (18, -20), (0, 3))
    assert [why_lost(RULES, around("small-gas-giant"), firer, volley(at, (0, 0))) for at in places] == [
        None,
        "passed beyond launcher range",
        "left the sheet",
        "fell into the gas giant",
    ]
