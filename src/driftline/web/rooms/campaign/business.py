"""What the Port and Ledger tabs need, and the ledger's file."""

from collections.abc import Mapping
from typing import Any

from litestar import Response
from markupsafe import Markup

from driftline.campaign.commerce import accounts, bills, carriage, chandlery, market, offers, patrons, terms
from driftline.campaign.party import holds, ledger
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Party
from driftline.core.game import REFEREE
from driftline.draw.balance import balance_chart
from driftline.personal.calendar import format_date, format_roughly
from driftline.personal.micro import tasks
from driftline.web.room import Access, route
from driftline.web.rooms.campaign.routes import API, view_of
from driftline.web.visit import Visit, download


def _chart(party: Party) -> Markup:
    return balance_chart([(line.at, balance) for line, balance in ledger.with_balances(party)], party.now, format_date)


HELPERS = {
    "accounts": accounts,
    "balance_chart": _chart,
    "bills": bills,
    "carriage": carriage,
    "chandlery": chandlery,
    "date": format_date,
    "holds": holds,
    "ledger": ledger,
    "market": market,
    "offers": offers,
    "patrons": patrons,
    "roughly": format_roughly,
    "tasks": tasks,
    "terms": terms,
}


def deal_form(draft: CampaignDraft, role: str, query: Mapping[str, str]) -> dict[str, Any]:
    quote, selling = market.quote_for(draft.party, query.get("good", "")), "sell" in query
    return {"quote": quote, "selling": selling}


def haggle_form(draft: CampaignDraft, role: str, query: Mapping[str, str]) -> dict[str, Any]:
    offers.port_of(draft.party)
    return {"tried": market.hagglers(draft.party, "" if role == REFEREE else role)}


@route("GET", f"{API}/ledger", Access.DOCUMENT)
def ledger_file(visit: Visit) -> Response[bytes]:
    """Every credit that has moved, as CSV."""
    party = view_of(visit).party
    return download(accounts.as_csv(party), f"{party.title}-ledger.csv", "text/csv")


ROUTES = (ledger_file,)
