"""One revision of a game at the table, and the making of the next."""

import hmac
from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec.structs import replace

from driftline.core.dice import Faces, KeyedDice, RollName
from driftline.core.game import REFEREE, Kind, Message, Step
from driftline.store.records import Change, FeedRecord, GameRecord, ReceiptRecord, StepRecord, TurnRecord
from driftline.table.codec import decode, digest, encode
from driftline.table.messages import HUMAN, Facts, Logged, Notice, Seating, Seen


class Sitting(NamedTuple):
    record: GameRecord
    kind: Kind
    seating: Seating
    state: Any

    def view(self, seat: str) -> Any:
        return self.kind.game.view(self.state, seat)

    def prompt_id(self, seat: str) -> str | None:
        """Made of what the seat knows already, so it says nothing of any other seat."""
        prompt = self.view(seat).prompt
        return None if prompt is None else f"{seat}.{self.seating.rewinds}.{prompt.number}"

    def awaited(self) -> dict[str, str]:
        return {seat: prompt for seat in self.seating.players if (prompt := self.prompt_id(seat))}

    def awaited_bots(self) -> list[str]:
        return [seat for seat in self.awaited() if self.seating.players[seat] != HUMAN]

    def bot_seed(self, seat: str) -> int:
        """One-way from the secret: a bot can learn nothing of the dice from it."""
        return int.from_bytes(
            hmac.digest(self.record.secret, f"bot/{self.seating.rewinds}/{seat}".encode(), "sha256")[:8]
        )

    def seen(self, seat: str, by: str) -> Seen:
        seating = self.seating
        facts = Facts(
            kind=self.record.kind,
            title=self.record.title,
            seat=seat,
            players=seating.players,
            referee=REFEREE in seating.players,
            bots=self.kind.bots,
            first_turn=seating.first_turn,
            rewinds=seating.rewinds,
            undo=seating.undo,
            awaited=self.awaited() if by == REFEREE else None,
            owner=self.record.owner,
        )
        return Seen(self.view(seat), seating.cursors[seat], self.prompt_id(seat), seating.seeded, facts)


class LoggedDice:
    """The game's dice, noting each roll. Every rewind gives them a new key."""

    def __init__(self, secret: bytes, rewinds: int) -> None:
        self._dice = KeyedDice(hmac.digest(secret, f"dice/{rewinds}".encode(), "sha256") if rewinds else secret)
        self.rolls: list[tuple[str, Faces]] = []

    def roll(self, name: RollName, count: int, sides: int = 6) -> Faces:
        faces = self._dice.roll(name, count, sides)
        self.rolls.append((name.key(), faces))
        return faces


class NextRevision:
    """Gathers one change. Nobody hears of it until the store has it, and a refusal just drops it."""

    def __init__(self, before: Sitting) -> None:
        self.before = before
        self.seating, self.state = before.seating, before.state
        self.dice = LoggedDice(before.record.secret, before.seating.rewinds)
        self.rewound_to: TurnRecord | None = None
        self.cursors = dict(before.seating.cursors)
        self._feeds: list[FeedRecord] = []
        self._events: list[Message] = []

    def take(self, step: Step[Any]) -> None:
        self.state = step.state
        self._events += step.events
        for seat in self.cursors:
            for report in step.reports.get(seat, ()):
                self._tell(seat, report)

    def announce(self, text: str, seats: Iterable[str] | None = None) -> None:
        for seat in self.cursors if seats is None else seats:
            self._tell(seat, Notice(text))

    def rewind(self, start: TurnRecord, text: str) -> None:
        self.rewound_to = start
        self.state = decode(start.state, self.before.kind.game.types.state)
        self.seating = replace(self.seating, rewinds=self.seating.rewinds + 1, undo=None)
        for seat in self.cursors:
            self._tell(seat, Notice(text, start.cursors[seat]))

    def _tell(self, seat: str, report: Message) -> None:
        self.cursors[seat] += 1
        self._feeds.append(FeedRecord(seat, self.cursors[seat], isinstance(report, Notice), False, encode(report)))

    def finish(
        self, seat: str, by: str, sent: Message | None, receipt_key: str | None = None
    ) -> tuple[Sitting, Change]:
        old, game = self.before.record, self.before.kind.game
        turn, result, revision = game.turn(self.state), game.result(self.state), old.revision + 1
        seating = replace(self.seating, cursors=self.cursors, result=result)
        state = encode(self.state)
        record = replace(
            old, revision=revision, turn=turn, over=result is not None, seating=encode(seating), state=state
        )
        logged = Logged(
            turn=old.turn, seat=seat, by=by, sent=sent, rolls=tuple(self.dice.rolls), events=tuple(self._events)
        )
        new_turn = revision == 1 or (turn > old.turn and result is None)
        taken_at = self.before.seating.cursors.get(seat, 0)
        change = Change(
            record,
            (StepRecord(revision, False, encode(logged)),),
            tuple(self._feeds),
            (TurnRecord(turn, revision, self.cursors, state),) if new_turn else (),
            (ReceiptRecord(seat, receipt_key, digest(sent), taken_at),) if receipt_key and sent else (),
        )
        return Sitting(record, self.before.kind, seating, self.state), change
