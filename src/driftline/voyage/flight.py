"""Flying a route: heat is rolled turn by turn, the damage lands on the card, and the crew patch what they can."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.dice import Dice, Roller
from driftline.core.errors import DriftlineError, IllegalError
from driftline.core.working import Working
from driftline.intercept.rules.grid import ZERO, Square, minus, plus
from driftline.intercept.rules.heat import sun_aspect
from driftline.intercept.rules.helm import in_cycle, steerable
from driftline.intercept.rules.repair import jury_rig_task, jury_rigged, repair_crews, riggable
from driftline.intercept.rules.ship import Course, Ship
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.tasks import attempt
from driftline.intercept.rules.terms import HITS, RANK
from driftline.voyage.routes import MOST_TURNS, Cooling, Leg, Passage, Route, Trip, craft_of
from driftline.voyage.ships import Hurt, craft_now, suffer
from driftline.voyage.system import STAR, sunward
from driftline.voyage.tables import Rulebook

State = Literal["under-way", "landed", "adrift", "lost"]


class FlownTurn(Struct, frozen=True, kw_only=True):
    """One turn of the log."""

    leg: Leg
    hurt: Hurt | None = None
    repairs: tuple[Working, ...] = ()
    notes: tuple[str, ...] = ()


class Flight(Struct, frozen=True, kw_only=True):
    """`ship.course` is where it is on the system map, and `ahead` the squares that it still means to fly."""

    trip: Trip
    ship: Ship
    ahead: tuple[Square, ...]
    log: tuple[FlownTurn, ...] = ()
    state: State = "under-way"


def depart(book: Rulebook, trip: Trip, ship: Ship, route: Route) -> Flight:
    """Refuses a route that this ship, as it now is, cannot fly."""
    passage = Passage(book, trip, craft_now(book.intercept, ship))
    passage.check()
    passage.route(route.path[1:])
    course = Course(at=trip.start, vector=trip.vector, turn=trip.turn)
    return Flight(trip=trip, ship=replace(ship, course=course), ahead=route.path[1:])


def hours_flown(book: Rulebook, flight: Flight) -> int:
    return len(flight.log) * book.voyage.maps[flight.trip.map].hours


def legs_of(book: Rulebook, flight: Flight) -> tuple[Leg, ...]:
    """The legs flown, and then those that the pilot last plotted."""
    unharmed = replace(craft_of(flight.ship.design), reaction_mass=None)
    return (*(entry.leg for entry in flight.log), *Passage(book, _rest_of(flight), unharmed).plot(flight.ahead))


def _rest_of(flight: Flight) -> Trip:
    course = flight.ship.course
    return replace(flight.trip, start=course.at, vector=course.vector, turn=course.turn)


def fly_turn(book: Rulebook, flight: Flight, dice: Dice) -> Flight:
    """One turn. It rolls heat's location, then its damage, then each jury-rig."""
    if flight.state != "under-way":
        raise IllegalError(f"{flight.ship.name} is {flight.state}, so there is no turn to fly.")
    rules, ship, course = book.intercept, flight.ship, flight.ship.course
    passage = Passage(book, _rest_of(flight), craft_now(rules, ship))
    ahead, notes = _plot_ahead(passage, flight.ahead)
    thrust = minus(ahead[0], plus(course.at, course.vector)) if ahead else ZERO
    leg = passage.leg(None, thrust, None if steerable(ship) else course.facing)
    ship, hurt, repairs = _moved(passage, ship, leg), None, tuple[Working, ...]()
    if leg.square != STAR and not leg.landed:
        aspect = sun_aspect(leg.facing, sunward(leg.square))
        if hazard := passage.hazard(leg.heat, Cooling(leg.sunstance, leg.radiators), aspect):
            ship, hurt = suffer(rules, ship, hazard, Roller(dice, "heat", ship.id, leg.turn))
        ship, repairs = _jury_rig(rules, ship, Roller(dice, "jury-rig", ship.id, leg.turn))
    state, ending = _state(rules, ship, leg, bool(ahead), in_cycle(passage.craft.g, 1) > 0)
    entry = FlownTurn(leg=leg, hurt=hurt, repairs=repairs, notes=(*notes, *ending))
    return replace(flight, ship=ship, ahead=ahead[1:], log=(*flight.log, entry), state=state)


def fly_on(book: Rulebook, flight: Flight, dice: Dice) -> Flight:
    while flight.state == "under-way":
        flight = fly_turn(book, flight, dice)
    return flight


def _plot_ahead(passage: Passage, ahead: tuple[Square, ...]) -> tuple[tuple[Square, ...], tuple[str, ...]]:
    """The squares to fly, plotted again if damage has put the old ones out of reach. None at all is drifting."""
    try:
        passage.route(ahead)
    except IllegalError:
        return _replot(passage)
    return ahead, ()


def _replot(passage: Passage) -> tuple[tuple[Square, ...], tuple[str, ...]]:
    from driftline.voyage.planner import plan  # NumPy is slow to import, and most flights never need it

    if not in_cycle(passage.craft.g, 1):
        return (), ("The ship cannot thrust, and drifts.",)
    try:
        route = plan(passage, within=passage.book.voyage.flight.replot_turns).routes[-1]
    except DriftlineError as cause:
        return (), (f"The pilot can plot no new route. {cause}",)
    return route.path[1:], (f"The pilot plots again at {passage.craft.g:g}G: {route.turns} turns to go.",)


def _moved(passage: Passage, ship: Ship, leg: Leg) -> Ship:
    landed: Literal["darkside"] | None = "darkside" if leg.landed else None
    course = Course(
        at=leg.square, vector=leg.vector, facing=leg.facing, thrusting=leg.g > 0, landed=landed, turn=leg.turn
    )
    left = ship.stores.reaction_mass - (passage.burnt([leg]) or 0)
    return replace(ship, course=course, stores=replace(ship.stores, reaction_mass=left))


def _urgent(rules: Rules, ship: Ship) -> list[str]:
    """The parts that can be jury-rigged, the worst first."""
    return sorted(riggable(rules, ship), key=lambda part: -RANK[ship.damage.parts[part].level])


def _jury_rig(rules: Rules, ship: Ship, roll: Roller) -> tuple[Ship, tuple[Working, ...]]:
    workings = []
    for part in _urgent(rules, ship)[: repair_crews(ship) if ship.damage.hull != "destroyed" else 0]:
        workings.append(attempt(rules, jury_rig_task(rules, ship, part), 0, roll))
        if workings[-1].outcome in HITS:
            ship = replace(ship, damage=jury_rigged(ship, part))
    return ship, tuple(workings)


def _state(rules: Rules, ship: Ship, leg: Leg, plotted: bool, could_thrust: bool) -> tuple[State, tuple[str, ...]]:
    if leg.landed:
        return "landed", ()
    if leg.square == STAR:
        return "lost", ("The ship falls into the star.",)
    if ship.damage.hull == "destroyed":
        return "lost", ("The hull is destroyed.",)
    # A ship that could thrust and still had no plot is out of reaction mass, which no jury-rig mends.
    if leg.turn < 2 * MOST_TURNS and (plotted or (not could_thrust and _may_thrust_again(rules, ship))):
        return "under-way", ()
    return "adrift", ("Nothing aboard can bring it in. It needs rescue.",)


def _may_thrust_again(rules: Rules, ship: Ship) -> bool:
    for part in riggable(rules, ship) if repair_crews(ship) else ():
        ship = replace(ship, damage=jury_rigged(ship, part))
    return in_cycle(craft_now(rules, ship).g, 1) > 0
