"""The shape of a scenario file, and of the set-up that a game starts from."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from driftline.core.errors import fold
from driftline.core.tables import Origins
from driftline.intercept.rules.design import Card, Crew
from driftline.intercept.rules.feats import Feat
from driftline.intercept.rules.grid import STANDARD_SHEET, ZERO, Facing, Square, Vector
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import (
    Area,
    BodyKind,
    Count,
    DebrisKind,
    Face,
    Level,
    Name,
    Percent,
    Positive,
    Prose,
    Scale,
    Sensor,
    Store,
    Value,
)

MOST_SHIPS = 40
MOST_SIDES = 6
MOST_BODIES = 16
LARGEST_SHEET = 125
MOST_GOALS = 8
MOST_STEPS = 8
MOST_TRIGGERS = 30
MOST_ZONES = 20
MOST_WAYPOINTS = 20

# [x, y], or a name such as "D6-3-3". The text has no length limit: msgspec 0.23 crashes on one beside a fixed tuple.
Where = Square | str
StepKind = Literal[
    "land", "skim", "jump", "escape", "board", "reach", "fuel", "track", "untracked", "survive", "protect", "put-out"
]
GoalKind = Literal[StepKind, "hold", "deny", "points", "steps"]
ScriptKind = Literal["waypoints", "orbit", "still"]
Drill = Literal["speed", "coast", "stop", "orbit", "land", "track", "hit", "reach", "hover", "tail", "hide"]
_Extent = Annotated[int, Meta(ge=5, le=LARGEST_SHEET)]
_Turn = Annotated[int, Meta(ge=1, le=1000)]
_Sides = Annotated[tuple[Name, ...], Meta(max_length=MOST_SIDES)]


class BodyEntry(Struct, frozen=True, kw_only=True):
    kind: Literal[BodyKind, DebrisKind]
    name: Name = "the planet"
    at: Where = ZERO
    air: bool = False
    # One of the two, for its jump limit.
    size: Annotated[float, Meta(gt=0, le=200)] | None = None
    earth_masses: Annotated[float, Meta(gt=0, le=100_000)] | None = None
    # The name of the body that a moon or a ring belongs to.
    of: Name | None = None
    # Left out, a gas giant offers hydrogen, a comet water, and the rest nothing.
    offers: Literal["nothing", Store] | None = None
    # An asteroid's or comet's move in each turn.
    vector: Vector = ZERO
    # A ring's inner and outer distance.
    radii: tuple[Positive, Positive] | None = None
    # A belt's squares: pairs of opposite corners.
    zones: Annotated[tuple[tuple[Where, Where], ...], Meta(max_length=12)] = ()


class Start(Struct, frozen=True, kw_only=True):
    at: Where | None = None
    vector: Vector = ZERO
    facing: Facing | None = None


class ShipEntry(Start, frozen=True, kw_only=True):
    """A ship starts `at` a square, or its side chooses a square in one of its `zones`: pairs of opposite corners."""

    card: Name
    name: Name | None = None
    zones: Annotated[tuple[tuple[Where, Where], ...], Meta(max_length=12)] = ()
    landed: Face = "sunside"
    power: bool = True
    # Every other side tracks it from the start.
    tracked: bool = False
    # It scores for its side by landing, and a game of points goes on until its fate is known.
    prize: bool = False
    crew: Crew | None = None
    damage: dict[str, Level] = field(default_factory=dict)
    hydrogen: Percent | None = None
    reaction_mass: Annotated[int, Meta(ge=0)] | None = None
    ammunition: tuple[Count, ...] | None = None
    water: Percent = 0
    ammonia: Percent = 0
    methane: Percent = 0
    # A station holds its square against gravity, or is given the vector of a closed orbit.
    keeps: Literal["square", "orbit"] | None = None
    # It hands over hydrogen to any ship that docks with it.
    sells: bool = False
    # The id or name of the ship that carries it, in place of `at` or `zones`.
    aboard: Name | None = None


class Arrival(ShipEntry, frozen=True, kw_only=True):
    """A ship that comes in mid-battle. In `zones`, its square is left to the dice."""

    side: Name
    by_jump: bool = False


class ZoneEntry(Struct, frozen=True, kw_only=True):
    at: Where
    within: Count = 2


class Aim(Struct, frozen=True, kw_only=True):
    """A goal, or one step of a goal. Each kind reads only its own keys, and has its rule in `goals.py`."""

    kind: GoalKind
    # What its side and the triggers call it.
    name: Name | None = None
    # A ship's id or name.
    ship: Name | None = None
    # land, reach, hold
    body: Name | None = None
    # reach, hold
    zone: Name | None = None
    at: Where | None = None
    within: Count = 6
    # land
    hull: Level = "light"
    # skim, fuel
    percent: Percent = 0
    # reach, track, untracked
    turns: _Turn = 1
    # survive, protect. Left out, it is the last.
    turn: _Turn | None = None
    # points
    landed: Value = 0
    docked: Value = 0
    out: Value = 0


class Goal(Aim, frozen=True, kw_only=True):
    kind: GoalKind = "steps"
    steps: Annotated[tuple[Aim, ...], Meta(max_length=MOST_STEPS)] = ()


class NewGoal(Goal, frozen=True, kw_only=True):
    side: Name
    # The side's earlier goals no longer win.
    replaces: bool = False


class Script(Struct, frozen=True, kw_only=True):
    """A place is a square, or the name of a zone or a body."""

    kind: ScriptKind
    # Places. A last one that is a planet is landed on.
    waypoints: Annotated[tuple[Where, ...], Meta(max_length=MOST_WAYPOINTS)] = ()
    loop: bool = False
    speed: Annotated[int, Meta(ge=1, le=20)] = 3
    # orbit: the nearest, if left out.
    body: Name | None = None
    # A place that its ships scan each turn.
    watch: Where | None = None


class SideEntry(Struct, frozen=True, kw_only=True):
    title: Prose = ""
    brief: Prose = ""
    goals: Annotated[tuple[Goal, ...], Meta(max_length=MOST_GOALS)] = ()
    ships: Annotated[tuple[ShipEntry, ...], Meta(min_length=1, max_length=MOST_SHIPS)]
    # Nobody plays it: its ships only drift.
    passive: bool = False
    # The referee flies it, until a trigger wakes it.
    script: Script | None = None


class Condition(Struct, frozen=True, kw_only=True):
    """All that it gives must hold. Ships go by id or name."""

    # This turn is about to begin, or is past.
    turn: _Turn | None = None
    # The name of a step or a goal.
    done: Name | None = None
    tracked: Name | None = None
    # The side that tracks it, if not any.
    by: Name | None = None
    # An attack has damaged it.
    hit: Name | None = None
    # It is out of the fight.
    gone: Name | None = None
    # The name of a trigger that has fired.
    after: Name | None = None


class Dispatch(Struct, frozen=True, kw_only=True):
    # Every side, if left out.
    to: _Sides = ()
    text: Prose


class Trigger(Struct, frozen=True, kw_only=True):
    """It fires once, between two turns, `delay` turns after its condition first holds."""

    name: Name | None = None
    when: Condition
    delay: Count = 0
    messages: Annotated[tuple[Dispatch, ...], Meta(max_length=MOST_SIDES)] = ()
    ships: Annotated[tuple[Arrival, ...], Meta(max_length=MOST_SHIPS)] = ()
    goals: Annotated[tuple[NewGoal, ...], Meta(max_length=MOST_GOALS)] = ()
    # Scripted sides that are handed to their seats.
    wakes: _Sides = ()


class Lookout(Struct, frozen=True, kw_only=True):
    """A scan that is made in each turn of a lesson: `at` a square, or else `on` the pupil or last turn's Contact."""

    sensor: Sensor
    area: Area
    at: Where | None = None
    on: Literal["pupil", "contact"] = "pupil"


class LessonStart(Start, frozen=True, kw_only=True):
    """What it leaves out is as in the ship's own entry."""

    card: Name | None = None
    name: Name | None = None
    power: bool | None = None
    damage: dict[str, Level] = field(default_factory=dict)
    tracked: bool = False
    # For another side's ship: its thrust and its scan, in each turn of this lesson.
    burn: Vector = ZERO
    lookout: Lookout | None = None


class Lesson(Struct, frozen=True, kw_only=True):
    """`amount` is a speed for "speed", and a number of turns running for the drills that `drills.HELD` lists."""

    title: Name
    text: Prose
    goal: Drill
    amount: Positive = 1
    par: Positive
    scans: bool = False
    # Drawn on the chart, and the place to "reach".
    zone: Name | None = None
    # A try fails after this many turns. One that must be `unseen` fails when the pupil is found or tracked.
    turns: _Turn | None = None
    unseen: bool = False
    # What the pupil is told after each of those, and in place of the captain's hint.
    if_late: Prose = ""
    if_seen: Prose = ""
    hint: Prose = ""
    # Ships, by id, that begin the lesson afresh. They do so again if the pupil's ship is lost.
    starts: dict[str, LessonStart] = field(default_factory=dict)
    # Where they begin only after such a loss, for a lesson that carries on from the one before.
    restarts: dict[str, LessonStart] = field(default_factory=dict)


class Scenario(Struct, frozen=True, kw_only=True):
    name: Name
    title: Prose = ""
    summary: Prose = ""
    turns: _Turn = 30
    scale: Scale = "normal"
    sun: Annotated[int, Meta(ge=0, le=20)] = 6
    sheet: tuple[_Extent, _Extent] = STANDARD_SHEET
    # The briefing lists every side's designs, and where they may start.
    open_forces: bool = False
    split_movement: bool = False
    bodies: Annotated[tuple[BodyEntry, ...], Meta(max_length=MOST_BODIES)] = ()
    sides: Annotated[dict[Name, SideEntry], Meta(min_length=1, max_length=MOST_SIDES)]
    zones: Annotated[dict[Name, ZoneEntry], Meta(max_length=MOST_ZONES)] = field(default_factory=dict)
    triggers: Annotated[tuple[Trigger, ...], Meta(max_length=MOST_TRIGGERS)] = ()
    lessons: Annotated[tuple[Lesson, ...], Meta(max_length=30)] = ()
    origins: Origins = field(default_factory=dict)

    @property
    def seats(self) -> tuple[str, ...]:
        """The sides that somebody plays, from the start or once woken."""
        woken = [fold(name) for trigger in self.triggers for name in trigger.wakes]
        sides = self.sides.items()
        return tuple(name for name, side in sides if not side.passive and (not side.script or fold(name) in woken))


class Setup(Struct, frozen=True, kw_only=True):
    """All that a game keeps its own copy of."""

    rules: Rules
    scenario: Scenario
    cards: dict[str, Card]
    referee: bool = False
    # The end shows no side the others' ships, because a campaign's story goes on.
    lasting_secrets: bool = False
    puzzle: Feat | None = None

    # Its dicts have no hash, so a cache knows it by identity.
    __hash__ = object.__hash__
