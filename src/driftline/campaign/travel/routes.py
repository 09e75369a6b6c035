"""A route of several jumps. Only its stops are kept: each leg is planned as it begins, from how things then stand."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from driftline.campaign.commerce.chandlery import fuel_bill
from driftline.campaign.commerce.terms import priced_rulebook
from driftline.campaign.party import ledger
from driftline.campaign.party.fleet import as_new, in_company, jump_number, own_ship
from driftline.campaign.party.places import cell_of, key_of, place_at, starmap_of, world_named
from driftline.campaign.party.systems import fuels_at, system_of
from driftline.campaign.state import actions
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Journey, Jump, Layover, Party, Place, Vessel, Waypoint
from driftline.campaign.travel import fuel, jumps
from driftline.core.errors import IllegalError
from driftline.core.words import counted
from driftline.intercept.rules.design import hydrogen_tank, tons_of
from driftline.voyage.jump import fuel_for_jump
from driftline.voyage.jump_routes import POLICIES, Aim, Drive, JumpPlanner, JumpRoute, Policy, Start, Stop, avoided
from driftline.voyage.worlds import Cell, World, sheet_of


def drive_of(party: Party, policy: Policy) -> Drive:
    """Ships in company go as far as the least of them, and refuel only where all can."""
    company, book = [own_ship(party), *in_company(party)[1:]], party.rules.ships
    for ship in company:
        if not ship.card.design.jump:
            raise IllegalError(f"{ship.name} has no jump drive{', so leave it behind' * bool(company[1:])}.")
    usable = set(POLICIES[policy]).intersection(*(fuel.sources_for(party, ship) for ship in company))
    return Drive(
        jump=jump_number(party),
        tank=jumps.parsecs_in(party, min(hydrogen_tank(book.intercept, ship.card.design) for ship in company)),
        sources=tuple(source for source in POLICIES[policy] if source in usable),
        tons=sum(tons_of(ship.card.design) for ship in company),
        purifier=all(ship.card.design.fuel.purifier is not None for ship in company),
    )


def start_of(party: Party, drive: Drive) -> Start:
    """It can fill up first from the planet that it is at."""
    here = replace(party.place, out=False)
    return Start(
        cell=cell_of(party, party.place),
        aboard=jumps.parsecs_aboard(party),
        unpurified=any(ship.condition.unpurified for ship in in_company(party)),
        sources=tuple(it for it in drive.sources if _planet_of(party, Waypoint(world=here.world, fuel=it)) == here),
    )


def routes_to(party: Party, end: World, policy: Policy, avoid: Iterable[str]) -> dict[Aim, JumpRoute]:
    starmap, drive = starmap_of(party), drive_of(party, policy)
    shunned = avoided(starmap, avoid, party.worlds[party.place.world])
    planner = JumpPlanner(priced_rulebook(party), starmap, drive, start_of(party, drive), end, shunned)
    found = {aim: _as_flown(party, route) for aim, route in planner.routes().items()}
    return found | {"cheapest": min(found["cheapest"], *found.values(), key=lambda route: route.cost)}


def _as_flown(party: Party, route: JumpRoute) -> JumpRoute:
    """The planner counts whole parsecs of the smallest tank, but each ship has its own, with its own dregs."""
    by_ship = [_stops_of(party, ship, route) for ship in in_company(party)]
    stops = tuple(
        replace(
            each[0],
            on_unpurified=any(it.on_unpurified for it in each),
            tons=sum(it.tons for it in each),
            cost=sum(it.cost for it in each),
        )
        for each in zip(*by_ship, strict=True)
    )
    return replace(
        route, stops=stops, cost=sum(it.cost for it in stops), risky_jumps=sum(it.on_unpurified for it in stops)
    )


def _stops_of(party: Party, ship: Vessel, route: JumpRoute) -> Iterator[Stop]:
    design, book = ship.card.design, party.rules.ships
    tank, room, unpurified = hydrogen_tank(book.intercept, design), fuel.room_in(party, ship), ship.condition.unpurified
    for stop in route.stops:
        risky, cost = unpurified and stop.parsecs > 0, 0
        room = round(room + fuel_for_jump(book, stop.parsecs), 6) if stop.parsecs else room
        taken, unpurified = room if stop.fuel else 0, unpurified and room < tank
        if taken and stop.fuel in ("refined", "unpurified"):
            cost = fuel_bill(party, ship, stop.fuel, taken).amount
            # Its reaction mass is bought only once.
            ship = replace(ship, condition=as_new(party.rules, ship.card))
        if taken and stop.fuel != "refined" and design.fuel.purifier is None:
            unpurified = True
        room -= taken
        yield replace(stop, on_unpurified=risky, tons=taken * tons_of(design) / 100, cost=cost)


def follow(draft: CampaignDraft, action: actions.FollowRoute) -> World:
    party = draft.party
    end = party.worlds[world_named(party, action.world)]
    route = routes_to(party, end, action.fuel, action.avoid)[action.aim]
    if not route.jumps:
        raise IllegalError(f"The party is at {end.label} already.")
    stops = [Waypoint(world=key_of(it.world) if it.world else party.place.world, fuel=it.fuel) for it in route.stops]
    draft.set(journey=Journey(stages=(layover(party.place),), route=tuple(stops)))
    _next_leg(draft.party)
    draft.tell(f"{own_ship(party).name} sets out for {end.label}, {counted(route.jumps, 'jump')} away.")
    go_on(draft)
    return end


def ahead(party: Party) -> list[Cell]:
    """The hexes of the jumps that are still to be made, from the party's own."""
    journey, starmap, here = party.journey, starmap_of(party), cell_of(party, party.place)
    if journey is None:
        return []
    worlds = [*(it.to.world for it in journey.stages if isinstance(it, Jump)), *(it.world for it in journey.route[1:])]
    cells = [starmap.cell_of(party.worlds[key]) for key in worlds]
    return [here, *cells] if cells and all(sheet_of(cell) == sheet_of(here) for cell in cells) else []


def layover(place: Place) -> Layover:
    return Layover(what=f"Stop at {place.name}", seconds=0, to=place)


def _planet_of(party: Party, waypoint: Waypoint) -> Place:
    """Its main world, unless the fuel is a gas giant's."""
    giants = system_of(party, waypoint.world).giants if waypoint.fuel == "gas-giant" else ()
    skimmable = (
        it for it in (Place(world=waypoint.world, planet=name) for name in giants) if "hydrogen" in fuels_at(party, it)
    )
    return next(skimmable, None) or place_at(party, waypoint.world)


def _next_leg(party: Party) -> Journey:
    """To the fuel, then each ship's turn at it, and then the next jump."""
    assert party.journey
    (stop, *onward), here = party.journey.route, party.place
    thirsty = [ship for ship in in_company(party) if ship.id not in stop.fuelled and fuel.room_in(party, ship)]
    if stop.fuel and thirsty and here.out and here.planet:
        planet = replace(here, out=False)
        return Journey(stages=(*jumps.runs(party, planet, inward=True), layover(planet)), route=(stop, *onward))
    for ship in thirsty:
        if stop.fuel and (supply := fuel.supply_from(party, ship, stop.fuel)):
            ledger.check_funds(party, supply.price * party.business.bills, f"Fuel for {ship.name}")
            stop = replace(stop, fuelled=(*stop.fuelled, ship.id))
            return Journey(stages=(fuel.gathering(party, ship, supply), layover(here)), route=(stop, *onward))
    stages = jumps.plan_jump(party, _planet_of(party, onward[0]))
    if onward[1:]:
        # With no fuel to take on, the next jump starts from where this one ends.
        while not onward[0].fuel and not isinstance(stages[-1], Jump):
            stages.pop()
        stages.append(layover(stages[-1].to))
    return Journey(stages=tuple(stages), route=tuple(onward))


def why_no_leg(party: Party) -> str | None:
    try:
        _next_leg(party)
    except IllegalError as error:
        return str(error)
    return None


def go_on(draft: CampaignDraft) -> None:
    """From a layover, if the party is at one and nothing holds it there."""
    if draft.party.journey and draft.party.journey.resting and not why_no_leg(draft.party):
        draft.set(journey=_next_leg(draft.party))
