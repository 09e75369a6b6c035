"""Orders, commands, prompts and reports, and the view that the reports build."""

from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.dice import Faces
from driftline.core.game import Message
from driftline.personal.classic.stats import Stat
from driftline.personal.classic.wounds import Care
from driftline.personal.fight.people import Person, Point
from driftline.personal.fight.scene import FightScene, LogLine, Progress
from driftline.personal.fight.setup import Recruit

LOG_LENGTH = 80

# Orders. Wherever one names a person, an id or a name will do.


class Attack(Message, frozen=True, tag="attack"):
    """With no `weapon`, the first that the attacker carries."""

    target: str
    weapon: str = ""
    non_lethal: bool = False


class Move(Message, frozen=True, tag="move"):
    """As far as one Move goes: `to` a point, `toward` someone, or `away` from them."""

    to: Point | None = None
    toward: str = ""
    away: str = ""


class Evade(Message, frozen=True, tag="evade"):
    pass


class Aid(Message, frozen=True, tag="aid"):
    target: str


class UseSystem(Message, frozen=True, tag="system"):
    what: str = ""


class Improvise(Message, frozen=True, tag="other"):
    what: str = ""


class Pass(Message, frozen=True, tag="pass"):
    """Give up the rest of the turn."""


class GiveUp(Message, frozen=True, tag="give-up"):
    pass


class Place(Message, frozen=True, tag="place"):
    """A stat for each die, and for each excess, in order."""

    stats: tuple[Stat, ...]


class Rolled(Message, frozen=True, tag="dice"):
    """No faces means "roll it for me"."""

    faces: Faces = ()


class Modify(Message, frozen=True, tag="modifier"):
    value: int


class Effect(Message, frozen=True, tag="effect"):
    """No text means no effect."""

    text: str = ""


class Begin(Message, frozen=True, tag="begin"):
    pass


class Continue(Message, frozen=True, tag="continue"):
    to_the_end: bool = False


class Wait(Message, frozen=True, tag="wait"):
    seconds: int


class Finish(Message, frozen=True, tag="finish"):
    pass


Action = Attack | Move | Evade | Aid | UseSystem | Improvise | Pass | GiveUp
Order = Action | Place | Rolled | Modify | Effect | Begin | Continue | Wait | Finish

# Commands for any seat.


class UseRealDice(Message, frozen=True, tag="real-dice"):
    on: bool = True


class Surrender(Message, frozen=True, tag="surrender"):
    """For everyone that the seat runs."""


class Tend(Message, frozen=True, tag="tend"):
    """Between fights: go to someone who is dying, and keep trying first aid."""

    helper: str
    patient: str


# Commands for whoever directs the fight, between fights.


class Treat(Message, frozen=True, tag="treat"):
    """Micro takes the carer's `tl`, and Classic the kind of `care`. With neither, care ends."""

    person: str
    tl: int | None = None
    care: Care = "rest"


class Repair(Message, frozen=True, tag="repair"):
    person: str
    tl: int


# Commands for the referee alone.


class Add(Message, frozen=True, tag="add"):
    recruit: Recruit


class Invite(Message, frozen=True, tag="invite"):
    """A seat for a late player, who takes over this `person` if one is named."""

    seat: str
    person: str = ""


class Remove(Message, frozen=True, tag="remove"):
    person: str


class Override(Message, frozen=True, tag="override", omit_defaults=True):
    """Set any of a person's values. `dying` is seconds to live, and 0 makes them stable."""

    person: str
    name: str | None = None
    side: str | None = None
    seat: str | None = None
    at: Point | None = None
    weapons: tuple[str, ...] | None = None
    damaged: tuple[str, ...] | None = None
    armor: tuple[str, ...] | None = None
    surrendered: bool | None = None
    combat: int | None = None
    starships: int | None = None
    worlds: int | None = None
    survival: int | None = None
    points: int | None = None
    dying: int | None = None
    initiative: int | None = None
    evading: bool | None = None
    cover: bool | None = None
    stunned: int | None = None
    skill: int | None = None
    stats: str | None = None
    current: str | None = None
    effects: tuple[str, ...] | None = None


class Harm(Message, frozen=True, tag="harm"):
    """Damage from anything but an attack: `2D+1`, or in Micro a plain number of points."""

    person: str
    damage: str


class Hazard(Message, frozen=True, tag="hazard"):
    """`amount` is a fall's metres, a blast's kilometres or fallout's rads an hour. `stop` ends one that lasts."""

    people: tuple[str, ...]
    hazard: str
    amount: float = 0
    gravity: float = 1
    stop: bool = False


class SetModifier(Message, frozen=True, tag="set-modifier"):
    weapon: str
    armor: str
    range: str
    value: int


class EndFight(Message, frozen=True, tag="end"):
    pass


RefereeCommand = Add | Invite | Remove | Override | Harm | Hazard | SetModifier | EndFight
Command = UseRealDice | Surrender | Tend | Treat | Repair | RefereeCommand


class Question(Message, frozen=True, kw_only=True):
    """`so_far` is what has happened in the step that asks, which reaches the log only once the step is whole."""

    default: Order
    number: int = 0
    so_far: tuple[LogLine, ...] = ()


class AskAction(Question, frozen=True, kw_only=True, tag="act"):
    person: str
    actions_left: int


class AskPlace(Question, frozen=True, kw_only=True, tag="place"):
    person: str
    dice: Faces


class AskDice(Question, frozen=True, kw_only=True, tag="dice"):
    person: str
    purpose: str
    count: int


class AskModifier(Question, frozen=True, kw_only=True, tag="modifier"):
    person: str
    target: str
    weapon: str
    armor: str
    range: str


class AskEffect(Question, frozen=True, kw_only=True, tag="effect"):
    person: str
    suggestion: str


class AskContinue(Question, frozen=True, kw_only=True, tag="watch"):
    """Nobody who is played can act, so the fight goes on at the director's pace."""


class AskNext(Question, frozen=True, kw_only=True, tag="lull"):
    """Before and after the fighting: begin, let time pass, or finish."""


Prompt = AskAction | AskPlace | AskDice | AskModifier | AskEffect | AskContinue | AskNext


class Opened(Message, frozen=True, tag="opened"):
    seat: str
    scene: FightScene


class Changed(Message, frozen=True, tag="changed"):
    people: tuple[Person, ...]
    gone: tuple[str, ...]
    progress: Progress


class Logged(Message, frozen=True, tag="logged"):
    entry: LogLine


class Asked(Message, frozen=True, tag="asked"):
    prompt: Prompt | None


class Seated(Message, frozen=True, tag="seated"):
    """Every seat, now that a late player has one."""

    seats: tuple[str, ...]


Report = Opened | Seated | Changed | Logged | Asked


class View(Struct, frozen=True):
    seat: str
    turn: int
    over: bool
    scene: FightScene
    log: tuple[LogLine, ...] = ()
    prompt: Prompt | None = None


def view_of(seat: str, scene: FightScene, log: tuple[LogLine, ...] = (), prompt: Prompt | None = None) -> View:
    return View(seat, scene.progress.round, scene.progress.phase == "over", scene, log, prompt)


def team_of(view: View) -> set[str]:
    """The seats that play somebody on the same side as one of this seat's people."""
    people = view.scene.people.values()
    sides = {person.side for person in people if person.seat == view.seat}
    return {person.seat for person in people if person.seat and person.side in sides}


def fold(view: View | None, report: Report) -> View:
    if isinstance(report, Opened):
        return view_of(report.seat, report.scene)
    assert view is not None
    match report:
        case Logged():
            return replace(view, log=(*view.log, report.entry)[-LOG_LENGTH:])
        case Asked():
            return replace(view, prompt=report.prompt)
        case Seated():
            terms = replace(view.scene.terms, seats=report.seats)
            return replace(view, scene=replace(view.scene, terms=terms))
        case Changed():
            people = {key: person for key, person in view.scene.people.items() if key not in report.gone}
            people |= {person.id: person for person in report.people}
            return view_of(view.seat, FightScene(view.scene.terms, people, report.progress), view.log, view.prompt)
        case _:
            assert_never(report)
