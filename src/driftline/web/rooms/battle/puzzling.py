"""What the battle page adds for a puzzle, and what it keeps back."""

from collections.abc import Mapping
from typing import NamedTuple

from driftline.catalog.library import puzzle_setup
from driftline.core.jsonable import to_json
from driftline.draw.chart import feats
from driftline.intercept.messages.view import View
from driftline.intercept.rules.feats import SOLVERS_SHIP, goal_squares
from driftline.intercept.rules.grid import Square
from driftline.puzzles.book import book
from driftline.puzzles.puzzle import THEMES, Grade
from driftline.web.battle.answers import AnswerMove, answer_to
from driftline.web.room import Seat
from driftline.web.rooms.battle.draft import Panel


class Posed(NamedTuple):
    theme: str
    # None if the book no longer has this puzzle, or its answer.
    grade: Grade | None
    # Empty until the solver asks to be shown it.
    answer: list[AnswerMove]


def posed(seat: Seat) -> Posed | None:
    name, feat = seat.view.briefing.scenario, seat.view.briefing.puzzle
    if feat is None:
        return None
    if name not in book() or puzzle_setup(name).puzzle != feat:
        return Posed(THEMES[feat.theme], None, [])
    return Posed(THEMES[feat.theme], book()[name].grade, answer_to(name) if seat.options.get("answer") == "1" else [])


def with_next_move(seat: Seat, puzzle: Posed | None) -> Mapping[str, str]:
    """The page's options. While the solver follows a shown answer, they propose its next move."""
    view: View = seat.view
    for move in puzzle.answer if puzzle and seat.prompt_id else ():
        ship = view.ships[SOLVERS_SHIP]
        if (move.before.course, move.before.leg) == (ship.course, ship.leg):
            draft = seat.options if seat.options.get("for") == seat.prompt_id else {}
            return {**draft, "for": seat.prompt_id or "", "proposal": to_json(move.order).decode()}
    return seat.options


def marked(view: View, panel: Panel, puzzle: Posed | None) -> Panel:
    """With the terms and any answer drawn, and all of them in the frame."""
    if not (puzzle and (feat := view.briefing.puzzle)):
        return panel
    courses = [move.after.course for move in puzzle.answer]
    answer = [feats.numbered(puzzle.answer[0].before.course.at, courses, "ours")] if courses else []
    shown: list[Square] = [view.ships[SOLVERS_SHIP].course.at, *goal_squares(feat, view.briefing.turns)]
    shown += [course.at for course in (*feat.course, *courses)]
    shown += [each.course.at for each in (view.tracks | view.volley_tracks).values()]
    under = [feats.terms(view, feat), *panel.under, *answer]
    return panel._replace(under=under, focus=[*panel.focus, *shown], needed=[*panel.needed, *shown])
