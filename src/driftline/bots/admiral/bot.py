"""The admiral's answer to each prompt: one of the orders that its judgement cannot fault, drawn by its seed."""

from random import Random

from msgspec.structs import replace

from driftline.bots.admiral.judgement import appraise
from driftline.bots.captain.bot import STANDING, with_standing
from driftline.bots.memo import seeded_number
from driftline.core.game import Message
from driftline.intercept.messages.orders import Move, Place
from driftline.intercept.messages.view import View


class Admiral:
    def __init__(self, seed: int = 0) -> None:
        self._seed = seed

    def order(self, view: View) -> Message:
        orders, odds = zip(*appraise(view, self._seed).near_best(), strict=True)
        order: Message = Random(seeded_number(self._seed, view.seat, view.prompts)).choices(orders, odds)[0]
        if isinstance(order, Place):
            return replace(order, standing=STANDING)
        return with_standing(view, order) if isinstance(order, Move) else order
