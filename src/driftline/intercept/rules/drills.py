"""What each kind of lesson asks for."""

from typing import Literal, assert_never

from msgspec.structs import replace

from driftline.core.errors import MalformedError, pick
from driftline.intercept.rules.deeds import Zone
from driftline.intercept.rules.deployment import Berth, berth_for, starting_course
from driftline.intercept.rules.grid import ZERO, distance
from driftline.intercept.rules.helm import rated_g
from driftline.intercept.rules.layout import square_of
from driftline.intercept.rules.scenario import Drill, Lesson, LessonStart, Lookout, Scenario, Setup
from driftline.intercept.rules.sensors import why_no_scan
from driftline.intercept.rules.ship import Course, Ship
from driftline.intercept.rules.space import Space, pull_at

# Why a try at a lesson ended without a pass.
Setback = Literal["wrecked", "found", "tracked", "late", "left"]

# These must be kept up for `amount` turns running.
HELD: tuple[Drill, ...] = ("coast", "orbit", "hover", "tail", "hide")


def drill_flown(
    space: Space,
    goal: Drill,
    amount: int,
    course: Course,
    tracking: bool = False,
    hit: bool = False,
    hidden: bool = False,
    zone: Zone | None = None,
) -> bool:
    """A turn that ends like this counts towards a lesson with this goal."""
    speed = distance(course.vector)
    coasting = course.drifting and speed > 0
    match goal:
        case "speed":
            return speed >= amount
        case "coast":
            return coasting
        case "stop":
            return speed == 0
        case "orbit":
            return coasting and pull_at(space, course.at) is not None
        case "land":
            return course.landed is not None
        case "reach":
            return zone is not None and zone.holds(course.at)
        case "hover":
            return speed == 0 and course.thrusting and pull_at(space, course.at) is not None
        case "hide":
            return hidden
        case "track" | "tail":
            return tracking
        case "hit":
            return hit
        case _:
            assert_never(goal)


def turns_running(goal: Drill, amount: int) -> int:
    return amount if goal in HELD else 1


def why_no_drill(goal: Drill, space: Space, sides: int) -> str | None:
    """What is wrong with a scenario that sets it."""
    if goal == "land" and all(body.giant for body in space.bodies):
        return "there is no planet to land on"
    if goal == "orbit" and not space.bodies:
        return "there is no body to orbit"
    if goal == "hover" and not space.bodies:
        return "there is no body to hover over"
    if goal == "hide" and sides == 1:
        return "there is nothing to hide from: add a passive side"
    alone = goal in ("track", "tail", "hit") and sides == 1
    return f"there is nothing to {goal}: add a passive side" if alone else None


def zone_of(scenario: Scenario, lesson: Lesson) -> Zone | None:
    if lesson.zone is None:
        if lesson.goal == "reach":
            raise MalformedError("give the 'zone' to reach.")
        return None
    name = pick(lesson.zone, scenario.zones, "zone")
    return Zone(square_of(scenario.zones[name].at, scenario.sheet), scenario.zones[name].within, name)


def lookout_of(space: Space, start: LessonStart) -> Lookout | None:
    """With any square as a pair of numbers."""
    lookout = start.lookout
    return replace(lookout, at=square_of(lookout.at, space.sheet)) if lookout and lookout.at else lookout


def ship_for_lesson(setup: Setup, space: Space, berth: Berth, start: LessonStart) -> Ship:
    """The ship as a lesson begins. Raises `MalformedError` if it cannot do what the lesson has it do."""
    ship, entry = berth.ship, berth.entry
    entry = replace(
        entry,
        card=start.card or entry.card,
        name=start.name or entry.name,
        power=entry.power if start.power is None else start.power,
        damage=start.damage or entry.damage,
    )
    ship = berth_for(setup, space, entry, ship.side, ship.id, f"starts.{ship.id}").ship
    if ship.side in setup.scenario.seats and (start.lookout or start.burn != ZERO):
        raise MalformedError(f"the pupil flies {ship.id}, so it takes no 'burn' or 'lookout'.")
    if distance(start.burn) > (g := rated_g(setup.rules, ship)):
        raise MalformedError(f"that 'burn' takes {distance(start.burn)}G, and {ship.id} has {g:g}G.")
    if (lookout := lookout_of(space, start)) and (reason := why_no_scan(ship, lookout.sensor)):
        raise MalformedError(f"{ship.id} cannot be a 'lookout': it {reason}.")
    course = starting_course(space, start)
    return replace(ship, course=course, leg=replace(ship.leg, drift=course.at))
