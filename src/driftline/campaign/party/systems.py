"""A world's system: its planets, belts, moons and rings, and the fuel that each offers.

A sector file gives only counts. Until the referee edits a system, the rest follows from the world's hex alone.
"""

from collections.abc import Iterator
from hashlib import sha256
from itertools import count

from driftline.campaign.state.model import Party, Place, Satellite, StarSystem
from driftline.core.errors import fold
from driftline.intercept.rules.grid import ZERO, Square, along
from driftline.intercept.rules.terms import FEEDS, Store
from driftline.voyage.system import Planet
from driftline.voyage.system import System as Orbits
from driftline.voyage.worlds import World

GIANT_FUELS: tuple[Store, ...] = ("hydrogen", "ammonia")
# A main world of this size or more is a large planet, and may have a moon.
LARGE_PLANET = 5

_GOLDEN_ANGLE = 137
_LONGEST_LABEL = 60
# In squares from the planet, and in degrees.
_FIRST_RING, _MOONS_APART = 8, 100
_MOON_ICES: tuple[tuple[Store, ...], ...] = (("water",), ("water",), ("ammonia",), ("methane",), ())
_MOON_NAMES = (
    *("Anvil", "Thimble", "Tallow", "Pewter", "Sleet", "Farthing", "Cobble", "Rime", "Lantern", "Marl", "Quill"),
    *("Bodkin", "Chalk", "Gannet", "Hob", "Ingot", "Jetsam", "Knell", "Lodestone", "Mote", "Nettle", "Ochre"),
)


def by_chance(*facts: object) -> int:
    """A number that is always the same for these facts."""
    return int.from_bytes(sha256(repr(facts).encode()).digest()[:4])


def filled_out(party: Party, world: World, orbits: Orbits, main: str) -> StarSystem:
    """The planets given, and as many gas giants and belts as the world's line says, each in the next free orbit."""
    taken, first = {planet.orbit for planet in orbits.planets.values()}, party.rules.house.system.giants_from
    free = [orbit for orbit in sorted(party.rules.ships.voyage.orbits) if orbit not in taken]
    giants = _placed(f"{main} gas giant", [orbit for orbit in free if orbit >= first][: world.gas_giants or 0], 1)
    taken = {giant.orbit for giant in giants.values()}
    outside = [orbit for orbit in free if orbit > orbits.habitable and orbit not in taken]
    belts = _placed(f"{main} belt", outside[: world.belts or 0], 1 + len(giants))
    return StarSystem(
        orbits=Orbits(name=main, habitable=orbits.habitable, planets=orbits.planets | giants | belts),
        main=main,
        giants=tuple(giants),
        belts=tuple(belts),
    )


def _placed(name: str, orbits: list[int], first: int) -> dict[str, Planet]:
    return {
        f"{name}{f' {index + 1}' * (len(orbits) > 1)}": Planet(orbit, _GOLDEN_ANGLE * (index + first) % 360)
        for index, orbit in enumerate(orbits)
    }


def system_of(party: Party, key: str) -> StarSystem:
    if key in party.systems:
        return party.systems[key]
    world, habitable = party.worlds[key], party.rules.house.system.habitable
    main = world.label[:_LONGEST_LABEL]
    return filled_out(party, world, Orbits(name=main, habitable=habitable, planets={main: Planet(habitable)}), main)


def satellites_of(party: Party, key: str) -> dict[str, Satellite]:
    """Every moon and ring of a system, by name."""
    system = system_of(party, key)
    listed = _usual_satellites(party, key, system) if system.satellites is None else system.satellites
    return {satellite.name: satellite for satellite in listed}


def _usual_satellites(party: Party, key: str, system: StarSystem) -> Iterator[Satellite]:
    names, most = _moon_names(key, system), party.rules.house.system.giant_moons
    if (party.worlds[key].size or 0) >= LARGE_PLANET and by_chance(key, "moon") % 2:
        yield Satellite(name=next(names), of=system.main)
    for giant in system.giants:
        orbit = system.orbits.planets[giant].orbit
        for index in range(1 + by_chance(key, orbit, "moons") % most):
            ices = _MOON_ICES[by_chance(key, orbit, index) % len(_MOON_ICES)]
            yield Satellite(name=next(names), of=giant, offers=ices)
        if not by_chance(key, orbit, "ring") % 3:
            yield Satellite(name=f"{next(names)} Ring", of=giant, ring=True, offers=("water",))


def _moon_names(key: str, system: StarSystem) -> Iterator[str]:
    taken = set(map(fold, system.orbits.planets))
    shuffled = sorted(_MOON_NAMES, key=lambda name: by_chance(key, name))
    names = (f"{name} {round_}" if round_ > 1 else name for round_ in count(1) for name in shuffled)
    return (name for name in names if fold(name) not in taken)


def is_belt(party: Party, key: str, planet: str) -> bool:
    system = system_of(party, key)
    return planet in system.belts or (planet == system.main and party.worlds[key].size == 0)


def usual_fuels(world: World, system: StarSystem, planet: str) -> tuple[Store, ...]:
    """A main world has water as its line says, and a belt beyond the habitable orbit. Other planets have every ice."""
    if planet in system.giants:
        return GIANT_FUELS
    if planet == system.main:
        return () if world.hydrographics == 0 else ("water",)
    if planet in system.belts:
        return ("water",) if system.orbits.planets[planet].orbit > system.orbits.habitable else ()
    return FEEDS


def fuels_at(party: Party, place: Place) -> tuple[Store, ...]:
    if place.moon:
        return satellites_of(party, place.world)[place.moon].offers
    system = system_of(party, place.world)
    return system.offers.get(place.planet, usual_fuels(party.worlds[place.world], system, place.planet))


def kind_of(party: Party, place: Place) -> str:
    """In a word or two."""
    if place.moon:
        return "ring" if satellites_of(party, place.world)[place.moon].ring else "moon"
    system = system_of(party, place.world)
    if place.planet in system.giants:
        return "gas giant"
    return "belt" if is_belt(party, place.world, place.planet) else "planet"


def places_in(party: Party, key: str) -> dict[str, Place]:
    """Everywhere in a system that a ship can go, by name: the main world first, and each moon after its planet."""
    system, satellites, found = system_of(party, key), satellites_of(party, key).values(), {}
    for planet in dict.fromkeys([system.main, *system.orbits.planets]):
        found[planet] = Place(world=key, planet=planet)
        found |= {it.name: Place(world=key, planet=planet, moon=it.name) for it in satellites if it.of == planet}
    return found


def square_of(party: Party, place: Place) -> Square:
    """Where a moon, or a point of a ring, lies on a battle's sheet that has its planet at the centre.

    The quarter to the north is left clear, for ships that come and go.
    """
    if not place.moon:
        return ZERO
    every = satellites_of(party, place.world)
    kin = [it.name for it in every.values() if (it.of, it.ring) == (place.planet, every[place.moon].ring)]
    index = kin.index(place.moon)
    if every[place.moon].ring:
        return _FIRST_RING + index, 0
    degrees = 135 + (by_chance(place.world, "bearing") + _MOONS_APART * index) % 270
    return along(degrees, party.rules.house.system.moon_range + 2 * index)
