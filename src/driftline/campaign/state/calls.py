"""A roll that the referee has called for, or that a player offers."""

from typing import Annotated

from msgspec import Meta

from driftline.campaign.state.stored import Seconds, Stored
from driftline.core.working import Working
from driftline.personal.classic.checks import Characteristic
from driftline.personal.limits import LONGEST_TEXT, MOST_CREDITS, MOST_TRAIT
from driftline.personal.micro.characters import Trait
from driftline.personal.micro.conditions import Condition
from driftline.personal.micro.tasks import MOST_GRADES, Grade

MOST_CALLS = 12

_Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]


class Trial(Stored, frozen=True, kw_only=True, omit_defaults=True):
    """A task, as the People page asks for one. It `takes` so long, or is tried again `every` so long until it works.

    Micro adds the `trait`. Classic adds the `skill`, or else makes a `check`, which has no `difficulty`.
    """

    what: _Text
    trait: Trait = "worlds"
    skill: _Text = ""
    check: Characteristic | None = None
    difficulty: _Text = "average"
    modifier: Annotated[int, Meta(ge=-MOST_TRAIT, le=MOST_TRAIT)] = 0
    tool: Condition = "fair"
    takes: _Text = ""
    every: _Text = ""
    price: Annotated[int, Meta(ge=0, le=MOST_CREDITS)] = 0
    fails_on: Annotated[int, Meta(ge=0, le=12)] = 0
    grade: Annotated[tuple[_Text, ...], Meta(max_length=MOST_GRADES)] = ()


class Result(Stored, frozen=True, kw_only=True):
    """One character's `tries`, with the `workings` of the last few.

    It is not `settled` while a repeated task goes on, or while the price of its `grade` is still to be paid.
    """

    tries: Annotated[int, Meta(ge=1, le=10**6)]
    workings: tuple[Working, ...]
    grade: Grade | None
    settled: bool
    refused: bool = False


class Call(Stored, frozen=True, kw_only=True):
    """Once all `who` were asked have rolled, their work lasts `until` a moment. One that is `offered` awaits a yes."""

    id: str
    trial: Trial
    who: tuple[str, ...]
    offered: bool = False
    results: dict[str, Result] = {}
    until: Seconds | None = None
