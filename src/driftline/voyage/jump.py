"""Leaving a system: how far out a ship must go, how long that takes, and what the jump costs."""

from math import ceil, sqrt
from typing import Literal

from msgspec import Struct

from driftline.core.working import Origin
from driftline.intercept.rules.helm import in_cycle
from driftline.intercept.rules.jump import jump_fuel, limit_by_mass, limit_by_size, limit_of_star
from driftline.voyage.tables import Rulebook
from driftline.voyage.worlds import World

KM_PER_AU = 149_597_870.7

Measure = Literal["size", "diameters", "earth-masses", "solar-masses"]
LARGEST: dict[Measure, float] = {"size": 1_000, "diameters": 1_000, "earth-masses": 1e6, "solar-masses": 1e6}
DENSITIES = (0.001, 1_000)
ACCELERATIONS = (0.001, 100)


class Limit(Struct, frozen=True, kw_only=True):
    """A jump limit, and the run out to it from rest at `g`. Gravity is left out, since a floater cancels it.

    `squares` and `turns` are Intercept's at normal scale. There are no turns below the least G that moves a ship.
    """

    km: float
    au: float
    working: str
    origin: Origin
    g: float
    hours: float
    hours_to_rest: float
    squares: int
    turns: int | None


def limit(book: Rulebook, by: Measure, value: float, density: float = 1, g: float = 1) -> Limit:
    """`value` is a Traveller size, for `diameters` too, or a mass."""
    km, working, origin = _distance(book, by, value, density)
    hours = sqrt(2 * km * 1000 / (g * book.voyage.jump.acceleration)) / 3600
    squares = ceil(round(km / book.intercept.scales["normal"].km, 9))
    return Limit(
        km=km,
        au=km / KM_PER_AU,
        working=working,
        origin=origin,
        g=g,
        hours=hours,
        hours_to_rest=sqrt(2) * hours,
        squares=squares,
        turns=_turns_to(squares, g),
    )


def _distance(book: Rulebook, by: Measure, value: float, density: float) -> tuple[float, str, Origin]:
    rules, table, plain = book.intercept, book.intercept.jump, book.voyage.jump
    if by == "diameters":
        working = f"size {value:g} x {plain.km_per_size:,g} km x {plain.diameters:g}"
        return value * plain.km_per_size * plain.diameters, working, book.voyage.origin("jump.diameters")
    if by == "solar-masses":
        working = f"{table.star_au:g} AU x the cube root of {value:g}"
        return limit_of_star(rules, value) * KM_PER_AU, working, rules.origin("jump.star_au")
    if by == "earth-masses":
        km, factor = limit_by_mass(rules, value), f"the cube root of {value:g}"
    else:
        km, factor = limit_by_size(rules, value, density), f"size {value:g} / {table.planet_size}"
        factor += "" if density == 1 else f" x the cube root of {density:g}"
    return km, f"{table.planet_km:,.0f} km x {factor}", rules.origin("jump.planet_km")


def limit_of_world(book: Rulebook, world: World) -> float | None:
    """In km. None where the world's size is unknown."""
    return None if world.size is None else limit_by_size(book.intercept, world.size)


def _turns_to(squares: int, g: float) -> int | None:
    if not in_cycle(g, 1):
        return None
    turns = speed = 0
    while squares > 0:
        turns += 1
        speed += in_cycle(g, turns)
        squares -= speed
    return turns


def fuel_for_jump(book: Rulebook, parsecs: int) -> float:
    """Liquid hydrogen, in percent of hull volume. 0 parsecs is a jump within a system."""
    return jump_fuel(book.intercept, parsecs) if parsecs else book.voyage.jump.fuel_within_system
