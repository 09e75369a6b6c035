"""Choosing scans: every area of every sensor is tried against the map, and the one that should tell most is made."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from driftline.bots.captain.belief import Unseen
from driftline.bots.captain.cloud import SILENT, signatures_from
from driftline.bots.captain.doctrine import Doctrine
from driftline.bots.captain.geometry import Array, terrain, within
from driftline.bots.captain.watch import scan_worth
from driftline.bots.memo import key_of
from driftline.core.working import total_of
from driftline.intercept.messages.view import View
from driftline.intercept.planning.scans import turns_watched
from driftline.intercept.rules.grid import BOX, Square, box_centre, distance
from driftline.intercept.rules.sensors import (
    INSTRUMENT,
    Scan,
    bounds,
    may_centre,
    scan_strength,
    sense_task,
    why_no_scan,
)
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.space import Space, sunlit
from driftline.intercept.rules.tasks import pool_left
from driftline.intercept.rules.terms import AREAS, ROCKETS, SENSORS, Area, Sensor

_MOST_SCANNERS = 4
# A scan that halves the cloud teaches this much even when it is empty, as a share of a track.
_LEARNING = 0.1
_LEAST_WORTH = 0.002
# Within this range of a track, a ship keeps its pool, and a crew with two jobs stays at the guns.
_ACTION_RANGE = 6
# An enemy further off than this could use a radar's give-away before we could use the track.
POUNCE_RANGE = 5


class Search(NamedTuple):
    scan: Scan
    # The chance that it gives a signal.
    chance: float


class Menu(NamedTuple):
    """Every area that a scanner in one box may scan, with its edges."""

    areas: list[tuple[Area, Square]]
    size: Array
    west: Array
    south: Array
    east: Array
    north: Array


class _Sweep(NamedTuple):
    """One sensor of one ship. Guesses with the same signature and the same claim to a track make one class."""

    ship: Ship
    sensor: Sensor
    pool: int
    menu: Menu
    classes: Array
    # For each class and area, what a target there would give.
    worth: Array


@lru_cache(maxsize=256)
def menu_of(space: Space, box: Square) -> Menu:
    ground, near = terrain(space), range(-BOX - BOX // 2, BOX + BOX // 2 + 1)
    boxes = [
        (x, y)
        for x in range(-ground.east, ground.east + 1)
        for y in range(-ground.north, ground.north + 1)
        if not (x % BOX or y % BOX)
    ]
    squares = [(box[0] + dx, box[1] + dy) for dx in near for dy in near]
    areas = [
        (area, at)
        for area in AREAS
        for at in (squares if "square" in area else boxes)
        if may_centre(space, box, area, at)
    ]
    return Menu(areas, *np.array([(AREAS.index(area), *bounds(area, at)) for area, at in areas]).T)


def scanners(view: View, unseen: list[Unseen]) -> list[Ship]:
    """The few ships that are best placed to scan."""
    centres = [enemy.cloud.centre() for enemy in unseen]
    return sorted(
        (ship for ship in view.ships.values() if ship.crewed),
        key=lambda ship: (ship.crew.dual_role, min(distance(ship.course.at, centre) for centre in centres)),
    )[:_MOST_SCANNERS]


def in_action(view: View, ship: Ship) -> bool:
    return any(distance(track.course.at, ship.course.at) <= _ACTION_RANGE for track in view.tracks.values())


def radar_betrays(ship: Ship) -> bool:
    """A rocket that has just burned has already told more than its radar would."""
    return not (ship.tracked or (ship.course.thrusting and ship.design.drive.kind in ROCKETS))


def plan_scans(view: View, unseen: list[Unseen], doctrine: Doctrine) -> list[Search]:
    if not unseen:
        return []
    x, y, weight = (np.concatenate([getattr(it.cloud, name) for it in unseen]) for name in ("x", "y", "weight"))
    sweeps = [
        sweep
        for ship in scanners(view, unseen)
        for sensor in SENSORS
        if not why_no_scan(ship, sensor) and (sweep := _sweep(view, ship, sensor, unseen, doctrine))
    ]
    found: list[Search] = []
    while sweeps and len(found) < view.rules.sensors.scans:
        rated = [_best_area(view, sweep, x, y, weight) for sweep in sweeps]
        worth, index, chance = max(rated, key=lambda rating: round(rating[0], 9))
        if worth < _LEAST_WORTH:
            break
        sweep = sweeps[rated.index((worth, index, chance))]
        ship, (area, at), menu = sweep.ship, sweep.menu.areas[index], sweep.menu
        spent = sum(search.scan.pool for search in found if search.scan.ship == ship.id)
        found.append(
            Search(Scan(ship.id, sweep.sensor, area, at, min(sweep.pool, pool_left(ship) - spent)), min(chance, 1))
        )
        inside = (x >= menu.west[index]) & (x <= menu.east[index]) & (y >= menu.south[index]) & (y <= menu.north[index])
        weight = weight * (1 - inside * sweep.worth[sweep.classes, index])
        sweeps = [it for it in sweeps if it.ship is not ship or INSTRUMENT[it.sensor] != INSTRUMENT[sweep.sensor]]
    return found


def _sweep(view: View, ship: Ship, sensor: Sensor, unseen: list[Unseen], doctrine: Doctrine) -> _Sweep | None:
    rules, course = key_of(view.rules), ship.course
    busy = in_action(view, ship)
    if busy and ship.crew.dual_role and sensor != "radar":
        return None
    pool = 0 if busy or sensor == "radar" else pool_left(ship)
    shy = sensor == "radar" and doctrine.stealth and radar_betrays(ship)
    codes = []
    for suspect, cloud, fixed in unseen:
        loud = signatures_from(rules, view.space, suspect.design, cloud, course, sensor)
        # A second bit: for radar, that the give-away would cost; for the rest, a Contact on the turn before.
        marked = shy & (cloud.away_from(course.at) > POUNCE_RANGE) if sensor == "radar" else 0 < fixed == view.turn - 1
        codes.append(2 * loud + marked * (loud != SILENT))
    kinds, classes = np.unique(np.concatenate(codes), return_inverse=True)
    menu = menu_of(view.space, box_centre(course.at))
    strengths, which = np.unique(strengths_of(view, ship, sensor, menu), return_inverse=True)
    needs = sense_task(view.rules, ship).needs
    worth = [
        [
            scan_worth(rules, sensor, needs, pool, loud + strength, marked)
            * (1 - doctrine.radar_shy * marked * (sensor == "radar"))
            * (loud != SILENT)
            for strength in strengths.tolist()
        ]
        for loud, marked in (divmod(kind, 2) for kind in kinds.tolist())
    ]
    return _Sweep(ship, sensor, pool, menu, classes, np.array(worth)[:, which])


def strengths_of(view: View, ship: Ship, sensor: Sensor, menu: Menu) -> Array:
    """`scan_strength`, for the whole menu."""
    table, (x, y) = view.rules.sensors, ship.course.at
    # Far to the south, where no glare falls.
    probes = [Scan(ship.id, sensor, area, (x, y - 10 * BOX)) for area in AREAS]
    found: Array = np.array([total_of(scan_strength(view.rules, view.space, ship, it, 0)) for it in probes])[menu.size]
    if INSTRUMENT[sensor] == "optical" and sunlit(view.space, ship.course):
        found += table.glare * ((menu.west <= x) & (x <= menu.east) & (menu.north > y))
    for sweep in view.sweeps[-table.scans :]:
        old = sweep.scan
        if (old.ship, old.sensor) == (ship.id, sensor) and (watched := turns_watched(view, old)):
            edges = bounds(old.area, old.at)
            same = (menu.west == edges.west) & (menu.south == edges.south) & (menu.east == edges.east)
            found += min(watched, table.longest_watch) * same
    return found


def _best_area(view: View, sweep: _Sweep, x: Array, y: Array, weight: Array) -> tuple[float, int, float]:
    """Its worth, its place in the menu, and its chance of a signal. Running totals give what each area holds."""
    ground, menu, (width, height) = terrain(view.space), sweep.menu, view.space.sheet
    across, up = ground.cells(x, y)
    cells = (sweep.classes * (width + 1) + across + 1) * (height + 1) + up + 1
    totals = np.bincount(cells, weight, len(sweep.worth) * (width + 1) * (height + 1))
    totals = totals.reshape(-1, width + 1, height + 1).cumsum(axis=1).cumsum(axis=2)
    west, south = ground.cells(menu.west, menu.south)
    east, north = within(menu.east, ground.east) + ground.east + 1, within(menu.north, ground.north) + ground.north + 1
    shares = totals[:, east, north] - totals[:, west, north] - totals[:, east, south] + totals[:, west, south]
    chance = (shares * (sweep.worth > 0)).sum(axis=0)
    doubt = np.minimum(chance, 1)
    worth = (shares * sweep.worth).sum(axis=0) + _LEARNING * 4 * doubt * (1 - doubt)
    best = int(worth.round(9).argmax())
    return float(worth[best]), best, float(chance[best])
