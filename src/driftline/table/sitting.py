"""One revision of a game at the table."""

import hmac
from typing import Any, NamedTuple

from driftline.core.dice import Faces, KeyedDice, RollName
from driftline.core.errors import IllegalError
from driftline.core.game import REFEREE, Kind
from driftline.store.records import GameRecord
from driftline.table.crew import SEAT_HOLDER, Crew
from driftline.table.messages import HUMAN, Facts, Seating, Seen
from driftline.table.watch import Watch


class Sitting(NamedTuple):
    record: GameRecord
    kind: Kind
    seating: Seating
    state: Any

    @property
    def sealed(self) -> bool:
        return self.seating.is_sealed(self.record.owner)

    @property
    def ending(self) -> tuple[str, int, bytes]:
        """A key for what is worked out from a finished game. A rewind, or an import under its id, can end otherwise."""
        record = self.record
        return record.id, self.seating.rewinds, hmac.digest(record.secret, bytes(record.state), "sha256")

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

    def watch(self, seat: str) -> Watch:
        if self.kind.stations is None or seat == REFEREE:
            raise IllegalError("This seat has no stations.")
        crew = self.seating.crews.get(seat, Crew())
        return Watch(self.kind.game, self.kind.stations, self.view(seat), self.prompt_id(seat), crew)

    def seen(self, seat: str, by: str, member: str = SEAT_HOLDER) -> Seen:
        """A member of a crew is shown only their own part of a prompt, and the referee all that is unanswered."""
        seating, view, prompt_id, crew = self.seating, self.view(seat), self.prompt_id(seat), None
        if seat in seating.crews:
            watch = self.watch(seat)
            asked = watch.asked_of(member, whole=by == REFEREE)
            view, crew = watch.view_of(asked), watch.facts(member, asked)
            prompt_id = prompt_id if by == REFEREE else watch.id_of(member)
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
            deadline=seating.deadline,
            awaited=self.awaited() if by == REFEREE else None,
            owner=self.record.owner,
            hot_seat=seating.hot_seat,
            crew=crew,
            listed=seating.listed,
            rematch=seating.rematch,
        )
        return Seen(view, seating.cursors[seat], prompt_id, seating.seeded, facts)


class LoggedDice:
    """The game's dice, noting each roll. Every rewind gives them a new key."""

    def __init__(self, secret: bytes, rewinds: int) -> None:
        self._dice = KeyedDice(hmac.digest(secret, f"dice/{rewinds}".encode(), "sha256") if rewinds else secret)
        self.rolls: list[tuple[RollName, Faces]] = []

    def roll(self, name: RollName, count: int, sides: int = 6) -> Faces:
        faces = self._dice.roll(name, count, sides)
        self.rolls.append((name, faces))
        return faces
