"""How good an order is, from the seat's view alone."""

from math import expm1
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from driftline.bots.airmanship import Burn, in_the_air
from driftline.bots.captain.belief import unseen_enemies
from driftline.bots.captain.doctrine import CAPTAIN
from driftline.bots.captain.gunner import location_worth, plan_defence, salvo_of
from driftline.bots.captain.hints import hint
from driftline.bots.captain.mission import errand_of, suited
from driftline.bots.captain.pilot import RISKS, danger_of, rate_moves, situation_of
from driftline.bots.captain.poses import Choice
from driftline.core.game import Message
from driftline.intercept.messages import orders, prompts
from driftline.intercept.messages.view import View
from driftline.intercept.planning.moves import plot_move


class Verdict(NamedTuple):
    best: Message
    # Roughly the chance of winning that the order gives up against `best`, from 0 to 1.
    loss: float
    # Why `best` is better. Empty where the loss is about 0.
    reason: str


def judge(view: View, played: Message) -> Verdict:
    """`played` is a legal answer to the view's prompt."""
    best, reason = hint(view)
    loss = -expm1(-0.6 * max(0, _worth(view, best) - _worth(view, played)))
    return Verdict(best, loss, reason if loss >= 0.005 else "")


def _worth(view: View, order: Message) -> float:
    doctrine = suited(view, CAPTAIN)
    match view.prompt, order:
        case prompts.MovePrompt(ship=name), orders.Move() as move if not in_the_air(view, view.ships[name]):
            ship, unseen = view.ships[name], unseen_enemies(view)
            situation = situation_of(view, ship, errand_of(view, ship, unseen, CAPTAIN, 0), unseen, doctrine)
            planned = plot_move(view, ship, move)
            at, vector, facing = planned.course.at, planned.course.vector, planned.course.facing
            burn = Burn(at, vector, move.thrust, move.floating, facing, planned.leg.g, move.second_thrust)
            option = Choice(burn, move.roll, not planned.stance.power)
            return float(np.sum(rate_moves(situation, [option]).worth)) - RISKS[danger_of(situation, option)]
        case prompts.AttackPrompt(ship=name), orders.Fire(attacks=attacks):
            return sum(salvo_of(view, view.ships[name], replace(it, pool=0), doctrine).worth(it.pool) for it in attacks)
        case prompts.DefendPrompt() as defend, orders.Defend() as defence:
            return plan_defence(view, defend, doctrine).worth(defence)
        case prompts.LocatePrompt() as locate, orders.Locate(part=part):
            return location_worth(view, locate).get(part, 0)
        case _, orders.Scans(scans=scans):
            return 0.05 * bool(scans)
    return 0
