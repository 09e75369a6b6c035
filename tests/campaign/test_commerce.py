"""Work and money. The free trader Kestrel is at Larkhaven, a class B port, and every die shows 3."""

import csv
import io
from fractions import Fraction

import pytest
from msgspec.structs import replace

from driftline.campaign import saving
from driftline.campaign.commerce import accounts, bills, carriage, market, offers, patrons
from driftline.campaign.party import fleet, holds, ledger
from driftline.campaign.state.actions import DoJob
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.travel import routes
from driftline.campaign_service.missions import mission_for
from driftline.catalog.campaigns import commerce_rules
from driftline.catalog.overrides import Overrides
from driftline.core.errors import MalformedError
from driftline.missions.plots import KINDS
from driftline.personal.calendar import DAY
from driftline.personal.micro import tasks
from driftline.web.rooms.campaign.page import draw
from tests.campaign.play import ANA, BEN, Play, add_worlds

TOLLGATE = "world-Lark Reach-0506"


class Trading(Play):
    def __init__(self, system="micro", card="free-trader", at="Larkhaven", **terms):
        super().__init__(system, card)
        self.do("put", world=at)
        self.add("Sol", BEN, **({"combat": 3, "starships": 1, "worlds": 6} if system == "micro" else {}))
        self.do("open-business", **{"bills": False, "credits": 100_000, **terms})

    port = property(lambda self: self.party.business.port)
    lines = property(lambda self: [(line.heading, line.amount) for line in self.party.ledger])

    def offered(self, kind, to=TOLLGATE):
        return [load for load in self.port.loads if (load.kind, load.to) == (kind, to)]

    def quote(self, good):
        return market.quote_for(self.party, good)

    def job_of(self, kind):
        return next(key for key, row in self.party.rules.commerce.jobs.items() if row.kind == kind)

    def job(self, key):
        """Put that job of the table on offer, and take it."""
        draft = CampaignDraft(self.campaign, self.dice)
        job = patrons._made(draft, draft.rules.commerce.jobs[key], [TOLLGATE])
        offers.amend_port(draft, jobs=(job,))
        self.campaign = draft.finish()
        self.do("take-job", job=job.id)
        return job


@pytest.fixture
def trade():
    return Trading()


@pytest.mark.parametrize(
    ("world", "freight", "high", "middle", "low"),
    [
        ("Tollgate", 90, 9, 9, 27),
        ("Larkhaven", 45, 6, 9, 27),
        ("Windlass", 18, 2, 6, 9),
        ("Saltmarrow", 9, 0, 2, 6),
        ("Quietus", 3, 0, 2, 2),
    ],
)
def test_each_class_of_port_offers_its_dice_for_each_world_in_reach(world, freight, high, middle, low):
    trade = Trading(card="scout", at=world)
    assert {load.to for load in trade.port.loads} == set(offers.destinations(trade.party)) != set()
    for to in offers.destinations(trade.party):
        counts = [sum(it.count for it in trade.offered(kind, to)) for kind in ("freight", "high", "middle", "low")]
        assert counts == [freight, high, middle, low]


def test_a_world_with_no_port_offers_nothing():
    assert Trading(at="Old Ballast").port is None


def test_danger_pays_double_to_amber_and_five_times_to_red(trade):
    fares = [offers.fare(trade.party, "freight", f"world-Lark Reach-{hex}") for hex in ("0506", "0607", "0307")]
    assert fares == [1000, 2000, 5000]


def test_offers_stand_for_three_days_and_are_then_lost(trade):
    old = trade.offered("high")[0]
    trade.wait("71 hours")
    assert trade.offered("high") == [old]
    trade.wait("1 hour")
    assert "no longer on offer" in trade.refusal("take", offer=old.id)


def test_fares_are_paid_on_arrival_and_only_at_their_own_world(trade):
    trade.do("fill", BEN, world="Tollgate")
    assert (trade.party.credits, fleet.cargo_aboard(trade["Kestrel"])) == (100_000, 45)
    trade.do("put", world="Saltmarrow")
    assert trade.party.credits == 100_000
    trade.do("put", world="Larkhaven")
    trade.do("jump", world="Tollgate")
    assert trade.lines[1:] == [("freight", 45_000), ("passage", 6 * 10_000 + 20 * 1000)]
    assert trade.party.ledger[-1].at == trade.party.now and not trade.ship.manifest


def test_an_empty_hold_makes_a_ship_faster(trade):
    empty = fleet.thrust_of(trade.party, trade["Kestrel"])
    trade.do("fill", world="Tollgate")
    assert empty > fleet.thrust_of(trade.party, trade["Kestrel"]) > trade["Kestrel"].card.design.drive.g


def test_mail_pays_25000_and_needs_an_armed_ship():
    trade = Trading(at="Tollgate")
    [mail] = trade.offered("mail", "world-Lark Reach-0405")
    assert (mail.count, carriage.worth([mail])) == (5, 25_000)
    trade.edit(f"{trade['Kestrel'].id}/design", weapons="top sand")
    assert trade.refusal("take", offer=mail.id) == "Mail goes only in an armed ship."


def test_filling_up_finds_the_lots_that_leave_least_room(trade):
    trade.edit("Kestrel", cargo=82 - 20)
    trade.script("freight", 2, 2, 1, 2, 2, 1)
    trade.script("lot", *[6, 5, 5] * 2)
    trade.edit("port", anew="yes")
    assert [lot.count for lot in trade.offered("freight")] == [12, 10, 3]
    trade.do("fill", world="Tollgate")
    assert fleet.booked(trade["Kestrel"], "ton") == 15


def test_what_has_no_room_is_refused_with_the_amount(trade):
    trade.do("take", offer=trade.offered("high")[0].id, count=4)
    refusal = trade.refusal("take", offer=trade.offered("middle")[0].id)
    assert refusal == "That needs 9 staterooms. There is room for 2, which is 7 short."
    trade.edit("Kestrel", cargo=80)
    assert trade.refusal("take", offer=trade.offered("freight")[0].id).endswith("room for 2, which is 7 short.")
    assert trade.refusal("buy", good="grain", tons=5).endswith("room for 2, which is 3 short.")
    assert "cannot be split" in trade.refusal("take", offer=trade.offered("freight")[0].id, count=2)


def test_no_edit_leaves_a_hold_over_full(trade):
    trade.do("fill", world="Tollgate")
    ship = trade["Kestrel"].id
    for target, values in ((ship, {"cargo": "40"}), (ship, {"card": "scout"}), (f"{ship}/design", {"cargo": "44"})):
        assert "Unload it first" in trade.refusal("edit", target=target, was=trade.sheet(target), values=values)


def test_ships_in_company_share_a_load(trade):
    trade.do("add-ship", card="scout", name="Wren")
    trade.do("take", offer=trade.offered("middle")[0].id, count=8)
    assert [fleet.booked(trade[name], "stateroom") for name in ("Kestrel", "Wren")] == [6, 2]
    trade.do("leave-behind", ship=trade["Wren"].id)
    trade.do("put", world="Tollgate")
    assert trade.lines[-1] == ("passage", 6 * 8000)


def test_what_is_unloaded_where_it_was_loaded_is_on_offer_again(trade):
    before = trade.port
    trade.do("fill", world="Tollgate")
    trade.do("unload", ANA, loads=[load.id for load in trade.ship.manifest])
    assert (trade.port, trade.ship.manifest) == (before, ())


def test_goods_are_cheap_and_dear_by_trade_codes(trade):
    # 2D is 6, so each price is 3% under. Larkhaven is Ag and Tollgate Na, and a dealer takes 10% either way.
    assert trade.quote("grain").ask == 3000 * 77 // 100 * 110 // 100 == 2541
    trade.do("buy", ANA, good="grain", tons=10)
    trade.do("put", world="Tollgate")
    trade.do("sell", BEN, good="grain", tons=4)
    assert trade.lines[1:] == [("goods", -25_410), ("goods", 4 * (3000 * 117 // 100 * 90 // 100))]
    assert trade.quote("grain").held == 6
    assert trade.refusal("sell", good="grain", tons=7) == "The party has 6 tons of seed grain to sell, and not 7."


def test_a_world_with_no_remarks_earns_its_codes_from_its_digits(trade):
    tables, worlds = trade.party.rules.commerce, trade.party.worlds
    assert market.trade_codes(tables, replace(worlds["world-Lark Reach-0405"], remarks=())) == ["Ag", "Ga", "Ri"]
    assert market.trade_codes(tables, replace(worlds[TOLLGATE], remarks=(), atmosphere=None)) == ["Ht"]


def test_a_purchase_without_the_money_is_refused_with_the_amount():
    trade = Trading(credits=20_000)
    refusal = trade.refusal("buy", ANA, good="grain", tons=10)
    assert refusal == "10 tons of seed grain would cost Cr25,410. The party has Cr20,000, and is Cr5,410 short."


def test_a_price_that_has_moved_is_not_paid_unseen(trade):
    seen = trade.quote("grain").ask
    trade.edit("port", **{"price-grain": 9000})
    assert trade.refusal("buy", ANA, good="grain", tons=1, price=seen) == "The price has moved to Cr9,900 a ton."


def test_haggling_is_a_worlds_task_once_for_each_set_of_offers(trade):
    [(_, task)] = market.hagglers(trade.party)
    assert list(tasks.grade_odds(task).values()) == [Fraction(ways, 36) for ways in (15, 11, 7, 3)]
    assert trade.refusal("haggle", ANA, character=trade["Sol"].id) == "Another player plays Sol."
    trade.do("haggle", BEN)
    assert (trade.port.edge, trade.quote("grain").ask) == (5, 2310 * 105 // 100)
    assert "already" in trade.refusal("haggle")


def test_classic_haggles_with_broker_and_a_failure_makes_prices_worse():
    trade = Trading("classic")
    trade.do("haggle")
    assert trade.port.edge == -2
    trade.do("undo")
    trade.edit("Sol", skills="Broker-3")
    trade.do("haggle")
    assert trade.port.edge == 5


def test_a_player_types_the_dice_of_their_haggling(trade):
    trade.edit(BEN, real_dice="yes")
    trade.do("haggle", BEN)
    trade.do("roll", BEN, key=trade.party.wanted.key, faces=[6, 6])
    assert (trade.port.edge, trade.screen.waiting, trade.screen.history[-1].by) == (8, None, BEN)


def test_no_luck_doubles_what_a_good_cost_and_none_is_sold_back_at_a_profit():
    table = commerce_rules().market
    cut, swing = table.spread - max(table.edges), 5 * table.swing
    assert cut > 0
    assert (100 + table.dear + swing) * (100 - cut) < 2 * (100 - table.cheap - swing) * (100 + cut)


def test_players_deal_only_if_the_referee_allows_it():
    trade = Trading(players_deal=False)
    assert trade.refusal("fill", ANA, world="Tollgate") == "The referee does the party's dealing."
    trade.edit("business", players_deal="yes")
    job = trade.job("heir")
    assert "Only the referee" in trade.refusal("end-job", ANA, job=job.id, paid=True)
    assert "Only the referee" in trade.refusal("do-job", ANA, job=job.id)
    assert "no sheet" in trade.refusal("edit", ANA, target="business", was={}, values={})


def test_take_back_goes_deal_by_deal_and_names_whose_each_was(trade):
    states = [(trade.party.business, trade.party.ledger, trade.ship)]
    for kind, role, fields in (
        ("fill", "referee", {"world": "Tollgate"}),
        ("buy", ANA, {"good": "grain", "tons": 3}),
        ("haggle", BEN, {}),
        ("jump", "referee", {"world": "Tollgate"}),
        ("sell", BEN, {"good": "grain", "tons": 3}),
    ):
        trade.do(kind, role, **fields)
        states.append((trade.party.business, trade.party.ledger, trade.ship))
    trade.do("write", ANA, text="Rich at last")
    assert [move.by for move in trade.screen.history[-5:]] == ["", ANA, BEN, "", BEN]
    for state in states[-2::-1]:
        trade.do("undo")
        assert (trade.party.business, trade.party.ledger, trade.ship) == state
    assert trade.party.credits == 100_000 and "Rich at last" in trade.told


def test_a_month_of_bills_falls_due_on_the_clock():
    trade = Trading(bills=True, credits=500_000)
    trade.wait("30 days")
    month = [(line.heading, line.amount) for line in trade.party.ledger if line.at == trade.start + 28 * DAY]
    # Sol is one of a crew of four, and holds a gunner's station.
    assert month == [
        ("berth", -2200),
        ("mortgage", -round(37e6 / 240)),
        ("wages", -15_000),
        ("life support", -22_000),
        ("maintenance", -round(37_000 * 28 / 365)),
    ]
    assert dict(accounts.totals(trade.party))["berth"] == -100 - 24 * 100
    assert trade.party.business.mortgage.months == 479


def test_a_character_at_a_station_saves_its_wage():
    trade = Trading(bills=True)
    trade.add("Imre", ANA, combat=3, starships=6, worlds=1)
    assert bills.hired(trade.party, trade["Kestrel"]) == ["navigator", "engineer"]


def test_the_clock_stops_when_the_bills_first_make_a_debt():
    trade = Trading(bills=True)
    trade.wait("100 days")
    assert trade.passed == 28 * DAY and "in debt" in trade.party.halt
    trade.wait("72 days")
    assert trade.passed == 100 * DAY


def test_a_mortgage_ends_and_bills_can_be_switched_off():
    trade = Trading(bills=True, credits=10**6)
    trade.edit("business", months=1, payment=777)
    trade.wait("60 days")
    assert [amount for heading, amount in trade.lines if heading == "mortgage"] == [-777]
    trade.edit("business", bills="")
    had = trade.party.credits
    trade.wait("60 days")
    assert trade.party.credits == had and "The mortgage is paid off." in trade.told


def test_setting_the_date_brings_no_bill_and_loses_no_job():
    trade = Trading(bills=True)
    trade.job("heir")
    had, timers = trade.party.credits, trade.timers
    trade.edit("campaign", date="001-1107")
    assert (trade.party.credits, trade.timers) == (had, timers)


def test_a_subsidy_pays_the_mortgage_and_takes_half_of_income_and_of_profit():
    trade = Trading(bills=True, subsidy=True)
    trade.do("take", offer=trade.offered("high")[0].id, count=1)
    trade.do("buy", good="grain", tons=1)
    trade.do("put", world="Tollgate")
    trade.do("sell", good="grain", tons=1)
    assert trade.lines[-4:] == [("passage", 10_000), ("subsidy", -5000), ("goods", 3159), ("subsidy", -309)]
    assert "mortgage" not in [bill.heading for bill in bills.monthly(trade.party)]


def test_a_changed_price_holds_for_what_is_on_offer_and_not_for_what_is_aboard(trade):
    trade.do("take", offer=trade.offered("freight")[0].id)
    trade.edit("business", freight=1500, **{"good-grain": 6000})
    assert (trade.ship.manifest[0].price, trade.offered("freight")[0].price) == (1000, 1500)
    assert trade.port.market["grain"] == 2 * 2310


def test_fuel_and_ammunition_cost_money_and_the_referee_may_name_another_price():
    trade = Trading(bills=True, credits=25_100)
    trade.edit("Kestrel", hydrogen=0, **{"ammunition-1": trade.ship.stores.ammunition[1] - 1})
    snap = round(trade.party.rules.yard.launchers["snap"].round_price * 10**6)
    assert f"Fuel and ammunition would cost Cr{20 * 500 + snap:,}." in trade.refusal("refuel", method="port")
    for fields, cost in (({"method": "port"}, 10_000), ({"method": "port-unpurified"}, 2000)):
        trade.do("refuel", ammunition=False, **fields)
        assert trade.lines[-1] == ("fuel", -cost) and trade.ship.stores.hydrogen == 10
        trade.do("undo")
    trade.do("refuel", method="port", price=0)
    assert (trade.party.credits, trade.ship.stores) == (
        25_000,
        fleet.as_new(trade.party.rules, trade["Kestrel"].card).stores,
    )


def test_a_route_pays_for_its_fuel_and_waits_where_it_cannot():
    trade = Trading(bills=True, credits=5000, at="Tollgate")
    trade.do("route", world="Saltmarrow", fuel="refined")
    assert "would cost Cr10,000" in trade.party.halt and trade.party.place.planet == "Larkhaven"
    trade.edit("business", refined=200)
    trade.do("advance", until="arrived")
    assert ("fuel", -4000) in trade.lines and trade.party.place.planet == "Saltmarrow"


def test_repairs_cost_by_the_price_of_the_ship_and_only_a_yard_refuses():
    trade = Trading(bills=True, credits=10_100)
    trade.edit("Kestrel", damage_hull="severe")
    assert trade.refusal("repair") == "Repairs would cost Cr37,000. The party has Cr10,000, and is Cr27,000 short."
    trade.do("put", world="Old Ballast")
    trade.do("repair")
    assert trade.lines[-1] == ("repairs", -18_500)


def test_a_journey_takes_room_and_pays_on_arrival(trade):
    job = trade.job("bees")
    assert holds.room(trade.party, trade["Kestrel"], "ton") == 82 - 8
    trade.do("jump", world="Tollgate")
    assert (trade.lines[-1], trade.ship.manifest, trade.party.business.jobs) == (("job", job.pay), (), ())


def test_a_job_lapses_when_it_is_due(trade):
    trade.job("bees")
    trade.wait("4 days")
    trade.do("jump", world="Tollgate")
    assert (trade.party.credits, trade.ship.manifest) == (100_000, ()) and "the time has run out" in trade.told


@pytest.mark.parametrize(("faces", "paid"), [((3, 3), 20_000), ((3, 2), 0)])
def test_a_task_takes_its_hours_and_pays_if_its_roll_succeeds(trade, faces, paid):
    job = trade.job("heir")
    trade.script(job.title, *faces)
    trade.do("do-job", job=job.id)
    assert (trade.party.credits - 100_000, trade.passed, trade.party.business.jobs) == (paid, 30 * 3600, ())


def test_a_job_is_done_only_at_its_world(trade):
    assert trade.refusal("do-job", job=trade.job("payroll").id) == "That job is at Tollgate."


@pytest.mark.parametrize(("fallen", "paid"), [(("c2", "c3", "c4"), 22_000), (("c1",), 0)])
def test_a_fight_pays_if_the_party_wins(trade, fallen, paid):
    trade.do("do-job", job=trade.job("warehouse").id)
    for person in fallen:
        trade.command({"kind": "harm", "person": person, "damage": "30"})
    trade.defaults_until(lambda: trade.prompt("referee"))
    trade.order("referee", "finish")
    trade.close()
    assert (trade.party.credits - 100_000, trade.party.business.jobs) == (paid, ())


def test_a_battle_is_generated_and_one_that_nobody_wins_leaves_the_job_in_hand(trade):
    job = trade.job("bounty")
    for last in (False, True):
        trade.do("do-job", job=job.id, written=mission_for(trade.party, DoJob(job=job.id), seed=1))
        assert (trade.party.scene.title, trade.state.ships["A1"].name) == (job.title, "Kestrel")
        trade.command("surrender", "B") if last else trade.command("end")
        trade.close()
        assert (trade.party.credits - 100_000, len(trade.party.business.jobs)) == ((job.pay, 0) if last else (0, 1))


def test_every_battle_in_the_table_is_a_kind_of_mission():
    assert {row.mission for row in commerce_rules().jobs.values() if row.kind == "battle"} <= set(KINDS)


def test_a_rules_file_with_bad_dice_is_refused_by_its_key():
    with pytest.raises(MalformedError, match=r"commerce\.ports.*'lots' is not dice notation"):
        commerce_rules(Overrides.parse('commerce.ports.A.freight = "lots"', "mine.toml"))


@pytest.mark.parametrize("typed", ["=1+1", "-2+3", "@SUM(A1)", "007", 'Bribe, "small"; für Åsa'])
def test_what_the_referee_typed_stays_text_in_the_csv(trade, typed):
    trade.edit("campaign", gain=-500, why=typed)
    rows = list(csv.reader(io.StringIO(accounts.as_csv(trade.party).decode("utf-8-sig"))))
    assert rows[-1] == ["001-1105 00:00", "Referee", typed if typed[0] == "B" else f"'{typed}", "-500", "99500"]


def test_a_balance_from_before_the_ledger_is_its_first_line(play):
    play.campaign = replace(play.campaign, party=replace(play.party, credits=41_000))
    play.edit("campaign", gain=-1000)
    assert [balance for _, balance in ledger.with_balances(play.party)] == [41_000, 40_000]
    play.do("undo")
    assert [line.amount for line in play.party.ledger] == [play.party.credits] == [41_000]


def test_a_file_whose_ledger_does_not_add_up_is_refused(trade):
    with pytest.raises(MalformedError, match="ledger does not add up"):
        saving.roles_of(saving.encode(replace(trade.campaign, party=replace(trade.party, credits=1))))


def write_job(trade, **fields):
    trade.do("offer-job", **{"title": "Find the cat", "pay": 700, "days": 9, **fields})
    return trade.port.jobs[0]


def test_the_referees_own_job_is_offered_taken_done_and_paid(trade):
    usual = trade.port.jobs
    write_job(trade, work="task")
    trade.do("undo")
    assert trade.port.jobs == usual
    job = write_job(trade, work="journey", world="tollgate", tons=3)
    trade.do("take-job", BEN, job=job.id)
    assert [(load.name, load.count) for load in holds.carried(trade.party)] == [("Find the cat", 3)]
    trade.do("jump", world="Tollgate")
    assert ("job", 700) in trade.lines


@pytest.mark.parametrize(("system", "chance"), [("micro", Fraction(35, 36)), ("classic", Fraction(10, 36))])
def test_the_referees_own_task_needs_the_roll_that_was_typed(system, chance):
    trade = Trading(system)
    [(_, task)] = patrons.workers(trade.party, write_job(trade, work="task", target=9))
    assert tasks.chance(task) == chance


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"work": "task", "role": ANA}, "Only the referee"),
        ({"work": "task", "title": " "}, "title cannot be empty"),
        ({"work": "task", "world": "Tolgate"}, "Tollgate"),
        ({"work": "journey"}, "another world"),
        ({"work": "fight"}, "someone to fight"),
        ({"work": "fight", "gang": {"count": 2, "weapon": "spoon"}}, "spoon"),
        ({"work": "battle", "mission": "picnic"}, "picnic"),
    ],
)
def test_a_job_that_could_not_be_played_is_not_offered(trade, fields, cause):
    assert cause in trade.refusal("offer-job", **{"title": "Odd", "pay": 1, "days": 1, **fields})


def test_a_purchase_is_not_refunded_once_its_ship_has_crossed_the_screen(trade):
    trade.do("buy", good=next(iter(trade.port.stock)), tons=1)
    left = trade.party.credits
    for _ in range(2):
        trade.do("transfer", target=trade["Kestrel"].id)
    trade.edit("campaign", gain=5)
    trade.do("undo")
    assert "nothing to take back" in trade.refusal("undo")
    assert (trade.party.credits, len(trade.ship.manifest)) == (left, 1)
    assert "can no longer be taken back" in trade.screen.journal[-1].text


def test_a_world_whose_starport_is_unknown_still_pays_for_what_is_brought(trade):
    job = trade.job(trade.job_of("journey"))
    trade.do("fill", world=TOLLGATE)
    owed = carriage.worth(holds.carried(trade.party))
    trade.edit(TOLLGATE, uwp="???????-?")
    trade.do("put", world=TOLLGATE)
    assert (trade.party.credits, trade.ship.manifest) == (100_000 + owed + job.pay, ())


@pytest.mark.parametrize("kind", ["task", "battle"])
def test_no_job_takes_the_minutes_that_are_left_for_first_aid(trade, kind):
    job = trade.job(trade.job_of(kind))
    trade.do("put", world=job.world)
    trade.add("Imre", ANA)
    trade.harm("Imre", 15)
    assert "Imre is dying" in trade.refusal("do-job", job=job.id)


def test_the_clock_stops_for_bills_although_the_berth_took_the_last_credit():
    trade = Trading(bills=True, credits=1000)
    trade.wait("200 days")
    assert (trade.passed, "in debt" in trade.party.halt) == (28 * DAY, True)


def test_a_route_buys_no_fuel_for_a_ship_that_is_lost_at_the_pump():
    trade = Trading(bills=True)
    trade.do("add-ship", card="scout", name="Tender")
    trade.edit("Tender", hydrogen=0)
    trade.do("route", world=TOLLGATE, fuel="port", wait=False)
    trade.edit("Tender", damage_hull="destroyed")
    trade.wait("1 hour")
    assert "fuel" not in dict(trade.lines)


def test_a_zone_that_the_map_shows_as_red_pays_as_one(trade):
    forbidden = replace(trade.party.worlds[TOLLGATE], zone="forbidden")
    trade.bring(add_worlds, [forbidden])
    assert (offers.fare(trade.party, "freight", TOLLGATE), trade.sheet(TOLLGATE)["zone"]) == (5000, "red")


def test_no_change_of_prices_makes_one_that_cannot_be_read_back(trade):
    trade.edit("business", **{"good-grain": 1})
    trade.edit("port", **{"price-grain": 10**12})
    trade.edit("business", **{"good-grain": 10**12})
    assert trade.port.market["grain"] == 10**12


@pytest.mark.parametrize(
    ("card", "escort", "aim"), [("scout", "", "best"), ("scout", "far-trader", "safest"), ("corsair", "", "best")]
)
def test_a_route_costs_what_was_quoted_whatever_is_in_the_tanks(card, escort, aim):
    trade = Trading(card=card, bills=True, credits=10**6)
    trade.edit("Kestrel", hydrogen=7, **({"reaction_mass": 3} if card == "corsair" else {}))
    if escort:
        trade.do("add-ship", card=escort, name="Tender")
    quoted = routes.routes_to(trade.party, trade.party.worlds[TOLLGATE], "port", ())[aim]
    trade.do("route", world=TOLLGATE, fuel="port", aim=aim)
    assert -sum(amount for heading, amount in trade.lines if heading == "fuel") == quoted.cost > 0


def test_those_who_join_a_ship_that_is_fully_booked_share_cabins_until_the_passengers_leave(trade):
    trade.do("take", offer=trade.offered("middle")[0].id, count=6)
    for number in range(5):
        trade.add(f"Hand {number}")
    assert "With the staterooms full, 2 share cabins" in draw(trade.party, ANA, None, 3, None)
    trade.do("put", world="Tollgate")
    assert holds.room(trade.party, trade["Kestrel"], "stateroom") == 4
    assert "share cabins" not in draw(trade.party, ANA, None, 3, None)


def test_a_party_that_has_lifted_off_is_not_said_to_be_at_the_port(trade):
    trade.do("jump", world="Tollgate", at_once=True, wait=False)
    assert trade.refusal("fill", world="Tollgate") == "That needs a starport, and the party is leaving Larkhaven."
