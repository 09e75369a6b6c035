import pytest

from driftline.catalog.library import Library
from driftline.core.errors import DriftlineError
from driftline.core.game import REFEREE
from driftline.intercept.messages import reports
from driftline.intercept.messages.orders import Consent, End, Move, SetStanding, Surrender
from tests.intercept.scene import AIRLESS, GIANT, Scene, seen, ship

HOLD = '{ kind = "hold", within = 9 }'


def test_surrender_ends_a_duel_at_once_and_reveals_everything():
    scene = Scene(A=ship(at=(9, 9), more='name = "Secret"'), B=ship())
    scene.command("B", Surrender())
    assert (scene.view("B").result.winners, scene.view("A").prompt) == (("A",), None)
    assert [each.name for each in scene.view("B").revealed] == ["Secret"]


def test_only_the_referee_may_end_a_battle_as_it_stands():
    scene = Scene(options={"referee": True}, A=ship(at=(9, 9)), B=ship())
    with pytest.raises(DriftlineError, match="Only the referee"):
        scene.command("A", End())
    scene.command(REFEREE, End())
    assert [(view.over, view.result.winners, view.prompt) for view in map(scene.view, "AB")] == [(True, (), None)] * 2


@pytest.mark.parametrize(("at", "winners"), [((0, 12), ("A",)), ((0, 9), ())])
def test_when_time_runs_out_more_turns_near_the_planet_win(at, winners):
    scene = Scene(f"turns = 3\n{AIRLESS}", goals={"A": HOLD, "B": HOLD}, A=ship(at=(8, 0)), B=ship(at=at))
    scene.finish_turn(3)
    assert (scene.state.result.winners, scene.view("A").held) == (winners, 3)


def test_mutual_loss_is_a_draw():
    scene = Scene(A=ship(at=(17, 0), vector=(1, 0)), B=ship(at=(-17, 0), vector=(-1, 0)))
    scene.finish_turn()
    assert scene.state.result.winners == ()


@pytest.mark.parametrize(("brake", "winner"), [(2, "A"), (1, "B")])
def test_a_blockade_is_run_only_by_landing_without_a_crash(brake, winner):
    goals = {"A": '{ kind = "land" }', "B": '{ kind = "deny" }'}
    scene = Scene(f"turns = 3\n{AIRLESS}", goals=goals, A=ship(at=(0, 2), vector=(0, -1)), B=ship(at=(15, 15)))
    scene.move("A")
    scene.move("A", thrust=(0, brake))
    scene.finish_turn(2)
    assert scene.state.result.winners == (winner,)


def test_leaving_before_the_fuel_is_skimmed_loses():
    goals = {"A": '{ kind = "skim", percent = 20 }'}
    scene = Scene(GIANT, goals=goals, A=ship(at=(17, 0), vector=(5, 0)), B=ship(at=(0, 20)))
    scene.finish_turn()
    assert scene.state.result.winners == ("B",)


def test_surrender_cannot_turn_an_escape_into_a_draw():
    scene = Scene(goals={"A": '{ kind = "escape" }'}, A=seen(at=(17, 0), vector=(1, 0)), B=ship())
    scene.move("A")
    assert scene.told("B", reports.TrackEnded)[0].why == "left"
    scene.command("B", Surrender())
    assert scene.state.result.winners == ("A",)


def test_a_side_that_has_surrendered_cannot_win_on_points_though_it_lost_a_ship_first():
    goals = dict.fromkeys("AB", '{ kind = "points", landed = 2 }')
    prizes = [ship(more="prize = true"), ship(at=(17, 0), vector=(1, 0), more="prize = true")]
    scene = Scene(f"turns = 3\n{AIRLESS}", goals=goals, A=prizes, B=ship(at=(15, 15), more="prize = true"))
    scene.finish_turn()
    scene.command("A", Surrender())
    scene.finish_turn(2)
    assert (scene.view("B").scores, scene.state.result.winners) == ({"A": 2, "B": 0}, ("B",))


def alongside(target=None, **scene):
    return Scene(A=ship(at=(0, -1), vector=(1, 1)), B=target or seen(vector=(1, 0)), **scene)


def test_docking_needs_the_same_square_and_vector():
    scene = alongside()
    scene.move("A", dock="T-1")
    assert scene.told("A", reports.Docking) == [reports.Docking("A1", "unmatched")]
    assert not scene.told("B", reports.Docking)


def test_a_ship_that_can_thrust_must_agree_to_dock_and_thrust_parts_them():
    scene = Scene(A=ship(), B=seen())
    scene.move("A", dock="T-1")
    scene.order("B", Consent(agree=False))
    scene.move("A", dock="T-1")
    scene.order("B", Consent(agree=True))
    assert scene.told("A", reports.Rolled)[0].working.total == 6 + 3 + 4 + 2
    assert scene.view("A").tracks["T-1"].course.docked
    scene.move("B", thrust=(0, 1))
    scene.finish_turn()
    assert [told.outcome for told in scene.told("A", reports.Docking)] == ["refused", "docked", "undocked"]
    assert not scene.ship("A1").course.docked


def test_a_boarder_plays_on_until_it_has_docked_with_the_beaten_ship():
    scene = Scene(goals={"A": '{ kind = "board" }'}, A=ship(), B=seen())
    scene.command("B", Surrender())
    assert (scene.state.result, scene.view("A").tracks["T-1"].surrendered) == (None, True)
    scene.move("A", dock="T-1")
    scene.finish_turn()
    assert scene.state.result.winners == ("A",)


def test_points_are_scored_for_prizes_landed():
    goals = {"A": '{ kind = "points", landed = 2 }', "B": '{ kind = "points", out = 3 }'}
    scene = Scene(AIRLESS, goals=goals, A=ship(at=(0, 2), vector=(0, -1), more="prize = true"), B=ship(at=(15, 15)))
    scene.move("A")
    scene.move("A", thrust=(0, 2))
    scene.finish_turn()
    assert (scene.state.result.winners, scene.view("B").scores) == (("A",), {"A": 2, "B": 0})


def test_flight_school_can_be_passed_at_par_and_a_crash_only_restarts_the_lesson():
    scene = Scene.__new__(Scene)
    scene.begin(Library().setup("flight-school"))
    for thrust in [(0, 2), (0, 2), (0, 0), (0, 0), (0, -2), (0, -2), *[(0, 0)] * 4]:
        scene.move("A", thrust=thrust)
    for thrust in [(0, 0), (0, -1), (0, 0)]:
        scene.move("A", thrust=thrust)
    assert scene.told("A", reports.LessonBegan)[-1].again
    for thrust in [(0, -1), (0, 1), (0, 2)]:
        scene.move("A", thrust=thrust)
    scene.scan("A", "visual", "box", (12, -14))
    scene.script(attack=[6, 6], damage=[4])
    scene.order("A", Move(thrust=(2, 0)))
    scene.fire("A", 0)
    assert scene.view("A").lesson_turns == (2, 2, 2, 4, 3, 1, 1)
    assert scene.state.result.winners == ("A",)


@pytest.mark.parametrize("lesson", [1, 2])
def test_after_a_wreck_the_pupil_is_under_way_again_for_drift_and_stop(lesson):
    scene = Scene.__new__(Scene)
    scene.begin(Library().setup("flight-school"))
    for thrust in [(0, 2), (0, 2), (0, 0), (0, 0)][: 2 * lesson]:
        scene.move("A", thrust=thrust)
    while not scene.told("A", reports.LessonBegan)[-1].again:
        scene.move("A", thrust=(0, 1))
    scene.move("A")
    scene.move("A")
    assert (scene.view("A").lesson, scene.ship("A1").course.vector) == (2, (0, 3))


@pytest.mark.parametrize(("declared_on", "jumps_on"), [(1, 2), (2, 4)])
def test_a_fixed_start_may_declare_a_jump_with_its_first_move_and_no_later_one(declared_on, jumps_on):
    scene = Scene(goals={"A": '{ kind = "jump" }'}, A=ship(), B=ship(at=(15, 15)))
    scene.finish_turn(declared_on - 1)
    scene.move("A", standing=SetStanding(jump=("A1",)))
    scene.finish_turn(5)
    assert (scene.state.turn, scene.state.result.reason) == (jumps_on, "Side A jumped.")
