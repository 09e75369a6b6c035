"""What the table says of a game as a whole."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.game import Result
from driftline.store.errors import DamagedError
from driftline.store.records import GameRecord
from driftline.table.codec import decode
from driftline.table.messages import Deadline, FeedEntry, Logged, Rematch, Seating


class Started(NamedTuple):
    """A new game, and a token for each seat that a person plays. `crew` has one for each member of a crew."""

    id: str
    tokens: dict[str, str]
    hot_seat: bool
    crew: Mapping[str, str] = MappingProxyType({})


class Summary(Struct, frozen=True):
    """What the host may know of a game. Who is awaited is no part of it."""

    id: str
    kind: str
    title: str
    owner: str | None
    created: int
    turn: int
    over: bool
    deadline: Deadline | None
    players: dict[str, str]
    seeded: bool
    result: Result | None
    hot_seat: bool
    listed: bool
    rematch: Rematch | None


class History(NamedTuple):
    """A finished game's whole record, less talk and what was undone.

    `states` has each turn's first state, then the last.
    """

    feeds: dict[str, list[FeedEntry]]
    steps: list[Logged]
    states: list[Any]


def legible(head: GameRecord) -> tuple[GameRecord, Seating]:
    """For a list of all games. A damaged one has no seats, and stays in it so that it can be deleted."""
    try:
        return head, decode(head.seating, Seating)
    except DamagedError:
        return replace(head, title=f"{head.title} (damaged)"), Seating(players={}, cursors={})


def summarise(head: GameRecord) -> Summary:
    head, seating = legible(head)
    facts = (head.id, head.kind, head.title, head.owner, head.created, head.turn, head.over, seating.deadline)
    return Summary(
        *facts, seating.players, seating.seeded, seating.result, seating.hot_seat, seating.listed, seating.rematch
    )
