"""Two scripted traders, each with a free trader and its mortgage in Lark Reach: `python -m benchmarks.traders [SEEDS]`.

They send the actions that a referee would, and know only what the Port tab shows.
"""

import random
import sys
from collections.abc import Callable
from functools import cache
from statistics import median
from typing import NamedTuple

from driftline.campaign.commerce import bills, carriage, market, offers
from driftline.campaign.play.acting import act
from driftline.campaign.state import actions
from driftline.catalog.campaigns import new_campaign
from driftline.core.dice import KeyedDice, secret_from_seed
from driftline.core.errors import IllegalError
from driftline.core.game import REFEREE
from driftline.personal.calendar import YEAR

CAPITAL = 50_000


@cache
def _opening():
    return new_campaign("Trade", card="free-trader")


class Trader:
    def __init__(self, seed):
        self.campaign, self.dice, self.chance = _opening(), KeyedDice(secret_from_seed(seed)), random.Random(seed)
        self.do(actions.AddCharacter(values={"name": "Purser", "combat": "1", "starships": "3", "worlds": "6"}))
        self.do(actions.OpenBusiness(credits=CAPITAL))

    party = property(lambda self: self.campaign.party)
    quotes = property(lambda self: market.quotes(self.party, offers.port_of(self.party)).values())

    def do(self, action):
        self.campaign = act(self.campaign, REFEREE, action, self.dice).campaign

    def ports(self):
        """Those in reach that sell fuel."""
        party = self.party
        return [it for it in offers.destinations(party) if party.worlds[it].starport in party.rules.house.fuel_ports]

    def jump(self, world):
        self.do(actions.JumpTo(world=world))
        # The clock stops for a debt, and for a jump that goes wrong.
        for _ in range(5):
            if self.party.journey:
                self.do(actions.Advance(until="arrived"))


def careful(trader):
    """It haggles, sells at a profit, keeps the next bills in hand, fills up for the best port, and leaves at once."""
    trader.do(actions.Haggle())
    for quote in trader.quotes:
        if quote.held and quote.bid * quote.held > quote.cost:
            trader.do(actions.Sell(good=quote.key, tons=quote.held))
    trader.do(actions.Refuel(method="port"))
    party = trader.party
    ports = [it for it in trader.ports() if party.worlds[it].starport in "AB"]
    world = max(ports, key=lambda it: carriage.worth(carriage.best_load(party, it)))
    reserve = sum(bill.amount for bill in bills.monthly(party))
    for quote in sorted(trader.quotes, key=lambda it: it.ask - market.usual_bid(party, it.key, world)):
        if market.usual_bid(party, quote.key, world) - quote.ask > 2 * offers.fare(party, "freight", world):
            tons = min(market.most_to_buy(trader.party, quote), (trader.party.credits - reserve) // quote.ask)
            if tons > 0:
                trader.do(actions.Buy(good=quote.key, tons=tons))
    if carriage.best_load(trader.party, world):
        trader.do(actions.Fill(world=world))
    trader.jump(world)


def careless(trader):
    """It sells and buys at any price, loads for a port picked at random, and stays ashore for a week or two."""
    for quote in trader.quotes:
        if quote.held:
            trader.do(actions.Sell(good=quote.key, tons=quote.held))
    trader.do(actions.Refuel(method="port"))
    trader.do(actions.Advance(span=f"{trader.chance.randint(7, 14)} days"))
    quote = trader.chance.choice([it for it in trader.quotes if it.stock])
    if tons := market.most_to_buy(trader.party, quote):
        trader.do(actions.Buy(good=quote.key, tons=tons))
    world = trader.chance.choice(trader.ports())
    if carriage.best_load(trader.party, world):
        trader.do(actions.Fill(world=world))
    trader.jump(world)


class Year(NamedTuple):
    """`worths` are its credits and what its goods cost, on each arrival."""

    solvent: bool
    worths: list[int]
    stranded: bool = False


def year_of(policy: Callable[[Trader], None], seed: int, seconds: int = YEAR) -> Year:
    """It fails once it cannot pay for its fuel, though it has sold what it would, or a misjump strands it."""
    trader, worths = Trader(seed), [CAPITAL]
    end = trader.party.now + seconds
    while trader.party.now < end:
        try:
            policy(trader)
        except IllegalError as error:
            if "would cost" not in str(error):
                raise
            return Year(False, worths)
        if not offers.open_port(trader.party):
            return Year(False, worths, stranded=True)
        goods = [load for loads in market.goods_aboard(trader.party).values() for load in loads]
        worths.append(trader.party.credits + carriage.worth(goods))
    return Year(worths[-1] >= 0, worths)


def growth(year: Year) -> float:
    """What each jump multiplied its worth by, on the geometric mean."""
    return (year.worths[-1] / year.worths[0]) ** (1 / (len(year.worths) - 1))


def main(seeds: int) -> None:
    for policy in (careful, careless):
        years = [year_of(policy, seed) for seed in range(seeds)]
        solvent = [year for year in years if year.solvent]
        print(f"{policy.__name__}: solvent in {len(solvent)} of {seeds}", end="")
        print(f"; stranded in {sum(year.stranded for year in years)}", end="")
        print(f"; median jumps {median(len(year.worths) - 1 for year in years):g}", end="")
        print(f"; median worth at the end Cr{median(year.worths[-1] for year in years):,.0f}", end="")
        print(f"; best growth a jump x{max(map(growth, solvent)):.2f}" if solvent else "")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 40)
