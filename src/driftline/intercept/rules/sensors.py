"""Scans: their areas and strength, and what a signal gives."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from driftline.core.errors import IllegalError
from driftline.core.working import Modifier
from driftline.intercept.rules.arcs import why_unseen
from driftline.intercept.rules.debris import in_debris
from driftline.intercept.rules.design import Crew, Design
from driftline.intercept.rules.grid import BOX, Square, box_centre, distance, on_sheet
from driftline.intercept.rules.ship import Course, Damage, Ship, popped_in
from driftline.intercept.rules.space import Space, sunlit
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.tasks import Task, damage_modifiers, dual_role_modifier, skill_modifier
from driftline.intercept.rules.terms import DISABLED, MOST_POOL, Area, Degree, Name, Sensor

Finding = Literal["indication", "contact", "track"]

INSTRUMENT: dict[Sensor, str] = {
    "visual": "optical",
    "ir": "optical",
    "radar": "radar",
    "neutrino": "neutrino",
    "mass": "mass",
}
# Squares from the centre to the edge.
_REACH: dict[Area, int] = {"square": 0, "3x3-squares": 1, "box": 2, "3x3-boxes": 7, "5x5-boxes": 12}
# The small areas are centred on a square, at most this many boxes from the scanner's own.
_BOXES_AWAY: dict[Area, int] = {"square": 0, "3x3-squares": 1}


class Scan(Struct, frozen=True, forbid_unknown_fields=True):
    """For an area of boxes, `at` is any square of the centre box."""

    ship: Name
    sensor: Sensor
    area: Area
    at: Square
    pool: Annotated[int, Meta(ge=0, le=MOST_POOL)] = 0


class Bounds(NamedTuple):
    west: int
    south: int
    east: int
    north: int

    def holds(self, square: Square) -> bool:
        return self.west <= square[0] <= self.east and self.south <= square[1] <= self.north

    def squares(self) -> Iterator[Square]:
        """Column by column, from the south-west."""
        return product(range(self.west, self.east + 1), range(self.south, self.north + 1))


@lru_cache(maxsize=4096)
def bounds(area: Area, at: Square) -> Bounds:
    x, y = at if area in _BOXES_AWAY else box_centre(at)
    reach = _REACH[area]
    return Bounds(x - reach, y - reach, x + reach, y + reach)


def why_no_scan(ship: Ship, sensor: Sensor) -> str | None:
    if getattr(ship.design.sensors, INSTRUMENT[sensor]) is None:
        return f"has no {INSTRUMENT[sensor]} sensor"
    if not ship.crewed:
        return "has nobody fit to scan"
    if sensor in ("neutrino", "mass"):
        return "has a critically damaged Core" if ship.damage.core in DISABLED else None
    if popped_in(ship):
        return "is popped in"
    if ship.damage.surface in DISABLED:
        return "has a critically damaged Surface"
    return "has no power for its radar" if sensor == "radar" and not ship.powered else None


def may_centre(space: Space, scanner: Square, area: Area, at: Square) -> bool:
    if not on_sheet(at, space.sheet):
        return False
    if area not in _BOXES_AWAY:
        return True
    (x, y), (own_x, own_y) = box_centre(at), box_centre(scanner)
    return max(abs(x - own_x), abs(y - own_y)) <= BOX * _BOXES_AWAY[area]


def check_scan(space: Space, ship: Ship, scan: Scan) -> None:
    if reason := why_no_scan(ship, scan.sensor):
        raise IllegalError(f"{ship.name} {reason}.")
    if not may_centre(space, ship.course.at, scan.area, scan.at):
        if not on_sheet(scan.at, space.sheet):
            raise IllegalError("A scan's centre must be on the sheet.")
        where = "its own box" if scan.area == "square" else "its own box or a neighbouring one"
        raise IllegalError(f"{ship.name} can centre a scan that small only in {where}.")


def scan_strength(rules: Rules, space: Space, ship: Ship, scan: Scan, watched: int) -> tuple[Modifier, ...]:
    """All that is added to a target's signature. `watched` counts the unbroken earlier turns of this very scan."""
    table, modifiers = rules.sensors, _instrument_and_area(rules, ship.design, scan.sensor, scan.area)
    if ship.damage.parts:
        modifiers += damage_modifiers(rules, ship.damage, "core" if scan.sensor in ("neutrino", "mass") else "surface")
    if watched:
        modifiers += (rules.modifier("repeated scan", min(watched, table.longest_watch), "sensors.longest_watch"),)
    if INSTRUMENT[scan.sensor] == "optical" and in_glare(space, ship.course, bounds(scan.area, scan.at)):
        modifiers += (rules.modifier("sun glare", table.glare, "sensors.glare"),)
    if space.debris and in_debris(space, ship.course.at):
        modifiers += (rules.modifier("in debris", rules.places.debris_signal, "places.debris_signal"),)
    return modifiers


@lru_cache(maxsize=256)
def _instrument_and_area(rules: Rules, design: Design, sensor: Sensor, area: Area) -> tuple[Modifier, ...]:
    table, instrument = rules.sensors, INSTRUMENT[sensor]
    value = table.areas[area] * (table.radar_area_factor if sensor == "radar" else 1)
    origin = design.origins.get(f"sensors.{instrument}", "house")
    sensitivity = Modifier("sensitivity", getattr(design.sensors, instrument), origin)
    return sensitivity, rules.modifier("area", value, f"sensors.areas.{area}")


def in_glare(space: Space, scanner: Course, area: Bounds) -> bool:
    x, y = scanner.at
    return area.west <= x <= area.east and area.north > y and sunlit(space, scanner)


def can_see(rules: Rules, space: Space, viewer: Course, target: Course) -> bool:
    return _in_sight(rules.sensors.range, space, viewer, target)


def _in_sight(reach: int, space: Space, viewer: Course, target: Course) -> bool:
    return distance(viewer.at, target.at) <= reach and why_unseen(space, viewer, target) is None


@lru_cache(maxsize=8)
def squares_in_sight(reach: int, space: Space, viewer: Course) -> frozenset[Square]:
    """Where on the sheet sensors of this range would see a ship in flight. A page asks once for each place to scan."""
    east, north = space.sheet[0] // 2, space.sheet[1] // 2
    squares = product(range(-east, east + 1), range(-north, north + 1))
    return frozenset(at for at in squares if _in_sight(reach, space, viewer, Course(at=at)))


def sense_task(rules: Rules, ship: Ship) -> Task:
    return _sense_task(rules, ship.crew, ship.damage, ship.duty.fought_last_turn)


@lru_cache(maxsize=256)
def _sense_task(rules: Rules, crew: Crew, damage: Damage, fought: bool) -> Task:
    skill = skill_modifier(crew, "Sensors skill", crew.skill_at("sensors"))
    modifiers = (skill, *damage_modifiers(rules, damage, "crew"))
    if crew.dual_role and fought:
        modifiers += (dual_role_modifier(rules),)
    return Task("Sense", rules.sensors.sense_target, modifiers, (rules.source("Sense target", "sensors.sense_target"),))


def finding(rules: Rules, sense: Degree, signal: int, contacts: int = 0) -> Finding:
    """What a signal of 0 or more gives. `contacts` counts the unbroken earlier turns of Contact on this target."""
    needed = rules.sensors.track_from.get(sense)
    if needed is None:
        return "indication"
    return "track" if signal >= needed - min(contacts, rules.sensors.longest_contact) else "contact"
