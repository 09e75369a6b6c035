"""Choosing scans."""

from contextlib import suppress

from driftline.core.errors import IllegalError
from driftline.core.working import Modifier
from driftline.intercept.messages.orders import Scans
from driftline.intercept.messages.view import View
from driftline.intercept.planning.lookup import own_ship
from driftline.intercept.planning.outlook import all_found
from driftline.intercept.rules.sensors import INSTRUMENT, Scan, bounds, check_scan, scan_strength, why_no_scan
from driftline.intercept.rules.tasks import check_pool
from driftline.intercept.rules.terms import SENSORS

NO_SCANS = Scans()


def worth_scanning(view: View) -> bool:
    """False where no ship can scan, or the seat knows that there is nothing left to find."""
    lesson = view.current_lesson
    if lesson and (view.tracks or not lesson.scans):
        return False
    if all_found(view):
        return False
    return any(why_no_scan(ship, sensor) is None for ship in view.ships.values() for sensor in SENSORS)


def check_scans(view: View, order: Scans) -> None:
    most = view.rules.sensors.scans
    if len(order.scans) > most:
        raise IllegalError(f"A side makes at most {most} scans a turn.")
    used: set[tuple[str, str]] = set()
    for scan in order.scans:
        ship, instrument = own_ship(view, scan.ship), INSTRUMENT[scan.sensor]
        check_scan(view.space, ship, scan)
        if (ship.id, instrument) in used:
            raise IllegalError(f"{ship.name} can use its {instrument} sensor only once a turn.")
        used.add((ship.id, instrument))
        check_pool(ship, sum(other.pool for other in order.scans if other.ship == ship.id))


def turns_watched(view: View, scan: Scan) -> int:
    """Unbroken earlier turns on which the ship made this same scan from the square that it is on."""
    here, area, turns = view.ships[scan.ship].course.at, bounds(scan.area, scan.at), 0
    for sweep in reversed(view.sweeps):
        wanted, old = view.turn - 1 - turns, sweep.scan
        if sweep.turn < wanted:
            break
        same = (old.ship, old.sensor, sweep.scanner.at) == (scan.ship, scan.sensor, here)
        if sweep.turn == wanted and same and bounds(old.area, old.at) == area:
            turns += 1
    return turns


def strength_of(view: View, scan: Scan) -> tuple[Modifier, ...]:
    """All that this scan adds to a target's signature."""
    return scan_strength(view.rules, view.space, view.ships[scan.ship], scan, turns_watched(view, scan))


def repeated_scans(view: View, radar: bool) -> Scans | None:
    """Last turn's scans again, if they are still legal. Radar can give a ship away, so it must be asked for."""
    last = [sweep.scan for sweep in view.sweeps[-view.rules.sensors.scans :] if sweep.turn == view.turn - 1]
    order = Scans(scans=tuple(scan for scan in last if radar or scan.sensor != "radar"))
    with suppress(IllegalError):
        check_scans(view, order)
        return order
    return None


def default_scans(view: View) -> Scans:
    return (repeated_scans(view, radar=False) if view.sweeps else None) or NO_SCANS
