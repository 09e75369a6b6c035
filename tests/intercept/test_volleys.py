from driftline.intercept.messages import reports
from driftline.intercept.messages.orders import Launch, Missiles, Steer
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
