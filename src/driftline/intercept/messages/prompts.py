"""What a seat is asked. Each prompt carries a default that is legal and safe."""

from driftline.core.game import Message
from driftline.intercept.messages import orders
from driftline.intercept.rules.sensors import Bounds
from driftline.intercept.rules.terms import AttackKind, Hit


class Question(Message, frozen=True, kw_only=True):
    # Counts this seat's prompts alone.
    number: int


class PlacePrompt(Question, frozen=True, kw_only=True, tag="place"):
    ship: str
    zones: tuple[Bounds, ...]
    default: orders.Place


class HelmPrompt(Question, frozen=True, kw_only=True, tag="helm"):
    ship: str
    most_drag: int
    default: orders.Declare


class MovePrompt(Question, frozen=True, kw_only=True, tag="move"):
    ship: str
    default: orders.Move


class MissilePrompt(Question, frozen=True, kw_only=True, tag="missiles"):
    default: orders.Missiles


class ScanPrompt(Question, frozen=True, kw_only=True, tag="scan"):
    default: orders.Scans
    # Why a plan was not carried out. The default is then all of the plan that is still legal.
    why: str = ""


class AttackPrompt(Question, frozen=True, kw_only=True, tag="attack"):
    ship: str
    # The largest volley of each kind that bears on each target.
    options: tuple[orders.Attack, ...]
    default: orders.Fire
    # Kept apart from `options`, so that nobody rams by firing all that is offered.
    rams: tuple[orders.Attack, ...] = ()


class DefendPrompt(Question, frozen=True, kw_only=True, tag="defend"):
    ship: str
    by: str
    against: AttackKind
    hit: Hit
    vector: int
    weapons: tuple[int, ...]
    default: orders.Defend
    nuclear: bool = False


class LocatePrompt(Question, frozen=True, kw_only=True, tag="locate"):
    """`target` is a track's label, or in diceless play one of the seat's own ships."""

    target: str
    hit: Hit
    parts: tuple[str, ...]
    default: orders.Locate


class RepairPrompt(Question, frozen=True, kw_only=True, tag="repair"):
    ship: str
    parts: tuple[str, ...]
    crews: int
    default: orders.Repair


class DockPrompt(Question, frozen=True, kw_only=True, tag="dock"):
    ship: str
    default: orders.Consent


class RollPrompt(Question, frozen=True, kw_only=True, tag="roll"):
    ship: str
    purpose: str
    count: int
    # One more die, after a damage die has shown a 6.
    exploding: bool
    default: orders.Rolls


class EffectsPrompt(Question, frozen=True, kw_only=True, tag="effects"):
    """To the referee, in a game that stops at the hit: override the ship's damage, then go on."""

    ship: str
    hit: Hit
    default: orders.Proceed


Prompt = (
    PlacePrompt
    | HelmPrompt
    | MovePrompt
    | MissilePrompt
    | ScanPrompt
    | AttackPrompt
    | DefendPrompt
    | LocatePrompt
    | RepairPrompt
    | DockPrompt
    | RollPrompt
    | EffectsPrompt
)
