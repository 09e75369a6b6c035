"""The people who share a seat, as they are stored, and what they say to each other."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from driftline.core.game import Message
from driftline.store.records import Count

# The member who holds the seat's own link. It may always do all that the seat may.
SEAT_HOLDER = ""

Key = Annotated[str, Meta(max_length=200)]
Coordinate = Annotated[int, Meta(ge=-(10**6), le=10**6)]


class Member(Struct, frozen=True):
    name: str
    stations: tuple[str, ...] = ()


class Pointer(Struct, frozen=True):
    at: tuple[Coordinate, Coordinate]
    turn: Count


class Part(Struct, frozen=True):
    """What these stations have answered to a prompt that they share with others. `order` is plain JSON."""

    stations: tuple[str, ...]
    order: Any


class Crew(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A member's key is their role in the owning document, or else the station that their link was made for.

    `parts` and `taken` belong to the prompt with the id `prompt`, and mean nothing once another is open.
    """

    members: dict[str, Member] = {}
    commander: str = SEAT_HOLDER
    pointers: dict[str, Pointer] = {}
    prompt: str | None = None
    parts: tuple[Part, ...] = ()
    taken: bool = False

    def held_by(self, member: str) -> tuple[str, ...]:
        return self.members[member].stations if member in self.members else ()

    def held(self) -> set[str]:
        return {station for member in self.members.values() for station in member.stations}

    def commands(self, member: str) -> bool:
        return member in (self.commander, SEAT_HOLDER)

    def name_of(self, member: str) -> str:
        """Somebody who joined the document after the game began is known only by their role."""
        if member in self.members:
            return self.members[member].name
        return member.replace("-", " ").capitalize() or "Skipper"


class CrewFacts(Struct, frozen=True, kw_only=True):
    """What a member may know of their own crew, and all are told alike but for `you` and `answering`.

    `awaited` has each member whose answer is wanted, with the stations that it is for. `answering` is the stations
    that the view's prompt is cut down to, if it is shared. `prompt` is the id of the seat's whole prompt, and
    `deciding` its kind.
    """

    you: str
    commander: str
    members: dict[str, Member]
    stations: dict[str, str]
    pointers: dict[str, Pointer]
    prompt: str | None
    deciding: str | None
    awaited: dict[str, tuple[str, ...]]
    answering: tuple[str, ...] | None

    @property
    def commanding(self) -> bool:
        return self.you in (self.commander, SEAT_HOLDER)


class Point(Message, frozen=True, tag="point"):
    """Show the crew a place on the map, until the next turn is over. With none, stop pointing."""

    at: tuple[Coordinate, Coordinate] | None = None


class TakeOver(Message, frozen=True, tag="take-over"):
    """Whoever commands is asked all that is still unanswered of this prompt."""

    prompt: Key


class TakeCommand(Message, frozen=True, tag="take-command"):
    """Any member may, so that a commander who has gone cannot stall the game. The crew is told."""


class Assign(Message, frozen=True, tag="assign"):
    """Give a station to a member, or with none leave it to whoever commands."""

    station: Key
    member: Key = SEAT_HOLDER


CrewCommand = Point | TakeOver | TakeCommand | Assign
