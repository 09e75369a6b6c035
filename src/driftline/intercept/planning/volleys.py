"""Launching and steering Regular and Cruise missiles."""

from msgspec.structs import replace

from driftline.core.errors import IllegalError
from driftline.intercept.messages.orders import Launch, Missiles, Steer
from driftline.intercept.messages.view import Track, View
from driftline.intercept.planning.lookup import own_ship, own_volley, tracked_ship
from driftline.intercept.rules.grid import ZERO, Square, Vector, distance, minus, plus, vectors_within
from driftline.intercept.rules.missiles import flown, on_the_rail, volley_drift, volley_g
from driftline.intercept.rules.movement import ending_of
from driftline.intercept.rules.ship import Volley
from driftline.intercept.rules.space import drift
from driftline.intercept.rules.weapons import check_ready, ready_launchers, refusal

# A Contact this many turns old is still a reason to offer a launch.
_FRESH = 2
_FURTHEST_LEAD = 12


def needs_missile_order(view: View) -> bool:
    """A volley has nothing to home on, or there is a launcher and something to launch at, or the seat asks."""
    asks = "launch" in view.standing.ask
    for volley in view.volleys.values():
        if (asks or volley.home not in view.tracks) and not view.ships[volley.ship].record.gone:
            return True
    if not (view.tracks or asks or (view.contacts and view.contacts[-1].turn >= view.turn - _FRESH)):
        return False
    return any(map(ready_launchers, view.ships.values()))


def homing_thrust(view: View, volley: Volley, target: Track) -> Vector:
    """Strike now if it can; otherwise lead the target, for the first turn on which they could meet."""
    space, at = view.space, volley.course.at
    g, start = volley_g(view.rules, view.ships[volley.ship], volley), volley_drift(space, volley)
    if distance(target.course.at, start) <= g:
        return minus(target.course.at, start)
    there, going, vector = target.course.at, target.course.vector, minus(start, at)
    for turns in range(1, _FURTHEST_LEAD + 1):
        ahead = drift(space, there, going).at
        there, going = ahead, minus(ahead, there)
        gap = there[0] - start[0] - turns * vector[0], there[1] - start[1] - turns * vector[1]
        if distance(gap) <= g * (turns + 1) * (turns + 2) // 2:
            break

    def miss(thrust: Vector) -> tuple[bool, int]:
        clear = ending_of(space, at, plus(start, thrust)) == "flying"
        return not clear, (gap[0] - (turns + 1) * thrust[0]) ** 2 + (gap[1] - (turns + 1) * thrust[1]) ** 2

    return min(vectors_within(g), key=miss)


def volley_reach(view: View, volley: Volley) -> dict[Square, Vector]:
    """Each square that a volley can end its move on, with the thrust that takes it there."""
    start, g = volley_drift(view.space, volley), volley_g(view.rules, view.ships[volley.ship], volley)
    return {plus(start, thrust): thrust for thrust in vectors_within(g)}


def plan_missiles(view: View, order: Missiles) -> list[Volley]:
    """Every volley after its move; those just launched have no id yet. Raises `IllegalError`."""
    steering = {own_volley(view, steer.volley).id: steer for steer in order.steer}
    if len(steering) < len(order.steer):
        raise IllegalError("Steer each volley only once.")
    moved = []
    for volley in view.volleys.values():
        kept = Steer(volley=volley.id, home=volley.home if volley.home in view.tracks else None)
        moved.append(_fly(view, volley, steering.get(volley.id, kept)))
    used: set[tuple[str, int]] = set()
    for launch in order.launch:
        ship = own_ship(view, launch.ship)
        weapon = check_ready(ship, launch.weapons)
        if weapon.traits.use != "volley":
            raise refusal(ship, weapon, "is not launched in the missile step")
        if used & (launchers := {(ship.id, index) for index in launch.weapons}):
            raise IllegalError("A launcher fires one missile a turn.")
        used |= launchers
        moved.append(_fly(view, on_the_rail(view.rules, ship, launch.weapons, launch.cold), launch))
    return moved


def _fly(view: View, volley: Volley, order: Launch | Steer) -> Volley:
    target = None if order.home is None else tracked_ship(view, order.home)
    thrust = order.thrust
    if thrust is None:
        thrust = homing_thrust(view, volley, target) if target else ZERO
    ship = view.ships[volley.ship]
    return replace(flown(view.rules, view.space, ship, volley, thrust, view.turn), home=order.home)
