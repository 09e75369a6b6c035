"""The map of where unseen enemies may be."""

from math import log

import pytest

from driftline.bots.captain.belief import enemy_map
from driftline.intercept.messages.orders import Place
from driftline.intercept.rules.grid import distance
from driftline.intercept.rules.sensors import bounds
from tests.bots.arena import LIBRARY, Game
from tests.intercept.scene import PLANET, Scene, seen, ship

OPEN = "open_forces = true"


def lurker(at, head=OPEN, own=(0, -5), sense=3):
    """B may start anywhere in a zone, and starts at `at`."""
    scene = Scene(
        head, A=ship(at=own, more=f"crew.skill = {sense}"), B='{ card = "scout", zones = [[[-17, 10], [17, 20]]] }'
    )
    scene.order("B", Place(at=at))
    return scene


def share(scene, where):
    return sum(chance for square, chance in enemy_map(scene.view("A")).items() if where(square))


def test_it_starts_in_the_enemys_zone_and_spreads():
    scene = lurker((15, 15))
    assert share(scene, lambda square: 7 <= square[1] <= 23) == pytest.approx(1, abs=0.02)
    scene.finish_turn(3)
    assert share(scene, lambda square: square[1] < 7) > 0.3


def test_an_empty_scan_clears_its_area():
    scene, area = lurker((15, 15)), bounds("3x3-boxes", (-10, 15))
    assert share(scene, area.holds) > 0.25
    scene.scan("A", "visual", "3x3-boxes", (-10, 15))
    assert share(scene, area.holds) < 0.06


def test_a_scan_too_weak_to_find_anything_clears_nothing():
    scene, area = lurker((15, 15)), bounds("3x3-boxes", (-10, 15))
    before = share(scene, area.holds)
    scene.scan("A", "radar", "3x3-boxes", (-10, 15))
    assert share(scene, area.holds) == pytest.approx(before, abs=0.01)


def test_an_empty_scan_leaves_what_a_planet_hides():
    scene = lurker((15, 15), head=f"{OPEN}\n{PLANET}", own=(0, -8))
    before = share(scene, lambda square: abs(square[0]) <= 2)
    scene.scan("A", "visual", "3x3-boxes", (0, 15))
    assert share(scene, lambda square: abs(square[0]) <= 2) > before


def test_an_indication_draws_the_map_into_the_scans_area():
    scene = lurker((12, 15), sense=0)
    scene.script(Sense_task=[1, 1])
    assert scene.scan("A", "visual", "3x3-boxes", (10, 15)).indication
    assert share(scene, bounds("3x3-boxes", (10, 15)).holds) > 0.85


def test_two_contacts_give_the_enemys_vector():
    scene = Scene(A=ship(at=(0, -5)), B=ship(at=(15, 10), vector=(-2, -3)))
    for _ in range(2):
        assert scene.scan("A", "visual", "5x5-boxes", (15, 5)).contacts
        scene.finish_turn()
    assert share(scene, lambda square: distance(square, (9, 1)) <= 3) > 0.95


def test_a_lost_track_is_carried_forward():
    scene = Scene(f"{OPEN}\n{PLANET}", A=ship(at=(0, -9)), B=seen(at=(-4, 12), vector=(4, 0)))
    assert enemy_map(scene.view("A")) == {}
    scene.finish_turn()
    assert share(scene, lambda square: distance(square, (4, 12)) <= 3) > 0.95


def test_the_map_finds_a_cadet_far_better_than_an_even_spread():
    surprises = [
        -log(enemy_map(state.views["A"]).get(state.ships["B1"].course.at, 1e-5))
        for seed in range(6)
        for state, seat, order in Game(LIBRARY.setup("duel"), "cadet", seed=seed).decisions
        if (seat, order.kind) == ("A", "scan")
    ]
    assert sum(surprises) / len(surprises) < log(35 * 55 / 5)
