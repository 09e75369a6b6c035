"""The people and objects on the floor."""

import math

from msgspec import Struct

from driftline.personal.classic.wounds import Wounds
from driftline.personal.micro.arms import BARE_HANDS, Natural
from driftline.personal.micro.characters import Traits
from driftline.personal.micro.health import Health
from driftline.personal.rules import Body

Point = tuple[float, float]

MOST_PEOPLE = 60
FLOOR = 2000


class Person(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """With no `seat` they fight by themselves. `traits` are Micro's, and `skill` is Classic's bonus to hit.

    `damaged` lists those of their weapons that are in Serious condition. `stunned` counts turns still to be lost.
    `tending` is whom they are giving first aid to between fights. `cover` counts as Evade, and lasts until they move.
    A creature has a `natural` weapon, and no hands.
    """

    id: str
    name: str
    side: str
    body: Body
    at: Point
    seat: str = ""
    traits: Traits = Traits()
    skill: int = 0
    # For the weapons that they use at some level other than `skill`.
    weapon_skills: dict[str, int] = {}
    weapons: tuple[str, ...] = ()
    damaged: tuple[str, ...] = ()
    armor: tuple[str, ...] = ()
    natural: Natural | None = None
    price: int = 0
    initiative: int | None = None
    evading: bool = False
    cover: bool = False
    stunned: int = 0
    surrendered: bool = False
    tending: str = ""

    @property
    def health(self) -> Health:
        assert isinstance(self.body, Health)
        return self.body

    @property
    def wounds(self) -> Wounds:
        assert isinstance(self.body, Wounds)
        return self.body

    @property
    def is_object(self) -> bool:
        return isinstance(self.body, Health) and self.body.is_object

    @property
    def arms(self) -> tuple[str, ...]:
        return self.weapons if self.natural and self.weapons else tuple(dict.fromkeys((*self.weapons, BARE_HANDS)))

    @property
    def conscious(self) -> bool:
        """Able to act at all. Someone Critical still can, barely."""
        return not (self.body.dead or self.is_object or (isinstance(self.body, Wounds) and self.body.out_for))

    @property
    def standing(self) -> bool:
        """Still in the fight, which ends when only one side has anyone standing."""
        critical = isinstance(self.body, Health) and self.body.condition == "critical"
        return self.conscious and not critical and not self.surrendered

    @property
    def dying(self) -> bool:
        return isinstance(self.body, Health) and self.body.dying is not None


def metres_between(one: Point, other: Point) -> float:
    """To a tenth of a metre, so that the distance shown is the distance used."""
    return round(math.dist(one, other), 1)


def stepped(start: Point, goal: Point, metres: float) -> Point:
    """At most so far from `start` towards `goal`."""
    whole = math.dist(start, goal)
    share = min(1.0, metres / whole) if whole else 0.0
    x, y = (max(-FLOOR, min(FLOOR, round(a + (b - a) * share, 2))) for a, b in zip(start, goal, strict=True))
    return x + 0.0, y + 0.0
