"""The fields that several questions share, and what the rules in use offer for them."""

from typing import Annotated

from msgspec import Struct

from driftline.core.calculator import Asker
from driftline.core.errors import pick
from driftline.core.forms import Choices, Field, choices_of
from driftline.core.words import capitalised
from driftline.personal.calendar import check_span, parse_span
from driftline.personal.limits import MOST_CREDITS, MOST_POINTS, MOST_TL, MOST_TRAIT
from driftline.personal.micro import tasks
from driftline.personal.micro.arms import title
from driftline.personal.micro.conditions import CONDITIONS, Condition
from driftline.personal.micro.hazards import hazard_names
from driftline.personal.micro.health import Health, health_of
from driftline.personal.micro.rules import MicroRules
from driftline.personal.rules import PeopleRules

PeopleAsker = Asker[PeopleRules]

# The least and the most of a field.
TRAIT = (0, MOST_TRAIT)
TL = (0, MOST_TL)
PRICE = (0, MOST_CREDITS)
FULL_POINTS = (1, MOST_POINTS)
POINTS_LEFT = (-10 * MOST_POINTS, MOST_POINTS)
_UNITS_OF_TIME = (0, 10**11)


def named(key: str) -> str:
    return capitalised(title(key))


def weapon_choices(rules: MicroRules) -> Choices:
    return tuple((key, f"{named(key)}, {weapon.dice}D") for key, weapon in sorted(rules.weapons.items()))


def armor_choices(rules: MicroRules) -> Choices:
    choices = []
    for key, suit in rules.armor.items():
        choices.append((key, named(key)))
        if suit.better is not None:
            choices.append((f"{key}-{suit.better_from}", f"{named(key)}, TL {suit.better_from}+"))
    return tuple(choices)


def hazard_choices(rules: MicroRules) -> Choices:
    """Fallout's rates are found from its rads, so they are not offered."""
    keys = [key for key in hazard_names(rules) if key not in rules.exposures or rules.exposures[key].from_rads is None]
    return tuple((key, "Atomic blast" if key == "blast" else named(key)) for key in keys)


Modifier = Annotated[int, Field("Modifier", "Added to the roll.")]
PointsLeft = Annotated[int | None, Field("Points left", "All of them, unless given.", *POINTS_LEFT, hint="All")]
CONDITION = Field("Their condition", choices=choices_of(CONDITIONS[:3]))
TOOL = Field("Tool or vehicle", "Its condition.", choices=(("fair", "Sound"), ("serious", "Seriously damaged")))
ARMOR = Field(
    "Armour",
    "Such as cloth or vacc-suit-13. The best layer counts.",
    offers=armor_choices,
    many="repeated",
    wide=True,
    aliases=("armour",),
)
TIME = Field("For how long", "Such as 4 rounds, or 1h 30m.", hint="4 rounds, 2 days")


class Timed(Struct, frozen=True, kw_only=True):
    """A command may give the time in units too. They all add up."""

    time: Annotated[str, TIME] = ""
    rounds: Annotated[float | None, Field("Combat rounds", "", *_UNITS_OF_TIME, hidden=True)] = None
    minutes: Annotated[float | None, Field("Minutes", "", *_UNITS_OF_TIME, hidden=True)] = None
    hours: Annotated[float | None, Field("Hours", "", *_UNITS_OF_TIME, hidden=True)] = None
    days: Annotated[float | None, Field("Days", "", *_UNITS_OF_TIME, hidden=True)] = None
    weeks: Annotated[float | None, Field("Weeks", "", *_UNITS_OF_TIME, hidden=True)] = None


def seconds_asked(asked: Timed, asker: PeopleAsker) -> int | None:
    seconds = None
    for key in Timed.__struct_fields__:
        if (given := getattr(asked, key)) not in (None, ""):
            with asker.field(key):
                seconds = check_span((seconds or 0) + parse_span(given if key == "time" else f"{given:f} {key}"))
    return seconds


def health_asked(maximum: int, points: int | None, asker: PeopleAsker, *, is_object: bool = False) -> Health:
    with asker.field("points"):
        return health_of(maximum, points, is_object=is_object)


def condition_named(text: str) -> Condition:
    return CONDITIONS[CONDITIONS.index(pick(text, CONDITIONS, "condition"))]


def conditions_asked(condition: str, tool: str, asker: PeopleAsker) -> tuple[Condition, Condition]:
    """Of whoever rolls, and of what they use."""
    with asker.field("condition"):
        able = tasks.check_able(condition_named(condition))
    with asker.field("tool"):
        return able, tasks.check_tool(condition_named(tool))
