"""A puzzle played by the referee, and what its winning lines say of how hard it is."""

from collections.abc import Iterable
from math import log2

from msgspec.structs import asdict, replace

from driftline.intercept.messages.orders import Move
from driftline.intercept.messages.view import View
from driftline.intercept.planning.moves import move_options
from driftline.intercept.referee.game import INTERCEPT
from driftline.intercept.rules.feats import SOLVER, SOLVERS_SHIP
from driftline.intercept.rules.movement import Manoeuvre
from driftline.intercept.rules.scenario import Setup
from driftline.puzzles.puzzle import NoDice, Puzzle
from driftline.puzzles.search import Lines, fuss

# What it adds to a puzzle's difficulty that its answer needs a facing, a float or the power switch.
_FUSSY = 2


def as_order(move: Manoeuvre) -> Move:
    return Move(**asdict(move))


def played(setup: Setup, moves: Iterable[Manoeuvre]) -> list[View]:
    """The solver's view before each move, and at the end. Where the moves run out, it takes the defaults."""
    state, left = INTERCEPT.start(setup, NoDice()).state, iter(moves)
    views = [state.views[SOLVER]]
    while prompt := views[-1].prompt:
        move = next(left, None)
        state = INTERCEPT.apply(state, SOLVER, as_order(move) if move else prompt.default, NoDice()).state
        views.append(state.views[SOLVER])
    return views


def is_solved(view: View) -> bool:
    return bool(view.result and view.result.winners)


def graded(puzzle: Puzzle, setup: Setup, lines: Lines) -> Puzzle:
    """Its difficulty is the bits of luck that picking squares at random would need to follow the plainest answer."""
    best = min(lines, key=lambda line: (fuss(lines[line]), line))
    bits = 0.0
    for turn, view in enumerate(played(setup, lines[best])[:-1]):
        winning = {line[turn] for line in lines if line[:turn] == best[:turn]}
        bits += log2(max(1, len(move_options(view, view.ships[SOLVERS_SHIP])) / len(winning)))
    return replace(
        puzzle,
        answer=lines[best],
        firsts=len({line[0] for line in lines}),
        lines=len(lines),
        difficulty=round(bits + _FUSSY * bool(fuss(lines[best])), 1),
    )
