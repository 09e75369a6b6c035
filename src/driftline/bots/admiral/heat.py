"""Near a hot sun: what Sunstance and radiators would save, and what they would cost."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from driftline.bots.captain.poses import Choice
from driftline.bots.gunnery import LOSS
from driftline.bots.memo import Key, key_of
from driftline.intercept.messages.view import View
from driftline.intercept.rules.damage import blow_odds, pick_odds, stacked
from driftline.intercept.rules.grid import ZERO
from driftline.intercept.rules.hazards import Hazard
from driftline.intercept.rules.heat import heat_on, may_take_sunstance, sun_aspect
from driftline.intercept.rules.ship import Course, Ship, Stance
from driftline.intercept.rules.space import heat_of, in_shadow
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import LOCATIONS, RANK, Level


class Posture(NamedTuple):
    """A move, and the stance that it ends in."""

    choice: Choice
    stance: Stance


def postures(view: View, ship: Ship, options: list[Choice], *, may_power_down: bool) -> list[Posture]:
    """Each move in its plain stance, and then in any that would shed heat."""
    found = [Posture(option, Stance(power=not option.silent)) for option in options]
    if not heat_of(view.rules, view.space.sun):
        return found
    for option in options:
        burn = option.burn
        if option.silent or option.roll or in_shadow(view.space, burn.at):
            continue
        sunward = may_take_sunstance(ship.design.hull, sun_aspect(burn.facing))
        found += [Posture(option, Stance(popped_in=True))] * sunward
        if may_power_down and ship.design.plant.radiators and burn.thrust == ZERO and not burn.floating:
            cold = option._replace(silent=True)
            found += [Posture(cold, Stance(popped_in=it, power=False, radiators=True)) for it in {False, sunward}]
    return found


def scorching(view: View, ship: Ship, posture: Posture) -> float:
    """The share of the ship that this turn's heat should take."""
    course = Course(at=posture.choice.burn.at, facing=posture.choice.burn.facing)
    hazard = heat_on(view.rules, view.space, replace(ship, course=course, stance=posture.stance))
    return _harm(key_of(view.rules), hazard, tuple(getattr(ship.damage, it) for it in LOCATIONS)) if hazard else 0


@lru_cache(maxsize=512)
def _harm(rules: Key[Rules], hazard: Hazard, levels: tuple[Level, ...]) -> float:
    total = 0.0
    for face, share in pick_odds(hazard.location_die).items():
        location, old = LOCATIONS[face - 1], levels[face - 1]
        for level, chance in blow_odds(rules.value, hazard.blow, location).items():
            total += float(share * chance) * (LOSS[location][RANK[stacked(old, level)]] - LOSS[location][RANK[old]])
    return total
