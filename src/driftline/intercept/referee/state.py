"""The truth. Pending steps are data here, so a game can be saved in the middle of an attack."""

from typing import Literal

from msgspec import Struct, field

from driftline.core.dice import Faces
from driftline.core.game import Result
from driftline.core.working import Modifier, Working
from driftline.intercept.messages.orders import Attack, Missiles, Order
from driftline.intercept.messages.view import View
from driftline.intercept.rules.deeds import Progress
from driftline.intercept.rules.grid import Square
from driftline.intercept.rules.scenario import Setup
from driftline.intercept.rules.ship import Ship, Volley
from driftline.intercept.rules.space import Space
from driftline.intercept.rules.terms import AttackKind, Hit, Pen

JobKind = Literal[
    "place",
    "deploy",
    "helm-step",
    "helm",
    "tracked-moves",
    "hidden-moves",
    "move",
    "docking-step",
    "consent",
    "dock",
    "missile-step",
    "missiles",
    "fly",
    "scan-step",
    "scan",
    "detect",
    "combat-step",
    "attack",
    "shoot",
    "defend",
    "roll-location",
    "locate",
    "damage",
    "effects",
    "reveal-firers",
    "end-step",
    "heat",
    "burn",
    "repair-step",
    "repair",
    "close-turn",
]


class BattleJob(Struct, frozen=True, gc=False, omit_defaults=True):
    """One small step. With a `seat` it may prompt that seat, and runs again with the `order` that answers."""

    kind: JobKind
    seat: str = ""
    ship: str = ""
    # The other ship of a docking, the part that is burning, or the kind of weapon that may defend.
    subject: str = ""
    attack: Attack | None = None
    order: Order | None = None
    # The key of the roll that its seat is typing in.
    roll: str = ""


class Strike(Struct, frozen=True, gc=False, kw_only=True):
    """A hit that is being resolved."""

    attacker: str
    target: str
    # Tells this attack's rolls from the attacker's others this turn.
    tag: str
    kind: AttackKind
    origin: Square
    vector: int
    pen: Pen
    dam_terms: tuple[Modifier, ...]
    hit: Hit
    # The label under which the target's side tracks the attacker or the volley, if it does.
    seen_as: str | None
    parts: tuple[str, ...] = ()
    located: Working | None = None
    nuclear: bool = False
    # For a ram, the terms of the PEN and DAM with which the target strikes back.
    recoil: tuple[Modifier, ...] = ()


class Findings(Struct, frozen=True, gc=False):
    """What a side's scans found, held until every side has scanned."""

    tracks: tuple[str, ...] = ()
    contacts: tuple[str, ...] = ()
    # Ships whose radar gave them away.
    radars: tuple[str, ...] = ()


class Side(Struct, frozen=True, gc=False, kw_only=True):
    # The id of each ship or volley that it tracks, and its label for it.
    tracks: dict[str, str] = field(default_factory=dict)
    labels: int = 0
    launches: int = 0
    # Unbroken turns of Contact, by the id of what was found.
    contacts: dict[str, int] = field(default_factory=dict)
    findings: Findings = Findings()
    missiles: Missiles = Missiles()
    # Other sides' ships that it has docked with.
    boarded: tuple[str, ...] = ()
    held: int = 0
    # Ships that it was tracking when they left play.
    saw_go: tuple[str, ...] = ()


class StorySoFar(Struct, frozen=True, gc=False, kw_only=True):
    """Goals go by their keys in the scenario, and triggers by their places in its list."""

    progress: dict[str, Progress] = field(default_factory=dict)
    # As much of that as each goal's side knows.
    told: dict[str, Progress] = field(default_factory=dict)
    # The names of steps and goals.
    done: tuple[str, ...] = ()
    # The turn before which each trigger fires, once its condition has held.
    due: dict[int, int] = field(default_factory=dict)
    fired: tuple[int, ...] = ()
    woken: tuple[str, ...] = ()
    # By a scripted ship's id: the waypoint that it is bound for, or its orbit's radius.
    marks: dict[str, int] = field(default_factory=dict)


class State(Struct, frozen=True, gc=False, kw_only=True):
    setup: Setup
    space: Space
    turn: int = 1
    ships: dict[str, Ship]
    volleys: dict[str, Volley] = field(default_factory=dict)
    sides: dict[str, Side]
    views: dict[str, View] = field(default_factory=dict)
    # The referee's own jobs, in order. They wait until every seat's queue is empty.
    agenda: tuple[BattleJob, ...] = ()
    queues: dict[str, tuple[BattleJob, ...]] = field(default_factory=dict)
    typed: dict[str, Faces] = field(default_factory=dict)
    strike: Strike | None = None
    # Pairs of ship ids.
    asking_to_dock: tuple[tuple[str, str], ...] = ()
    docked: tuple[tuple[str, str], ...] = ()
    # A ship that fired a beam this turn, and the side that it fired on.
    firers: tuple[tuple[str, str], ...] = ()
    # The side that last damaged each ship.
    blame: dict[str, str] = field(default_factory=dict)
    # Prizes that have landed safely.
    delivered: tuple[str, ...] = ()
    # Turns running on which the pupil has done what the lesson asks.
    streak: int = 0
    story: StorySoFar = field(default_factory=StorySoFar)
    result: Result | None = None
