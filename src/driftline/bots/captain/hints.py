"""The hint button: the order that the captain would give in a person's seat, and why."""

from typing import NamedTuple

from msgspec.structs import replace

from driftline.bots.airmanship import in_the_air
from driftline.bots.captain.belief import unseen_enemies
from driftline.bots.captain.bot import Captain
from driftline.bots.captain.doctrine import CAPTAIN
from driftline.bots.captain.mission import errand_of, suited
from driftline.bots.captain.pilot import Plan, plan_move
from driftline.bots.captain.search import Search, plan_scans
from driftline.bots.errands import Errand, expected
from driftline.core.errors import IllegalError
from driftline.core.game import Message
from driftline.core.words import counted
from driftline.intercept.messages import orders, prompts
from driftline.intercept.messages.view import View
from driftline.intercept.planning.attacks import solve
from driftline.intercept.planning.moves import plot_move
from driftline.intercept.rules.arcs import on_aft_centerline
from driftline.intercept.rules.attack import weapon_name
from driftline.intercept.rules.grid import ZERO, box_name, distance, octant, square_name
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.space import blocker, in_shadow
from driftline.intercept.rules.tasks import task_odds
from driftline.intercept.rules.terms import HITS

_COMPASS = {"n": "north", "e": "east", "s": "south", "w": "west"}
_PURPOSES = {
    "land": "It keeps you on course for a gentle landing.",
    "skim": "It works towards a pass through the gas giant's air, slow enough to spare the hull.",
    "leave": "It is the quickest safe way off the sheet.",
    "jump": "It takes you towards the jump limit.",
    "dock": "It matches square and vector with {quarry}, to dock.",
    "chase": "It works towards a firing position on {quarry}.",
    "flee": "You are outgunned, so it keeps you away from {quarry}.",
    "search": "It heads for where the enemy is most likely to be.",
    "guard": "It takes station where the enemy must come.",
    "lurk": "It makes for a place to lie in wait: in the shadow, or with the sun behind you.",
    "escort": "It keeps you near the ships that you escort.",
    "drill": "That is what this lesson asks for.",
    "coast": "This lesson asks you to let the ship drift.",
}
_SENSORS = {"visual": "Visual", "ir": "IR"}
_AREAS = {
    "square": "square {square}",
    "3x3-squares": "the 3 × 3 squares about {square}",
    "box": "box {box}",
    "3x3-boxes": "the 3 × 3 boxes about {box}",
    "5x5-boxes": "the 5 × 5 boxes about {box}",
}
# A share of the fight that is worth a mention, and a fall in the chance of being tracked that is.
_TELLING = 0.03
_HIDDEN = 0.1


class Hint(NamedTuple):
    order: Message
    reason: str


def hint(view: View, seed: int = 0) -> Hint:
    """For the open prompt. The order leaves the seat's standing orders alone. A secret `seed` keeps a start secret."""
    match prompt := view.prompt:
        case None:
            raise IllegalError("There is nothing to decide just now.")
        case prompts.MovePrompt():
            return _move(view, view.ships[prompt.ship], seed)
        case prompts.ScanPrompt():
            return _scans(view, plan_scans(view, unseen_enemies(view), suited(view, CAPTAIN)))
    order = Captain(seed).order(view)
    if isinstance(order, orders.Place):
        return Hint(replace(order, standing=None), "Any start will do, so long as the enemy cannot guess it.")
    if isinstance(order, orders.Fire) and isinstance(prompt, prompts.AttackPrompt):
        return Hint(order, _why_fire(view, view.ships[prompt.ship], order))
    return Hint(order, _why_react(order))


def _move(view: View, ship: Ship, seed: int) -> Hint:
    unseen = unseen_enemies(view)
    errand = errand_of(view, ship, unseen, CAPTAIN, seed)
    plan = plan_move(view, ship, errand, unseen, suited(view, CAPTAIN))
    reasons = _tactics(view, ship, plan) if not in_the_air(view, ship) else []
    if plan.dealt < _TELLING or errand.running or not view.tracks:
        reasons.insert(0, _purpose(plan.errand))
    if errand.purpose == "jump" and not ship.helm.jump:
        reasons.append("Declare the jump too: it takes turns to prepare.")
    return Hint(plan.move, " ".join([_manoeuvre(view, ship, plan.move), *reasons]))


def _purpose(errand: Errand) -> str:
    return _PURPOSES[errand.purpose].format(quarry=errand.quarry.label if errand.quarry else "the enemy")


def _way(facing: str) -> str:
    return "-".join(_COMPASS[letter] for letter in facing)


def _manoeuvre(view: View, ship: Ship, move: orders.Move) -> str:
    planned = plot_move(view, ship, move)
    square = square_name(planned.course.at, view.space.sheet)
    if planned.ending == "landed":
        return "Stay on the ground." if ship.course.landed else "Come to rest on the planet."
    if move.thrust != ZERO:
        words = f"Burn {distance(move.thrust)}G {_way(octant(move.thrust))} to {square}"
    else:
        verb = "Aerobrake" if planned.aerobrake else "Float" if move.floating else "Drift"
        words = f"{verb} to {square}, facing {_way(planned.course.facing)}"
    return words + (", and roll over." if move.roll else ".")


def _tactics(view: View, ship: Ship, plan: Plan) -> list[str]:
    found, here = [], ship.course.at
    nearest = min(view.tracks.values(), key=lambda track: distance(track.course.at, here), default=None)
    there = expected(view, nearest.course).at if nearest else None
    if plan.dealt >= _TELLING and nearest:
        found.append(
            "Your weapons should bear, with the better of the exchange."
            if plan.dealt > plan.taken
            else "Your weapons should bear. Expect to be hit, but no move does better."
        )
    if plan.move.stance and not plan.move.stance.power:
        found.append("With the power off you are faint to IR, but you cannot thrust next turn.")
    if view.current_lesson or plan.seen > plan.seen_at_worst - _HIDDEN:
        return found
    if nearest and nearest.course.turn == view.turn and on_aft_centerline(nearest.course, plan.at):
        found.append(f"You end on {nearest.label}'s aft centerline, where it can neither track you nor fire.")
    elif there and (body := blocker(view.space, plan.at, there)):
        found.append(f"It puts {body.name} between you and the enemy.")
    elif not ship.tracked and in_shadow(view.space, plan.at):
        found.append("The shadow hides you from Visual scans.")
    elif not ship.tracked:
        found.append("From where the enemy is likely to be, you are harder to find there.")
    return found


def _scans(view: View, searches: list[Search]) -> Hint:
    told, sheet = [], view.space.sheet
    for scan, chance in searches:
        where = _AREAS[scan.area].format(square=square_name(scan.at, sheet), box=box_name(scan.at, sheet))
        odds = "under 1%" if chance < 0.01 else f"about {chance:.0%}"
        told.append(f"Scan {where} by {_SENSORS.get(scan.sensor, scan.sensor)}: {odds} to give a signal.")
    if any(scan.sensor == "radar" for scan, _ in searches):
        told.append("Radar tracks whatever it finds, and then gives your square away.")
    if searches and searches[0].chance < 0.5:
        told.append("An empty scan still shows where the enemy is not.")
    reason = " ".join(told) or "No scan is worth making: nothing within reach would give a signal."
    return Hint(orders.Scans(scans=tuple(search.scan for search in searches)), reason)


def _dice(count: int) -> str:
    return f" with {counted(count, 'pool die', 'pool dice')}" if count else ""


def _why_fire(view: View, ship: Ship, fire: orders.Fire) -> str:
    told = []
    for attack in fire.attacks:
        solution = solve(view, ship, attack)
        odds = task_odds(view.rules, solution.aim.task, attack.pool)
        chance = float(sum(odds.get(hit, 0) for hit in HITS))
        told.append(
            f"Fire the {weapon_name(solution.weapon)} at {attack.target}{_dice(attack.pool)}: {chance:.0%} to hit."
        )
    if told:
        return " ".join(told)
    if ship.tracked:
        return "Hold fire. No shot is worth a missile, or a laser that could be stopping one."
    return "Hold fire. No shot is worth a missile, and a beam would give you away."


def _why_react(order: Message) -> str:
    match order:
        case orders.Declare(drag=drag) if drag:
            return f"Declare drag {drag}, and roll{_dice(order.pool)}: a better Pilot result spares the hull."
        case orders.Declare(roll=True):
            return f"Roll the Pilot task{_dice(order.pool)}: more steps of turn also win the initiative."
        case orders.Declare():
            return "Take the Pilot default: it gives steps enough, and risks nothing."
        case orders.Defend(weapons=()):
            return "Do not defend: the weapons and dice are worth more in your own attack."
        case orders.Defend():
            return f"Defend{_dice(order.pool)}: each degree taken off the hit saves a great deal of damage."
        case orders.Locate():
            return f"Choose {order.part}: of the places open to this hit, it serves you best."
        case orders.Missiles(launch=(first, *_)):
            return f"Launch at {first.home}: the missiles can reach it, and will home by themselves."
        case orders.Missiles():
            return "Launch nothing: no tracked ship is within sure reach. Volleys in flight home on the nearest."
        case orders.Repair():
            return "Mend the worst damage first."
    return "The default is as good as any other answer."
