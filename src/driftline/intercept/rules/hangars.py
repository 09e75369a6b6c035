"""Carried craft: what a hangar has room for, and how a craft leaves it."""

from collections.abc import Iterable

from msgspec.structs import replace

from driftline.intercept.rules.design import tons_of
from driftline.intercept.rules.ship import FRESH, Leg, Ship


def craft_aboard(carrier: Ship, ships: Iterable[Ship]) -> list[Ship]:
    return [ship for ship in ships if ship.aboard and ship.record.carrier == carrier.id]


def fits_aboard(craft: Ship, carrier: Ship, ships: Iterable[Ship]) -> bool:
    """Docking would put it in the hangar. A starship that was never carried stays outside, as does a laden carrier."""
    if craft.side != carrier.side or not carrier.design.hangar or (craft.design.jump and not craft.record.carrier):
        return False
    if carrier.record.out:
        return False
    ships = list(ships)
    load = sum(tons_of(ship.design) for ship in (craft, *craft_aboard(carrier, ships)))
    return load <= carrier.design.hangar and not craft_aboard(craft, ships)


def launched(craft: Ship, carrier: Ship) -> Ship:
    """On the square and vector that its carrier has just moved to. It makes its own first move next turn."""
    course = replace(carrier.course, thrusting=False, braking=False, docked=False, jumping=False, anchored=False)
    record = replace(craft.record, gone=None, jump_turns=0)
    return replace(craft, course=course, leg=Leg(drift=course.at, ordered=craft.leg.ordered), duty=FRESH, record=record)
