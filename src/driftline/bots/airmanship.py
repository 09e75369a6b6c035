"""Flying without coming to grief: the burns open to a ship, the risk in each, and work in the air."""

from functools import lru_cache, partial

from msgspec import Struct
from msgspec.structs import replace

from driftline.bots.errands import Errand
from driftline.intercept.messages.orders import Declare, Move
from driftline.intercept.messages.prompts import HelmPrompt
from driftline.intercept.messages.view import View
from driftline.intercept.planning.moves import move_options
from driftline.intercept.rules.aerobrake import aerobrake_dam
from driftline.intercept.rules.courses import can_recover
from driftline.intercept.rules.debris import debris_crossed, harmless_speed
from driftline.intercept.rules.grid import (
    ZERO,
    Facing,
    Square,
    Vector,
    distance,
    minus,
    octant,
    on_sheet,
    plus,
    steps_between,
    vectors_within,
)
from driftline.intercept.rules.helm import burn_per_g, g_this_turn, rated_g, steps_of_turn, why_no_float
from driftline.intercept.rules.jump import jump_fuel
from driftline.intercept.rules.movement import Plot, ending_of, splits
from driftline.intercept.rules.ship import Helm, Ship, Stance
from driftline.intercept.rules.space import Space, air_at, body_at, drift, drift_of, rock_at, without_rocks
from driftline.intercept.rules.tasks import pool_left
from driftline.intercept.rules.terms import DISABLED, ROCKETS

AWAKE = Stance()
# Risks, in order. A move is "tight" when only the whole drive, and a good Pilot task, can save the ship afterwards.
SAFE, TIGHT, DOOMED, WRECKED, LOST = range(5)

_BOUNDLESS = (9995, 9995)
_MOST_DRAG_TRIED = 4
# Beyond this, only every other burn is tried.
_FINE_G = 4
_FEW_STEPS = 2
# This much faster than is harmless, debris does more than a Scratch or two.
_BATTERING = 2


class Burn(Struct, frozen=True, gc=False):
    """A legal move outside the air. With no thrust, the ship may take any facing that its steps reach."""

    at: Square
    vector: Vector
    thrust: Vector
    floating: bool
    facing: Facing
    # The G that it uses.
    used: int = 0
    second_thrust: Vector = ZERO


@lru_cache(maxsize=1024)
def thrusts(g: int, facing: Facing, steps: int) -> tuple[tuple[Vector, Facing, int], ...]:
    """Each thrust in reach, with the facing that it leaves and the G that it uses."""
    tried = [v for v in vectors_within(g)[1:] if distance(v) <= _FINE_G or not (v[0] % 2 or v[1] % 2)]
    return (ZERO, facing, 0), *((v, octant(v), distance(v)) for v in tried if steps_between(facing, octant(v)) <= steps)


def burns(view: View, ship: Ship) -> list[Burn]:
    """With the power left on, or ordered on."""
    course, power = ship.course, ship.stance.power and ship.damage.power not in DISABLED
    (x, y), drifted = course.at, drift_of(view.space, course)
    open_to_it = thrusts(g_this_turn(view.rules, view.space, ship, view.turn, power), course.facing, ship.helm.steps)
    starts = [(drifted.at, False)]
    if drifted.pull and not why_no_float(ship, view.turn, drifted.pull, power):
        starts.append((drifted.straight, True))
    return [
        Burn((east := sx + thrust[0], north := sy + thrust[1]), (east - x, north - y), thrust, floating, facing, used)
        for (sx, sy), floating in starts
        for thrust, facing, used in open_to_it
    ]


def split_burns(view: View, ship: Ship, whole: list[Burn]) -> list[Burn]:
    """The split moves that end on a square, or with a facing, that none of the `whole` ones does."""
    g = min(max(burn.used for burn in whole), _FINE_G) if view.briefing.split_movement else 0
    reached, found = {(burn.at, burn.facing) for burn in whole}, []
    for coast in (burn for burn in whole if not burn.used):
        for first, second in splits(g, ship.course.facing, ship.helm.steps):
            at, facing, used = plus(coast.at, plus(first, second)), octant(second), distance(first) + distance(second)
            if at != coast.at and (at, facing) not in reached:
                found.append(Burn(at, minus(at, ship.course.at), first, coast.floating, facing, used, second))
    return found


@lru_cache(maxsize=16)
def _boundless(space: Space) -> Space:
    return replace(space, sheet=_BOUNDLESS)


def risk(view: View, ship: Ship, errand: Errand, at: Square, vector: Vector, facing: Facing, used: int = 0) -> int:
    """The risk in ending this move so, having used this much G."""
    danger = _risk_of_wreck(view, ship, errand, at, vector, facing, used)
    return max(danger, _risk_of_debris(view, ship, at, vector)) if view.space.debris else danger


def _risk_of_debris(view: View, ship: Ship, at: Square, vector: Vector) -> int:
    """In this move, or in the next however hard it brakes."""
    space, safe = view.space, harmless_speed(view.rules, view.space, ship.design.hull)
    if distance(vector) > safe and debris_crossed(space, ship.course.at, at):
        return DOOMED if distance(vector) > safe + _BATTERING else TIGHT
    ahead = drift(space, at, vector).at
    rushing = distance(ahead, at) - int(rated_g(view.rules, ship)) > safe
    return TIGHT if rushing and debris_crossed(space, at, ahead) else SAFE


def _risk_of_wreck(
    view: View, ship: Ship, errand: Errand, at: Square, vector: Vector, facing: Facing, used: int
) -> int:
    space, course = without_rocks(view.space), ship.course
    if ((course.landed or course.anchored) and vector == course.vector) or rock_at(view.space, at, vector):
        return SAFE if on_sheet(at, space.sheet) or errand.purpose == "leave" else LOST
    # While its converters are still at work, a ship that means to jump must stay on the sheet.
    if errand.purpose == "leave" or (errand.purpose == "jump" and ship.stores.hydrogen >= jump_fuel(view.rules, 1)):
        space = _boundless(space) if errand.purpose == "leave" or errand.turns_to_go(at, vector) <= 0 else space
    ending, g = ending_of(space, course.at, at), int(rated_g(view.rules, ship))
    if errand.purpose == "jump" and ending == "flying":
        ending = ending_of(without_rocks(view.space), course.at, at)
    if ship.design.drive.kind in ROCKETS:
        left = ship.stores.reaction_mass - used * burn_per_g(view.rules, space, ship)
        left //= view.rules.scales[space.scale].burn
        # It needs as many G-turns to stop as it has speed.
        g = min(g, left) if left >= distance(vector) else 0
    if ending == "touchdown":
        planet = body_at(space, at)
        air = planet is not None and planet.air
        if distance(vector) > (2 if air else min(g, 2)):
            return WRECKED
        # Without air it stops by thrust, and a poor Pilot task will not turn it right round.
        nose_first = not air and vector != ZERO and facing == octant(vector)
        return SAFE if errand.purpose == "land" and not nose_first else TIGHT
    if ending != "flying":
        return LOST
    if errand.purpose == "land" and errand.turns_to_go(at, vector) < 3:
        return SAFE
    if errand.purpose == "jump" and not g:
        return SAFE if can_recover(_boundless(space), at, vector, 0) else DOOMED
    if _has_margin(space, at, vector, facing if any(body.giant for body in space.bodies) else None, g):
        return SAFE
    return TIGHT if can_recover(space, at, vector, g) else DOOMED


@lru_cache(maxsize=50_000)
def _has_margin(space: Space, at: Square, vector: Vector, facing: Facing | None, g: int) -> bool:
    """Half its drive would keep it off edges and planets, and a Bad Pilot task would not drop it into a gas giant."""
    if not can_recover(_clear(space) if g > 1 else space, at, vector, (g + 1) // 2):
        return False
    if facing is None:
        return can_recover(space, at, vector, g)
    start = drift(space, at, vector).at
    ends = (plus(start, thrust) for thrust, _, _ in thrusts(g, facing, _FEW_STEPS))
    # In the air, drag can stop it whichever way it faces.
    return (air_at(space, at) is not None and can_recover(space, at, vector, g)) or any(
        ending_of(space, at, end) == "flying" and can_recover(space, end, minus(end, at), g) for end in ends
    )


@lru_cache(maxsize=16)
def _clear(space: Space) -> Space:
    """Half a drive cannot climb away from a gas giant, so the margin is kept from edges and planets only."""
    return replace(space, bodies=tuple(body for body in space.bodies if not body.giant))


def safest(view: View, ship: Ship, errand: Errand, ranked: list[Burn]) -> Burn:
    """The first of these that is safe, or else the least risky and slowest."""
    risks = []
    for burn in ranked:
        risks.append(risk(view, ship, errand, burn.at, burn.vector, burn.facing, burn.used))
        if risks[-1] == SAFE:
            return burn
    return min(zip(risks, ranked, strict=True), key=lambda pair: (pair[0], distance(pair[1].vector)))[1]


def in_the_air(view: View, ship: Ship) -> bool:
    """It is aerobraking, or half way through a landing."""
    return bool(ship.helm.drag) or (not ship.course.landed and body_at(view.space, ship.course.at) is not None)


def air_move(view: View, ship: Ship, errand: Errand) -> Move:
    return _best_in_air(view, ship, errand)[1]


def air_cost(view: View, ship: Ship, errand: Errand, planned: Plot) -> tuple[int, float]:
    """A move's risk, and then its cost in turns."""
    run = planned.aerobrake
    dam = max(0, aerobrake_dam(view.rules, view.space.scale, ship.design.hull, run)) if run else 0
    if planned.course.landed:
        return SAFE if planned.ending == "landed" else WRECKED, dam + planned.crash_speed
    at, vector = planned.course.at, planned.course.vector
    scooped = planned.skimmed / 2 if errand.purpose == "skim" else 0
    danger = risk(view, ship, errand, at, vector, planned.course.facing, planned.leg.g)
    return danger, errand.turns_to_go(at, vector) + dam * dam / 3 - scooped


def _best_in_air(view: View, ship: Ship, errand: Errand) -> tuple[tuple[int, float], Move]:
    options = move_options(view, ship, Move(stance=AWAKE))
    return min(((air_cost(view, ship, errand, it.plot), it.move) for it in options), key=lambda pair: pair[0])


def drag_cost(view: View, ship: Ship, errand: Errand, drag: int) -> tuple[int, float]:
    """`air_cost` of the best move that this drag allows, after a poor Pilot task."""
    helm = Helm(steps=steps_of_turn(view.rules, ship, "miss"), drag=drag)
    return _best_in_air(view, replace(ship, helm=helm), errand)[0]


def declare(view: View, ship: Ship, errand: Errand, prompt: HelmPrompt) -> Declare:
    """Drag where it lands the ship, fills its tanks or saves it; otherwise what the standing orders say."""
    if not prompt.most_drag:
        return prompt.default
    drag = prompt.most_drag
    if not body_at(view.space, ship.course.at):
        steps = steps_of_turn(view.rules, ship, "miss")
        risks = (
            risk(view, ship, errand, burn.at, burn.vector, burn.facing, burn.used)
            for burn in burns(view, replace(ship, helm=Helm(steps=steps)))
        )
        if errand.purpose != "skim" and any(danger <= TIGHT for danger in risks):
            return replace(prompt.default, drag=0)
        drag = min(range(min(drag, _MOST_DRAG_TRIED) + 1), key=partial(drag_cost, view, ship, errand))
    return Declare(roll=True, pool=pool_left(ship), drag=drag, jump=prompt.default.jump)
