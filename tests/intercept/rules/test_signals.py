"""What a ship gives off, and what a scan adds to it."""

import pytest
from msgspec.structs import replace

from driftline.intercept.rules.design import Drive, Plant, Sensors, Stealth
from driftline.intercept.rules.missiles import on_the_rail
from driftline.intercept.rules.sensors import Bounds, Scan, in_glare, may_centre, scan_strength, why_no_scan
from driftline.intercept.rules.ship import Course, Leg, Stance
from driftline.intercept.rules.signatures import Glow, signature_of, signatures
from tests.intercept.rules.parts import EMPTY, RULES, design, named, ship

EVERY_SENSOR = {"sensors": Sensors(optical=0, radar=0, neutrino=0, mass=0)}


def given_off(glow, **refit):
    """By a scout, which is Size 8 with a plant of -2."""
    return signatures(RULES, design(**refit), glow)


def test_each_stealth_lowers_its_own_signatures():
    assert given_off(Glow(sun=8), stealth=Stealth(hull=1, neutrino=2, mass=3)) == {
        ("visual", "hull"): 8 - 6 + 8 - 1,
        ("ir", "hull"): 8 - 6 + 2 - 1,
        ("ir", "power"): 8 - 2 - 1,
        ("radar", "hull"): 8 - 1,
        ("neutrino", "power"): 8 - 2 - 2,
        ("mass", "hull"): 8 - 3,
    }


def test_radar_shows_an_unstreamlined_hull_two_better():
    hulls = ("airframe", "streamlined", "normal", "open-frame")
    assert [given_off(Glow(6), hull=hull)["radar", "hull"] for hull in hulls] == [8, 8, 10, 10]


def test_the_floor_field_adds_six_to_mass_while_the_power_is_on():
    assert given_off(Glow(6, power=False))["mass", "hull"] == 2
    assert given_off(Glow(6), floor_field=False)["mass", "hull"] == 2


def test_only_a_nuclear_plant_gives_off_neutrinos():
    assert ("neutrino", "power") not in given_off(Glow(6), plant=Plant(kind="other"))


@pytest.mark.parametrize(("kind", "thrust", "mass"), [("impulse", 3, 15), ("impulse", 1, 14), ("grav", 3, 14)])
def test_gravitic_thrust_shows_as_mass_and_only_an_impulse_drive_adds_acceleration(kind, thrust, mass):
    assert given_off(Glow(6, thrust=thrust), drive=Drive(kind=kind, g=3))["mass", "thrust"] == mass


def test_floating_shows_as_thrust():
    assert given_off(Glow(6, floating=True))["mass", "thrust"] == 14


def test_a_nuclear_rocket_shows_its_thrust_to_neutrino_sensors_too():
    found = given_off(Glow(6, thrust=3), drive=Drive(kind="fusion", g=3))
    assert [found[sensor, "thrust"] for sensor in ("visual", "ir", "neutrino")] == [17] * 3


def test_a_drifting_volley_shows_only_its_hull():
    boat = ship("system-defence-boat")
    launcher = [weapon.kind for weapon in boat.design.weapons].index("regular")
    volley = on_the_rail(RULES, boat, (launcher,), cold=True)
    assert [signature_of(RULES, EMPTY, volley, sensor) for sensor in ("ir", "neutrino")] == [2 - 6, None]
    assert signature_of(RULES, EMPTY, replace(volley, thrust=1), "ir") == 2 + 6


@pytest.mark.parametrize(
    ("area", "at", "allowed"),
    [
        ("square", (12, -3), True),
        ("square", (13, -5), False),
        ("3x3-squares", (17, -12), True),
        ("3x3-squares", (2, -5), False),
        ("3x3-squares", (10, 3), False),
        ("box", (-17, 27), True),
        ("box", (-18, 27), False),
    ],
)
def test_a_small_scan_is_centred_in_the_scanner_s_box_or_next_to_it(area, at, allowed):
    assert may_centre(EMPTY, (10, -5), area, at) == allowed


def strength(scanner, sensor):
    return named(scan_strength(RULES, EMPTY, scanner, Scan("A1", sensor, "3x3-boxes", (0, -15)), 0))


def test_radar_doubles_the_area_s_modifier():
    assert [strength(ship(), sensor)["area"] for sensor in ("ir", "radar")] == [-5, -10]


@pytest.mark.parametrize(
    ("sensor", "weakened_by"), [("ir", "Surface"), ("radar", "Surface"), ("neutrino", "Core"), ("mass", "Core")]
)
def test_surface_damage_weakens_the_outside_sensors_and_core_damage_the_inside(sensor, weakened_by):
    found = strength(ship(refit=EVERY_SENSOR, hurt={"surface": "light", "core": "light"}), sensor)
    assert {name: value for name, value in found.items() if "damage" in name} == {f"{weakened_by} damage": -1}


@pytest.mark.parametrize("dark", [{"stance": Stance(power=False)}, {"leg": Leg(warming=True)}])
def test_radar_alone_needs_the_power_on(dark):
    assert "no power" in why_no_scan(ship(**dark), "radar")
    assert why_no_scan(ship(**dark), "ir") is None


def test_glare_touches_any_area_that_has_a_square_due_north():
    areas = [Bounds(0, 1, 4, 5), Bounds(-4, 1, 0, 5), Bounds(1, 1, 5, 5), Bounds(-2, -4, 2, 0)]
    assert [in_glare(EMPTY, Course(at=(0, 0)), area) for area in areas] == [True, True, False, False]
