"""How good an order is, from the seat's view alone. The admiral, hints and debriefs all go by it."""

from math import expm1
from typing import NamedTuple

from driftline.bots.admiral.appraisal import Appraisal, Forced
from driftline.bots.admiral.combat import DefenceAppraisal, FireAppraisal, LocationAppraisal
from driftline.bots.admiral.helm import HelmAppraisal
from driftline.bots.admiral.missiles import MissileAppraisal
from driftline.bots.admiral.moves import appraise_move
from driftline.bots.admiral.scans import ScanAppraisal
from driftline.bots.admiral.start import StartAppraisal
from driftline.core.errors import IllegalError
from driftline.core.game import Message
from driftline.intercept.messages import prompts
from driftline.intercept.messages.view import View

# A smaller loss needs no reason.
_SLIGHT = 0.002


class Verdict(NamedTuple):
    best: Message
    # Roughly the chance of winning that the order gives up against `best`, from 0 to 1.
    loss: float
    # Why `best` is better. Empty where the loss is about 0.
    reason: str


def judge(view: View, played: Message) -> Verdict:
    """`played` is any legal answer to the view's prompt."""
    appraisal = appraise(view)
    gap, reason = (0, "") if played == appraisal.best else appraisal.shortfall(played)
    # Edge spans two for each one of chance, and no blunder loses more than all.
    loss = round(-expm1(-max(0, gap) / 2), 6) + 0.0
    return Verdict(appraisal.best, loss, reason if loss >= _SLIGHT else "")


def appraise(view: View, seed: int = 0) -> Appraisal:
    """The `seed` picks among starts, patrols and ways to a goal that are equally good."""
    match prompt := view.prompt:
        case None:
            raise IllegalError("There is nothing to decide just now.")
        case prompts.PlacePrompt():
            return StartAppraisal(view, prompt, seed)
        case prompts.HelmPrompt():
            return HelmAppraisal(view, prompt, seed)
        case prompts.MovePrompt():
            return appraise_move(view, view.ships[prompt.ship], seed)
        case prompts.MissilePrompt():
            return MissileAppraisal(view)
        case prompts.ScanPrompt():
            return ScanAppraisal(view)
        case prompts.AttackPrompt():
            return FireAppraisal(view, prompt)
        case prompts.DefendPrompt():
            return DefenceAppraisal(view, prompt)
        case prompts.LocatePrompt():
            return LocationAppraisal(view, prompt)
    return Forced(prompt.default)
