"""Journeys, as stages that the clock works through. The party can be met at any moment of any but a jump."""

from collections.abc import Sequence
from math import sqrt
from typing import assert_never

from msgspec.structs import replace

from driftline.campaign.party.fleet import (
    crewed_ship,
    damage_of,
    in_company,
    keep_condition,
    own_ship,
    thrust_of,
    wound_crew,
)
from driftline.campaign.party.places import describe
from driftline.campaign.party.systems import square_of, system_of
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Crossing, Gather, Journey, Jump, Layover, Party, Place, Run, Stage, Vessel
from driftline.campaign.travel import fuel, misjumps, routes
from driftline.campaign.travel.jumps import pace_of, plan_jump, runs, whole_minutes, why_no_thrust, why_not_jump
from driftline.core.errors import IllegalError
from driftline.intercept.rules.grid import Square, distance
from driftline.intercept.rules.heat import sun_aspect
from driftline.intercept.rules.ship import Course
from driftline.intercept.rules.terms import DISABLED
from driftline.personal.calendar import HOUR
from driftline.voyage.flight import Flight, fly_turn
from driftline.voyage.jump import fuel_for_jump
from driftline.voyage.routes import Leg, Passage, Route, Trip, craft_of
from driftline.voyage.ships import Hurt, craft_now, suffer
from driftline.voyage.system import STAR, Chart, sunward
from driftline.voyage.tables import Map

# A trip that stays within this orbit is plotted on the inner map.
_LAST_INNER_ORBIT = 6


def check_free(party: Party) -> None:
    if party.journey:
        raise IllegalError(f"The party is busy: {party.journey.stages[0].what}. Finish that, or give it up.")


def passage_to(party: Party, to: Place) -> Passage:
    """The flagship's trip from where it is to another planet of the system."""
    book, here, orbits, ship = party.rules.ships, party.place, system_of(party, to.world).orbits, own_ship(party)
    if here.deep:
        raise IllegalError("There are no planets in deep space. Only a jump leads out of it.")
    if reason := why_no_thrust(party):
        raise IllegalError(reason)
    if here.adrift:
        chart = Chart(book.voyage, here.adrift.map, orbits.habitable)
        trip = replace(here.adrift, destination=chart.place(orbits, to.planet), habitable=orbits.habitable)
    else:
        ends = [orbits.planets[name] for name in (here.planet, to.planet)]
        outer = Chart(book.voyage, "outer", orbits.habitable)
        far = max(end.orbit for end in ends) > _LAST_INNER_ORBIT and all(map(outer.square_of, ends))
        scale: Map = "outer" if far else "inner"
        start, end = (Chart(book.voyage, scale, orbits.habitable).place(orbits, it.planet) for it in (here, to))
        trip = Trip(start=start, destination=end, habitable=orbits.habitable, map=scale)
    passage = Passage(book, trip, craft_now(book.intercept, crewed_ship(party.rules, party, ship)))
    passage.check()
    return passage


def routes_to(party: Party, to: Place) -> Sequence[Route]:
    from driftline.voyage.planner import plan  # NumPy is slow to import

    return plan(passage_to(party, to)).routes


def fly(draft: CampaignDraft, to: Place, path: Sequence[Square]) -> None:
    party = draft.party
    if party.place.planet == to.planet:
        if party.place == to:
            raise IllegalError(f"The party is at {to.name} already.")
        return _set_out(draft, runs(party, to, inward=True) if party.place.out else [_hop(party, to)])
    passage = passage_to(party, to)
    route = passage.route(path) if path else routes_to(party, to)[0]
    seconds = route.turns * passage.chart.scale.hours * HOUR
    stage = Crossing(what=f"Fly to {to.name}", seconds=seconds, to=to, trip=passage.trip, ahead=route.path[1:])
    return _set_out(draft, [stage])


def _hop(party: Party, to: Place) -> Run:
    """From rest to rest, between a planet and its moons."""
    if reason := why_no_thrust(party):
        raise IllegalError(reason)
    turns = 2 * sqrt(distance(square_of(party, party.place), square_of(party, to)) / pace_of(party))
    hours = turns * party.rules.ships.intercept.scales["normal"].minutes / 60
    return Run(what=f"Fly to {to.name}", seconds=whole_minutes(hours), to=to)


def jump(draft: CampaignDraft, to: Place, given: int | None, at_once: bool) -> None:
    _set_out(draft, plan_jump(draft.party, to, given, at_once))


def _set_out(draft: CampaignDraft, stages: list[Stage]) -> None:
    start = draft.party.place.name
    draft.tell(f"{own_ship(draft.party).name} {f'leaves {start}' if start else 'sets out'} for {stages[-1].to.name}.")
    draft.set(journey=Journey(stages=tuple(stages)))


def stragglers(party: Party) -> list[Vessel]:
    """The ships that hold the others back, since they cannot thrust, or cannot make the jump that is planned."""
    company = in_company(party)
    if not company[1:] or party.in_jump:
        return []
    jump = next((it for it in party.journey.stages if isinstance(it, Jump)), None) if party.journey else None
    return [
        ship
        for ship in company
        if not thrust_of(party, ship) or (jump and why_not_jump(party, jump.parsecs, True, [ship]))
    ]


def holdup(party: Party) -> str | None:
    """Why the journey cannot go on just now. Time may still pass, for repairs or for fuel."""
    if party.journey is None or party.journey.in_jump:
        return None
    stage = party.journey.stages[0]
    if not in_company(party):
        return "The party has no ship with it."
    match stage:
        case Jump():
            return why_not_jump(party, stage.parsecs)
        case Run():
            return why_no_thrust(party)
        case Crossing():
            # The flagship drifts on, and its route's own rules say what comes of that.
            return why_no_thrust(party, in_company(party)[1:])
        case Gather():
            return None
        case Layover():
            return routes.why_no_leg(party)
        case _:
            assert_never(stage)


def next_change(party: Party) -> int | None:
    """The seconds to the end of the stage, or of a route's turn."""
    if party.journey is None or party.journey.resting or holdup(party):
        return None
    stage, elapsed = party.journey.stages[0], party.journey.elapsed
    if isinstance(stage, Crossing):
        return max(1, (len(stage.flown) + 1) * _turn_of(party, stage) - elapsed)
    return max(1, stage.seconds - elapsed)


def _turn_of(party: Party, stage: Crossing) -> int:
    return party.rules.ships.voyage.maps[stage.trip.map].hours * HOUR


def get_going(draft: CampaignDraft) -> None:
    """A jump spends its fuel in its first moment."""
    journey = draft.party.journey
    if journey is None or journey.elapsed or not isinstance(stage := journey.stages[0], Jump):
        return
    misjumps.enter(draft)
    need = fuel_for_jump(draft.rules.ships, stage.parsecs)
    for ship in in_company(draft.party):
        stores = replace(ship.condition.stores, hydrogen=max(0, round(ship.condition.stores.hydrogen - need, 6)))
        draft.put_ship(ship, stores=stores, unpurified=ship.condition.unpurified and stores.hydrogen > 0)
        draft.tell(f"{ship.name} jumps, on {need:g}% of hydrogen.")


def go_on(draft: CampaignDraft, seconds: int, due: bool) -> None:
    """`due` says that the seconds reach `next_change`."""
    assert draft.party.journey
    journey = replace(draft.party.journey, elapsed=draft.party.journey.elapsed + seconds)
    stage, *rest = journey.stages
    draft.set(journey=journey)
    if not due:
        return
    match stage:
        case Crossing():
            _fly_turn(draft, journey, stage)
            return
        case Gather():
            fuel.gathered(draft, stage)
        case Layover():
            return
        case Jump() if misjumps.goes_wrong(draft, stage):
            return
        case Run() | Jump():
            draft.tell(f"The party arrives {describe(draft.party, stage.to)}.")
        case _:
            assert_never(stage)
    draft.set(place=stage.to, journey=replace(journey, stages=tuple(rest), elapsed=0) if rest else None)


def _fly_turn(draft: CampaignDraft, journey: Journey, stage: Crossing) -> None:
    party, (ship, *escorts) = draft.party, in_company(draft.party)
    at = party.place.adrift or stage.trip
    before = replace(crewed_ship(party.rules, party, ship), course=Course(at=at.start, vector=at.vector, turn=at.turn))
    flight = fly_turn(party.rules.ships, Flight(trip=stage.trip, ship=before, ahead=stage.ahead), draft.dice)
    course, [logged] = flight.ship.course, flight.log
    ship = keep_condition(draft, ship.id, flight.ship)
    flown = (*stage.flown, course.at)
    stage = replace(stage, flown=flown, ahead=flight.ahead)
    stage = replace(stage, seconds=(len(flown) + max(1, len(flight.ahead))) * _turn_of(party, stage))
    adrift = replace(stage.trip, start=course.at, vector=course.vector, turn=course.turn)
    draft.set(
        place=stage.to if flight.state == "landed" else Place(world=stage.to.world, adrift=adrift),
        journey=replace(journey, stages=(stage,)) if flight.state == "under-way" else None,
    )
    workings = (*(logged.hurt.workings if logged.hurt else ()), *logged.repairs)
    if workings or logged.notes:
        draft.tell(" ".join([_turn_told(ship, len(flown), logged.leg.heat), *logged.notes]), workings)
    if flight.state == "landed":
        draft.tell(f"The party arrives {describe(party, stage.to)}.")
    elif logged.notes:
        draft.halt(" ".join(logged.notes))
    elif logged.hurt:
        _stop_for_heat(draft, ship, logged.hurt)
    wound_crew(draft, ship.id, flight.ship)
    for escort in escorts if logged.leg.heat and logged.leg.square != STAR else ():
        _heat_escort(draft, escort, stage, logged.leg)


def _heat_escort(draft: CampaignDraft, ship: Vessel, stage: Crossing, leg: Leg) -> None:
    """It flies the flagship's leg, and sheds heat as its own hull and radiators allow."""
    book, flown = draft.rules.ships, crewed_ship(draft.rules, draft.party, ship)
    passage, aspect = Passage(book, stage.trip, craft_of(flown.design)), sun_aspect(leg.facing, sunward(leg.square))
    if hazard := passage.hazard(leg.heat, passage.cooling(leg.g > 0, aspect), aspect):
        flown, hurt = suffer(book.intercept, flown, hazard, draft.roll("heat", ship.id))
        ship = keep_condition(draft, ship.id, flown)
        draft.tell(_turn_told(ship, len(stage.flown), leg.heat), hurt.workings)
        _stop_for_heat(draft, ship, hurt)
        wound_crew(draft, ship.id, flown)


def _stop_for_heat(draft: CampaignDraft, ship: Vessel, hurt: Hurt) -> None:
    if hurt.level in ("severe", *DISABLED):
        draft.halt(f"Heat has done {hurt.level.title()} damage to {ship.name}.")


def _turn_told(ship: Vessel, turn: int, heat: int) -> str:
    return f"Turn {turn} of the route{f', at heat {heat}' if heat else ''}: {ship.name} has {damage_of(ship)}."


def abandon(draft: CampaignDraft) -> None:
    """A ship on its way out turns back. Otherwise the party stays where its stage, or its route's turn, began."""
    party, journey = draft.party, draft.party.journey
    if journey is None:
        raise IllegalError("The party is not going anywhere.")
    if journey.in_jump:
        raise IllegalError("Nothing leaves jump space before its week is up.")
    if isinstance(stage := journey.stages[0], Run) and stage.far and not holdup(party):
        raise IllegalError(f"There is nothing out here. The party must reach {stage.to.name} first.")
    if isinstance(stage, Run) and stage.to.out and journey.elapsed:
        back = Run(what=f"Return to {party.place.name}", seconds=journey.elapsed, to=party.place)
        draft.set(place=stage.to, journey=Journey(stages=(back,)))
        draft.tell(f"The party turns back to {party.place.name}.")
    else:
        draft.set(journey=None)
        draft.tell(f"The party changes its plans, and stays {describe(party, party.place)}.")
