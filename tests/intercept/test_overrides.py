from contextlib import suppress

import pytest

from driftline.core.errors import DriftlineError
from driftline.core.game import REFEREE
from driftline.intercept.messages import reports
from driftline.intercept.messages.orders import Override
from driftline.intercept.planning.overrides import settings
from tests.intercept.scene import PLANET, Scene, seen, ship


def refereed(**options):
    return Scene(options={"referee": True, **options}, A=ship(at=(0, -3)), B=seen())


def test_an_override_is_announced_to_all_and_explained_only_to_the_ship_s_side():
    scene = refereed()
    scene.command(REFEREE, Override(target="A1", key="course.at", value=[5, 5]))
    assert scene.view("A").ships["A1"].course.at == (5, 5)
    assert scene.told("A", reports.Overridden)[0].what.endswith("is now E5-3-3")
    assert scene.told("B", reports.Overridden) == [reports.Overridden(None)]


def test_an_overridden_rule_is_a_house_value_for_everyone():
    scene = refereed()
    scene.command(REFEREE, Override(target="rules", key="attack.missile_target", value=12))
    rules = scene.view("B").rules
    assert (rules.attack.missile_target, rules.origin("attack.missile_target")) == (12, "house")


@pytest.mark.parametrize(
    ("seat", "target", "key", "value", "cause"),
    [
        ("A", "B1", "damage.hull", "destroyed", "Only the referee"),
        (REFEREE, "B1", "damage.hul", "light", "Did you mean 'hull'"),
        (REFEREE, "B1", "course.at", [99, 0], "off the sheet"),
        (REFEREE, "B1", "crew.skill", "high", "Expected a whole number"),
        (REFEREE, "B1", "stores.ammunition", [1], "cannot change"),
        (REFEREE, "rules", "margins", {}, "one value"),
        (REFEREE, "rules", "damage.levels.light", 12, "Damage, levels: .* must be above"),
        (REFEREE, "B1", "design.drive.kind", "None", "Drive, G: a drive of kind"),
    ],
)
def test_an_impossible_override_is_refused(seat, target, key, value, cause):
    with pytest.raises(DriftlineError, match=cause):
        refereed().command(seat, Override(target=target, key=key, value=value))


def test_an_overridden_stance_lasts_until_the_side_orders_another():
    scene = refereed()
    scene.command(REFEREE, Override(target="B1", key="stance.power", value=False))
    scene.finish_turn()
    assert not scene.view("A").tracks["T-1"].stance.power


def test_an_override_cannot_run_a_wrecked_plant():
    scene = refereed()
    scene.command(REFEREE, Override(target="B1", key="damage.power", value="destroyed"))
    with pytest.raises(DriftlineError, match="Power damage first"):
        scene.command(REFEREE, Override(target="B1", key="stance.power", value=True))


def test_a_lost_ship_is_brought_back_only_to_a_square_and_a_hull_that_can_hold_it():
    scene = Scene(options={"referee": True}, A=ship(), B=seen(at=(17, 0), vector=(1, 0)))
    scene.move("B")
    scene.command(REFEREE, Override(target="B1", key="damage.hull", value="destroyed"))
    back = Override(target="B1", key="record.gone", value=None)
    for cause, key, value in [("Destroyed Hull", "damage.hull", "light"), ("off the sheet", "course.at", [9, 0])]:
        with pytest.raises(DriftlineError, match=cause):
            scene.command(REFEREE, back)
        scene.command(REFEREE, Override(target="B1", key=key, value=value))
    scene.command(REFEREE, back)
    assert scene.ship("B1").fighting


def test_a_game_that_stops_at_the_hit_waits_for_the_referee_to_enter_the_damage():
    scene = refereed(stop_at_hit=True)
    scene.fire("A", 0)
    assert (scene.view(REFEREE).prompt.ship, scene.ship("B1").damage.parts) == ("B1", {})
    scene.command(REFEREE, Override(target="B1", key="damage.hull", value="destroyed"))
    assert scene.state.result.winners == ("A",)


@pytest.mark.parametrize(
    ("key", "typed", "told"),
    [
        ("name", "Beowulf", "Name is now Beowulf"),
        ("name", "1701", "Name is now 1701"),
        ("course.at", " d5-3-3", "Course / Square is now D5-3-3"),
        ("course.at", "[0, 5]", "Course / Square is now D5-3-3"),
        ("course.vector", "(2,\u22121)", "Course / Last move, east and north is now 2, -1"),
        ("course.facing", "SW", "Course / Facing is now SW"),
        ("damage.thrust", "Severe", "Damage / Thrust is now Severe"),
        ("stance.power", "No", "Stance / Power on is now No"),
        ("stores.ammunition.1", "2", "Stores / Top Snap missile, rounds left is now 2"),
        ("crew.gunners.top", "4", "Crew / Gunners, top is now 4"),
        ("crew.pilot", "", "Crew / Pilot is now None"),
        ("design.drive.g", "1.5", "Design / Drive, G is now 1.5"),
    ],
)
def test_an_override_is_typed_and_told_in_the_page_s_words(key, typed, told):
    scene = refereed()
    scene.command(REFEREE, Override(target="A1", key=key, value=typed))
    assert scene.told("A", reports.Overridden)[0].what == f"Scout A1: {told}"
    now = settings(scene.view(REFEREE), "A1")[key]
    assert told.endswith(f" now {now.spoken(now.value, scene.state.space.sheet)}")


def test_a_program_may_set_a_whole_wound():
    scene = refereed()
    scene.command(REFEREE, Override(target="A1", key="damage.hull", value={"level": "light", "continuing": True}))
    assert scene.ship("A1").damage.parts["hull"].continuing


def test_a_refused_value_is_named_in_the_page_s_words():
    with pytest.raises(DriftlineError, match=r"^Override of Scout A1: Stores / Jump fuel, %: Expected a number"):
        refereed().command(REFEREE, Override(target="A1", key="stores.hydrogen", value="lots"))


@pytest.mark.parametrize("target", ["A1", "rules", "scenario"])
def test_every_override_that_is_offered_takes_its_own_value_and_leaves_a_game_that_plays_on(target):
    scene = Scene(PLANET, options={"referee": True}, A=seen(at=(0, -9)), B=seen(at=(1, -9)))
    scene.until("A", "move")
    start, sheet = scene.state, scene.state.space.sheet
    for key, setting in settings(scene.view(REFEREE), target).items():
        scene.state = start
        scene.command(REFEREE, Override(target=target, key=key, value=setting.spoken(setting.value, sheet)))
        assert settings(scene.view(REFEREE), target)[key] == setting
        others = [setting.spoken(choice, sheet) for choice in setting.choices] or ["0", "-3", "99", "None", "1, 1"]
        for typed in others[:2] if target == "rules" else others:
            scene.state = start
            with suppress(DriftlineError):
                scene.command(REFEREE, Override(target=target, key=key, value=typed))
            scene.finish_turn()
            assert scene.state.turn > start.turn or scene.state.result
