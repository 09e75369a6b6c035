"""What truly happened. Ships and volleys go by their true ids, and no seat is ever handed one of these."""

from driftline.core.game import Message, Result
from driftline.core.working import Working
from driftline.intercept.messages import reports
from driftline.intercept.messages.orders import Standing
from driftline.intercept.messages.prompts import Prompt
from driftline.intercept.messages.view import Step, Sweep
from driftline.intercept.referee.state import Strike
from driftline.intercept.rules.grid import Square
from driftline.intercept.rules.ship import Gone, Ship, Volley
from driftline.intercept.rules.terms import AttackKind, Hit, Level, Pen


class Began(Message, frozen=True, tag="began"):
    pass


class TurnBegan(Message, frozen=True, tag="turn-began"):
    turn: int


class Prompted(Message, frozen=True, tag="prompted"):
    seat: str
    step: Step
    prompt: Prompt


class PromptClosed(Message, frozen=True, tag="prompt-closed"):
    seat: str


class StandingSet(Message, frozen=True, tag="standing-set"):
    seat: str
    standing: Standing


class ShipChanged(Message, frozen=True, tag="ship-changed"):
    change: reports.Changed
    # Something that a track shows is different.
    shows: bool


class Aboard(Message, frozen=True, tag="aboard"):
    """Something that only the ship's own side may know."""

    report: reports.Aboard


class Departed(Message, frozen=True, tag="departed"):
    ship: str
    how: Gone
    at: Square
    # Lost to a body or a map edge while still able to thrust.
    self_inflicted: bool


class VolleyChanged(Message, frozen=True, tag="volley-changed"):
    volley: Volley
    shows: bool


class VolleyEnded(Message, frozen=True, tag="volley-ended"):
    volley: Volley
    why: str


class Ranked(Message, frozen=True, tag="ranked"):
    order: tuple[str, ...]


class Scanned(Message, frozen=True, tag="scanned"):
    sweep: Sweep


class RadarsHeard(Message, frozen=True, tag="radars-heard"):
    ships: tuple[str, ...]


class TrackGained(Message, frozen=True, tag="track-gained"):
    side: str
    target: str
    label: str


class TrackDropped(Message, frozen=True, tag="track-dropped"):
    side: str
    label: str
    why: reports.TrackEnd


class Attacked(Message, frozen=True, kw_only=True, tag="attacked"):
    attacker: str
    target: str
    volley: str | None
    weapon: str
    weapon_kind: AttackKind
    count: int
    pen: Pen
    dam: int
    working: Working
    nuclear: bool = False


class Defended(Message, frozen=True, tag="defended"):
    """A defence lowered the hit."""

    strike: Strike
    hit: Hit | None


class Struck(Message, frozen=True, kw_only=True, tag="struck"):
    strike: Strike
    part: str
    level: Level
    passed_on: Level
    workings: tuple[Working, ...]


class Held(Message, frozen=True, tag="held"):
    side: str
    turns: int


class Scored(Message, frozen=True, tag="scored"):
    side: str
    report: reports.Scored


class Progressed(Message, frozen=True, tag="progressed"):
    side: str
    report: reports.Progressed


class GoalsSet(Message, frozen=True, tag="goals-set"):
    side: str


class MessageSent(Message, frozen=True, tag="message-sent"):
    to: tuple[str, ...]
    text: str


class Arrived(Message, frozen=True, tag="arrived"):
    ship: Ship


class JumpedIn(Message, frozen=True, tag="jumped-in"):
    ships: tuple[str, ...]


class Taught(Message, frozen=True, tag="taught"):
    report: reports.LessonBegan | reports.LessonPassed | reports.LessonDropped | reports.LookedFor


class Overridden(Message, frozen=True, tag="overridden"):
    """`ship` is None where the rules or the scenario changed, which everyone may know."""

    ship: str | None
    what: str


class RealDiceUsed(Message, frozen=True, tag="real-dice"):
    side: str
    on: bool


class Ended(Message, frozen=True, tag="ended"):
    result: Result
    scores: dict[str, int]
