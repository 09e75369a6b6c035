"""What a ship costs to keep: the month's bills, and its berth."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from driftline.campaign.commerce.offers import world_name
from driftline.campaign.commerce.terms import amend, price
from driftline.campaign.party import holds, ledger
from driftline.campaign.party.crews import manned
from driftline.campaign.party.fleet import in_company
from driftline.campaign.party.places import port_here
from driftline.campaign.state.business import Heading
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Party, Vessel
from driftline.core.words import counted, in_credits
from driftline.personal.calendar import DAY, YEAR

# The posts of a crew in the order that it needs them, each with the station whose holder does that work.
_POSTS = {"pilot": "pilot", "navigator": "sensors", "engineer": "engineer", "steward": "", "medic": ""}


class Bill(NamedTuple):
    heading: Heading
    text: str
    amount: int


def hired(party: Party, ship: Vessel) -> list[str]:
    """The posts that the party's characters leave to hired hands."""
    needed, held = holds.berths_of(party.rules, ship).crew, manned(party.rules, ship, party.characters.values())
    posts = [post for post, station in _POSTS.items() if station not in held] + ["hand"] * needed
    return posts[: max(0, needed - holds.crew_aboard(party, ship))]


def monthly(party: Party) -> list[Bill]:
    return [bill for bill in _monthly(party) if bill.amount]


def _monthly(party: Party) -> Iterator[Bill]:
    business, tables, company = party.business, party.rules.commerce, in_company(party)
    if (mortgage := business.mortgage) and mortgage.months and not business.subsidy:
        yield Bill("mortgage", "Mortgage", mortgage.payment)
    hands = [post for ship in company for post in hired(party, ship)]
    yield Bill("wages", f"Wages of {counted(len(hands), 'hired hand')}", sum(price(party, post) for post in hands))
    berths = [holds.berths_of(party.rules, ship) for ship in company]
    upkeep = sum(it.staterooms * price(party, "stateroom") + it.low * price(party, "low-berth") for it in berths)
    yield Bill("life support", "Life support", upkeep)
    worth = sum(holds.price_of(party.rules, ship) for ship in party.ships.values() if not ship.lost)
    yield Bill("maintenance", "Maintenance", round(worth * tables.maintenance / 100 * tables.month / YEAR))


def charge(draft: CampaignDraft) -> None:
    """The party may go into debt, and the clock stops when a month's bills, with the berth, first put it there."""
    solvent = draft.party.credits >= 0
    _berth(draft)
    while (due := draft.party.business.due) is not None and due <= draft.party.now:
        had, bills, mortgage = draft.party.credits, monthly(draft.party), draft.party.business.mortgage
        for bill in bills:
            ledger.post(draft, -bill.amount, bill.heading, bill.text)
        if bills:
            draft.tell(f"The month's bills come to {in_credits(had - draft.party.credits)}.")
        amend(draft, due=due + draft.rules.commerce.month)
        if mortgage and mortgage.months:
            amend(draft, mortgage=replace(mortgage, months=mortgage.months - 1))
            if mortgage.months == 1:
                draft.tell("The mortgage is paid off.")
        if solvent and draft.party.credits < 0:
            solvent = False
            draft.halt(f"The bills have put the party {in_credits(-draft.party.credits)} in debt.")


def _berth(draft: CampaignDraft) -> None:
    """One fee on landing, and another for each day begun once that has run out."""
    party, tables = draft.party, draft.rules.commerce
    paid_until = party.business.berthed
    if not party.business.bills or port_here(party) not in tables.ports:
        return None if paid_until is None else amend(draft, berthed=None)
    fee, where = price(party, "berth") * len(in_company(party)), world_name(party, party.place.world)
    if paid_until is None:
        ledger.post(draft, -fee, "berth", f"Berth at {where}")
        return amend(draft, berthed=party.now + tables.berth_covers)
    if (days := -((paid_until - party.now) // DAY)) > 0:
        ledger.post(draft, -fee * days, "berth", f"Berth at {where}, {counted(days, 'day')} more")
        amend(draft, berthed=paid_until + days * DAY)
    return None
