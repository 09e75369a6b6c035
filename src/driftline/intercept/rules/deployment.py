"""From a scenario to a map and ships. Whatever cannot work is refused here, before play, by its key."""

from contextlib import AbstractContextManager
from functools import lru_cache
from itertools import product
from typing import NamedTuple, cast, get_args

from msgspec.structs import replace

from driftline.core.errors import MalformedError, fold, naming, pick, quote
from driftline.intercept.rules.courses import orbit_through
from driftline.intercept.rules.damage import parts_of, with_wound
from driftline.intercept.rules.design import Design, tons_of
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
    plus,
)
from driftline.intercept.rules.jump import limit_by_mass, limit_by_size
from driftline.intercept.rules.movement import stance_taken
from driftline.intercept.rules.scenario import BodyEntry, Setup, ShipEntry, Start, Where
from driftline.intercept.rules.sensors import Bounds
from driftline.intercept.rules.ship import Course, Leg, Record, Ship, Stance, Stores, Wound, full_stores
from driftline.intercept.rules.space import Body, Debris, Space, body_at, make_body, on_turn
from driftline.intercept.rules.terms import FEEDS, BodyKind, DebrisKind, Face, PlanetKind, RockKind, Store

FASTEST_START = 50
_WORLDS = (*get_args(PlanetKind), "moon")
# The kinds of body that read each of these keys.
BODY_KEYS: dict[str, tuple[str, ...]] = {
    "air": _WORLDS,
    "size": get_args(BodyKind),
    "earth_masses": get_args(BodyKind),
    "of": ("moon", "ring"),
    "vector": get_args(RockKind),
    "radii": ("ring",),
    "zones": ("belt",),
}
_PLAIN_BODY = BodyEntry(kind="small-planet")


class Berth(NamedTuple):
    """A ship as the scenario gives it. With `zones`, it stands on its default square until its side chooses."""

    ship: Ship
    entry: ShipEntry
    zones: tuple[Bounds, ...]


def _key(key: str) -> AbstractContextManager[None]:
    return naming(f"key '{key}'")


def square_of(where: Where, sheet: Sheet) -> Square:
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
    debris: list[Debris] = []
    for index, entry in enumerate(scenario.bodies):
        with _key(f"bodies[{index}]"):
            _check_keys(entry)
            match entry.kind:
                case "ring" | "belt":
                    squares = _ring(setup, entry) if entry.kind == "ring" else _belt(setup, entry)
                    debris.append(Debris(name=name_of(entry), kind=entry.kind, squares=squares, offers=_offer(entry)))
                case kind:
                    bodies.append(_body(setup, entry, kind))
                    _check_clear(bodies[-1], bodies[:-1], scenario.turns)
    space = Space(
        sheet=scenario.sheet,
        scale=scenario.scale,
        sun=scenario.sun,
        bodies=tuple(bodies),
        fuel_for_sale=any(ship.sells for side in scenario.sides.values() for ship in side.ships),
        turn=0 if any(body.vector != ZERO for body in bodies) else None,
    )
    clear = (replace(it, squares=tuple(at for at in it.squares if not body_at(space, at))) for it in debris)
    return _shared(replace(space, debris=tuple(clear)))


@lru_cache(maxsize=64)
def _shared(space: Space) -> Space:
    """Many caches are keyed by the map, and find it sooner when equal maps are one object."""
    return space


def name_of(entry: BodyEntry) -> str:
    unnamed = entry.name == _PLAIN_BODY.name and entry.kind not in get_args(PlanetKind)
    return f"the {entry.kind}" if unnamed else entry.name


def _check_keys(entry: BodyEntry) -> None:
    for key, kinds in BODY_KEYS.items():
        if entry.kind not in kinds and getattr(entry, key) != getattr(_PLAIN_BODY, key):
            raise MalformedError(f"'{key}' is not for a body of kind '{entry.kind}'.")
    if entry.offers not in (None, *(offers := offers_of(entry.kind))):
        raise MalformedError(f"a body of kind '{entry.kind}' offers one of: {', '.join(offers)}.")


def offers_of(kind: BodyKind | DebrisKind) -> tuple[str, ...]:
    """What a scenario may say that it offers, the usual first."""
    if kind.endswith("giant"):
        return "hydrogen", "ammonia"
    if kind in get_args(DebrisKind):
        return "nothing", "water"
    return (*FEEDS, "nothing") if kind == "comet" else ("nothing", *FEEDS)


def _offer(entry: BodyEntry) -> Store | None:
    offers = entry.offers or ("water" if entry.kind == "comet" else "nothing")
    return None if offers in ("nothing", "hydrogen") else cast(Store, offers)


def _parent(setup: Setup, entry: BodyEntry) -> BodyEntry | None:
    if entry.of is None:
        return None
    planets = {it.name: it for it in setup.scenario.bodies if it.kind in _WORLDS and it is not entry}
    if not planets:
        raise MalformedError(f"there is no planet called {quote(entry.of)} for it to belong to.")
    return planets[pick(entry.of, planets, "planet")]


def _body(setup: Setup, entry: BodyEntry, kind: BodyKind) -> Body:
    if entry.earth_masses is not None:
        jump_km = limit_by_mass(setup.rules, entry.earth_masses)
    elif entry.size is not None:
        jump_km = limit_by_size(setup.rules, entry.size)
    elif kind in get_args(RockKind):
        jump_km = 0
    else:
        raise MalformedError("give its Traveller 'size' or its 'earth_masses', for its jump limit.")
    if distance(entry.vector) > FASTEST_START:
        raise MalformedError(f"it may drift at a speed of at most {FASTEST_START}.")
    at, parent = square_of(entry.at, setup.scenario.sheet), _parent(setup, entry)
    body = make_body(setup.rules, setup.scenario.scale, name_of(entry), kind, at, entry.air, jump_km)
    return replace(body, offers=_offer(entry), of=name_of(parent) if parent else None, vector=entry.vector)


def _check_clear(body: Body, others: list[Body], turns: int) -> None:
    for other in others:
        gap, closing = minus(body.at, other.at), minus(body.vector, other.vector)
        for turn in range(turns + 1 if closing != ZERO else 1):
            if distance(gap) <= max(body.solid, 0) + max(other.solid, 0):
                collides = f"it and {other.name} would collide on turn {turn}."
                raise MalformedError(collides if turn else "it overlaps another body.")
            gap = plus(gap, closing)


def _ring(setup: Setup, entry: BodyEntry) -> tuple[Square, ...]:
    if entry.radii is None:
        raise MalformedError("give its 'radii': its inner and outer distance, such as [8, 9].")
    sheet, (inner, outer) = setup.scenario.sheet, sorted(entry.radii)
    centre = square_of((_parent(setup, entry) or entry).at, sheet)
    east, north = sheet[0] // 2, sheet[1] // 2
    every = product(range(-east, east + 1), range(-north, north + 1))
    if squares := tuple(at for at in every if inner <= distance(at, centre) <= outer):
        return squares
    raise MalformedError("the whole ring lies off the sheet.")


def _belt(setup: Setup, entry: BodyEntry) -> tuple[Square, ...]:
    if not entry.zones:
        raise MalformedError("give its 'zones': pairs of opposite corners.")
    zones = [_zone(Space(sheet=setup.scenario.sheet), *corners) for corners in entry.zones]
    return tuple(
        sorted({at for it in zones for at in product(range(it.west, it.east + 1), range(it.south, it.north + 1))})
    )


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
    with _key(f"{key}.card"):
        card = setup.cards[pick(entry.card, setup.cards, "card")]
    with _key(f"{key}.aboard"):
        carrier = _carrier_of(setup, side, entry)
    with _key(f"{key}.zones"):
        zones = zones_of(space, entry)
        if (entry.at is None) == (not zones) and not carrier:
            raise MalformedError("give either 'at', a square, or 'zones' to choose a square from.")
        start = replace(entry, at=default_square(space, zones)) if zones else entry
    with _key(f"{key}.at"):
        course = Course(at=ZERO) if carrier else starting_course(space, start, entry.landed)
    with _key(f"{key}.keeps"):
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
    with _key(f"{key}.damage"):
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
    return tuple([_zone(space, *corners) for corners in entry.zones])


def _zone(space: Space, corner: Where, opposite: Where) -> Bounds:
    (x1, y1), (x2, y2) = square_of(corner, space.sheet), square_of(opposite, space.sheet)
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
