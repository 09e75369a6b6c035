"""Errands for fuel: flying to a body, a ring or a station, and staying until the ship has enough."""

from collections.abc import Iterator
from math import inf

from msgspec.structs import replace

from driftline.bots import navigation
from driftline.bots.errands import Errand, expected
from driftline.bots.navigation import TurnsToGo
from driftline.intercept.messages.view import Track, View
from driftline.intercept.rules.debris import harmless_speed
from driftline.intercept.rules.design import hydrogen_tank
from driftline.intercept.rules.fuel import hydrogen_in_hand, sources_for, turns_to_make
from driftline.intercept.rules.grid import ZERO, Square, Vector, distance, minus, on_sheet, plus, vectors_within
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.space import Body, Debris, body_at, drift_of, ground_under, on_turn, place_named, pull_at

# A plan that counted on more would leave nothing for a poor Pilot task.
_PLANNED_G = 2
# Hydrogen that a turn of skimming passes gathers, with the turns spent coming round.
_SKIMMED_A_TURN = 3
_DOCKING_TURNS = 2
_NEVER = 99


def landing_on(view: View, ship: Ship, body: Body, g: float) -> Errand:
    """Once it is down there, it stays."""
    if ground_under(view.space, ship.course) == body:
        return Errand("land", lambda at, _: 0 if at == body.at else _NEVER)
    afar = navigation.meeting(body.at, body.vector, g)
    if body.rock:
        way = afar if body.vector != ZERO else _by_chart(view, ship, [(body.at, ZERO)], g, afar)
    else:
        # Air will stop a ship that its drive would not.
        speeds = vectors_within(_PLANNED_G if body.air else _planned(g))
        way = _by_chart(view, ship, [(body.at, vector) for vector in speeds], g, afar)
    return Errand("land", lambda at, vector: way(at, vector) + _NEVER * (body_at(view.space, at) not in (None, body)))


def _planned(g: float) -> int:
    return min(max(int(g), 1), _PLANNED_G)


def _by_chart(view: View, ship: Ship, arrivals: list[tuple[Square, Vector]], g: float, afar: TurnsToGo) -> TurnsToGo:
    # It needs NumPy, which a bot that never refuels need not load.
    from driftline.bots.passages import passage

    gentle = harmless_speed(view.rules, view.space, ship.design.hull)
    return passage(view.space, tuple(arrivals), _planned(g), gentle, afar)


def refuelling(view: View, ship: Ship, percent: float, g: float, at: str | None = None) -> Errand | None:
    """The quickest way to this much hydrogen, or the way by the place that is named.

    None where there is no way, or it needs no more than its converters will make from its tanks as it flies on.
    """
    percent = min(percent, hydrogen_tank(view.rules, ship.design))
    if hydrogen_in_hand(view.rules, ship) >= percent - 1e-7:
        return None
    places = sources_for(view.space, ship.design)
    places = [it for it in places if it == place_named(view.space, at)] if at else places
    ways = [(_turns_by(view, ship, place, percent, g), place) for place in places]
    sellers = () if at and places else _sellers(view, ship)
    shops = [(_turns_to(ship, *expected(view, it.course), g) + _DOCKING_TURNS, it) for it in sellers]
    turns, source = min([*ways, *shops], key=lambda way: way[0], default=(inf, None))
    if source is None or turns == inf:
        return None
    if isinstance(source, Track):
        return _shopping(view, ship, source, g)
    if isinstance(source, Debris):
        return _resting_in(view, ship, source, g)
    if source.giant:
        return Errand("skim", navigation.skimming(view.space, source, ship.course.at, g))
    return landing_on(view, ship, source, g)


def _sellers(view: View, ship: Ship) -> Iterator[Track]:
    """Its friends and those that it tracks, or else where a station that it has lost sight of must be by now."""
    for friend in view.ships.values():
        if friend.sells and friend.fighting and friend.stores.hydrogen and friend.id != ship.id:
            yield Track(label=friend.id, design=friend.design, course=friend.course, stance=friend.stance, sells=True)
    if tracked := [track for track in view.tracks.values() if track.sells and not track.surrendered]:
        yield from tracked
        return
    for track in view.lost_tracks:
        if track.sells and not track.design.drive.g:
            course = track.course
            for turn in range(course.turn + 1, view.turn + 1):
                at = drift_of(view.space, course).at
                course = replace(course, at=at, vector=minus(at, course.at), turn=turn)
            yield replace(track, course=course)


def _turns_to(ship: Ship, at: Square, vector: Vector, g: float) -> float:
    return navigation.meeting(at, vector, g)(ship.course.at, ship.course.vector)


def _turns_by(view: View, ship: Ship, place: Body | Debris, percent: float, g: float) -> float:
    rules, space = view.rules, view.space
    working = turns_to_make(rules, space, ship, place.offers, percent) if place.offers else 0
    if isinstance(place, Debris):
        return _turns_to(ship, _nearest_of(ship, place), ZERO, g) + working if place.squares else inf
    if place.giant:
        working = max(working, (percent - ship.stores.hydrogen) / _SKIMMED_A_TURN)
    flying = 0 if ground_under(space, ship.course) == place else _turns_to(ship, place.at, place.vector, g)
    later = on_turn(space, view.turn + round(flying + working)).bodies[space.bodies.index(place)]
    return flying + working if on_sheet(later.at, space.sheet) else inf


def _nearest_of(ship: Ship, debris: Debris) -> Square:
    return min(debris.squares, key=lambda square: distance(square, plus(ship.course.at, ship.course.vector)))


def _resting_in(view: View, ship: Ship, debris: Debris, g: float) -> Errand:
    """Out of gravity if it can be, where holding still takes no thrust."""
    calm = [square for square in debris.squares if not pull_at(view.space, square)] or debris.squares
    afar = navigation.meeting(_nearest_of(ship, debris), ZERO, g)
    return Errand("skim", _by_chart(view, ship, [(square, ZERO) for square in calm], g, afar))


def _shopping(view: View, ship: Ship, seller: Track, g: float) -> Errand:
    at, vector = expected(view, seller.course)
    way = navigation.meeting(at, vector, g)
    if seller.course.anchored:
        way = _by_chart(view, ship, [(at, ZERO)], g, way)
    return Errand("dock", way, seller if seller.label in (*view.tracks, *view.ships) else None)
