"""Refuelling: at a starport, from the wilderness, or from the ship's own water, ammonia and methane."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, Literal, NamedTuple, cast

from msgspec.structs import replace

from driftline.campaign.commerce import chandlery
from driftline.campaign.commerce.bills import Bill
from driftline.campaign.party.fleet import as_new, crewed_ship, in_company, keep_condition, wound_crew
from driftline.campaign.party.places import landed, port_here
from driftline.campaign.party.systems import fuels_at, kind_of, places_in
from driftline.campaign.state.actions import Refuel
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Batch, Gather, Journey, Party, Place, Vessel
from driftline.core.errors import IllegalError, pick
from driftline.intercept.rules.design import hydrogen_tank
from driftline.intercept.rules.fuel import rating_for
from driftline.intercept.rules.terms import FEEDS, Feed
from driftline.personal.calendar import HOUR, format_span
from driftline.voyage.fuel import Grade, conversion, hydrogen_prices
from driftline.voyage.jump_routes import Source
from driftline.voyage.refuelling import Way, dry_ship, refuel, refuelling

_SKIMMING = ("skimming", "gentle-skimming", "hovering")
# The methods that serve at a route's stop. At a starport that sells no better, unpurified fuel is "port" too.
_METHODS: dict[Source, tuple[str, ...]] = {
    "refined": ("port",),
    "unpurified": ("port-unpurified", "port"),
    "water": ("water",),
    "gas-giant": _SKIMMING,
}
_NAMES = {
    "skimming": "Skim the gas giant",
    "gentle-skimming": "Skim gently",
    "hovering": "Hover and scoop",
    "skimming-ammonia": "Skim ammonia",
    "water": "Crack water or ice",
    "ammonia": "Convert ammonia ice",
    "methane": "Convert methane ice",
}


class Supply(NamedTuple):
    """One way to take on fuel here. `seconds` are spent at the source, and all is `ready` after so many.

    A starport's has a `grade`, and a `bill` for the fuel that fills the tanks.
    """

    method: str
    name: str
    source: Literal["port", "wilderness", "load", "convert"]
    seconds: int
    ready: int
    risk: Fraction = Fraction(0)
    feed: Feed = "water"
    grade: Grade | None = None
    bill: Bill | None = None

    @property
    def price(self) -> int:
        return self.bill.amount if self.bill else 0


def room_in(party: Party, ship: Vessel) -> float:
    state = ship.condition
    held = state.stores.hydrogen + (state.batch.percent if state.batch else 0)
    return max(0, round(hydrogen_tank(party.rules.ships.intercept, ship.card.design) - held, 6))


def _seconds(hours: float | None) -> int:
    return round((hours or 0) * HOUR)


def _methods_at(party: Party, place: Place) -> tuple[str, ...]:
    fuels = fuels_at(party, place)
    if kind_of(party, place) != "gas giant":
        return fuels
    return _SKIMMING * ("hydrogen" in fuels) + ("skimming-ammonia",) * ("ammonia" in fuels)


def _ways_at(party: Party, ship: Vessel, place: Place) -> dict[str, Way]:
    if not (room := room_in(party, ship)) or ship.condition.plant == 0:
        return {}
    ways, methods = (
        refuelling(party.rules.ships, crewed_ship(party.rules, party, ship), room).ways,
        _methods_at(party, place),
    )
    return {way.method: way for way in ways if not way.why_not and way.method in methods}


def ways_here(party: Party, ship: Vessel) -> dict[str, Way]:
    """The ways to fill the hydrogen tank from the wilderness that are open to this ship, here."""
    return _ways_at(party, ship, party.place) if landed(party) else {}


def sources_elsewhere(party: Party, ship: Vessel) -> list[Place]:
    """Where else in the system it could fill up from the wilderness, the nearest first."""
    others = (place for place in places_in(party, party.place.world).values() if place != party.place)
    return sorted((it for it in others if _ways_at(party, ship, it)), key=lambda it: it.planet != party.place.planet)


def _methods_of(party: Party, ship: Vessel) -> set[str]:
    book, found = party.rules.ships, {"port"}
    if hydrogen_tank(book.intercept, ship.card.design):
        ways = refuelling(book, dry_ship(book, ship.card, ship.card.design.fuel)).ways
        found.update(way.method for way in ways if not way.why_not)
    return found


def sources_for(party: Party, ship: Vessel) -> set[Source]:
    """Those that it is equipped to use, wherever they are found."""
    found = _methods_of(party, ship)
    return {source for source, methods in _METHODS.items() if found.intersection(methods)}


def why_dry(party: Party, world: str) -> str | None:
    """A ship in company could not fill its tank anywhere in that world's system."""
    there = party.worlds[world]
    if there.starport in party.rules.house.fuel_ports:
        return None
    offered = {method for place in places_in(party, world).values() for method in _methods_at(party, place)}
    dry = next((ship for ship in in_company(party) if offered.isdisjoint(_methods_of(party, ship))), None)
    return f"{there.label} sells no fuel, and its system has none that {dry.name} can use." if dry else None


def supply_from(party: Party, ship: Vessel, source: Source) -> Supply | None:
    """The safest way to use it here, and of those the quickest."""
    found = {supply.method: supply for supply in supplies(party, ship)} if room_in(party, ship) else {}
    ways = [found[method] for method in _METHODS[source] if method in found]
    return min(ways, key=lambda supply: (supply.risk, supply.price, supply.ready), default=None)


def _at_port(party: Party, ship: Vessel, hour: int) -> Iterator[Supply]:
    room = room_in(party, ship)
    grades: list[Grade] = [*hydrogen_prices(party.rules.ships.voyage, port_here(party))] or ["unpurified"]
    for method, grade in zip(("port", "port-unpurified"), grades, strict=False):
        ready = max(hour, _purifying(ship, room) if grade == "unpurified" else 0)
        name, bill = f"Buy {grade} fuel and stores at the starport", chandlery.fuel_bill(party, ship, grade, room)
        yield Supply(method, name, "port", hour, ready, grade=grade, bill=bill)


def _purifying(ship: Vessel, percent: float) -> int:
    return _seconds(percent * (ship.card.design.fuel.purifier or 0))


def supplies(party: Party, ship: Vessel) -> list[Supply]:
    hour = _seconds(party.rules.ships.voyage.refuelling.fill_hours)
    found = list(_at_port(party, ship, hour)) if port_here(party) in party.rules.house.fuel_ports else []
    for method, way in ways_here(party, ship).items():
        spent, ready = max(1, _seconds(way.hours)), _seconds(way.ready_hours)
        found.append(Supply(method, _NAMES[method], "wilderness", spent, ready, way.risk or Fraction(0)))
    ices = _methods_at(party, party.place) if landed(party) else ()
    for feed in FEEDS:
        if feed in ices and ship.condition.feed.get(feed, 0) < getattr(ship.card.design.fuel, feed):
            found.append(Supply(f"load-{feed}", f"Fill the {feed} tank", "load", hour, hour, feed=feed))
        if batch := _batch_from(party, ship, feed):
            found.append(
                Supply(f"convert-{feed}", f"Convert the stored {feed}", "convert", 0, batch.seconds, feed=feed)
            )
    return found


def _batch_from(party: Party, ship: Vessel, feed: Feed) -> Batch | None:
    tables, design = party.rules.ships.voyage, ship.card.design
    make = min(room_in(party, ship), ship.condition.feed.get(feed, 0) * tables.stores[feed].hydrogen)
    if not make or (rating := rating_for(design, feed)) is None:
        return None
    slowest = max(rating, design.fuel.purifier or 0)
    return Batch(percent=make, seconds=max(1, _seconds(conversion(tables, feed, make, slowest).hours)))


def begin(draft: CampaignDraft, ship: Vessel, action: Refuel) -> int:
    """Start to refuel, and pay. Gives the seconds that must pass at once."""
    party, state = draft.party, ship.condition
    if not (offered := {supply.method: supply for supply in supplies(party, ship)}):
        raise IllegalError(f"{ship.name} {'has no way to refuel here' if room_in(party, ship) else 'has a full tank'}.")
    supply = offered[pick(action.method, offered, "way to refuel here")]
    bills = [supply.bill, *[chandlery.ammunition_bill(party, ship)] * action.ammunition] if supply.bill else []
    chandlery.charge(draft, bills, "fuel", action.price, owed=False)
    if supply.source == "port":
        _take_on(draft, ship, supply, action.ammunition)
    elif supply.source == "load":
        draft.put_ship(ship, feed=state.feed | {supply.feed: getattr(ship.card.design.fuel, supply.feed)})
        draft.tell(f"{ship.name} fills its {supply.feed} tank.")
    elif supply.source == "convert" and (batch := _batch_from(party, ship, supply.feed)):
        used = conversion(party.rules.ships.voyage, supply.feed, batch.percent, 0).feed_percent
        left = max(0, round(state.feed[supply.feed] - used, 6))
        _queue_batch(draft, draft.put_ship(ship, feed=state.feed | {supply.feed: left}), batch)
        draft.tell(f"{ship.name} begins to turn its {supply.feed} into {batch.percent:g}% of hydrogen.")
    else:
        stage, resting = gathering(party, ship, supply), party.journey
        draft.set(
            journey=replace(resting, stages=(stage, *resting.stages), elapsed=0)
            if resting
            else Journey(stages=(stage,))
        )
        return 0
    return supply.seconds


def _take_on(draft: CampaignDraft, ship: Vessel, supply: Supply, ammunition: bool) -> None:
    """A starport restocks everything else too."""
    state, full, room = ship.condition, as_new(draft.rules, ship.card), room_in(draft.party, ship)
    stores = full.stores if ammunition else replace(full.stores, ammunition=state.stores.ammunition)
    ship = draft.put_ship(ship, stores=replace(stores, hydrogen=state.stores.hydrogen), plant=full.plant, air=full.air)
    if supply.grade == "refined":
        draft.put_ship(ship, stores=stores, batch=None, unpurified=state.unpurified and state.stores.hydrogen > 0)
    elif room:
        _queue_batch(draft, ship, Batch(percent=room, seconds=_purifying(ship, room)))
    draft.tell(f"{ship.name} takes on {supply.grade} fuel{', ammunition' * ammunition} and stores at the starport.")


def gathering(party: Party, ship: Vessel, supply: Supply) -> Gather:
    method = cast(Any, supply.method)
    return Gather(what=supply.name, seconds=max(1, supply.seconds), to=party.place, ship=ship.id, method=method)


def gathered(draft: CampaignDraft, stage: Gather) -> None:
    """The rolls of the whole stage are made at its end."""
    party, ship = draft.party, draft.ship(stage.ship)
    if ship not in in_company(party):
        return None
    if bought := next((it for it in supplies(party, ship) if it.grade and it.method == stage.method), None):
        # The money was there when this stop began. A route buys no missiles unasked, while those have a price.
        chandlery.charge(draft, filter(None, [bought.bill]), "fuel", None, owed=True)
        return _take_on(draft, ship, bought, ammunition=not party.business.bills)
    if (way := ways_here(party, ship).get(stage.method)) is None:
        return draft.tell(f"{ship.name} gives up refuelling.")
    before = crewed_ship(party.rules, party, ship)
    done = refuel(party.rules.ships, before, room_in(party, ship), way, draft.dice)
    gained = round(done.ship.stores.hydrogen - before.stores.hydrogen, 6)
    ship = keep_condition(draft, ship.id, replace(done.ship, stores=before.stores))
    left = max(0, _seconds(done.hours) - stage.seconds)
    ready = f", which will be ready in {format_span(left)}" if left else ""
    draft.tell(f"{ship.name} takes on {gained:g}% of hydrogen at {party.place.name}{ready}.", done.workings)
    _queue_batch(draft, ship, Batch(percent=gained, seconds=left))
    if ship.condition.damage != before.damage:
        draft.halt(f"{ship.name} was damaged while skimming.")
    return wound_crew(draft, ship.id, done.ship)


def _queue_batch(draft: CampaignDraft, ship: Vessel, batch: Batch) -> None:
    """Put a batch in the machines, behind any that is there."""
    if earlier := ship.condition.batch:
        batch = Batch(percent=min(100, earlier.percent + batch.percent), seconds=earlier.seconds + batch.seconds)
    unpurified = ship.condition.unpurified or ship.card.design.fuel.purifier is None
    ship = draft.put_ship(ship, batch=batch, unpurified=unpurified)
    if not batch.seconds:
        deliver(draft, ship, batch)


def deliver(draft: CampaignDraft, ship: Vessel, batch: Batch) -> Vessel:
    stores, tank = ship.condition.stores, hydrogen_tank(draft.rules.ships.intercept, ship.card.design)
    filled = replace(stores, hydrogen=min(tank, round(stores.hydrogen + batch.percent, 6)))
    return draft.put_ship(ship, stores=filled, batch=None)
