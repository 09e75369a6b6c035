"""Rings and belts: they dim signals, and batter a ship that crosses them fast."""

from functools import lru_cache

from driftline.intercept.rules.aerobrake import Aerobrake, aerobrake_hazard
from driftline.intercept.rules.grid import Square, distance
from driftline.intercept.rules.hazards import Hazard
from driftline.intercept.rules.space import Debris, Space, debris_by_square
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import Degree, Hull, Scale


def in_debris(space: Space, square: Square) -> bool:
    return bool(space.debris) and square in debris_by_square(space)


def dimming(rules: Rules, space: Space, scanner: Square, target: Square) -> int:
    """What the target's debris adds to a signal. It counts once, and a scanner's own is in the scan's strength."""
    return rules.places.debris_signal if in_debris(space, target) and not in_debris(space, scanner) else 0


@lru_cache(maxsize=4096)
def debris_crossed(space: Space, start: Square, end: Square) -> Debris | None:
    """The first ring or belt on a move's line, a square for each step along its longer axis, after the first."""
    squares, dx, dy = debris_by_square(space), end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy))
    line = ((start[0] + _share(dx, n, steps), start[1] + _share(dy, n, steps)) for n in range(1, steps + 1))
    return next((squares[at] for at in line if at in squares), None)


def _share(whole: int, part: int, parts: int) -> int:
    """Halves round onward, so that a move and its mirror image cross mirrored squares."""
    share = (2 * abs(whole) * part + parts) // (2 * parts)
    return share if whole >= 0 else -share


def debris_hazard(rules: Rules, space: Space, hull: Hull, start: Square, end: Square, pilot: Degree) -> Hazard | None:
    crosses = space.debris and debris_crossed(space, start, end)
    return crossing_hazard(rules, space.scale, hull, distance(start, end), pilot) if crosses else None


def crossing_hazard(rules: Rules, scale: Scale, hull: Hull, speed: int, pilot: Degree) -> Hazard | None:
    """An aerobrake's damage roll at drag 0. None where the speed needs no roll."""
    if speed < rules.places.debris_speed:
        return None
    return aerobrake_hazard(rules, scale, hull, Aerobrake(speed, 0), pilot, "Debris")


@lru_cache(maxsize=64)
def harmless_speed(rules: Rules, space: Space, hull: Hull) -> int:
    """The highest at which crossing debris takes no damage roll."""
    rolled = (speed for speed in range(max(space.sheet)) if crossing_hazard(rules, space.scale, hull, speed, "fair"))
    return next(rolled, max(space.sheet)) - 1
