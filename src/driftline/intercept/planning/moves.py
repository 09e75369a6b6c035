"""The moves open to a ship, and the one that it makes when left to itself."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from driftline.core.errors import IllegalError, quote
from driftline.intercept.messages.orders import Move, Place
from driftline.intercept.messages.view import View
from driftline.intercept.planning.lookup import own_ship, tracked_ship
from driftline.intercept.rules.aerobrake import Aerobrake, aerobrake_dam, braked_vectors
from driftline.intercept.rules.courses import can_recover
from driftline.intercept.rules.debris import debris_hazard
from driftline.intercept.rules.grid import ZERO, Square, Vector, distance, minus, plus, vectors_within
from driftline.intercept.rules.hangars import craft_aboard
from driftline.intercept.rules.helm import g_this_turn, rated_g, why_no_float
from driftline.intercept.rules.movement import Manoeuvre, Plot, ending_of, plot, splits, stance_taken
from driftline.intercept.rules.sensors import Bounds
from driftline.intercept.rules.ship import Ship, Stance
from driftline.intercept.rules.space import Space, body_at, drift, drift_of, heat_of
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
    if move.second_thrust != ZERO and not view.briefing.split_movement:
        raise IllegalError("This scenario does not allow split movement.")
    for name in move.launch:
        if name not in [craft.id for craft in craft_aboard(ship, view.ships.values())]:
            raise IllegalError(f"{ship.name} carries no craft {quote(name)}.")
    choice = Manoeuvre(
        move.thrust, move.floating, move.facing, move.roll, move.stance, move.brake_to, move.landing, move.second_thrust
    )
    return plot(view.briefing.rules, view.briefing.space, ship, view.turn, choice)


def move_options(view: View, ship: Ship, base: Move = COAST, floating: bool | None = None) -> list[Option]:
    """The gentlest legal move to each square in reach. `base` gives the rest: stance, roll and final facing.

    `floating` keeps only the moves that use the floater, or only those that do not. A move is split only where
    nothing else reaches its square.
    """
    moves = [move for move in _thrusts(view, ship, base) if floating in (None, move.floating)]
    options = _legal(view, ship, _braked(view, ship, moves) if ship.helm.drag else moves)
    if view.briefing.split_movement:
        options += _split(view, ship, moves, options)
    best: dict[Square, Option] = {}
    for option in options:
        end = option.plot.course.at
        if end not in best or _roughness(view, ship, option.plot) < _roughness(view, ship, best[end].plot):
            best[end] = option
    return list(best.values())


def _legal(view: View, ship: Ship, moves: Iterable[Move]) -> list[Option]:
    options = []
    for move in moves:
        try:
            options.append(Option(move, plot_move(view, ship, move)))
        except IllegalError:
            continue
    return options


def _split(view: View, ship: Ship, moves: list[Move], whole: list[Option]) -> list[Option]:
    """A split move to each square that no `whole` one reaches. A crash counts as reaching where it would have gone."""
    drifted = drift_of(view.space, ship.course)

    def end(move: Move) -> Square:
        halfway = move.brake_to or plus(drifted.straight if move.floating else drifted.at, move.thrust)
        return plus(halfway, move.second_thrust)

    g = max((distance(move.thrust) for move in moves), default=0)
    if ship.helm.drag:
        tries = (
            replace(move, second_thrust=second)
            for move, _ in sorted(whole, key=lambda option: _roughness(view, ship, option.plot))
            for second in vectors_within(g - distance(move.thrust))[1:]
        )
    else:
        coasts = [move for move in moves if move.thrust == ZERO]
        tries = (
            replace(move, thrust=first, second_thrust=second)
            for move in coasts
            for first, second in splits(g, ship.course.facing, ship.helm.steps)
        )
    reached, found = {end(option.move) for option in whole}, list[Option]()
    for move in tries:
        if end(move) not in reached and (legal := _legal(view, ship, [move])):
            reached.add(end(move))
            found += legal
    return found


def _thrusts(view: View, ship: Ship, base: Move) -> list[Move]:
    power = ship.stance.power and stance_taken(ship, base.stance or ship.leg.ordered).power
    pull = drift_of(view.space, ship.course).pull
    floats = (False,) if why_no_float(ship, view.turn, pull, power) else (False, True)
    thrusts = vectors_within(g_this_turn(view.rules, view.space, ship, view.turn, power))
    return [replace(base, thrust=thrust, floating=floating) for thrust in thrusts for floating in floats]


def _braked(view: View, ship: Ship, moves: list[Move]) -> Iterator[Move]:
    """Each move with each square that it can brake to, unless an earlier one gets there as gently.

    Hundreds of thrusts share the same squares, and differ there only in DAM, which needs no plot.
    """
    at, gentlest = ship.course.at, dict[Vector, int]()
    for move in moves:
        try:
            straight = plot_move(view, ship, replace(move, brake_to=None))
        except IllegalError:
            continue
        assert straight.aerobrake is not None
        brakes = braked_vectors(minus(plus(straight.leg.drift, move.thrust), at), ship.helm.drag, ship.design.wings)
        dam = {brake: _dam(view, ship, straight.aerobrake._replace(brake=brake)) for brake in set(brakes.values())}
        for left, brake in brakes.items():
            if dam[brake] < gentlest.get(left, inf):
                gentlest[left] = dam[brake]
                yield replace(move, brake_to=plus(at, left))


def _dam(view: View, ship: Ship, run: Aerobrake) -> int:
    return max(0, aerobrake_dam(view.rules, view.space.scale, ship.design.hull, run))


def _roughness(view: View, ship: Ship, planned: Plot) -> tuple[int, int]:
    return planned.crash_speed, _dam(view, ship, planned.aerobrake) if planned.aerobrake else 0


def steady_g(view: View, ship: Ship) -> int:
    """The thrust that the ship can count on in every coming turn."""
    g = int(rated_g(view.briefing.rules, ship))
    if ship.design.drive.kind in ROCKETS:
        return min(g, ship.stores.reaction_mass // view.rules.scales[view.space.scale].burn)
    return g


def is_safe(view: View, ship: Ship, planned: Plot) -> bool:
    """After this move the ship is down in one piece, or can still keep clear of bodies and edges."""
    if planned.ending != "flying":
        return planned.ending == "landed"
    if planned.course.anchored:
        return True
    at, vector, cold = planned.course.at, planned.course.vector, _cold_turns(ship, planned.stance.power)
    return _can_fly_on(view.briefing.space, at, vector, steady_g(view, ship), cold)


def _cold_turns(ship: Ship, power: bool) -> int:
    """The drive is cold for the turn in which power is ordered on."""
    return 0 if power or ship.design.drive.kind in ROCKETS else 1


def _can_fly_on(space: Space, at: Square, vector: Vector, g: int, cold_turns: int) -> bool:
    for _ in range(cold_turns):
        end = drift(space, at, vector).at
        if ending_of(space, at, end) != "flying":
            return False
        at, vector = end, minus(end, at)
    return can_recover(space, at, vector, g)


def _harmless(view: View, ship: Ship, planned: Plot) -> bool:
    return is_safe(view, ship, planned) and not _battering(view, ship, planned)


def _battering(view: View, ship: Ship, planned: Plot) -> int:
    """The speed of a move that takes a damage roll in debris."""
    course = planned.course
    rolls = debris_hazard(view.rules, view.space, ship.design.hull, ship.course.at, course.at, ship.helm.result)
    return distance(course.vector) if rolls else 0


def _safe_to_coast(view: View, ship: Ship) -> bool:
    space, course = view.briefing.space, ship.course
    if ship.helm.drag or course.landed or space.debris or body_at(space, course.at):
        return _harmless(view, ship, plot_move(view, ship, COAST))
    # Any other coast ends on the drift square, so it needs no plot.
    cold = _cold_turns(ship, stance_taken(ship, ship.leg.ordered).power)
    return course.anchored or _safe_to_drift(space, course.at, course.vector, steady_g(view, ship), cold)


@lru_cache(maxsize=16_384)
def _safe_to_drift(space: Space, at: Square, vector: Vector, g: int, cold_turns: int) -> bool:
    end = drift(space, at, vector).at
    ending = ending_of(space, at, end)
    return ending == "landed" or (ending == "flying" and _can_fly_on(space, end, minus(end, at), g, cold_turns))


def default_move(view: View, ship: Ship) -> Move:
    """Drift, unless that leads to a crash, off the sheet, or too fast through debris."""
    if _safe_to_coast(view, ship):
        return COAST
    base = COAST if ship.leg.ordered.power else Move(stance=Stance(popped_in=ship.stance.popped_in))
    return min(move_options(view, ship, base), key=lambda option: _danger(view, ship, option.plot)).move


def _danger(view: View, ship: Ship, planned: Plot) -> tuple[int, ...]:
    if is_safe(view, ship, planned):
        harm = *_roughness(view, ship, planned), _battering(view, ship, planned)
        return 0, *harm, planned.leg.g, distance(planned.course.vector)
    return _DANGER[planned.ending], planned.crash_speed, distance(planned.course.vector)


def only_drifts(view: View, ship: Ship) -> bool:
    """It has no drive, and no present use for its facing, stance, hangar or airlock."""
    if ship.design.drive.kind != "none":
        return False
    if "pilot" in view.standing.ask or ship.helm.drag or ship.leg.ordered != Stance() or view.briefing.lessons:
        return False
    if heat_of(view.rules, view.space.sun) > 0 or craft_aboard(ship, view.ships.values()):
        return False
    if view.tracks and any(weapon.traits.attacks or weapon.traits.defence for weapon in ship.design.weapons):
        return False
    others = [each.course.at for each in view.ships.values() if each.id != ship.id and not each.record.gone]
    return ship.course.at not in [*others, *(track.course.at for track in view.tracks.values())]


def repeated_move(view: View, ship: Ship) -> Move | None:
    """The last move again, if it is still legal and safe. The burn that landed or docked a ship would undo that."""
    if ship.course.landed or ship.course.docked:
        return COAST if _safe_to_coast(view, ship) else None
    move = Move(thrust=ship.leg.thrust, second_thrust=ship.leg.second_thrust, floating=ship.leg.floating)
    with suppress(IllegalError):
        if _harmless(view, ship, plot_move(view, ship, move)):
            return move
    return None
