"""What the battle page says and offers at moons, rocks, debris and other ships' sides."""

import re

from driftline.intercept.messages.orders import Move
from tests.intercept.scene import EVERY_PLACE, Scene, seen, ship
from tests.web.test_battle_page import attributes, drawn, outlook, text_of

SHUTTLE = '{ card = "shuttle", name = "Pail", aboard = "A1" }'


def test_a_landed_ship_is_told_what_it_loads_and_how_long_a_jump_will_take():
    scene = Scene(EVERY_PLACE, A=ship("raider", (3, -3), more="hydrogen = 0"))
    assert "Loads 2% of methane and makes 1.67% of hydrogen, for 1.67% in all. A jump needs 10%: 5 more turns" in (
        outlook(drawn(scene), (3, -3))
    )
    scene.finish_turn()
    page = drawn(scene)
    assert "enough to make the 10% for a jump in flight" in outlook(page, (3, -3))
    assert "Raider A1 loads 2% of methane and makes 1.67% of hydrogen at Frost" in text_of(page)
    assert "Methane 2/8%" in text_of(page)


def test_a_ship_that_cannot_use_what_is_offered_is_told_why():
    scene = Scene(EVERY_PLACE, A=ship(at=(3, -3), more="hydrogen = 0"))
    assert "methane here, but the ship has no ammonia and methane converter" in outlook(drawn(scene), (3, -3))
    scene = Scene(EVERY_PLACE, A=ship("raider", (3, -3), more="hydrogen = 0"))
    assert "needs its power on" in outlook(drawn(scene, dark="1"), (3, -3))


def test_a_square_shows_the_exact_odds_of_crossing_debris():
    page = drawn(Scene(EVERY_PLACE, A=ship(at=(-8, -17), vector=(0, 4))))
    assert "Crosses debris at speed 5" in outlook(page, (-8, -12))
    # DAM 3 and the lower of two dice: a Scratch on 1 or 2.
    assert "Debris damage – None 56% Scratch" in outlook(page, (-8, -12))
    assert "Debris damage" not in outlook(page, (-8, -13))
    assert "signals in and out are −2" in outlook(page, (-8, -13))


def test_a_square_that_only_a_split_reaches_says_so():
    page = drawn(Scene(EVERY_PLACE, A=ship(at=(-8, -20))))
    assert "Burn 1G north-east, then burn 1G north-east" in outlook(page, (-6, -17))
    assert "split" not in outlook(page, (-8, -17))


def test_a_ship_on_a_comet_s_square_may_choose_its_side_and_land():
    page = drawn(Scene(EVERY_PLACE, A=ship(at=(8, -8), vector=(1, 0))), landing="sunside")
    assert "End this move on Long Tom too" in text_of(page)
    assert "You land on the Sunside" in outlook(page, (8, -7))


def test_a_carrier_is_offered_its_craft_and_their_hydrogen():
    scene = Scene(EVERY_PLACE, A=[ship("mother", (12, -20), more="hydrogen = 0"), SHUTTLE])
    assert {"kind": "standing", "hand_over": ["A2"]} in attributes(drawn(scene), "command")
    assert "Aboard Mother A1" in text_of(drawn(scene))
    assert all(order["launch"] == ["A2"] for order in attributes(drawn(scene, **{"launch.A2": "1"}), "send"))
    scene.order("A", Move(launch=("A2",)))
    scene.finish_turn()
    page = text_of(drawn(scene, dock="A2"))
    assert "Pail is launched" in page
    assert "You will take Pail into your hangar." in page


def test_the_chart_names_each_place_with_its_fuel_and_rings_a_station():
    depot = seen("depot", (6, 0), more='keeps = "square", sells = true')
    page = drawn(Scene(EVERY_PLACE, A=ship(at=(12, -20)), B=depot))
    names = {"Jove · ammonia", "the ring · water", "Frost · methane", "Long Tom · water", "the asteroid", "the belt"}
    assert set(re.findall(r"body-name[^>]*>([^<]*)<", page)) == names
    assert (page.count('class="wheel"'), "Sells hydrogen" in page) == (1, True)


def test_a_moon_in_the_way_is_called_by_its_name():
    page = drawn(Scene('bodies = [{ kind = "moon", name = "Ice", size = 1 }]', A=ship(at=(0, 8), vector=(0, -2))))
    assert "you would hit Ice in 1 turn" in outlook(page, (0, 4))
