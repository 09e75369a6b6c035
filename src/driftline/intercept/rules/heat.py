"""Heat from a near sun, and the two ways to shed it."""

from driftline.core.working import Modifier
from driftline.intercept.rules.damage import Blow
from driftline.intercept.rules.grid import Facing, steps_between
from driftline.intercept.rules.hazards import Hazard
from driftline.intercept.rules.ship import Seen, popped_in
from driftline.intercept.rules.space import Space, heat_of, sunlit
from driftline.intercept.rules.tables import Rules, rung
from driftline.intercept.rules.terms import SLEEK, Aspect, Hull, Radiators


def sun_aspect(facing: Facing, sunward: Facing = "n") -> Aspect:
    """Which end of the ship the sun shines on."""
    steps = steps_between(facing, sunward)
    return "front" if steps == 0 else "rear" if steps == 4 else "side"


def may_take_sunstance(hull: Hull, aspect: Aspect) -> bool:
    """The ship must be popped in as well."""
    return hull in SLEEK and aspect == "front"


def heat_hazard(
    rules: Rules, heat: int, minutes: float, aspect: Aspect, sunstance: bool = False, radiators: Radiators | None = None
) -> Hazard | None:
    """A turn's end in sunlight. `radiators` is their kind, if they are out with the power off."""
    if heat < 1:
        return None
    modifiers = [Modifier("heat", heat)]
    if sunstance:
        modifiers.append(rules.modifier("Sunstance", rules.heat.sunstance, "heat.sunstance"))
    if radiators:
        cooling = rules.heat.radiators[radiators]
        modifiers.append(rules.modifier(f"{radiators} radiators", cooling, f"heat.radiators.{radiators}"))
    length = rung(rules.heat.die, minutes)
    blow = Blow("Heat", tuple(modifiers), rules.heat.die[length], (rules.source("heat die", f"heat.die.{length}"),))
    return Hazard(blow, rules.damage.aspect[aspect])


def heat_on(rules: Rules, space: Space, ship: Seen) -> Hazard | None:
    """What a ship on the battle map takes at the End step."""
    if not sunlit(space, ship.course):
        return None
    aspect = sun_aspect(ship.course.facing)
    return heat_hazard(
        rules,
        heat_of(rules, space.sun),
        rules.scales[space.scale].minutes,
        aspect,
        sunstance=popped_in(ship) and may_take_sunstance(ship.design.hull, aspect),
        radiators=ship.design.plant.radiators if ship.stance.radiators and not ship.stance.power else None,
    )
