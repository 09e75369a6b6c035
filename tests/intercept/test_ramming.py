"""Ramming, and the unmanned ships that are built for it."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from driftline.core.errors import MalformedError
from driftline.core.game import REFEREE
from driftline.intercept.messages import reports
from driftline.intercept.messages.orders import Attack, Fire, Override, Proceed, Rolls
from driftline.intercept.planning.attacks import attack_odds, recoil_odds
from driftline.intercept.rules.damage import part_for
from driftline.intercept.rules.hits import exposure
from driftline.intercept.rules.ship import Stance
from driftline.intercept.rules.terms import LEVELS
from tests.intercept.arsenal import ARSENAL
from tests.intercept.scene import Scene, seen, ship

RAM = Attack(target="T-1", ram=True)
RAMMING = Fire(attacks=(RAM,))


def closing(speed=3, rammer=ship, **options):
    """A scout (DAB 22) coasts on to the square of a free trader (DAB 20), and has the initiative."""
    scout = rammer(at=(0, -speed), vector=(0, speed), more="crew = { skill = 3, tactics = 9 }")
    trader = seen("free-trader", facing="s", more="crew.pilot = -6")
    return Scene(options=options, A=scout, B=[trader, ship(at=(17, 27), more="power = false")])


def hulls(scene):
    """The level of each side's hit, before any repair."""
    return tuple(next((hurt.level for hurt in scene.told(side, reports.Hurt)), "none") for side in "AB")


def test_a_ram_is_a_pilot_task_that_strikes_each_hull_with_the_other_s_dab():
    scene = closing(speed=5)
    assert scene.until("A", "attack").rams == (RAM,)
    scene.script(attack=[3, 3], damage=[2, 5], collision_damage=[4, 2])
    scene.send("A", RAMMING)
    [fired], [landed], [own] = (scene.told("A", kind) for kind in (reports.Fired, reports.HitLanded, reports.Hurt))
    terms = {modifier.name: modifier.value for modifier in fired.working.modifiers}
    assert terms == {"Pilot skill": 3, "attack vector 5": -2, "target drifting": 2}
    assert (fired.working.target, fired.working.outcome, fired.pen, fired.dam) == (8, "fair", 31, 31)
    assert (landed.workings[-1].total, own.workings[-1].total) == (22 + 6 + 3 - 20 + 2, 20 + 6 + 3 - 22 + 2)
    assert hulls(scene) == ("severe", "critical")
    assert [hurt.ship for hurt in scene.told("B", reports.Hurt)] == ["B1"]


def test_a_ram_that_misses_hurts_nobody_and_gives_the_rammer_away():
    scene = closing(speed=5)
    scene.script(attack=[1, 1])
    scene.order("A", RAMMING)
    assert hulls(scene) == ("none", "none")
    assert list(scene.view("B").tracks) == ["T-1"]


def test_a_rammer_is_hurt_even_by_a_ship_that_it_destroys():
    scene = closing(speed=10)
    scene.script(attack=[6, 6])
    scene.order("A", RAMMING)
    assert (hulls(scene), scene.ship("B1").record.gone) == (("critical", "destroyed"), "destroyed")


def test_lasers_defend_against_a_ram_and_spare_both_ships():
    scene = closing(rammer=seen)
    scene.script(attack=[2, 2], defence=[6, 6, 6])
    scene.order("A", RAMMING)
    assert scene.told("A", reports.HitLowered)[0].hit is None
    assert hulls(scene) == ("none", "none")


def test_a_diceless_ram_does_what_its_odds_foretell():
    scene = closing(diceless=True)
    scene.until("A", "attack")
    view, scout = scene.view("A"), scene.ship("A1")
    foreseen = recoil_odds(view, scout, RAM), attack_odds(view, scout, RAM).levels
    scene.send("A", RAMMING)
    assert [odds[level] for odds, level in zip(foreseen, hulls(scene), strict=True)] == [1, 1]


def test_both_ships_are_hurt_as_often_as_the_ram_hits():
    scene = closing(speed=5)
    scene.until("A", "attack")
    view, scout = scene.view("A"), scene.ship("A1")
    hits = Fraction(Counter(sum(dice) >= 5 for dice in product(range(1, 7), repeat=2))[True], 36)
    own, theirs = recoil_odds(view, scout, RAM), attack_odds(view, scout, RAM)
    assert (theirs.hit, 1 - own["none"], sum(own.values()), list(theirs.parts)) == (hits, hits, 1, ["hull"])
    assert tuple(own) == LEVELS


def test_a_ram_is_refused_with_its_reason():
    assert "not on the target's square" in Scene(A=ship(at=(0, -1)), B=seen()).refusal("A", RAMMING)
    scene = closing()
    assert "only once" in scene.refusal("A", Fire(attacks=(RAM, RAM)))
    assert "no weapons" in scene.refusal("A", Fire(attacks=(replace(RAM, weapons=(0,)),)))


def test_a_popped_in_ship_is_offered_no_ram():
    scene = closing()
    scene.move("A", stance=Stance(popped_in=True))
    scene.finish_turn()
    assert "attack" not in [told.prompt.kind for told in scene.told("A", reports.Asked)]


def test_nobody_rams_in_a_game_that_was_saved_without_the_rule():
    scene = closing()
    setup = scene.state.setup
    scene.begin(replace(setup, rules=replace(setup.rules, ramming=None)))
    assert scene.until("A", "attack").rams == ()
    assert "no ramming" in scene.refusal("A", RAMMING)


def test_a_rammer_with_real_dice_rolls_for_both_hulls():
    scene = closing()
    scene.standing("A", real_dice=True)
    scene.order("A", RAMMING)
    asked = []
    for dice in [(2, 2), (2, 2), (3, 3)]:
        asked.append(scene.view("A").prompt.purpose)
        scene.send("A", Rolls(dice=dice))
    assert (asked, hulls(scene)) == (["attack", "damage", "collision damage"], ("light", "severe"))


@pytest.mark.parametrize("level", ["light", "destroyed"])
def test_a_game_that_stops_at_the_hit_stops_for_both_ships(level):
    scene = closing(stop_at_hit=True, referee=True)
    scene.order("A", RAMMING)
    assert scene.view(REFEREE).prompt.ship == "B1"
    scene.command(REFEREE, Override(target="B1", key="damage.hull", value=level))
    if scene.view(REFEREE).prompt.ship == "B1":
        scene.send(REFEREE, Proceed())
    assert scene.view(REFEREE).prompt.ship == "A1"


def flotilla(gap, vector=(0, 0)):
    return Scene(tail=ARSENAL, A=[ship(at=(0, -20)), ship("drone", (0, gap - 20), vector)], B=seen(at=(9, 9)))


def moved(scene):
    return [told.prompt.ship for told in scene.told("A", reports.Asked) if told.prompt.kind == "move"]


def test_an_unmanned_ship_is_flown_only_on_a_turn_that_it_begins_near_a_friend():
    scene = flotilla(21, vector=(0, -1))
    scene.finish_turn()
    assert moved(scene).count("A2") == 0
    scene.finish_turn()
    assert (moved(scene).count("A2"), scene.ship("A2").record.uncontrolled) == (1, False)


def test_an_unmanned_ship_with_no_friend_left_is_out_of_the_fight():
    doomed = ship(at=(0, -27), vector=(0, -1))
    scene = Scene(tail=ARSENAL, A=[doomed, ship("drone", (0, -20))], B=ship(at=(9, 9)))
    scene.finish_turn(4)
    assert (scene.ship("A2").record.out, scene.state.result.winners) == ("crippled", ("B",))


def test_crew_hits_on_an_unmanned_ship_strike_the_core():
    drone = flotilla(3).ship("A2")
    exposed = exposure(flotilla(3).state.setup.rules, drone, (5, -17))
    assert exposed.table == ("hull", "core", "core", "surface", "power", "thrust")
    assert ("crew" in exposed.every, part_for(drone.design, "crew")) == (False, "core")


def test_a_side_of_unmanned_ships_alone_is_refused():
    with pytest.raises(MalformedError, match=r"sides.A.ships\[0\].card': an unmanned ship needs a ship with a crew"):
        Scene(tail=ARSENAL, A=ship("drone"), B=ship(at=(9, 9)))
