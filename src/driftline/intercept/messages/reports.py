"""What a seat is told. A `ship` is the id of one of its own; a `label` names a track."""

from typing import Literal

from driftline.core.dice import Faces
from driftline.core.game import Message, Result
from driftline.core.working import Modifier, Working
from driftline.intercept.messages.orders import Standing
from driftline.intercept.messages.prompts import Prompt
from driftline.intercept.messages.view import Briefing, Step, Sweep, Track, VolleyTrack
from driftline.intercept.rules.deeds import Progress
from driftline.intercept.rules.design import Crew, Design
from driftline.intercept.rules.drills import Setback
from driftline.intercept.rules.grid import Square
from driftline.intercept.rules.scenario import Goal
from driftline.intercept.rules.ship import Course, Damage, Duty, Helm, Leg, Record, Ship, Stance, Stores, Volley
from driftline.intercept.rules.terms import AttackKind, Degree, Hit, Level, Pen, Sensor, Store

Cause = Literal["attack", "collision", "aerobrake", "debris", "crash", "heat", "continuing"]
TrackEnd = Literal["lost", "destroyed", "left", "jumped", "spent", "recovered"]
DockOutcome = Literal["asked", "unmatched", "refused", "failed", "docked", "undocked", "launched", "recovered"]


class Briefed(Message, frozen=True, tag="briefed"):
    seat: str
    briefing: Briefing
    ships: tuple[Ship, ...]


class Rebriefed(Message, frozen=True, tag="rebriefed"):
    briefing: Briefing


class TurnBegan(Message, frozen=True, tag="turn"):
    turn: int


class Asked(Message, frozen=True, tag="asked"):
    step: Step
    prompt: Prompt


class PromptClosed(Message, frozen=True, tag="prompt-closed"):
    pass


class StandingSet(Message, frozen=True, tag="standing-set"):
    standing: Standing


class Changed(Message, frozen=True, omit_defaults=True, tag="changed"):
    """The parts of one of its own ships that are new."""

    ship: str
    course: Course | None = None
    stance: Stance | None = None
    helm: Helm | None = None
    leg: Leg | None = None
    damage: Damage | None = None
    stores: Stores | None = None
    duty: Duty | None = None
    record: Record | None = None
    tracked: bool | None = None
    name: str | None = None
    design: Design | None = None
    crew: Crew | None = None


class Rolled(Message, frozen=True, tag="rolled"):
    """A task of one of its own ships: Pilot, docking, defence or a jury-rig."""

    ship: str
    working: Working


class Skimmed(Message, frozen=True, tag="skimmed"):
    ship: str
    percent: float
    store: Store = "hydrogen"


class Refuelled(Message, frozen=True, kw_only=True, tag="refuelled"):
    """A turn's work: the `feed` that was `loaded` at a `source`, and the hydrogen `made`, which brings it to `held`."""

    ship: str
    source: str | None
    feed: Store | None
    loaded: float
    made: float
    held: float
    # There is nothing more for the machines to do.
    done: bool


class HandedOver(Message, frozen=True, tag="handed-over"):
    """Hydrogen that one of its own ships got or `gave`, in percent of that ship's hull."""

    ship: str
    percent: float
    gave: bool


class Docking(Message, frozen=True, tag="docking"):
    """An outcome of "asked" means that another ship asks to dock with this one."""

    ship: str
    outcome: DockOutcome


class VolleyChanged(Message, frozen=True, tag="volley"):
    volley: Volley


class VolleyEnded(Message, frozen=True, tag="volley-ended"):
    volley: str
    why: str


class Ranked(Message, frozen=True, tag="initiative"):
    order: tuple[str, ...]


class Scanned(Message, frozen=True, tag="scanned"):
    sweep: Sweep


class RadarHeard(Message, frozen=True, tag="radar-heard"):
    at: Square


class Tracked(Message, frozen=True, tag="tracked"):
    track: Track


class TrackChanged(Message, frozen=True, tag="track-changed"):
    label: str
    course: Course
    stance: Stance
    surrendered: bool


class TrackRefitted(Message, frozen=True, tag="track-refitted"):
    label: str
    design: Design


class VolleySeen(Message, frozen=True, tag="volley-seen"):
    track: VolleyTrack


class TrackAttacks(Message, frozen=True, tag="track-attacks"):
    """A tracked ship attacks some other side's."""

    label: str


class TrackEnded(Message, frozen=True, tag="track-ended"):
    label: str
    why: TrackEnd


class Fired(Message, frozen=True, kw_only=True, tag="fired"):
    ship: str
    target: str
    weapon: str
    weapon_kind: AttackKind
    count: int
    pen: Pen
    dam: int
    working: Working


class HitLowered(Message, frozen=True, tag="hit-lowered"):
    """A defence has lowered a hit, to nothing if `hit` is None. `target` is a label, or the seat's own ship."""

    target: str
    hit: Hit | None


class HitLanded(Message, frozen=True, kw_only=True, tag="hit-landed"):
    target: str
    part: str
    level: Level
    workings: tuple[Working, ...]


class FiredOn(Message, frozen=True, kw_only=True, tag="fired-on"):
    """`by` is the attacker or its volley, if tracked. `dice`, `pen` and `dam` need a track on the attacker itself."""

    ship: str
    weapon_kind: AttackKind
    degree: Degree
    by: str | None = None
    dice: Faces = ()
    # A player typed those dice in.
    typed: bool = False
    pen: int | None = None
    dam: int | None = None
    nuclear: bool = False


class Hurt(Message, frozen=True, kw_only=True, tag="hurt"):
    ship: str
    cause: Cause
    part: str
    level: Level
    passed_on: Level = "none"
    workings: tuple[Working, ...] = ()


class Held(Message, frozen=True, tag="held"):
    turns: int


class Scored(Message, frozen=True, tag="scored"):
    """Its own prizes landed safely, and enemies docked with, so far. Ships put out are told only at the end."""

    delivered: int
    boarded: int


class Progressed(Message, frozen=True, tag="progressed"):
    """`goal` is a place in the side's list of goals, and `done` has the words of each step that is newly done."""

    goal: int
    made: Progress
    done: tuple[str, ...] = ()


class GoalsSet(Message, frozen=True, tag="goals-set"):
    """The side's goals from now on. The first `kept` are those that it had."""

    goals: tuple[Goal, ...]
    kept: int


class MessageHeard(Message, frozen=True, tag="message"):
    """Only the referee hears whom else it went `to`."""

    text: str
    to: tuple[str, ...] = ()


class Arrived(Message, frozen=True, tag="arrived"):
    ship: Ship


class JumpFelt(Message, frozen=True, tag="jump-felt"):
    """A mass sensor's Contact on a ship that has come out of jump."""

    at: Square


class LessonBegan(Message, frozen=True, tag="lesson-began"):
    lesson: int
    turn: int
    again: bool
    # Every side forgets its scans and Contacts.
    afresh: bool = False


class LessonDropped(Message, frozen=True, tag="lesson-dropped"):
    lesson: int
    why: Setback


class LookedFor(Message, frozen=True, kw_only=True, tag="looked-for"):
    """A lesson shows the pupil a lookout's scan: the `terms` of the signal, or else why it was `blind`."""

    sensor: Sensor
    at: Square
    found: bool
    terms: tuple[Modifier, ...] = ()
    blind: str = ""


class LessonPassed(Message, frozen=True, tag="lesson-passed"):
    lesson: int
    turns: int


class Overridden(Message, frozen=True, tag="overridden"):
    """Everyone hears that the referee changed something. Only those who may know it hear `what`."""

    what: str | None


class RealDiceUsed(Message, frozen=True, tag="real-dice"):
    """Another side has taken up real dice, or put them away. Only the referee hears which `side`."""

    on: bool
    side: str | None = None


class Ended(Message, frozen=True, tag="ended"):
    result: Result
    ships: tuple[Ship, ...]
    scores: dict[str, int]


# What happens aboard one ship, which only its own side may know.
Aboard = Rolled | Skimmed | Refuelled | HandedOver | Docking | Hurt

Report = (
    Briefed
    | Rebriefed
    | TurnBegan
    | Asked
    | PromptClosed
    | StandingSet
    | Changed
    | Rolled
    | Skimmed
    | Refuelled
    | HandedOver
    | Docking
    | VolleyChanged
    | VolleyEnded
    | Ranked
    | Scanned
    | RadarHeard
    | Tracked
    | TrackChanged
    | TrackRefitted
    | VolleySeen
    | TrackAttacks
    | TrackEnded
    | Fired
    | HitLowered
    | HitLanded
    | FiredOn
    | Hurt
    | Held
    | Scored
    | Progressed
    | GoalsSet
    | MessageHeard
    | Arrived
    | JumpFelt
    | LessonBegan
    | LessonPassed
    | LessonDropped
    | LookedFor
    | Overridden
    | RealDiceUsed
    | Ended
)
