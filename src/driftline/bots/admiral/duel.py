"""When a battle comes down to one ship against one, and the worlds in which that enemy is looked for."""

from typing import NamedTuple

import numpy as np
from numpy.random import default_rng

from driftline.bots.admiral.rivalry import Rivalry
from driftline.bots.captain.belief import Unseen, suspect_for, unseen_enemies
from driftline.bots.captain.cloud import Cloud, Suspect, advance, pinned
from driftline.bots.captain.doctrine import CAPTAIN, Doctrine
from driftline.bots.captain.geometry import blocked
from driftline.bots.captain.mission import suited
from driftline.bots.captain.poses import Poses, pose_of, poses_in, replies_of, ship_behind, ship_in, start_of
from driftline.bots.errands import beaten
from driftline.intercept.messages.view import Track, View
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.space import drift_of

_DUELLING = CAPTAIN._replace(reveal=0.5, radar_shy=0.25)
_WORLDS, _LATER_WORLDS = 96, 40
_TURNS_AHEAD = 3
# The odds left to a guess that could not have seen a ship that is tracked.
_DOUBT = 0.02


class Worlds(NamedTuple):
    """How the enemy may end this turn, and where it may be on each of the next."""

    rivalry: Rivalry
    track: Track | None
    poses: Poses
    # The guesses behind the poses of an enemy that is unseen.
    cloud: Cloud
    future: list[Cloud]


def is_duel(view: View) -> bool:
    """One armed ship a side, with nothing to do but fight or hold a zone. Anything else is flown by its errands."""
    briefing = view.briefing
    if len(view.ships) != 1 or len(briefing.sides) != 2 or briefing.lessons or briefing.eventful or view.meddled:
        return False
    goals = (*briefing.goals, *(goal for side in briefing.sides for goal in side.goals))
    designs = [*(ship.design for ship in view.ships.values()), *(force.design for force in briefing.forces)]
    return (
        all(goal.kind == "hold" for goal in goals)
        and len(briefing.forces) == briefing.open_forces
        and len(view.tracks) + view.seen_gone + view.jumps_felt <= 1
        and not any(map(beaten, view.tracks.values()))
        and not view.seen_gone
        and all(it.drive.g and not it.unmanned and any(gun.traits.direct for gun in it.weapons) for it in designs)
    )


def doctrine_for(view: View) -> Doctrine:
    return _DUELLING if is_duel(view) else suited(view, CAPTAIN)


def beliefs(view: View) -> list[Unseen]:
    """The captain's clouds. In a duel it expects more cunning, and knows that what tracks it has had a clear line."""
    if not is_duel(view):
        return unseen_enemies(view)
    found, (ship,) = [] if view.tracks else unseen_enemies(view, hiding=True), view.ships.values()
    if not (found and ship.tracked):
        return found
    cloud, (x, y) = found[0].cloud, ship.course.last if ship.course.turn == view.turn else ship.course.at
    hidden = blocked(view.space, x, y, cloud.x - cloud.vx - x, cloud.y - cloud.vy - y)
    return [found[0]._replace(cloud=cloud.weighed(np.where(hidden, _DOUBT, 1)))]


def worlds_of(view: View, ship: Ship, unseen: list[Unseen]) -> Worlds:
    track, random = next(iter(view.tracks.values()), None), default_rng([view.turn, 4])
    prey = drift_of(view.space, ship.course).at if ship.tracked else None
    suspect: Suspect
    if track:
        foe, suspect = ship_behind(view, track), suspect_for(view, track)._replace(hides=True)
        cloud = pinned(view.space, suspect, track.course, _LATER_WORLDS, random, prey)
        moved = track.course.turn >= view.turn
        poses = pose_of(track.course, start_of(view, track), track.stance.power) if moved else replies_of(view, foe)
    else:
        suspect, cloud = unseen[0].suspect, unseen[0].cloud.thinned(_WORLDS)
        foe, poses = ship_in(view, unseen[0], cloud.centre()), poses_in(cloud, ship)
    # A ship that is tracked moves first, and cannot plan on an enemy that holds its course.
    future, later = [], cloud
    for ahead in range(1, 0 if ship.tracked else _TURNS_AHEAD + 1):
        later = advance(view.space, suspect, later, view.turn + ahead, random, prey)
        future.append(later.thinned(_LATER_WORLDS))
    return Worlds(Rivalry(view, ship, foe), track, poses, cloud, future)
