"""A lighter ship is a faster one."""

from msgspec.structs import replace

from driftline.intercept.rules.design import Card, Design
from driftline.intercept.rules.terms import MOST_G, ROCKETS


def full_load_tons(design: Design) -> float:
    """Its hold, and its tanks of water, ammonia and methane."""
    fuel = design.fuel
    return (design.cargo or 0) + (design.tons or 0) * (fuel.water + fuel.ammonia + fuel.methane) / 100


def weight(load_weight: float, design: Design, percent: float) -> float:
    """Against the empty ship's."""
    return 1 + load_weight * full_load_tons(design) * percent / 100 / (design.tons or 1)


def at_load(load_weight: float, card: Card, percent: float) -> Card:
    """The card for this percentage of a full load, whatever load it was made for. Without tons, it has no other."""
    design = card.design
    laden, now = design.laden or design.drive, weight(load_weight, design, percent)
    g = min(MOST_G, round(laden.g * weight(load_weight, design, 100) / now, 2))
    lifts = laden.kind in (*ROCKETS, "floater") and laden.floater
    drive = replace(laden, g=g, floater=max(laden.floater, round(100 / now, 1)) if lifts else laden.floater)
    if percent >= 100 or not full_load_tons(design) or drive == laden:
        return Card(replace(design, drive=laden, laden=None), card.crew) if design.laden else card
    return Card(replace(design, drive=drive, laden=laden), card.crew)
