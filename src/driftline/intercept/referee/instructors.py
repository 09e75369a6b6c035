"""The other side's part in a lesson: its burns and its scans, and what the pupil is shown of them."""

from collections.abc import Iterator
from contextlib import suppress

from driftline.core.errors import IllegalError
from driftline.core.working import Modifier, total_of
from driftline.intercept.messages.orders import Move, Scans
from driftline.intercept.messages.reports import LookedFor
from driftline.intercept.messages.view import Sweep, View
from driftline.intercept.planning.moves import plot_move
from driftline.intercept.referee.play import Play
from driftline.intercept.referee.state import State
from driftline.intercept.rules.arcs import why_unseen
from driftline.intercept.rules.debris import dimming
from driftline.intercept.rules.drills import lookout_of
from driftline.intercept.rules.grid import ZERO, Square
from driftline.intercept.rules.scenario import Lookout, Scenario
from driftline.intercept.rules.sensors import Scan, bounds, can_see, check_scan
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.signatures import signature_of


def pupil_of(play: Play) -> Ship:
    return next(iter(play.views[play.state.setup.scenario.seats[0]].ships.values()))


def lesson_move(view: View, ship: Ship, scenario: Scenario) -> Move | None:
    start = scenario.lessons[view.lesson].starts.get(ship.id)
    if start and start.burn != ZERO:
        # Damage may have taken the drive away.
        with suppress(IllegalError):
            plot_move(view, ship, move := Move(thrust=start.burn))
            return move
    return None


def lesson_scans(play: Play, view: View) -> Scans | None:
    """None for a side with no lookout in this lesson."""
    starts = play.state.setup.scenario.lessons[view.lesson].starts
    posted = {name: it for name in view.ships if name in starts and (it := lookout_of(view.space, starts[name]))}
    scans = []
    for name, lookout in posted.items():
        if at := _centre(play, view, lookout):
            with suppress(IllegalError):
                check_scan(view.space, view.ships[name], scan := Scan(name, lookout.sensor, lookout.area, at))
                scans.append(scan)
    return Scans(scans=tuple(scans[: view.rules.sensors.scans])) if posted else None


def _centre(play: Play, view: View, lookout: Lookout) -> Square | None:
    if isinstance(lookout.at, tuple):
        return lookout.at
    if lookout.on == "pupil":
        return pupil_of(play).course.at
    return next((contact.at for contact in view.contacts if contact.turn == view.turn - 1), None)


def looks_taken(play: Play) -> Iterator[LookedFor]:
    """What each lookout's scan of this turn made of the pupil."""
    state, pupil = play.state, pupil_of(play)
    starts = state.setup.scenario.lessons[play.views[pupil.side].lesson].starts
    for name in (name for name, start in starts.items() if start.lookout):
        for sweep in play.views[state.ships[name].side].sweeps:
            if (sweep.turn, sweep.scan.ship) == (state.turn, name):
                yield _looked_for(state, sweep, pupil)


def _looked_for(state: State, sweep: Sweep, pupil: Ship) -> LookedFor:
    rules, space, scan, at = state.setup.rules, state.space, sweep.scan, pupil.course.at
    signature = signature_of(rules, space, pupil, scan.sensor)
    if not bounds(scan.area, scan.at).holds(at):
        blind = "outside its area"
    elif not can_see(rules, space, sweep.scanner, pupil.course):
        blind = why_unseen(space, sweep.scanner, pupil.course) or "out of its range"
    elif signature is None:
        blind = "silent to that sensor"
    else:
        terms = (Modifier("your signature", signature), *sweep.strength)
        if dimmed := dimming(rules, space, sweep.scanner.at, at):
            terms += (Modifier("debris", dimmed),)
        return LookedFor(sensor=scan.sensor, at=at, found=total_of(terms) >= 0, terms=terms)
    return LookedFor(sensor=scan.sensor, at=at, found=False, blind=blind)
