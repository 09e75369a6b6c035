"""Jump limits, and when a ship that has prepared may go."""

from collections.abc import Iterable
from functools import lru_cache
from math import cbrt

from msgspec.structs import replace

from driftline.intercept.rules.fuel import why_no_fuel
from driftline.intercept.rules.grid import Square, distance
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.space import Space
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import DISABLED


def limit_by_size(rules: Rules, size: float, density: float = 1) -> float:
    """A planet's jump limit in km, from its Traveller size and its density (Earth is 1)."""
    return rules.jump.planet_km * size / rules.jump.planet_size * cbrt(density)


def limit_by_mass(rules: Rules, earth_masses: float) -> float:
    """A planet's jump limit in km."""
    return rules.jump.planet_km * cbrt(earth_masses)


def limit_of_star(rules: Rules, solar_masses: float) -> float:
    """A star's jump limit in AU."""
    return rules.jump.star_au * cbrt(solar_masses)


def jump_fuel(rules: Rules, parsecs: int) -> float:
    """Liquid hydrogen, in percent of hull volume."""
    return rules.jump.fuel_per_parsec * parsecs


def outside_jump_limits(space: Space, square: Square) -> bool:
    return all(distance(square, body.at) >= body.jump_limit for body in space.bodies)


def why_no_jump(ship: Ship) -> str | None:
    if not ship.design.jump:
        return f"{ship.name} has no jump drive."
    if ship.damage.hull in DISABLED or ship.damage.core in DISABLED:
        return f"{ship.name} cannot jump with a critically damaged Hull or Core."
    return None


def why_jump_is_futile(rules: Rules, space: Space, ship: Ship, friends: Iterable[Ship] = ()) -> str | None:
    """A ship may prepare a jump that it can never make in this battle, but it is not offered."""
    if not _any_way_out(space):
        return "The whole sheet lies inside the jump limit."
    if why_no_fuel(rules, space, ship, jump_fuel(rules, 1), friends):
        return f"{ship.name} has too little hydrogen to jump, and can get no more."
    return None


@lru_cache(maxsize=64)
def _any_way_out(space: Space) -> bool:
    east, north = space.sheet[0] // 2, space.sheet[1] // 2
    return any(outside_jump_limits(space, (x, y)) for x in range(-east, east + 1) for y in range(-north, north + 1))


def prepared(ship: Ship) -> Ship:
    """The ship at the end of this turn, a turn nearer to its jump or starting again."""
    preparing = ship.course.jumping and ship.powered and not why_no_jump(ship)
    turns = min(ship.record.jump_turns + 1, ship.design.jump_turns) if preparing else 0
    return ship if turns == ship.record.jump_turns else replace(ship, record=replace(ship.record, jump_turns=turns))


def may_jump(rules: Rules, space: Space, ship: Ship) -> bool:
    """A battle's jump is one parsec: a campaign settles the rest of a longer one."""
    return (
        ship.record.jump_turns >= ship.design.jump_turns
        and ship.stores.hydrogen >= jump_fuel(rules, 1)
        and outside_jump_limits(space, ship.course.at)
    )
