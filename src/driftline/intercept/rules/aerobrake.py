"""Aerobraking, and skimming a gas giant."""

from functools import lru_cache
from math import inf
from typing import NamedTuple

from driftline.intercept.rules.damage import Blow
from driftline.intercept.rules.grid import AHEAD, ZERO, Vector, distance, plus, vectors_within
from driftline.intercept.rules.hazards import Hazard
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import Degree, Hull, HullClass, Scale

_ONE_WORSE: dict[Hull, HullClass] = {
    "airframe": "streamlined",
    "streamlined": "normal",
    "normal": "open-frame",
    "open-frame": "forced-open-frame",
}


class Aerobrake(NamedTuple):
    speed: int
    brake: int
    # It was not facing its vector, and the air forced it round.
    forced: bool = False


@lru_cache(maxsize=4096)
def braked_vectors(vector: Vector, drag: int, wings: int) -> dict[Vector, int]:
    """Each vector that drag and then wings can leave, with its brake. The straightest comes first."""
    dragged, slowing = [], {vector}
    for used in range(drag + 1):
        if ZERO in slowing:
            dragged.append((ZERO, used))
            slowing.remove(ZERO)
        if used == drag:
            dragged += [(left, used) for left in slowing]
        slowing = {slower for left in slowing for slower in _one_point_of_drag(left)}
    dragged.sort(key=lambda way: (abs(way[0][0] * vector[1] - way[0][1] * vector[0]), distance(way[0]), way))
    points: dict[Vector, int] = {}
    for dx, dy in vectors_within(wings):
        glide = distance((dx, dy))
        for (x, y), used in dragged:
            if glide <= used and used + glide < points.get(end := (x + dx, y + dy), inf):
                points[end] = used + glide
    return {end: min(distance(end, vector), used) for end, used in points.items()}


@lru_cache(maxsize=4096)
def _one_point_of_drag(vector: Vector) -> list[Vector]:
    nearby = (plus(vector, step) for step in AHEAD.values())
    return [
        v
        for v in nearby
        if distance(v) < distance(vector) and abs(v[0]) <= abs(vector[0]) and abs(v[1]) <= abs(vector[1])
    ]


def aerobrake_dam(rules: Rules, scale: Scale, hull: Hull, run: Aerobrake) -> int:
    counts_as = _ONE_WORSE[hull] if run.forced else hull
    if scale == "large":
        return int(run.speed / rules.aerobrake.safe_speed[counts_as])
    return rules.aerobrake.dam_per_step * ((run.speed + run.brake + 1) // 2 - rules.aerobrake.allowance[counts_as])


def aerobrake_hazard(
    rules: Rules, scale: Scale, hull: Hull, run: Aerobrake, pilot: Degree, label: str = "Aerobrake"
) -> Hazard | None:
    """None where the pass is too gentle to need a roll."""
    dam = aerobrake_dam(rules, scale, hull, run)
    counts_as = _ONE_WORSE[hull] if run.forced else hull
    if scale == "large":
        heating = rules.modifier(f"DAM at speed {run.speed}", dam, f"aerobrake.safe_speed.{counts_as}")
        return Hazard(Blow(label, (heating,), "single", explodes=False))
    if dam <= 0:
        return None
    heating = rules.modifier(f"DAM at speed {run.speed}, brake {run.brake}", dam, f"aerobrake.allowance.{counts_as}")
    source = rules.source("aerobrake die", f"aerobrake.die.{pilot}")
    return Hazard(Blow(label, (heating,), rules.aerobrake.die[pilot], (source,)), rules.aerobrake.location[pilot])


def skimmed_in_pass(rules: Rules, scale: Scale, run: Aerobrake) -> float:
    """Percent of hull volume, before the room in the tanks is counted."""
    return rules.skimming[scale].braking * run.brake * (1 if scale == "large" else run.speed)
