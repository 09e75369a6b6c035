"""What people say to each other. It is a notice in each hearer's feed, so no game ever learns of it."""

import time
from collections.abc import Callable, Sequence
from math import ceil

from msgspec.structs import replace

from driftline.core.errors import IllegalError, MalformedError, TooManyError, pick
from driftline.core.game import REFEREE
from driftline.core.text import printable
from driftline.store.records import FeedRecord
from driftline.table.codec import decode, encode
from driftline.table.crew import SEAT_HOLDER
from driftline.table.messages import Logged, Notice, Say, Talk
from driftline.table.revision import NextRevision
from driftline.table.sitting import Sitting

LONGEST_MESSAGE = 500
MESSAGES_A_MINUTE = 20
_MINUTE = 60
_MOST_SPEAKERS = 10_000
_LEFT_OUT = "(Left out of this copy.)"


class Pace:
    """Each speaker has a rate of their own. One that was shared would tell of talk that they cannot hear."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._spoke: dict[tuple[str, ...], list[float]] = {}

    def spend(self, *speaker: str) -> None:
        now = self._clock()
        lately = [then for then in self._spoke.get(speaker, ()) if now - then < _MINUTE]
        if len(lately) >= MESSAGES_A_MINUTE:
            wait = ceil(lately[0] + _MINUTE - now)
            raise TooManyError(f"The limit is {MESSAGES_A_MINUTE} messages a minute. Send it again in {wait} s.")
        if len(self._spoke) > _MOST_SPEAKERS:
            self._spoke.clear()
        self._spoke[speaker] = [*lately, now]


def say(revision: NextRevision, seat: str, by: str, member: str, said: Say) -> None:
    """`by` differs from `seat` when the referee speaks while looking through that seat's eyes."""
    sitting, text = revision.before, printable(" ".join(said.text.split())).strip()
    if not text:
        raise MalformedError("The message is empty.")
    if len(text) > LONGEST_MESSAGE:
        raise MalformedError(f"A message may have {LONGEST_MESSAGE} characters, and this has {len(text)}.")
    talk, crew = Talk(by, _addressed(sitting, seat, by, said)), sitting.seating.crews.get(by)
    named = replace(talk, name=crew.name_of(member)) if crew and (member != SEAT_HOLDER or talk.to) else talk
    for hearer in sitting.seating.players:
        # Stations are a side's own business, and their names can give its ships away.
        if hearer in (by, REFEREE):
            revision.tell(hearer, Notice(text, quiet=True, talk=named))
        elif not talk.to or hearer in talk.to:
            revision.tell(hearer, Notice(text, quiet=True, talk=talk))


def _addressed(sitting: Sitting, seat: str, by: str, said: Say) -> tuple[str, ...]:
    if said.seat is not None:
        if by != REFEREE:
            raise IllegalError("Only the referee may choose a seat to talk to.")
        return (pick(said.seat, [each for each in sitting.seating.players if each != REFEREE], "seat"),)
    if said.to == "table":
        return ()
    if seat == REFEREE:
        raise IllegalError("The referee has no side. Name the `seat` to talk to.")
    team = sitting.kind.team(sitting.view(seat))
    return tuple(each for each in sitting.seating.players if each == seat or each in team)


def talk_in(report: object) -> Talk | None:
    return report.talk if isinstance(report, Notice) else None


def only_talk(records: Sequence[FeedRecord]) -> bool:
    return bool(records) and all(record.notice and decode(record.body, Notice).talk for record in records)


def is_talk(step: Logged) -> bool:
    return isinstance(step.sent, dict) and step.sent.get("kind") == "say"


def hushed(record: FeedRecord) -> FeedRecord:
    """Without the words of a side's own talk."""
    if record.notice and (notice := decode(record.body, Notice)).talk and notice.talk.to:
        return replace(record, body=encode(replace(notice, text=_LEFT_OUT)))
    return record
