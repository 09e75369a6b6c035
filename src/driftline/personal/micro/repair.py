"""Repairing objects, vehicles and structures."""

from msgspec import Struct

from driftline.core.dice import Roll
from driftline.core.errors import IllegalError
from driftline.core.working import Working
from driftline.personal.calendar import format_period, format_span
from driftline.personal.limits import MOST_CREDITS, within
from driftline.personal.micro.conditions import Condition
from driftline.personal.micro.rules import MicroRules
from driftline.personal.micro.scales import medicine_at


class Quote(Struct, frozen=True):
    """A repair to full points. It takes `dice` D6 times `unit` seconds, or one `unit` if there are no dice."""

    method: str
    dice: int
    unit: int
    percent: int
    cost: int | float

    @property
    def time(self) -> str:
        return f"{self.dice}D {format_period(self.unit)}s" if self.dice else format_span(self.unit)


def check_reparable(condition: Condition) -> Condition:
    if condition == "destroyed":
        raise IllegalError("Nothing repairs the destroyed.")
    return condition


def quote(condition: Condition, tl: int, price: int, rules: MicroRules) -> Quote:
    within(price, 0, MOST_CREDITS, "A price")
    tier = medicine_at(tl, rules)
    if check_reparable(condition) == "fair":
        return Quote("quick-fix", 0, rules.healing.quick_fix, 0, 0)
    method = rules.medicine[tier].serious if condition == "serious" else rules.medicine[tier].critical
    whole, cents = divmod(price * method.percent, 100)
    return Quote(tier, rules.healing.repair_dice, method.unit, method.percent, whole + cents / 100 if cents else whole)


def quotes(condition: Condition, tl: int, price: int, rules: MicroRules) -> list[Quote]:
    """This tech level's method, and then the lower ones that the owner may choose instead."""
    lower = sorted((tier.from_tl for tier in rules.medicine.values() if tier.from_tl <= tl), reverse=True)
    return list(dict.fromkeys(quote(condition, level, price, rules) for level in (tl, *lower)))


def time_taken(chosen: Quote, rules: MicroRules, roll: Roll) -> tuple[int, Working]:
    """The seconds that a repair takes."""
    faces = roll(chosen.dice) if chosen.dice else ()
    units = sum(faces) or 1
    keys = [] if faces else ["healing.quick_fix"]
    return units * chosen.unit, Working(
        label=f"Repair ({chosen.time})",
        dice=faces,
        kept=faces,
        total=units,
        outcome=format_span(units * chosen.unit),
        sources=rules.sources(*keys),
    )
