"""Small craft: when the captain launches them, and how a fuel shuttle serves a ship that must jump."""

from msgspec.structs import replace

from driftline.bots import navigation
from driftline.bots.bunkering import refuelling
from driftline.bots.errands import Errand, beaten, cruising_g, expected
from driftline.intercept.messages.orders import Move
from driftline.intercept.messages.view import View
from driftline.intercept.rules.design import hydrogen_tank, tons_of
from driftline.intercept.rules.fuel import hydrogen_in_hand
from driftline.intercept.rules.grid import ZERO, Square, distance, minus
from driftline.intercept.rules.hangars import craft_aboard
from driftline.intercept.rules.jump import jump_fuel
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.space import body_at

# An armed craft is launched once an enemy is this near.
_SCRAMBLE = 15
# Two ships that both dodge never dock. With its shuttle this near, a ship counts a square of speed as so many turns
# lost, and the shuttle counts each of its own turns several times over.
_ALONGSIDE, _STEADY, _URGENT = 12, 30, 4


def _wanted(view: View) -> float:
    """The most hydrogen that the side's goals call for."""
    aims = [aim for goal in view.briefing.goals for aim in goal.steps or (goal,) if aim.kind in ("fuel", "jump")]
    return max((aim.percent if aim.kind == "fuel" else jump_fuel(view.rules, 1) for aim in aims), default=0)


def shuttles(view: View) -> tuple[str, ...]:
    """With no jump drive, they have no use for their own hydrogen."""
    boats = (ship for ship in view.ships.values() if ship.design.drive.g and not ship.design.jump)
    return tuple(ship.id for ship in boats if hydrogen_tank(view.rules, ship.design)) if _wanted(view) else ()


def _thirsty(view: View) -> Ship | None:
    """The ship that waits for a shuttle, since it can get its fuel no other way."""
    for ship in view.ships.values() if shuttles(view) else ():
        short = hydrogen_in_hand(view.rules, ship) < min(_wanted(view), hydrogen_tank(view.rules, ship.design))
        if short and ship.fighting and ship.design.jump and not refuelling(view, ship, _wanted(view), 1):
            return ship
    return None


def tender_errand(view: View, ship: Ship) -> Errand | None:
    """A shuttle fetches what is lacking and brings it, and the ship that it serves holds still."""
    if (client := _thirsty(view)) is None:
        return None
    g, names = cruising_g(view, ship), shuttles(view)
    if ship.id == client.id:
        served = any(view.ships[name].fighting or view.ships[name].aboard for name in names)
        near = any(distance(view.ships[name].course.at, ship.course.at) <= _ALONGSIDE for name in names)
        return Errand("guard", lambda _, vector: (_STEADY if near else 2) * distance(vector)) if served else None
    if ship.id not in names:
        return None
    lacking = (_wanted(view) - client.stores.hydrogen) * tons_of(client.design) / tons_of(ship.design)
    pouring = ship.stores.hydrogen and ship.course.at == client.course.at
    if not pouring and (fetch := refuelling(view, ship, lacking, g)):
        return fetch
    at, vector = (client.course.at, ZERO) if client.course.vector == ZERO else expected(view, client.course)
    way = navigation.meeting(at, vector, g)
    return Errand("dock", lambda at, vector: _URGENT * way(at, vector)) if hydrogen_in_hand(view.rules, ship) else None


def tending(view: View, ship: Ship, move: Move, at: Square) -> Move:
    """The move, which ends `at` a square, with any launch and any docking with a friend."""
    client = _thirsty(view)
    if client and ship.id in shuttles(view) and ship.stores.hydrogen and at == client.course.at:
        move = replace(move, dock=client.id)
    if not ship.design.hangar or (body_at(view.space, at) and minus(at, ship.course.at) != ZERO):
        return move
    danger = any(not beaten(it) and distance(it.course.at, at) <= _SCRAMBLE for it in view.tracks.values())

    def needed(craft: Ship) -> bool:
        if craft.id in shuttles(view):
            return bool(client) and (client is not ship or not hydrogen_in_hand(view.rules, craft))
        armed = craft.design.unmanned or any(weapon.traits.attacks for weapon in craft.design.weapons)
        return danger and armed and not craft.record.out

    return replace(move, launch=tuple(it.id for it in craft_aboard(ship, view.ships.values()) if needed(it)))
