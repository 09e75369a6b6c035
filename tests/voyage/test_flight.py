import msgspec
import pytest

from driftline.core.dice import KeyedDice, ScriptedDice, secret_from_seed
from driftline.core.errors import IllegalError
from driftline.core.jsonable import to_json
from driftline.voyage.flight import Flight, depart, fly_on, fly_turn, hours_flown
from driftline.voyage.planner import plan
from driftline.voyage.routes import craft_of
from tests.voyage.trips import BOOK, passage, ship


def departed(card, squares=None, **trip):
    flown = ship(card)
    way = passage(craft=craft_of(flown.design), **trip)
    return depart(BOOK, way.trip, flown, way.route(squares) if squares else plan(way, 0).routes[0])


def fly(flight, *faces, turns=1):
    dice = ScriptedDice(faces)
    for _ in range(turns):
        flight = fly_turn(BOOK, flight, dice)
    dice.finish()
    return flight


def test_the_authors_two_heat_rolls_land_on_the_card():
    flight = departed("system-defence-boat", [(9, 0), (7, 2), (7, 2)], start=(11, 0), destination=(7, 2))
    flight = fly(flight, 1, 6, 3, 5)
    assert (flight.log[-1].hurt.location, flight.ship.damage.hull) == ("hull", "scratch")
    # The last two dice are a jury-rig that fails.
    flight = fly(flight, 4, 6, 5, 4, 1, 1)
    assert (flight.log[-1].hurt.workings[-1].total, flight.ship.damage.surface) == (10, "severe")
    flight = fly(flight)
    assert (flight.state, flight.ship.course.landed, hours_flown(BOOK, flight)) == ("landed", "darkside", 36)
    with pytest.raises(IllegalError, match="is landed"):
        fly(flight)


def test_a_ship_thrusting_away_from_the_star_takes_the_higher_location():
    flight = fly(departed("scout", [(9, 0), (9, 0)], start=(8, 0), destination=(9, 0)), 2, 5, 1, 3)
    assert flight.ship.damage.power == "scratch"


def test_damage_to_the_drive_makes_the_pilot_plot_again():
    flight = departed("scout", start=(8, 0), destination=(26, 0))
    flight = fly(flight, 6, 6, 6, 1, 4, 1, 1)
    assert flight.ship.damage.thrust == "severe"
    flight = fly_on(BOOK, flight, ScriptedDice([1] * 100))
    assert "plots again at 1G" in flight.log[1].notes[0]
    assert (flight.state, max(entry.leg.g for entry in flight.log[1:])) == ("landed", 1)
    assert len(flight.log) > 6


def test_a_ship_with_no_power_drifts_until_a_jury_rig_holds():
    flight = fly(departed("scout", start=(8, 0), destination=(26, 0)), 5, 5, 6, 1, 6, 4, 1, 1)
    assert flight.ship.damage.power == "critical"
    flight = fly(flight, 6, 6)
    assert (flight.log[-1].leg.g, flight.ship.damage.power, flight.state) == (0, "severe", "under-way")
    assert fly_on(BOOK, flight, ScriptedDice([])).state == "landed"


def test_a_ship_whose_drive_is_destroyed_is_adrift():
    flight = fly(departed("scout", start=(8, 0), destination=(26, 0)), 6, 6, 6, 1, 6, 6, 4, 1, 1, 1, 1, turns=2)
    assert (flight.ship.damage.thrust, flight.state) == ("destroyed", "adrift")


def test_a_rocket_lands_with_less_in_its_tank():
    flight = fly_on(BOOK, departed("corsair", start=(20, 0), destination=(44, 0)), ScriptedDice([]))
    assert flight.ship.stores.reaction_mass == 40 - 16


def test_a_route_that_the_ship_cannot_fly_is_refused():
    with pytest.raises(IllegalError, match="the ship has 2G"):
        depart(BOOK, passage().trip, ship("scout"), plan(passage(), 0).routes[0])


def test_a_flight_can_be_saved_between_turns():
    flight = fly(departed("scout", [(9, 0), (9, 0)], start=(8, 0), destination=(9, 0)), 2, 5, 1, 3)
    assert msgspec.json.decode(to_json(flight), type=Flight, dec_hook=lambda kind, text: kind(text)) == flight


@pytest.mark.parametrize("card", ["free-trader", "corsair"])
def test_every_flight_through_great_heat_comes_to_an_end(card):
    start = departed(card, start=(7, 0), destination=(-4, 0), habitable=7)
    flights = [fly_on(BOOK, start, KeyedDice(secret_from_seed(seed))) for seed in range(12)]
    assert len({flight.state for flight in flights}) > 1
    for flight in flights:
        assert (flight.state == "landed") == flight.log[-1].leg.landed
        assert flight.ship.stores.reaction_mass >= 0
