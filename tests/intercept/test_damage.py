import pytest

from driftline.catalog.library import Library
from driftline.core.working import Modifier
from driftline.intercept.messages import reports
from driftline.intercept.messages.orders import Move, Repair
from driftline.intercept.rules.damage import Blow, harmed, roll_blow, stacked
from driftline.intercept.rules.hits import weapon_blow
from driftline.intercept.rules.repair import repair_hours
from driftline.intercept.rules.ship import Damage
from driftline.intercept.rules.tasks import pool_left
from tests.intercept.rules.parts import dice
from tests.intercept.scene import PLANET, Scene, seen, ship

RULES, SCOUT = Library().rules, Library().card("scout").design


def hit(margin, degree, location, *faces):
    return roll_blow(RULES, weapon_blow(RULES, degree, (Modifier("DAM", margin),)), location, location, dice(*faces))


@pytest.mark.parametrize(
    ("degree", "faces", "total"),
    [
        ("fair", (5, 2), 2),
        ("good", (5, 2), 5),
        ("good", (6, 6, 1), 6),
        ("very-good", (5,), 8),
        ("very-good", (6, 6, 3), 13),
    ],
)
def test_the_damage_die_explodes_on_a_kept_six(degree, faces, total):
    assert hit(0, degree, "hull", *faces).working.total == total


def test_levels_go_up_in_threes():
    levels = [hit(total - 2, "fair", "hull", 2, 2).level for total in (2, 3, 5, 6, 9, 12, 14, 15, 30)]
    assert levels == ["none", "scratch", "scratch", "light", "severe", "critical", "critical", "destroyed", "destroyed"]


def test_only_a_weapon_hit_of_scratch_or_worse_is_a_row_worse_on_the_outside():
    assert [hit(margin, "fair", "thrust", 2, 2).level for margin in (0, 1)] == ["none", "light"]
    assert roll_blow(RULES, Blow("Heat", (), "single"), "thrust", "thrust", dice(3)).level == "scratch"


def test_a_higher_level_replaces_an_equal_one_raises_and_a_lower_one_does_nothing():
    assert [stacked("light", new) for new in ("severe", "light", "scratch")] == ["severe", "severe", "light"]
    assert stacked("scratch", "scratch") == "light"


def test_a_destroyed_location_passes_on_two_rows_below_the_unshifted_total():
    damage = harmed(SCOUT, Damage(), hit(10, "fair", "power", 2, 2))
    assert (damage.power, damage.hull) == ("destroyed", "light")
    assert harmed(SCOUT, damage, hit(4, "fair", "power", 2, 2)).hull == "light"
    assert harmed(SCOUT, damage, hit(13, "fair", "power", 2, 2)).hull == "severe"


def test_a_kept_one_starts_damage_that_worsens_on_one_or_two_and_stops_on_six():
    scene = Scene(A=ship(at=(0, -3)), B=seen(facing="e", more="crew.repair_crews = 0"))
    scene.script(attack=[1, 1], hit_location=[1], damage=[1, 4], continuing_damage=[2, 3, 6, 1])
    scene.fire("A", 0)
    levels = [scene.ship("B1").damage.hull]
    for _ in range(3):
        scene.finish_turn()
        levels.append(scene.ship("B1").damage.hull)
    assert levels == ["light"] * 4
    assert scene.dice.faces["continuing damage"] == [1]


def test_a_location_takes_one_jury_rig_and_outside_work_is_harder_under_thrust():
    scene = Scene(A=ship(more='damage.surface = "critical"'))
    scene.script(**{"jury-rig": [4, 4, 4, 4]})
    scene.move("A", thrust=(0, 1))
    assert scene.ship("A1").damage.surface == "critical"
    scene.finish_turn(3)
    assert (scene.ship("A1").damage.surface, len(scene.told("A", reports.Rolled))) == ("severe", 2)


def test_a_repair_crew_tries_one_location():
    scene = Scene(A=ship(more='damage = { core = "light", hull = "light", crew = "scratch" }'))
    scene.standing("A", ask=("repair",))
    assert "1 repair crew" in scene.refusal("A", Repair(parts=("core", "hull")))
    assert "takes a jury-rig" in scene.refusal("A", Repair(parts=("crew",)))
    scene.send("A", Repair(parts=("core",)))
    assert (scene.ship("A1").damage.core, scene.ship("A1").damage.hull) == ("scratch", "light")


def test_power_comes_back_by_itself_after_a_jury_rig():
    scene = Scene(A=ship(more='damage.power = "critical"'))
    assert not scene.ship("A1").stance.power
    scene.script(**{"jury-rig": [6, 6]})
    scene.finish_turn(2)
    scene.move("A", thrust=(0, 1))
    assert scene.ship("A1").course.at == (0, 1)


@pytest.mark.parametrize(("level", "pool"), [("scratch", 2), ("light", 1), ("severe", 0)])
def test_core_damage_empties_the_pool(level, pool):
    assert pool_left(Scene(A=ship(more=f'damage.core = "{level}"')).ship("A1")) == pool


def test_a_critical_hull_cannot_turn():
    assert "has 0" in Scene(A=ship(more='damage.hull = "critical"')).refusal("A", Move(facing="ne"))


def test_two_helpless_turns_put_a_ship_out_of_the_fight():
    scene = Scene(A=ship(at=(9, 9)), B=ship(more='damage = { thrust = "destroyed", surface = "destroyed" }'))
    scene.finish_turn()
    assert scene.state.result is None
    scene.finish_turn()
    assert (scene.ship("B1").record.out, scene.state.result.winners) == ("crippled", ("A",))


def test_lying_quiet_by_choice_is_not_helpless():
    scene = Scene(A=ship(at=(9, 9)), B=ship(more="power = false, ammunition = [0, 0, 0]"))
    scene.finish_turn(4)
    assert scene.state.result is None


def test_after_the_fight_scratches_are_free_and_destroyed_needs_a_starport():
    assert [repair_hours(level, dice(2, 5)) for level in ("scratch", "severe", "destroyed")] == [0, 7, None]


@pytest.mark.parametrize(
    ("head", "left", "out"),
    [("", 0, "crippled"), (PLANET, 0, None), ('scale = "large"', 3, "crippled"), ('scale = "large"', 4, None)],
)
def test_a_disarmed_rocket_is_helpless_without_the_reaction_mass_for_one_g_unless_it_has_air(head, left, out):
    disarmed = ship("corsair", more=f'reaction_mass = {left}, damage.surface = "destroyed"')
    scene = Scene(head, A=ship(at=(9, 9)), B=disarmed)
    scene.finish_turn(2)
    assert scene.ship("B1").record.out == out
