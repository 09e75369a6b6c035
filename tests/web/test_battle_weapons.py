"""The firing panel and the log, for rams and the weapons that no built-in ship carries."""

from driftline.intercept.messages.orders import Attack, Fire
from tests.intercept.arsenal import ARSENAL, MESON, NUKE
from tests.intercept.scene import Scene, seen, ship
from tests.web.test_battle_page import attributes, drawn, send_what_is_offered, text_of

RAM = Attack(target="T-1", ram=True)


def committed(html):
    return next(order for order in attributes(html, "order") if order["kind"] == "attack").get("attacks", [])


def meeting(card):
    scene = Scene(tail=ARSENAL, A=[ship(card, (0, -3), (0, 3)), ship(at=(0, -20))], B=seen("bastion"))
    scene.until("A", "attack")
    return scene


def test_a_crewed_ship_rams_only_when_told_to_and_sees_what_it_costs():
    scene = meeting("scout")
    assert not any(attack["ram"] for attack in committed(drawn(scene)))
    html = drawn(scene, **{"2.count": "1"})
    assert [attack["ram"] for attack in committed(html)].count(True) == 1
    assert "Fire and ram" in text_of(html)
    assert "to hurt your own Hull" in text_of(html)
    send_what_is_offered(scene.state, "A", html)


def test_an_unmanned_ship_starts_with_its_ram_chosen_and_both_logs_tell_of_it():
    scene = meeting("drone")
    assert "Does Drone A1 ram?" in text_of(drawn(scene))
    assert [attack["ram"] for attack in committed(drawn(scene))] == [True]
    scene.send("A", Fire(attacks=(RAM,)))
    assert "Drone A1 tries to ram T-1" in text_of(drawn(scene))
    assert "from the collision" in text_of(drawn(scene))
    assert "Something unseen tries to ram" in text_of(drawn(scene, "B"))


def test_a_nuclear_missile_is_set_for_a_direct_hit_or_a_burst():
    scene = meeting("arsenal")
    for choice in "01":
        html = drawn(scene, **{f"{NUKE}.burst": choice, f"{NUKE}.count": "1"})
        assert [attack["burst"] for attack in committed(html) if attack["weapons"] == [NUKE]] == [choice == "1"]
        send_what_is_offered(scene.state, "A", html)


def test_the_target_is_told_what_hit_it_and_what_may_stop_it():
    scene = Scene(tail=ARSENAL, A=seen("arsenal", (0, -2), more="crew.pilot = 12"), B=seen("bastion"))
    scene.standing("B", ask=("defence",))
    scene.script(attack=[6, 6, 6, 6], defence=[6, 6, 6])
    scene.order("A", Fire(attacks=tuple(Attack(target="T-1", weapons=(index,)) for index in (MESON, NUKE))))
    assert "It ignores ARM, and has DAM 27" in text_of(drawn(scene, "B"))
    assert "Defend with the screen" in text_of(drawn(scene, "B"))
    scene.send("B", scene.view("B").prompt.default)
    assert "hit with a nuclear Snap missile" in text_of(drawn(scene, "B"))
    assert "Defend with the damper" in text_of(drawn(scene, "B"))


def test_an_unmanned_ship_s_side_is_warned_of_its_control_range():
    scene = Scene(tail=ARSENAL, A=[ship("drone", (0, 0), (0, 2)), ship(at=(0, -20))], B=ship(at=(9, 9)))
    assert "Beyond control range" in text_of(drawn(scene))
    scene.finish_turn()
    assert "Drone A1 has no friend in control range" in text_of(drawn(scene))
