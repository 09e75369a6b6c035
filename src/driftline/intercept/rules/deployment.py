"""From a scenario to its ships. Whatever cannot work is refused here, before play, by its key."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from driftline.core.errors import MalformedError, fold, pick
from driftline.intercept.rules.courses import orbit_through
from driftline.intercept.rules.damage import parts_of, with_wound
from driftline.intercept.rules.design import Design, tons_of
from driftline.intercept.rules.grid import (
    ZERO,
    Facing,
    Square,
    distance,
    minus,
    octant,
)
from driftline.intercept.rules.layout import FASTEST_START, at_key, square_of, zone_between
from driftline.intercept.rules.movement import stance_taken
from driftline.intercept.rules.scenario import Setup, ShipEntry, Start
from driftline.intercept.rules.sensors import Bounds
from driftline.intercept.rules.ship import Course, Leg, Record, Ship, Stance, Stores, Wound, full_stores
from driftline.intercept.rules.space import Space, body_at, on_turn
from driftline.intercept.rules.terms import FEEDS, Face


class Berth(NamedTuple):
    """A ship as the scenario gives it. With `zones`, it stands on its default square until its side chooses."""

    ship: Ship
    entry: ShipEntry
    zones: tuple[Bounds, ...]


@lru_cache(maxsize=16)
def muster(setup: Setup, space: Space) -> dict[str, Berth]:
    """Every ship, by its id, in the scenario's order."""
    sides, space = setup.scenario.sides, on_turn(space, 0)
    berths = [berth_of(setup, space, side, index) for side in sides for index in range(len(sides[side].ships))]
    return {berth.ship.id: berth for berth in berths}


def berth_of(setup: Setup, space: Space, side: str, index: int) -> Berth:
    entry = setup.scenario.sides[side].ships[index]
    return berth_for(setup, space, entry, side, f"{side}{index + 1}", f"sides.{side}.ships[{index}]")


def berth_for(setup: Setup, space: Space, entry: ShipEntry, side: str, name: str, key: str) -> Berth:
    with at_key(f"{key}.card"):
        card = setup.cards[pick(entry.card, setup.cards, "card")]
    with at_key(f"{key}.aboard"):
        carrier = _carrier_of(setup, side, entry)
    with at_key(f"{key}.zones"):
        zones = zones_of(space, entry)
        if (entry.at is None) == (not zones) and not carrier:
            raise MalformedError("give either 'at', a square, or 'zones' to choose a square from.")
        start = replace(entry, at=default_square(space, zones)) if zones else entry
    with at_key(f"{key}.at"):
        course = Course(at=ZERO) if carrier else starting_course(space, start, entry.landed)
    if zones:
        # Its default square may be a rock's, and its side may choose another.
        course = replace(course, vector=entry.vector, landed=None)
    with at_key(f"{key}.keeps"):
        course = _keeping(space, course, entry, card.design)
    stance = Stance(power=entry.power)
    ship = Ship(
        id=name,
        side=side,
        name=entry.name or f"{card.design.name.replace('-', ' ').capitalize()[:50]} {name}",
        design=card.design,
        crew=entry.crew or card.crew,
        course=course,
        leg=Leg(drift=course.at, ordered=stance),
        stores=_stores(full_stores(setup.rules, card.design), card.design, entry, key),
        record=Record(gone="aboard" if carrier else None, carrier=carrier),
        sells=entry.sells,
    )
    with at_key(f"{key}.damage"):
        for part, level in entry.damage.items():
            damage = with_wound(ship.design, ship.damage, pick(part, parts_of(ship.design), "part"), Wound(level))
            ship = replace(ship, damage=damage)
        if "destroyed" in (ship.damage.hull, ship.damage.crew):
            raise MalformedError("a ship with a Destroyed Hull or Crew cannot start a fight.")
    return Berth(replace(ship, stance=stance_taken(ship, stance)), entry, zones)


def _carrier_of(setup: Setup, side: str, entry: ShipEntry) -> str | None:
    if entry.aboard is None:
        return None
    if entry.at is not None or entry.zones or entry.keeps or entry.tracked:
        raise MalformedError("a craft that starts aboard has no 'at', 'zones', 'keeps' or 'tracked'.")
    entries = {f"{side}{index + 1}": it for index, it in enumerate(setup.scenario.sides[side].ships)}
    ids = {it.name: name for name, it in entries.items() if it.name} | {name: name for name in entries}
    carrier = ids[pick(entry.aboard, ids, "ship of its side")]
    if entries[carrier].aboard is not None:
        raise MalformedError("its carrier must not itself be aboard a ship.")

    def design(it: ShipEntry) -> Design:
        return setup.cards[pick(it.card, setup.cards, "card")].design

    names = {fold(name) for name in ids if ids[name] == carrier}
    load = sum(tons_of(design(it)) for it in entries.values() if it.aboard and fold(it.aboard) in names)
    if load > (hangar := design(entries[carrier]).hangar):
        raise MalformedError(f"{carrier}'s hangar holds {hangar:g} tons, and its craft come to {load:.0f}.")
    return carrier


def _keeping(space: Space, course: Course, entry: ShipEntry, design: Design) -> Course:
    if entry.keeps is None:
        return course
    if design.drive.g:
        raise MalformedError("only a station, which has no drive, keeps a square or an orbit.")
    if entry.keeps == "square":
        if course.vector != ZERO:
            raise MalformedError("a station that keeps its square can have no vector.")
        return replace(course, anchored=True)
    if entry.zones:
        raise MalformedError("a station in orbit starts 'at' a square.")
    if (vector := orbit_through(space, course.at, course.vector)) is None:
        raise MalformedError(f"no lasting orbit passes through {list(course.at)}. Try a square well inside a field.")
    return replace(course, vector=vector)


def zones_of(space: Space, entry: ShipEntry) -> tuple[Bounds, ...]:
    return tuple([zone_between(space.sheet, *corners) for corners in entry.zones])


def default_square(space: Space, zones: tuple[Bounds, ...]) -> Square:
    """The open square nearest to the middle of the first zone that has one."""
    for zone in zones:
        middle = (zone.west + zone.east) // 2, (zone.south + zone.north) // 2
        if body_at(space, middle) is None:
            return middle
        if free := [square for square in zone.squares() if body_at(space, square) is None]:
            return min(free, key=lambda square: distance(square, middle))
    raise MalformedError("every square of these zones is inside a body.")


def facing_inward(at: Square) -> Facing:
    return "n" if at == ZERO else octant(minus(ZERO, at))


def starting_course(space: Space, start: Start, face: Face = "sunside") -> Course:
    if start.at is None:
        raise MalformedError("give the square that it starts 'at'.")
    at = square_of(start.at, space.sheet)
    body = body_at(space, at)
    if body and body.giant:
        raise MalformedError(f"{list(at)} is inside the gas giant, which is solid out to {body.solid} squares.")
    if body and start.vector != ZERO:
        raise MalformedError("a ship that starts on a planet has landed, and can have no vector.")
    if distance(start.vector) > FASTEST_START:
        raise MalformedError(f"a ship may start at a speed of at most {FASTEST_START}.")
    body = body or next((it for it in space.bodies if it.at == at and start.vector in (ZERO, it.vector)), None)
    vector = body.vector if body else start.vector
    return Course(at=at, vector=vector, facing=start.facing or facing_inward(at), landed=face if body else None)


def _stores(full: Stores, design: Design, entry: ShipEntry, key: str) -> Stores:
    stores = full
    for name in ("hydrogen", "reaction_mass", *FEEDS):
        if (amount := getattr(entry, name)) is not None:
            if amount > (most := getattr(design.fuel if name in FEEDS else full, name)):
                raise MalformedError(f"key '{key}.{name}': its tank holds at most {most:g}.")
            stores = replace(stores, **{name: amount})
    if entry.ammunition is None:
        return stores
    if len(entry.ammunition) != len(full.ammunition):
        raise MalformedError(f"key '{key}.ammunition': give {len(full.ammunition)} numbers, one for each weapon.")
    # More than a magazine holds is not refused, since files that ask for it must still load. The briefing says so.
    return replace(stores, ammunition=tuple(map(min, entry.ammunition, full.ammunition)))
