"""A game as it is stored and exported. What the rules made is kept as JSON, unread."""

from typing import Annotated

from msgspec import Meta, Raw, Struct

Count = Annotated[int, Meta(ge=0, le=2**53)]
Id = Annotated[str, Meta(pattern=r"\A[0-9a-f]{12}\Z")]


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class GameRecord(Record, frozen=True, kw_only=True):
    id: Id
    kind: str
    title: str
    owner: Id | None
    created: Count
    revision: Count
    turn: Count
    over: bool
    secret: bytes
    seating: Raw
    state: Raw


class StepRecord(Record, frozen=True):
    """One order or command, with its rolls and what truly happened."""

    revision: Count
    undone: bool
    body: Raw


class FeedRecord(Record, frozen=True):
    """One thing that a seat was told: by the game, or in a `notice` by the table."""

    seat: str
    cursor: Count
    notice: bool
    undone: bool
    body: Raw


class TurnRecord(Record, frozen=True):
    """A turn's first state, and how far each seat's feed had got."""

    turn: Count
    revision: Count
    cursors: dict[str, Count]
    state: Raw


class ReceiptRecord(Record, frozen=True):
    seat: str
    key: str
    digest: str
    cursor: Count


class Change(Record, frozen=True):
    """A game's new head and the rows that come with it."""

    game: GameRecord
    steps: tuple[StepRecord, ...] = ()
    feeds: tuple[FeedRecord, ...] = ()
    turns: tuple[TurnRecord, ...] = ()
    receipts: tuple[ReceiptRecord, ...] = ()


# The tables that hold a game's rows. The portable file and `Change` use the same names.
ROWS: dict[str, type[Record]] = {
    "steps": StepRecord,
    "feeds": FeedRecord,
    "turns": TurnRecord,
    "receipts": ReceiptRecord,
}
