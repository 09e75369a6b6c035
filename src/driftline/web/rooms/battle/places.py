"""What a move means at a moon, a rock, a ring or another ship's side, and the controls that go with those."""

from collections.abc import Iterator
from math import inf

from msgspec.structs import replace

from driftline.core.words import capitalised, counted, signed
from driftline.intercept.messages.view import View
from driftline.intercept.rules.debris import in_debris
from driftline.intercept.rules.design import hydrogen_tank
from driftline.intercept.rules.fuel import (
    fuel_work,
    hydrogen_in_hand,
    room_for,
    source_under,
    turns_to_make,
    why_not_from,
)
from driftline.intercept.rules.grid import minus
from driftline.intercept.rules.hangars import craft_aboard, fits_aboard
from driftline.intercept.rules.jump import jump_fuel
from driftline.intercept.rules.movement import Plot
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.space import Body, body_at, debris_by_square
from driftline.web.battle.words import Remark, fuel_work_words, volume


def landing_site(view: View, ship: Ship) -> Body | None:
    """The body that this move could land on: one whose square the ship began the turn on."""
    if ship.course.landed:
        return None
    rocks = (body for body in view.space.bodies if body.rock and minus(body.at, body.vector) == ship.course.at)
    return body_at(view.space, ship.course.at) or next(rocks, None)


def givers(view: View, ship: Ship, partners: list[str]) -> list[Ship]:
    """The ship and its craft, as far as they have hydrogen and somebody to hand it to, or are set to already."""
    craft = craft_aboard(ship, view.ships.values())
    able = [*([ship] if partners or craft else []), *craft]
    able = [it for it in able if it.stores.hydrogen and not it.sells]
    return [it for it in (ship, *craft) if it in able or it.id in view.standing.hand_over]


def docking_words(view: View, ship: Ship, key: str) -> str:
    """What more comes of docking with this friend or track."""
    other = view.ships.get(key)
    if other and fits_aboard(ship, other, view.ships.values()):
        return f"{other.name} will take you into its hangar."
    if other and fits_aboard(other, ship, view.ships.values()):
        return f"You will take {other.name} into your hangar."
    return "It will sell you hydrogen." if (other or view.tracks[key]).sells else ""


def place_remarks(view: View, moved: Ship, planned: Plot) -> Iterator[Remark]:
    space, course = view.space, planned.course
    rock = next((body for body in space.bodies if body.rock and body.at == course.at), None)
    if rock and not course.landed:
        yield Remark("good", f"On the square of {rock.name}. Be on it next turn too, and you have landed.")
    if in_debris(space, course.at):
        name, signal = debris_by_square(space)[course.at].name, signed(view.rules.places.debris_signal)
        yield Remark("plain", f"In the debris of {name}: signals in and out are {signal}.")
    if planned.ending in ("flying", "landed", "crashed"):
        yield from _fuel(view, moved)


def _fuel(view: View, moved: Ship) -> Iterator[Remark]:
    rules, space = view.rules, view.space
    source = source_under(space, moved.course)
    if work := fuel_work(rules, space, moved):
        words = fuel_work_words(None, source.offers if source else None, work.loaded, work.made, work.stores.hydrogen)
        yield Remark("good", f"{capitalised(words)}.{_outlook(view, moved, replace(moved, stores=work.stores))}")
    elif source and room_for(rules, moved, "hydrogen"):
        lack = why_not_from(moved.design, source) or "needs its power on"
        yield Remark("warn", f"There is {source.offers} here, but the ship {lack}.")


def _outlook(view: View, moved: Ship, after: Ship) -> str:
    """How long until it can jump, or else until the tank is full."""
    rules, source = view.rules, source_under(view.space, moved.course)
    jump, tank = jump_fuel(rules, 1), hydrogen_tank(rules, moved.design)
    wanted, what = (jump, "a jump") if moved.design.jump and moved.stores.hydrogen < jump else (tank, "a full tank")
    if after.stores.hydrogen >= wanted:
        return f" That is enough for {what}." if wanted else ""
    if hydrogen_in_hand(rules, after) >= wanted:
        return f" Your tanks then hold enough to make the {volume(wanted)} for {what} in flight."
    turns = turns_to_make(rules, view.space, after, source.offers, wanted) if source and source.offers else inf
    return (
        "" if turns == inf else f" {what.capitalize()} needs {volume(wanted)}: {counted(int(turns), 'more turn')} here."
    )
