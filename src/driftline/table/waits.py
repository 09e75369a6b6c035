"""What each person at a game has been asked, and since when."""

from math import inf
from typing import Literal

from msgspec import Struct, json
from msgspec.structs import replace

from driftline.core.game import REFEREE
from driftline.table.deadlines import WARN_AT
from driftline.table.messages import HUMAN
from driftline.table.sitting import Sitting

UNSEEN_SECONDS = 60.0

Duty = Literal["time-out", "warn", "call"]


class Wait(Struct):
    """A prompt, or a request for an undo, that waits for a seat. `allowed` is its deadline, in seconds.

    `seen` has the members of its crew who have looked. `called` says that its minute is up, and dealt with.
    """

    seat: str
    since: float
    allowed: float | None = None
    seen: frozenset[str] = frozenset()
    called: bool = False
    warned: bool = False

    def left(self, now: float) -> float | None:
        return None if self.allowed is None else max(0.0, self.since + self.allowed - now)

    def duties(self) -> dict[Duty, float]:
        """When each falls due. Of those that are due, the first matters most."""
        return {
            "time-out": self.since + self.allowed if self.allowed else inf,
            "warn": self.since + self.allowed * WARN_AT if self.allowed and not self.warned else inf,
            "call": inf if self.called else self.since + UNSEEN_SECONDS,
        }

    def due(self) -> float:
        return min(self.duties().values())


def undo_key(sitting: Sitting, seat: str) -> str | None:
    """Names the request for an undo that the seat has still to answer, if there is one."""
    undo = sitting.seating.undo
    if undo is None or seat in undo.agreed or seat not in sitting.seating.deciders():
        return None
    return f"{seat}.{sitting.seating.rewinds}.undo.{undo.turn}"


def waits_of(sitting: Sitting, known: dict[str, Wait], now: float) -> dict[str, Wait]:
    """By prompt id. Those that are `known` go on, but a deadline of another length starts their time again."""
    seating, waits = sitting.seating, {}
    for seat in (seat for seat, player in seating.players.items() if player == HUMAN):
        # Nothing can stand in for a referee's judgement.
        allowed = seating.deadline.seconds if seating.deadline and seat != REFEREE else None
        for key, limit in ((sitting.prompt_id(seat), allowed), (undo_key(sitting, seat), None)):
            if key is not None:
                wait = known.get(key) or Wait(seat, now, limit)
                waits[key] = wait if wait.allowed == limit else replace(wait, since=now, allowed=limit, warned=False)
    return waits


def is_unseen(sitting: Sitting, key: str, wait: Wait) -> bool:
    """In a crew, by anybody whose answer is wanted."""
    if wait.seat not in sitting.seating.crews or key != sitting.prompt_id(wait.seat):
        return not wait.seen
    watch = sitting.watch(wait.seat)
    return not wait.seen >= {*watch.awaited()}


def pack_waits(waits: dict[str, Wait], now: float) -> bytes:
    """Times are stored as counted from now, so that none passes until they are unpacked."""
    return json.encode(_shifted(waits, -now))


def unpack_waits(body: bytes, now: float) -> dict[str, Wait]:
    return _shifted(json.decode(body, type=dict[str, Wait]), now)


def _shifted(waits: dict[str, Wait], by: float) -> dict[str, Wait]:
    return {key: replace(wait, since=wait.since + by) for key, wait in waits.items()}
