"""The hint button: the order that the admiral would give in a person's seat, and why.

A reason is read from the figures that chose the order, or from the rules' own preview of it.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from driftline.bots.admiral.appraisal import Appraisal
from driftline.bots.admiral.combat import DefenceAppraisal, FireAppraisal, LocationAppraisal
from driftline.bots.admiral.helm import HelmAppraisal
from driftline.bots.admiral.judgement import appraise
from driftline.bots.admiral.missiles import MissileAppraisal
from driftline.bots.admiral.move_reasons import why_move
from driftline.bots.admiral.moves import AirAppraisal, MoveAppraisal
from driftline.bots.admiral.scans import ScanAppraisal
from driftline.bots.admiral.start import StartAppraisal
from driftline.bots.captain.belief import unseen_enemies
from driftline.bots.captain.doctrine import CAPTAIN
from driftline.bots.captain.gunner import DefencePlan, FirePlan, Held
from driftline.bots.captain.mission import errand_of
from driftline.bots.captain.search import Search
from driftline.bots.errands import zone_to_hold
from driftline.bots.ordnance import missile_orders
from driftline.core.game import Message
from driftline.core.odds import percent
from driftline.core.words import counted, term
from driftline.intercept.messages import orders, prompts
from driftline.intercept.messages.view import View
from driftline.intercept.planning.attacks import attack_odds, solve
from driftline.intercept.planning.outlook import defence_odds
from driftline.intercept.rules.grid import box_name, square_name
from driftline.intercept.rules.helm import default_result, pilot_task, steerable, steps_of_turn
from driftline.intercept.rules.space import body_at
from driftline.intercept.rules.tasks import task_odds, with_pool
from driftline.intercept.rules.weapons import ready_launchers

_SENSORS = {"visual": "Visual", "ir": "IR"}
_AREAS = {
    "square": "square {square}",
    "3x3-squares": "the 3 × 3 squares about {square}",
    "box": "box {box}",
    "3x3-boxes": "the 3 × 3 boxes about {box}",
    "5x5-boxes": "the 5 × 5 boxes about {box}",
}
# A weapon that fires at another target needs no word.
_HELD: dict[Held, str | None] = {
    "spared": "another hit on {target} gains nothing",
    "busy": None,
    "poor": "the shot is too poor to be worth it",
    "hiding": "it would give you away",
    "guarding": "it is worth more against the missiles that may follow",
}


class Hint(NamedTuple):
    order: Message
    reason: str


def hint(view: View, seed: int = 0) -> Hint:
    """For the open prompt. The order leaves the seat's standing orders alone. A secret `seed` keeps a start secret."""
    appraisal = appraise(view, seed)
    return Hint(appraisal.best, _why(view, appraisal, seed))


def _why(view: View, appraisal: Appraisal, seed: int) -> str:
    match view.prompt, appraisal:
        case prompts.MovePrompt(ship=name), MoveAppraisal() | AirAppraisal() as move:
            return why_move(view, view.ships[name], move.plan)
        case _, ScanAppraisal() as scans:
            return _why_scan(view, scans.searches())
        case prompts.AttackPrompt() as attack, FireAppraisal() as fire:
            return " ".join(_why_fire(view, attack, fire.plan))
        case prompts.DefendPrompt() as defend, DefenceAppraisal() as defence:
            return _why_defend(view, defend, defence.plan)
        case _, StartAppraisal():
            why = "Start within easy reach of the scoring zone" if zone_to_hold(view) else "Any start will do"
            return f"{why}. The square is picked by chance, so nobody can guess it."
        case prompts.HelmPrompt() as prompt, HelmAppraisal() as helm:
            return " ".join(_why_declare(view, prompt, helm.best, seed))
        case _, MissileAppraisal() as missiles:
            return " ".join(_why_missiles(view, missiles.best)) or "Leave the volleys to fly as they are."
        case prompts.LocatePrompt(target=target), LocationAppraisal() as location if target in view.tracks:
            if not location.telling:
                return f"Hit the {term(location.best.part)}: the admiral can tell no part to be better."
            return f"Hit the {term(location.best.part)}: this hit should cost the enemy most there."
    return "The admiral would leave this to your standing orders."


def _why_scan(view: View, searches: list[Search]) -> str:
    told, sheet = [], view.space.sheet
    for scan, chance in searches:
        where = _AREAS[scan.area].format(square=square_name(scan.at, sheet), box=box_name(scan.at, sheet))
        odds = "under 1%" if chance < 0.01 else f"about {chance:.0%}"
        told.append(f"Scan {where} by {_SENSORS.get(scan.sensor, scan.sensor)}: {odds} to give a signal.")
    if any(scan.sensor == "radar" for scan, _ in searches):
        told.append("If radar finds a ship, it gives your square away.")
    if searches and searches[0].chance < 0.5:
        told.append("An empty scan still shows where the enemy is not.")
    return " ".join(told) or "No scan is worth making: by the admiral's map, none would tell you anything of use."


def _why_fire(view: View, prompt: prompts.AttackPrompt, plan: FirePlan) -> Iterator[str]:
    ship = view.ships[prompt.ship]

    def name(attack: orders.Attack) -> str:
        return solve(view, ship, attack).name

    for attack in plan.order.attacks:
        chance = percent(attack_odds(view, ship, attack).hit)
        deed = "Ram" if attack.ram else f"{'Burst' if attack.burst else 'Fire'} the {name(attack)} at"
        yield f"{deed} {attack.target}{with_pool(attack.pool)}: {chance} to hit."
    if prompt.rams and not any(attack.ram for attack in plan.order.attacks):
        yield "Do not ram: it is not worth what it would cost you."
    holds = [(option, _HELD[plan.held[option]]) for option in prompt.options if option in plan.held]
    yield from dict.fromkeys(f"Hold the {name(it)}: {why.format(target=it.target)}." for it, why in holds if why)


def _why_defend(view: View, prompt: prompts.DefendPrompt, plan: DefencePlan) -> str:
    order = plan.order
    if order.weapons:
        left = defence_odds(view, view.ships[prompt.ship], order.weapons, order.pool, prompt.hit, prompt.vector)
        lowered, stopped = 1 - left.get(prompt.hit, Fraction(0)), left.get(None, Fraction(0))
        return (
            f"Defend{with_pool(order.pool)}: {percent(lowered)} to weaken the hit, and {percent(stopped)} to stop it."
        )
    if plan.saves is None:
        return "Take the hit, as your standing orders would."
    if plan.saves <= 0:
        return "Take the hit: a defence would save no damage."
    return "Take the hit: the weapons are worth more in your own attack."


def _why_declare(view: View, prompt: prompts.HelmPrompt, order: orders.Declare, seed: int) -> Iterator[str]:
    rules, ship = view.rules, view.ships[prompt.ship]
    if order.drag and body_at(view.space, ship.course.at):
        yield f"Declare drag {order.drag}, the most that you can, to slow down on the planet."
    elif order.drag and errand_of(view, ship, unseen_enemies(view), CAPTAIN, seed).purpose == "skim":
        yield f"Declare drag {order.drag}: it is the best trade of fuel against danger."
    elif order.drag:
        yield f"Declare drag {order.drag}: without drag, the drive may not be enough to save the ship."
    elif prompt.most_drag:
        yield "Declare no drag."
    usual = steps_of_turn(rules, ship, default_result(rules, pilot_task(rules, ship)))
    if order.roll and not (order.drag or steerable(ship)):
        yield f"Roll{with_pool(order.pool)}, though the ship cannot turn whatever the result."
    elif order.roll:
        odds = task_odds(rules, pilot_task(rules, ship), order.pool)
        more = sum((odds[result] for result in odds if steps_of_turn(rules, ship, result) > usual), Fraction(0))
        gain = "spares the hull" if order.drag else "helps to win the initiative"
        yield f"Roll{with_pool(order.pool)}: {percent(more)} for more than the default's {counted(usual, 'step')}."
        yield f"A good result {gain}."
    else:
        yield f"Take the Pilot default: a sure {counted(usual, 'step')} of turn."
    if order.jump:
        yield "Prepare to jump."


def _why_missiles(view: View, order: orders.Missiles) -> Iterator[str]:
    for launch in order.launch:
        name = view.ships[launch.ship].name
        if launch.cold:
            yield f"Launch cold from {name}: the missiles drift for nothing, and keep their burns for the strike."
        else:
            yield f"Launch from {name} at {launch.home}: on its course, it is within their reach."
    for target in dict.fromkeys(steer.home for steer in order.steer):
        if target:
            yield f"Home on {target}, the nearest enemy that is still fighting."
        else:
            yield "A cold volley burns only where that brings its strike nearer."
    if not order.launch and any(map(ready_launchers, view.ships.values())):
        if missile_orders(replace(view, volleys={})).launch:
            yield "Launch nothing: you have few missiles left, and some are still in flight."
        else:
            yield "Launch nothing: no enemy worth a missile is within sure reach."
