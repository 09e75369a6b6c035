"""Gaining and losing tracks.

Several changes are always made in an order that the seat could have worked out for itself, never in the order of the
scenario's list or of the sides, which would say what was whose.
"""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from driftline.core.mappings import without
from driftline.intercept.messages.reports import TrackEnd
from driftline.intercept.referee import events
from driftline.intercept.referee.play import Play
from driftline.intercept.referee.state import State
from driftline.intercept.rules.feats import SOLVER
from driftline.intercept.rules.sensors import can_see
from driftline.intercept.rules.ship import Ship, Volley

ThingT = TypeVar("ThingT", bound=Ship | Volley)


def thing(state: State, name: str) -> Ship | Volley:
    return state.ships.get(name) or state.volleys[name]


def on_map(state: State) -> list[Ship | Volley]:
    ships: list[Ship | Volley] = [ship for ship in state.ships.values() if not ship.record.gone]
    return [*ships, *state.volleys.values()] if state.volleys else ships


def by_appearance(item: Ship | Volley) -> tuple[object, ...]:
    """A sort key made only of what a track shows."""
    looks = (item.design.name, repr(item.stance)) if isinstance(item, Ship) else (item.missile, str(len(item.weapons)))
    return isinstance(item, Volley), item.course.at, repr(item.course), looks


def in_order_of_appearance(items: list[ThingT]) -> list[ThingT]:
    """The key is slow to make, and one thing needs none."""
    return sorted(items, key=by_appearance) if len(items) > 1 else items


def true_id(state: State, side: str, label: str) -> str:
    return next(name for name, given in state.sides[side].tracks.items() if given == label)


def gain_tracks(play: Play, side: str, targets: Iterable[str]) -> None:
    """Track these, and every volley of a ship that is tracked. A track regained gets a new label."""
    state = play.state
    known = state.sides[side].tracks
    wanted = {*known, *targets}
    if len(wanted) == len(known) and not state.volleys:
        return
    found = [
        item
        for item in on_map(state)
        if item.id not in known and (item.id in wanted or (isinstance(item, Volley) and item.ship in wanted))
    ]
    for item in in_order_of_appearance(found):
        own = play.state.sides[side]
        label = f"T-{own.labels + 1}"
        play.update_side(side, tracks={**own.tracks, item.id: label}, labels=own.labels + 1)
        play.emit(events.TrackGained(side, item.id, label))


def drop_track(play: Play, side: str, target: str, why: TrackEnd) -> None:
    tracks = play.state.sides[side].tracks
    if target in tracks:
        play.update_side(side, tracks=without(tracks, target))
        play.emit(events.TrackDropped(side, tracks[target], why))


def drop_everywhere(play: Play, target: str, why: TrackEnd) -> None:
    for side in play.state.sides:
        drop_track(play, side, target, why)


def drop_unseen(play: Play, side: str) -> None:
    state = play.state
    if state.setup.puzzle and side == SOLVER:
        # A puzzle hides nothing from its solver.
        return
    tracks = state.sides[side].tracks
    # Ships first, since a volley stays tracked while its firer does.
    for name in sorted(tracks, key=state.volleys.__contains__) if state.volleys else tracks:
        item = thing(state, name)
        follows = isinstance(item, Volley) and item.ship in play.state.sides[side].tracks
        if not (follows or _in_sight(state, side, item)):
            drop_track(play, side, name, "lost")


def _in_sight(state: State, side: str, item: Ship | Volley) -> bool:
    for ship in state.ships.values():
        if ship.side == side and ship.crewed and can_see(state.setup.rules, state.space, ship.course, item.course):
            return True
    return False


def tell_the_tracked(play: Play) -> None:
    """Each side learns which of its own are tracked, though not by whom."""
    tracked = {name for side in play.state.sides.values() for name in side.tracks}
    for ship in play.state.ships.values():
        if ship.tracked != (ship.id in tracked):
            play.change(ship.id, tracked=not ship.tracked)
    for volley in play.state.volleys.values():
        if volley.tracked != (volley.id in tracked):
            put_volley(play, replace(volley, tracked=not volley.tracked), shows=False)


def put_volley(play: Play, volley: Volley, shows: bool) -> None:
    play.update(volleys={**play.state.volleys, volley.id: volley})
    play.emit(events.VolleyChanged(volley, shows))


def end_volleys(play: Play, ended: Iterable[tuple[Volley, str]]) -> None:
    for volley, why in sorted(ended, key=lambda pair: by_appearance(pair[0])):
        drop_everywhere(play, volley.id, "spent")
        play.update(volleys=without(play.state.volleys, volley.id))
        play.emit(events.VolleyEnded(volley, why))
