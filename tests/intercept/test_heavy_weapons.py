"""Particle beams, meson guns, guns, nuclear and homing missiles, and what defends against them."""

from fractions import Fraction

import msgspec
import pytest
from msgspec.structs import replace

from driftline.catalog.library import Library
from driftline.core.errors import MalformedError
from driftline.core.jsonable import to_plain
from driftline.intercept.messages import reports
from driftline.intercept.messages.orders import Attack, Defend, Fire, Launch, Missiles
from driftline.intercept.planning.attacks import attack_odds, solve
from driftline.intercept.rules.missiles import why_lost
from driftline.intercept.rules.ship import Course, Stance
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.weapons import why_no_shot
from tests.intercept.arsenal import (
    ARSENAL,
    DAMPER,
    GUN,
    HOMING_VOLLEY,
    LASER,
    MESON,
    NUCLEAR_VOLLEY,
    NUKE,
    OWN_WARHEAD,
    PARTICLE,
    SEEKER,
)
from tests.intercept.scene import PLANET, Scene, modifiers, seen, ship

RULES = Library().rules
_FIRST = "crew = { skill = 3, pilot = 12 }"


def standoff(firer=ship, at=(0, -2), facing="n", head="", tail="", target=(0, 0)):
    """A fires first. B faces it with a laser and sand, and has a screen and a damper on the far side."""
    attacker = firer("arsenal", at, facing=facing, more=_FIRST)
    return Scene(head, ARSENAL + tail, A=attacker, B=seen("bastion", target, facing="s"))


def attack(weapon, **more):
    return Attack(target="T-1", weapons=(weapon,), **more)


def aimed(scene, weapon, **more):
    scene.until("A", "attack")
    return solve(scene.view("A"), scene.ship("A1"), attack(weapon, **more)).aim


def defences(scene):
    tasks = [told.working.label for told in scene.told("B", reports.Rolled)]
    return [task for task in tasks if not task.startswith(("Pilot", "Jury-rig"))]


def test_a_particle_beam_is_a_laser_with_three_more_pen():
    rows = {rating: (row.pen - 3, row.dam, row.range) for rating, row in RULES.particle_beams.items()}
    assert rows == {rating: (row.pen, row.dam, row.range) for rating, row in RULES.lasers.items()}


@pytest.mark.parametrize(
    ("weapon", "defended"),
    [
        (PARTICLE, []),
        (MESON, ["Meson screen"]),
        (GUN, ["Sand defence"]),
        (SEEKER, ["Laser defence"]),
        (NUKE, ["Nuclear damper", "Laser defence"]),
    ],
)
def test_each_weapon_meets_its_own_defences(weapon, defended):
    scene = standoff(seen)
    scene.script(attack=[6, 6], defence=[1] * 6)
    scene.fire("A", weapon)
    assert scene.told("A", reports.Fired)[0].working.outcome in ("fair", "good", "very-good")
    assert defences(scene) == defended


@pytest.mark.parametrize(("weapon", "found"), [(PARTICLE, True), (GUN, True), (MESON, False), (NUKE, False)])
def test_every_beam_but_a_meson_gun_gives_its_firer_away(weapon, found):
    scene = standoff()
    scene.script(attack=[1, 1])
    scene.fire("A", weapon)
    scene.until("B", "move")
    assert bool(scene.view("B").tracks) == found


@pytest.mark.parametrize(
    ("at", "target", "clear"), [((1, 0), (3, 0), False), ((3, 0), (1, 0), False), ((2, 0), (3, 0), True)]
)
def test_a_particle_beam_fires_neither_into_nor_out_of_air(at, target, clear):
    scene = standoff(at=at, target=target, head=PLANET)
    firer = scene.ship("A1")
    reason = why_no_shot(RULES, scene.state.space, firer, firer.design.weapons[PARTICLE], scene.ship("B1"))
    assert reason == (None if clear else "cannot fire into or out of air")


def test_a_meson_gun_ignores_arm_and_is_harder_to_hit_with():
    plate = "".join(f"{part} = 90\n" for part in ("hull", "crew", "core", "surface_out", "power_on", "thrust"))
    scene = standoff(tail=f"[cards.bastion.arm]\n{plate}")
    assert modifiers(aimed(scene, MESON).task)["meson gun"] == -3
    odds = [attack_odds(scene.view("A"), scene.ship("A1"), attack(weapon)) for weapon in (PARTICLE, MESON)]
    assert (odds[0].can_hurt, 1 - odds[1].levels["none"]) == (False, odds[1].hit)
    scene.fire("A", MESON)
    [landed] = scene.told("A", reports.HitLanded)
    assert ([working.label for working in landed.workings], landed.level) == (["Location", "Damage"], "light")


def test_a_gun_needs_no_power():
    scene = standoff()
    scene.move("A", stance=Stance(power=False))
    ready = {option.weapons[0] for option in scene.until("A", "attack").options}
    assert GUN in ready
    assert not ready & {PARTICLE, MESON}


def test_a_missile_may_have_pen_and_dam_of_its_own():
    roll = aimed(standoff(), OWN_WARHEAD)
    assert (roll.pen, roll.dam, roll.dam_terms[0].origin) == (30, 25, "house")


def test_a_proximity_burst_hits_more_easily_and_less_hard_than_a_direct_nuclear_hit():
    scene = standoff()
    direct, burst = aimed(scene, NUKE), aimed(scene, NUKE, burst=True)
    assert (direct.pen, direct.dam, burst.pen, burst.dam) == (40, 40, 34, 34)
    assert (modifiers(direct.task)["unused thrust"], direct.task.needs - burst.task.needs) == (1, 3)
    assert attack_odds(scene.view("A"), scene.ship("A1"), attack(NUKE, burst=True)).hit == Fraction(1)
    assert "is not nuclear" in scene.refusal("A", Fire(attacks=(attack(SEEKER, burst=True),)))
    scene.fire("A", NUKE, burst=True)
    assert (scene.told("A", reports.Fired)[0].dam, scene.told("B", reports.FiredOn)[0].nuclear) == (34, True)


def test_a_nuclear_missile_has_two_g_less():
    assert "it flies 3" in standoff(at=(0, -4)).refusal("A", Fire(attacks=(attack(NUKE),)))


def test_a_damper_that_stops_the_hit_spares_the_lasers():
    scene = standoff(seen)
    scene.standing("B", ask=("defence",))
    scene.script(attack=[3, 4], defence=[6, 6])
    scene.fire("A", NUKE)
    prompt = scene.view("B").prompt
    assert (prompt.weapons, prompt.nuclear) == ((DAMPER,), True)
    scene.send("B", Defend(weapons=(DAMPER,)))
    assert scene.told("B", reports.HitLowered)[0].hit is None
    assert scene.until("B", "attack").options[0].weapons == (LASER,)


def test_screens_and_dampers_need_power():
    scene = standoff(seen)
    scene.move("B", stance=Stance(power=False))
    scene.order("A", Fire(attacks=(attack(MESON), attack(NUKE))))
    assert defences(scene) == []


def test_a_homing_missile_needs_no_arc_and_attacks_with_no_skill():
    scene = standoff(facing="s")
    terms = modifiers(aimed(scene, SEEKER).task)
    assert (terms["seeker"], terms["unused thrust"], "Gunner skill" in terms) == (0, 2, False)


def test_a_homing_volley_needs_neither_arc_nor_launcher_range():
    scene = standoff(at=(0, -8), facing="s")
    scene.order("A", Missiles(launch=(Launch(ship="A1", weapons=(HOMING_VOLLEY,), home="T-1"),)))
    scene.finish_turn()
    [volley] = scene.state.volleys.values()
    far = replace(scene.ship("A1"), course=Course(at=(0, -99)))
    assert why_lost(RULES, scene.state.space, far, volley) is None
    assert why_lost(RULES, scene.state.space, far, replace(volley, weapons=(NUCLEAR_VOLLEY,))) is not None
    scene.finish_turn()
    assert [fired.weapon for fired in scene.told("A", reports.Fired)] == ["homing Regular missile"]


def test_rules_that_were_saved_without_these_tables_have_the_same_values_and_no_ramming():
    stored = to_plain(RULES)
    for table in ("particle_beams", "meson_guns", "guns", "nuclear", "homing", "ramming", "unmanned"):
        del stored[table]
    del stored["attack"]["meson_to_hit"], stored["defence"]["screen_target"], stored["defence"]["damper_target"]
    assert msgspec.json.decode(msgspec.json.encode(stored), type=Rules) == replace(RULES, ramming=None)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('civilian = true\nweapons = [{ mount = "top", kind = "snap", nuclear = true }]', "no nuclear missiles"),
        ('weapons = [{ mount = "top", kind = "sand", homing = true }]', "only a missile can be homing"),
        ('weapons = [{ mount = "top", kind = "meson", rating = "20MW" }]', "Unknown meson gun"),
        ('weapons = [{ mount = "top", kind = "gun", rating = "light", warhead = { pen = 1, dam = 1 } }]', "has none"),
        ('weapons = [{ mount = "top", kind = "ram" }]', "Unknown value 'ram'"),
        ("control_range = 5", "only an unmanned ship"),
    ],
)
def test_a_card_that_cannot_work_is_refused(keys, words):
    with pytest.raises(MalformedError, match=words):
        Scene(tail=f'[cards.odd]\nbase = "scout"\n{keys}', A=ship("odd"), B=ship(at=(5, 5)))
