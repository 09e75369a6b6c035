"""A seat's page of a battle. It is a function of that seat's view and feed, and of the order that it is making."""

from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from driftline.core.game import REFEREE
from driftline.core.words import term
from driftline.core.working import total_of
from driftline.draw.chart.backdrop import definitions
from driftline.draw.chart.counters import SHAPES
from driftline.draw.chart.geometry import around, box_text, layer, overlap, whole
from driftline.draw.chart.knowledge import chart, clues, pieces, side_tone
from driftline.draw.svg import tag
from driftline.intercept.messages.view import View
from driftline.intercept.planning.outlook import all_found
from driftline.intercept.planning.stations import REACTIONS
from driftline.intercept.rules.grid import FACINGS, Square, distance
from driftline.intercept.rules.sensors import Bounds
from driftline.intercept.rules.terms import HITS, LEVELS, LOCATIONS
from driftline.web.battle import drama, words
from driftline.web.battle.log import Line, by_turn, last_answer, log_of, news_in
from driftline.web.pages import render
from driftline.web.room import Seat
from driftline.web.rooms.battle import (
    cards,
    crew,
    firing,
    goals,
    helm,
    lessons,
    missiles,
    moving,
    puzzling,
    referee,
    scanning,
)
from driftline.web.rooms.battle.draft import DraftOrder, Panel
from driftline.web.rooms.battle.planning import may_plan, plan_panel

_PANELS: dict[str, Callable[[View, Any, DraftOrder], Panel]] = {
    "place": helm.place_panel,
    "helm": helm.helm_panel,
    "move": moving.move_panel,
    "missiles": missiles.missile_panel,
    "scan": scanning.scan_panel,
    "attack": firing.attack_panel,
    "defend": firing.defend_panel,
    "locate": firing.locate_panel,
    "repair": firing.repair_panel,
}
# Something this near to what is being decided is kept in the frame with it.
_NEARBY = 14

HELPERS = {
    "term": term,
    "unbroken": words.unbroken,
    "distance": distance,
    "total_of": total_of,
    "COMPASS": words.COMPASS,
    "SENSOR_NAMES": words.SENSOR_NAMES,
    "AREA_NAMES": words.AREA_NAMES,
    "FACINGS": FACINGS,
    "LEVELS": LEVELS,
    "LOCATIONS": LOCATIONS,
    "HITS": HITS,
    "SHAPES": SHAPES,
    "REACTIONS": REACTIONS,
}


def draw(seat: Seat) -> Markup:
    view: View = seat.view
    prompt = view.prompt
    puzzle = puzzling.posed(seat)
    options = puzzling.with_next_move(seat, puzzle)
    draft = DraftOrder(options, seat.prompt_id, seat.table.crew.answering if seat.table.crew else None)
    make = _PANELS.get(prompt.kind) if prompt else None
    plannable = may_plan(view, seat.table.crew)
    planning = plan_panel(view, draft) if plannable else None
    panel = planning or (make(view, prompt, draft) if make else Panel({}))
    panel = puzzling.marked(view, panel, puzzle)
    lines, answered = log_of(view, seat.feed), last_answer(seat.feed)
    refereeing = seat.name == REFEREE and not view.over
    return render(
        "battle/page.html",
        **HELPERS,
        **panel.facts,
        seat=seat,
        side_titles=view.briefing.side_titles,
        view=view,
        puzzle=puzzle,
        prompt=prompt,
        plannable=plannable,
        planning=bool(planning),
        crew=seat.table.crew,
        commanding=not seat.table.crew or seat.table.crew.commanding,
        posts=crew.posts(seat),
        duties=crew.duties(seat),
        doing=crew.doing(seat),
        chart=_chart(seat, panel),
        paints=definitions(),
        log=by_turn(lines),
        news=[] if puzzle else news_in(_recent(view, lines), answered),
        aims=list(goals.aims(view)),
        quests=goals.quests(view),
        setback=lessons.setback(view),
        newcomer=referee.newcomer(view, seat.options, seat.library()) if refereeing else None,
        verdict=goals.verdict(view) if view.over else None,
        scoring=goals.scoring(view),
        cards=cards.cards_of(view),
        refereeing=refereeing,
        hunting=not (view.over or refereeing or view.briefing.lessons or all_found(view)),
        editor=referee.editor(view, seat.options) if refereeing else None,
        where=lambda square: words.where(view, square),
        name_of=lambda key: words.name_of(view, key),
        side_tone=lambda side: side_tone(view, side),
    )


def _recent(view: View, lines: list[Line]) -> list[Line]:
    """The referee gives no orders to end the old news, and has no use for every empty scan."""
    if view.seat != REFEREE:
        return lines
    return [line for line in lines if line.turn >= view.turn - 1 and line.said.tone != "quiet"]


def _chart(seat: Seat, panel: Panel) -> Markup:
    view = seat.view
    frame = _frame(view, panel, [*crew.pointed_at(seat)])
    return chart(
        view.space,
        "The chart. The ship cards and the log say in words what it shows.",
        frame,
        tag("g", "", id="likelihood", data_client=True),
        clues(view),
        layer(panel.under, id="choices"),
        tag("rect", id="cursor", data_keep="x y width height class"),
        pieces(view),
        layer(panel.over, id="previews"),
        layer(crew.pointers(seat), id="pointers"),
        drama.drawn(cue for cue in drama.cues_of(view, seat.feed) if cue.turn >= view.turn - 1),
        id="chart",
        data_wider=box_text(_wider(view, frame)),
        data_focus=box_text(around(panel.focus, 1)) if panel.focus else None,
        data_needed=box_text(around(panel.needed or panel.focus)) if panel.focus else None,
    )


def _frame(view: View, panel: Panel, pointed_at: list[Square]) -> Bounds:
    sheet = whole(view.space.sheet)
    ships = [ship.course.at for ship in (*view.ships.values(), *view.revealed) if ship.record.charted]
    others = [each.course.at for each in (view.tracks | view.volley_tracks | view.volleys).values()] + pointed_at
    if not panel.focus:
        return around([*ships, *others], 4) if ships and (others or len(ships) > 1) else sheet
    others += [contact.at for contact in view.contacts if view.turn - contact.turn <= 1]
    others += [body.at for body in view.space.bodies]
    nearby = [at for at in others if distance(at, panel.focus[0]) <= _NEARBY] + lessons.landmarks(view)
    return overlap(around([*panel.focus, *nearby], 2), around([sheet[:2], sheet[2:], *panel.focus], 1))


def _wider(view: View, frame: Bounds) -> Bounds:
    """The frame with the tracks in it too, or else something to steer by, for a screen that has the room."""
    marks = [each.course.at for each in (view.tracks | view.volley_tracks).values()]
    marks = marks or [contact.at for contact in view.contacts if view.turn - contact.turn <= 1]
    marks = marks or [zone.centre for goal in view.goals if goal.wins == "at-once" and (zone := goal.zone())]
    marks = marks or [body.at for body in view.space.bodies if not (view.briefing.lessons or view.briefing.puzzle)]
    area = around(marks, 2) if marks else frame
    return around([frame[:2], frame[2:], area[:2], area[2:]])
