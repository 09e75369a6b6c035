"""Choosing scans."""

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
    if view.briefing.lessons and (lesson := view.current_lesson) and (view.tracks or not lesson.scans):
        return False
    if all_found(view):
        return False
    for ship in view.ships.values():
        for sensor in SENSORS:
            if why_no_scan(ship, sensor) is None:
                return True
    return False


def check_scans(view: View, order: Scans) -> None:
    most, space = view.briefing.rules.sensors.scans, view.briefing.space
    if len(order.scans) > most:
        raise IllegalError(f"A side makes at most {most} scans a turn.")
    used: list[tuple[str, str]] = []
    pools: dict[str, int] = {}
    for scan in order.scans:
        ship = own_ship(view, scan.ship)
        check_scan(space, ship, scan)
        if (use := (ship.id, INSTRUMENT[scan.sensor])) in used:
            raise IllegalError(f"{ship.name} can use its {INSTRUMENT[scan.sensor]} sensor only once a turn.")
        used.append(use)
        if scan.pool:
            pools[ship.id] = pools.get(ship.id, 0) + scan.pool
    for name, wanted in pools.items():
        check_pool(view.ships[name], wanted)


def turns_watched(view: View, scan: Scan) -> int:
    """Unbroken earlier turns on which the ship made this same scan from the square that it is on."""
    here, wanted = view.ships[scan.ship].course.at, view.turn - 1
    for sweep in reversed(view.sweeps):
        if sweep.turn < wanted:
            break
        if sweep.turn == wanted and sweep.scan.ship == scan.ship:
            if sweep.scanner.at != here:
                break
            if _same_watch(sweep.scan, scan):
                wanted -= 1
    return view.turn - 1 - wanted


def _same_watch(old: Scan, new: Scan) -> bool:
    return old.sensor == new.sensor and bounds(old.area, old.at) == bounds(new.area, new.at)


def strength_of(view: View, scan: Scan) -> tuple[Modifier, ...]:
    """All that this scan adds to a target's signature."""
    briefing = view.briefing
    return scan_strength(briefing.rules, briefing.space, view.ships[scan.ship], scan, turns_watched(view, scan))


def repeated_scans(view: View, radar: bool) -> Scans | None:
    """Last turn's scans again, if they are still legal. Radar can give a ship away, so it must be asked for."""
    scans: tuple[Scan, ...] = ()
    for sweep in view.sweeps[-view.briefing.rules.sensors.scans :]:
        if sweep.turn == view.turn - 1 and (radar or sweep.scan.sensor != "radar"):
            scans += (sweep.scan,)
    if not scans:
        return NO_SCANS
    order = Scans(scans=scans)
    try:
        check_scans(view, order)
    except IllegalError:
        return None
    return order


def default_scans(view: View) -> Scans:
    return repeated_scans(view, radar=False) or NO_SCANS
