"""Whole games between bots, in which a refused order fails the test."""

from pathlib import Path

from driftline.catalog.battles import make_bot
from driftline.catalog.library import Library
from driftline.core.dice import KeyedDice, secret_from_seed
from driftline.intercept.referee.game import INTERCEPT

LIBRARY = Library()
BOTS = ("cadet", "captain")
FREIGHTER = Path(__file__).parents[2] / "examples" / "gurps-freighter.toml"


def setup_of(text, **options):
    library = Library()
    library.card_or_file(str(FREIGHTER))
    return library.setup(library.add_scenario(text, "test.toml"), **options)


class Game:
    """The last of `bots` plays every side that is left over."""

    def __init__(self, setup, *bots, seed=1):
        names = [*bots, *[bots[-1]] * len(setup.scenario.seats)]
        players = {seat: make_bot(name, seed) for seat, name in zip(setup.scenario.seats, names, strict=False)}
        dice = KeyedDice(secret_from_seed(seed))
        step = INTERCEPT.start(setup, dice)
        # Each decision: the true state before it, the seat, and its order.
        self.decisions, self.events = [], []
        while (state := step.state).result is None:
            seat = next(iter(state.queues))
            order = players[seat].order(state.views[seat])
            self.decisions.append((state, seat, order))
            step = INTERCEPT.apply(state, seat, order, dice)
            self.events += step.events
        self.state, self.winners, self.reason = state, state.result.winners, state.result.reason

    def orders(self, seat=None, kind=None):
        return [order for _, by, order in self.decisions if seat in (None, by) and kind in (None, order.kind)]

    def happened(self, kind):
        return [event for event in self.events if isinstance(event, kind)]
