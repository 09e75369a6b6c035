"""All that a seat knows. It is built from reports by `folding.fold`, and never from the true state."""

from typing import Literal

from msgspec import Struct, field

from driftline.core.game import Result
from driftline.core.working import Modifier, Working
from driftline.intercept.messages.orders import Standing
from driftline.intercept.messages.prompts import Prompt
from driftline.intercept.rules.deeds import BEGUN, GoalRule, Progress, Zone
from driftline.intercept.rules.design import Design
from driftline.intercept.rules.drills import Setback
from driftline.intercept.rules.feats import Feat
from driftline.intercept.rules.goals import rule_of
from driftline.intercept.rules.grid import Square, Vector
from driftline.intercept.rules.scenario import Drill, Goal, Lookout
from driftline.intercept.rules.sensors import Bounds, Scan
from driftline.intercept.rules.ship import Course, Damage, Ship, Stance, Volley
from driftline.intercept.rules.space import Space
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import WeaponKind

# Turns for which scans, contacts and lost tracks are kept, so that a view does not grow with the game.
MEMORY = 30

Step = Literal["setup", "helm", "movement", "missiles", "scans", "combat", "end"]


class Force(Struct, frozen=True, gc=False, kw_only=True):
    """Another side's ship, in a scenario whose forces are open."""

    side: str
    design: Design
    zones: tuple[Bounds, ...]
    vector: Vector
    prize: bool


class SideBrief(Struct, frozen=True, gc=False, kw_only=True):
    name: str
    title: str
    # Another side's goals are told only where forces are open.
    goals: tuple[Goal, ...]


class LessonBrief(Struct, frozen=True, gc=False, kw_only=True):
    title: str
    text: str
    goal: Drill
    amount: int
    par: int
    scans: bool
    zone: Zone | None = None
    turns: int | None = None
    unseen: bool = False
    if_late: str = ""
    if_seen: str = ""
    hint: str = ""
    lookouts: tuple[Lookout, ...] = ()


class Briefing(Struct, frozen=True, gc=False, kw_only=True):
    scenario: str
    title: str
    summary: str
    brief: str
    turns: int
    space: Space
    sides: tuple[SideBrief, ...]
    goals: tuple[Goal, ...]
    # This side's ships that score by landing.
    prizes: tuple[str, ...]
    open_forces: bool
    forces: tuple[Force, ...]
    lessons: tuple[LessonBrief, ...]
    rules: Rules
    # The scenario has triggers, so `forces` may not be all that will come.
    eventful: bool = False
    split_movement: bool = False
    puzzle: Feat | None = None

    @property
    def side_titles(self) -> dict[str, str]:
        return {side.name: side.title for side in self.sides}


class Track(Struct, frozen=True, gc=False, kw_only=True):
    label: str
    design: Design
    course: Course
    stance: Stance
    # The two squares before this one, oldest first, as far as they were seen.
    trail: tuple[Square, ...] = ()
    surrendered: bool = False
    sells: bool = False
    # What this side's own hits did. Repairs and continuing damage are not seen.
    hits: Damage = field(default_factory=Damage)


class VolleyTrack(Struct, frozen=True, gc=False, kw_only=True):
    label: str
    missile: WeaponKind
    count: int
    course: Course


class Contact(Struct, frozen=True, gc=False):
    turn: int
    at: Square
    # None for a radar that gave itself away.
    signal: int | None
    # Also without a signal: it came out of jump here.
    jump: bool = False


class Letter(Struct, frozen=True, gc=False):
    """A message from the story, and the turn that it came just before."""

    turn: int
    text: str


class Sweep(Struct, frozen=True, gc=False, kw_only=True):
    """A scan and its answer."""

    turn: int
    scan: Scan
    scanner: Course
    strength: tuple[Modifier, ...]
    sense: Working | None = None
    indication: bool = False
    contacts: tuple[Contact, ...] = ()
    # Things that it has found well enough to track.
    locks: int = 0


class View(Struct, frozen=True, gc=False, kw_only=True):
    seat: str
    briefing: Briefing
    turn: int = 1
    # The step of this seat's latest prompt. It is never told which step the others are deciding.
    step: Step = "setup"
    over: bool = False
    result: Result | None = None
    prompt: Prompt | None = None
    prompts: int = 0
    standing: Standing = Standing()
    # Its own, by id. The referee's seat has every side's.
    ships: dict[str, Ship]
    volleys: dict[str, Volley] = field(default_factory=dict)
    # Other sides', by label.
    tracks: dict[str, Track] = field(default_factory=dict)
    volley_tracks: dict[str, VolleyTrack] = field(default_factory=dict)
    lost_tracks: tuple[Track, ...] = ()
    # Tracked ships that were seen to leave play.
    seen_gone: int = 0
    # Those of them that were destroyed after this side had damaged them.
    seen_wrecked: int = 0
    contacts: tuple[Contact, ...] = ()
    sweeps: tuple[Sweep, ...] = ()
    # The latest turn on which one of its ships was attacked by something untracked.
    ambushed: int = 0
    # Ids and labels of the ships that it knows, highest initiative first.
    initiative: tuple[str, ...] = ()
    # Turns ended in a goal's zone, its own prizes landed safely, and enemies docked with.
    held: int = 0
    delivered: int = 0
    boarded: int = 0
    # By a goal's place in the briefing.
    progress: dict[int, Progress] = field(default_factory=dict)
    letters: tuple[Letter, ...] = ()
    # Ships felt to come out of jump.
    jumps_felt: int = 0
    # The referee has changed something that this seat was not told, which may have been to add a ship.
    meddled: bool = False
    lesson: int = 0
    lesson_began: int = 1
    # Turns taken for each lesson up to the last that has been passed, and 0 for one that was skipped.
    lesson_turns: tuple[int, ...] = ()
    # What ended the latest try, unless it passed.
    setback: Setback | None = None
    # After the end: every other side's ships, and each side's score.
    revealed: tuple[Ship, ...] = ()
    scores: dict[str, int] = field(default_factory=dict)

    @property
    def rules(self) -> Rules:
        return self.briefing.rules

    @property
    def space(self) -> Space:
        return self.briefing.space

    @property
    def goals(self) -> list[GoalRule]:
        goals = enumerate(self.briefing.goals)
        return [rule_of(goal, self.rules, self.space, self.progress_of(index)) for index, goal in goals]

    def progress_of(self, goal: int) -> Progress:
        return self.progress.get(goal, BEGUN)

    @property
    def knows_the_forces(self) -> bool:
        """The briefing lists every ship that other sides have."""
        return self.briefing.open_forces and not (self.briefing.eventful or self.meddled)

    def goals_of(self, side: SideBrief) -> list[GoalRule]:
        """As far as this seat is told them."""
        return [rule_of(goal, self.rules, self.space) for goal in side.goals]

    @property
    def current_lesson(self) -> LessonBrief | None:
        lessons = self.briefing.lessons
        return lessons[self.lesson] if self.lesson < len(lessons) else None
