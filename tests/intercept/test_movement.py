import pytest

from driftline.intercept.messages import reports
from driftline.intercept.messages.orders import Declare, Move
from driftline.intercept.planning.moves import move_options
from driftline.intercept.rules.grid import distance, octant, parse_square, square_name, vectors_within
from driftline.intercept.rules.helm import in_cycle
from driftline.intercept.rules.ship import Stance
from tests.intercept.scene import AIRLESS, GIANT, PLANET, Scene, seen, ship


def test_a_diagonal_counts_one_and_a_half():
    assert [distance(v) for v in [(3, 3), (4, 1), (-2, 5), (1, 1), (0, 0)]] == [4, 4, 6, 1, 0]


def test_a_vector_s_octant_is_the_nearest_facing():
    assert [octant(v) for v in [(5, 2), (2, 1), (-1, 3), (-3, -3), (0, -1)]] == ["e", "ne", "n", "sw", "s"]


def test_a_square_is_named_box_column_row():
    assert (square_name((-17, 27)), square_name((0, 0))) == ("A1-1-1", "D6-3-3")
    assert all(parse_square(square_name(square)) == square for square in vectors_within(17))


@pytest.mark.parametrize(
    ("g", "cycle"), [(2.9, [3, 3, 3, 2]), (1.8, [2, 2, 2, 1]), (1.5, [2, 2, 1, 1]), (0.6, [1, 1, 0, 0])]
)
def test_fractional_g_comes_early_in_each_run_of_four_turns(g, cycle):
    assert [in_cycle(g, turn) for turn in range(1, 9)] == cycle * 2


def test_the_whole_move_is_next_turn_s_vector():
    scene = Scene(A=ship(vector=(0, 1)))
    scene.move("A", thrust=(2, 0))
    assert (scene.ship("A1").course.at, scene.ship("A1").course.facing) == ((2, 1), "e")
    scene.move("A")
    assert scene.ship("A1").course.at == (4, 2)
    assert scene.ship("A1").course.drifting


def test_gravity_bends_a_coasting_ship_into_an_orbit():
    scene, path = Scene(PLANET, A=ship(at=(3, 0), vector=(0, 2))), []
    for _ in range(10):
        scene.move("A")
        path.append(scene.ship("A1").course.at)
    assert path == [(2, 2), (0, 3), (-2, 3), (-3, 2), (-3, 0), (-2, -2), (0, -3), (2, -3), (3, -2), (3, 0)]


def test_the_published_floater_turns():
    scene = Scene(PLANET, A=ship(at=(-3, 0), vector=(0, 3), facing="n"))
    scene.move("A", floating=True)
    assert (scene.ship("A1").course.at, scene.ship("A1").course.drifting) == ((-3, 3), False)
    assert "belly to the pull" in scene.refusal("A", Move(floating=True))
    scene.move("A")
    assert (scene.ship("A1").course.at, scene.ship("A1").course.drifting) == ((-2, 5), True)

    turned = Scene(PLANET, A=ship(at=(-3, 3), vector=(0, 3), facing="ne"))
    turned.move("A", floating=True)
    assert turned.ship("A1").course.at == (-3, 6)


def test_a_tail_lander_floats_with_the_pull_astern():
    scene = Scene(PLANET, A=ship("mercenary-cruiser", at=(0, 4), facing="n"))
    scene.move("A", floating=True, facing="e")
    assert scene.ship("A1").course.at == (0, 4)
    assert "tail to the pull" in scene.refusal("A", Move(floating=True))


def test_a_weak_floater_works_on_two_turns_of_four():
    scene = Scene(PLANET, A=ship("subsidized-merchant", at=(0, 5), facing="e"))
    scene.move("A", floating=True)
    scene.move("A", floating=True)
    assert "too weak" in scene.refusal("A", Move(floating=True))


def test_the_pilot_task_sets_the_steps_of_turn():
    scene = Scene(A=ship())
    scene.standing("A", pilot="roll")
    scene.script(Pilot_task=[1, 1])
    scene.finish_turn()
    assert scene.ship("A1").helm.steps == 3
    assert "4 steps of turn, and Scout A1 has 3" in scene.refusal("A", Move(thrust=(0, -1)))


def test_rolling_over_costs_four_steps():
    scene = Scene(A=ship())
    assert "5 steps" in scene.refusal("A", Move(roll=True, facing="ne"))
    scene.move("A", roll=True)
    assert scene.ship("A1").course.rolled


def test_turning_after_the_thrust_costs_double():
    scene = Scene(A=ship())
    assert "takes 4G, as turning after" in scene.refusal("A", Move(thrust=(0, 2), facing="e"))
    assert "6 steps" in scene.refusal("A", Move(thrust=(0, 1), facing="se"))
    scene.move("A", thrust=(0, 1), facing="e")
    assert (scene.ship("A1").course.at, scene.ship("A1").course.facing) == ((0, 1), "e")


def test_power_goes_off_at_once_and_comes_on_a_turn_late():
    scene = Scene(A=ship())
    assert "power is off" in scene.refusal("A", Move(thrust=(0, 1), stance=Stance(power=False)))
    scene.move("A", stance=Stance(power=False))
    assert "power is off" in scene.refusal("A", Move(thrust=(0, 1), stance=Stance()))
    scene.move("A", stance=Stance())
    assert (scene.ship("A1").stance.power, scene.ship("A1").powered) == (True, False)
    scene.move("A", thrust=(0, 2))
    assert scene.ship("A1").powered


def test_a_grav_drive_thrusts_only_in_a_gravity_field():
    tail = '[cards.raft]\nbase = "scout"\ndrive.kind = "grav"'
    assert "has 0G" in Scene(PLANET, tail, A=ship("raft", at=(0, 7))).refusal("A", Move(thrust=(0, 1)))
    scene = Scene(PLANET, tail, A=ship("raft", at=(0, 6)))
    scene.move("A", thrust=(0, 2))
    assert scene.ship("A1").course.at == (0, 7)


@pytest.mark.parametrize(
    ("head", "at", "left"),
    [("", (0, 9), 37), ('scale = "large"', (0, 9), 28), (PLANET, (0, 1), 40), (AIRLESS, (0, 1), 37)],
)
def test_a_rocket_burns_reaction_mass_except_in_air_and_needs_no_power(head, at, left):
    scene = Scene(head, A=ship("corsair", at=at))
    scene.move("A", thrust=(0, 3), stance=Stance(power=False))
    assert scene.ship("A1").stores.reaction_mass == left


def test_thrust_damage_scales_g_before_the_cycle():
    scene = Scene(A=ship(more='damage.thrust = "light"'))
    scene.script(**{"jury-rig": [1, 1, 1, 1]})
    scene.move("A", thrust=(0, 2))
    scene.move("A", thrust=(0, -2))
    assert "has 1G" in scene.refusal("A", Move(thrust=(0, -2)))


def test_two_moves_ended_on_a_planet_are_a_landing_and_thrust_takes_off():
    scene = Scene(AIRLESS, A=ship(at=(0, 2), vector=(0, -1)))
    scene.move("A")
    assert (scene.ship("A1").course.at, scene.ship("A1").course.landed) == ((0, 0), None)
    scene.move("A", thrust=(0, 2), landing="sunside")
    scene.move("A", facing="e")
    assert (scene.ship("A1").course.landed, scene.ship("A1").damage.hull) == ("sunside", "none")
    scene.move("A", thrust=(2, 0))
    assert (scene.ship("A1").course.at, scene.ship("A1").course.landed) == ((2, 0), None)


def test_a_crash_does_three_times_the_speed_left_and_a_die():
    scene = Scene(AIRLESS, A=ship(at=(0, 4), vector=(0, -3)))
    scene.script(crash_damage=[4])
    scene.move("A")
    scene.move("A", thrust=(0, 2))
    [hurt] = scene.told("A", reports.Hurt)
    assert (hurt.part, hurt.workings[0].total, hurt.level) == ("hull", 10, "severe")
    assert (scene.ship("A1").course.at, scene.ship("A1").record.crashed) == ((0, 0), True)


def test_a_move_may_pass_over_a_planet_but_not_through_a_gas_giant():
    over = Scene(PLANET, A=ship(at=(0, 7), vector=(0, -14)))
    over.move("A")
    assert over.ship("A1").record.gone is None
    through = Scene(GIANT, A=ship(at=(0, 7), vector=(0, -14)))
    through.move("A")
    assert through.ship("A1").record.gone == "destroyed"


@pytest.mark.parametrize(("more", "fate"), [("", "escaped"), ('damage.thrust = "destroyed"', "adrift")])
def test_a_ship_off_the_sheet_has_escaped_if_its_drive_works(more, fate):
    scene = Scene(A=ship(at=(17, 0), vector=(1, 0), more=more), B=ship())
    scene.finish_turn()
    assert (scene.ship("A1").record.gone, scene.state.result.winners) == (fate, ("B",))


@pytest.mark.parametrize(
    ("head", "start"), [("", ((10, 0), (4, 0))), (PLANET, ((0, 6), (0, -2))), (GIANT, ((0, 9), (0, 0)))]
)
def test_the_default_move_keeps_a_ship_safe(head, start):
    scene = Scene(head, A=ship("scout", *start))
    while scene.state.result is None:
        scene.send("A", scene.view("A").prompt.default)
    assert (scene.state.turn, scene.ship("A1").record.gone, scene.ship("A1").damage.hull) == (30, None, "none")


def test_a_two_g_ship_has_twenty_one_squares_to_choose_from():
    view = Scene(A=ship()).view("A")
    assert len({option.plot.course.at for option in move_options(view, view.ships["A1"])}) == 21


def test_tracked_ships_move_first_and_lowest_initiative_first():
    scene = Scene(A=ship(at=(0, 9)), B=[seen(at=(0, -9)), seen("free-trader", at=(5, -9))])
    movers = []
    while len(movers) < 3:
        [seat] = scene.state.queues
        movers.append(scene.view(seat).prompt.ship)
        scene.send(seat, Move())
    assert movers == ["B2", "B1", "A1"]


def test_a_tie_in_initiative_goes_to_the_side_whose_turn_it_is():
    scene = Scene(A=seen(at=(0, 9)), B=seen(at=(0, -9)))
    assert scene.view("A").initiative == ("A1", "T-1")
    scene.finish_turn()
    assert scene.view("A").initiative == ("T-1", "A1")


def test_drag_is_at_most_the_present_speed():
    scene = Scene(PLANET, A=ship(at=(1, 0), vector=(0, 2)))
    assert "present speed, which is 2" in scene.refusal("A", Declare(drag=3))
