"""What a player is shown before committing: the chances of a scan, a defence or an aerobrake, and an enemy's reach."""

from collections import defaultdict
from fractions import Fraction
from math import ceil, isqrt
from typing import NamedTuple

from msgspec.structs import replace

from driftline.intercept.messages.view import Contact, Track, View
from driftline.intercept.rules.aerobrake import Aerobrake, aerobrake_hazard
from driftline.intercept.rules.attack import defence_task, lowered
from driftline.intercept.rules.debris import dimming
from driftline.intercept.rules.deeds import Deeds
from driftline.intercept.rules.design import Design
from driftline.intercept.rules.grid import ZERO, Square, distance, minus, on_sheet
from driftline.intercept.rules.hazards import hazard_odds
from driftline.intercept.rules.movement import Plot
from driftline.intercept.rules.sensors import Scan, bounds, finding, sense_task, squares_in_sight
from driftline.intercept.rules.ship import Course, Ship
from driftline.intercept.rules.space import drift, drift_of
from driftline.intercept.rules.tasks import task_odds
from driftline.intercept.rules.terms import Degree, Hit, Level, Sensor
from driftline.intercept.rules.weapons import gunnery


class Detection(NamedTuple):
    """The chance of a track, and of at least a Contact."""

    track: Fraction = Fraction(0)
    contact: Fraction = Fraction(0)


class Coverage(NamedTuple):
    """A scan's squares on the sheet: those in its ship's sight, those out of range, and the other blind ones."""

    seen: int
    too_far: int
    hidden: int
    # Those of the `seen` from which debris dims a signal.
    dimmed: int = 0

    @property
    def share(self) -> Fraction:
        return Fraction(self.seen, self.seen + self.too_far + self.hidden or 1)


class Reach(NamedTuple):
    centre: Square
    radius: int


def coverage(view: View, scan: Scan) -> Coverage:
    scanner, area, reach = view.ships[scan.ship].course, bounds(scan.area, scan.at), view.rules.sensors.range
    inside = [square for square in area.squares() if on_sheet(square, view.space.sheet)]
    seen = squares_in_sight(reach, view.space, scanner).intersection(inside)
    dimmed = sum(bool(dimming(view.rules, view.space, scanner.at, at)) for at in seen) if view.space.debris else 0
    too_far = sum(distance(square, scanner.at) > reach for square in inside)
    return Coverage(len(seen), too_far, len(inside) - len(seen) - too_far, dimmed)


def scan_odds(view: View, scan: Scan, signal: int, covered: Coverage) -> Detection:
    """For a target that is somewhere in the area, as likely on one square as another. `covered` is its `coverage`."""
    ship = view.ships[scan.ship]
    clear = detection_odds(view, ship, scan.sensor, signal, scan.pool)
    if covered.dimmed:
        dim = detection_odds(view, ship, scan.sensor, signal + view.rules.places.debris_signal, scan.pool)
        share = Fraction(covered.dimmed, covered.seen)
        clear = Detection(*(a + (b - a) * share for a, b in zip(clear, dim, strict=True)))
    return Detection(clear.track * covered.share, clear.contact * covered.share)


def detection_odds(view: View, ship: Ship, sensor: Sensor, signal: int, pool: int) -> Detection:
    """For a target that is in the area and in sight. Earlier Contacts help too, but a seat is not told by how much."""
    if signal < 0:
        return Detection()
    if sensor == "radar":
        return Detection(Fraction(1), Fraction(1))
    found: dict[str, Fraction] = defaultdict(Fraction)
    for result, chance in task_odds(view.rules, sense_task(view.rules, ship), pool).items():
        found[finding(view.rules, result, signal)] += chance
    return Detection(found["track"], found["track"] + found["contact"])


def defence_odds(
    view: View, ship: Ship, weapons: tuple[int, ...], pool: int, hit: Hit, vector: int
) -> dict[Hit | None, Fraction]:
    """What is left of a hit after this defence. None is a miss."""
    left: dict[Hit | None, Fraction] = defaultdict(Fraction)
    task = defence_task(view.rules, gunnery(ship, weapons), vector)
    for result, chance in task_odds(view.rules, task, pool).items():
        left[lowered(view.rules, hit, result)] += chance
    return dict(left)


def aerobrake_odds(view: View, ship: Ship, run: Aerobrake, pilot: dict[Degree, Fraction]) -> dict[Level, Fraction]:
    """The damage of a pass, given the chance of each result of the Pilot task."""
    levels: dict[Level, Fraction] = defaultdict(Fraction)
    for result, chance in pilot.items():
        hazard = aerobrake_hazard(view.rules, view.space.scale, ship.design.hull, run, result)
        for level, share in hazard_odds(view.rules, hazard).items():
            levels[level] += chance * share
    return dict(levels)


def after_move(ship: Ship, planned: Plot) -> Ship:
    return replace(ship, course=planned.course, stance=planned.stance, leg=planned.leg)


def after_drift(view: View, track: Track) -> Track:
    course = course_after_drift(view, track.course)
    return track if course is track.course else replace(track, course=course)


def course_after_drift(view: View, course: Course) -> Course:
    """Where a ship ends this turn: where it is if it has moved, and otherwise where it would drift to."""
    if course.turn >= view.turn or (course.landed and course.vector == ZERO):
        return course
    at = drift_of(view.space, course).at
    return replace(course, at=at, vector=minus(at, course.at), turn=view.turn)


def suspects(view: View) -> list[Design]:
    """The designs that may be out there, as far as the seat knows them."""
    known = [force.design for force in view.briefing.forces] + [track.design for track in view.lost_tracks]
    return list({design.name: design for design in known}.values())


def all_found(view: View) -> bool:
    return len(view.tracks) + view.seen_gone >= len(view.briefing.forces) and view.knows_the_forces


def known_deeds(view: View) -> Deeds:
    tracks = view.tracks.values()
    seen_out = sum(bool(it.hits.parts) and (it.surrendered or it.hits.crew == "destroyed") for it in tracks)
    return Deeds(
        ships=list(view.ships.values()),
        turns_left=0 if view.over else view.briefing.turns - view.turn + 1,
        held=view.held,
        delivered=view.delivered,
        boarded=view.boarded,
        put_out=view.seen_wrecked + seen_out,
        turn=view.turn - (not view.over),
    )


def _flown(g: int, turns: int) -> int:
    return g * turns * (turns + 1) // 2


def lost_reach(view: View, track: Track) -> Reach:
    """Round where a lost track would have drifted to, as far as its drive could have taken it since."""
    at, vector, turns = track.course.at, track.course.vector, max(0, view.turn - track.course.turn)
    for _ in range(0 if track.course.anchored else turns):
        end = drift(view.space, at, vector).at
        at, vector = end, minus(end, at)
    return Reach(at, _flown(ceil(track.design.drive.g), turns))


def contact_reach(view: View, contact: Contact) -> Reach:
    """How far a Contact could have gone since, from the best speed that it could have had by then.

    That is at most the speed of a ship that burns over half of the sheet, and brakes over the other half.
    """
    designs = suspects(view) or [ship.design for ship in view.ships.values()]
    g, turns = max(ceil(design.drive.g) for design in designs), view.turn - contact.turn
    gained = min(g * contact.turn, isqrt(g * max(view.space.sheet)))
    speed = gained + max((distance(force.vector) for force in view.briefing.forces), default=0)
    return Reach(contact.at, _flown(g, turns) + speed * turns)
