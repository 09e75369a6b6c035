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


class Desk(Struct, frozen=True, kw_only=True):
    """`start` and `destination` are places in `planets`. `craft` is numbers typed over the card's."""

    planets: Annotated[tuple[NamedPlanet, ...], Meta(min_length=2, max_length=MOST_PLANETS)]
    habitable: Orbit
    map: Map
    start: Count
    destination: Count
    ship: Berth
    craft: Craft | None = None


class Laid(NamedTuple):
    """A desk, read against the rules."""

    system: System
    card: Card
    passage: Passage


def desk_of(system: System) -> Desk:
    names = list(system.planets)
    if len(names) < 2:
        raise MalformedError(f"{quote(system.name)} needs two planets for a trip.")
    start = names.index(pick(system.start or names[0], names, "planet"))
    return Desk(
        planets=tuple(NamedPlanet(name, planet.orbit, planet.degrees) for name, planet in system.planets.items()),
        habitable=system.habitable,
        map=system.map,
        start=start,
        destination=names.index(pick(system.destination or names[start - 1], names, "planet")),
        ship=Berth(system.ship or STAND_IN),
    )


def card_of(berth: Berth, library: Library) -> Card:
    return library.card(berth.name if berth.card is None else library.add_card(berth.card, f"{berth.name}.toml"))


def lay_out(desk: Desk, overrides: Overrides) -> Laid:
    if len({fold(planet.name) for planet in desk.planets}) < len(desk.planets):
        raise MalformedError("Two planets have the same name.")
    if max(desk.start, desk.destination) >= len(desk.planets):
        raise MalformedError("The trip names a planet that the system does not have.")
    planets = {planet.name: Planet(planet.orbit, planet.degrees) for planet in desk.planets}
    book, card = rulebook(overrides), card_of(desk.ship, Library(overrides))
    chart = Chart(book.voyage, desk.map, desk.habitable)
    squares = [chart.square_of(planet) or STAR for planet in planets.values()]
    trip = Trip(
        start=squares[desk.start], destination=squares[desk.destination], habitable=desk.habitable, map=desk.map
    )
    system = System(name="System", habitable=desk.habitable, planets=planets, map=desk.map)
    return Laid(system, card, Passage(book, trip, desk.craft or craft_of(card.design)))
