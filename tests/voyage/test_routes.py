from fractions import Fraction

import pytest

from driftline.catalog.voyages import read_system, system_named
from driftline.core.errors import IllegalError, MalformedError
from driftline.voyage.routes import Cooling, Craft
from driftline.voyage.system import Chart, Planet
from tests.voyage.trips import BOAT, BOOK, passage

INNER = Chart(BOOK.voyage, "inner", 4)


def test_a_square_on_the_ring_is_inside_the_orbit():
    heats = [INNER.heat(square) for square in ((2, 0), (4, 0), (7, 0), (7, 2), (7, 3), (10, 3), (10, 4), (16, 0))]
    assert heats == [4, 3, 2, 2, 1, 1, 0, 0]


@pytest.mark.parametrize("orbit", range(6))
def test_a_planet_has_its_own_orbits_heat_wherever_it_is_dragged(orbit):
    squares = {INNER.square_of(Planet(orbit, degrees)) for degrees in range(360)}
    assert {INNER.heat(square) for square in squares} == {max(4 - orbit, 0)}


def test_mertactor_and_ember_stand_opposite_and_that_is_a_house_value():
    system = system_named("Mertactor")
    assert [INNER.place(system, name) for name in (system.start, system.destination)] == [(16, 0), (-7, 0)]
    assert (system.origins["planets.Ember.orbit"], system.origins["planets.Ember.degrees"]) == ("published", "house")


def test_a_system_file_reads_however_it_was_saved_and_names_its_faults():
    text = 'NAME = "Édith"\r\nHabitable = 3\r\nstart = "home"\r\n[Planets]\r\nHome = { Orbit = 3 }\r\n'
    assert read_system(text.encode("utf-16"), "a.toml") == read_system(text.encode("cp1252"), "a.toml")
    with pytest.raises(MalformedError, match=r"a.toml: key 'start': Unknown planet 'hone'"):
        read_system(text.replace('"home"', '"hone"'), "a.toml")


def test_the_chance_of_light_damage_or_worse_by_heat_after_modifiers():
    chances = [passage().chance(heat, Cooling(True, True)) * 216 for heat in range(1, 10)]
    assert chances == [33, 55, 66, 120, 162, 192, 210, 216, 216]


@pytest.mark.parametrize(
    ("craft", "thrust", "cooling"),
    [
        (BOAT, (0, 0), (True, True)),
        (BOAT, (-3, 1), (True, False)),
        (BOAT, (-1, 1), (False, False)),
        (Craft(g=3), (0, 0), (False, True)),
        (Craft(g=3, hull="airframe", drive="fusion"), (-1, 0), (True, True)),
        (Craft(g=3, drive="fission"), (0, 1), (False, True)),
    ],
)
def test_sunstance_needs_the_nose_on_the_star_and_radiators_need_the_power_off(craft, thrust, cooling):
    leg = passage((9, 0), craft=craft).leg(None, thrust)
    assert (leg.sunstance, leg.radiators) == cooling


def test_the_turn_of_arrival_rolls_for_heat_and_the_landing_turn_does_not():
    route = passage((8, 0), (7, 0), Craft(g=1)).route([(7, 0), (7, 0)])
    assert [(leg.heat, leg.landed) for leg in route.legs] == [(2, False), (0, True)]
    assert (route.risk, route.any_damage, route.days) == (Fraction(3, 4), Fraction(3, 4), 1)


@pytest.mark.parametrize(
    ("craft", "squares", "words"),
    [
        (BOAT, [(0, 0)], "Turn 1: no move may end on the star"),
        (BOAT, [(3, 1), (3, 6)], "Turn 2: 3,6 needs 4G, and the ship has 3G"),
        (Craft(g=1.25), [(3, 2), (3, 6)], "Turn 2: 3,6 needs 2G, and the ship has 1G"),
        (Craft(g=2, drive="fusion", reaction_mass=3), [(5, 0), (5, 0)], "Turn 2: the ship's 3 G-turns"),
        (BOAT, [(5, 0), (5, 0), (5, 0)], "Turn 3: the ship has already landed"),
        (BOAT, [(5, 0), (6, 0)], "does not land"),
    ],
)
def test_a_hand_plot_is_refused_at_its_first_illegal_turn(craft, squares, words):
    with pytest.raises(IllegalError, match=words):
        passage((3, 0), (5, 0), craft).route(squares)


def test_the_choices_of_a_turn_leave_out_the_star():
    squares = {leg.square for leg in passage((1, 0), craft=Craft(g=1)).choices([])}
    assert squares == {(x, y) for x in (0, 1, 2) for y in (-1, 0, 1)} - {(0, 0)}
