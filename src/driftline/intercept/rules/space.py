"""The sheet and its bodies: gravity, air, shadow, and what blocks a line."""

from functools import lru_cache
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.errors import fold
from driftline.intercept.rules.grid import (
    AHEAD,
    STANDARD_SHEET,
    ZERO,
    Facing,
    Sheet,
    Square,
    Vector,
    distance,
    minus,
    octant,
    plus,
)
from driftline.intercept.rules.ship import Course
from driftline.intercept.rules.tables import BodyRow, Rules
from driftline.intercept.rules.terms import BodyKind, DebrisKind, Scale, Store

# Planning a move asks about the same few squares many times.
_SQUARES_REMEMBERED = 4096
# An asteroid or comet is a speck in its square: nothing falls towards it, and nothing runs into it.
_ROCK = BodyRow(solid=-1, band=0, gravity=-1, shadow=1)


class Body(Struct, frozen=True, kw_only=True):
    """A planet, gas giant, moon, asteroid or comet, with its distances worked out for the map's scale."""

    name: str
    kind: BodyKind
    at: Square
    giant: bool
    air: bool
    solid: int
    # The distance of the atmosphere band, if it has squares of its own.
    band: int | None
    gravity: int
    shadow: int
    # In squares.
    jump_limit: float
    # What a ship landed here can load. A gas giant with none yields hydrogen.
    offers: Store | None = None
    of: str | None = None
    vector: Vector = ZERO

    @property
    def rock(self) -> bool:
        """An asteroid or comet, which has no solid square."""
        return self.solid < 0


class Debris(Struct, frozen=True, kw_only=True):
    """A ring or a belt."""

    name: str
    kind: DebrisKind
    squares: tuple[Square, ...]
    offers: Store | None = None


class Space(Struct, frozen=True, kw_only=True, cache_hash=True):
    sheet: Sheet = STANDARD_SHEET
    scale: Scale = "normal"
    sun: int = 6
    bodies: tuple[Body, ...] = ()
    debris: tuple[Debris, ...] = ()
    # Some station sells hydrogen, which every side is told.
    fuel_for_sale: bool = False
    # Where a body drifts, the turn at whose end it stands as shown: see `on_turn`.
    turn: int | None = None


class Drift(Struct, frozen=True, gc=False):
    """Where a ship drifts to, the way that gravity pulled it, and where it would have gone without the pull."""

    at: Square
    pull: Facing | None
    straight: Square


def make_body(rules: Rules, scale: Scale, name: str, kind: BodyKind, at: Square, air: bool, jump_km: float) -> Body:
    giant = kind.endswith("giant")
    row = _row(rules, scale, kind)
    one_square = scale == "large" and not giant and row is not _ROCK
    return Body(
        name=name,
        kind=kind,
        at=at,
        giant=giant,
        air=air or giant,
        solid=0 if one_square else row.solid,
        band=row.band if (air or giant) and not one_square else None,
        gravity=0 if one_square else row.gravity,
        shadow=1 if one_square else row.shadow,
        jump_limit=jump_km / rules.scales[scale].km,
    )


def _row(rules: Rules, scale: Scale, kind: BodyKind) -> BodyRow:
    match kind:
        case "small-planet" | "large-planet":
            return rules.bodies[kind]
        case "small-gas-giant":
            return rules.bodies["small-planet" if scale == "large" else kind]
        case "large-gas-giant":
            return rules.bodies["large-planet" if scale == "large" else kind]
        case "moon":
            return rules.bodies["small-planet"]
        case "asteroid" | "comet":
            return _ROCK
        case _:
            assert_never(kind)


@lru_cache(maxsize=256)
def on_turn(space: Space, turn: int) -> Space:
    """The map once its asteroids and comets have drifted on that turn. Turn 0 is the set-up."""
    if space.turn is None:
        return space
    turns = turn - space.turn
    moved = (replace(it, at=plus(it.at, (it.vector[0] * turns, it.vector[1] * turns))) for it in space.bodies)
    return replace(space, bodies=tuple(moved), turn=turn)


@lru_cache(maxsize=256)
def without_rocks(space: Space) -> Space:
    """All that can endanger a ship. It is the same on every turn, so that what is worked out for it keeps."""
    if not any(body.rock for body in space.bodies):
        return space
    return replace(space, bodies=tuple(body for body in space.bodies if not body.rock), turn=None)


def place_named(space: Space, name: str) -> Body | Debris | None:
    places: tuple[Body | Debris, ...] = (*space.bodies, *space.debris)
    return next((place for place in places if fold(place.name) == fold(name)), None)


def rock_at(space: Space, square: Square, vector: Vector) -> Body | None:
    """The asteroid or comet that a move to this square, with this vector, lands on."""
    for body in space.bodies:
        if body.at == square and body.vector == vector and body.rock:
            return body
    return None


def ground_under(space: Space, course: Course) -> Body | None:
    """The body that a ship has landed on, whether or not it has ridden along with it yet this turn."""
    if not course.landed:
        return None
    at, vector = course.at, course.vector
    return body_at(space, at) or rock_at(space, at, vector) or rock_at(space, plus(at, vector), vector)


@lru_cache(maxsize=16)
def debris_by_square(space: Space) -> dict[Square, Debris]:
    """Where two overlap, an icy one counts."""
    return {at: it for it in sorted(space.debris, key=lambda it: bool(it.offers)) for at in it.squares}


@lru_cache(maxsize=_SQUARES_REMEMBERED)
def body_at(space: Space, square: Square) -> Body | None:
    """The body that is solid here."""
    for body in space.bodies:
        if distance(square, body.at) <= body.solid:
            return body
    return None


def field_at(space: Space, square: Square) -> Body | None:
    """The nearest body that has this square in its gravity field, or on it."""
    nearest, least = None, 0
    for body in space.bodies:
        away = distance(square, body.at)
        if away <= max(body.gravity, body.solid) and (nearest is None or away < least):
            nearest, least = body, away
    return nearest


@lru_cache(maxsize=_SQUARES_REMEMBERED)
def pull_at(space: Space, square: Square) -> Facing | None:
    body = field_at(space, square)
    if body is None or distance(square, body.at) <= body.solid:
        return None
    return octant(minus(body.at, square))


@lru_cache(maxsize=16_384)
def drift(space: Space, at: Square, vector: Vector) -> Drift:
    straight = at[0] + vector[0], at[1] + vector[1]
    pull = pull_at(space, at)
    if pull is None:
        return Drift(straight, None, straight)
    dx, dy = AHEAD[pull]
    return Drift((straight[0] + dx, straight[1] + dy), pull, straight)


def drift_of(space: Space, course: Course) -> Drift:
    """Gravity does not part a ship from the rock that it stands on, or a station from its square."""
    if course.landed or course.anchored:
        straight = plus(course.at, course.vector)
        return Drift(straight, None, straight)
    return drift(space, course.at, course.vector)


@lru_cache(maxsize=_SQUARES_REMEMBERED)
def air_at(space: Space, square: Square) -> Body | None:
    """The body whose atmosphere band, or whose surface with air, holds this square."""
    for body in space.bodies:
        if body.air and distance(square, body.at) <= (body.solid if body.band is None else body.band):
            return body
    return None


def swallowed_by(space: Space, start: Square, end: Square) -> Body | None:
    """The gas giant that a move ends in, or passes too deep through."""
    for body in space.bodies:
        if body.giant and (
            distance(end, body.at) <= body.solid or _passes_within(start, end, body.at, 2 * (body.solid - 1))
        ):
            return body
    return None


@lru_cache(maxsize=8192)
def blocker(space: Space, a: Square, b: Square) -> Body | None:
    for body in space.bodies:
        if _passes_within(a, b, body.at, body.shadow):
            return body
    return None


def _passes_within(a: Square, b: Square, centre: Square, width: int) -> bool:
    """The line's nearest point to the centre is strictly between its ends, and less than half the width away."""
    dx, dy, cx, cy = b[0] - a[0], b[1] - a[1], centre[0] - a[0], centre[1] - a[1]
    length = dx * dx + dy * dy
    return width > 0 and 0 < dx * cx + dy * cy < length and 4 * (dx * cy - dy * cx) ** 2 < width * width * length


@lru_cache(maxsize=_SQUARES_REMEMBERED)
def in_shadow(space: Space, square: Square) -> bool:
    return any(square[1] < body.at[1] and 2 * abs(square[0] - body.at[0]) < body.shadow for body in space.bodies)


def sunlit(space: Space, course: Course) -> bool:
    return course.landed != "darkside" and not in_shadow(space, course.at)


def heat_of(rules: Rules, sun: int) -> int:
    return max(0, sun - rules.signatures.habitable_sun)
