from fractions import Fraction

import pytest

from driftline.intercept.messages import reports
from driftline.intercept.messages.orders import Move, Scans
from driftline.intercept.messages.view import Contact
from driftline.intercept.planning.outlook import coverage, scan_odds
from driftline.intercept.rules.sensors import Scan
from driftline.intercept.rules.ship import Stance
from tests.intercept.scene import PLANET, Scene, seen, ship

THERE = (10, 0)


def searching(target=None, head="", scanner=None):
    return Scene(head, A=scanner or ship(at=(-10, 10)), B=target or ship(at=THERE))


def signal(scene, sensor, area="box", at=THERE):
    """A Miss on the Sense task makes a Contact of every signal below 9."""
    scene.script(Sense_task=[1, 1])
    contacts = scene.scan("A", sensor, area, at).contacts
    return contacts[0].signal if contacts else None


@pytest.mark.parametrize(
    ("dice", "area", "finding"),
    [
        ([6, 5], "5x5-boxes", "track"),
        ([4, 4], "5x5-boxes", "contact"),
        ([4, 4], "3x3-boxes", "track"),
        ([3, 2], "3x3-boxes", "contact"),
        ([3, 2], "box", "track"),
        ([1, 1], "box", "contact"),
    ],
)
def test_the_sense_task_sets_the_signal_needed_for_a_track(dice, area, finding):
    scene = searching()
    scene.script(Sense_task=dice)
    sweep = scene.scan("A", "visual", area, THERE)
    scene.finish_turn(scene.state.turn == 1)
    assert (bool(scene.view("A").tracks), bool(sweep.contacts)) == (finding == "track", finding == "contact")
    assert scene.ship("B1").tracked == (finding == "track")


def test_a_bad_sense_task_gives_only_an_indication():
    scene = searching(scanner=ship("free-trader", at=(-10, 10)))
    scene.script(Sense_task=[1, 1])
    sweep = scene.scan("A", "visual", "box", THERE)
    assert (sweep.indication, sweep.contacts, sweep.locks) == (True, (), 0)


def test_a_signal_below_zero_gives_nothing_and_takes_no_task():
    scene = searching()
    sweep = scene.scan("A", "ir", "5x5-boxes", THERE)
    assert (sweep.sense, sweep.indication, sweep.contacts, scene.dice.rolled) == (None, False, (), [])


def test_a_signal_is_sensitivity_area_and_signature():
    assert (signal(searching(), "visual"), signal(searching(), "ir")) == (7, 5)


def test_a_ship_with_its_power_off_shows_only_its_hull_to_ir():
    assert signal(searching(ship(at=THERE, more="power = false")), "ir") == 1


def test_shadow_takes_away_the_sun_factor():
    assert signal(searching(ship(at=(1, -10)), PLANET), "visual", at=(1, -10)) == 1
    assert signal(searching(ship(at=(2, -10)), PLANET), "visual", at=(1, -10)) == 7


def test_a_burning_rocket_is_bright():
    scene = searching(ship("corsair", at=(10, -3)), scanner=ship("free-trader", at=(-10, 10)))
    scene.move("B", thrust=(0, 3))
    scene.script(Sense_task=[1, 2])
    assert scene.scan("A", "ir", "5x5-boxes", THERE).locks == 1


def test_looking_into_the_sun_costs_three_unless_the_scanner_is_in_shadow():
    assert signal(searching(scanner=ship(at=(10, -15))), "visual") == 4
    assert signal(searching(ship(at=(0, -8)), PLANET, ship(at=(0, -20))), "ir", at=(0, -10)) == 5


def test_the_same_scan_from_the_same_square_gains_one_a_turn_up_to_three():
    scene = searching(ship(at=THERE, more="power = false"))
    assert [signal(scene, "ir") for _ in range(5)] == [1, 2, 3, 4, 4]
    scene.move("A", thrust=(0, 1))
    assert signal(scene, "ir") == 1


def test_each_unbroken_turn_of_contact_lowers_the_signal_needed():
    scene = searching()
    found = []
    for thrust in [(0, 1), (0, -2), (0, 2)]:
        scene.move("A", thrust=thrust)
        found.append(signal(scene, "visual"))
    assert found == [7, 7, None]
    scene.finish_turn()
    assert list(scene.view("A").tracks) == ["T-1"]


@pytest.mark.parametrize(
    ("head", "scanner", "target"), [("", (-17, 27), (10, 0)), (PLANET, (-10, 0), (10, 0))], ids=["range", "body"]
)
def test_nothing_is_seen_beyond_range_or_behind_a_body(head, scanner, target):
    assert signal(searching(ship(at=target), head, ship(at=scanner)), "visual") is None


def test_a_thrusting_ship_is_blind_straight_astern():
    scene = searching(scanner=ship(at=(0, 0), facing="w"))
    scene.move("A", thrust=(-1, 0))
    assert signal(scene, "visual") is None
    scene.move("A")
    assert signal(scene, "visual") == 7


@pytest.mark.parametrize(("face", "found"), [("sunside", 7), ("darkside", None)])
def test_a_landed_ship_is_seen_only_from_its_own_half(face, found):
    assert signal(searching(ship(more=f'landed = "{face}"'), PLANET), "visual", at=(0, 0)) == found


def test_radar_tracks_without_a_task_and_only_then_gives_the_scanner_away():
    scene = searching()
    scene.scan("A", "radar", "box", (0, 0))
    scene.finish_turn()
    assert scene.view("B").contacts == ()
    scene.scan("A", "radar", "box", THERE)
    scene.finish_turn()
    assert (list(scene.view("A").tracks), scene.dice.rolled) == (["T-1"], [])
    assert scene.view("B").contacts == (Contact(2, (-10, 10), None),)


def test_no_side_learns_that_it_is_tracked_until_all_have_chosen_their_scans():
    scene = searching()
    scene.until("B", "scan")
    before = len(scene.feeds["B"])
    scene.scan("A", "radar", "box", THERE)
    assert len(scene.feeds["B"]) == before


def test_a_track_lost_behind_a_body_comes_back_under_a_new_label():
    scene = Scene(PLANET, A=ship(at=(-10, 0)), B=seen(at=(10, 4), vector=(0, -4)))
    scene.finish_turn()
    assert scene.told("A", reports.TrackEnded) == [reports.TrackEnded("T-1", "lost")]
    assert not scene.ship("B1").tracked
    scene.scan("A", "radar", "box", (10, -4))
    scene.finish_turn()
    assert list(scene.view("A").tracks) == ["T-2"]


def test_popping_in_keeps_tracks_and_a_critical_crew_loses_them():
    scene = Scene(A=ship(at=(-10, 0)), B=seen(at=THERE))
    scene.move("A", stance=Stance(popped_in=True))
    scene.finish_turn()
    assert scene.view("A").tracks
    blind = Scene(A=ship(at=(-10, 0), more='damage.crew = "critical"'), B=seen(at=THERE))
    blind.finish_turn()
    assert not blind.view("A").tracks


def test_a_crew_that_sensed_fires_at_minus_three_and_then_senses_at_minus_three():
    scene = Scene(A=ship("free-trader", at=(0, -3)), B=[ship(), ship(at=THERE)])
    scene.script(Sense_task=[6, 6])
    scene.scan("A", "ir", "box", (0, 0))
    scene.fire("A", 0)
    assert ("one crew for sensors and guns", -3) in [
        (m.name, m.value) for m in scene.told("A", reports.Fired)[0].working.modifiers
    ]
    assert scene.scan("A", "visual", "box", THERE).sense.total == 6 + 2 - 3


@pytest.mark.parametrize(
    ("scans", "cause"),
    [
        ([("visual", "box", THERE), ("ir", "box", THERE)], "optical sensor only once"),
        ([("visual", "box", THERE)] * 3, "at most 2"),
        ([("visual", "square", THERE)], "only in its own box"),
        ([("visual", "3x3-squares", (0, 10))], "or a neighbouring one"),
        ([("mass", "box", THERE)], "no mass sensor"),
        ([("visual", "box", (40, 0))], "on the sheet"),
        ([("visual", "box", THERE, 3)], "2 pool dice left"),
    ],
)
def test_an_illegal_scan_is_refused_with_its_reason(scans, cause):
    assert cause in searching().refusal("A", Scans(scans=tuple(Scan("A1", *scan) for scan in scans)))


def test_repeated_orders_run_until_something_happens():
    scene = Scene(A=ship(at=(-10, 10)), B=ship(at=(10, -20), vector=(0, 4)))
    scene.script(Sense_task=[1, 1])
    scene.scan("A", "visual", "box", THERE)
    scene.finish_turn()
    scene.standing("A", repeat=True)
    while not scene.view("A").prompt:
        scene.send("B", Move() if scene.view("B").prompt.kind == "move" else Scans())
    assert (scene.state.turn, scene.view("A").standing.repeat) == (6, False)
    assert [sweep.locks for sweep in scene.view("A").sweeps] == [0, 0, 0, 0, 1]


def odds_of_finding(scene, area, at):
    """The coverage of a radar scan, and its chance against a loud target."""
    view, scan = scene.view("A"), Scan("A1", "radar", area, at)
    covered = coverage(view, scan)
    return covered[:3], scan_odds(view, scan, 5, covered).contact


def test_a_scan_promises_nothing_beyond_sensor_range():
    scene = Scene(A=ship(at=(0, 25)), B=ship(at=(0, -20)))
    assert odds_of_finding(scene, "3x3-boxes", (0, -20)) == ((0, 225, 0), 0)
    assert odds_of_finding(scene, "box", (0, -5)) == ((13, 12, 0), Fraction(13, 25))
    assert odds_of_finding(scene, "3x3-boxes", (0, 25)) == ((150, 0, 0), 1)


def test_a_scan_s_odds_leave_out_its_blind_squares():
    scene = Scene(A=ship(at=(0, 10)), B=ship(at=(0, -20)))
    scene.move("A", thrust=(0, 1))
    assert odds_of_finding(scene, "box", (0, 0)) == ((20, 0, 5), Fraction(4, 5))
    assert odds_of_finding(Scene(PLANET, A=ship(at=(0, 5))), "box", (0, -20)) == ((0, 0, 25), 0)
