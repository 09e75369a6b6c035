"""Damage that no attacker causes: heat, aerobraking and crashes."""

from fractions import Fraction
from typing import NamedTuple

from driftline.core.dice import Roll
from driftline.core.working import Working
from driftline.intercept.rules.damage import Blow, Harm, blow_odds, part_for, pick_die, roll_blow
from driftline.intercept.rules.design import Design
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import LOCATIONS, Die, Level


class Hazard(NamedTuple):
    blow: Blow
    location_die: Die = "one"


class Mishap(NamedTuple):
    harm: Harm
    # None where the location was not rolled.
    located: Working | None


def roll_hazard(
    rules: Rules, hazard: Hazard, roll: Roll, design: Design | None = None, roll_location: Roll | None = None
) -> Mishap:
    """The location's dice come first, then the damage dice."""
    dice, face = pick_die("one" if rules.options.diceless else hazard.location_die, roll_location or roll)
    location = LOCATIONS[face - 1]
    located = Working(label="Location", dice=dice, kept=(face,), total=face, outcome=location) if dice else None
    part = location if design is None else part_for(design, location)
    return Mishap(roll_blow(rules, hazard.blow, part, location, roll), located)


def hazard_odds(rules: Rules, hazard: Hazard | None) -> dict[Level, Fraction]:
    return {"none": Fraction(1)} if hazard is None else blow_odds(rules, hazard.blow, None)


def crash(rules: Rules, speed_left: int) -> Hazard:
    dam = rules.pilot.crash_per_speed * speed_left
    impact = rules.modifier(f"impact at speed {speed_left}", dam, "pilot.crash_per_speed")
    return Hazard(Blow("Crash", (impact,), "single"))
