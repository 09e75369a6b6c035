"""One move, from the drift square to where it ends."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.errors import IllegalError
from driftline.intercept.rules.aerobrake import Aerobrake, braked_vectors, skimmed_in_pass
from driftline.intercept.rules.fuel import room_for
from driftline.intercept.rules.grid import (
    ZERO,
    Facing,
    Square,
    Vector,
    distance,
    length,
    minus,
    octant,
    on_sheet,
    plus,
    steps_between,
    vectors_within,
)
from driftline.intercept.rules.helm import burn_per_g, g_this_turn, why_no_float
from driftline.intercept.rules.ship import Course, Leg, Ship, Stance
from driftline.intercept.rules.space import Space, air_at, body_at, drift_of, rock_at, swallowed_by
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import DISABLED, Face, Store

# "touchdown" is the first of the two turns that a landing takes.
Ending = Literal["flying", "touchdown", "landed", "crashed", "swallowed", "off-sheet"]
MISHAPS: tuple[Ending, ...] = ("crashed", "swallowed", "off-sheet")


class Manoeuvre(Struct, frozen=True, gc=False):
    """What a pilot chooses. A `facing`, `stance` or `brake_to` of None is worked out or kept."""

    thrust: Vector = ZERO
    floating: bool = False
    facing: Facing | None = None
    roll: bool = False
    stance: Stance | None = None
    brake_to: Square | None = None
    landing: Face = "darkside"
    second_thrust: Vector = ZERO


class Plot(Struct, frozen=True, gc=False):
    """A legal move and all that follows from it without dice."""

    course: Course
    stance: Stance
    leg: Leg
    ending: Ending
    burn: int
    aerobrake: Aerobrake | None
    skimmed: float
    crash_speed: int


@lru_cache(maxsize=16_384)
def ending_of(space: Space, start: Square, end: Square) -> Ending:
    """How a move that did not begin on a planet ends."""
    if swallowed_by(space, start, end):
        return "swallowed"
    if not on_sheet(end, space.sheet):
        return "off-sheet"
    if body_at(space, end):
        return "touchdown"
    return "landed" if rock_at(space, end, minus(end, start)) else "flying"


def stance_taken(ship: Ship, ordered: Stance) -> Stance:
    if ordered.power and (ordered.radiators or ship.damage.power in DISABLED):
        return Stance(popped_in=ordered.popped_in, power=ship.damage.power not in DISABLED)
    return ordered


def plot(rules: Rules, space: Space, ship: Ship, turn: int, choice: Manoeuvre) -> Plot:
    """Raises `IllegalError` for a move that the ship cannot make. It reads nothing but the ship and the map."""
    old = ship.course
    ordered = choice.stance or ship.leg.ordered
    stance = stance_taken(ship, ordered)
    power = stance.power and ship.stance.power
    drifted = drift_of(space, old)
    if choice.floating and (reason := why_no_float(ship, turn, drifted.pull, power)):
        raise IllegalError(f"{ship.name} cannot float. {reason}")
    start = drifted.straight if choice.floating else drifted.at
    end = plus(start, choice.thrust)
    thrust, split = length(choice.thrust), choice.second_thrust != ZERO
    facing, final, steps = old.facing, None if split else choice.facing, rules.pilot.roll_steps if choice.roll else 0
    if ship.helm.drag and not thrust and final is None:
        facing, steps = _into_wind(ship, end, steps)
    facing, steps, g_cost = _last_turns(rules, ship, choice.thrust, final, facing, steps, thrust)
    run = None
    if ship.helm.drag:
        end, facing, run = _aerobrake(ship, end, facing, choice.brake_to)
    elif choice.brake_to is not None:
        raise IllegalError(f"{ship.name} declared no drag at the Helm step, so it cannot aerobrake.")
    if split:
        end, thrust = plus(end, choice.second_thrust), thrust + distance(choice.second_thrust)
        facing, steps, g_cost = _last_turns(rules, ship, choice.second_thrust, choice.facing, facing, steps, thrust)
    if g_cost and g_cost > (g := g_this_turn(rules, space, ship, turn, power)):
        raise IllegalError(_too_much_thrust(ship, thrust, g_cost, g, power))

    ending, landed, crash_speed = ending_of(space, old.at, end), None, 0
    if planet := body_at(space, old.at):
        if distance(end, planet.at) <= planet.solid:
            ending, landed = "landed", old.landed or choice.landing
        elif not old.landed:
            ending, landed, crash_speed = "crashed", choice.landing, distance(end, old.at)
        if landed:
            end = old.at
    elif ending == "landed":
        landed = old.landed or choice.landing

    course = Course(
        at=end,
        vector=minus(end, old.at),
        facing=facing,
        rolled=old.rolled != choice.roll,
        thrusting=thrust > 0 or choice.floating,
        braking=run is not None,
        landed=landed,
        jumping=ship.helm.jump and power,
        anchored=old.anchored and not thrust,
        turn=turn,
    )
    leg = Leg(
        drift=start,
        thrust=choice.thrust,
        second_thrust=choice.second_thrust,
        floating=choice.floating,
        steps=steps,
        ordered=ordered,
        warming=stance.power and not power,
        trail=(*ship.leg.trail[-1:], old.at),
    )
    return Plot(
        replace(course, docked=True) if old.docked and course.drifting else course,
        stance,
        leg,
        ending,
        thrust and thrust * burn_per_g(rules, space, ship),
        run,
        _scooped(rules, space, ship, old.at, skimmed_in_pass(rules, space.scale, run)) if run else 0,
        crash_speed,
    )


def _into_wind(ship: Ship, end: Square, steps: int) -> tuple[Facing, int]:
    """Turn into the wind unasked where the steps allow, since being forced round does more damage."""
    facing, vector = ship.course.facing, minus(end, ship.course.at)
    if vector != ZERO and (turned := steps + steps_between(facing, octant(vector))) <= ship.helm.steps:
        return octant(vector), turned
    return facing, steps


def _last_turns(
    rules: Rules, ship: Ship, thrust: Vector, final: Facing | None, facing: Facing, steps: int, g_cost: int
) -> tuple[Facing, int, int]:
    """Turn to a thrust, and then to any `final` facing. `steps` are those used so far; `g_cost` has this thrust's."""
    if thrust != ZERO:
        before, facing = facing, octant(thrust)
        steps += steps_between(before, facing)
    late = False
    if final is not None and final != facing:
        steps += steps_between(facing, final)
        facing, late = final, g_cost > 0
    if late:
        steps, g_cost = steps * rules.pilot.late_turn_cost, g_cost * rules.pilot.late_turn_cost
    if steps > ship.helm.steps:
        doubled = ", as turning after the thrust costs double" if late else ""
        raise IllegalError(f"That takes {steps} steps of turn{doubled}, and {ship.name} has {ship.helm.steps}.")
    return facing, steps, g_cost


@lru_cache(maxsize=256)
def splits(g: int, facing: Facing, steps: int) -> tuple[tuple[Vector, Vector], ...]:
    """The cheapest pair of thrusts for each sum and final facing that this G and these steps allow, cheapest first."""
    best: dict[tuple[Vector, Facing], tuple[int, int, Vector, Vector]] = {}
    for first in vectors_within(g)[1:]:
        for second in vectors_within(g - distance(first))[1:]:
            turns = steps_between(facing, octant(first)) + steps_between(octant(first), octant(second))
            if turns <= steps:
                key, way = (
                    (plus(first, second), octant(second)),
                    (distance(first) + distance(second), turns, first, second),
                )
                best[key] = min(way, best.get(key, way))
    return tuple((first, second) for *_, first, second in sorted(best.values()))


def _too_much_thrust(ship: Ship, thrust: int, cost: int, g: int, power: bool) -> str:
    doubled = ", as turning after the thrust costs double" if cost > thrust else ""
    cold = " Its power is off, or was until this move." if not (g or power) else ""
    return f"That takes {cost}G{doubled}, and {ship.name} has {g}G this turn.{cold}"


def _aerobrake(ship: Ship, end: Square, facing: Facing, brake_to: Square | None) -> tuple[Square, Facing, Aerobrake]:
    start = ship.course.at
    vector = minus(end, start)
    brakes = braked_vectors(vector, ship.helm.drag, ship.design.wings)
    left = next(iter(brakes)) if brake_to is None else minus(brake_to, start)
    if left not in brakes:
        raise IllegalError(f"Drag {ship.helm.drag} and its wings cannot bring {ship.name} to that square.")
    forced = vector != ZERO and facing != octant(vector)
    if left != ZERO or forced:
        facing = octant(left if left != ZERO else vector)
    return plus(start, left), facing, Aerobrake(distance(vector), brakes[left], forced)


def skimmed_hovering(rules: Rules, space: Space, ship: Ship) -> float:
    """What a ship gains at the End step for being at rest in a gas giant's band, unless a pass brought it to rest."""
    course = ship.course
    if course.vector != ZERO or (course.braking and plus(ship.leg.drift, ship.leg.thrust) != course.at):
        return 0
    return _scooped(rules, space, ship, course.at, rules.skimming[space.scale].hovering)


def _scooped(rules: Rules, space: Space, ship: Ship, square: Square, offered: float) -> float:
    body = air_at(space, square)
    if body is None or not body.giant or not ship.design.fuel.scoops:
        return 0
    return min(offered, room_for(rules, ship, skimmed_from(space, square)))


def skimmed_from(space: Space, square: Square) -> Store:
    """What scoops gather in the air of this square."""
    return ((body := air_at(space, square)) and body.offers) or "hydrogen"
