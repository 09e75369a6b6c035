"""The chance that one ship finds another in a turn, which is what makes shadow, glare and silence worth having."""

from functools import lru_cache

import numpy as np

from driftline.bots.captain.cloud import loudness
from driftline.bots.captain.geometry import Array, terrain
from driftline.bots.gunnery import chances
from driftline.bots.memo import Key, key_of
from driftline.intercept.messages.view import View
from driftline.intercept.rules.design import Design
from driftline.intercept.rules.sensors import INSTRUMENT, finding, sense_task
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import Area, Sensor

COASTING, THRUSTING, SILENCED = range(3)

# How often a searcher who is unsure puts an area of each size over its target.
Covers = tuple[tuple[Area, float], ...]
_COVERS: Covers = (("box", 0.15), ("3x3-boxes", 0.6), ("5x5-boxes", 0.75))
# A lesser finding, as a share of a track.
_WORTH = {"track": 1.0, "contact": 0.55, "indication": 0.1}
# How often a searcher picks the sensor that suits a target in shadow.
_SHREWD = 0.85
# Glare falls on a wide scan for a target this near to the scanner's column, and fades over the last few squares.
_GLARE_WIDTH, _GLARE_FADE = 7, 5


@lru_cache(maxsize=4096)
def scan_worth(rules: Key[Rules], sensor: Sensor, needs: int, pool: int, signal: int, contacts: int = 0) -> float:
    """What a scan of a target with this signal comes to, as a share of a track."""
    if signal < 0 or sensor == "radar":
        return float(signal >= 0)
    odds = chances(rules, needs, pool).items()
    return sum(chance * _WORTH[finding(rules.value, result, signal, contacts)] for result, chance in odds)


@lru_cache(maxsize=256)
def _odds(rules: Key[Rules], sun: int, viewer: Key[Design], needs: int, target: Key[Design], covers: Covers) -> Array:
    """By whether the target is in shadow, what it is doing, and whether the scanner is in glare."""
    table = rules.value.sensors
    by_sensor: dict[Sensor, Array] = {}
    for sensor, instrument in INSTRUMENT.items():
        sensitivity = getattr(viewer.value.sensors, instrument)
        glare = np.array([0, table.glare * (instrument == "optical")])
        signals = loudness(rules, target, sun, sensor)[..., None] + glare + (sensitivity or 0)
        factor = table.radar_area_factor if sensor == "radar" else 1
        best = [
            max(
                cover * scan_worth(rules, sensor, needs, viewer.value.pool, signal + table.areas[area] * factor)
                for area, cover in covers
            )
            for signal in signals.ravel().tolist()
        ]
        by_sensor[sensor] = np.reshape(best, signals.shape) * (sensitivity is not None)
    visual, ir = by_sensor["visual"], by_sensor["ir"]
    usual = visual if visual[0, COASTING, 0] >= ir[0, COASTING, 0] else ir
    optical = usual + _SHREWD * (np.maximum(visual, ir) - usual)
    other = np.maximum.reduce([by_sensor["radar"], by_sensor["neutrino"], by_sensor["mass"]])
    found: Array = 1 - (1 - optical) * (1 - other)
    return found


def spotting(
    view: View,
    viewer: Ship,
    eye: tuple[Array, Array],
    target: Ship,
    at: tuple[Array, Array],
    doing: Array | int,
    covers: Covers = _COVERS,
) -> Array:
    """For a viewer on the squares `eye` with a clear line to a target on the squares `at`."""
    ground, needs = terrain(view.space), sense_task(view.rules, viewer).needs
    odds = _odds(key_of(view.rules), view.space.sun, key_of(viewer.design), needs, key_of(target.design), covers)
    both = odds[ground.shadow[ground.cells(*at)] * 1, doing]
    found: Array = both[..., 0] + dazzled(view, eye, at) * (both[..., 1] - both[..., 0])
    return found


def dazzled(view: View, eye: tuple[Array, Array], at: tuple[Array, Array]) -> Array:
    """How likely a wide scan for the target is to touch the line due north of a sunlit scanner."""
    ground = terrain(view.space)
    near = np.minimum(np.maximum(_GLARE_WIDTH - np.abs(at[0] - eye[0]), 0) / _GLARE_FADE, 1)
    found: Array = near * ((at[1] - eye[1] > -3) & ~ground.shadow[ground.cells(*eye)])
    return found
