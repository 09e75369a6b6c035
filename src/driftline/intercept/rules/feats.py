"""What a puzzle asks for, and the ruling on each turn of it. The referee and the search for its answer share both."""

from typing import Literal, NamedTuple

from msgspec import Struct

from driftline.core.words import counted
from driftline.core.working import total_of
from driftline.intercept.rules.arcs import on_aft_centerline
from driftline.intercept.rules.grid import Square, distance, plus, vectors_within
from driftline.intercept.rules.helm import matched
from driftline.intercept.rules.sensors import Scan, bounds, can_see, scan_strength
from driftline.intercept.rules.ship import Course, Ship, Volley
from driftline.intercept.rules.signatures import signature_of
from driftline.intercept.rules.space import Space, body_at
from driftline.intercept.rules.tables import Rules

Theme = Literal["land", "slip", "behind", "shake", "match"]
# How a turn leaves the solver with the enemy's scan or missile.
Peril = Literal["clear", "seen", "chased", "struck"]

SOLVER, OTHER = "A", "B"
SOLVERS_SHIP, OTHERS_SHIP = "A1", "B1"
# How near to the enemy's tail counts as behind him.
ASTERN = 3

_DONE: dict[Theme, str] = {
    "land": "You are down, without a scratch.",
    "slip": "You reached the buoy, and the picket saw nothing.",
    "behind": "You are on his tail, where he can neither see nor shoot.",
    "shake": "You shook the missile.",
    "match": "You are alongside, and could dock.",
}


class Feat(Struct, frozen=True, kw_only=True):
    """A puzzle's terms. The solver is told all of them."""

    theme: Theme
    # The body to land on, or the buoy to reach.
    at: Square | None = None
    # How each of the other ship's moves will end.
    course: tuple[Course, ...] = ()
    # The scan that it makes every turn.
    watch: Scan | None = None
    # Its missile, as the puzzle begins.
    missile: Volley | None = None


class Ruling(NamedTuple):
    solved: bool
    reason: str


def goal_squares(feat: Feat, turn: int) -> list[Square]:
    """Where a move of this turn must end to solve it. A missile may be shaken anywhere, and has none."""
    if feat.at is not None:
        return [feat.at]
    other = feat.course[turn - 1]
    if feat.theme == "behind":
        return [at for step in vectors_within(ASTERN) if on_aft_centerline(other, at := plus(other.at, step))]
    return [other.at] if feat.theme == "match" else []


def is_watched(rules: Rules, space: Space, picket: Ship, watch: Scan, ship: Ship) -> bool:
    """The scan has a signal from the ship. A picket moves every turn, so it gains nothing by repeating its scan."""
    if not bounds(watch.area, watch.at).holds(ship.course.at) or not can_see(rules, space, picket.course, ship.course):
        return False
    signature = signature_of(rules, space, ship, watch.sensor)
    return signature is not None and signature + total_of(scan_strength(rules, space, picket, watch, 0)) >= 0


def why_ruled_out(feat: Feat, space: Space, course: Course) -> str | None:
    """Only a landing may touch a body."""
    body = body_at(space, course.at)
    return f"flew into {body.name}" if body and body.at != feat.at else None


def ruling(feat: Feat, space: Space, ship: Ship, peril: Peril, turn: int, last: int) -> Ruling | None:
    """At the end of a turn. None while the puzzle goes on."""
    if peril in ("seen", "struck"):
        return Ruling(False, "The picket saw you." if peril == "seen" else "The missile caught you.")
    if mishap := why_ruled_out(feat, space, ship.course):
        return Ruling(False, f"You {mishap}.")
    if ship.record.crashed or not ship.fighting:
        return Ruling(False, "You came in too fast, and crashed." if ship.record.crashed else "You lost the ship.")
    if _done(feat, ship.course, peril, turn):
        return Ruling(True, _DONE[feat.theme])
    return Ruling(False, f"Time ran out: {_shortfall(feat, ship.course, turn)}.") if turn >= last else None


def _done(feat: Feat, course: Course, peril: Peril, turn: int) -> bool:
    if feat.theme == "shake":
        return peril == "clear"
    if course.at not in goal_squares(feat, turn):
        return False
    if feat.theme == "behind":
        return course.facing == feat.course[turn - 1].facing
    if feat.theme == "match":
        return matched(course, feat.course[turn - 1])
    return feat.theme == "slip" or course.landed is not None


def _shortfall(feat: Feat, course: Course, turn: int) -> str:
    gap = min((distance(course.at, at) for at in goal_squares(feat, turn)), default=0)
    if gap:
        return f"you ended {counted(gap, 'square')} off"
    if feat.theme == "behind":
        return "you are behind him, but facing the wrong way"
    return "you are on her square, but with another vector" if feat.theme == "match" else "you had yet to stop"
