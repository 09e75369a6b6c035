"""A person's or an object's points, and the timers that run on them. `timers.py` lets time pass."""

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.dice import Roll
from driftline.core.errors import IllegalError
from driftline.core.words import counted
from driftline.core.working import Working
from driftline.personal.calendar import MINUTE, format_span
from driftline.personal.micro import tasks
from driftline.personal.micro.conditions import Condition, check_maximum, check_points, condition_of
from driftline.personal.micro.rules import MicroRules
from driftline.personal.micro.scales import medicine_at


class Illness(Struct, frozen=True):
    """Seconds until the symptoms show, and then seconds of sickness."""

    onset: int
    course: int
    damage: int


class Health(Struct, frozen=True, omit_defaults=True, tag="micro", tag_field="system"):
    """Every time is in seconds.

    `dying` and `mending` count down, and are None when not running. `dead_for` counts up from death. `rested` and
    `tended` are the remainders carried towards the next natural healing and the next roll for care. `exposed` is how
    long each hazard has lasted.
    """

    maximum: int
    points: int
    is_object: bool = False
    dying: int | None = None
    dead_for: int | None = None
    blind: bool = False
    care_tl: int | None = None
    rested: int = 0
    tended: int = 0
    exposed: dict[str, int] = {}
    illness: Illness | None = None
    mending: int | None = None

    @property
    def condition(self) -> Condition:
        return condition_of(self.points, self.maximum)

    @property
    def dead(self) -> bool:
        return self.dead_for is not None or self.condition == "destroyed"


Changed = tuple[Health, tuple[Working, ...]]


def health_of(maximum: int, points: int | None = None, *, is_object: bool = False) -> Health:
    """Someone with no timer running: if Critical, they are stable."""
    check_maximum(maximum)
    return Health(maximum, maximum if points is None else check_points(points, maximum), is_object)


def hurt(health: Health, damage: int, rules: MicroRules, roll: Roll) -> Changed:
    """Lose points. The dying timer is rolled if this leaves someone Critical and it is not already running."""
    if damage <= 0:
        return health, ()
    health = replace(health, points=health.points - damage, mending=None)
    if health.condition == "destroyed":
        return replace(health, dying=None, care_tl=None), ()
    if health.condition != "critical" or health.is_object or health.dead or health.dying is not None:
        return health, ()
    faces = roll(rules.combat.dying_dice)
    minutes = sum(faces)
    left = Working(
        label="Dying", dice=faces, kept=faces, total=minutes, outcome=f"{counted(minutes, 'minute')} to live"
    )
    return replace(health, dying=minutes * MINUTE), (left,)


def healed(health: Health, points: int) -> Health:
    health = replace(health, points=min(health.maximum, health.points + points))
    if health.condition != "critical":
        health = replace(health, dying=None)
    if health.points == health.maximum:
        return replace(health, blind=False, rested=0, tended=0, mending=None)
    return health


def aid_task(worlds: int, condition: Condition, rules: MicroRules) -> tasks.Task:
    grades = (tasks.Grade(rules.combat.aid_target),)
    return tasks.task(worlds, grades, rules, label="First aid", trait_name="Worlds", condition=condition)


def stabilised(health: Health) -> Health:
    return replace(health, dying=None)


def revivable(health: Health, tl: int, rules: MicroRules) -> bool:
    within = rules.medicine[medicine_at(tl, rules)].revives_within
    return health.condition != "destroyed" and health.dead_for is not None and health.dead_for < within


def under_care(health: Health, tl: int | None, rules: MicroRules) -> Health:
    """Begin care at the carer's level, or end it with None. Care stabilises, and the best revives the newly dead."""
    if tl is None:
        return replace(health, care_tl=None, tended=0)
    tier = medicine_at(tl, rules)
    if health.is_object:
        raise IllegalError("An object is repaired, not healed.")
    if health.condition == "destroyed":
        raise IllegalError("Nothing heals the destroyed.")
    if health.dead and not revivable(health, tl, rules):
        within = rules.medicine[tier].revives_within
        raise IllegalError(
            f"TL {tl} revives only those dead for less than {format_span(within)}."
            if within
            else f"TL {tl} cannot revive the dead."
        )
    same = health.care_tl is not None and medicine_at(health.care_tl, rules) == tier
    return replace(health, care_tl=tl, dying=None, dead_for=None, tended=health.tended if same else 0)
