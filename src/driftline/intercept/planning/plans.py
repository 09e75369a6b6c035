"""Scans that are chosen before the scan step, and so cost no wait."""

from msgspec.structs import replace

from driftline.core.errors import IllegalError
from driftline.intercept.messages.orders import Plan, Scans
from driftline.intercept.messages.view import View
from driftline.intercept.planning.lookup import own_ship
from driftline.intercept.planning.outlook import after_move
from driftline.intercept.planning.scans import NO_SCANS, check_scans
from driftline.intercept.rules.movement import Plot
from driftline.intercept.rules.sensors import Scan
from driftline.intercept.rules.ship import Ship


def foreseen(view: View, ship: Ship, planned: Plot) -> View:
    """The view after a move, if nothing else happens."""
    moved = after_move(ship, planned)
    if planned.ending in ("off-sheet", "swallowed"):
        moved = replace(moved, record=replace(moved.record, gone="escaped"))
    return replace(view, ships=view.ships | {ship.id: moved})


def check_plan(view: View, scans: tuple[Scan, ...]) -> None:
    """The scan of a ship that has yet to move can be judged only at the scan step."""
    settled = [scan for scan in scans if own_ship(view, scan.ship).course.turn >= view.turn]
    check_scans(view, Scans(scans=tuple(settled)))


def why_no_planning(view: View) -> str | None:
    if view.prompt and view.prompt.kind == "roll":
        # To be asked for a Sense task's dice is to know that there is something to find.
        return "Type the dice first."
    if view.step not in ("helm", "movement", "missiles"):
        return "A scan can be planned only between the start of a turn and its scan step."
    return None


def review(view: View, plan: Plan) -> tuple[Scans, str]:
    """As much of a plan as is still legal, and why the seat must be asked again, if it must."""
    legal, why = NO_SCANS, plan.news
    for scan in plan.scans:
        try:
            check_scans(view, more := Scans(scans=(*legal.scans, scan)))
        except IllegalError as refusal:
            why = f"{why} {refusal}".strip()
        else:
            legal = more
    return legal, why
