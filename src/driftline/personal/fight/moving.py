"""Moving about the floor."""

import math

from driftline.core.errors import IllegalError, MalformedError
from driftline.personal.fight.messages import Move
from driftline.personal.fight.people import Person, Point, metres_between, stepped
from driftline.personal.fight.scene import FightScene
from driftline.personal.fight.setup import check_point
from driftline.personal.micro.conditions import pace
from driftline.personal.micro.scales import limit_of

_ARMS_LENGTH = 1.8
_ELBOW_ROOM = 1.2


def pace_of(scene: FightScene, person: Person) -> float:
    rules = scene.terms.rules
    if person.stunned:
        return 0
    return pace(person.health.condition, rules.micro) if scene.terms.system == "micro" else rules.classic.move


def within_reach(scene: FightScene, one: Person, other: Person) -> bool:
    return metres_between(one.at, other.at) <= limit_of(scene.terms.rules.micro.ranges["close"])


def destination(scene: FightScene, person: Person, order: Move) -> Point:
    if sum(map(bool, (order.to, order.toward, order.away))) != 1:
        raise MalformedError("A move needs one of 'to', 'toward' and 'away'.")
    if not (metres := pace_of(scene, person)):
        raise IllegalError(f"{person.name} is {'stunned' if person.stunned else 'Critical'}, and cannot move.")
    if order.to:
        return stepped(person.at, check_point(order.to), metres)
    other = scene.person(order.toward or order.away)
    if other.id == person.id:
        raise IllegalError(f"{person.name} cannot move toward or away from themselves.")
    bearing = math.atan2(person.at[1] - other.at[1], person.at[0] - other.at[0])
    if order.away:
        return stepped(person.at, _along(person.at, bearing, metres), metres)
    return stepped(person.at, _beside(scene, person, other, bearing), metres)


def _beside(scene: FightScene, person: Person, other: Person, bearing: float) -> Point:
    """The nearest place at arm's length where nobody is standing, if that can be reached as soon."""
    places = [_along(other.at, bearing + turn * math.pi / 4, _ARMS_LENGTH) for turn in (0, 1, -1, 2, -2, 3, -3, 4)]
    taken = [someone.at for someone in scene.people.values() if someone.id != person.id]
    reachable = [place for place in places if math.dist(person.at, place) <= pace_of(scene, person)]
    return next((place for place in reachable if all(math.dist(place, at) >= _ELBOW_ROOM for at in taken)), places[0])


def _along(start: Point, bearing: float, metres: float) -> Point:
    return start[0] + metres * math.cos(bearing), start[1] + metres * math.sin(bearing)
