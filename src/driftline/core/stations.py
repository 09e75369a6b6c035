"""What a table needs of a game in which several people can share a seat, each at a station of their own."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, Protocol


class Call(NamedTuple):
    """The stations that a prompt is for. If it is `shared` each has a part of the answer; otherwise any one gives it.

    With none, it is for whoever commands.
    """

    stations: tuple[str, ...] = ()
    shared: bool = False


class Stations(Protocol):
    """Each is a function of one seat's view, so none can tell a crew more than its seat knows."""

    def titles(self, view: Any) -> dict[str, str]:
        """The seat's stations by key, each as a sentence would name it: "the pilot"."""

    def call(self, view: Any) -> Call:
        """Of the view's open prompt."""

    def part(self, view: Any, stations: Collection[str], given: Sequence[Any]) -> Any:
        """The view with a shared prompt cut down to these stations, after the parts that are `given` already."""

    def cut(self, view: Any, stations: Collection[str], order: Any) -> Any:
        """These stations' part of an answer to the whole of a shared prompt."""

    def joined(self, view: Any, parts: Sequence[Any]) -> Any:
        """One order from the parts of a shared prompt. It is refused if they cannot all be carried out."""

    def needs(self, view: Any, sent: Any) -> Sequence[Call]:
        """All that an order or a command draws on, besides the prompt that it answers."""

    def manning(self, view: Any, held: Collection[str]) -> Any | None:
        """The command, if one is needed, that has the game ask these stations what it would otherwise settle itself."""

    def place(self, view: Any, at: tuple[int, int]) -> str:
        """The name of a place that is pointed at. It is refused if there is none."""
