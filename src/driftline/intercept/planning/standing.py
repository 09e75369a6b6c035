"""Reactions, as a seat's standing orders answer them."""

from functools import lru_cache

from driftline.core.errors import IllegalError, quote
from driftline.intercept.messages.orders import Declare, Defend, Priority, Repair, Standing
from driftline.intercept.messages.view import Track, View
from driftline.intercept.rules.damage import UNHARMED, location_of
from driftline.intercept.rules.design import Design
from driftline.intercept.rules.grid import ZERO, distance, minus, octant, steps_between
from driftline.intercept.rules.helm import default_result, g_this_turn, most_drag, steps_of_turn
from driftline.intercept.rules.hits import armour, penetrates
from driftline.intercept.rules.jump import why_no_jump
from driftline.intercept.rules.repair import repair_crews, riggable
from driftline.intercept.rules.ship import Seen, Ship
from driftline.intercept.rules.space import body_at
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.tasks import Task, check_pool, pool_left, task_odds
from driftline.intercept.rules.terms import DISABLED, RANK, Hit, Pen


def standing_helm(view: View, ship: Ship, task: Task) -> Declare:
    """It declares drag only to save a landing that thrust alone might not. `task` is the ship's Pilot task."""
    rules, standing, course = view.briefing.rules, view.standing, ship.course
    roll, drag = standing.pilot == "roll", 0
    if standing.pilot == "auto":
        roll = _worth_rolling(rules, task)
    if course.landed is None and body_at(view.briefing.space, course.at) and not _sure_to_stop(view, ship, task, roll):
        drag = most_drag(view.space, ship)
        roll = roll or (drag > 0 and standing.pilot == "auto")
    pool = standing_pilot_pool(standing, ship) if roll and standing.pilot_pool else 0
    return Declare(roll=roll, pool=pool, drag=drag, jump=ship.id in standing.jump and not why_no_jump(ship))


@lru_cache(maxsize=256)
def _worth_rolling(rules: Rules, task: Task) -> bool:
    return rules.options.diceless or task.needs > rules.pilot.default


def _sure_to_stop(view: View, ship: Ship, task: Task, roll: bool) -> bool:
    """It has the G to cancel its vector, and the steps to turn against it whatever the Pilot task gives."""
    rules, course = view.rules, ship.course
    if course.vector == ZERO:
        return True
    results = task_odds(rules, task, 0) if roll else [default_result(rules, task)]
    steps = steps_between(course.facing, octant(minus(ZERO, course.vector)))
    g = g_this_turn(rules, view.space, ship, view.turn, ship.stance.power)
    return distance(course.vector) <= g and all(steps <= steps_of_turn(rules, ship, result) for result in results)


def standing_pilot_pool(standing: Standing, ship: Ship) -> int:
    """For the Helm step's Pilot task, and for docking."""
    return min(standing.pilot_pool, pool_left(ship))


def check_helm(view: View, ship: Ship, order: Declare) -> None:
    check_pool(ship, order.pool)
    if order.pool and not order.roll:
        raise IllegalError("The Pilot default rolls nothing, so it takes no pool dice.")
    if order.drag and order.drag > (most := most_drag(view.space, ship)):
        if most:
            raise IllegalError(f"Drag may be at most the present speed, which is {most}.")
        raise IllegalError(f"{ship.name} cannot aerobrake: it must begin the turn in air, moving and under control.")
    if order.jump and (reason := why_no_jump(ship)):
        raise IllegalError(reason)


def standing_defence(standing: Standing, ship: Ship, weapons: tuple[int, ...]) -> Defend:
    defence = ship.design.weapons[weapons[0]].traits.defence
    if not defence or (defence.standing_order and not getattr(standing, defence.standing_order)):
        return Defend()
    return Defend(weapons=weapons, pool=min(standing.defence_pool, pool_left(ship)))


def check_defence(ship: Ship, able: tuple[int, ...], order: Defend) -> None:
    check_pool(ship, order.pool)
    if len(set(order.weapons)) < len(order.weapons) or not set(order.weapons) <= set(able):
        raise IllegalError(f"Name each weapon once. Those that can defend are: {', '.join(map(str, able))}.")


def _place_in(priority: Priority, design: Design, part: str) -> int:
    location = location_of(design, part)
    return priority.index(location) if location in priority else len(priority) + (location is None)


def best_part(view: View, target: Track, parts: tuple[str, ...], pen: Pen, hit: Hit) -> str:
    """The attacker's choice: one that it can penetrate and has not already knocked out, by its order of aim."""
    drawbacks = {}
    for part in _in_order(view.standing.aim, target.design, parts):
        stopped = not penetrates(view.briefing.rules, pen, armour(target, part), hit)
        knocked_out = target.hits.parts.get(part, UNHARMED).level in DISABLED
        if not (stopped or knocked_out):
            return part
        drawbacks[part] = stopped, knocked_out
    return min(drawbacks, key=drawbacks.__getitem__)


@lru_cache(maxsize=256)
def _in_order(priority: Priority, design: Design, parts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted(parts, key=lambda part: _place_in(priority, design, part)))


def least_harmful_part(target: Seen, parts: tuple[str, ...]) -> str:
    """The target's choice in diceless play: the thickest armour, over what an attacker would want least."""
    return max(parts, key=lambda part: (armour(target, part), _place_in(Standing().aim, target.design, part)))


def standing_repairs(view: View, ship: Ship) -> Repair:
    """The worst damage first, then what is still burning, then by the order of repair."""

    def urgency(part: str) -> tuple[int, bool, int]:
        wound = ship.damage.parts[part]
        return -RANK[wound.level], not wound.continuing, _place_in(view.standing.repair, ship.design, part)

    return Repair(parts=tuple(sorted(riggable(view.rules, ship), key=urgency)[: repair_crews(ship)]))


def check_repairs(view: View, ship: Ship, order: Repair) -> None:
    if len(set(order.parts)) < len(order.parts) or len(order.parts) > repair_crews(ship):
        raise IllegalError(f"{ship.name} has {repair_crews(ship)} repair crew(s), and each tries a different part.")
    for part in order.parts:
        if part not in riggable(view.rules, ship):
            raise IllegalError(f"{quote(part)} has no Light, Severe or Critical damage that still takes a jury-rig.")
