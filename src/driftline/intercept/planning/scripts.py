"""The moves and scans of a scripted side, made from its own view like any other's."""

from math import hypot, sqrt

from driftline.intercept.messages.orders import Move, Scans
from driftline.intercept.messages.view import View
from driftline.intercept.planning.moves import COAST, Option, default_move, is_safe, move_options, steady_g
from driftline.intercept.rules.courses import orbit_through
from driftline.intercept.rules.grid import Square, distance, minus
from driftline.intercept.rules.scenario import Script
from driftline.intercept.rules.sensors import Scan, why_no_scan
from driftline.intercept.rules.ship import Ship, Stance
from driftline.intercept.rules.space import Body, body_at

_Wanted = tuple[float, float]
_AWAKE = Move(stance=Stance())


def scripted_move(view: View, ship: Ship, script: Script, mark: int | None) -> tuple[Move, int]:
    """The move, and the ship's `mark` for next time: the waypoint that it is bound for, or its orbit's radius."""
    if script.kind == "waypoints":
        return _along(view, ship, script, mark or 0)
    if script.kind == "orbit":
        bodies = [body for body in view.space.bodies if script.body in (None, body.name)]
        body = min(bodies, key=lambda body: distance(body.at, ship.course.at))
        radius = mark or max(distance(ship.course.at, body.at), body.solid + 2)
        return _round(view, ship, body, radius, script.speed), radius
    return (COAST if ship.course.landed else _nearest(view, ship, (0, 0), COAST)), 0


def _along(view: View, ship: Ship, script: Script, leg: int) -> tuple[Move, int]:
    squares = [where for where in script.waypoints if isinstance(where, tuple)]
    stops = leg == len(squares) - 1 and not script.loop
    body = body_at(view.space, squares[leg])
    if not stops and distance(ship.course.at, squares[leg]) <= (body.solid + 3 if body else 1):
        leg = (leg + 1) % len(squares)
        stops = leg == len(squares) - 1 and not script.loop
    x, y = minus(squares[leg], ship.course.at)
    gap = hypot(x, y)
    # The speed from which half its drive would stop it there.
    speed = min(script.speed, gap, max(1, sqrt(max(steady_g(view, ship), 1) * gap) - 0.5))
    wanted = (x * speed / gap, y * speed / gap) if gap else (0, 0)
    return _nearest(view, ship, wanted, _AWAKE, squares[leg] if stops else None), leg


def _round(view: View, ship: Ship, body: Body, radius: int, speed: int) -> Move:
    at, (dx, dy) = ship.course.at, ship.course.vector
    if (dx or dy) and orbit_through(view.space, at, (dx, dy)) == (dx, dy):
        return COAST
    x, y = minus(at, body.at)
    away = hypot(x, y) or 1
    way, outward = 1 if x * dy - y * dx >= 0 else -1, (radius - distance((x, y))) / 2
    pace = way * min(speed, max(1, radius // 3))
    return _nearest(view, ship, ((outward * x - pace * y) / away, (outward * y + pace * x) / away), _AWAKE)


def _nearest(view: View, ship: Ship, wanted: _Wanted, base: Move, landing: Square | None = None) -> Move:
    """The safe move whose vector is nearest to the one wanted."""

    def miss(option: Option) -> tuple[float, int]:
        dx, dy = option.plot.course.vector
        return hypot(dx - wanted[0], dy - wanted[1]), option.plot.leg.g

    if ship.course.anchored or not ship.design.drive.g:
        return COAST
    for move, planned in sorted(move_options(view, ship, base), key=miss):
        gentle = planned.ending == "touchdown" and planned.course.at == landing and distance(planned.course.vector) <= 1
        if gentle or is_safe(view, ship, planned):
            return move
    return default_move(view, ship)


def scripted_scans(view: View, script: Script) -> Scans:
    if not isinstance(script.watch, tuple):
        return Scans()
    able = [ship for ship in view.ships.values() if why_no_scan(ship, "visual") is None]
    scans = [Scan(ship.id, "visual", "3x3-boxes", script.watch) for ship in able]
    return Scans(scans=tuple(scans[: view.rules.sensors.scans]))
