"""The ways that a ship's move may end, as arrays: its own choices, and what each enemy may do."""

from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.random import default_rng

from driftline.bots.airmanship import Burn, burns, split_burns
from driftline.bots.captain.belief import Unseen, suspect_for
from driftline.bots.captain.cloud import Cloud, Suspect, advance, pinned
from driftline.bots.captain.geometry import OCTANT, Array, bearings
from driftline.bots.errands import beaten
from driftline.intercept.messages.view import Track, View
from driftline.intercept.rules.design import Crew, Design
from driftline.intercept.rules.grid import FACINGS, ZERO, Square, distance, facings_within, minus, plus, steps_between
from driftline.intercept.rules.movement import ending_of
from driftline.intercept.rules.ship import Course, Damage, Helm, Ship, Stance, full_stores
from driftline.intercept.rules.space import drift, drift_of
from driftline.intercept.rules.terms import DISABLED

_MOST_FOES = 4
_SAMPLES = 24
_FUTURE_SAMPLES = 16
_MOST_REPLIES = 60
_TURNS_AHEAD = 2


class Choice(NamedTuple):
    burn: Burn
    roll: bool = False
    # With the power off.
    silent: bool = False


class Poses(NamedTuple):
    x: Array
    y: Array
    # Where the move began.
    last_x: Array
    last_y: Array
    # Where its missiles start from.
    drift_x: Array
    drift_y: Array
    attitude: Array
    thrusting: Array
    powered: Array

    def as_column(self) -> "Poses":
        """So that arithmetic with another's poses gives every pair."""
        return Poses(*(values[:, None] for values in self))


class Foe(NamedTuple):
    """An enemy as the captain imagines it."""

    ship: Ship
    poses: Poses
    weight: Array
    # Where it may be on each of the next turns.
    future: tuple[Cloud, ...]
    track: Track | None = None
    # It has yet to move, and will see ours first.
    replies: bool = False


def choices(view: View, ship: Ship, *, rolls: bool, silence: bool) -> list[Choice]:
    straight = burns(view, ship)
    facing, steps = ship.course.facing, ship.helm.steps
    turned = [
        replace(burn, facing=other)
        for burn in straight
        if burn.thrust == ZERO
        for other in facings_within(steps, facing)
        if other != facing
    ]
    every = [*straight, *turned]
    found = [Choice(burn) for burn in every]
    if rolls:
        spare = steps - view.rules.pilot.roll_steps
        found += [Choice(burn, roll=True) for burn in every if steps_between(facing, burn.facing) <= spare]
    found += [Choice(burn) for burn in split_burns(view, ship, straight)]
    if silence:
        found += [Choice(burn, silent=True) for burn in every if burn.thrust == ZERO and not burn.floating]
    return found


def poses_of(ship: Ship, options: list[Choice]) -> Poses:
    powered = ship.stance.power and ship.damage.power not in DISABLED
    rows = [
        (
            *burn.at,
            *ship.course.at,
            *minus(burn.at, plus(burn.thrust, burn.second_thrust)),
            FACINGS.index(burn.facing) + len(FACINGS) * (ship.course.rolled != roll),
            burn.floating or burn.thrust != ZERO,
            powered and not silent,
        )
        for burn, roll, silent in options
    ]
    return Poses(*np.array(rows).T)


def pose_of(course: Course, start: Square, powered: bool) -> Poses:
    """A move that has been made. `start` is its drift square."""
    turned = FACINGS.index(course.facing) + len(FACINGS) * course.rolled
    return Poses(*np.array([(*course.at, *course.last, *start, turned, course.thrusting, powered)]).T)


def stand_in(view: View, design: Design, course: Course, stance: Stance, damage: Damage) -> Ship:
    """A track shows no crew and no stores, so it is given the usual crew and full stores."""
    crew = Crew(skill=2, dual_role=True) if design.civilian else Crew(skill=3)
    return Ship(
        id="",
        side="",
        name=design.name,
        design=design,
        crew=crew,
        course=course,
        stance=stance,
        damage=damage,
        stores=full_stores(view.rules, design),
        helm=Helm(steps=view.rules.pilot.steps["good"]),
    )


def ship_behind(view: View, track: Track) -> Ship:
    """Repairs are not seen, so what our hits put out of action may be working again."""
    hits, course = track.hits, track.course
    mended = {
        part: "severe" for part in ("crew", "hull", "thrust") if course.thrusting and getattr(hits, part) in DISABLED
    }
    if hits.surface == "critical":
        mended["surface"] = "severe"
    if hits.power in DISABLED and track.stance.power:
        mended["power"] = "severe"
    return stand_in(view, track.design, course, track.stance, replace(hits, **mended))


def start_of(view: View, track: Track) -> Square:
    """The drift square of a track's latest move, as nearly as its trail tells."""
    course = track.course
    if course.thrusting and len(track.trail) == 2:
        return drift(view.space, course.last, minus(track.trail[1], track.trail[0])).at
    return course.at


def foes_of(view: View, ship: Ship, unseen: list[Unseen]) -> list[Foe]:
    """The nearest few."""
    here = ship.course.at
    tracks = sorted((t for t in view.tracks.values() if not beaten(t)), key=lambda t: distance(t.course.at, here))
    found = [_tracked(view, ship, track) for track in tracks[:_MOST_FOES]]
    if tracks and not view.briefing.open_forces:
        # The ships that it tracks may be all there are.
        unseen = [enemy for enemy in unseen if enemy.fixed]
    hidden = sorted(unseen, key=lambda enemy: distance(enemy.cloud.centre(), here))
    return found + [_untracked(view, ship, enemy) for enemy in hidden[: _MOST_FOES - len(found)]]


def _tracked(view: View, ship: Ship, track: Track) -> Foe:
    other, suspect, moved = ship_behind(view, track), suspect_for(view, track), track.course.turn >= view.turn
    random, prey = default_rng([view.turn, 2]), _prey(view, ship)
    cloud = pinned(view.space, suspect, track.course, _FUTURE_SAMPLES, random, prey)
    if moved:
        poses = pose_of(track.course, start_of(view, track), track.stance.power)
    else:
        poses = replies_of(view, other)
        cloud = advance(view.space, suspect, cloud, view.turn, random, prey)
    weight = np.full(len(poses.x), 1 / len(poses.x))
    return Foe(other, poses, weight, _future(view, suspect, cloud, prey), track, not moved)


def replies_of(view: View, other: Ship) -> Poses:
    """The moves open to an enemy that has yet to move."""
    options, start = choices(view, other, rolls=False, silence=False), other.course.at
    flying = [it for it in options if ending_of(view.space, start, it.burn.at) not in ("swallowed", "off-sheet")]
    options = flying or options
    return poses_of(other, options[:: 1 + len(options) // _MOST_REPLIES])


def poses_in(cloud: Cloud, ship: Ship) -> Poses:
    """Each guess about an enemy of this ship."""
    x, y, thrusting = cloud.x, cloud.y, (cloud.burn_x != 0) | (cloud.burn_y != 0)
    # One that coasts is free to face us.
    nose = bearings(
        np.where(thrusting, cloud.burn_x, ship.course.at[0] - x),
        np.where(thrusting, cloud.burn_y, ship.course.at[1] - y),
    )
    return Poses(
        x,
        y,
        x - cloud.vx,
        y - cloud.vy,
        x - cloud.burn_x,
        y - cloud.burn_y,
        OCTANT[nose],
        thrusting * 1,
        ~cloud.dark * 1,
    )


def ship_in(view: View, enemy: Unseen, at: Square) -> Ship:
    return stand_in(view, enemy.suspect.design.value, Course(at=at), Stance(), Damage())


def _untracked(view: View, ship: Ship, enemy: Unseen) -> Foe:
    cloud = enemy.cloud.thinned(_SAMPLES)
    other, poses = ship_in(view, enemy, cloud.centre()), poses_in(cloud, ship)
    prey = _prey(view, ship) if ship.tracked else None
    return Foe(other, poses, cloud.weight, _future(view, enemy.suspect, cloud.thinned(_FUTURE_SAMPLES), prey))


def _prey(view: View, ship: Ship) -> Square | None:
    return drift_of(view.space, ship.course).at if ship.tracked else None


def _future(view: View, suspect: Suspect, cloud: Cloud, prey: Square | None) -> tuple[Cloud, ...]:
    random, found = default_rng([view.turn, 3]), []
    for ahead in range(1, _TURNS_AHEAD + 1):
        found.append(cloud := advance(view.space, suspect, cloud, view.turn + ahead, random, prey))
    return tuple(found)
