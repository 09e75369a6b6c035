"""Both systems' tables, and what can be asked of a body in either."""

from typing import Literal

from msgspec import Struct

from driftline.core.dice import Roll
from driftline.core.working import Working
from driftline.personal.calendar import Timer
from driftline.personal.classic import wounds
from driftline.personal.classic.rules import ClassicRules
from driftline.personal.classic.wounds import Wounds
from driftline.personal.micro import timers as micro_timers
from driftline.personal.micro.health import Health
from driftline.personal.micro.rules import MicroRules

System = Literal["micro", "classic"]
Body = Health | Wounds


class PeopleRules(Struct, frozen=True):
    """Classic needs `micro` too, for its weapons."""

    micro: MicroRules
    classic: ClassicRules


def timers(body: Body, rules: PeopleRules) -> list[Timer]:
    """What will happen to this body by itself, soonest first."""
    return micro_timers.timers(body, rules.micro) if isinstance(body, Health) else wounds.timers(body, rules.classic)


def elapse(body: Body, seconds: int, rules: PeopleRules, roll: Roll) -> tuple[Body, tuple[Working, ...]]:
    """The body after this much time, and what happened to it."""
    if isinstance(body, Health):
        return micro_timers.elapse(body, seconds, rules.micro, roll)
    return wounds.elapse(body, seconds, rules.classic)


def status(body: Body) -> str:
    """A Micro condition or a Classic state, or `dead`."""
    if isinstance(body, Wounds):
        return body.state
    return "dead" if body.dead and body.condition != "destroyed" else body.condition
