"""Worlds, and where the party is among them."""

from collections.abc import Iterable

from driftline.campaign.party.systems import is_belt, kind_of, places_in, system_of
from driftline.campaign.state.model import Gather, Party, Place, Run
from driftline.core.errors import MalformedError, fold, pick, quote
from driftline.voyage.jump import Limit, limit
from driftline.voyage.system import Chart
from driftline.voyage.worlds import Starmap, World

_MOST_OFFERED = 6


def key_of(world: World) -> str:
    return f"world-{world.sector}-{world.hex}" if world.sector else f"world-{world.hex}"


def _address(world: World) -> str:
    return f"{world.sector or 'Unnamed'} {world.hex}"


def world_named(party: Party, text: str) -> str:
    """The key of a world, from its key, its name, its hex, or its sector and hex. The party's sector comes first."""
    if text in party.worlds:
        return text
    here, typed = party.worlds[party.place.world].sector, fold(text)
    found = [it for it in party.worlds.values() if typed in (it.hex, fold(it.label), fold(_address(it)))]
    found = [world for world in found if world.sector == here] or found
    if len(found) > 1:
        choices = " or ".join(quote(_address(world)) for world in found[:_MOST_OFFERED])
        raise MalformedError(f"More than one world is {quote(text)}. Ask for {choices}.")
    return key_of(found[0]) if found else key_among(party.worlds.values(), text)


def key_among(worlds: Iterable[World], name_or_hex: str) -> str:
    return key_of(Starmap(worlds).find(name_or_hex))


def sector_map(party: Party) -> Starmap:
    """The sector that the party is in."""
    sector = party.worlds[party.place.world].sector
    return Starmap(world for world in party.worlds.values() if world.sector == sector)


def place_at(party: Party, world: str, planet: str = "") -> Place:
    """`planet` may be a moon's name too."""
    found = places_in(party, world_named(party, world))
    return found[pick(planet, found, "planet")] if planet else next(iter(found.values()))


def at_giant(party: Party, place: Place) -> bool:
    """It may be at one of the giant's moons."""
    return place.planet in system_of(party, place.world).giants


def landed(party: Party) -> bool:
    """At a planet, and not under way."""
    journey = party.journey
    staying = journey is None or isinstance(journey.stages[0], Gather)
    return staying and bool(party.place.planet) and not party.place.out


def port_here(party: Party) -> str | None:
    """The class of the starport that the party is at."""
    at_main = landed(party) and party.place.name == system_of(party, party.place.world).main
    return party.worlds[party.place.world].starport if at_main else None


def size_of(party: Party, place: Place) -> int:
    """The Traveller size of a solid planet. A belt's rock counts as 1."""
    if is_belt(party, place.world, place.planet):
        return 1
    size = party.worlds[place.world].size if place.planet == system_of(party, place.world).main else None
    return party.rules.house.system.planet_size if size is None else size


def jump_limit(party: Party, place: Place, g: float) -> Limit:
    if at_giant(party, place):
        return limit(party.rules.ships, "earth-masses", party.rules.house.system.giant_earth_masses, g=g)
    return limit(party.rules.ships, "size", size_of(party, place), g=g)


def sun_factor(party: Party) -> int:
    """One more for each orbit inward of the habitable one, and one less for each outward."""
    place, orbits = party.place, system_of(party, party.place.world).orbits
    if place.adrift:
        chart, (x, y) = Chart(party.rules.ships.voyage, place.adrift.map, orbits.habitable), place.adrift.start
        inside = [orbit for orbit, bound in zip(chart.radii, chart.bounds, strict=True) if x * x + y * y < bound]
        orbit = inside[0] if inside else max(chart.radii)
    else:
        orbit = orbits.planets[place.planet].orbit
    return max(0, min(20, party.rules.ships.intercept.signatures.habitable_sun + orbits.habitable - orbit))


def describe(party: Party, place: Place) -> str:
    """A phrase such as "at Ember, in the Mertactor system"."""
    world = party.worlds[place.world].label
    if not place.planet:
        return f"between the planets of {world}"
    at = f"at {place.moon}, a {kind_of(party, place)} of" if place.moon else "at"
    where = f"{'at the jump limit of' if place.out else at} {place.planet}"
    return where if place.planet.startswith(world) else f"{where}, in the {world} system"


def whereabouts(party: Party) -> str:
    journey = party.journey
    if journey and journey.in_jump:
        return f"in jump space, bound for {journey.stages[0].to.planet}"
    if journey and isinstance(journey.stages[0], Run):
        to = journey.stages[0].to
        return f"leaving {party.place.name}" if to.out else f"approaching {to.name}"
    return describe(party, party.place)
