"""Launching Regular and Cruise missiles. The referee's homing flies them."""

from driftline.bots.errands import beaten, worth_less
from driftline.intercept.messages.orders import Launch, Missiles, Steer
from driftline.intercept.messages.view import Track, View
from driftline.intercept.planning.volleys import homing_thrust
from driftline.intercept.rules.arcs import bears
from driftline.intercept.rules.grid import distance, plus
from driftline.intercept.rules.missiles import on_the_rail, volley_drift, volley_g
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.weapons import like_the_first, ready_launchers

# A target has time to dodge anything that takes longer.
_LONGEST_FLIGHT = 4
_LAST_FEW = 2


def missile_orders(view: View) -> Missiles:
    targets = [track for track in view.tracks.values() if not beaten(track)]
    if not targets:
        return Missiles()
    steer = [
        Steer(volley=volley.id, home=min(targets, key=lambda track: distance(track.course.at, volley.course.at)).label)
        for volley in view.volleys.values()
        if volley.home not in view.tracks
    ]
    launch = [order for ship in view.ships.values() if (order := _launch(view, ship, targets))]
    return Missiles(launch=tuple(launch), steer=tuple(steer))


def _launch(view: View, ship: Ship, targets: list[Track]) -> Launch | None:
    """Its last few go one at a time, unless another can strike at once."""
    if not (ready := ready_launchers(ship)):
        return None
    like = like_the_first(ship, ready)
    flights = [
        (turns, worth_less(view, track), track.label)
        for track in targets
        if (turns := _flight(view, ship, like, track)) is not None
    ]
    if not flights:
        return None
    turns, _, label = min(flights)
    scarce = ship.stores.ammunition[like[0]] <= _LAST_FEW
    if turns and scarce and any(volley.ship == ship.id for volley in view.volleys.values()):
        return None
    return Launch(ship=ship.id, weapons=like, home=label)


def _flight(view: View, ship: Ship, weapons: tuple[int, ...], target: Track) -> int | None:
    """Turns after this one until a volley could strike a target that holds its course."""
    volley = on_the_rail(view.rules, ship, weapons, cold=False)
    start, g = volley_drift(view.space, volley), volley_g(view.rules, ship, volley)
    if plus(start, homing_thrust(view, volley, target)) == target.course.at:
        launcher = ship.design.weapons[weapons[0]]
        return 0 if launcher.homing or bears(launcher.mount, ship.course, target.course.at) else None
    here, there = start, target.course.at
    for turns in range(1, min(volley.endurance, _LONGEST_FLIGHT)):
        here, there = plus(here, volley.course.vector), plus(there, target.course.vector)
        dodge = target.design.drive.g * turns * (turns + 1) / 2 * target.course.thrusting
        if distance(here, there) <= g * (turns + 1) * (turns + 2) / 2 - dodge:
            return turns
    return None
