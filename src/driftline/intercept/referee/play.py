"""The referee's desk during one order: the state so far, and what has been said."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from driftline.core.dice import Dice, RealDice, Roller
from driftline.core.game import Message, Step, TurnStart
from driftline.intercept.messages import reports
from driftline.intercept.messages.folding import FOLDERS, fold
from driftline.intercept.messages.prompts import Prompt
from driftline.intercept.messages.view import Step as TurnStep
from driftline.intercept.referee import events
from driftline.intercept.referee.disclosure import TELLERS
from driftline.intercept.referee.puzzles import stated_order
from driftline.intercept.referee.state import BattleJob, State
from driftline.intercept.rules.checking import story_of
from driftline.intercept.rules.scenario import Script, Setup
from driftline.intercept.rules.ship import Ship

OrderT = TypeVar("OrderT", bound=Message)

# The parts of a ship that `_looks_different` reads.
_ON_SHOW = frozenset({"course", "stance", "design", "record"})


class Play:
    """The state that it was given is never changed, so a refusal loses nothing."""

    __slots__ = ("agenda", "dice", "events", "queues", "state", "told", "turn_starts", "views")

    def __init__(self, state: State, dice: Dice) -> None:
        self.state, self.dice = state, dice
        self.views, self.agenda, self.queues = state.views.copy(), state.agenda, state.queues.copy()
        self.events: list[Message] = []
        self.told: dict[str, list[Message]] = {}
        self.turn_starts: tuple[TurnStart[State], ...] = ()

    def finish(self) -> Step[State]:
        state = replace(self.state, views=self.views, agenda=self.agenda, queues=self.queues)
        for side in _unseated(state.setup):
            self.told.pop(side, None)
        return Step(state, self.events, self.told, self.turn_starts)

    def mark_turn_start(self) -> None:
        state, told = replace(self.state, views=self.views.copy(), agenda=self.agenda, queues={}), {}
        for seat, heard in self.told.items():
            told[seat] = len(heard)
        self.turn_starts += (TurnStart(state, len(self.events), told),)

    def checkpoint(self) -> Callable[[], None]:
        """Returns a function that takes back all that has been done since."""
        state, views, agenda, queues = self.state, dict(self.views), self.agenda, dict(self.queues)
        happened, told = len(self.events), {seat: heard[:] for seat, heard in self.told.items()}

        def take_back() -> None:
            self.state, self.views, self.agenda, self.queues, self.told = state, views, agenda, queues, told
            del self.events[happened:]

        return take_back

    def emit(self, event: Message) -> None:
        self.events.append(event)
        if teller := TELLERS.get(type(event)):
            views, told = self.views, self.told
            for seat, report in teller(self.state, event):
                view = views.get(seat)
                if view is None or view.standing.repeat or view.standing.plan:
                    views[seat] = fold(view, report)
                elif folder := FOLDERS.get(type(report)):
                    views[seat] = folder(view, report)
                if seat in told:
                    told[seat].append(report)
                else:
                    told[seat] = [report]

    def update(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def update_side(self, name: str, **fields: Any) -> None:
        sides = self.state.sides
        self.state = replace(self.state, sides={**sides, name: replace(sides[name], **fields)})

    def change(self, name: str, /, **parts: Any) -> Ship:
        """Replace parts of a ship, and tell those who may know."""
        ships = self.state.ships.copy()
        old = ships[name]
        new = ships[name] = replace(old, **parts)
        self.state = replace(self.state, ships=ships)
        shows = not _ON_SHOW.isdisjoint(parts) and _looks_different(old, new)
        self.emit(events.ShipChanged(reports.Changed(name, **parts), shows))
        return new

    def aboard(self, report: reports.Aboard) -> None:
        self.emit(events.Aboard(report))

    def next(self, jobs: Iterable[BattleJob]) -> None:
        """Do these one at a time, before the rest of the agenda."""
        self.agenda = tuple(jobs) + self.agenda

    def together(self, jobs: Iterable[BattleJob]) -> None:
        """Let every seat work through its own share of these, without waiting for another's."""
        queues = self.queues
        for job in jobs:
            queues[job.seat] = (*queues[job.seat], job) if job.seat in queues else (job,)

    def ask(
        self, job: BattleJob, step: TurnStep, kind: Callable[..., Prompt], default: OrderT, **facts: Any
    ) -> OrderT | None:
        """Prompt the job's seat, and return None. A side that nobody plays gives the default at once."""
        seat = job.seat
        side, feat = self.state.setup.scenario.sides.get(seat), self.state.setup.puzzle
        if feat and (stated := stated_order(feat, self.views[seat], default)):
            return cast(OrderT, stated)
        if side and (side.passive or (side.script and self.script_of(seat))):
            return default
        facts["number"], facts["default"] = self.views[seat].prompts + 1, default
        self.emit(events.Prompted(seat, step, kind(**facts)))
        return None

    def script_of(self, side: str) -> Script | None:
        """What flies a side that has not been woken."""
        state = self.state
        if state.setup.scenario.sides[side].script is None or side in state.story.woken:
            return None
        return story_of(state.setup).scripts[side]

    def roller(self, ship: Ship, purpose: str) -> Roller:
        """Dice that this ship's side may see. After a colon, `purpose` may say which of several rolls this is."""
        state, ask = self.state, self.views[ship.side].standing.real_dice and not self.script_of(ship.side)
        dice = RealDice(state.typed, self.dice, lambda _: ask) if ask or state.typed else self.dice
        return Roller(dice, purpose, ship.id, state.turn)


def _looks_different(old: Ship, new: Ship) -> bool:
    if new.course is not old.course or new.stance != old.stance or new.design is not old.design:
        return True
    return (new.record.out == "surrendered") != (old.record.out == "surrendered")


@lru_cache(maxsize=64)
def _unseated(setup: Setup) -> frozenset[str]:
    return frozenset(setup.scenario.sides) - frozenset(setup.scenario.seats)


def answer(job: BattleJob, _: type[OrderT]) -> OrderT | None:
    """The order that answered this job's prompt, whose kind has been checked."""
    return job.order  # type: ignore[return-value]
