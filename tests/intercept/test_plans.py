"""A scan that is sent with the move."""

import pytest

from driftline.core.errors import IllegalError
from driftline.intercept.messages import orders, reports
from driftline.intercept.referee.game import INTERCEPT
from driftline.intercept.rules.sensors import Scan
from driftline.intercept.rules.ship import Stance
from tests.intercept.scene import Scene, seen, ship

FAR = ship(at=(15, 25))
LOOK = Scan("A1", "visual", "box", (-10, 0))


def planning(*scans, **move):
    return orders.Move(standing=orders.SetStanding(plan=scans), **move)


def scanned(scene):
    return [sweep.scan for sweep in scene.view("A").sweeps]


def asked(scene):
    return [report.prompt.kind for report in scene.told("A", reports.Asked)]


@pytest.mark.parametrize("scans", [(LOOK,), ()])
def test_a_quiet_turn_is_one_order_and_a_plan_lasts_for_that_turn(scans):
    scene = Scene(A=ship(), B=FAR)
    scene.send("A", planning(*scans, thrust=(0, 1)))
    assert not scanned(scene)
    scene.finish_turn()
    assert (asked(scene), scanned(scene)) == (["move", "move"], list(scans))
    assert scene.until("A", "scan").why == ""


def test_a_plan_is_judged_from_where_the_move_ends_and_a_refusal_takes_the_move_back_too():
    scene, close = Scene(A=ship(at=(2, 0), facing="e"), B=FAR), Scan("A1", "visual", "square", (4, 0))
    assert scene.refusal("A", planning(close)).startswith("The planned scan: ")
    assert "popped in" in scene.refusal("A", planning(LOOK, stance=Stance(popped_in=True)))
    assert "only once" in scene.refusal("A", planning(LOOK, LOOK))
    assert scene.view("A").prompt.kind == "move" and scene.view("A").standing.plan is None
    scene.send("A", planning(close, thrust=(1, 0)))
    scene.finish_turn()
    assert scanned(scene) == [close]


def test_after_news_the_seat_is_asked_with_its_plan_filled_in_and_the_reason():
    scene = Scene(A=ship(), B=[seen(at=(17, 0), vector=(3, 0)), FAR])
    scene.standing("A", plan=(LOOK,))
    prompt = scene.until("A", "scan")
    assert (prompt.why, prompt.default.scans, scanned(scene)) == ("A track has ended.", (LOOK,), [])
    scene.send("A", orders.Scans())
    assert scene.view("A").standing.plan is None and not scanned(scene)


def test_news_from_before_the_plan_was_made_does_not_hold_it_back():
    scene = Scene(A=ship(), B=[seen(at=(17, 0), vector=(3, 0)), FAR])
    scene.order("A", planning(LOOK))
    assert scene.told("A", reports.TrackEnded)
    scene.finish_turn()
    assert scanned(scene) == [LOOK] and "scan" not in asked(scene)


def test_another_ships_move_is_no_news_unless_it_makes_the_plan_illegal():
    second = Scan("A2", "ir", "box", (10, 0))
    for stance in (Stance(), Stance(popped_in=True)):
        scene = Scene(A=[ship(), ship(at=(5, 5))], B=FAR)
        scene.send("A", planning(LOOK, second))
        scene.send("A", orders.Move(stance=stance))
        scene.send("B", orders.Move())
        prompt = scene.view("A").prompt
        if stance.popped_in:
            assert prompt.default.scans == (LOOK,) and prompt.why.endswith("is popped in.")
        else:
            assert prompt is None and scanned(scene) == [LOOK, second]


def test_an_override_holds_a_plan_back_whatever_it_changed():
    scene = Scene(A=ship(), B=FAR, options={"referee": True})
    scene.send("A", planning(LOOK))
    scene.command("referee", orders.Override(target="B1", key="name", value="Renamed"))
    assert scene.until("A", "scan").why == "The referee has changed something."


def test_a_plan_can_be_withdrawn_until_the_scan_step():
    scene = Scene(A=ship(), B=FAR)
    scene.send("A", planning(LOOK))
    scene.standing("A", plan="ask")
    assert scene.until("A", "scan").default.scans == ()
    with pytest.raises(IllegalError, match="its scan step"):
        scene.standing("A", plan=(LOOK,))


def test_with_real_dice_a_plan_asks_only_for_the_roll_and_cannot_then_be_changed():
    scene = Scene(A=ship(), B=ship(at=(-10, 0)))
    scene.standing("A", real_dice=True)
    scene.send("A", planning(LOOK))
    assert scene.until("A", "roll").purpose == "Sense task"
    with pytest.raises(IllegalError, match="dice first"):
        scene.standing("A", plan="ask")
    scene.standing("A", repeat=True)
    scene.send("A", orders.Rolls(dice=(6, 6)))
    assert scanned(scene) == [LOOK] and scene.view("A").sweeps[0].sense.dice == (6, 6)


def test_with_real_dice_a_repeated_scan_cannot_be_chosen_again_once_its_roll_has_shown_that_something_is_there():
    scene = Scene(A=ship(), B=ship(at=(-14, 0), vector=(1, 0)))
    scene.standing("A", real_dice=True)
    assert scene.scan("A", "visual", "box", LOOK.at).sense is None
    scene.standing("A", repeat=True)
    assert scene.until("A", "roll").purpose == "Sense task"
    scene.send("A", orders.Rolls(dice=(6, 6)))
    assert scanned(scene) == [LOOK, LOOK] and asked(scene).count("scan") == 1


def test_an_undo_takes_a_plan_back_with_its_move():
    scene = Scene(A=ship(), B=FAR)
    scene.order("A", orders.Scans())
    [start] = INTERCEPT.apply(scene.state, "B", orders.Scans(), scene.dice).turn_starts
    scene.finish_turn()
    scene.send("A", planning(LOOK))
    view = INTERCEPT.rewind(scene.state, start.state, scene.dice).state.views["A"]
    assert (view.prompt.kind, view.standing.plan) == ("move", None)
