"""From a scenario to a map and ships. Whatever cannot work is refused here, before play, by its key."""

import re
from contextlib import AbstractContextManager
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from driftline.core.errors import MalformedError, fold, naming, pick, quote
from driftline.core.game import REFEREE
from driftline.intercept.rules.damage import parts_of, with_wound
from driftline.intercept.rules.drills import why_no_drill
from driftline.intercept.rules.goals import rule_of
from driftline.intercept.rules.grid import (
    BOX,
    ZERO,
    Facing,
    Sheet,
    Square,
    distance,
    minus,
    octant,
    on_sheet,
    parse_square,
)
from driftline.intercept.rules.jump import limit_by_mass, limit_by_size
from driftline.intercept.rules.movement import stance_taken
from driftline.intercept.rules.scenario import MOST_SHIPS, BodyEntry, Setup, ShipEntry, Start, Where
from driftline.intercept.rules.sensors import Bounds
from driftline.intercept.rules.ship import Course, Leg, Ship, Stance, Stores, Wound, full_stores
from driftline.intercept.rules.space import Body, Space, body_at, make_body
from driftline.intercept.rules.terms import Face

FASTEST_START = 50
# A ship's id is its side's name and a number, so the name must not end in a digit.
_SIDE_NAME = re.compile("[A-Za-z]([A-Za-z0-9-]{0,18}[A-Za-z])?")


class Berth(NamedTuple):
    """A ship as the scenario gives it. With `zones`, it stands on its default square until its side chooses."""

    ship: Ship
    entry: ShipEntry
    zones: tuple[Bounds, ...]


def _key(key: str) -> AbstractContextManager[None]:
    return naming(f"key '{key}'")


def _square(where: Where, sheet: Sheet) -> Square:
    square = parse_square(where, sheet) if isinstance(where, str) else where
    if not on_sheet(square, sheet):
        x, y = sheet[0] // 2, sheet[1] // 2
        raise MalformedError(f"{list(square)} is off the sheet, which runs from [{-x}, {-y}] to [{x}, {y}].")
    return square


def lay_out(setup: Setup) -> Space:
    scenario = setup.scenario
    with _key("sheet"):
        if any(extent % (2 * BOX) != BOX for extent in scenario.sheet):
            raise MalformedError("a sheet is an odd number of boxes each way: 35, 45, 55 and so on.")
    bodies: list[Body] = []
    for index, entry in enumerate(scenario.bodies):
        with _key(f"bodies[{index}]"):
            body = _body(setup, entry)
            if any(distance(body.at, other.at) <= body.solid + other.solid for other in bodies):
                raise MalformedError("it overlaps another body.")
        bodies.append(body)
    return _shared(Space(sheet=scenario.sheet, scale=scenario.scale, sun=scenario.sun, bodies=tuple(bodies)))


@lru_cache(maxsize=64)
def _shared(space: Space) -> Space:
    """Many caches are keyed by the map, and find it sooner when equal maps are one object."""
    return space


def _body(setup: Setup, entry: BodyEntry) -> Body:
    if entry.earth_masses is not None:
        jump_km = limit_by_mass(setup.rules, entry.earth_masses)
    elif entry.size is not None:
        jump_km = limit_by_size(setup.rules, entry.size)
    else:
        raise MalformedError("give its Traveller 'size' or its 'earth_masses', for its jump limit.")
    at = _square(entry.at, setup.scenario.sheet)
    return make_body(setup.rules, setup.scenario.scale, entry.name, entry.kind, at, entry.air, jump_km)


@lru_cache(maxsize=16)
def muster(setup: Setup, space: Space) -> dict[str, Berth]:
    """Every ship, by its id, in the scenario's order."""
    sides = setup.scenario.sides
    berths = [berth_of(setup, space, side, index) for side in sides for index in range(len(sides[side].ships))]
    return {berth.ship.id: berth for berth in berths}


def berth_of(setup: Setup, space: Space, side: str, index: int) -> Berth:
    entry, name, key = setup.scenario.sides[side].ships[index], f"{side}{index + 1}", f"sides.{side}.ships[{index}]"
    with _key(f"{key}.card"):
        card = setup.cards[pick(entry.card, setup.cards, "card")]
    with _key(f"{key}.zones"):
        zones = zones_of(space, entry)
        if (entry.at is None) == (not zones):
            raise MalformedError("give either 'at', a square, or 'zones' to choose a square from.")
        start = replace(entry, at=default_square(space, zones)) if zones else entry
    with _key(f"{key}.at"):
        course = starting_course(space, start, entry.landed)
    stance = Stance(power=entry.power)
    ship = Ship(
        id=name,
        side=side,
        name=entry.name or f"{card.design.name.replace('-', ' ').capitalize()[:50]} {name}",
        design=card.design,
        crew=entry.crew or card.crew,
        course=course,
        leg=Leg(drift=course.at, ordered=stance),
        stores=_stores(full_stores(setup.rules, card.design), entry, key),
    )
    with _key(f"{key}.damage"):
        for part, level in entry.damage.items():
            damage = with_wound(ship.design, ship.damage, pick(part, parts_of(ship.design), "part"), Wound(level))
            ship = replace(ship, damage=damage)
        if "destroyed" in (ship.damage.hull, ship.damage.crew):
            raise MalformedError("a ship with a Destroyed Hull or Crew cannot start a fight.")
    return Berth(replace(ship, stance=stance_taken(ship, stance)), entry, zones)


def zones_of(space: Space, entry: ShipEntry) -> tuple[Bounds, ...]:
    return tuple([_zone(space, *corners) for corners in entry.zones])


def _zone(space: Space, corner: Where, opposite: Where) -> Bounds:
    (x1, y1), (x2, y2) = _square(corner, space.sheet), _square(opposite, space.sheet)
    return Bounds(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))


def default_square(space: Space, zones: tuple[Bounds, ...]) -> Square:
    """The open square nearest to the middle of the first zone that has one."""
    for zone in zones:
        middle = (zone.west + zone.east) // 2, (zone.south + zone.north) // 2
        if body_at(space, middle) is None:
            return middle
        squares = [(x, y) for x in range(zone.west, zone.east + 1) for y in range(zone.south, zone.north + 1)]
        if free := [square for square in squares if body_at(space, square) is None]:
            return min(free, key=lambda square: distance(square, middle))
    raise MalformedError("every square of these zones is inside a body.")


def facing_inward(at: Square) -> Facing:
    return "n" if at == ZERO else octant(minus(ZERO, at))


def starting_course(space: Space, start: Start, face: Face = "sunside") -> Course:
    if start.at is None:
        raise MalformedError("give the square that it starts 'at'.")
    at = _square(start.at, space.sheet)
    body = body_at(space, at)
    if body and body.giant:
        raise MalformedError(f"{list(at)} is inside the gas giant, which is solid out to {body.solid} squares.")
    if body and start.vector != ZERO:
        raise MalformedError("a ship that starts on a planet has landed, and can have no vector.")
    if distance(start.vector) > FASTEST_START:
        raise MalformedError(f"a ship may start at a speed of at most {FASTEST_START}.")
    return Course(at=at, vector=start.vector, facing=start.facing or facing_inward(at), landed=face if body else None)


def _stores(full: Stores, entry: ShipEntry, key: str) -> Stores:
    stores = full
    for name in ("hydrogen", "reaction_mass"):
        if (amount := getattr(entry, name)) is not None:
            if amount > getattr(full, name):
                raise MalformedError(f"key '{key}.{name}': its tank holds at most {getattr(full, name):g}.")
            stores = replace(stores, **{name: amount})
    if entry.ammunition is None:
        return stores
    if len(entry.ammunition) != len(full.ammunition):
        raise MalformedError(f"key '{key}.ammunition': give {len(full.ammunition)} numbers, one for each weapon.")
    # More than a magazine holds is not refused, since files that ask for it must still load. The briefing says so.
    return replace(stores, ammunition=tuple(map(min, entry.ammunition, full.ammunition)))


@lru_cache(maxsize=16)
def check_setup(setup: Setup) -> tuple[Space, dict[str, Berth]]:
    """The map and the ships, once they are known to work."""
    scenario, space = setup.scenario, lay_out(setup)
    berths = muster(setup, space)
    with _key("sides"):
        if len(berths) > MOST_SHIPS:
            raise MalformedError(f"a scenario may have at most {MOST_SHIPS} ships, not {len(berths)}.")
        if not scenario.seats:
            raise MalformedError("at least one side must not be passive.")
        if REFEREE in map(str.lower, scenario.sides):
            raise MalformedError(f"no side may be called '{REFEREE}'.")
        if len(set(map(fold, scenario.sides))) < len(scenario.sides):
            raise MalformedError("two sides have the same name.")
        for name in scenario.sides:
            if not _SIDE_NAME.fullmatch(name):
                raise MalformedError(f"{quote(name)} cannot be a side's name. Use up to 20 letters, such as A or Red.")
    for name, side in scenario.sides.items():
        ships = [berth.ship for berth in berths.values() if berth.ship.side == name]
        for index, goal in enumerate(side.goals):
            if reason := rule_of(goal, setup.rules, space).why_impossible(ships):
                raise MalformedError(f"key 'sides.{name}.goals[{index}]': {reason}.")
    for index, lesson in enumerate(scenario.lessons):
        with _key(f"lessons[{index}]"):
            if len(scenario.seats) > 1:
                raise MalformedError("lessons are for one side alone: make the others passive.")
            if reason := why_no_drill(lesson.goal, space, len(scenario.sides)):
                raise MalformedError(f"{reason}.")
            for ship, start in (*lesson.starts.items(), *lesson.restarts.items()):
                if pick(ship, berths, "ship") != ship:
                    raise MalformedError(f"write the ship's id as '{pick(ship, berths, 'ship')}'.")
                starting_course(space, start)
    if setup.rules.options.stop_at_hit and not setup.referee:
        raise MalformedError("A game that stops at the hit needs a referee's seat, to enter the damage.")
    return space, berths
