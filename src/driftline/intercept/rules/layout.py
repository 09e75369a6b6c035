"""From a scenario to its map. Whatever cannot work is refused here, before play, by its key."""

from contextlib import AbstractContextManager
from functools import lru_cache
from itertools import product
from typing import cast, get_args

from msgspec.structs import replace

from driftline.core.errors import MalformedError, naming, pick, quote
from driftline.intercept.rules.grid import (
    BOX,
    ZERO,
    Sheet,
    Square,
    distance,
    minus,
    on_sheet,
    parse_square,
    plus,
)
from driftline.intercept.rules.jump import limit_by_mass, limit_by_size
from driftline.intercept.rules.scenario import BodyEntry, Setup, Where
from driftline.intercept.rules.sensors import Bounds
from driftline.intercept.rules.space import Body, Debris, Space, body_at, make_body
from driftline.intercept.rules.terms import FEEDS, BodyKind, DebrisKind, PlanetKind, RockKind, Store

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


def at_key(key: str) -> AbstractContextManager[None]:
    return naming(f"key '{key}'")


def square_of(where: Where, sheet: Sheet) -> Square:
    square = parse_square(where, sheet) if isinstance(where, str) else where
    if not on_sheet(square, sheet):
        x, y = sheet[0] // 2, sheet[1] // 2
        raise MalformedError(f"{list(square)} is off the sheet, which runs from [{-x}, {-y}] to [{x}, {y}].")
    return square


def lay_out(setup: Setup) -> Space:
    scenario = setup.scenario
    with at_key("sheet"):
        if any(extent % (2 * BOX) != BOX for extent in scenario.sheet):
            raise MalformedError("a sheet is an odd number of boxes each way: 35, 45, 55 and so on.")
    bodies: list[Body] = []
    debris: list[Debris] = []
    for index, entry in enumerate(scenario.bodies):
        with at_key(f"bodies[{index}]"):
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
    zones = [zone_between(setup.scenario.sheet, *corners) for corners in entry.zones]
    return tuple(sorted({at for it in zones for at in it.squares()}))


def zone_between(sheet: Sheet, corner: Where, opposite: Where) -> Bounds:
    (x1, y1), (x2, y2) = square_of(corner, sheet), square_of(opposite, sheet)
    return Bounds(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))
