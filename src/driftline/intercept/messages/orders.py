"""Orders answer the prompt of the same kind. Commands need no prompt."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from driftline.core.game import Message
from driftline.intercept.rules.design import MOST_WEAPONS, Card
from driftline.intercept.rules.grid import ZERO, Facing, Square, Vector
from driftline.intercept.rules.scenario import MOST_SHIPS, Where
from driftline.intercept.rules.sensors import Scan
from driftline.intercept.rules.ship import Stance
from driftline.intercept.rules.terms import MOST_POOL, Count, Face, Location, Name

Pool = Annotated[int, Meta(ge=0, le=MOST_POOL)]
# Weapons, by their place on the card, counted from 0.
Weapons = Annotated[tuple[Count, ...], Meta(max_length=MOST_WEAPONS)]
Priority = Annotated[tuple[Location, ...], Meta(max_length=6)]
Reaction = Literal["pilot", "launch", "defence", "location", "repair"]
Reactions = Annotated[tuple[Reaction, ...], Meta(max_length=5)]
Ships = Annotated[tuple[Name, ...], Meta(max_length=MOST_SHIPS)]
Stations = Annotated[tuple[Annotated[str, Meta(max_length=200)], ...], Meta(max_length=8 * MOST_SHIPS)]
# "auto" takes the Pilot default when that is Fair or better and no aerobrake hangs on it.
Piloting = Literal["auto", "default", "roll"]
Docking = Literal["ask", "agree", "refuse"]
ScanList = Annotated[tuple[Scan, ...], Meta(max_length=12)]
_MOST_AT_ONCE = 200


class Plan(Struct, frozen=True):
    """The scans that answer this turn's scan prompt, unless there has been `news` since they were chosen."""

    scans: ScanList
    news: str = ""


class Standing(Struct, frozen=True, kw_only=True):
    """How a side's reactions are answered, unless it is to be asked."""

    ask: Reactions = ()
    pilot: Piloting = "auto"
    # Pool dice, here and for defence, are "up to this many".
    pilot_pool: Pool = 0
    defend_with_sand: bool = True
    defend_with_lasers: bool = True
    defence_pool: Pool = 1
    # Locations in the order that they are wanted.
    aim: Priority = ("power", "surface", "thrust", "crew", "hull", "core")
    repair: Priority = ("crew", "power", "surface", "thrust", "hull", "core")
    docking: Docking = "ask"
    # Ships that declare a jump at each Helm step.
    jump: Ships = ()
    # Ships that give their hydrogen to whatever is docked with them, carries them, or is carried by them.
    hand_over: Ships = ()
    real_dice: bool = False
    # Repeat the last moves and scans. It ends by itself when anything happens.
    repeat: bool = False
    # Those that somebody holds. Such a gunner is asked about every defence, and an engineer about every jury-rig.
    stations: Stations = ()
    plan: Plan | None = None


class Sent(Message, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Anything that a seat sends."""


class SetStanding(Sent, frozen=True, kw_only=True, omit_defaults=True, tag="standing"):
    """Changes the standing orders that it names."""

    ask: Reactions | None = None
    pilot: Piloting | None = None
    pilot_pool: Pool | None = None
    defend_with_sand: bool | None = None
    defend_with_lasers: bool | None = None
    defence_pool: Pool | None = None
    aim: Priority | None = None
    repair: Priority | None = None
    docking: Docking | None = None
    jump: Ships | None = None
    hand_over: Ships | None = None
    real_dice: bool | None = None
    repeat: bool | None = None
    stations: Stations | None = None
    # This turn's scans. An empty list plans to make none, and "ask" withdraws a plan.
    plan: ScanList | Literal["ask"] | None = None

    def applied_to(self, standing: Standing) -> Standing:
        changes = {name: value for name, value in asdict(self).items() if value is not None}
        if self.plan is not None:
            changes["plan"] = None if self.plan == "ask" else Plan(self.plan)
        return replace(standing, **changes)


class Surrender(Sent, frozen=True, tag="surrender"):
    pass


class TakeLesson(Sent, frozen=True, tag="lesson"):
    """Drop the lesson in hand, and begin this one, counted from 0, with the next turn."""

    lesson: Count


class End(Sent, frozen=True, tag="end"):
    """The referee ends the battle as it stands, with no winner."""


class Override(Sent, frozen=True, kw_only=True, tag="override"):
    """The referee sets one value. `target` is a ship's id, "rules" or "scenario"; `key` is dotted: `course.at`."""

    target: Name
    key: Name
    value: Any


class AddShip(Sent, frozen=True, kw_only=True, tag="add-ship"):
    """The referee brings in a ship. Its `card` is one of the scenario's by name, or a whole card."""

    side: Name
    card: Name | Card
    at: Where
    name: Annotated[str, Meta(max_length=80)] = ""
    facing: Facing | None = None
    # Its `vector`, or else a `speed` along its facing.
    vector: Vector = ZERO
    speed: Count = 0
    by_jump: bool = False
    tracked: bool = False


class Place(Sent, frozen=True, kw_only=True, tag="place"):
    at: Square
    facing: Facing | None = None
    standing: SetStanding | None = None


class Declare(Sent, frozen=True, kw_only=True, tag="helm"):
    roll: bool = False
    pool: Pool = 0
    drag: Count = 0
    jump: bool = False


class Move(Sent, frozen=True, kw_only=True, tag="move"):
    """`thrust` is counted from the drift square. `facing` is the final one; left out, it follows the thrust."""

    thrust: Vector = ZERO
    floating: bool = False
    facing: Facing | None = None
    roll: bool = False
    stance: Stance | None = None
    # Where drag and wings leave the ship. Left out, it brakes in a straight line.
    brake_to: Square | None = None
    landing: Face = "darkside"
    # A track's label or a friend's id, tried once every ship has moved.
    dock: Name | None = None
    # In split movement: after the first thrust and any aerobrake, the ship turns to this and thrusts again.
    second_thrust: Vector = ZERO
    # Craft aboard, by id, that it puts on its new square and vector.
    launch: Ships = ()
    standing: SetStanding | None = None


class Launch(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """With `home` and no `thrust`, a volley steers for that track by itself, this turn and after."""

    ship: Name
    weapons: Weapons
    cold: bool = False
    thrust: Vector | None = None
    home: Name | None = None


class Steer(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    volley: Name
    thrust: Vector | None = None
    home: Name | None = None


class Missiles(Sent, frozen=True, kw_only=True, tag="missiles"):
    """A volley that is not steered keeps homing, or drifts."""

    launch: Annotated[tuple[Launch, ...], Meta(max_length=_MOST_AT_ONCE)] = ()
    steer: Annotated[tuple[Steer, ...], Meta(max_length=_MOST_AT_ONCE)] = ()


class Scans(Sent, frozen=True, kw_only=True, tag="scan"):
    scans: ScanList = ()


class Attack(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Like `weapons` as one volley, or else a `volley` in flight, or else a `ram`."""

    target: Name
    weapons: Weapons = ()
    volley: Name | None = None
    pool: Pool = 0
    # Nuclear missiles make a proximity burst, and not a direct hit.
    burst: bool = False
    ram: bool = False

    @property
    def uses(self) -> tuple[int | str, ...]:
        """What no other attack of the same order may use."""
        return ("ram",) if self.ram else (self.volley,) if self.volley else self.weapons


class Fire(Sent, frozen=True, kw_only=True, tag="attack"):
    attacks: Annotated[tuple[Attack, ...], Meta(max_length=_MOST_AT_ONCE)] = ()


class Defend(Sent, frozen=True, kw_only=True, tag="defend"):
    weapons: Weapons = ()
    pool: Pool = 0


class Locate(Sent, frozen=True, kw_only=True, tag="locate"):
    part: Name


class Repair(Sent, frozen=True, kw_only=True, tag="repair"):
    parts: Annotated[tuple[Name, ...], Meta(max_length=6)] = ()


class Consent(Sent, frozen=True, kw_only=True, tag="dock"):
    agree: bool = False


class Rolls(Sent, frozen=True, kw_only=True, tag="roll"):
    """Real dice. With none, the referee rolls."""

    dice: Annotated[tuple[int, ...], Meta(max_length=2 + MOST_POOL)] = ()


class Proceed(Sent, frozen=True, tag="effects"):
    pass


Order = Place | Declare | Move | Missiles | Scans | Fire | Defend | Locate | Repair | Consent | Rolls | Proceed
Command = SetStanding | Surrender | TakeLesson | Override | AddShip | End
