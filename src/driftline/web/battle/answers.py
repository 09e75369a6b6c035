"""A puzzle's answer, move by move."""

from functools import cache
from typing import NamedTuple

from driftline.catalog.library import puzzle_setup
from driftline.core.words import capitalised
from driftline.intercept.messages.orders import Move
from driftline.intercept.rules.feats import SOLVERS_SHIP
from driftline.intercept.rules.ship import Ship
from driftline.puzzles.book import book
from driftline.puzzles.grading import as_order, played
from driftline.web.battle.words import COMPASS, burn_words, where


class AnswerMove(NamedTuple):
    order: Move
    before: Ship
    after: Ship
    words: str


@cache
def answer_to(name: str) -> list[AnswerMove]:
    moves = book()[name].answer
    views = played(puzzle_setup(name), moves)
    ships = [view.ships[SOLVERS_SHIP] for view in views]
    return [
        AnswerMove(order, before, after, _words(order, where(views[0], after.course.at)))
        for order, before, after in zip(map(as_order, moves), ships, ships[1:], strict=False)
    ]


def _words(move: Move, square: str) -> str:
    burn = burn_words(move.thrust)
    deeds = [f"switch the power {'on' if move.stance.power else 'off'}"] if move.stance else []
    deeds.append(f"{' and '.join(filter(None, ['float' * move.floating, burn])) or 'coast'} to {square}")
    deeds += [f"face {COMPASS[move.facing]}"] if move.facing else []
    return f"{capitalised(', then '.join(deeds))}."
