"""The map's rules for whole arrays of squares at once. Where it can, it tabulates the rule functions themselves."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from driftline.intercept.rules.arcs import aspect_from, bears, on_aft_centerline
from driftline.intercept.rules.debris import in_debris
from driftline.intercept.rules.grid import AHEAD, FACINGS, ZERO, Square, Vector, octant, vectors_within
from driftline.intercept.rules.ship import Course
from driftline.intercept.rules.space import Space, body_at, in_shadow, pull_at, without_rocks
from driftline.intercept.rules.terms import MOUNTS, Aspect, Mount

Array = NDArray[Any]
Numbers = Array | int

ASPECTS: tuple[Aspect, ...] = get_args(Aspect)


def lengths(dx: Numbers, dy: Numbers) -> Array:
    """`grid.distance`."""
    across, along = np.abs(dx), np.abs(dy)
    found: Array = np.maximum(across, along) + (np.minimum(across, along) >> 1)
    return found


def blocked(space: Space, x: Numbers, y: Numbers, dx: Array, dy: Array) -> Array:
    """`space.blocker`, for lines from (x, y) along (dx, dy)."""
    found = np.zeros(np.broadcast_shapes(dx.shape, dy.shape), bool)
    for body in space.bodies:
        found |= passes_within(body.at, body.shadow, x, y, dx, dy)
    return found


def passes_within(centre: Square, width: int, x: Numbers, y: Numbers, dx: Array, dy: Array) -> Array:
    cx, cy, length = centre[0] - x, centre[1] - y, dx * dx + dy * dy
    along, aside = dx * cx + dy * cy, dx * cy - dy * cx
    found: Array = (along > 0) & (along < length) & (4 * aside * aside < width**2 * length)
    return found


def _bearing(dx: Array, dy: Array) -> Array:
    """A number that is the same for offsets that no arc tells apart."""
    across, along = np.abs(dx), np.abs(dy)
    near_axis = (across + along) ** 2 < 2 * np.maximum(across, along) ** 2
    found: Array = ((np.sign(dx) * 3 + np.sign(dy) + 4) * 3 + np.sign(across - along) + 1) * 2 + near_axis
    return found


_WRAP = 255
_OFFSETS = np.arange(_WRAP + 1).astype(np.int8).astype(int)
_BEARINGS = _bearing(_OFFSETS[:, None], _OFFSETS[None, :])
_EXAMPLES = {int(_BEARINGS[offset]): offset for offset in vectors_within(4)}


def bearings(dx: Array, dy: Array) -> Array:
    found: Array = _BEARINGS[dx & _WRAP, dy & _WRAP]
    return found


def _by_bearing(rule: Callable[[Course, Vector], int]) -> Array:
    """A rule's answers by attitude and bearing. An attitude is a facing's place in `FACINGS`, plus 8 if rolled."""
    courses = [Course(at=ZERO, facing=f, rolled=rolled, thrusting=True) for rolled in (False, True) for f in FACINGS]
    return np.array([[rule(course, _EXAMPLES.get(n, ZERO)) for n in range(max(_EXAMPLES) + 1)] for course in courses])


def _arc(mount: Mount) -> Array:
    return _by_bearing(lambda course, offset: bears(mount, course, offset))


BEARS: dict[Mount, Array] = {mount: _arc(mount) for mount in MOUNTS}
ASTERN = _by_bearing(on_aft_centerline)
ASPECT = _by_bearing(lambda course, offset: ASPECTS.index(aspect_from(course, offset)))
OCTANT = _by_bearing(lambda _, offset: FACINGS.index(octant(offset)) if offset != ZERO else 0)[0]


def attitude(course: Course) -> int:
    return FACINGS.index(course.facing) + len(FACINGS) * course.rolled


class Terrain(NamedTuple):
    """Grids of the sheet. Index them with `cells`."""

    east: int
    north: int
    pull_x: Array
    pull_y: Array
    solid: Array
    shadow: Array
    debris: Array

    def cells(self, x: Array, y: Array) -> tuple[Array, Array]:
        """A square off the sheet reads as the nearest one on it."""
        return within(x, self.east) + self.east, within(y, self.north) + self.north

    def beyond(self, x: Array, y: Array) -> Array:
        found: Array = (np.abs(x) > self.east) | (np.abs(y) > self.north)
        return found


def within(values: Array, most: int) -> Array:
    found: Array = np.minimum(np.maximum(values, -most), most)
    return found


@lru_cache(maxsize=64)
def terrain(space: Space) -> Terrain:
    east, north = space.sheet[0] // 2, space.sheet[1] // 2
    if rocks := [body for body in space.bodies if body.rock]:
        # They may drift, and all that they add is a shadow one square wide.
        ground = terrain(without_rocks(space))
        x, y = np.ogrid[-east : east + 1, -north : north + 1]
        shadows = [(x == rock.at[0]) & (y < rock.at[1]) for rock in rocks]
        return ground._replace(shadow=np.any([ground.shadow, *shadows], axis=0))

    def grid(rule: Callable[[Square], object]) -> Array:
        return np.array([[rule((x, y)) for y in range(-north, north + 1)] for x in range(-east, east + 1)])

    pulls = grid(lambda square: AHEAD[pull] if (pull := pull_at(space, square)) else ZERO)
    solid, shadow = grid(lambda square: bool(body_at(space, square))), grid(lambda square: in_shadow(space, square))
    debris = grid(lambda square: in_debris(space, square))
    return Terrain(east, north, pulls[..., 0].copy(), pulls[..., 1].copy(), solid, shadow, debris)
