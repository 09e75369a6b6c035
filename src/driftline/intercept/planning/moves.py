"""The moves open to a ship, and the one that it makes when left to itself."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from driftline.core.errors import IllegalError
from driftline.intercept.messages.orders import Move, Place
from driftline.intercept.messages.view import View
from driftline.intercept.planning.lookup import own_ship, tracked_ship
from driftline.intercept.rules.aerobrake import aerobrake_dam, braked_vectors
from driftline.intercept.rules.courses import can_recover
from driftline.intercept.rules.grid import Square, distance, minus, plus, vectors_within
from driftline.intercept.rules.helm import g_this_turn, rated_g, why_no_float
from driftline.intercept.rules.movement import Manoeuvre, Plot, ending_of, plot, stance_taken
from driftline.intercept.rules.sensors import Bounds
from driftline.intercept.rules.ship import Ship, Stance
from driftline.intercept.rules.space import body_at, drift
from driftline.intercept.rules.terms import ROCKETS

COAST = Move()

_DANGER = {"landed": 0, "flying": 2, "touchdown": 3, "crashed": 4, "off-sheet": 5, "swallowed": 6}


class Option(NamedTuple):
    move: Move
    plot: Plot


def check_place(view: View, zones: tuple[Bounds, ...], order: Place) -> None:
    if not any(zone.holds(order.at) for zone in zones):
        raise IllegalError("That square is outside your starting area.")
    if body := body_at(view.space, order.at):
        raise IllegalError(f"That square is inside {body.name}.")


def plot_move(view: View, ship: Ship, move: Move) -> Plot:
    """All that a move leads to before any dice. Raises `IllegalError` if the ship cannot make it."""
    if move.dock is not None:
        if move.dock == ship.id:
            raise IllegalError("A ship cannot dock with itself.")
        (own_ship if move.dock in view.ships else tracked_ship)(view, move.dock)
    choice = Manoeuvre(move.thrust, move.floating, move.facing, move.roll, move.stance, move.brake_to, move.landing)
    return plot(view.rules, view.space, ship, view.turn, choice)


def move_options(view: View, ship: Ship, base: Move = COAST, floating: bool | None = None) -> list[Option]:
    """The gentlest legal move to each square in reach. `base` gives the rest: stance, roll and final facing.

    `floating` keeps only the moves that use the floater, or only those that do not.
    """
    best: dict[Square, Option] = {}
    for move in _candidates(view, ship, base):
        if floating not in (None, move.floating):
            continue
        with suppress(IllegalError):
            option = Option(move, plot_move(view, ship, move))
            end = option.plot.course.at
            if end not in best or _roughness(view, ship, option.plot) < _roughness(view, ship, best[end].plot):
                best[end] = option
    return list(best.values())


def _candidates(view: View, ship: Ship, base: Move) -> Iterator[Move]:
    power = ship.stance.power and stance_taken(ship, base.stance or ship.leg.ordered).power
    drifted = drift(view.space, ship.course.at, ship.course.vector)
    floats = (False,) if why_no_float(ship, view.turn, drifted.pull, power) else (False, True)
    for thrust in vectors_within(g_this_turn(view.rules, view.space, ship, view.turn, power)):
        for floating in floats:
            move = replace(base, thrust=thrust, floating=floating)
            if not ship.helm.drag:
                yield move
                continue
            vector = minus(plus(drifted.straight if floating else drifted.at, thrust), ship.course.at)
            for left in braked_vectors(vector, ship.helm.drag, ship.design.wings):
                yield replace(move, brake_to=plus(ship.course.at, left))


def _roughness(view: View, ship: Ship, planned: Plot) -> tuple[int, int]:
    run = planned.aerobrake
    return planned.crash_speed, max(0, aerobrake_dam(view.rules, view.space.scale, ship.design.hull, run)) if run else 0


def steady_g(view: View, ship: Ship) -> int:
    """The thrust that the ship can count on in every coming turn."""
    g = int(rated_g(view.rules, ship))
    if ship.design.drive.kind in ROCKETS:
        return min(g, ship.stores.reaction_mass // view.rules.scales[view.space.scale].burn)
    return g


def is_safe(view: View, ship: Ship, planned: Plot) -> bool:
    """After this move the ship is down in one piece, or can still keep clear of bodies and edges."""
    if planned.ending != "flying":
        return planned.ending == "landed"
    space, at, vector = view.space, planned.course.at, planned.course.vector
    if not planned.stance.power and ship.design.drive.kind not in ROCKETS:
        # The drive is cold for the turn in which power is ordered on.
        end = drift(space, at, vector).at
        if ending_of(space, at, end) != "flying":
            return False
        at, vector = end, minus(end, at)
    return can_recover(space, at, vector, steady_g(view, ship))


def default_move(view: View, ship: Ship) -> Move:
    """Drift, unless that leads to a crash or off the sheet."""
    if is_safe(view, ship, plot_move(view, ship, COAST)):
        return COAST
    base = COAST if ship.leg.ordered.power else Move(stance=Stance(popped_in=ship.stance.popped_in))
    return min(move_options(view, ship, base), key=lambda option: _danger(view, ship, option.plot)).move


def _danger(view: View, ship: Ship, planned: Plot) -> tuple[int, ...]:
    if is_safe(view, ship, planned):
        return 0, *_roughness(view, ship, planned), distance(planned.leg.thrust), distance(planned.course.vector)
    return _DANGER[planned.ending], planned.crash_speed, distance(planned.course.vector)


def repeated_move(view: View, ship: Ship) -> Move | None:
    """The last move again, if it is still legal and safe."""
    move = Move(thrust=ship.leg.thrust, floating=ship.leg.floating)
    with suppress(IllegalError):
        if is_safe(view, ship, plot_move(view, ship, move)):
            return move
    return None
