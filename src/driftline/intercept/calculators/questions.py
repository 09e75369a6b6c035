"""What Intercept's calculators have in common: each gives its odds, and plays the diceless option if it is asked to."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from driftline.core.answer import Answer
from driftline.core.calculator import Asker, Calculator
from driftline.intercept.rules.tables import Rules

ShipAsker = Asker[Rules]


def calculator(
    name: str, summary: str, question: type, answer: Callable[[Any, ShipAsker], Answer], dice: str = ""
) -> Calculator:
    def with_options(asked: Any, asker: ShipAsker) -> Answer:
        if getattr(asked, "diceless", False):
            asker = asker._replace(rules=replace(asker.rules, options=replace(asker.rules.options, diceless=True)))
        return answer(asked, asker)

    return Calculator(name, summary, question, with_options, dice, odds=bool(dice))
