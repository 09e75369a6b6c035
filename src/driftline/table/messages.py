"""What the table itself says and is told, whatever the game."""

from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Raw, Struct, json

from driftline.core.game import REFEREE, Message, Result
from driftline.core.jsonable import to_json
from driftline.store.records import Count
from driftline.table.crew import Crew, CrewFacts

HUMAN = "human"
# Who sends the order of a seat whose time has run out, and what it sends if no bot stands in.
DEADLINE = "deadline"
DEFAULT = "default"
LONGEST_DEADLINE_HOURS = 365 * 24

_TOP_LEVEL = json.Decoder(dict[str, Raw])


def whose(seat: str) -> str:
    return "the referee" if seat == REFEREE else f"side {seat}"


class Undo(Message, frozen=True, tag="undo"):
    """Ask for, or agree to, a rewind to the start of a turn. With no turn: the one asked for, or else this one."""

    turn: Count | None = None


class RefuseUndo(Message, frozen=True, tag="refuse-undo"):
    """Refuse, or withdraw, the undo that was asked for."""


class HandOver(Message, frozen=True, tag="hand-over"):
    """The referee gives a side to a bot, or back to `human`."""

    seat: str
    player: str


class PlayDefault(Message, frozen=True, tag="play-default"):
    """The referee answers for an absent player. Given a `prompt`, only if that one is still open."""

    seat: str
    prompt: str | None = None


TableCommand = Undo | RefuseUndo | HandOver | PlayDefault


class Say(Message, frozen=True, forbid_unknown_fields=True, tag="say"):
    """Talk to the table, or to your own side. The referee hears both, and may talk to one `seat` alone."""

    text: str
    to: Literal["table", "side"] = "table"
    seat: str | None = None


class Talk(Struct, frozen=True):
    """The seat that spoke, and those that it spoke `to`; with none, the table. `name` is who of its crew it was."""

    seat: str
    to: tuple[str, ...] = ()
    name: str = ""


class Notice(Message, frozen=True, tag="table", omit_defaults=True):
    """The table's own entry in a feed. After a rewind, the seat's reports past `undone_after` no longer stand.

    A `quiet` one is a crew's small talk, which need interrupt nobody. With `talk`, a person said it.
    `lapsed` says that a deadline answers the open prompt.
    """

    text: str
    undone_after: int | None = None
    quiet: bool = False
    talk: Talk | None = None
    lapsed: bool = False


class Deadline(Struct, frozen=True, forbid_unknown_fields=True):
    """How long each decision may take. `then` is `default`, or the bot that stands in for that one decision."""

    hours: Annotated[float, Meta(gt=0, le=LONGEST_DEADLINE_HOURS)]
    then: str = DEFAULT

    @property
    def seconds(self) -> float:
        return self.hours * 3600


class PendingUndo(Struct, frozen=True):
    turn: Count
    agreed: tuple[str, ...]


class Rematch(Struct, frozen=True):
    """The game that follows a finished one. `seats` gives each old seat its new one."""

    game: str
    seats: dict[str, str]


class Seating(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """All that the table keeps beside the game's own state. `roles` maps a role in the owning document to a seat.

    `hot_seat` says that its people share one screen. `crews` has the seats whose people are at stations.
    A game that is not `listed` stays out of the lobby. One that is not `on_record` is somebody else's, or imported.
    `series` counts the rematches that seats have started since the host last started one, and `family` is the
    game that the host started, from which seats came to this one by retries and rematches.
    `habits` has, as plain JSON, the command that gives a side its person's standing orders back from a bot.
    """

    players: dict[str, str]
    cursors: dict[str, Count]
    roles: dict[str, str] = {}
    seeded: bool = False
    # For a practice game that began at a turn of another: the game that was first played.
    branch_of: str | None = None
    rewinds: Count = 0
    first_turn: Count = 0
    undo: PendingUndo | None = None
    deadline: Deadline | None = None
    result: Result | None = None
    hot_seat: bool = False
    crews: dict[str, Crew] = {}
    listed: bool = True
    on_record: bool = True
    rematch: Rematch | None = None
    series: Count = 0
    family: str | None = None
    habits: dict[str, Any] = {}

    def is_sealed(self, owner: str | None) -> bool:
        """A game that belongs to a document and has no referee: nobody may ever see its truth, or take it back."""
        return bool(owner) and REFEREE not in self.players

    def deciders(self) -> tuple[str, ...]:
        """The seats whose consent an undo needs. Bots always consent."""
        if REFEREE in self.players:
            return (REFEREE,)
        return tuple(seat for seat, player in self.players.items() if player == HUMAN)


class Facts(Struct, frozen=True, kw_only=True):
    """What a seat may know of the table. Only the referee has `awaited`: each awaited seat's prompt id.

    `seconds_left` is for the seat's own open decision, under the `deadline`.
    """

    kind: str
    title: str
    seat: str
    players: dict[str, str]
    referee: bool
    bots: tuple[str, ...]
    first_turn: int
    rewinds: int
    undo: PendingUndo | None
    awaited: dict[str, str] | None
    deadline: Deadline | None = None
    seconds_left: int | None = None
    owner: str | None = None
    hot_seat: bool = False
    crew: CrewFacts | None = None
    listed: bool = True
    rematch: Rematch | None = None


class Seen(NamedTuple):
    """One seat's view at one moment, with the table's part of it."""

    view: Any
    cursor: int
    prompt_id: str | None
    seeded: bool
    facts: Facts

    def fields(self) -> dict[str, Any]:
        """The view as the API gives it, ready for `to_json`."""
        view, prompt = self.view, self.view.prompt
        if prompt is not None:
            prompt = _fields(prompt) | {"id": self.prompt_id, "kind": prompt.kind, "default": prompt.default}
        ours = {"cursor": self.cursor, "seeded": self.seeded, "table": self.facts}
        return {**_fields(view), "turn": view.turn, "over": view.over, "prompt": prompt, **ours}


def _fields(value: object) -> dict[str, Raw]:
    """A struct's JSON, opened one level only."""
    return _TOP_LEVEL.decode(to_json(value))


class FeedEntry(NamedTuple):
    """An entry of a seat's feed: one of the game's reports, or a `Notice`."""

    cursor: int
    report: Any


class Receipt(Struct, frozen=True):
    """It is saved. `cursor` is where the sender's own feed stood just before.

    Where it stood afterwards would say whether any other seat had still to decide.
    """

    cursor: int


class Logged(Struct, frozen=True, kw_only=True):
    """A step of the true record. `by` is who sent it: the seat, the referee, the host, a deadline or a bot.

    When play runs on into a new turn, that turn has a step of its own, with nothing `sent`.
    """

    turn: int
    seat: str
    by: str
    sent: Any
    rolls: tuple[tuple[str, tuple[int, ...]], ...] = ()
    events: tuple[Any, ...] = ()
