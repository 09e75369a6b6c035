"""The one thing that a career's crew would do best to see to next."""

from typing import Literal, NamedTuple

from driftline.campaign.career import ambushes, dockyard
from driftline.campaign.commerce import bank, chandlery, offers
from driftline.campaign.party import fleet, health, places, systems
from driftline.campaign.state.model import Party
from driftline.campaign.travel import fuel
from driftline.core.words import in_credits

Step = Literal["repay", "repair", "wait", "refuel", "rearm", "tow", "rest", "hire", "return", "leave"]


class Advice(NamedTuple):
    """`subject` is the ship, the character or the planet that the step is about."""

    step: Step
    text: str
    subject: str = ""


def advice_for(party: Party) -> Advice | None:
    """None leaves it to the journey, or to the port's work."""
    career, port = bank.career_of(party), offers.open_port(party)
    if party.credits >= career.owed:
        return Advice("repay", "There is enough in hand to pay off the bank.")
    if party.journey:
        return None
    for ship in fleet.in_company(party):
        bill = chandlery.repair_bill(party, ship).amount
        if fleet.mendable(party, ship) and (bill <= max(0, party.credits) or not fleet.at_yard(party)):
            return Advice("repair", f"{ship.name} is damaged. Repairs come to {in_credits(bill)}.", ship.id)
        if fleet.jobs_in_hand(party, ship):
            return Advice("wait", f"The repairs to {ship.name} are in hand.", ship.id)
    if hurt := health.wounded(party):
        return Advice("rest", f"{hurt[0].name} is hurt, and works the worse for it.")
    if port and (dead := next((one for one in party.characters.values() if one.body.dead), None)):
        return Advice("hire", f"A new hand would take the berth of {dead.name}.", dead.id)
    if (reason := dockyard.why_stranded(party)) and (way_on := _way_on(party, reason)):
        return way_on
    ship = fleet.own_ship(party)
    if places.port_here(party) in party.rules.house.fuel_ports:
        rounds, fill = chandlery.ammunition_bill(party, ship).amount, [it.price for it in fuel.supplies(party, ship)]
        if rounds and fill and rounds + fill[0] <= party.credits // 2:
            return Advice("rearm", f"The magazines of {ship.name} can be filled for {in_credits(rounds)}.", ship.id)
    main = systems.system_of(party, party.place.world).main
    if party.place.deep or (places.port_here(party) and not port):
        return Advice("leave", "There is no work here. Jump to a world with a starport.")
    return None if port else Advice("return", f"The work is on {main}.", main)


def _way_on(party: Party, reason: str) -> Advice | None:
    """A ship that can still fly can earn its fuel at a port."""
    for ship in fleet.in_company(party):
        affordable = [it for it in fuel.supplies(party, ship) if it.price <= max(0, party.credits)]
        if affordable and (fuel.room_in(party, ship) or ship.condition.plant == 0):
            return Advice("refuel", f"{ship.name} needs fuel before it can jump.", ship.id)
    return None if offers.open_port(party) and not ambushes.why_not_fight(party) else Advice("tow", reason)
