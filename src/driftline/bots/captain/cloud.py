"""One enemy as a cloud of guesses. Each guess is a ship with a square, a vector, and somewhere that it is going."""

from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.random import Generator

from driftline.bots.captain.geometry import ASTERN, Array, attitude, bearings, blocked, lengths, terrain, within
from driftline.bots.errands import focus
from driftline.bots.memo import Key
from driftline.intercept.rules.debris import in_debris
from driftline.intercept.rules.design import Design
from driftline.intercept.rules.grid import Square, Vector, vectors_within
from driftline.intercept.rules.helm import in_cycle
from driftline.intercept.rules.sensors import Bounds
from driftline.intercept.rules.ship import Course
from driftline.intercept.rules.signatures import Glow, signature
from driftline.intercept.rules.space import Body, Space
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import Sensor

Intent = Literal["hunt", "land", "skim", "leave"]

SILENT = -99
# Shares of the guesses: those that go anywhere at all, that only drift, and that run silent when they can.
_WANDERERS = 0.12
_IDLERS = 0.04
_LURKERS = 0.25
# Each turn: the share that burns at random, and that thinks again about where it is going.
_JINKING = 0.25
_FICKLE = 0.15
_PROWL = 10
# For a suspect that hides: the share of lurkers, the odds left to one for each turn out of cover, and the share of
# all its guesses that change their ways each turn.
_HIDERS, _CARELESS, _CONVERTS = 0.5, 0.4, 0.06


class Suspect(NamedTuple):
    """What the briefing tells of an enemy ship."""

    design: Key[Design]
    intent: Intent
    zones: tuple[Bounds, ...]
    vector: Vector
    # How far from the body it may take station.
    roams: int = _PROWL
    # The places that its story leads to.
    bound: tuple[Square, ...] = ()
    # Its lurkers keep to the body's column: in the shadow, or with the sun behind them.
    hides: bool = False


class Cloud(NamedTuple):
    x: Array
    y: Array
    vx: Array
    vy: Array
    goal_x: Array
    goal_y: Array
    # The speed that it likes to cruise at. At 0 it only drifts.
    pace: Array
    lurks: Array
    # The thrust of its latest move.
    burn_x: Array
    burn_y: Array
    dark: Array
    weight: Array

    def pick(self, which: Array) -> "Cloud":
        return Cloud(*(column[which] for column in self))

    def thinned(self, count: int) -> "Cloud":
        """This many guesses of equal weight, each drawn in proportion to its weight."""
        total = np.cumsum(self.weight)
        drawn = np.searchsorted(total, (np.arange(count) + 0.5) * (total[-1] / count))
        return self.pick(drawn)._replace(weight=np.full(count, 1 / count))

    def weighed(self, likelihood: Array) -> "Cloud":
        weight = self.weight * likelihood
        return self._replace(weight=weight / weight.sum())

    def centre(self) -> Square:
        return round(float(self.weight @ self.x)), round(float(self.weight @ self.y))

    def away_from(self, square: Square) -> Array:
        return lengths(self.x - square[0], self.y - square[1])

    def inside(self, area: Bounds) -> Array:
        found: Array = (self.x >= area.west) & (self.x <= area.east) & (self.y >= area.south) & (self.y <= area.north)
        return found


def in_hiding(suspect: Suspect) -> Suspect:
    """One that makes good use of cover, and may lie in wait outside a zone that it should be holding."""
    return suspect._replace(hides=True, roams=max(suspect.roams, _PROWL))


def scatter(space: Space, suspect: Suspect, count: int, random: Generator, prey: Square | None = None) -> Cloud:
    """Guesses spread over the squares where it may start."""
    west, south, east, north = np.array(suspect.zones)[random.integers(len(suspect.zones), size=count)].T
    x, y = random.integers(west, east + 1), random.integers(south, north + 1)
    vx, vy, none = np.full(count, suspect.vector[0]), np.full(count, suspect.vector[1]), np.zeros(count, int)
    pace = random.uniform(3, 6 + 2 * suspect.design.value.drive.g, count) * (random.random(count) > _IDLERS)
    goals, lurks = (
        _goals(space, suspect, x, y, random, prey),
        random.random(count) < (_HIDERS if suspect.hides else _LURKERS),
    )
    return Cloud(x, y, vx, vy, *goals, pace, lurks, none, none, none > 0, np.full(count, 1 / count))


def pinned(space: Space, suspect: Suspect, course: Course, count: int, random: Generator, prey: Square | None) -> Cloud:
    """Guesses about a ship whose square and vector are known."""
    known = suspect._replace(zones=(Bounds(*course.at, *course.at),), vector=course.vector)
    return scatter(space, known, count, random, prey)


def _goals(
    space: Space, suspect: Suspect, x: Array, y: Array, random: Generator, prey: Square | None
) -> tuple[Array, Array]:
    ground, count = terrain(space), len(x)
    bodies = [body for body in space.bodies if body.giant == (suspect.intent == "skim")] or space.bodies
    (centre_x, centre_y), solid = (bodies[0].at, bodies[0].solid) if bodies else (focus(space), 0)
    outward = np.arctan2(y - centre_y + random.normal(0, 0.5, count), x - centre_x + random.normal(0, 0.5, count))
    turn, kind = (
        outward + random.normal(0, 0.5 if suspect.intent in ("skim", "leave") else 1.3, count),
        random.random(count),
    )
    radius = {
        "land": 0.0,
        "skim": solid + 1.0,
        "leave": 2.0 * max(space.sheet),
        "hunt": solid + 1 + random.random(count) * (suspect.roams - 1),
    }[suspect.intent]
    goal_x, goal_y = centre_x + radius * np.cos(turn), centre_y + radius * np.sin(turn)
    if suspect.bound:
        goal_x, goal_y = np.array(suspect.bound, float)[random.integers(len(suspect.bound), size=count)].T
    elif prey and suspect.intent == "hunt":
        chasing = kind > 0.5
        goal_x, goal_y = np.where(chasing, prey[0], goal_x), np.where(chasing, prey[1], goal_y)
    wandering = kind < _WANDERERS
    return (
        np.where(wandering, random.uniform(-ground.east, ground.east, count), goal_x),
        np.where(wandering, random.uniform(-ground.north, ground.north, count), goal_y),
    )


@lru_cache(maxsize=16)
def _burns(g: int) -> Array:
    return np.array(vectors_within(g))


def advance(space: Space, suspect: Suspect, cloud: Cloud, turn: int, random: Generator, prey: Square | None) -> Cloud:
    """A turn later: each guess drifts, and burns towards the vector that would stop it on its goal."""
    ground, count, rating = terrain(space), len(cloud.x), suspect.design.value.drive.g
    g, (fickle, jink) = in_cycle(rating, turn), random.random((2, count))
    fresh_x, fresh_y = _goals(space, suspect, cloud.x, cloud.y, random, prey)
    goal_x, goal_y = (
        np.where(fickle < _FICKLE, fresh_x, cloud.goal_x),
        np.where(fickle < _FICKLE, fresh_y, cloud.goal_y),
    )
    if cover := space.bodies[0] if suspect.hides and space.bodies else None:
        cloud = cloud._replace(lurks=cloud.lurks ^ (random.random(count) < _CONVERTS))
        goal_x, goal_y = np.where(cloud.lurks, _lairs(cover, goal_x, goal_y), (goal_x, goal_y))
    cells = ground.cells(cloud.x, cloud.y)
    vx, vy = cloud.vx + ground.pull_x[cells], cloud.vy + ground.pull_y[cells]

    gap_x, gap_y = goal_x - cloud.x, goal_y - cloud.y
    gap, braking = np.hypot(gap_x, gap_y) + 1e-9, 0.85 * rating
    speed = np.minimum(cloud.pace, np.minimum(gap, np.sqrt(braking * (braking / 4 + 2 * gap)) - braking / 2))
    want_x, want_y = gap_x * speed / gap - vx, gap_y * speed / gap - vy
    most = np.maximum(np.abs(want_x), np.abs(want_y))
    share = np.minimum(1, (g + 0.4) / (most + np.minimum(np.abs(want_x), np.abs(want_y)) / 2 + 1e-9))
    wild = _burns(g)[random.integers(len(_burns(g)), size=count)]
    active = cloud.pace > 0
    burn_x = np.where(jink < _JINKING, wild[:, 0], np.rint(want_x * share).astype(int)) * active
    burn_y = np.where(jink < _JINKING, wild[:, 1], np.rint(want_y * share).astype(int)) * active

    x, y = cloud.x + vx + burn_x, cloud.y + vy + burn_y
    # The game goes on, so it has not left the sheet or flown into anything.
    lost = ground.beyond(x, y)
    if suspect.intent != "land":
        lost |= ground.solid[ground.cells(x, y)]
    x, y = within(x, ground.east), within(y, ground.north)
    dark = cloud.lurks & (burn_x == 0) & (burn_y == 0)
    moved = Cloud(
        x, y, x - cloud.x, y - cloud.y, goal_x, goal_y, cloud.pace, cloud.lurks, burn_x, burn_y, dark, cloud.weight
    )
    return (_under_cover(cover, moved) if cover else moved).weighed(np.where(lost, 0.02, 1))


def _lairs(body: Body, goal_x: Array, goal_y: Array) -> tuple[Array, Array]:
    """The nearest squares in the body's column."""
    (x, y), half, reach = body.at, (body.shadow - 1) // 2, body.solid + _PROWL
    return np.clip(goal_x, x - half, x + half), np.clip(goal_y, y - reach, y + reach)


def _under_cover(body: Body, cloud: Cloud) -> Cloud:
    """The lurkers keep their share of the cloud, but those in the column get more of it."""
    kept = np.where(2 * np.abs(cloud.x - body.at[0]) < body.shadow, 1, _CARELESS)
    lurking = cloud.weight * cloud.lurks
    return cloud.weighed(np.where(cloud.lurks, kept * lurking.sum() / (lurking @ kept or 1), 1))


@lru_cache(maxsize=256)
def loudness(rules: Key[Rules], design: Key[Design], sun: int, sensor: Sensor) -> Array:
    """Its signature, by whether it is in shadow and by what it is doing: coasting, thrusting or running silent."""
    glows = [[Glow(light), Glow(light, thrust=1), Glow(light, power=False)] for light in (sun, 0)]
    found = [[signature(rules.value, design.value, glow, sensor) for glow in row] for row in glows]
    return np.array([[SILENT if value is None else value for value in row] for row in found])


def signatures_from(
    rules: Key[Rules], space: Space, design: Key[Design], cloud: Cloud, scanner: Course, sensor: Sensor
) -> Array:
    """Each guess's signature, or `SILENT` where the scanner cannot see it."""
    ground = terrain(space)
    doing = np.where(cloud.dark, 2, (cloud.burn_x != 0) | (cloud.burn_y != 0))
    heard = loudness(rules, design, space.sun, sensor)[ground.shadow[ground.cells(cloud.x, cloud.y)] * 1, doing]
    if space.debris and not in_debris(space, scanner.at):
        heard = heard + rules.value.places.debris_signal * ground.debris[ground.cells(cloud.x, cloud.y)]
    return np.where(in_sight(rules.value, space, scanner, cloud.x, cloud.y), heard, SILENT)


def in_sight(rules: Rules, space: Space, viewer: Course, x: Array, y: Array) -> Array:
    """`sensors.can_see`, for targets in flight."""
    dx, dy = x - viewer.at[0], y - viewer.at[1]
    seen: Array = (lengths(dx, dy) <= rules.sensors.range) & ~blocked(space, *viewer.at, dx, dy)
    if viewer.thrusting:
        seen &= ~ASTERN[attitude(viewer), bearings(dx, dy)]
    if viewer.landed:
        seen &= dy >= 0 if viewer.landed == "sunside" else dy <= 0
    return seen
