"""Harm that is not an attack. Evade never helps, and armour only if it was made for the hazard."""

import math
from fractions import Fraction

from msgspec.structs import replace

from driftline.core.dice import Roll
from driftline.core.errors import fold, pick
from driftline.core.words import counted
from driftline.core.working import Working
from driftline.personal.calendar import DAY, check_span, format_period, format_span
from driftline.personal.limits import within
from driftline.personal.micro.health import Changed, Health, Illness
from driftline.personal.micro.rules import Disease, Exposure, MicroRules

SUDDEN = ("fall", "blast", "lightning")
_OTHER_NAMES = {
    "air": "suffocation",
    "water": "thirst",
    "food": "starvation",
    "hunger": "starvation",
    "fire": "burning-room",
    "weather": "heat",
    "extreme-heat": "heat",
    "extreme-cold": "cold",
    "falling": "fall",
    "radiation": "fallout",
}


def hazard_names(rules: MicroRules) -> list[str]:
    return [*SUDDEN, "disease", "fallout", *rules.exposures]


def hazard_named(text: str, rules: MicroRules) -> str:
    return pick(_OTHER_NAMES.get(fold(text), text), hazard_names(rules), "hazard")


def fall_damage(metres: float, gravity: float, rules: MicroRules) -> int:
    within(metres, 0, 100_000, "The height of a fall")
    within(gravity, 0, 100, "Gravity")
    table = rules.hazards
    # Through text, so that 0.7 is seven tenths and not the float just below it.
    steps = math.ceil(max(Fraction(0), Fraction(str(metres)) - table.fall_safe) / table.fall_step)
    return math.floor(steps * table.fall_damage * Fraction(str(gravity)))


def blast_damage(km: float, rules: MicroRules) -> int | None:
    """None means destroyed outright."""
    within(km, 0, 1_000_000, "The distance from a blast")
    table = rules.hazards
    if km < table.blast_destroys_under:
        return None
    if km >= table.blast_safe_from:
        return 0
    return min(table.blast, key=lambda row: (abs(row[0] - km), -row[1]))[1]


def sudden_damage(name: str, amount: float, gravity: float, rules: MicroRules) -> int | None:
    """`amount` is a fall's metres or a blast's kilometres. None means destroyed outright."""
    if name == "fall":
        return fall_damage(amount, gravity, rules)
    return blast_damage(amount, rules) if name == "blast" else rules.hazards.lightning


def destroying(health: Health) -> int:
    """The damage that leaves nothing."""
    return max(0, health.points + 2 * health.maximum)


def fallout_at(rads: float, rules: MicroRules) -> str | None:
    """The exposure for so many rads an hour, or None if that is harmless."""
    within(rads, 0, 10**9, "Rads an hour")
    steps = {row.from_rads: name for name, row in rules.exposures.items() if row.from_rads is not None}
    reached = [step for step in steps if step <= rads]
    return steps[max(reached)] if reached else None


def covered_by(name: str, rules: MicroRules) -> list[str]:
    """The exposures that a hazard's name stands for: `fallout` is any of its steps."""
    return [key for key, row in rules.exposures.items() if row.from_rads is not None] if name == "fallout" else [name]


def exposure_damage(exposure: Exposure, seconds: int) -> int:
    return max(0, check_span(seconds) - exposure.grace) // exposure.period * exposure.damage


def describe(exposure: Exposure) -> str:
    after = f", after {format_span(exposure.grace)}" if exposure.grace else ""
    return f"{exposure.damage} every {format_period(exposure.period)}{after}"


def exposed(health: Health, name: str) -> Health:
    """Begin a hazard that lasts. `timers.elapse` does its harm."""
    return replace(health, exposed={name: 0, **health.exposed})


def sheltered(health: Health, name: str) -> Health:
    if name == "disease":
        return replace(health, illness=None)
    return replace(health, exposed={other: seconds for other, seconds in health.exposed.items() if other != name})


def risk_disease(health: Health, disease: Disease, roll: Roll) -> Changed:
    """One die for infection, which low numbers catch; then the days to its onset, and the days that it lasts."""
    if health.illness or health.is_object or health.dead:
        return health, ()
    faces = roll(1)
    caught = faces[0] <= disease.chance_in_six
    label = f"Infection ({disease.chance_in_six} in 6)"
    risk = Working(label=label, dice=faces, kept=faces, total=faces[0], outcome="infected" if caught else "spared")
    if not caught:
        return health, (risk,)
    onset, course = _days("Symptoms after", disease.onset_dice, roll), _days("Sick for", disease.course_dice, roll)
    illness = Illness(onset.total * DAY, course.total * DAY, disease.damage)
    return replace(health, illness=illness), (risk, onset, course)


def _days(label: str, dice: int, roll: Roll) -> Working:
    faces = roll(dice) if dice else ()
    return Working(label=label, dice=faces, kept=faces, total=sum(faces), outcome=counted(sum(faces), "day"))
