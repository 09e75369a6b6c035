"""Leaving a system: how far out a ship must go, how long that takes, and what the jump costs."""

from math import ceil, sqrt

from msgspec import Struct

from driftline.intercept.rules.helm import in_cycle
from driftline.intercept.rules.jump import jump_fuel, limit_by_size
from driftline.voyage.tables import Rulebook
from driftline.voyage.worlds import World

KM_PER_AU = 149_597_870.7


class Run(Struct, frozen=True):
    """From rest to a distance. `turns` are Intercept's at normal scale, and None below the least G that moves a ship."""

    hours: float
    hours_to_rest: float
    turns: int | None


def limit_by_diameters(book: Rulebook, size: float) -> float:
    """Traveller's plain 100 diameters, in km."""
    return size * book.voyage.jump.km_per_size * book.voyage.jump.diameters


def limit_of_world(book: Rulebook, world: World) -> float | None:
    """In km. None where the world's size is unknown."""
    return None if world.size is None else limit_by_size(book.intercept, world.size)


def run_to(book: Rulebook, km: float, g: float) -> Run:
    """Gravity is left out, since a floater cancels it."""
    seconds = sqrt(2 * km * 1000 / (g * book.voyage.jump.acceleration))
    return Run(seconds / 3600, sqrt(2) * seconds / 3600, _turns_to(ceil(km / book.intercept.scales["normal"].km), g))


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
