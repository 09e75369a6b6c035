"""Worlds, and where the party is among them."""

from collections import deque
from collections.abc import Iterable

from driftline.campaign.party.systems import is_belt, kind_of, places_in, system_of
from driftline.campaign.state.model import Gather, Layover, Party, Place, Run
from driftline.core.errors import pick
from driftline.voyage.jump import Limit, limit
from driftline.voyage.system import Chart
from driftline.voyage.worlds import Cell, Starmap, World, stepped

# The maps last made, each with the very worlds that it was made from. Play seldom changes those.
_CHARTED: deque[tuple[dict[str, World], Starmap]] = deque(maxlen=4)


def key_of(world: World) -> str:
    return f"world-{world.sector}-{world.hex}" if world.sector else f"world-{world.hex}"


def world_named(party: Party, text: str) -> str:
    """The key of a world, from its key, its name, its hex, or its sector and hex. The party's sector comes first."""
    return text if text in party.worlds else key_of(starmap_of(party).find(text, party.worlds[party.place.world]))


def key_among(worlds: Iterable[World], name_or_hex: str) -> str:
    return key_of(Starmap(worlds).find(name_or_hex))


def starmap_of(party: Party) -> Starmap:
    starmap = next((starmap for worlds, starmap in _CHARTED.copy() if worlds is party.worlds), None)
    if starmap is None:
        _CHARTED.append((party.worlds, starmap := Starmap(party.worlds.values())))
    return starmap


def cell_of(party: Party, place: Place) -> Cell:
    return stepped(starmap_of(party).cell_of(party.worlds[place.world]), place.deep or (0, 0))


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
    staying = journey is None or isinstance(journey.stages[0], Gather | Layover)
    return staying and bool(party.place.planet) and not party.place.out


def on_main_world(party: Party) -> bool:
    return landed(party) and party.place.name == system_of(party, party.place.world).main


def port_here(party: Party) -> str | None:
    """The class of the starport that the party is at, if that is known."""
    return party.worlds[party.place.world].starport if on_main_world(party) else None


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
    if place.deep:
        return 0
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
    if place.deep:
        hex = starmap_of(party).hex_name(cell_of(party, place))
        return f"in deep space, {f'at {hex}' if hex else 'beyond the edge of the chart'}"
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
    if journey and not (landed(party) or party.place.clear):
        return f"leaving {party.place.name}"
    return describe(party, party.place)
