"""What the planner's page has set up: a system, a trip in it, and a ship."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from driftline.catalog.library import Library
from driftline.catalog.overrides import Overrides
from driftline.catalog.voyages import rulebook
from driftline.core.errors import MalformedError, fold, pick, quote
from driftline.intercept.rules.design import Card
from driftline.intercept.rules.terms import Count, Name
from driftline.voyage.routes import Craft, Passage, Trip, craft_of
from driftline.voyage.ships import STAND_IN
from driftline.voyage.system import MOST_PLANETS, STAR, Chart, Degrees, Planet, System
from driftline.voyage.tables import Map, Orbit


class NamedPlanet(Struct, frozen=True):
    name: Name
    orbit: Orbit
    degrees: Degrees = 0


class Berth(Struct, frozen=True):
    """A built-in card's name, or the name and text of a card that was uploaded."""

    name: Name
    card: str | None = None


class TripSetup(Struct, frozen=True, kw_only=True):
    """`start` and `destination` are places in `planets`. `craft` is numbers typed over the card's."""

    planets: Annotated[tuple[NamedPlanet, ...], Meta(min_length=2, max_length=MOST_PLANETS)]
    habitable: Orbit
    map: Map
    start: Count
    destination: Count
    ship: Berth
    craft: Craft | None = None


class CheckedTrip(NamedTuple):
    """A set-up, read against the rules."""

    system: System
    card: Card
    passage: Passage


def setup_of(system: System) -> TripSetup:
    names = list(system.planets)
    if len(names) < 2:
        raise MalformedError(f"{quote(system.name)} needs two planets for a trip.")
    start = names.index(pick(system.start or names[0], names, "planet"))
    return TripSetup(
        planets=tuple(NamedPlanet(name, planet.orbit, planet.degrees) for name, planet in system.planets.items()),
        habitable=system.habitable,
        map=system.map,
        start=start,
        destination=names.index(pick(system.destination or names[start - 1], names, "planet")),
        ship=Berth(system.ship or STAND_IN),
    )


def card_of(berth: Berth, library: Library) -> Card:
    return library.card(berth.name if berth.card is None else library.add_card(berth.card, f"{berth.name}.toml"))


def check_trip(setup: TripSetup, overrides: Overrides) -> CheckedTrip:
    if len({fold(planet.name) for planet in setup.planets}) < len(setup.planets):
        raise MalformedError("Two planets have the same name.")
    if max(setup.start, setup.destination) >= len(setup.planets):
        raise MalformedError("The trip names a planet that the system does not have.")
    planets = {planet.name: Planet(planet.orbit, planet.degrees) for planet in setup.planets}
    book, card = rulebook(overrides), card_of(setup.ship, Library(overrides))
    chart = Chart(book.voyage, setup.map, setup.habitable)
    squares = [chart.square_of(planet) or STAR for planet in planets.values()]
    trip = Trip(
        start=squares[setup.start], destination=squares[setup.destination], habitable=setup.habitable, map=setup.map
    )
    system = System(name="System", habitable=setup.habitable, planets=planets, map=setup.map)
    return CheckedTrip(system, card, Passage(book, trip, setup.craft or craft_of(card.design)))
