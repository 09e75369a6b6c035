"""A puzzle: the other ship does just what its terms state, and the solver is asked only for moves."""

from contextlib import suppress

from msgspec.structs import replace

from driftline.core.errors import IllegalError
from driftline.core.game import Message, Result
from driftline.intercept.messages.orders import Move, Scans
from driftline.intercept.messages.view import View
from driftline.intercept.planning.moves import plot_move
from driftline.intercept.referee.state import State
from driftline.intercept.rules.feats import OTHER, OTHERS_SHIP, SOLVER, SOLVERS_SHIP, Feat, Peril, ruling
from driftline.intercept.rules.grid import minus
from driftline.intercept.rules.ship import Volley
from driftline.intercept.rules.space import drift_of


def stated_order(feat: Feat, view: View, default: Message) -> Message | None:
    """What a side does without being asked. None for the solver's move."""
    if view.seat != OTHER:
        return None if isinstance(default, Move) else default
    if isinstance(default, Scans) and feat.watch:
        return Scans(scans=(feat.watch,))
    if isinstance(default, Move) and view.turn <= len(feat.course):
        ship = view.ships[OTHERS_SHIP]
        move = Move(thrust=minus(feat.course[view.turn - 1].at, drift_of(view.space, ship.course).at))
        # A referee's override may have put the course out of its reach.
        with suppress(IllegalError):
            plot_move(view, ship, move)
            return move
    return default


def missile_in_flight(state: State) -> Volley | None:
    """The one that a puzzle begins with, homing on the solver."""
    feat = state.setup.puzzle
    return replace(feat.missile, home=state.sides[OTHER].tracks[SOLVERS_SHIP]) if feat and feat.missile else None


def mark_puzzle(feat: Feat, state: State) -> Result | None:
    ship, last = state.ships[SOLVERS_SHIP], state.setup.scenario.turns
    ruled = ruling(feat, state.space, ship, _peril(feat, state), state.turn, last)
    return Result((SOLVER,) if ruled.solved else (), ruled.reason) if ruled else None


def _peril(feat: Feat, state: State) -> Peril:
    if feat.watch:
        return "seen" if state.sides[OTHER].tracks or state.sides[OTHER].contacts else "clear"
    if feat.missile and state.ships[OTHERS_SHIP].duty.fought:
        return "struck"
    return "chased" if state.volleys and state.sides[OTHER].tracks else "clear"
