"""A tiny double-blind game. Each turn both sides bid in secret, and each is told only its own score."""

import random

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.dice import Roller
from driftline.core.errors import IllegalError, pick
from driftline.core.game import REFEREE, Kind, Message, Result, Step, Types

SIDES = ("A", "B")
HIGHEST_BID = 9


class Setup(Struct, frozen=True):
    turns: int = 3
    referee: bool = False


class Bid(Message, frozen=True, tag="bid"):
    amount: int


class Pass(Message, frozen=True, tag="pass"):
    pass


class Surrender(Message, frozen=True, tag="surrender"):
    pass


class Join(Message, frozen=True, tag="join"):
    seat: str


class Note(Message, frozen=True, tag="note"):
    """A command, and the report of it to its own side."""

    text: str


class Ask(Message, frozen=True, tag="ask"):
    number: int
    turn: int
    default: Bid | Pass


class Scored(Message, frozen=True, tag="scored"):
    seat: str
    bid: int
    roll: int


class Turn(Message, frozen=True, tag="turn"):
    turn: int


class Ended(Message, frozen=True, tag="ended"):
    result: Result


class View(Struct, frozen=True):
    turn: int = 0
    over: bool = False
    prompt: Ask | None = None
    score: int = 0
    bids: int = 0
    note: str = ""


class State(Struct, frozen=True):
    setup: Setup
    views: dict[str, View | None]
    turn: int = 0
    result: Result | None = None


class Toy:
    kind = "toy"
    types = Types(Setup, State, View, Bid | Pass, Surrender | Join | Note, Ask | Scored | Turn | Ended | Note)

    def start(self, setup, dice):
        return self._next_turn(State(setup, dict.fromkeys(SIDES + (REFEREE,) * setup.referee)), [], {})

    def apply(self, state, seat, order, dice):
        bid = getattr(order, "amount", 0)
        if not 0 <= bid <= HIGHEST_BID:
            raise IllegalError(f"A bid runs from 0 to {HIGHEST_BID}.")
        scored = Scored(seat, bid, sum(Roller(dice, "bid", seat, state.turn)(1, 1_000_000)))
        reports = {}
        state = self._tell(state, reports, [seat, REFEREE], scored)
        if any(state.views[side].prompt for side in SIDES):
            return Step(state, [scored], reports)
        if state.turn < state.setup.turns:
            return self._next_turn(state, [scored], reports)
        return self._end(state, max(SIDES, key=lambda side: state.views[side].score), [scored], reports)

    def command(self, state, seat, command, dice):
        if state.result:
            raise IllegalError("The game is over.")
        if isinstance(command, Surrender):
            return self._end(state, "A" if seat == "B" else "B", [], {})
        reports = {}
        if isinstance(command, Join):
            state, seat = replace(state, views=state.views | {command.seat: None}), command.seat
            command = Turn(state.turn)
        return Step(self._tell(state, reports, [seat], command), [command], reports)

    def rewind(self, state, start, dice):
        return Step(start, [], {})

    def _next_turn(self, state, events, reports):
        turn = state.turn + 1
        state = self._tell(replace(state, turn=turn), reports, state.views, Turn(turn))
        return Step(self._tell(state, reports, SIDES, Ask(turn, turn, Pass())), events, reports)

    def _end(self, state, winner, events, reports):
        ended = Ended(Result((winner,), "outbid"))
        state = self._tell(replace(state, result=ended.result), reports, state.views, ended)
        return Step(state, [*events, ended], reports)

    def _tell(self, state, reports, seats, report):
        views = dict(state.views)
        for seat in views.keys() & seats:
            reports.setdefault(seat, []).append(report)
            views[seat] = self.fold(views[seat], report)
        return replace(state, views=views)

    def fold(self, view, report):
        view = view or View()
        match report:
            case Turn():
                return replace(view, turn=report.turn)
            case Ask():
                return replace(view, prompt=report)
            case Scored():
                return replace(view, prompt=None, score=view.score + report.bid + report.roll, bids=view.bids + 1)
            case Note():
                return replace(view, note=report.text)
        return replace(view, over=True, prompt=None)

    def seats(self, state):
        return tuple(state.views)

    def view(self, state, seat):
        return state.views[seat]

    def turn(self, state):
        return state.turn

    def result(self, state):
        return state.result


class Bidder:
    def __init__(self, name, seed):
        self.name, self.random = name, random.Random(seed)

    def order(self, view):
        if self.name == "broken":
            raise ZeroDivisionError
        return Bid(HIGHEST_BID + 1 if self.name == "cheat" else self.random.randint(1, HIGHEST_BID))


KIND = Kind(Toy(), ("bidder", "broken", "cheat"), Bidder)


def kind_named(name):
    pick(name, ["toy"], "kind of game")
    return KIND
