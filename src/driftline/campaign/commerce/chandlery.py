"""The price of fuel, ammunition and repairs. While bills are off they cost only what the referee types."""

from collections.abc import Iterable

from driftline.campaign.commerce.bills import Bill
from driftline.campaign.commerce.terms import price
from driftline.campaign.party import holds, ledger
from driftline.campaign.party.fleet import as_new, at_yard, mendable
from driftline.campaign.state.business import Heading
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Party, Vessel
from driftline.core.words import counted, in_credits
from driftline.intercept.rules.design import tons_of
from driftline.shipyard.weapons import round_price
from driftline.voyage.fuel import Grade


def fuel_bill(party: Party, ship: Vessel, grade: Grade, percent: float) -> Bill:
    """For so much hydrogen, and for the reaction mass that it lacks, which costs as unpurified hydrogen does."""
    design, per_cent = ship.card.design, tons_of(ship.card.design) / 100
    a_turn = next((row.reaction_mass for kind, row in party.rules.yard.drives.items() if kind == design.drive.kind), 0)
    burnt = max(0, design.drive.reaction_mass - ship.condition.stores.reaction_mass) * a_turn
    cost = round(per_cent * (percent * price(party, grade) + burnt * price(party, "unpurified")))
    return Bill("fuel", f"Fuel for {ship.name}, {counted(round(per_cent * (percent + burnt), 1), 'ton')}", cost)


def ammunition_bill(party: Party, ship: Vessel) -> Bill:
    yard, full = party.rules.shipyard, as_new(party.rules, ship.card).stores
    lacking = [
        max(0, most - left) for most, left in zip(full.ammunition, ship.condition.stores.ammunition, strict=True)
    ]
    cost = sum(
        count * round_price(yard, weapon) for weapon, count in zip(ship.card.design.weapons, lacking, strict=True)
    )
    return Bill("ammunition", f"Ammunition for {ship.name}, {counted(sum(lacking), 'round')}", round(cost * 10**6))


def repair_bill(party: Party, ship: Vessel) -> Bill:
    """For all that could be put in hand here."""
    table, wounds = party.rules.commerce.repairs, ship.condition.damage.parts
    share = sum(table.levels.get(wounds[part].level, 0) for part in mendable(party, ship)) / 100
    cost = share * holds.price_of(party.rules, ship)
    if at_yard(party):
        return Bill("repairs", f"Repairs to {ship.name}", round(cost))
    return Bill("repairs", f"Spares for {ship.name}", round(cost * table.spares / 100))


def charge(draft: CampaignDraft, bills: Iterable[Bill], heading: Heading, typed: int | None, *, owed: bool) -> None:
    """A price that is `typed` stands for them all. What may be `owed` is never refused."""
    on = draft.party.business.bills
    due = [bill for bill in bills if bill.amount and on] if typed is None else [Bill(heading, heading.title(), typed)]
    total = sum(bill.amount for bill in due)
    if on and not owed:
        ledger.check_funds(draft.party, total, " and ".join(bill.heading for bill in due).capitalize())
    for bill in due:
        ledger.post(draft, -bill.amount, bill.heading, bill.text)
    if total:
        draft.tell(f"The party spends {in_credits(total)}.")
