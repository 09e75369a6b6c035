"""The stored document. It has two halves: the `Party` is all that the players know, and the `Screen` is the referee's.

Each half has its own ids, journal and counters, and nothing in the party names anything behind the screen.
"""

from typing import Annotated, Literal

from msgspec import Meta, field

from driftline.campaign.state.actions import Move
from driftline.campaign.state.adventure import Adventure, Bookmark
from driftline.campaign.state.business import Business, LedgerLine, Load
from driftline.campaign.state.calls import Call
from driftline.campaign.state.career import Career
from driftline.campaign.state.stored import Seconds, Stored
from driftline.campaign.state.tables import CampaignRules
from driftline.core.working import Working
from driftline.intercept.rules.design import Card
from driftline.intercept.rules.grid import Square
from driftline.intercept.rules.ship import Damage, Stores
from driftline.intercept.rules.terms import Feed, Level, Name, Percent, Store
from driftline.personal.micro.arms import Natural
from driftline.personal.micro.characters import Goal, Traits
from driftline.personal.rules import Body, System
from driftline.personal.strangers.making import Group
from driftline.shipyard.specification import Specification
from driftline.voyage.jump_routes import Source
from driftline.voyage.misjump import Fate
from driftline.voyage.refuelling import Method
from driftline.voyage.routes import Trip
from driftline.voyage.system import System as Orbits
from driftline.voyage.worlds import World

VERSION = 2

MOST_PLAYERS = 24
MOST_CHARACTERS = 500
MOST_SHIPS = 200
MOST_TEMPLATES = 100
MOST_WORLDS = 20_000
# Of one planet.
MOST_SATELLITES = 6
MOST_ENTRIES = 20_000
LONGEST_NOTE = 10_000


class Character(Stored, frozen=True, kw_only=True):
    """`player` is a role, or empty for someone whom no player plays. Micro uses `traits`, and Classic `skills`."""

    id: str
    name: str
    body: Body
    player: str = ""
    traits: Traits = Traits()
    upp: str = ""
    skills: dict[str, int] = {}
    weapons: tuple[str, ...] = ()
    armor: tuple[str, ...] = ()
    # Only a creature has one.
    natural: Natural | None = None
    gear: str = ""
    credits: int = 0
    species: str = "Human"
    service: str = ""
    goals: tuple[Goal, ...] = ()
    xp: int = 0
    notes: str = ""
    ship: str = ""
    stations: tuple[str, ...] = ()


class Batch(Stored, frozen=True, kw_only=True):
    """Hydrogen that is still being converted or purified."""

    percent: Percent
    seconds: Seconds


class RepairJob(Stored, frozen=True, kw_only=True):
    """The repair of one part, from this level."""

    part: str
    level: Level
    seconds: Seconds


class Condition(Stored, frozen=True, kw_only=True):
    """All that time and battle change in a ship. `air` and `plant` are what is left; a plant may need no fuel."""

    damage: Damage = field(default_factory=Damage)
    stores: Stores
    feed: dict[Feed, Percent] = {}
    # In tons. Until it is set, the hold is full.
    cargo: Annotated[float, Meta(ge=0)] | None = None
    unpurified: bool = False
    batch: Batch | None = None
    repairs: tuple[RepairJob, ...] = ()
    air: Seconds
    leaking: bool = False
    # How long it has had no air at all.
    airless: Seconds = 0
    plant: Seconds | None
    manifest: tuple[Load, ...] = ()


class Vessel(Stored, frozen=True, kw_only=True):
    """`left_at` says where it is when it is not with the party. `specification` is where its next refit starts from."""

    id: str
    name: str
    card: Card
    specification: Specification | None = None
    condition: Condition
    left_at: str = ""
    notes: str = ""

    @property
    def lost(self) -> bool:
        return self.condition.damage.hull == "destroyed"


class Satellite(Stored, frozen=True, kw_only=True):
    """A moon, or a ring, `of` a planet."""

    name: Name
    of: str
    ring: bool = False
    offers: tuple[Store, ...] = ()


class StarSystem(Stored, frozen=True, kw_only=True):
    """A world's planets. `main` is the world itself.

    What the referee has not stated is as usual: the fuel of a planet that is not in `offers`, and with no list of
    `satellites`, those.
    """

    orbits: Orbits
    main: str
    giants: tuple[str, ...] = ()
    belts: tuple[str, ...] = ()
    offers: dict[str, tuple[Store, ...]] = {}
    satellites: tuple[Satellite, ...] | None = None


_Step = Annotated[int, Meta(ge=-10_000, le=10_000)]


class Place(Stored, frozen=True, kw_only=True):
    """At a planet of a world's system, at a `moon` or ring of it, or `out` at its jump limit.

    Between planets, a trip goes on from `adrift`. In an empty hex, `deep` is the step to it from the world's.
    """

    world: str
    planet: str = ""
    out: bool = False
    adrift: Trip | None = None
    moon: str = ""
    deep: tuple[_Step, _Step] | None = None

    @property
    def name(self) -> str:
        return self.moon or self.planet

    @property
    def clear(self) -> bool:
        """Outside every jump limit."""
        return self.out or self.adrift is not None


class _Stage(Stored, frozen=True, kw_only=True, tag_field="kind"):
    what: str
    seconds: Seconds
    to: Place


class Run(_Stage, frozen=True, kw_only=True, tag="run"):
    """Between a planet, its moons and its jump limit, or in from `far` out, where a jump that went wrong ended."""

    far: bool = False


class Jump(_Stage, frozen=True, kw_only=True, tag="jump"):
    parsecs: Annotated[int, Meta(ge=0, le=6)]


class Gather(_Stage, frozen=True, kw_only=True, tag="gather"):
    ship: str
    method: Method | Literal["port", "port-unpurified"]


class Layover(_Stage, frozen=True, kw_only=True, tag="layover"):
    """At a stop of a route. The party stays, whatever time passes, until it is told to go on."""


class Crossing(_Stage, frozen=True, kw_only=True, tag="crossing"):
    """A route between planets: the squares `flown` so far, and those `ahead`."""

    trip: Trip
    flown: tuple[Square, ...] = ()
    ahead: tuple[Square, ...]


Stage = Run | Jump | Gather | Layover | Crossing


class Waypoint(Stored, frozen=True, kw_only=True):
    """A stop of a route, with the `fuel` to take on there, and the ships that have `fuelled`."""

    world: str
    fuel: Source | None = None
    fuelled: tuple[str, ...] = ()


class Journey(Stored, frozen=True, kw_only=True):
    """The stages that are left. `elapsed` is the time spent in the first.

    They end at the first waypoint of the `route`, if a route is being flown.
    """

    stages: Annotated[tuple[Stage, ...], Meta(min_length=1)]
    elapsed: Seconds = 0
    route: tuple[Waypoint, ...] = ()

    @property
    def resting(self) -> bool:
        return isinstance(self.stages[0], Layover)

    @property
    def to_come(self) -> list[Stage]:
        """The later stages that take any time to speak of."""
        return [stage for stage in self.stages[1:] if not isinstance(stage, Layover)]

    @property
    def worlds(self) -> set[str]:
        return {*(stage.to.world for stage in self.stages), *(waypoint.world for waypoint in self.route)}

    @property
    def in_jump(self) -> bool:
        return isinstance(self.stages[0], Jump) and self.elapsed > 0


class RolledJump(Stored, frozen=True, kw_only=True):
    """How the risky jump that the party is in will end, and the ship that rolled for it."""

    ship: str
    fate: Fate


class JournalEntry(Stored, frozen=True, kw_only=True, omit_defaults=True):
    """A line of a journal. `by` is the role that wrote it, and `game` the scene that it tells of."""

    id: str
    at: Seconds
    text: str
    by: str = ""
    game: str = ""
    workings: tuple[Working, ...] = ()


class SceneInPlay(Stored, frozen=True, kw_only=True):
    """The game in play. `cast` is the party's ships or people in it, and `seats` the seat that each role opens."""

    kind: Literal["intercept", "fight"]
    title: str
    game: str = ""
    cast: tuple[str, ...]
    seats: dict[str, str]


class Wanted(Stored, frozen=True, kw_only=True):
    """The real roll that `role` is asked for. `results` are what came of the one that was answered just before."""

    role: str
    key: str
    count: Annotated[int, Meta(ge=1, le=1000)]
    label: str
    results: tuple[JournalEntry, ...] = ()


class Waiting(Stored, frozen=True, kw_only=True):
    """The move that waits for real dice, or with no `action` the scene's result.

    The table has `rolled` what was not `typed`, and rolls for the `excused`. So many of its results have been `shown`.
    """

    action: Move | None = None
    # The player whose move it is.
    by: str = ""
    rolled: dict[str, tuple[Annotated[int, Meta(ge=1)], ...]] = {}
    typed: dict[str, tuple[Annotated[int, Meta(ge=1)], ...]] = {}
    excused: tuple[str, ...] = ()
    shown: Seconds = 0


class Half(Stored, frozen=True, kw_only=True):
    characters: dict[str, Character] = {}
    ships: dict[str, Vessel] = {}
    journal: tuple[JournalEntry, ...] = ()
    # The last id given out.
    serial: Seconds = 0


class Party(Half, frozen=True, kw_only=True):
    """`revision` moves when the party changes, and at no other time. `halt` is why the clock last stopped short."""

    title: str
    system: System
    rules: CampaignRules
    revision: Seconds = 0
    now: Seconds
    credits: int = 0
    ledger: tuple[LedgerLine, ...] = ()
    business: Business = field(default_factory=Business)
    career: Career | None = None
    errata: bool = False
    doubles: bool = False
    players: dict[str, str] = {}
    joined: Seconds = 0
    flagship: str = ""
    worlds: dict[str, World]
    systems: dict[str, StarSystem] = {}
    place: Place
    journey: Journey | None = None
    halt: str = ""
    scene: SceneInPlay | None = None
    # The players who type their own rolls.
    real_dice: tuple[str, ...] = ()
    wanted: Wanted | None = None
    calls: dict[str, Call] = {}

    @property
    def in_jump(self) -> bool:
        return self.journey is not None and self.journey.in_jump


class Before(Stored, frozen=True, kw_only=True):
    """What one move changed, as it was, so that the move can be taken back. `entries` are those that it wrote.

    `left_at` is by ship, and `berths` has the ship and stations of those who were taken off one that was left.
    `lines` are those that it put in the ledger, which format 1 did not have. `by` is the player whose move it was.
    """

    label: str
    now: Seconds
    credits: int
    place: Place
    journey: Journey | None
    halt: str
    bodies: dict[str, Body]
    ships: dict[str, tuple[Card, Condition]]
    entries: tuple[str, ...]
    left_at: dict[str, str] = {}
    jump: RolledJump | None = None
    berths: dict[str, tuple[str, tuple[str, ...]]] = {}
    specifications: dict[str, Specification | None] = {}
    lines: tuple[str, ...] | None = None
    business: Business | None = None
    calls: dict[str, Call | None] = {}
    # The goal that each character reached.
    goals: dict[str, str] = {}
    bookmark: Bookmark | None = None
    by: str = ""


class Screen(Half, frozen=True, kw_only=True):
    """`notes` are secret ones, on anything with a sheet. `cast` maps the scene's own ids to the campaign's.

    `modifiers` are the Classic ones typed in earlier fights, and `receipts` each role's last action ids in format 1.
    """

    notes: dict[str, str] = {}
    templates: dict[str, Group] = {}
    adventure: Adventure | None = None
    cast: dict[str, str] = {}
    modifiers: dict[str, int] = {}
    real_dice: bool = False
    waiting: Waiting | None = None
    jump: RolledJump | None = None
    history: tuple[Before, ...] = ()
    receipts: dict[str, tuple[str, ...]] = {}


class Campaign(Stored, frozen=True, kw_only=True):
    version: int = VERSION
    party: Party
    screen: Screen = field(default_factory=Screen)
