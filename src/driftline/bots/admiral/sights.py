"""The scan that a ship would make from each of many squares. One scan must serve for all the worlds at once."""

from functools import lru_cache

import numpy as np

from driftline.bots.admiral.rivalry import Rivalry, Squares
from driftline.bots.captain.cloud import Cloud, loudness
from driftline.bots.captain.geometry import Array, terrain
from driftline.bots.captain.watch import scan_worth
from driftline.bots.memo import Key, key_of
from driftline.core.working import total_of
from driftline.intercept.rules.design import Design
from driftline.intercept.rules.grid import BOX
from driftline.intercept.rules.sensors import INSTRUMENT, Scan, bounds, scan_strength, sense_task, why_no_scan
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.tasks import pool_left
from driftline.intercept.rules.terms import SENSORS, Area, Sensor

_WIDE: tuple[Area, ...] = ("box", "3x3-boxes", "5x5-boxes")
# For each sensor and size, the areas that are tried from every square.
_SHORTLIST = 5
# The best of many scans flatters itself, and the map may be wrong.
_HUMILITY = 0.75


@lru_cache(maxsize=16)
def _areas(east: int, north: int) -> Array:
    """The size and the four edges of every wide area."""
    boxes = [(x, y) for x in range(-east, east + 1) for y in range(-north, north + 1) if not (x % BOX or y % BOX)]
    return np.array([(size, *bounds(area, box)) for size, area in enumerate(_WIDE) for box in boxes]).T


@lru_cache(maxsize=256)
def _answers(
    rules: Key[Rules], foe: Key[Design], sun: int, needs: int, pool: int, sensor: Sensor, strengths: tuple[int, ...]
) -> Array:
    """As shares of a track, by glare, the area's size, the target's shadow, and what it is doing."""
    glare = np.array([0, rules.value.sensors.glare * (INSTRUMENT[sensor] == "optical")])
    signals = np.add.outer(np.add.outer(glare, strengths), loudness(rules, foe, sun, sensor))
    return np.reshape([scan_worth(rules, sensor, needs, pool, it) for it in signals.ravel().tolist()], signals.shape)


class Sights:
    def __init__(self, rivalry: Rivalry) -> None:
        view, ship, foe = rivalry.view, rivalry.ship, rivalry.foe
        # Far to the south, where no glare falls.
        south = ship.course.at[0], ship.course.at[1] - 10 * BOX
        who = key_of(view.rules), key_of(foe.design), view.space.sun, sense_task(view.rules, ship).needs

        def answers(sensor: Sensor) -> Array:
            probes = (Scan(ship.id, sensor, area, south) for area in _WIDE)
            strengths = tuple(total_of(scan_strength(view.rules, view.space, ship, it, 0)) for it in probes)
            return _answers(*who, pool_left(ship), sensor, strengths)

        self._ground = terrain(view.space)
        self._sensors = np.array([answers(sensor) for sensor in SENSORS if not why_no_scan(ship, sensor)])

    def seeing(self, here: Squares, cloud: Cloud, visible: Array, gain: Array) -> Array:
        """By square and guess, the chance of a track by the scan that stands to gain most from that square."""
        if not len(self._sensors):
            return np.zeros(visible.shape)
        ground, (x, y) = self._ground, here
        size, west, south, east, north = _areas(ground.east, ground.north)[..., None]
        inside = (cloud.x >= west) & (cloud.x <= east) & (cloud.y >= south) & (cloud.y <= north)
        doing = np.where(cloud.dark, 2, (cloud.burn_x != 0) | (cloud.burn_y != 0))
        # By sensor, glare, size and guess.
        heard = self._sensors[..., ground.shadow[ground.cells(cloud.x, cloud.y)] * 1, doing]
        stakes = visible * np.maximum(gain, 0) * cloud.weight
        promise = (inside @ (heard[:, 0] * stakes.max(axis=0)).swapaxes(1, 2))[:, np.arange(len(size)), size[:, 0]]
        by_size = promise.reshape(len(heard), len(_WIDE), -1)
        places = np.argsort(-by_size.round(9), axis=-1, kind="stable")[..., :_SHORTLIST]
        area = (places + by_size.shape[-1] * np.arange(len(_WIDE))[:, None]).ravel()
        sensor = np.arange(len(area)) * len(heard) // len(area)
        chances = heard[sensor, :, size[area, 0]] * inside[area, None]
        sunlit = ~ground.shadow[ground.cells(x, y)]
        glare = (sunlit & (west[area] <= x) & (x <= east[area]) & (north[area] > y)).T * 1
        worth = np.where(glare, stakes @ chances[:, 1].T, stakes @ chances[:, 0].T)
        best = worth.round(9).argmax(axis=1)
        found: Array = _HUMILITY * visible * chances[best, glare[np.arange(len(best)), best]]
        return found
