"""Where the party really is, as a battle's sheet: the bodies about it, its square, and its vector."""

from collections.abc import Iterator
from math import atan2, degrees
from typing import NamedTuple

from msgspec.structs import replace

from driftline.campaign.party import places
from driftline.campaign.party.fleet import in_company, loaded_card, own_ship
from driftline.campaign.party.systems import LARGE_PLANET, fuels_at, kind_of, places_in, square_of, system_of
from driftline.campaign.state.model import Gather, Party, Place, Run
from driftline.intercept.rules.fuel import rating_for
from driftline.intercept.rules.grid import ZERO, Square, Vector, along, distance, minus, plus
from driftline.intercept.rules.scenario import BodyEntry
from driftline.intercept.rules.terms import Scale, Store
from driftline.personal.calendar import HOUR, MINUTE
from driftline.voyage.jump import KM_PER_AU

# Squares from a body's centre to a ship that stands off it, clear of a planet's gravity.
_STAND_OFF = {"gas giant": 12, "planet": 12, "belt": 6, "moon": 4, "ring": 0}
_SKIMMING = 7
# Further than this from its planet, a ship would leave a sheet at normal scale within a turn or two.
_LARGE_BEYOND = 28
# At large scale moons are drawn this much nearer, and not the full ten times, so that each has its own square.
_MOONS_NEARER = 6
_BELT = (((-16, -3), (16, 2)),)


class Situation(NamedTuple):
    """`told` is what the briefing must say of a speed that the sheet cannot show."""

    bodies: tuple[BodyEntry, ...] = ()
    at: Square = ZERO
    vector: Vector = ZERO
    scale: Scale = "normal"
    grounded: bool = False
    told: str = ""

    @property
    def speed(self) -> int:
        return distance(self.vector)


def may_be_grounded(party: Party) -> bool:
    return places.landed(party) and kind_of(party, party.place) not in ("gas giant", "ring")


def usually_grounded(party: Party) -> bool:
    """At a moon, or taking on ice."""
    return may_be_grounded(party) and bool(party.place.moon or party.journey)


def situation_of(party: Party, grounded: bool) -> Situation:
    place, journey = party.place, party.journey
    if place.adrift:
        chart = party.rules.ships.voyage.maps[place.adrift.map]
        speed = distance(place.adrift.vector) * chart.au * KM_PER_AU / (chart.hours * HOUR)
        return Situation(told=f"You are making {speed:,.0f} km/s, and the sheet keeps pace with you. " * bool(speed))
    if journey and journey.elapsed and isinstance(run := journey.stages[0], Run):
        return _under_way(party, run, journey.elapsed)
    if place.out:
        return Situation()
    bodies = tuple(_bodies(party, place, "normal"))
    if grounded:
        return Situation(bodies, square_of(party, place), grounded=True)
    skimming = journey and isinstance(journey.stages[0], Gather) and kind_of(party, place) == "gas giant"
    return Situation(bodies, (0, _SKIMMING) if skimming else _standing_off(party, place))


def _bearing(party: Party, place: Place) -> float:
    """Straight out from the planet."""
    return _degrees(square_of(party, place)) if place.moon else 90


def _degrees(vector: Vector) -> float:
    return degrees(atan2(vector[1], vector[0]))


def _standing_off(party: Party, place: Place) -> Square:
    return plus(square_of(party, place), along(_bearing(party, place), _STAND_OFF[kind_of(party, place)]))


def _under_way(party: Party, run: Run, elapsed: int) -> Situation:
    """It burns all the way out to a jump limit. On any other run it turns over halfway, and brakes."""
    scales, share = party.rules.ships.intercept.scales, min(1, elapsed / max(1, run.seconds))
    near = party.place if run.to.out else run.to
    if run.to.out or party.place.out:
        ends = _standing_off(party, near), _far_end(party, run, near)
        start, end = ends if run.to.out else ends[::-1]
    else:
        start, end = _standing_off(party, party.place), _standing_off(party, run.to)
    if run.to.out:
        gone, pace = share**2, 2 * share
    else:
        gone, pace = 2 * share**2 if share < 0.5 else 1 - 2 * (1 - share) ** 2, 4 * min(share, 1 - share)
    way = minus(end, start)
    at = plus(start, along(_degrees(way), gone * distance(way)))
    scale: Scale = "large" if distance(at) > _LARGE_BEYOND else "normal"
    shrunk = scales["normal"].km / scales[scale].km
    speed = pace * distance(way) * shrunk * scales[scale].minutes * MINUTE / run.seconds
    at = round(at[0] * shrunk), round(at[1] * shrunk)
    return Situation(tuple(_bodies(party, near, scale)), at, along(_degrees(way), speed), scale)


def _far_end(party: Party, run: Run, near: Place) -> Square:
    """The jump limit, or where a party that turned back did so."""
    book, g = party.rules.ships, min(loaded_card(party.rules, ship).design.drive.g for ship in in_company(party))
    km = places.jump_limit(party, near, 1).km
    if not run.to.out:
        km = min(km, g * book.voyage.jump.acceleration * run.seconds**2 / 4000)
    squares = max(km / book.intercept.scales["normal"].km, distance(_standing_off(party, near)) + 1)
    return along(_bearing(party, near), squares)


def _bodies(party: Party, place: Place, scale: Scale) -> Iterator[BodyEntry]:
    """The party's own comes first, since a bot that knows nothing else makes for the first."""
    around = [it for it in places_in(party, place.world).values() if it.planet == place.planet]
    taken = {ZERO}
    for each in sorted(around, key=lambda it: it.moon != place.moon):
        kind, at, offers = kind_of(party, each), square_of(party, each), _offer(party, each)
        if kind == "moon":
            at = at if scale == "normal" else along(_degrees(at), distance(at) / _MOONS_NEARER)
            size = party.rules.house.system.moon_size
            if at not in taken:
                yield BodyEntry(kind="moon", name=each.name, of=each.planet, at=at, size=size, offers=offers)
            taken.add(at)
        elif kind == "ring":
            if scale == "normal":
                yield BodyEntry(kind="ring", name=each.name, of=each.planet, radii=(at[0], at[0]), offers=offers)
        elif kind == "belt":
            yield BodyEntry(kind="asteroid", name=each.name, size=places.size_of(party, each), offers=offers)
            if scale == "normal":
                yield BodyEntry(kind="belt", zones=_BELT, offers=offers if offers == "water" else None)
        else:
            yield replace(_planet(party, each), offers=offers)


def _planet(party: Party, place: Place) -> BodyEntry:
    if places.at_giant(party, place):
        masses = party.rules.house.system.giant_earth_masses
        return BodyEntry(kind="small-gas-giant", name=place.planet, earth_masses=masses)
    size, main = places.size_of(party, place), place.planet == system_of(party, place.world).main
    air = main and bool(party.worlds[place.world].atmosphere)
    return BodyEntry(
        kind="large-planet" if size >= LARGE_PLANET else "small-planet", name=place.planet, size=size, air=air
    )


def _offer(party: Party, place: Place) -> Store | None:
    """In a battle a body offers one fuel: the first that the flagship can use."""
    design, fuels = own_ship(party).card.design, fuels_at(party, place)
    usable = [fuel for fuel in fuels if fuel == "hydrogen" or rating_for(design, fuel) is not None]
    return next(iter(usable or fuels), None)
