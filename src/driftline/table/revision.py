"""The making of a game's next revision."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from driftline.core.game import Message, Step
from driftline.store.records import Change, FeedRecord, ReceiptRecord, StepRecord, TurnRecord
from driftline.table.codec import decode, digest, encode
from driftline.table.messages import HUMAN, Logged, Notice, Say
from driftline.table.sitting import LoggedDice, Sitting


class NextRevision:
    """Gathers one change. Nobody hears of it until the store has it, and a refusal just drops it."""

    def __init__(self, before: Sitting) -> None:
        self.before, self._game = before, before.kind.game
        self.seating, self.state = before.seating, before.state
        self.dice = LoggedDice(before.record.secret, before.seating.rewinds)
        self.rewound_to: TurnRecord | None = None
        self.cursors = dict(before.seating.cursors)
        self._feeds: list[FeedRecord] = []
        self._turns: list[TurnRecord] = []
        # The log has a step for each turn that the change touches, so that an undo strikes out whole steps.
        self._events: dict[int, list[Message]] = {before.record.turn: []}

    @property
    def _turn(self) -> int:
        return next(reversed(self._events))

    @property
    def _revision(self) -> int:
        return self.before.record.revision + len(self._events)

    def take(self, step: Step[Any]) -> None:
        if late := [seat for seat in self._game.seats(step.state) if seat not in self.cursors]:
            self.cursors |= dict.fromkeys(late, 0)
            self.seating = replace(self.seating, players=self.seating.players | dict.fromkeys(late, HUMAN))
        logged = 0
        for start in step.turn_starts:
            if (turn := self._game.turn(start.state)) > self._turn:
                cursors = {seat: cursor + start.reports.get(seat, 0) for seat, cursor in self.cursors.items()}
                self._turns.append(TurnRecord(turn, self._revision, cursors, encode(start.state)))
                self._events[self._turn] += step.events[logged : start.events]
                self._events[turn], logged = [], start.events
        self.state = step.state
        self._events[self._turn] += step.events[logged:]
        for seat in self.cursors:
            for report in step.reports.get(seat, ()):
                self.tell(seat, report)

    def announce(self, text: str, seats: Iterable[str] | None = None, *, quiet: bool = False) -> None:
        for seat in self.cursors if seats is None else seats:
            self.tell(seat, Notice(text, quiet=quiet))

    def rewind(self, start: TurnRecord, text: str) -> None:
        self.rewound_to, self._events = start, {start.turn: []}
        crews = {seat: replace(crew, pointers={}) for seat, crew in self.seating.crews.items()}
        self.seating = replace(self.seating, rewinds=self.seating.rewinds + 1, undo=None, crews=crews)
        self.dice = LoggedDice(self.before.record.secret, self.seating.rewinds)
        for seat in self.cursors:
            self.tell(seat, Notice(text, start.cursors[seat]))
        self.take(self._game.rewind(self.state, decode(start.state, self._game.types.state), self.dice))

    def tell(self, seat: str, report: Message) -> None:
        self.cursors[seat] += 1
        self._feeds.append(FeedRecord(seat, self.cursors[seat], isinstance(report, Notice), False, encode(report)))

    def finish(
        self, seat: str, by: str, sent: Message | None, receipt_key: str | None = None
    ) -> tuple[Sitting, Change]:
        old, turn, result = self.before.record, self._game.turn(self.state), self._game.result(self.state)
        if (asked := self.seating.undo) and (turn > old.turn or (result and not old.over)):
            self.seating = replace(self.seating, undo=None)
            self.announce(f"Play went on, so the request to go back to turn {asked.turn} has lapsed.")
        seating, state = replace(self.seating, cursors=self.cursors, result=result), encode(self.state)
        record = replace(
            old, revision=self._revision, turn=turn, over=result is not None, seating=encode(seating), state=state
        )
        if not old.revision or (turn > self._turn and result is None):
            self._turns.append(TurnRecord(turn, record.revision, self.cursors, state))
        taken_at = self.before.seating.cursors.get(seat, 0)
        receipts = (ReceiptRecord(seat, receipt_key, digest(sent), taken_at),) if receipt_key and sent else ()
        change = Change(record, self._steps(seat, by, sent), tuple(self._feeds), tuple(self._turns), receipts)
        return Sitting(record, self.before.kind, seating, self.state), change

    def _steps(self, seat: str, by: str, sent: Message | None) -> tuple[StepRecord, ...]:
        """What was sent is logged with the first turn. Later ones follow from it."""
        first = next(iter(self._events))
        if isinstance(sent, Say):
            sent = Say("")  # the words are for their hearers' feeds alone
        rolls: dict[int, list[tuple[str, tuple[int, ...]]]] = {turn: [] for turn in self._events}
        for name, faces in self.dice.rolls:
            rolls.get(name.turn, rolls[first]).append((name.key(), faces))
        logs = (
            Logged(
                turn=turn,
                seat=seat,
                by=by,
                sent=sent if turn == first else None,
                rolls=tuple(rolls[turn]),
                events=tuple(events),
            )
            for turn, events in self._events.items()
        )
        numbered = enumerate(logs, self.before.record.revision + 1)
        return tuple(StepRecord(revision, False, encode(logged)) for revision, logged in numbered)
