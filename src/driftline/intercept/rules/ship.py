"""A ship in play. Its course and stance are what a track shows; the rest is known only to its side."""

from typing import Annotated, Literal, Protocol

from msgspec import Meta, Struct, field

from driftline.intercept.rules.design import Crew, Design, full_load, hydrogen_tank
from driftline.intercept.rules.grid import ZERO, Facing, Square, Vector, length
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import (
    DISABLED,
    Count,
    Degree,
    Face,
    Level,
    Name,
    Percent,
    WeaponKind,
)

Gone = Literal["destroyed", "escaped", "adrift", "jumped"]
Out = Literal["surrendered", "dead", "crippled"]


class Course(Struct, frozen=True, gc=False, kw_only=True):
    """Where a move ended, and how."""

    at: Square
    vector: Vector = ZERO
    facing: Facing = "n"
    rolled: bool = False
    # Floating counts.
    thrusting: bool = False
    braking: bool = False
    landed: Face | None = None
    docked: bool = False
    jumping: bool = False
    # A station that keeps its square, or a ship docked with one: gravity does not move it.
    anchored: bool = False
    # The turn of that move.
    turn: int = 0

    @property
    def last(self) -> Square:
        return self.at[0] - self.vector[0], self.at[1] - self.vector[1]

    @property
    def drifting(self) -> bool:
        return not (self.thrusting or self.braking)


class Stance(Struct, frozen=True, gc=False, kw_only=True, forbid_unknown_fields=True):
    popped_in: bool = False
    power: bool = True
    # Out, to shed heat. Only with the power off.
    radiators: bool = False


class Helm(Struct, frozen=True, gc=False, kw_only=True):
    """What this turn's Helm step settled."""

    result: Degree = "fair"
    steps: Count = 0
    drag: Count = 0
    jump: bool = False


class Leg(Struct, frozen=True, gc=False, kw_only=True):
    """The private side of the latest move."""

    drift: Square = ZERO
    thrust: Vector = ZERO
    # After a second turn, in split movement.
    second_thrust: Vector = ZERO
    floating: bool = False
    steps: Count = 0
    # The stance that was ordered, which returns when a damaged plant works again.
    ordered: Stance = Stance()
    # Power was switched on in this move, and works from the next.
    warming: bool = False
    # The two squares before this one, oldest first.
    trail: tuple[Square, ...] = ()

    @property
    def g(self) -> int:
        """The thrust used."""
        return length(self.thrust) + length(self.second_thrust)


class Wound(Struct, frozen=True, gc=False):
    level: Level = "none"
    continuing: bool = False
    rigged: bool = False


class Damage(Struct, frozen=True, gc=False, kw_only=True):
    """The level of each location, kept in step with `parts` by `damage.with_wound`.

    A part is a location, or one of a converted ship's hull sections, such as `front-3`.
    """

    hull: Level = "none"
    crew: Level = "none"
    core: Level = "none"
    surface: Level = "none"
    power: Level = "none"
    thrust: Level = "none"
    parts: dict[str, Wound] = field(default_factory=dict)

    # Its dict has no hash, so a cache knows it by identity.
    __hash__ = object.__hash__


class Stores(Struct, frozen=True, gc=False, kw_only=True):
    # One count for each weapon on the card.
    ammunition: tuple[Count, ...]
    reaction_mass: Annotated[int, Meta(ge=0, le=1_000_000)]
    hydrogen: Percent
    water: Percent = 0.0
    ammonia: Percent = 0.0
    methane: Percent = 0.0


class Duty(Struct, frozen=True, gc=False, kw_only=True):
    """What has been used up this turn."""

    pool: Count = 0
    weapons: tuple[int, ...] = ()
    sensed: bool = False
    fought: bool = False
    fought_last_turn: bool = False


class Record(Struct, frozen=True, gc=False, kw_only=True):
    # Off the map.
    gone: Literal[Gone, "aboard"] | None = None
    # The id of the ship that it is aboard, or last was.
    carrier: str | None = None
    # Out of the fight, and still on the map.
    out: Out | None = None
    crashed: bool = False
    # An unmanned ship that began this turn with no friend in range.
    uncontrolled: bool = False
    helpless_turns: Count = 0
    jump_turns: Count = 0
    skimmed: Annotated[float, Meta(ge=0)] = 0
    # Hydrogen that its own machines made.
    converted: Annotated[float, Meta(ge=0)] = 0
    # The level of each hit on the Crew, for a campaign with named characters aboard.
    crew_hits: tuple[Level, ...] = ()

    @property
    def charted(self) -> bool:
        """It is on the map, or its wreck is."""
        return self.gone in (None, "destroyed")


FRESH = Duty()


class Ship(Struct, frozen=True, gc=False, kw_only=True):
    id: str
    side: str
    name: Name
    design: Design
    crew: Crew
    course: Course
    stance: Stance = Stance()
    helm: Helm = Helm()
    leg: Leg = Leg()
    damage: Damage = field(default_factory=Damage)
    stores: Stores
    duty: Duty = FRESH
    record: Record = Record()
    # It hands over hydrogen to any ship that docks with it.
    sells: bool = False
    # Some other side tracks it.
    tracked: bool = False

    @property
    def fighting(self) -> bool:
        return not (self.record.gone or self.record.out)

    @property
    def aboard(self) -> bool:
        """In a carrier's hangar: off the map, but not lost."""
        return self.record.gone == "aboard"

    @property
    def in_play(self) -> bool:
        """In the fight, or in a hangar from which it could join it."""
        return self.record.gone in (None, "aboard") and not self.record.out

    @property
    def crewed(self) -> bool:
        """Someone can pilot, scan and shoot, from aboard or from a friend."""
        record = self.record
        return not (record.gone or record.out or record.uncontrolled or self.damage.crew in DISABLED)

    @property
    def powered(self) -> bool:
        return self.stance.power and not self.leg.warming


class Volley(Struct, frozen=True, gc=False, kw_only=True):
    """Regular or Cruise missiles in flight."""

    id: str
    side: str
    ship: str
    # The launchers, by their place on the card: one missile came from each.
    weapons: tuple[int, ...]
    missile: WeaponKind
    cold: bool
    course: Course
    # G used in the latest move.
    thrust: int
    endurance: int
    # The track that it steers for by itself.
    home: str | None = None
    tracked: bool = False


class Seen(Protocol):
    """A ship as much as a track shows it. Rules that take this cannot read a secret."""

    @property
    def design(self) -> Design: ...

    @property
    def course(self) -> Course: ...

    @property
    def stance(self) -> Stance: ...


def popped_in(ship: Seen) -> bool:
    return ship.stance.popped_in or ship.course.braking


def full_stores(rules: Rules, design: Design) -> Stores:
    return Stores(
        ammunition=tuple(full_load(rules, weapon) for weapon in design.weapons),
        reaction_mass=design.drive.reaction_mass,
        hydrogen=hydrogen_tank(rules, design),
    )


def volley_name(volley_id: str) -> str:
    """As the chart labels it: without its side."""
    return volley_id.rpartition(":")[2]
