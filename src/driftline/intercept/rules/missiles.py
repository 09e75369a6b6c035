"""Regular and Cruise missiles in flight."""

from msgspec.structs import replace

from driftline.core.errors import IllegalError
from driftline.intercept.rules.attack import missile_g
from driftline.intercept.rules.grid import ZERO, Square, Vector, distance, minus, octant, plus
from driftline.intercept.rules.movement import ending_of
from driftline.intercept.rules.ship import Course, Ship, Volley
from driftline.intercept.rules.space import Space, drift_of
from driftline.intercept.rules.tables import Rules


def on_the_rail(rules: Rules, ship: Ship, weapons: tuple[int, ...], cold: bool) -> Volley:
    """A volley about to be launched. It shares its firer's last square, and starts from its drift square."""
    kind = ship.design.weapons[weapons[0]].kind
    return Volley(
        id="",
        side=ship.side,
        ship=ship.id,
        weapons=weapons,
        missile=kind,
        cold=cold,
        course=Course(at=ship.course.last, vector=minus(ship.leg.drift, ship.course.last), facing=ship.course.facing),
        thrust=0,
        endurance=rules.missiles[kind].endurance,
    )


def volley_g(rules: Rules, ship: Ship, volley: Volley) -> int:
    return missile_g(rules, ship.design.weapons[volley.weapons[0]], volley.cold)


def volley_drift(space: Space, volley: Volley) -> Square:
    course = volley.course
    # On the rail, its firer's drift has counted gravity already.
    return drift_of(space, course).at if course.turn else plus(course.at, course.vector)


def flown(rules: Rules, space: Space, ship: Ship, volley: Volley, thrust: Vector, turn: int) -> Volley:
    """The volley after its move. `ship` is its firer."""
    used, g = distance(thrust), volley_g(rules, ship, volley)
    if used > g:
        raise IllegalError(f"That takes {used}G, and the volley has {g}G.")
    end = plus(volley_drift(space, volley), thrust)
    vector = minus(end, volley.course.at)
    facing = volley.course.facing if vector == ZERO else octant(vector)
    return replace(
        volley,
        course=Course(at=end, vector=vector, facing=facing, thrusting=used > 0, turn=turn),
        thrust=used,
        endurance=volley.endurance - (used > 0 or not volley.cold),
    )


def why_lost(rules: Rules, space: Space, ship: Ship, volley: Volley) -> str | None:
    """What ends a volley as soon as it has moved."""
    if ship.record.gone:
        return "lost its launcher"
    ending = ending_of(space, volley.course.last, volley.course.at)
    if ending in ("swallowed", "off-sheet"):
        return "fell into the gas giant" if ending == "swallowed" else "left the sheet"
    homing = ship.design.weapons[volley.weapons[0]].homing
    if not homing and distance(volley.course.at, ship.course.at) > rules.missiles[volley.missile].range:
        return "passed beyond launcher range"
    return None
