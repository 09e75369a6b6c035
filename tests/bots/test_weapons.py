"""The bots with weapons that no built-in ship carries."""

from random import Random

import pytest

from driftline.bots.admiral.hints import hint
from driftline.bots.captain.bot import Captain
from driftline.intercept.referee import events
from tests.bots.arena import Game, setup_of
from tests.intercept.arsenal import ARSENAL, DAMPER, MESON, NUKE
from tests.intercept.chaos import random_order
from tests.intercept.scene import PLANET, Scene, seen, ship


def battle(a, b, head="turns = 8"):
    return setup_of(f"{head}\n[sides.A]\nships = [{', '.join(a)}]\n[sides.B]\nships = [{', '.join(b)}]\n{ARSENAL}")


def fleet(x, facing):
    return [seen(card, (x, y), facing=facing) for card, y in (("arsenal", 4), ("bastion", 6), ("drone", 8))]


@pytest.mark.parametrize("bots", [("captain", "cadet"), ("cadet", "cadet")])
def test_no_order_is_refused_with_every_weapon_in_play(bots):
    game = Game(battle(fleet(-4, "e"), fleet(4, "w"), f"turns = 6\n{PLANET}"), *bots)
    assert len({event.weapon for event in game.happened(events.Attacked)}) >= 4


@pytest.mark.parametrize("seed", range(3))
def test_every_default_is_legal_with_every_weapon_in_play(seed):
    scene, luck = Scene("turns = 6", ARSENAL, A=fleet(-2, "e"), B=fleet(2, "w")), Random(seed)
    while scene.state.result is None:
        seat = next(iter(scene.state.queues))
        view = scene.view(seat)
        scene.send(seat, view.prompt.default if luck.random() < 0.3 else random_order(view, luck))
    assert any(isinstance(event, events.Attacked) for event in scene.events)


def test_the_captain_flies_an_unmanned_ship_into_its_target():
    setup = battle(
        [ship("free-trader", (0, -27), more="ammunition = [0, 0, 0, 0, 0, 0]"), ship("drone", (0, -20))],
        [seen(at=(4, -10))],
    )
    game = Game(setup, "captain", "drifter")
    assert "ram" in [event.weapon for event in game.happened(events.Attacked)]


def test_the_captain_does_not_ram_its_equal_with_a_crew_aboard():
    scene = Scene(A=ship(at=(0, -3), vector=(0, 3)), B=seen())
    assert scene.until("A", "attack").rams
    advice = hint(scene.view("A"))
    assert not any(attack.ram for attack in advice.order.attacks)
    assert "Do not ram" in advice.reason


def test_a_hidden_captain_fires_its_meson_gun_and_bursts_a_nuclear_missile():
    scene = Scene(tail=ARSENAL, A=ship("arsenal", (0, -3)), B=seen())
    scene.until("A", "attack")
    bursts = {attack.weapons[0]: attack.burst for attack in Captain().order(scene.view("A")).attacks}
    assert (bursts[MESON], bursts[NUKE]) == (False, True)


def test_the_captain_uses_its_damper():
    scene = Scene(tail=ARSENAL, A=seen("arsenal", (0, -2), more="crew.pilot = 12"), B=seen("bastion"))
    scene.standing("B", ask=("defence",))
    scene.script(attack=[5, 5])
    scene.fire("A", NUKE)
    assert Captain().order(scene.view("B")).weapons == (DAMPER,)
