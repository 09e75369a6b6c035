"""What a ship should be doing, worked out from its side's goals and never from the scenario's name."""

from typing import Literal, NamedTuple, assert_never

from driftline.bots import navigation
from driftline.bots.memo import seeded_number
from driftline.bots.navigation import TurnsToGo
from driftline.intercept.messages.view import LessonBrief, Track, View
from driftline.intercept.rules.deeds import Wins, Zone, known_as
from driftline.intercept.rules.goals import Land, is_stepped, step_rule
from driftline.intercept.rules.grid import AHEAD, FACINGS, ZERO, Square, Vector, distance, minus, octant, plus, turned
from driftline.intercept.rules.helm import rated_g
from driftline.intercept.rules.jump import jump_fuel, why_no_jump
from driftline.intercept.rules.scenario import Aim, GoalKind
from driftline.intercept.rules.ship import Course, Ship
from driftline.intercept.rules.space import Body, Space, drift, drift_of
from driftline.intercept.rules.terms import DISABLED, ROCKETS
from driftline.intercept.rules.weapons import can_ever_attack

Purpose = Literal[
    "land",
    "skim",
    "leave",
    "jump",
    "dock",
    "chase",
    "flee",
    "search",
    "guard",
    "hold",
    "lurk",
    "escort",
    "drill",
    "coast",
    "reach",
    "shadow",
    "hide",
]

# A live enemy this near matters more than a wreck.
_THREAT_RANGE = 10
_PATROL_TURNS = 2


class Errand(NamedTuple):
    purpose: Purpose
    turns_to_go: TurnsToGo
    # The ship that it closes with.
    quarry: Track | None = None

    @property
    def running(self) -> bool:
        """It wins by getting somewhere, and fights only in passing."""
        return self.purpose in ("land", "skim", "leave", "jump", "reach", "hide")


class Lead(NamedTuple):
    """Where an unseen enemy is thought to end this turn, and how it moves."""

    at: Square
    vector: Vector = ZERO


def expected(view: View, course: Course) -> Lead:
    """Where a tracked ship has ended this turn's move, or else will drift to."""
    if course.turn >= view.turn:
        return Lead(course.at, course.vector)
    at = drift_of(view.space, course).at
    return Lead(at, minus(at, course.at))


def adrift(track: Track) -> bool:
    """As far as its card and our own hits tell, it cannot thrust."""
    hits = track.hits
    stricken = not DISABLED.isdisjoint((hits.crew, hits.hull, hits.thrust, hits.power))
    return track.surrendered or not track.design.drive.g or (stricken and not track.course.thrusting)


def beaten(track: Track) -> bool:
    hits = track.hits
    return track.surrendered or hits.crew == "destroyed" or (adrift(track) and hits.surface == "destroyed")


def boards(view: View) -> bool:
    return any(goal.boards for goal in view.goals)


def friendly(view: View, track: Track) -> bool:
    """A goal asks for it to be kept safe."""
    return _asked(view, track, "protect")


def _asked(view: View, track: Track, kind: GoalKind) -> bool:
    """A step of this kind that is still to be done names a ship of the track's design."""
    aims = (
        aim
        for index, goal in enumerate(view.briefing.goals)
        for aim in (goal.steps or (goal,))[view.progress_of(index).step :]
    )
    return any(aim.kind == kind and aim.ship == known_as(track.design) for aim in aims)


def spared(view: View, track: Track) -> bool:
    """Another hit gains nothing, or would break up a ship that is worth boarding."""
    if friendly(view, track) or _asked(view, track, "track"):
        return True
    return track.surrendered or track.hits.crew == "destroyed" or (boards(view) and beaten(track))


def errand_for(view: View, ship: Ship, lead: Lead | None, seed: int) -> Errand:
    g = cruising_g(view, ship)
    if (lesson := view.current_lesson) and (drill := _drill(view, ship, lesson, g)):
        return drill
    for goal in view.briefing.goals:
        if not is_stepped(goal) and (run := run_for(view, ship, goal, g, seed)):
            return run
    if view.tracks and (hunt := _hunt(view, ship, g)):
        return hunt
    wards = [view.ships[name] for name in view.briefing.prizes if view.ships[name].fighting and name != ship.id]
    if flying := [ward for ward in wards if not ward.course.landed]:
        return Errand("escort", navigation.meeting(*expected(view, flying[0].course), g))
    hold = zone_to_hold(view)
    if lead and (not hold or distance(lead.at, hold.centre) <= hold.radius + 2):
        return Errand("search", navigation.meeting(within_sheet(view.space, lead.at, 3), ZERO, g))
    return Errand("guard", navigation.meeting(station(view, ship, seed), ZERO, g))


def cruising_g(view: View, ship: Ship) -> float:
    """A rocket plans to spend no more than a fifth of what it has left in one turn."""
    g = rated_g(view.rules, ship)
    if ship.design.drive.kind not in ROCKETS:
        return g
    return min(g, max(1, ship.stores.reaction_mass / view.rules.scales[view.space.scale].burn / 5))


def zone_to_hold(view: View) -> Zone | None:
    return next((zone for goal in view.goals if goal.wins == "on-turns" and (zone := goal.zone())), None)


def body_to_hold(view: View) -> Body | None:
    """None where the zone to hold is open space."""
    hold = zone_to_hold(view)
    return next((body for body in view.space.bodies if hold and body.at == hold.centre), None)


def wins_by(view: View, *ways: Wins) -> bool:
    return any(goal.wins in ways for goal in view.goals)


def within_sheet(space: Space, square: Square, margin: int = 0) -> Square:
    east, north = max(0, space.sheet[0] // 2 - margin), max(0, space.sheet[1] // 2 - margin)
    return max(-east, min(east, square[0])), max(-north, min(north, square[1]))


def focus(space: Space) -> Square:
    """Where ships that know nothing else will meet."""
    return space.bodies[0].at if space.bodies else ZERO


def station(view: View, ship: Ship, seed: int) -> Square:
    """A square near the body to hold, or the first. A ship then moves about it: an enemy may be on the far side."""
    hold = zone_to_hold(view)
    if not (body := body_to_hold(view) if hold else next(iter(view.space.bodies), None)):
        return hold.centre if hold else ZERO
    radius = max(body.solid + 1, min(body.solid + 4, hold.radius)) if hold else body.solid + 4
    if not hold and ship.design.drive.reaction_mass and body.gravity < 2 * radius:
        # Hovering would drain a rocket.
        radius = max(radius, body.gravity + 1)
    x, y = minus(ship.course.at, body.at)
    away = distance((x, y))
    # A gas giant hides much of the sheet, so a picket goes round it too.
    if away <= radius + 2 and (hold or body.giant):
        x, y = AHEAD[
            turned(octant((x, y)) if away else "s", (-2, 0, 2)[seeded_number(seed, view.turn // _PATROL_TURNS) % 3])
        ]
        away = distance((10 * x, 10 * y))
        x, y = 10 * x, 10 * y
    offset = (round(x * radius / away), round(y * radius / away)) if away else (0, -radius)
    return within_sheet(view.space, plus(body.at, offset))


def _nearest(ship: Ship, bodies: list[Body]) -> Body | None:
    return min(bodies, key=lambda body: distance(body.at, ship.course.at), default=None)


def _landing(view: View, ship: Ship, g: float) -> Errand | None:
    planet = _nearest(ship, [body for body in view.space.bodies if not body.giant])
    return Errand("land", navigation.landing(view.space, planet, g)) if planet else None


def run_for(view: View, ship: Ship, goal: Aim, g: float, seed: int) -> Errand | None:
    """The errand that this goal sets, if the ship can still do it."""
    rules, space = view.rules, view.space
    match goal.kind:
        case "land":
            fit = Land(goal, rules, space).too_damaged_by(ship) <= 1 or not can_ever_attack(ship)
            return _landing(view, ship, g) if fit and not ship.record.crashed else None
        case "points":
            return _landing(view, ship, g) if goal.landed > 0 and ship.id in view.briefing.prizes else None
        case "escape" | "skim":
            done = step_rule(goal, rules, space).met_by_leaving(ship)
            return Errand("leave", navigation.leaving_sheet(space, g)) if done else _skimming(view, ship, g)
        case "jump":
            if ship.stores.hydrogen < jump_fuel(rules, 1):
                return _skimming(view, ship, g) if ship.design.jump else None
            way = AHEAD[FACINGS[seeded_number(seed, ship.id) % len(FACINGS)]]
            return None if why_no_jump(ship) else Errand("jump", navigation.leaving_limits(space, g, way))
        case "board" | "hold" | "deny" | "steps":
            return None
        # These are for `quests`.
        case "reach" | "fuel" | "track" | "untracked" | "survive" | "protect" | "put-out":
            return None
        case _:
            assert_never(goal.kind)


def _skimming(view: View, ship: Ship, g: float) -> Errand | None:
    giant = _nearest(ship, [body for body in view.space.bodies if body.giant]) if ship.design.fuel.scoops else None
    return Errand("skim", navigation.skimming(view.space, giant, ship.course.at, g)) if giant else None


def _hunt(view: View, ship: Ship, g: float) -> Errand | None:
    def away(track: Track) -> int:
        return distance(track.course.at, ship.course.at)

    tracks = sorted((track for track in view.tracks.values() if not friendly(view, track)), key=away)
    live = [track for track in tracks if not beaten(track)]
    if boards(view):
        wrecks = [track for track in tracks if adrift(track) and not track.course.docked]
        if wrecks and not any(away(track) <= _THREAT_RANGE and not adrift(track) for track in live):
            return Errand("dock", navigation.meeting(*expected(view, wrecks[0].course), g), wrecks[0])
    if not (live and can_ever_attack(ship)):
        return None
    quarry = min(live, key=lambda track: away(track) + _THREAT_RANGE * worth_less(view, track))
    at, vector = expected(view, quarry.course)
    return Errand("chase", navigation.meeting(at, vector, g), quarry)


def worth_less(view: View, track: Track) -> int:
    """Among several, a prize still in flight comes first, and a ship that is already stricken last."""
    prize = any(force.prize and force.design.name == track.design.name for force in view.briefing.forces)
    prize = prize or _asked(view, track, "put-out") or _asked(view, track, "board")
    return (not prize or track.course.landed is not None) + track.course.docked


def _drill(view: View, ship: Ship, lesson: LessonBrief, g: float) -> Errand | None:
    match lesson.goal:
        case "land":
            return _landing(view, ship, g)
        case "stop" | "hover":
            return Errand("drill", lambda _, vector: distance(vector))
        case "speed" | "coast" | "orbit":
            drifted = drift(view.space, ship.course.at, ship.course.vector)
            if ship.course.vector != ZERO and (lesson.goal == "coast" or (lesson.goal == "orbit" and drifted.pull)):
                return Errand("coast", lambda at, _: distance(at, drifted.at))
            if lesson.goal == "orbit":
                return None
            return Errand("drill", lambda at, vector: distance(at) / 100 - min(distance(vector), lesson.amount))
        case "reach" if lesson.zone:
            return Errand("drill", navigation.meeting(lesson.zone.centre, ZERO, g))
        case "track" | "hit" | "reach" | "tail" | "hide":
            return None
        case _:
            assert_never(lesson.goal)
