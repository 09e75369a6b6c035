"""The referee's sheets for business: the party's terms and prices, and what the port offers today."""

from msgspec.structs import replace

from driftline.campaign.commerce import offers, terms
from driftline.campaign.sheets.changes import Changes, among
from driftline.campaign.state.business import Mortgage
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Party
from driftline.core.forms import Field, Form, field_for

_DEAREST, _MOST = 10**12, 10**6
_PRICES = {
    "freight": "Freight, a ton",
    **{kind: f"{kind.title()} passage" for kind in ("high", "middle", "low")},
    **{post: f"{post.title()}'s wage" for post in ("pilot", "navigator", "engineer", "steward", "medic")},
    "hand": "Any other wage",
    "stateroom": "Stateroom upkeep",
    "low-berth": "Low berth upkeep",
    "berth": "Berth fee",
    "refined": "Refined fuel, a ton",
    "unpurified": "Unpurified fuel, a ton",
}


def _flag(label: str, value: bool, help: str = "") -> Field:
    return field_for(label, value)._replace(help=help)


def terms_fields(party: Party) -> Form:
    business, tables = party.business, party.rules.commerce
    mortgage = business.mortgage or terms.mortgage_on(party)
    labels = _PRICES | {terms.good_key(key): good.name for key, good in tables.goods.items()}
    prices = terms.usual_prices(party) | business.prices
    return {
        "trading": _flag("Ports offer work", business.trading),
        "players_deal": _flag("Players may load, buy and sell", business.players_deal),
        "bills": _flag("Bills fall due", business.bills, "And fuel, ammunition and repairs cost money."),
        "subsidy": _flag("A subsidy", business.subsidy, f"It pays the mortgage, and takes {tables.subsidy:g}%."),
        "payment": field_for("Mortgage, a month", mortgage.payment, 0, max(_DEAREST, mortgage.payment)),
        "months": field_for("Months left", mortgage.months, 0, _MOST),
        **{key: field_for(labels.get(key, key.title()), price, 0, _DEAREST, True) for key, price in prices.items()},
    }


def save_terms(draft: CampaignDraft, changes: Changes) -> None:
    """What is on offer takes the new prices. What is aboard keeps the old."""
    before, business = draft.party, draft.party.business
    trading, bills = changes.get("trading", business.trading), changes.get("bills", business.bills)
    terms.switch(draft, trading=trading, bills=bills)
    usual = terms.usual_prices(before)
    prices = {key: price for key, price in (business.prices | among(changes, *usual)).items() if price != usual[key]}
    terms.amend(draft, prices=prices, **among(changes, "players_deal", "subsidy"))
    if loan := among(changes, "payment", "months"):
        mortgage: Mortgage = draft.party.business.mortgage or terms.mortgage_on(before)
        terms.amend(draft, mortgage=replace(mortgage, **loan))
    if (port := (party := draft.party).business.port) and prices != business.prices:
        loads = tuple(replace(load, price=offers.fare(party, load.kind, load.to)) for load in port.loads)
        market = {
            good: _rescaled(price, terms.price(before, key), changes[key]) if key in changes else price
            for good, price in port.market.items()
            for key in [terms.good_key(good)]
        }
        terms.amend(draft, port=replace(port, loads=loads, market=market))
    if draft.party.business != business:
        draft.tell("The referee changes the terms of business.")


def _rescaled(price: int, was: int, now: int) -> int:
    return min(_DEAREST, now * price // max(1, was) or now)


def port_fields(party: Party) -> Form:
    port, form = offers.port_of(party), {}
    for job in port.jobs:
        form[job.id] = field_for(job.title, job.pay, 0, max(_DEAREST, job.pay))
    for key, price in port.market.items():
        name = party.rules.commerce.goods[key].name
        form[f"price-{key}"] = field_for(name, price, 0, max(_DEAREST, price))
        form[f"stock-{key}"] = field_for(f"{name}, tons", port.stock.get(key, 0), 0, _MOST, rare=True)
    return form | {"anew": _flag("Roll all the offers anew", False)}


def save_port(draft: CampaignDraft, changes: Changes) -> None:
    port = offers.port_of(draft.party)
    if changes.get("anew"):
        return terms.amend(draft, port=None)
    return offers.amend_port(
        draft,
        jobs=tuple(replace(job, pay=changes.get(job.id, job.pay)) for job in port.jobs),
        market={key: changes.get(f"price-{key}", price) for key, price in port.market.items()},
        stock=port.stock | {key: changes[f"stock-{key}"] for key in port.market if f"stock-{key}" in changes},
    )
