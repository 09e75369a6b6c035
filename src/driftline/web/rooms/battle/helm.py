"""Before the move: where a ship starts, and what it declares at the Helm step."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from driftline.core.jsonable import to_json
from driftline.draw.chart import plans
from driftline.draw.chart.geometry import around, corners, rect, squares_of, whole
from driftline.intercept.messages.orders import Declare, Move, Place
from driftline.intercept.messages.prompts import HelmPrompt, PlacePrompt
from driftline.intercept.messages.view import View
from driftline.intercept.planning.moves import check_place, move_options, plot_move
from driftline.intercept.planning.outlook import aerobrake_odds
from driftline.intercept.rules.courses import coast
from driftline.intercept.rules.grid import FACINGS
from driftline.intercept.rules.helm import default_result, pilot_task, steps_of_turn
from driftline.intercept.rules.movement import Plot
from driftline.intercept.rules.ship import Helm, Ship
from driftline.intercept.rules.space import body_at, in_shadow
from driftline.intercept.rules.tasks import pool_left, task_odds
from driftline.intercept.rules.terms import DEGREES, Level
from driftline.web.rooms.battle.draft import DraftOrder, Panel, problem_with
from driftline.web.rooms.battle.goals import offers_jump

_TURNS_AHEAD = 4


class Pass(NamedTuple):
    """What a drag leads to, with no thrust."""

    drag: int
    plot: Plot
    levels: dict[Level, Fraction]


def place_panel(view: View, prompt: PlacePrompt, draft: DraftOrder) -> Panel:
    proposal = draft.proposal(Place)
    first = proposal if proposal and not problem_with(check_place, view, prompt.zones, proposal) else prompt.default
    facing = next((each for each in FACINGS if each == draft.word("facing", ("", *FACINGS), first.facing or "")), None)
    squares = {at: None for zone in prompt.zones for at in squares_of(zone) if not body_at(view.space, at)}
    spots = [
        plans.spot(
            at,
            "berth",
            note="shadow" if in_shadow(view.space, at) else "sunlight",
            send=to_json(Place(at=at, facing=facing)).decode(),
            first="" if at == first.at else None,
        )
        for at in squares
    ]
    sheet = whole(view.space.sheet)
    zones = [rect(zone, class_="our-zone") for zone in prompt.zones]
    facts = {"ship": view.ships[prompt.ship], "facing": facing, "locator": plans.locator(view, prompt.zones)}
    return Panel(facts, [*zones, *spots], focus=corners(sheet), needed=corners(around([first.at], 2)))


def helm_panel(view: View, prompt: HelmPrompt, draft: DraftOrder) -> Panel:
    rules, ship = view.rules, view.ships[prompt.ship]
    first = draft.proposal(Declare) or prompt.default
    drag = draft.number("drag", prompt.most_drag, first.drag)
    roll = draft.flag("roll", first.roll or (drag > 0 and draft.has("drag")))
    pool = draft.number("pool", pool_left(ship), first.pool) if roll else 0
    may_jump = offers_jump(view, ship)
    order = Declare(roll=roll, pool=pool, drag=drag, jump=may_jump and draft.flag("jump", first.jump))
    default = default_result(rules, pilot_task(rules, ship))
    pilot = task_odds(rules, pilot_task(rules, ship), pool) if roll else {default: Fraction(1)}
    likeliest = max(pilot, key=lambda result: pilot[result])

    def declared(drag: int) -> Ship:
        return replace(ship, helm=Helm(result=likeliest, steps=steps_of_turn(rules, ship, likeliest), drag=drag))

    passes = []
    for each in range(prompt.most_drag + 1):
        planned = plot_move(view, declared(each), Move())
        levels = aerobrake_odds(view, ship, planned.aerobrake, pilot) if planned.aerobrake else {}
        passes.append(Pass(each, planned, levels))
    facts = {
        "ship": ship,
        "order": order,
        "passes": passes,
        "pool_left": pool_left(ship),
        "may_jump": may_jump,
        "default": default,
        "task": pilot_task(rules, ship),
        "results": [(each, steps_of_turn(rules, ship, each), pilot[each]) for each in DEGREES[::-1] if each in pilot],
    }
    reach = [option.plot.course.at for option in move_options(view, declared(drag))]
    course = passes[drag].plot.course
    ahead = plans.course_ahead(course.at, coast(view.space, course.at, course.vector, _TURNS_AHEAD))
    under = [rect(around([at]), class_="in-reach") for at in reach]
    return Panel(facts, under, [ahead, plans.ghost(ship.course.at, course)], [ship.course.at, *reach])
