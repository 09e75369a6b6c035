import pytest

from driftline.core.game import REFEREE
from driftline.intercept.messages import reports
from driftline.intercept.messages.orders import Launch, Missiles, Override, Steer
from tests.intercept.scene import Scene, seen, ship

LAUNCHER = 6


def boat_and(target, boat=ship):
    return Scene(A=boat("system-defence-boat", at=(0, -20)), B=target)


def launch(scene, **fields):
    scene.order("A", Missiles(launch=(Launch(ship="A1", weapons=(LAUNCHER,), **fields),)))
    return scene.state.volleys["A:M1"]


def test_a_volley_starts_from_its_firer_s_drift_square():
    scene = Scene(A=ship("system-defence-boat", at=(0, -20), vector=(1, 0)), B=seen(at=(0, 5)))
    scene.move("A", thrust=(0, 3))
    volley = launch(scene, thrust=(0, 4))
    assert (volley.course.at, volley.course.vector, scene.ship("A1").stores.ammunition[LAUNCHER]) == (
        (1, -16),
        (1, 4),
        7,
    )


def test_a_homing_volley_flies_by_itself_and_strikes_with_its_own_attack_vector():
    scene = boat_and(seen(at=(-6, -2), vector=(2, 0)))
    launch(scene, home="T-1")
    scene.script(attack=[6, 6])
    scene.finish_turn(4)
    [fired], [fired_on] = scene.told("A", reports.Fired), scene.told("B", reports.FiredOn)
    assert (fired.weapon_kind, fired.dam, fired_on.by) == ("regular", 31 + 3, None)
    assert not scene.state.volleys
    assert not scene.ship("A1").tracked


def test_a_volley_runs_out_after_its_endurance():
    scene = boat_and(seen(at=(15, 5)))
    launch(scene, thrust=(0, 1))
    scene.finish_turn(3)
    assert scene.state.volleys
    scene.finish_turn()
    assert scene.told("A", reports.VolleyEnded) == [reports.VolleyEnded("A:M1", "ran out")]


def test_a_cold_start_volley_has_two_g_less_and_drifts_for_free():
    scene = boat_and(seen(at=(15, 0)))
    too_hard = Missiles(launch=(Launch(ship="A1", weapons=(LAUNCHER,), cold=True, thrust=(0, 3)),))
    assert "has 2G" in scene.refusal("A", too_hard)
    launch(scene, cold=True, thrust=(0, 1))
    scene.finish_turn(6)
    assert scene.state.volleys["A:M1"].endurance == 3


def test_a_volley_is_lost_beyond_launcher_range():
    scene = boat_and(seen(at=(15, 0)))
    launch(scene, thrust=(0, 4))
    for _ in range(3):
        scene.order("A", Missiles(steer=(Steer(volley="A:M1", thrust=(0, 4)),)))
    assert scene.told("A", reports.VolleyEnded)[0].why == "passed beyond launcher range"


def test_a_tracked_ship_s_volleys_are_tracked_and_a_hidden_one_s_must_be_scanned_for():
    watched = boat_and(seen(at=(9, 0)), boat=seen)
    launch(watched, thrust=(0, 4))
    [track] = watched.view("B").volley_tracks.values()
    assert (track.missile, track.count, watched.state.volleys["A:M1"].tracked) == ("regular", 1, True)

    hidden = boat_and(seen(at=(9, 0)))
    launch(hidden, thrust=(0, 4))
    assert not hidden.view("B").volley_tracks
    hidden.scan("B", "ir", "box", (0, -16))
    hidden.finish_turn()
    assert (len(hidden.view("B").volley_tracks), hidden.view("B").tracks) == (1, {})


@pytest.mark.parametrize("boat", [ship, seen])
def test_a_tracked_volley_s_dice_pen_and_dam_are_told_only_if_its_firer_is_tracked_too(boat):
    scene = boat_and(seen(at=(1, -13)), boat=boat)
    scene.standing("B", defend_with_lasers=False)
    launch(scene, thrust=(0, 4))
    if boat is ship:
        scene.scan("B", "ir", "box", (0, -16))
    scene.finish_turn()
    scene.script(attack=[6, 6])
    scene.order("A", Missiles(steer=(Steer(volley="A:M1", home="T-1"),)))
    scene.finish_turn()
    [fired_on], hurt = scene.told("B", reports.FiredOn), scene.told("B", reports.Hurt)[0]
    assert fired_on.by == scene.told("B", reports.VolleySeen)[0].track.label
    assert [bool(told) for told in (fired_on.dice, fired_on.pen, fired_on.dam, hurt.workings)] == [boat is seen] * 4


def test_a_side_that_asks_for_the_missile_step_may_steer_a_homing_volley_with_its_launcher_empty():
    scene = Scene(A=ship("system-defence-boat", (0, -20), more="ammunition = [0, 0, 0, 0, 0, 0, 1]"), B=seen(at=(9, 0)))
    scene.standing("A", ask=("launch",))
    launch(scene, home="T-1")
    scene.order("A", Missiles(steer=(Steer(volley="A:M1", thrust=(0, 0)),)))
    assert scene.state.volleys["A:M1"].home is None


@pytest.mark.parametrize(("surface", "out"), [("severe", None), ("destroyed", "crippled")])
def test_a_volley_in_flight_keeps_a_wreck_in_the_fight_only_while_it_could_guide_it(surface, out):
    wreck = 'ammunition = [0, 0, 0, 0, 0, 0, 1], damage.power = "destroyed"'
    scene = Scene(options={"referee": True}, A=ship("system-defence-boat", (0, -20), more=wreck), B=seen(at=(9, 9)))
    launch(scene, thrust=(0, 1))
    scene.command(REFEREE, Override(target="A1", key="damage.surface", value=surface))
    scene.finish_turn(2)
    assert scene.ship("A1").record.out == out


def test_the_default_attack_stays_legal_when_the_referee_slows_a_missile_in_flight():
    scene = Scene(options={"referee": True}, A=ship("system-defence-boat"), B=seen(at=(0, 4)))
    launch(scene, home="T-1")
    scene.until("A", "attack")
    scene.command(REFEREE, Override(target="rules", key="missiles.regular.g", value=2))
    scene.send("A", scene.view("A").prompt.default)
    assert not scene.told("A", reports.Fired)
