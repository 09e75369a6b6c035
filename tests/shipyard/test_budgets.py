"""Volume, surface, power, price and tech level."""

import pytest

from tests.shipyard.slipway import faults, ship, turret


def part(key, **keys):
    found = [each for each in ship(**keys).parts if each.key == key]
    return round(sum(each.tons for each in found), 6)


@pytest.mark.parametrize(
    ("key", "keys", "tons"),
    [
        ("reinforced", {"reinforced": True}, 50),
        ("armour", {"armour": 4, "tl": 9}, 100),
        ("armour", {"armour": 4, "tl": 10}, 50),
        ("armour", {"armour": 4, "tl": 14}, 32),
        ("stealth", {"stealth": True}, 20),
        ("wings", {"wings": 2}, 20),
        ("drive", {"g": 2}, 20),
        ("drive", {"g": 2, "drive": "fusion"}, 10),
        ("reaction_mass", {"drive": "fusion", "reaction_mass": 10}, 50),
        ("reaction_mass", {"drive": "fission", "reaction_mass": 10}, 150),
        ("reaction_mass", {"reaction_mass": 10}, 0),
        ("jump", {"jump": 2}, 55),
        ("hydrogen", {"jump": 2}, 200),
        ("hydrogen", {"jump": 2, "hydrogen": 35}, 350),
        ("methane", {"methane": 7}, 70),
        ("cracker", {"cracker": 0.5}, 20),
        ("plant", {"g": 2}, 31),
        ("plant", {"g": 2, "plant": "fission"}, 62),
        ("plant", {"g": 2, "drive": "fusion"}, 1),
        ("hangar", {"hangar": 100}, 130),
        ("turrets", {"turrets": [turret("snap", "20MW", count=2)]}, 4.5),
        ("turrets", {"turrets": [turret("snap", magazine=23)]}, 2.25),
    ],
)
def test_each_part_of_a_thousand_ton_ship_takes_its_tons(key, keys, tons):
    assert part(key, **keys) == tons


def test_the_bridge_grows_in_steps():
    assert [part("tons", tons=tons) for tons in (99, 100, 200, 201, 1000, 5000)] == [3, 10, 10, 20, 20, 100]


def test_a_sleeker_hull_has_less_surface():
    hulls = ("open-frame", "normal", "streamlined", "airframe")
    assert [ship(hull=hull).surface.limit for hull in hulls] == [30, 25, 20, 16]
    assert ship(tons=10, hull="airframe").surface.limit == 2


def test_the_plant_serves_the_jump_or_the_drive_and_beams_together():
    armed = {"g": 2, "turrets": [turret("50MW", "50MW")]}
    assert [ship(**armed, jump=jump).power.limit for jump in (2, 3)] == [600, 750]
    saving = ship(**armed, underpowered=True)
    assert (saving.power.limit, saving.power.over, saving.faults) == (500, 100, ())


def test_what_is_left_is_cargo():
    built = ship(jump=2, staterooms=9)
    assert built.cargo == pytest.approx(1000 - sum(tons for _, tons in built.volume.parts))


def test_a_design_that_does_not_fit_still_has_a_card_and_every_fault_with_its_amount():
    keys = {"tons": 100, "tl": 12, "armour": 14, "jump": 4, "computer": 1, "staterooms": 10}
    keys["turrets"] = [turret("sand", count=6)]
    assert faults(**keys) == {"tons": 38, "surface": 2, "jump": 1, "armour": 2, "computer": 3}
    assert (ship(**keys).card.design.jump, ship(**keys).cargo) == (4, 0)


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"tl": 11}, "drive"),
        ({"tl": 10, "drive": "grav"}, "drive"),
        ({"tl": 9, "drive": "fusion", "reaction_mass": 9, "floater": True}, "floater"),
        ({"tl": 8, "g": 0}, "plant"),
        ({"tl": 10, "g": 0, "stealth": True}, "stealth"),
        ({"tl": 10, "g": 0, "turrets": [turret("100MW meson")]}, "turrets"),
        ({"tl": 14, "computer": 7}, "computer"),
        ({"tons": 99, "jump": 1}, "jump"),
        ({"hull": "open-frame", "scoops": True}, "scoops"),
        ({"drive": "fission"}, "reaction_mass"),
        ({"imported": True, "cargo": 1001}, "cargo"),
        *(({"turrets": [turret(word)]}, "turrets[0].weapons") for word in ("", "phaser", "0MW", "-5MW", "50MW meson")),
        *(({"civilian": True, "turrets": [turret(word)]}, "turrets[0].weapons") for word in ("cruise", "nuclear snap")),
        ({"turrets": [turret(), turret(*["sand"] * 4)]}, "turrets[1].weapons"),
    ],
)
def test_each_fault_names_its_key(keys, fault):
    assert list(faults(**keys)) == [fault]


def test_an_imported_ship_keeps_its_cargo_and_price_and_skips_budgets_and_tech_levels():
    keys = {"tons": 100, "tl": 7, "jump": 6, "staterooms": 90, "cargo": 12.5, "price": 3}
    built = ship(imported=True, **keys)
    assert (built.faults, built.card.design.cargo, built.card.design.price) == ((), 12.5, 3)
    assert ship(**keys).price > 3


@pytest.mark.parametrize(
    ("keys", "cargo", "price"),
    [
        ({"tons": 200, "staterooms": 10, "low_berths": 20, "turrets": [turret(count=2)]}, 85, 34.929),
        ({"tons": 400, "staterooms": 4, "low_berths": 2, "turrets": [turret(count=4)]}, 261, 59.814),
    ],
    ids=["trader", "freighter"],
)
def test_the_cepheus_merchants_come_out_within_a_tenth(keys, cargo, price):
    built = ship(tl=9, jump=1, armour=2, computer=2, sensors="civilian", scoops=True, purifier=1, **keys)
    assert (built.cargo, built.price) == pytest.approx((cargo, price), rel=0.1)


def test_a_jump_drive_pays_for_fire_control_but_never_makes_a_ship_cheaper():
    def arming(**keys):
        return ship(turrets=[turret("snap")], **keys).price - ship(turrets=[turret()], **keys).price

    assert arming(jump=1) == pytest.approx(2)
    assert arming() > arming(tons=100, jump=1) > 2
    assert ship(tons=100, jump=1, turrets=[turret("snap")]).price >= ship(tons=100, turrets=[turret("snap")]).price


@pytest.mark.parametrize(
    ("keys", "note"),
    [
        ({"reaction_mass": 20}, "Its reaction mass is left out: only a rocket that thrusts burns any."),
        ({"drive": "fusion", "g": 0, "reaction_mass": 20}, "Its reaction mass is left out"),
        ({"floater": True, "g": 0}, "Its floater is left out"),
        ({"unmanned": True, "crew": 4}, "Its crew is left out"),
        ({"turrets": [turret("snap"), turret("sand", magazine=9)]}, "Turret 2 fires no missiles, so its magazine"),
        ({"turrets": [turret("snap", canisters=0)]}, "Turret 1 fires no canisters"),
    ],
)
def test_a_choice_that_has_no_effect_is_named(keys, note):
    (said,) = ship(**keys).notes
    assert said.startswith(note)


def test_choices_that_have_an_effect_need_no_note():
    turrets = [turret("snap", "sand", magazine=9, canisters=9)]
    assert ship(drive="fusion", reaction_mass=20, floater=True, crew=4, turrets=turrets).notes == ()


def test_a_floater_with_no_drive_lifts_the_empty_ship():
    floaters = [ship(load, drive="fusion", g=0, floater=True).card.design.drive.floater for load in (100, 0)]
    assert floaters == [43.5, 100]
