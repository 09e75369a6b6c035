"""What a table needs of a game, whatever is played on it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from driftline.core.dice import Dice
from driftline.core.stations import Stations

# The seat that sees everything. A game has it only if its set-up asks for one.
REFEREE = "referee"

Finish = Literal["won", "drawn", "lost"]


class Message(Struct, frozen=True, gc=False, tag_field="kind"):
    """An order, command, prompt, report or event. Each subclass states its `tag`, because tags are stored.

    Frozen data cannot form a cycle, so the structs that are made most often are kept from the garbage collector.
    """

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Result(Struct, frozen=True, omit_defaults=True):
    """How a game ended. No winners is a draw, in which the sides that are `behind` have no share."""

    winners: tuple[str, ...]
    reason: str
    behind: tuple[str, ...] = ()

    def finish_of(self, side: str) -> Finish:
        if side in self.winners:
            return "won"
        return "lost" if self.winners or side in self.behind else "drawn"


class Prompt(Protocol):
    @property
    def number(self) -> int:
        """Counts this seat's prompts alone, so it says nothing of any other seat."""

    @property
    def kind(self) -> str: ...

    @property
    def default(self) -> Message:
        """An order that is always legal, and as safe as the seat knows how."""


class View(Protocol):
    """All that one seat has been told. It stays the same size however long the game runs."""

    @property
    def turn(self) -> int: ...

    @property
    def over(self) -> bool: ...

    @property
    def prompt(self) -> Prompt | None: ...


StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT", bound=View)
SetupT = TypeVar("SetupT", contravariant=True)


class TurnStart(Struct, Generic[StateT], frozen=True):
    """The state before anything of a turn is done, and how many of a step's events and reports came before it."""

    state: StateT
    events: int
    reports: Mapping[str, int]


class Step(Struct, Generic[StateT], frozen=True):
    """The new state, what truly happened, and what each seat is told of it.

    A game that can run through whole turns in one step gives `turn_starts`, so that an undo can stop at any of them.
    """

    state: StateT
    events: Sequence[Message]
    reports: Mapping[str, Sequence[Message]]
    turn_starts: Sequence[TurnStart[StateT]] = ()


class Types(NamedTuple):
    """The types, or unions of `Message` types, that a game's JSON decodes to."""

    setup: Any
    state: Any
    view: Any
    order: Any
    command: Any
    report: Any


class Game(Protocol[SetupT, StateT, ViewT]):
    """Pure rules. A refusal raises a `DriftlineError` that depends only on what the seat knows."""

    @property
    def kind(self) -> str: ...

    @property
    def types(self) -> Types: ...

    def start(self, setup: SetupT, dice: Dice) -> Step[StateT]: ...

    def apply(self, state: StateT, seat: str, order: Any, dice: Dice) -> Step[StateT]:
        """Answer the seat's open prompt."""

    def command(self, state: StateT, seat: str, command: Any, dice: Dice) -> Step[StateT]:
        """Do something that needs no prompt: standing orders, surrender, a referee's override."""

    def rewind(self, state: StateT, start: StateT, dice: Dice) -> Step[StateT]:
        """Play on from an earlier turn's `start`, keeping how each seat has since chosen to play."""

    def seats(self, state: StateT) -> tuple[str, ...]: ...

    def view(self, state: StateT, seat: str) -> ViewT:
        """The fold of every report that the seat has had. The state keeps it, so this runs no rules."""

    def fold(self, view: ViewT | None, report: Any) -> ViewT:
        """Add one report to a view. A seat's first report starts from None."""

    def turn(self, state: StateT) -> int: ...

    def result(self, state: StateT) -> Result | None: ...


class Bot(Protocol):
    def order(self, view: Any) -> Message:
        """Answer `view.prompt`. The view is all that a bot is ever given."""


class Kind(NamedTuple):
    """A game and the bots that play it. A bot is made from its name and a seed of its own.

    With `stations`, a crew can share a seat. `team` gives, from a seat's view, the other seats on its side.
    `bare` gives an order without anything that would outlast its decision, for a bot that stands in for a person.
    `habits` gives the command that would put back a view's standing orders, and with no view the usual ones.
    """

    game: Game[Any, Any, Any]
    bots: tuple[str, ...]
    make_bot: Callable[[str, int], Bot]
    stations: Stations | None = None
    team: Callable[[Any], Collection[str]] = lambda view: ()
    bare: Callable[[Message], Message] = lambda order: order
    habits: Callable[[Any], Message | None] = lambda view: None
