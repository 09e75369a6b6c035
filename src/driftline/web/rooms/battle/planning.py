"""A move that is sent with its scans. Once the draft has a `move`, the panel is the scan's, from where that ends."""

from msgspec.structs import replace

from driftline.draw.chart import plans
from driftline.intercept.messages.orders import Move, SetStanding
from driftline.intercept.messages.prompts import MovePrompt, ScanPrompt
from driftline.intercept.messages.view import View
from driftline.intercept.planning.moves import only_drifts, plot_move
from driftline.intercept.planning.outlook import course_after_drift
from driftline.intercept.planning.plans import foreseen
from driftline.intercept.planning.scans import default_scans, worth_scanning
from driftline.intercept.planning.stations import STATIONS
from driftline.intercept.rules.movement import Plot
from driftline.table.crew import CrewFacts
from driftline.web.rooms.battle.draft import DraftOrder, Panel, problem_with
from driftline.web.rooms.battle.scanning import scan_panel


def may_plan(view: View, crew: CrewFacts | None) -> bool:
    """With the side's last move of the turn, for somebody who would be asked for the scans too."""
    prompt = view.prompt
    if not isinstance(prompt, MovePrompt) or view.briefing.lessons or view.briefing.puzzle:
        return False
    waiting = (ship for ship in view.ships.values() if ship.id != prompt.ship and ship.course.turn < view.turn)
    if any(ship.crewed and not only_drifts(view, ship) for ship in waiting):
        return False
    if crew is None:
        return True
    sensors = {*STATIONS.call(replace(view, prompt=_scan_prompt(view))).stations}
    operators = [key for key, member in crew.members.items() if sensors.intersection(member.stations)]
    return crew.you in (operators or [crew.commander])


def scan_follows(view: View, planned: Plot) -> bool:
    assert isinstance(view.prompt, MovePrompt)
    return worth_scanning(foreseen(view, view.ships[view.prompt.ship], planned))


def at_the_scan(view: View, move: Move | None) -> View | None:
    """The view that this move leads to if nothing happens, unless no scan would follow it."""
    if move is None or not isinstance(view.prompt, MovePrompt):
        return None
    ship = view.ships[view.prompt.ship]
    if problem_with(plot_move, view, ship, move):
        return None
    ahead = foreseen(view, ship, plot_move(view, ship, move))
    ships = {key: replace(each, course=course_after_drift(view, each.course)) for key, each in ahead.ships.items()}
    ahead = replace(ahead, ships=ships, step="scans")
    return replace(ahead, prompt=_scan_prompt(ahead)) if worth_scanning(ahead) else None


def _scan_prompt(view: View) -> ScanPrompt:
    return ScanPrompt(number=view.prompts, default=default_scans(view))


def plan_panel(view: View, draft: DraftOrder) -> Panel | None:
    move = draft.order("move", Move)
    ahead = at_the_scan(view, move)
    if move is None or ahead is None:
        return None
    assert isinstance(view.prompt, MovePrompt) and isinstance(ahead.prompt, ScanPrompt)
    panel, ship = scan_panel(ahead, ahead.prompt, draft), view.ships[view.prompt.ship]
    course = ahead.ships[ship.id].course
    order = replace(move, standing=SetStanding(plan=panel.facts["order"].scans))
    facts = panel.facts | {"order": order, "move": move, "mover": ahead.ships[ship.id]}
    ghost = "" if course.at == ship.course.at else plans.ghost(ship.course.at, course)
    return panel._replace(facts=facts, over=[*panel.over, ghost])
