import pytest

from driftline.intercept.messages import reports
from driftline.intercept.messages.orders import Consent, Rolls, Surrender
from tests.intercept.scene import PLANET, Scene, seen, ship

DRY = "reaction_mass = 0"


def outcomes(scene, seat):
    return [(told.ship, told.outcome) for told in scene.told(seat, reports.Docking)]


def test_docking_is_a_pilot_task_and_takes_the_pilot_s_pool_dice():
    scene = Scene(A=ship(), B=seen())
    scene.standing("A", pilot_pool=1)
    scene.script(docking=[1, 5, 6])
    scene.move("A", dock="T-1")
    scene.order("B", Consent(agree=True))
    assert (scene.told("A", reports.Rolled)[0].working.kept, scene.ship("A1").duty.pool) == ((5, 6), 1)


@pytest.mark.parametrize(
    ("head", "target", "outcome"),
    [
        ("", seen("corsair", more=DRY), "docked"),
        (PLANET, seen("corsair", more=DRY), "refused"),
        ('scale = "large"', seen("corsair", more="reaction_mass = 3"), "docked"),
        ('scale = "large"', seen("corsair", more="reaction_mass = 4"), "refused"),
        ("", seen(more="power = false"), "refused"),
        ('cards.raft = { base = "scout", drive.kind = "grav" }', seen("raft"), "docked"),
    ],
)
def test_only_a_ship_that_could_thrust_from_where_it_is_may_refuse(head, target, outcome):
    scene = Scene(head, A=ship(), B=target)
    scene.standing("B", docking="refuse")
    scene.move("A", dock="T-1")
    assert outcomes(scene, "A") == [("A1", outcome)]


def test_a_ship_that_surrenders_before_its_roll_does_not_dock():
    scene = Scene(A=ship(), B=seen(), C=ship(at=(9, 9)))
    scene.standing("A", real_dice=True)
    scene.standing("B", docking="agree")
    scene.move("A", dock="T-1")
    scene.until("A", Rolls().kind)
    scene.command("A", Surrender())
    assert not scene.state.docked


def test_the_order_of_dockings_and_partings_does_not_tell_how_the_scenario_lists_the_ships():
    def told_to_the_askers(targets):
        scene = Scene(A=[ship(at=(-5, 0)), ship(at=(5, 0))], B=targets)
        scene.standing("B", docking="agree")
        scene.move("A", dock="T-1")
        scene.move("A", dock="T-2")
        scene.finish_turn()
        scene.move("A", thrust=(0, 1))
        scene.move("A", thrust=(0, 1))
        assert [outcome for _, outcome in outcomes(scene, "A")] == ["docked", "docked", "undocked", "undocked"]
        return scene.feeds["A"]

    west, east = seen(at=(-5, 0), more="crew.tactics = 3"), seen(at=(5, 0))
    assert told_to_the_askers([west, east]) == told_to_the_askers([east, west])
