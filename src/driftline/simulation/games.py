"""One game between bots, from its number in a run."""

from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

from driftline.catalog.plugins import load_bot
from driftline.core.dice import KeyedDice, secret_from_seed
from driftline.core.errors import DriftlineError
from driftline.core.game import Message, Step
from driftline.intercept.messages.orders import Order
from driftline.intercept.referee.game import INTERCEPT
from driftline.intercept.referee.state import State
from driftline.intercept.rules.scenario import Setup


class Run(NamedTuple):
    """`bots` has one name for each side. With `swap`, they move round one side each game."""

    setup: Setup
    bots: tuple[str, ...]
    seed: int
    swap: bool = False

    def players(self, number: int) -> dict[str, int]:
        """Which of the bots, by its place in `bots`, has each side in a game. Games are numbered from 1."""
        seats, shift = self.setup.scenario.seats, number - 1 if self.swap else 0
        return {seat: (index + shift) % len(seats) for index, seat in enumerate(seats)}

    def seed_for(self, number: int, purpose: str = "dice") -> int:
        return int.from_bytes(sha256(f"{self.seed}/{number}/{purpose}".encode()).digest()[:6])


class Decision(NamedTuple):
    """An order that was applied. The start of a game has no seat and no order."""

    step: Step[State]
    seat: str = ""
    order: Message | None = None
    # The bot's own order was refused, so this is the default.
    refused: bool = False


def play(run: Run, number: int) -> Iterator[Decision]:
    dice = KeyedDice(secret_from_seed(run.seed_for(number)))
    bots = {seat: load_bot(run.bots[bot], run.seed_for(number, seat)) for seat, bot in run.players(number).items()}
    step = INTERCEPT.start(run.setup, dice)
    yield Decision(step)
    while (state := step.state).result is None:
        seat = next(iter(state.queues))
        view = state.views[seat]
        assert view.prompt is not None
        order: Order = bots[seat].order(view)  # type: ignore[assignment]  # `apply` checks its kind
        try:
            step, refused = INTERCEPT.apply(state, seat, order, dice), False
        except DriftlineError:
            order = view.prompt.default
            step, refused = INTERCEPT.apply(state, seat, order, dice), True
        yield Decision(step, seat, order, refused)
