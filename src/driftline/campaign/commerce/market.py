"""Speculation: goods that are cheap on one world and dear on another, and haggling over them."""

from typing import NamedTuple

from driftline.campaign.commerce import trials
from driftline.campaign.commerce.carriage import worth
from driftline.campaign.commerce.offers import amend_port, amount, destinations, port_of
from driftline.campaign.commerce.terms import earn, good_key, price
from driftline.campaign.party import holds, ledger
from driftline.campaign.state import actions
from driftline.campaign.state.business import Load, Port
from driftline.campaign.state.commerce_tables import CommerceTables
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Character, Party
from driftline.core.errors import StaleError, pick
from driftline.core.words import counted, in_credits
from driftline.personal.micro import tasks
from driftline.voyage.worlds import World

# A good that is cheap on a world is so many times as likely to be for sale there.
_LOCAL = 4


class MarketQuote(NamedTuple):
    """A good here: `ask` and `bid` are for a ton, and `lean` is what this world's trade codes do to it, in percent.

    The party holds so many tons, which `cost` so much in all. `dear_at` are the worlds in reach that want it.
    """

    key: str
    name: str
    ask: int
    bid: int
    lean: int
    stock: int
    held: int
    cost: int
    dear_at: tuple[str, ...]


def trade_codes(tables: CommerceTables, world: World) -> list[str]:
    def earned(code: str) -> bool:
        digits = ((getattr(world, digit), span) for digit, span in tables.codes[code].items())
        return all(value is not None and least <= value <= most for value, (least, most) in digits)

    return [code for code in world.remarks if code in tables.codes] or list(filter(earned, tables.codes))


def lean(party: Party, good: str, world: str) -> int:
    tables = party.rules.commerce
    row, codes = tables.goods[good], set(trade_codes(tables, party.worlds[world]))
    return tables.market.dear * bool(codes & set(row.dear)) - tables.market.cheap * bool(codes & set(row.cheap))


def _middle(party: Party, good: str, world: str, swing: int = 0) -> int:
    return max(1, price(party, good_key(good)) * (100 + lean(party, good, world) + swing) // 100)


def usual_bid(party: Party, good: str, world: str) -> int:
    return _middle(party, good, world) * (100 - party.rules.commerce.market.spread) // 100


def rolled(draft: CampaignDraft, kinds: int) -> tuple[dict[str, int], dict[str, int]]:
    """Every good's price here, and the tons of those that are for sale. Nobody sells what is dear."""
    party, tables, here = draft.party, draft.rules.commerce, draft.party.place.world
    prices = {
        good: _middle(party, good, here, tables.market.swing * (amount(draft, "price", "2D") - 7))
        for good in tables.goods
    }
    leans = {good: lean(party, good, here) for good in tables.goods}
    hat = [good for good, tilt in leans.items() if tilt <= 0 for _ in range(_LOCAL if tilt else 1)]
    stock: dict[str, int] = {}
    while hat and len(stock) < kinds:
        good = hat[draft.lots("goods", "the port", len(hat))]
        stock[good], hat = amount(draft, "stock", tables.goods[good].tons), [it for it in hat if it != good]
    return prices, stock


def margin(party: Party, port: Port) -> int:
    """Between the market's price and a dealer's, in percent. No haggling lets a good be sold back at a profit."""
    return max(0, party.rules.commerce.market.spread - (port.edge or 0))


def goods_aboard(party: Party) -> dict[str, list[Load]]:
    held: dict[str, list[Load]] = {}
    for load in holds.carried(party):
        if load.kind == "goods":
            held.setdefault(load.name, []).append(load)
    return held


def quotes(party: Party, port: Port) -> dict[str, MarketQuote]:
    cut, held, near = margin(party, port), goods_aboard(party), destinations(party)
    return {
        key: MarketQuote(
            key,
            party.rules.commerce.goods[key].name,
            ask=middle * (100 + cut) // 100,
            bid=middle * (100 - cut) // 100,
            lean=lean(party, key, port.world),
            stock=port.stock.get(key, 0),
            held=sum(load.count for load in held.get(key, ())),
            cost=worth(held.get(key, ())),
            dear_at=tuple(world for world in near if lean(party, key, world) > 0),
        )
        for key, middle in port.market.items()
    }


def quote_for(party: Party, good: str) -> MarketQuote:
    found = quotes(party, port_of(party))
    return found[pick(good, found, "good")]


def most_to_buy(party: Party, quote: MarketQuote) -> int:
    affordable = max(0, party.credits) // quote.ask if quote.ask else quote.stock
    return min(quote.stock, affordable, holds.room_for(party, Load(id="", kind="goods", count=1)))


def _check_price(action: actions.Buy | actions.Sell, now: int) -> None:
    if action.price not in (None, now):
        raise StaleError(f"The price has moved to {in_credits(now)} a ton.")


def _tons_of(quote: MarketQuote, tons: int) -> str:
    return f"{counted(tons, 'ton')} of {quote.name.lower()}"


def buy(draft: CampaignDraft, who: str, action: actions.Buy) -> str:
    quote = quote_for(draft.party, action.good)
    if action.tons > quote.stock:
        left = f"The port has only {_tons_of(quote, quote.stock)}" if quote.stock else f"{quote.name}: none is left"
        raise StaleError(f"{left} for sale.")
    _check_price(action, quote.ask)
    what, cost = _tons_of(quote, action.tons), action.tons * quote.ask
    ledger.check_funds(draft.party, cost, what)
    key = draft.new_id("load", False)
    holds.stow(draft, Load(id=key, kind="goods", count=action.tons, price=quote.ask, name=quote.key))
    ledger.post(draft, -cost, "goods", f"Bought {what}")
    amend_port(draft, stock=port_of(draft.party).stock | {quote.key: quote.stock - action.tons})
    draft.tell(f"{who} buys {what} for {in_credits(cost)}.")
    return f"the purchase of {quote.name.lower()}"


def sell(draft: CampaignDraft, who: str, action: actions.Sell) -> str:
    quote = quote_for(draft.party, action.good)
    if action.tons > quote.held:
        raise StaleError(f"The party has {_tons_of(quote, quote.held)} to sell, and not {action.tons:,}.")
    _check_price(action, quote.bid)
    cost = worth(holds.land(draft, lambda load: load.kind == "goods" and load.name == quote.key, action.tons))
    what, takings = _tons_of(quote, action.tons), action.tons * quote.bid
    earn(draft, takings, "goods", f"Sold {what}", cost)
    outcome = f"a {'profit' if takings >= cost else 'loss'} of {in_credits(abs(takings - cost))}"
    draft.tell(f"{who} sells {what} for {in_credits(takings)}, {outcome}.")
    return f"the sale of {quote.name.lower()}"


def edges(party: Party) -> dict[str, int]:
    """What each outcome of haggling wins, by its name."""
    table = party.rules.commerce.market
    return {edge_named(edge): edge for edge in (*table.edges, table.snub)}


def edge_named(edge: int) -> str:
    return f"{abs(edge)}% {'better' if edge >= 0 else 'worse'}"


def hagglers(party: Party, by: str = "") -> list[tuple[Character, tasks.Task]]:
    table = party.rules.commerce.market
    grades = [tasks.Grade(target, edge_named(edge)) for target, edge in zip(table.targets, table.edges, strict=True)]
    return trials.best_first(
        (one, trials.task_of(party, one, "Haggling", grades, "worlds", table.skills))
        for one in trials.fit_for(party, by)
    )


def haggle(draft: CampaignDraft, by: str, action: actions.Haggle) -> str:
    party = draft.party
    if port_of(party).edge is not None:
        raise StaleError("The party has haggled here already. It can try again when the offers change.")
    one, task = trials.chosen(party, action.character, hagglers(party, by))
    snub = edge_named(party.rules.commerce.market.snub)
    working = tasks.judge(task, draft.roll("haggling", one.id)(2), snub).working
    amend_port(draft, edge=edges(party)[working.outcome])
    draft.tell(f"{one.name} haggles, and the party's prices here are {working.outcome}.", [working])
    return "the haggling"
