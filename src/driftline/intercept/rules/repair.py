"""Jury-rigs in a fight, and repair after it."""

from typing import Literal

from driftline.core.dice import Roll
from driftline.intercept.rules.damage import location_of, with_wound, worse
from driftline.intercept.rules.design import Card
from driftline.intercept.rules.ship import Damage, Ship, Wound
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.tasks import Task, damage_modifiers, skill_modifier
from driftline.intercept.rules.terms import RANK, Level, Location

Trade = Literal["mechanical", "electronic", "engineer"]

TRADES: dict[Location, Trade] = {
    "hull": "mechanical",
    "crew": "mechanical",
    "core": "electronic",
    "surface": "electronic",
    "power": "engineer",
    "thrust": "engineer",
}
_OUTSIDE = ("hull", "surface", "thrust")


def repair_crews(ship: Ship) -> int:
    if not ship.fighting or ship.damage.crew == "destroyed":
        return 0
    return Card(ship.design, ship.crew).repair_crews


def riggable(rules: Rules, ship: Ship) -> tuple[str, ...]:
    parts = ship.damage.parts.items()
    return tuple([part for part, wound in parts if wound.level in rules.repair.target and not wound.rigged])


def jury_rig_task(rules: Rules, ship: Ship, part: str) -> Task:
    location = location_of(ship.design, part) or "hull"
    level, trade = ship.damage.parts[part].level, TRADES[location]
    modifiers = (
        skill_modifier(ship.crew, f"{trade.title()} skill", ship.crew.skill_at(trade)),
        *damage_modifiers(rules, ship.damage, "crew"),
    )
    if location in _OUTSIDE and ship.course.thrusting:
        outside = rules.repair.outside_thrusting
        modifiers += (rules.modifier("outside under thrust", outside, "repair.outside_thrusting"),)
    source = rules.source("jury-rig target", f"repair.target.{level}")
    return Task(f"Jury-rig {part.title()}", rules.repair.target[level], modifiers, (source,))


def jury_rigged(ship: Ship, part: str) -> Damage:
    level = worse(ship.damage.parts[part].level, -1)
    return with_wound(ship.design, ship.damage, part, Wound(level, rigged=True))


def repair_hours(level: Level, roll: Roll) -> int | None:
    """Hours to mend one part after the fight: a die for each level above Scratch. None needs a starport."""
    if level == "destroyed":
        return None
    dice = RANK[level] - RANK["scratch"]
    return sum(roll(dice)) if dice > 0 else 0
