"""An order that was given, in a few words."""

from typing import assert_never, cast

from driftline.core.game import Message
from driftline.core.words import capitalised, counted, term
from driftline.intercept.messages import orders
from driftline.intercept.messages.view import View
from driftline.intercept.planning.attacks import solve
from driftline.intercept.planning.moves import plot_move
from driftline.intercept.rules.attack import weapon_name
from driftline.intercept.rules.grid import ZERO, box_name, length, on_sheet
from driftline.intercept.rules.sensors import Scan
from driftline.intercept.rules.ship import Ship, volley_name
from driftline.intercept.rules.tasks import with_pool
from driftline.web.battle.words import AREA_NAMES, COMPASS, SENSOR_NAMES, where


def order_in_words(view: View, order: Message) -> str:
    """`order` answers the view's prompt. With several ships, it says whose it is."""
    ship = view.ships.get(getattr(view.prompt, "ship", ""))
    words = capitalised(_words(view, ship or next(iter(view.ships.values())), cast(orders.Order, order)))
    return f"{ship.name}: {words}" if ship and len(view.ships) > 1 else words


def _words(view: View, ship: Ship, order: orders.Order) -> str:
    match order:
        case orders.Place():
            return f"start at {where(view, order.at)}"
        case orders.Declare():
            task = f"roll the Pilot task{with_pool(order.pool)}" if order.roll else "take the Pilot default"
            return task + f", drag {order.drag}" * bool(order.drag) + ", prepare to jump" * order.jump
        case orders.Move():
            return _move(view, ship, order)
        case orders.Missiles():
            launches = [
                f"launch {counted(len(it.weapons), 'missile')}{' cold' * it.cold}{_at(it.home)}" for it in order.launch
            ]
            steered = [f"steer {volley_name(it.volley)}{_at(it.home)}" for it in order.steer]
            return ", ".join(launches + steered) or "launch nothing"
        case orders.Scans():
            return "; ".join(_scan(view, scan) for scan in order.scans) or "no scan"
        case orders.Fire():
            return ", ".join(_attack(view, ship, attack) for attack in order.attacks) or "hold fire"
        case orders.Defend():
            names = dict.fromkeys(weapon_name(ship.design.weapons[index]) for index in order.weapons)
            return f"defend with the {' and '.join(names)}{with_pool(order.pool)}" if names else "take the hit"
        case orders.Locate():
            return f"put the hit on the {term(order.part)}"
        case orders.Repair():
            return f"jury-rig the {' and '.join(map(term, order.parts))}" if order.parts else "no jury-rig"
        case orders.Consent():
            return "agree to dock" if order.agree else "refuse to dock"
        case orders.Rolls() | orders.Proceed():
            return "go on"
        case _:
            assert_never(order)


def _at(label: str | None) -> str:
    return f" at {label}" if label else ""


def _move(view: View, ship: Ship, move: orders.Move) -> str:
    planned = plot_move(view, ship, move)
    course, old, new = planned.course, ship.stance, planned.stance
    how = f"thrust {planned.leg.g}G" if planned.leg.g else "float" if move.floating else "drift"
    goes = f"{how} to {where(view, course.at)}, speed {length(course.vector)}"
    changes = {
        f"facing {COMPASS[course.facing]}": True,
        "rolled": course.rolled,
        "power on" if new.power else "power off": new.power != old.power,
        "popped in" if new.popped_in else "popped out": new.popped_in != old.popped_in,
        "radiators out" if new.radiators else "radiators in": new.radiators != old.radiators,
        "to dock": move.dock is not None,
        "launching craft": bool(move.launch),
    }
    stays = course.vector == ZERO and not planned.leg.g
    return ", ".join([f"stay at {where(view, course.at)}" if stays else goes, *filter(changes.get, changes)])


def _scan(view: View, scan: Scan) -> str:
    boxes = "box" in scan.area and on_sheet(scan.at, view.space.sheet)
    place = box_name(scan.at, view.space.sheet) if boxes else where(view, scan.at)
    return f"{SENSOR_NAMES[scan.sensor]} scan of {AREA_NAMES[scan.area]} at {place}{with_pool(scan.pool)}"


def _attack(view: View, ship: Ship, attack: orders.Attack) -> str:
    if attack.ram:
        return f"ram {attack.target}{with_pool(attack.pool)}"
    count = f" ×{len(attack.weapons)}" if len(attack.weapons) > 1 else ""
    name = solve(view, ship, attack).name
    return f"{'burst' if attack.burst else 'fire'} the {name}{count} at {attack.target}{with_pool(attack.pool)}"
