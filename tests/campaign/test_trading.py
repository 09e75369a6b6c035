"""Business over time and between people: random play, the scripted traders, and two players at once."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from msgspec.structs import replace

from benchmarks.traders import careful, careless, growth, year_of
from driftline.campaign.commerce import offers
from driftline.campaign.party import holds
from driftline.campaign.play.acting import act
from driftline.campaign.state.actions import Action
from driftline.campaign.state.model import Screen
from driftline.core.dice import KeyedDice, secret_from_seed
from driftline.core.documents import convert
from driftline.core.errors import DriftlineError
from driftline.core.words import in_credits
from driftline.web.rooms.campaign.page import draw
from tests.campaign.play import ANA, BEN, CARDS
from tests.campaign.table import new_table
from tests.campaign.test_commerce import Trading


def some_business(trade, chance):
    party, pick = trade.party, chance.choice
    port, aboard = party.business.port, holds.carried(party)
    loads, jobs = (port.loads, port.jobs) if port else ((), ())
    world = pick([*offers.destinations(party), "Larkhaven"])
    goods = [*(port.stock if port else ()), "grain"]
    ship, in_hand = pick(list(party.ships)), pick([job.id for job in party.business.jobs] or ["none"])

    def edit(target, **values):
        return "edit", {"target": target, "was": trade.sheet(target), "values": values}

    deals = [
        ("take", {"offer": pick([load.id for load in loads] or ["none"]), "count": pick([None, 1, 3])}),
        ("fill", {"world": world}),
        ("unload", {"loads": [load.id for load in aboard if chance.random() < 0.3]}),
        ("buy", {"good": pick(goods), "tons": pick([1, 1, 2, 9, 30])}),
        ("sell", {"good": pick([load.name for load in aboard if load.kind == "goods"] or goods), "tons": pick([1, 2])}),
        ("haggle", {}),
        ("take-job", {"job": pick([job.id for job in jobs if job.kind in ("journey", "task")] or ["none"])}),
    ]
    moves = [
        (pick(["jump", "put"]), {"world": world}),
        ("advance", {"span": pick(["5 hours", "4 days", "30 days"])}),
        ("refuel", {"method": "port", "ship": ship}),
        (pick(["do-job", "end-job"]), {"job": in_hand}),
        ("undo", {}),
        ("undo", {}),
        pick(
            [
                edit(ship, cargo=pick(["0", "2", "60"])),
                edit(ship, card=pick(["scout", "far-trader"])),
                edit(f"{ship}/design", cargo=pick(["10", "90"])),
                edit("campaign", gain=pick(["-70000", "400000"])),
                edit("business", **{pick(["bills", "subsidy"]): pick(["", "yes"])}),
            ]
        ),
    ]
    return (pick(["referee", ANA, BEN]), *pick(deals)) if chance.random() < 0.6 else ("referee", *pick(moves))


@pytest.mark.parametrize("seed", range(4))
def test_the_ledger_always_adds_up_and_no_hold_is_ever_over_full(seed):
    chance, trade, done = random.Random(seed), Trading(("micro", "classic")[seed % 2], bills=True, credits=10**6), set()
    trade.do("add-ship", card="scout")
    # Take back must not reach the opening for business.
    trade.campaign = replace(trade.campaign, screen=Screen())
    dice = KeyedDice(secret_from_seed(seed))
    for step in range(250):
        role, kind, fields = some_business(trade, chance)
        with suppress(DriftlineError):
            action = convert({"kind": kind, **fields}, Action, "action")
            trade.campaign = act(trade.campaign, role, action, dice, CARDS).campaign
            done.add(kind)
        party = trade.party
        assert sum(line.amount for line in party.ledger) == party.credits
        assert [line.at for line in party.ledger] == sorted(line.at for line in party.ledger)
        for ship in party.ships.values():
            design, loads = ship.card.design, ship.condition.manifest
            heads = {kind: sum(it.count for it in loads if it.kind == kind) for kind in ("high", "middle", "low")}
            tons = sum(load.count for load in loads) - sum(heads.values())
            assert not tons or tons + ship.condition.cargo <= design.cargo
            assert heads["high"] + heads["middle"] <= design.berths.staterooms - design.berths.crew
            assert heads["low"] <= design.berths.low
        if step % 25 == 0:
            trade.do("write", text="It can still be saved and opened.")
            assert in_credits(party.credits) in draw(
                trade.party, role, None, 3, trade.screen if role == "referee" else None
            )
    assert {"fill", "buy", "sell", "take-job", "undo"} <= done


def test_a_careful_trader_lasts_a_year_without_doubling_each_jump_and_a_careless_one_mostly_fails():
    year = year_of(careful, 0)
    assert year.solvent and 1 < growth(year) < 1.25
    assert sum(year_of(careless, seed).solvent for seed in range(9)) < 5


def test_a_table_that_does_no_business_shows_its_players_none(play):
    assert "tab-port" in draw(play.party, "referee", None, 3, play.screen)
    page = draw(play.party, ANA, None, 3, None)
    assert "tab-port" not in page and "tab-ledger" not in page


def test_two_players_buying_the_last_lot_get_one_sale(server):
    referee, ana, ben = new_table(server)
    referee.do("open-business", credits=10**6, bills=False)
    good = next(iter(referee.party()["business"]["port"]["stock"]))
    was = str(referee.party()["business"]["port"]["stock"][good])
    referee.do("edit", target="port", was={f"stock-{good}": was}, values={f"stock-{good}": "1"})
    looked = referee.seen()
    with ThreadPoolExecutor(2) as pool:
        replies = list(pool.map(lambda role: role.send("buy", seen=role.seen(), good=good, tons=1), (ana, ben)))
    assert sorted(reply.status_code for reply in replies)[1:] == [409]
    assert [line["heading"] for line in ana.party()["ledger"]] == ["referee", "goods"]
    # The referee had not seen the purchase, and so does not take it back unawares.
    assert referee.send("undo", seen=looked).status_code == 409
    assert ben.get("ledger").text.count("Bought 1 ton of") == 1
