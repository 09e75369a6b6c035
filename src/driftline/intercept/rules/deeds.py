"""What every kind of goal has in common.

A goal is judged on `Deeds` alone. The referee fills them from the truth and a page from one seat's view.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple

from msgspec import Struct

from driftline.intercept.rules.design import Design
from driftline.intercept.rules.grid import Square, distance, square_name
from driftline.intercept.rules.movement import Ending
from driftline.intercept.rules.scenario import Aim, GoalKind
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.space import Body, Space
from driftline.intercept.rules.tables import Rules

# How a goal wins: as soon as it is met, by the most points, or at the turn limit by the most turns or by lasting out.
Wins = Literal["at-once", "on-points", "on-turns", "by-lasting"]


class Deeds(NamedTuple):
    """What one side has done."""

    ships: Sequence[Ship]
    turns_left: int
    # Turns ended in the zone.
    held: int
    # Its own prizes that have landed safely, and enemies that it has docked with or put out of the fight.
    delivered: int
    boarded: int
    put_out: int
    # Turns that have ended.
    turn: int = 0
    # What a goal that names another side's ship is judged on. A page has none of it, and is told its progress.
    others: Sequence[Ship] = ()
    tracking: Collection[str] = ()
    docked_with: Collection[str] = ()


class Progress(Struct, frozen=True, gc=False):
    """The steps of a goal that are done, and the turns counted towards the next."""

    step: int = 0
    turns: int = 0


BEGUN = Progress()
# The `ship` of these is what they are done to. That of any other is the ship that must do it.
OF_OTHERS: frozenset[GoalKind] = frozenset({"board", "track", "put-out", "protect"})


class Zone(NamedTuple):
    centre: Square
    radius: int
    name: str = ""

    def holds(self, square: Square) -> bool:
        return distance(square, self.centre) <= self.radius


class Meaning(NamedTuple):
    """What a move means for a goal."""

    helps: bool
    text: str
    # Where the ship would fly next no longer matters.
    final: bool = False


def may_name_ship(kind: str, *, own: bool) -> bool:
    """Whether a goal of that kind can be about a ship of its own side, or of another."""
    return kind == "protect" or own != (kind in OF_OTHERS)


def down_safely(ship: Ship) -> bool:
    return ship.fighting and ship.course.landed is not None and not ship.record.crashed


def got_away(ship: Ship) -> bool:
    return ship.record.gone in ("escaped", "jumped")


def beaten(ship: Ship) -> bool:
    return not (ship.in_play or got_away(ship))


def known_as(design: Design) -> str:
    """What a goal calls another side's ship, whose name is never told."""
    return f"the {design.name.replace('-', ' ')}"[:80]


class GoalRule(ABC):
    wins: ClassVar[Wins] = "at-once"

    def __init__(self, goal: Aim, rules: Rules, space: Space, made: Progress = BEGUN) -> None:
        self.goal, self.rules, self.space, self.made = goal, rules, space, made

    @property
    def steps(self) -> Sequence["GoalRule"]:
        return (self,)

    @property
    def now(self) -> "GoalRule":
        """The step in hand."""
        return self

    @property
    def body(self) -> Body | None:
        return next((body for body in self.space.bodies if body.name == self.goal.body), None)

    def set_for(self, ship: Ship) -> bool:
        """This ship of the side's own is one that can do it."""
        return self.goal.ship in (None, ship.name) or self.goal.kind in OF_OTHERS

    @property
    def boards(self) -> bool:
        """Docking with an enemy counts, so a beaten ship is worth more than a destroyed one."""
        return False

    @abstractmethod
    def text(self) -> str:
        """What the side is to do."""

    @abstractmethod
    def progress(self, deeds: Deeds) -> str:
        """How far it has got, in a few words."""

    @abstractmethod
    def outcome(self, deeds: Deeds) -> str:
        """What it did, to follow the side's title in a result."""

    def met(self, deeds: Deeds) -> bool:
        return any(got_away(ship) and self.met_by_leaving(ship) for ship in deeds.ships)

    def met_by_leaving(self, ship: Ship) -> bool:
        return False

    def score(self, deeds: Deeds) -> int:
        return 0

    def zone(self) -> Zone | None:
        """The squares that it names."""
        return None

    def counts(self, deeds: Deeds) -> int:
        """The turns counted towards it, now that another has ended."""
        return 0

    def meaning(self, ship: Ship, ending: Ending) -> Meaning | None:
        """`ship` is as a move with this ending would leave it."""
        return None

    def obstacle(self, deeds: Deeds) -> str | None:
        """What now stands between the side and this goal, however it flies."""
        return None

    def why_impossible(self, ships: Sequence[Ship]) -> str | None:
        """What is wrong with a scenario that sets it."""
        return None


class Placed(GoalRule):
    """A goal that is about a zone, a square or a body: the first body, if it names none."""

    def zone(self) -> Zone:
        return self._zone

    @cached_property
    def _zone(self) -> Zone:
        goal = self.goal
        if isinstance(goal.at, tuple):
            return Zone(goal.at, goal.within, goal.zone or square_name(goal.at, self.space.sheet))
        body = self.body or self.space.bodies[0]
        return Zone(body.at, goal.within, body.name)
