"""The captain's errands: the cadet's, with a lead taken from the map, and a lair."""

import numpy as np

from driftline.bots import navigation
from driftline.bots.captain.belief import Unseen
from driftline.bots.captain.doctrine import Doctrine
from driftline.bots.captain.ramming import collision_course
from driftline.bots.captain.tenders import tender_errand
from driftline.bots.errands import (
    Errand,
    Lead,
    body_to_hold,
    cruising_g,
    errand_for,
    wins_by,
    within_sheet,
    zone_to_hold,
)
from driftline.bots.memo import seeded_number
from driftline.bots.quests import enemy_places, quest_for
from driftline.intercept.messages.view import View
from driftline.intercept.rules.deeds import Zone
from driftline.intercept.rules.grid import AHEAD, ZERO, distance, minus, octant, plus
from driftline.intercept.rules.sensors import Bounds
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.space import Body, body_at

# A cloud whose guesses lie this near to its centre, on average, is worth flying to.
_TIGHT = 5
# With nothing found by this turn, it goes looking.
_PATIENCE = 12
# Turns for which it watches one of several places.
_BEAT = 8
# Squares from the body: clear of a planet's gravity, so that it can lie still with the power off.
_LAIR = 8
# Squares to the side of the body, and short of it.
_FLANK = (5, 2)
# What staying unseen is worth to a ship that lies in wait, as a share of winning the fight.
_AMBUSH = 0.6
# Shares of the scenario's turns: until the first it lies in wait, and after the second it forces a fight.
_LURKING, _LATE = 0.6, 0.7
# The first, where a lair lies outside the zone: it can afford to hide only for as long as the way there takes.
_APPROACH = 0.18


def suited(view: View, doctrine: Doctrine) -> Doctrine:
    """With a body to hold, the enemy must come to it, so it stakes more on an ambush and fights it out if found."""
    if not body_to_hold(view):
        return doctrine
    if view.turn > _LATE * view.briefing.turns:
        # Lying in wait may have cost it turns near the body.
        return doctrine._replace(seen=_AMBUSH / 4, still_seen=0, reveal=0, radar_shy=0)
    if _waiting_loses(view) and not (_may_lurk(view) or view.tracks or view.lost_tracks):
        return doctrine._replace(seen=0, still_seen=0, reveal=0, radar_shy=0)
    return doctrine._replace(seen=_AMBUSH, still_seen=0, reveal=_AMBUSH)


def _waiting_loses(view: View) -> bool:
    hold, body = zone_to_hold(view), body_to_hold(view)
    return bool(hold and body and hold.radius < body.solid + _LAIR)


def _may_lurk(view: View) -> bool:
    turns = view.briefing.turns
    return view.turn <= _APPROACH * turns if _waiting_loses(view) else view.turn < _LURKING * turns


def errand_of(view: View, ship: Ship, unseen: list[Unseen], doctrine: Doctrine, seed: int) -> Errand:
    lead = _lead(view, ship, unseen)
    errand = (
        collision_course(view, ship)
        or tender_errand(view, ship)
        or quest_for(view, ship, lead, seed)
        or errand_for(view, ship, lead, seed)
    )
    if errand.purpose == "guard" and (body := body_to_hold(view)) and doctrine.stealth:
        if _may_lurk(view):
            return _lying_in_wait(view, ship, body, seed)
        if _waiting_loses(view) and not view.lost_tracks and view.turn <= 2 * _APPROACH * view.briefing.turns:
            return _rounding(view, ship, body, seed)
    if errand.purpose == "guard" and not zone_to_hold(view) and (places := enemy_places(view)):
        return _on_patrol(view, ship, places, seed)
    return errand


def _on_patrol(view: View, ship: Ship, places: list[Zone], seed: int) -> Errand:
    """It watches each place that the enemy may want in turn, from just outside its gravity."""
    place = places[(seeded_number(seed, ship.id, "beat") + view.turn // _BEAT) % len(places)]
    if view.turn < _BEAT and seeded_number(seed, ship.id, "stays") % 3:
        # More often than not, it begins where it has been posted.
        place = min(places, key=lambda place: distance(place.centre, ship.course.at))
    body = body_at(view.space, place.centre)
    away = body.solid + min(body.gravity, _LAIR // 2) + 1 if body else place.radius
    x, y = AHEAD[octant(minus(ship.course.at, place.centre)) if ship.course.at != place.centre else "n"]
    post = within_sheet(view.space, plus(place.centre, (x * away, y * away)), 2)
    return Errand("guard", navigation.meeting(post, ZERO, cruising_g(view, ship)))


def zones_to_start_in(view: View, zones: tuple[Bounds, ...], doctrine: Doctrine) -> tuple[Bounds, ...]:
    """If it means to lie in wait, the parts that are already in its lair's column."""
    if not (doctrine.stealth and (body := body_to_hold(view))):
        return zones
    west, east = body.at[0] - (body.shadow - 1) // 2, body.at[0] + (body.shadow - 1) // 2
    narrowed = (zone._replace(west=max(zone.west, west), east=min(zone.east, east)) for zone in zones)
    return tuple(zone for zone in narrowed if zone.west <= zone.east) or zones


def _lying_in_wait(view: View, ship: Ship, body: Body, seed: int) -> Errand:
    """Due south of the body is its shadow, and due north the sun is behind us. It gets into that column first."""
    g = cruising_g(view, ship)
    away = body.solid + _LAIR + seeded_number(seed, ship.id, "lair") % 2
    north = ship.course.at[1] > body.at[1]
    lair = within_sheet(view.space, (body.at[0], body.at[1] + (away + 1 if north else -away)), 1)
    there, across = navigation.meeting(lair, ZERO, g), navigation.meeting((lair[0], 0), ZERO, g)
    return Errand("lurk", lambda at, vector: there(at, vector) + 2 * across((at[0], 0), (vector[0], 0)))


def _rounding(view: View, ship: Ship, body: Body, seed: int) -> Errand:
    """An enemy that has not been seen by now is behind the body, so it makes for a flank that sees past it."""
    x, y = minus(ship.course.at, body.at)
    east = x > 0 if x else seeded_number(seed, "side") % 2
    out, back = body.solid + _FLANK[0], _FLANK[1]
    post = within_sheet(view.space, plus(body.at, (out if east else -out, back if y > 0 else -back)), 1)
    return Errand("guard", navigation.meeting(post, ZERO, cruising_g(view, ship)))


def _lead(view: View, ship: Ship, unseen: list[Unseen]) -> Lead | None:
    for enemy in sorted(unseen, key=lambda enemy: distance(enemy.cloud.centre(), ship.course.at)):
        cloud, centre = enemy.cloud, enemy.cloud.centre()
        if cloud.weight @ cloud.away_from(centre) <= _TIGHT and enemy.fixed:
            return Lead(centre)
    waiting = wins_by(view, "by-lasting", "on-points") and view.space.bodies
    seeking = any(goal.now.goal.kind in ("track", "put-out") for goal in view.goals)
    if unseen and (seeking or (view.turn >= _PATIENCE and not waiting)):
        cloud = unseen[0].cloud.thinned(32)
        crowds = [np.count_nonzero(cloud.away_from(square) <= _TIGHT) for square in zip(cloud.x, cloud.y, strict=True)]
        best = crowds.index(max(crowds))
        return Lead((int(cloud.x[best]), int(cloud.y[best])))
    return None
