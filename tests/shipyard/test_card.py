"""From a specification to the values on its card."""

import pytest
from msgspec.structs import asdict, replace

from driftline.intercept.rules.design import beam_of, full_load
from driftline.shipyard.loading import at_load
from driftline.shipyard.weapons import read_weapon, round_price, weapon_choices
from tests.shipyard.slipway import LIBRARY, YARD, design, ship, turret

ROCKET = {"drive": "fusion", "reaction_mass": 16, "floater": True}
HALF_CARGO = {"imported": True, "cargo": 500}


@pytest.mark.parametrize(
    ("tons", "size", "dab"), [(10, 6, 18), (19, 6, 19), (20, 7, 19), (100, 8, 21), (200, 9, 22), (10**6, 16, 33)]
)
def test_size_and_dab_follow_the_tons(tons, size, dab):
    assert (design(tons=tons).size, design(tons=tons).dab, design(tons=tons, reinforced=True).dab) == (
        size,
        dab,
        dab + 1,
    )


@pytest.mark.parametrize(
    ("points", "hull", "surface"), [(0, 18, 12), (1, 19, 13), (2, 19, 13), (5, 21, 14), (15, 26, 16)]
)
def test_arm_follows_the_points_of_armour(points, hull, surface):
    inside = dict.fromkeys(("hull", "crew", "surface_in", "power_off"), hull)
    outside = {"surface_out": surface, "power_on": surface + 3, "thrust": surface + 3}
    assert asdict(design(armour=points).arm) == {**inside, "core": hull + 3, **outside}


def test_every_second_model_of_computer_adds_a_pool_die():
    assert [design(computer=model).pool for model in range(1, 8)] == [1, 1, 2, 2, 3, 3, 4]
    assert design(jump=3).pool == 2


@pytest.mark.parametrize(
    ("word", "pen", "dam", "reach"),
    [
        ("1MW", 21, 21, 1),
        ("10 mw", 24, 24, 3),
        ("15", 25, 25, 3),
        ("50MW laser", 26, 26, 10),
        ("1,000 MW", 30, 30, 30),
        ("20MW particle", 28, 25, 10),
        ("Particle beam 1GW", 33, 30, 30),
        ("250MW meson gun", 28, 28, 30),
    ],
)
def test_a_beams_values_follow_its_power(word, pen, dam, reach):
    beam = beam_of(YARD.rules, design(turrets=[turret(word)]).weapons[0])
    assert (beam.pen, beam.dam, beam.range) == (pen, dam, reach)


def test_every_weapon_on_offer_is_read_by_its_word_and_by_its_label_and_has_a_price():
    for word, label in weapon_choices(YARD):
        assert read_weapon(YARD, label).word == word
        assert ship(turrets=[turret(word)]).price > ship(turrets=[turret()]).price


def test_nuclear_missiles_cost_ten_times_as_much():
    plain, nuclear = design(turrets=[turret("regular", "nuclear regular")]).weapons
    assert (plain.nuclear, nuclear.nuclear) == (False, True)
    assert round_price(YARD, nuclear) == pytest.approx(10 * round_price(YARD, plain))


def test_radiators_worsen_with_the_plants_share_of_the_hull():
    assert [design(g=g).plant.radiators for g in (3, 4, 6)] == ["protected", "vulnerable", "fragile"]


def test_a_ship_is_underpowered_only_if_that_saves_something():
    assert design(underpowered=True, turrets=[turret("10MW")]).plant.underpowered
    assert not design(underpowered=True, jump=3, turrets=[turret("10MW")]).plant.underpowered


def test_stealth_grows_with_the_tech_level():
    assert 0 == design().stealth.hull < design(stealth=True, tl=11).stealth.hull < design(stealth=True).stealth.hull


def test_there_is_a_repair_crew_for_each_50_mcr_begun_and_at_most_six():
    assert [ship(imported=True, price=price).card.repair_crews for price in (1, 50, 50.1, 9000)] == [1, 1, 2, 6]


def test_a_small_crafts_one_pilot_also_works_its_sensors_and_guns():
    small, large = (ship(tons=tons, turrets=[turret("snap")]) for tons in (99, 100))
    assert small.crew == {"pilot": 1}
    assert (small.card.crew.dual_role, small.card.crew.gunners) == (True, {"top": 1})
    assert (large.card.crew.dual_role, large.card.crew.gunners, large.crew["gunner"]) == (False, {}, 1)


def test_an_unmanned_ship_has_no_crew_or_bridge():
    drone = ship(tons=10, unmanned=True)
    assert (drone.card.design.unmanned, drone.crew) == (True, {})
    assert drone.cargo > ship(tons=10).cargo


def test_thrust_is_the_same_at_any_load_up_to_12g():
    assert [design(load, g=3, **HALF_CARGO).drive.g for load in (100, 50, 0)] == [3, 3.75, 5]
    assert design(0, g=9, **HALF_CARGO).drive.g == 12


def test_a_rockets_floater_lifts_the_empty_ship():
    assert [design(load, **ROCKET, **HALF_CARGO).drive.floater for load in (100, 50, 0)] == [60, 75, 100]
    assert design(0, drive="fusion", reaction_mass=16).drive.floater == 0
    assert design(**HALF_CARGO).drive.floater == 100


def test_water_is_load_and_hydrogen_is_not():
    assert design(0, g=3, imported=True, cargo=0, water=50).drive.g == 5
    assert design(0, g=3, imported=True, cargo=0, hydrogen=50).drive.g == 3


def test_a_card_is_loaded_again_without_loss_even_from_the_12g_limit():
    laden = ship(g=9, **HALF_CARGO).card
    assert at_load(YARD.tables.card.load_weight, at_load(YARD.tables.card.load_weight, laden, 0), 100) == laden


def test_a_card_without_tons_is_the_same_at_any_load():
    scout = LIBRARY.card("scout")
    old = replace(scout, design=replace(scout.design, tons=None, cargo=None))
    assert at_load(YARD.tables.card.load_weight, old, 0) is old


def test_sixty_weapons_are_left_as_they_are():
    assert len(design(tons=20_000, turrets=[turret("10MW", "10MW", "snap", count=20)]).weapons) == 60


def test_past_sixty_ten_like_beams_become_one_and_launchers_pool_their_magazines():
    weapons = design(tons=50_000, turrets=[turret("10MW", "10MW", "snap", count=41)]).weapons
    assert sorted(weapon.rating for weapon in weapons if weapon.rating) == ["100MW"] * 8 + ["10MW"] * 2
    assert sum(full_load(YARD.rules, weapon) for weapon in weapons) == 41 * 3


def test_a_million_tons_of_every_weapon_on_every_mount_still_makes_a_card():
    mixes = [("10MW", "snap", "sand"), ("20MW particle", "cruise", "damper")]
    mounts = ("top", "bottom", "left", "right", "fixed")
    huge = ship(
        tons=10**6,
        hull="open-frame",
        turrets=[turret(*mix, mount=mount, count=177) for mix in mixes for mount in mounts],
    )
    assert not huge.faults
    assert len({(weapon.mount, weapon.kind) for weapon in huge.card.design.weapons}) == 30
