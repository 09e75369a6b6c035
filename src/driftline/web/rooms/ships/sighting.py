"""How easily a scout would find a ship."""

from functools import lru_cache
from typing import NamedTuple

from driftline.catalog.library import Library
from driftline.core.working import total_of
from driftline.intercept.rules.design import Design
from driftline.intercept.rules.grid import ZERO
from driftline.intercept.rules.sensors import Scan, bounds, can_see, may_centre, scan_strength, why_no_scan
from driftline.intercept.rules.ship import Course, Ship
from driftline.intercept.rules.signatures import Glow, signature
from driftline.intercept.rules.space import Space
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import AREAS, SENSORS, Area, Sensor
from driftline.voyage.ships import new_ship

_SPACE = Space(sheet=(201, 201))
# Clear of the sun's glare.
_ABEAM = (20, 0)


class Sighting(NamedTuple):
    """The widest scan that gets a signal, in squares across, and how far away it can.

    `share` is its width over the widest that there is. `sensor` is None if no scan gets one.
    """

    doing: str
    sensor: Sensor | None = None
    width: int = 0
    range: int = 0
    share: float = 0


class _Look(NamedTuple):
    sensor: Sensor
    strength: int
    width: int
    range: int


def sightings(library: Library, design: Design) -> list[Sighting]:
    """At the first scan, in the habitable orbit."""
    rules, sun = library.rules, library.rules.signatures.habitable_sun
    looks = _looks(library)
    passive = [look for look in looks if look.sensor != "radar"]
    cases = [("Thrusting", Glow(sun, thrust=design.drive.g), passive)] * bool(design.drive.g)
    cases += [
        ("Drifting in sunlight", Glow(sun), passive),
        ("Drifting in shadow", Glow(0), passive),
        ("In shadow, power off", Glow(0, power=False), passive),
        ("By radar, at any time", Glow(0, power=False), [look for look in looks if look.sensor == "radar"]),
    ]
    return [_sighting(rules, design, *case) for case in cases]


def _sighting(rules: Rules, design: Design, doing: str, glow: Glow, looks: list[_Look]) -> Sighting:
    loudness = {sensor: signature(rules, design, glow, sensor) for sensor in {look.sensor for look in looks}}
    signals = [(look, loud + look.strength) for look in looks if (loud := loudness[look.sensor]) is not None]
    if not (heard := [(look, signal) for look, signal in signals if signal >= 0]):
        return Sighting(doing)
    best, _ = max(heard, key=lambda pair: (pair[0].width, pair[1]))
    return Sighting(doing, best.sensor, best.width, best.range, best.width / max(look.width for look in looks))


@lru_cache(maxsize=4)
def _looks(library: Library) -> list[_Look]:
    rules = library.rules
    scout = new_ship(rules, library.card("scout"))
    reach = {area: _reach(rules, scout, area) for area in AREAS}
    return [
        _Look(sensor, total_of(scan_strength(rules, _SPACE, scout, Scan("", sensor, area, _ABEAM), 0)), *reach[area])
        for sensor in SENSORS
        if not why_no_scan(scout, sensor)
        for area in AREAS
    ]


def _reach(rules: Rules, scout: Ship, area: Area) -> tuple[int, int]:
    """Its width, and the farthest square that it can hold in sight, from the middle of a box."""
    line = [(x, 0) for x in range(_SPACE.sheet[0] // 2)]
    east = max(bounds(area, at).east for at in line if may_centre(_SPACE, ZERO, area, at))
    seen = max(x for x, y in line if x <= east and can_see(rules, _SPACE, scout.course, Course(at=(x, y))))
    return bounds(area, ZERO).east - bounds(area, ZERO).west + 1, seen
