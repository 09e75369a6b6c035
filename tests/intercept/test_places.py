from fractions import Fraction

import pytest

from driftline.catalog.library import Library
from driftline.catalog.overrides import Overrides
from driftline.core.errors import DriftlineError
from driftline.intercept.messages import reports
from driftline.intercept.messages.orders import Declare, Move, Override, Place
from driftline.intercept.planning.moves import move_options
from driftline.intercept.planning.outlook import coverage, scan_odds
from driftline.intercept.rules.debris import debris_crossed
from driftline.intercept.rules.grid import distance
from driftline.intercept.rules.sensors import Scan
from driftline.intercept.rules.space import blocker, in_shadow, pull_at
from tests.intercept.scene import EVERY_PLACE, GIANT, PLANET, Scene, seen, ship

JOVE = '{ kind = "small-gas-giant", name = "Jove", earth_masses = 17 }'
COMET = f'bodies = [{JOVE}, {{ kind = "comet", at = [10, 0], vector = [0, 1] }}]\nturns = 12'
BELT = 'bodies = [{ kind = "belt", zones = [[[-9, 2], [9, 3]]] }]'
STATION = 'cards.depot = { base = "scout", drive = { kind = "none", g = 0 } }'
SPLIT = "split_movement = true\n"


def test_a_moon_is_a_small_planet_whose_pull_rules_where_it_is_the_nearer():
    head = f'bodies = [{JOVE}, {{ kind = "moon", of = "jove", at = [12, 0], size = 1 }}]'
    space = Scene(head, A=ship(at=(12, 0))).state.space
    assert (space.bodies[1].name, space.bodies[1].of) == ("the moon", "Jove")
    assert [pull_at(space, (x, 0)) for x in (8, 9, 15, 16)] == ["w", "e", "w", "w"]


def test_a_comet_drifts_in_every_view_and_takes_its_shadow_along():
    scene = Scene(COMET, A=ship(at=(10, 0)), B=ship(at=(-10, 20), vector=(4, 0)))
    scene.finish_turn(2)
    space = scene.state.space
    assert space == scene.view("A").space == scene.view("B").space
    assert space.bodies[1].at == (10, 3)
    assert (in_shadow(space, (10, 2)), in_shadow(space, (11, 2))) == (True, False)
    assert blocker(space, (8, 3), (12, 3)).name == "the comet"


def test_an_override_leaves_a_comet_where_it_has_drifted_to():
    scene = Scene(COMET, options={"referee": True}, A=ship(at=(10, 0)))
    scene.finish_turn(2)
    scene.command("referee", Override(target="scenario", key="sun", value=5))
    assert scene.view("A").space.bodies[1].at == (10, 3)


def test_a_ship_lands_on_a_rock_by_matching_it_and_then_rides_it_through_gravity():
    scene = Scene(COMET, A=ship(at=(10, 0), vector=(1, 2), facing="s"))
    scene.move("A", thrust=(0, -1), landing="sunside")
    scene.finish_turn(3)
    course = scene.ship("A1").course
    assert (course.at, course.vector, course.landed) == ((10, 3), (0, 1), "sunside")


def test_repeating_orders_keeps_a_ship_down_until_its_machines_have_finished():
    scene = Scene(EVERY_PLACE.replace("turns = 10", ""), A=ship("raider", (8, -8), (1, 2), "s", "hydrogen = 19"))
    scene.move("A", thrust=(0, -2))
    scene.finish_turn()
    scene.standing("A", repeat=True)
    assert (scene.state.turn, scene.ship("A1").stores.hydrogen, scene.ship("A1").course.at) == (5, 20, (8, -4))


def test_a_ship_with_another_vector_passes_a_rock_unharmed():
    scene = Scene('bodies = [{ kind = "asteroid" }]', A=ship(at=(0, -5), vector=(0, 5)))
    scene.finish_turn(2)
    assert (scene.ship("A1").course.at, scene.ship("A1").record.crashed) == ((0, 5), False)


@pytest.mark.parametrize(("scanner", "target", "dimmed"), [(0, 1, 0), (0, 2, 2), (3, 1, 2), (3, 2, 2)])
def test_a_signal_into_or_out_of_debris_is_two_less(scanner, target, dimmed):
    def signal(head):
        scene = Scene(head, A=ship(at=(0, scanner)), B=ship(at=(5, target)))
        scene.script(Sense_task=[1, 2])
        return scene.scan("A", "ir", "box", (5, target)).contacts[0].signal

    assert signal("") - signal(BELT) == dimmed


def test_a_scan_s_odds_weigh_the_squares_that_debris_dims():
    view, scan = Scene(BELT, A=ship(at=(0, -5))).view("A"), Scan("A1", "radar", "box", (0, 0))
    assert [scan_odds(view, scan, signal, coverage(view, scan)).track for signal in (1, 2)] == [Fraction(4, 5), 1]


@pytest.mark.parametrize(
    ("card", "y", "speed", "dam"),
    [("corsair", 0, 2, None), ("corsair", 0, 3, 3), ("corsair", 3, 3, None), ("scout", 0, 4, None), ("scout", 0, 7, 6)],
)
def test_crossing_debris_at_speed_3_is_an_aerobrake_roll_at_drag_0(card, y, speed, dam):
    scene = Scene(BELT, A=ship(card, at=(0, y), vector=(0, speed)))
    scene.finish_turn()
    rolls = [(hurt.cause, hurt.workings[-1].modifiers[0].value) for hurt in scene.told("A", reports.Hurt)]
    assert rolls == ([("debris", dam)] if dam else [])


def test_the_default_move_brakes_for_debris():
    scene = Scene(BELT, A=ship(at=(0, -2), vector=(0, 5)))
    scene.order("A", scene.until("A", "move").default)
    assert (distance(scene.ship("A1").course.vector), scene.told("A", reports.Hurt)) == (4, [])


def test_a_ring_lies_between_its_radii_and_no_move_slips_through_it():
    head = f'bodies = [{{ kind = "ring", of = "Jove", radii = [8, 9] }}, {JOVE}]'
    space = Scene(head, A=ship(at=(12, 0))).state.space
    assert {distance(at) for at in space.debris[0].squares} == {8, 9}
    assert all(debris_crossed(space, (0, 5), (x, 13)) for x in range(-13, 14))


def test_a_station_keeps_its_square_and_holds_a_docked_ship_until_that_thrusts():
    scene = Scene(f"{GIANT}\n{STATION}", A=ship(at=(9, 0)), B=seen("depot", (9, 0), more='keeps = "square"'))
    scene.move("A", floating=True, dock="T-1")
    scene.finish_turn(3)
    assert scene.ship("A1").course.at == scene.ship("B1").course.at == (9, 0)
    scene.move("A", thrust=(0, 1))
    scene.finish_turn(2)
    assert (scene.ship("A1").course.at, scene.ship("B1").course.at) == ((8, 2), (9, 0))


def test_a_station_in_orbit_goes_round_and_round():
    scene, squares = Scene(f"turns = 99\n{GIANT}\n{STATION}", A=ship("depot", (9, 0), more='keeps = "orbit"')), []
    for _ in range(40):
        scene.finish_turn()
        squares.append(scene.ship("A1").course.at)
    assert all(6 <= distance(at) <= 12 for at in squares)
    assert len({(x > 0, y > 0) for x, y in squares}) == 4


def test_a_station_is_asked_for_a_move_only_when_it_has_a_use_for_one():
    def first_prompt(**sides):
        scene = Scene(STATION, **sides)
        scene.move("B")
        return scene.view("A").prompt.kind

    assert first_prompt(A=ship("depot"), B=ship(at=(9, 9))) == "scan"
    assert first_prompt(A=[ship("depot"), ship("depot")], B=ship(at=(9, 9))) == "move"
    scene = Scene(STATION, A=ship("depot"), B=seen(at=(3, 3)))
    assert scene.until("A", "move") and scene.state.turn == 1
    scene = Scene(STATION, A=ship("depot"), B=ship(at=(9, 9)))
    scene.standing("A", ask=("pilot",))
    assert scene.until("A", "move")


def test_a_split_move_turns_and_thrusts_twice_for_the_sum_of_both():
    scene = Scene(SPLIT, A=ship("corsair"))
    assert "5G" in scene.refusal("A", Move(thrust=(0, 3), second_thrust=(2, 0)))
    assert "steps of turn" in scene.refusal("A", Move(thrust=(0, -1), second_thrust=(0, 1)))
    scene.move("A", thrust=(0, 2), second_thrust=(1, 0))
    moved = scene.ship("A1")
    assert (moved.course.at, moved.course.facing, moved.leg.steps, moved.stores.reaction_mass) == ((1, 2), "e", 2, 37)


def test_split_movement_is_refused_unless_the_scenario_allows_it():
    assert "split movement" in Scene(A=ship()).refusal("A", Move(thrust=(0, 1), second_thrust=(1, 0)))


def test_the_second_half_comes_after_the_aerobrake():
    scene = Scene(SPLIT + PLANET, A=ship(at=(0, 1), vector=(3, 1), facing="e"))
    scene.order("A", Declare(drag=2))
    scene.move("A", second_thrust=(0, 2))
    course = scene.ship("A1").course
    assert (course.at, course.facing, course.braking) == ((1, 3), "n", True)


@pytest.mark.parametrize("drag", [0, 2])
def test_a_split_is_offered_only_for_a_square_that_nothing_else_reaches(drag):
    def options(head):
        scene = Scene(head + PLANET, A=ship(at=(0, 1), vector=(4, 1), facing="e"))
        scene.order("A", Declare(drag=drag))
        return {it.plot.course.at: it.move for it in move_options(scene.view("A"), scene.ship("A1"))}

    whole, split = options(""), options(SPLIT)
    assert whole.items() < split.items()
    assert all(move.second_thrust != (0, 0) for at, move in split.items() if at not in whole)


@pytest.mark.parametrize(
    ("bodies", "more", "words"),
    [
        ('{ kind = "moon", size = 1, of = "Jive", at = [9, 9] }', "", "Did you mean 'Jove'?"),
        ('{ kind = "moon", at = [9, 9] }', "", "for its jump limit"),
        ('{ kind = "moon", size = 1, at = [9, 9], vector = [1, 0] }', "", "'vector' is not for"),
        ('{ kind = "comet", at = [9, 0], vector = [-1, 0] }', "", "collide on turn 6"),
        ('{ kind = "ring" }', "", "'radii'"),
        ('{ kind = "ring", radii = [90, 91] }', "", "off the sheet"),
        ('{ kind = "belt" }', "", "'zones'"),
        ('{ kind = "ring", radii = [8, 9], offers = "methane" }', "", "nothing, water"),
        ("", 'keeps = "square"', "has no drive"),
        ("", "methane = 1", "holds at most 0"),
    ],
)
def test_a_place_that_cannot_work_is_refused_with_its_cause(bodies, more, words):
    with pytest.raises(DriftlineError) as refused:
        Scene(f"bodies = [{JOVE}, {bodies}]", A=ship(at=(12, 12), more=more))
    assert words in str(refused.value)


def test_a_battle_refuels_at_the_rates_of_the_voyage_s_tables():
    assert Library(Overrides.parse("voyage.stores.water.hydrogen = 4", "ours.toml")).rules.fuel.water == 4
    with pytest.raises(DriftlineError, match="battles use"):
        Library(Overrides.parse("intercept.fuel.water = 4", "ours.toml"))


@pytest.mark.parametrize("rock", ['"asteroid"', '"comet", vector = [0, -1]'])
def test_a_landing_on_a_named_rock_meets_the_goal(rock):
    head = f'bodies = [{{ kind = {rock}, name = "Anvil" }}, {{ kind = "asteroid", name = "Flint", at = [9, 9] }}]'
    for body, won in (("Anvil", True), ("Flint", False)):
        scene = Scene(head, goals={"A": f'{{ kind = "land", body = "{body}" }}'}, A=ship(), B=ship(at=(0, 20)))
        scene.finish_turn()
        assert bool(scene.state.result) == won


def test_a_ship_takes_nothing_from_a_rock_in_the_middle_of_its_starting_area():
    scene = Scene(COMET, A='{ card = "scout", zones = [[[8, -2], [12, 2]]] }', B=ship(at=(15, 15)))
    scene.order("A", Place(at=(12, 2)))
    assert (scene.ship("A1").course.landed, scene.ship("A1").course.vector) == (None, (0, 0))
