"""The terms that the party does business on: its prices, its subsidy, and who may deal."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from driftline.campaign.party import ledger
from driftline.campaign.party.fleet import in_company
from driftline.campaign.party.holds import price_of
from driftline.campaign.state import actions
from driftline.campaign.state.business import Heading, Mortgage
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Party, Vessel
from driftline.core.errors import IllegalError
from driftline.intercept.rules.design import Card
from driftline.voyage.tables import Rulebook


def amend(draft: CampaignDraft, **changes: Any) -> None:
    draft.set(business=replace(draft.party.business, **changes))


def usual_prices(party: Party) -> dict[str, int]:
    tables, hydrogen = party.rules.commerce, party.rules.ships.voyage.hydrogen
    goods = {good_key(key): good.price for key, good in tables.goods.items()}
    fuels = {"refined": hydrogen.refined, "unpurified": hydrogen.unpurified}
    return {str(key): price for key, price in tables.prices.items()} | fuels | goods


def good_key(good: str) -> str:
    return f"good-{good}"


def price(party: Party, key: str) -> int:
    changed = party.business.prices
    return changed[key] if key in changed else usual_prices(party).get(key, 0)


def priced_rulebook(party: Party) -> Rulebook:
    """With hydrogen at the party's prices, for planning the cheapest route."""
    book = party.rules.ships
    hydrogen = replace(book.voyage.hydrogen, refined=price(party, "refined"), unpurified=price(party, "unpurified"))
    return replace(book, voyage=replace(book.voyage, hydrogen=hydrogen))


def earn(draft: CampaignDraft, amount: int, heading: Heading, text: str, cost: int = 0) -> None:
    """Income, of which a subsidy takes its share. Of a sale, that is of what it made over its `cost`."""
    ledger.post(draft, amount, heading, text)
    if draft.party.business.subsidy:
        share = round(max(0, amount - cost) * draft.rules.commerce.subsidy / 100)
        ledger.post(draft, -share, "subsidy", "The subsidy's share")


def check_dealer(party: Party, by: str) -> None:
    if not party.business.trading:
        raise IllegalError("The party is not open for business.")
    if by and not party.business.players_deal:
        raise IllegalError("The referee does the party's dealing.")


def mortgage_on(party: Party) -> Mortgage:
    """A new one, on the flagship."""
    tables = party.rules.commerce
    worth = sum(price_of(party.rules, ship) for ship in in_company(party)[:1])
    return Mortgage(payment=round(worth / tables.mortgage_parts), months=tables.mortgage_months)


def open_business(draft: CampaignDraft, action: actions.OpenBusiness) -> None:
    if draft.party.business.trading:
        raise IllegalError("The party is open for business already.")
    switch(draft, trading=True, bills=action.bills)
    amend(draft, players_deal=action.players_deal, subsidy=action.subsidy)
    ledger.post(draft, action.credits, "referee", "Working capital")
    draft.tell("The party is open for business.")


def switch(draft: CampaignDraft, *, trading: bool, bills: bool) -> None:
    """The first bills fall due a month after they are switched on."""
    business = draft.party.business
    if (trading and not business.trading) or (bills and not business.bills):
        for ship in draft.party.ships.values():
            draft.put_ship(_surveyed(ship, draft.cards))
    amend(draft, trading=trading, port=business.port if trading else None)
    if bills != business.bills:
        due = draft.party.now + draft.rules.commerce.month if bills else None
        amend(draft, due=due, berthed=None, mortgage=business.mortgage or mortgage_on(draft.party))


def _surveyed(ship: Vessel, cards: Mapping[str, Card]) -> Vessel:
    """A card of format 1 has no hold, price or berths. It takes those of today's card of its name."""
    design = ship.card.design
    if (today := cards.get(design.name)) is None:
        return ship
    lacking = {key: getattr(today.design, key) for key in ("tons", "cargo", "price", "berths")}
    design = replace(design, **{key: value for key, value in lacking.items() if getattr(design, key) is None})
    return replace(ship, card=replace(ship.card, design=design))


def shift_dates(draft: CampaignDraft, seconds: int) -> None:
    """When the referee sets the date no timer runs, so all that is due keeps its distance."""

    def moved(moment: int | None) -> int | None:
        return None if moment is None else max(0, moment + seconds)

    business = draft.party.business
    if port := business.port:
        offered = tuple(replace(job, due=moved(job.due)) for job in port.jobs)
        port = replace(port, at=moved(port.at), jobs=offered)
    jobs = tuple(replace(job, due=moved(job.due)) for job in business.jobs)
    amend(draft, due=moved(business.due), berthed=moved(business.berthed), port=port, jobs=jobs)
