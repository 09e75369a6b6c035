"""A campaign with no referee: what carries over, what nobody may do, and how it ends."""

from contextlib import suppress
from random import Random

import pytest
from msgspec import json, to_builtins
from msgspec.structs import replace

from benchmarks.careers import career_of, hauler
from driftline.campaign.career import dockyard, prizes
from driftline.campaign.career.advice import advice_for
from driftline.campaign.commerce import offers
from driftline.campaign.party import systems
from driftline.campaign.party.crews import crew_of
from driftline.campaign.play.acting import drop_scene
from driftline.campaign.state.actions import DoJob, MeetRaiders
from driftline.campaign.state.career import Prize
from driftline.campaign.state.model import Screen
from driftline.campaign.travel import raiders
from driftline.campaign_service.missions import mission_for
from driftline.core.dice import KeyedDice
from driftline.core.errors import DriftlineError, IllegalError
from driftline.core.game import REFEREE
from driftline.intercept.rules.ship import Damage
from driftline.personal.calendar import DAY
from driftline.web.rooms.campaign.page import draw
from tests.campaign.career import Career
from tests.campaign.play import ANA, BEN, CARDS, refit_of
from tests.campaign.table import Role


@pytest.fixture
def play():
    return Career()


def world(play, name):
    return next(key for key, it in play.party.worlds.items() if it.label == name)


@pytest.mark.parametrize("card", ["scout", "free-trader", "assault-scout"])
def test_a_career_starts_crewed_with_a_battle_one_press_away(card):
    play = Career(card, players=("Ana", "Ben"))
    assert [one.player for one in play.crew] == [ANA, BEN, ANA, BEN]
    assert advice_for(play.party) is None
    play.do("do-job", BEN, job=play.party.business.jobs[0].id)
    assert play.game.seats(play.state) == ("A", "B")
    assert REFEREE not in play.party.scene.seats


def test_damage_wounds_money_and_xp_come_back_from_a_battle(play):
    pay = play.party.business.jobs[0].pay
    before = play.party.credits
    play.battle(ours={"surface": "severe"}, crew_hits=("light",))
    assert play.ship.damage.surface == "severe"
    assert sum(one.body.maximum - one.body.points for one in play.crew) == 3
    assert play.party.credits == before + pay
    assert {one.xp for one in play.crew} == {2}
    assert (play.career.jobs, play.career.victories, play.screen) == (1, 1, Screen())
    assert advice_for(play.party).step == "repair"
    play.do("repair")
    assert play.party.credits == before + pay - 29_000
    assert advice_for(play.party).step == "rest"


def test_training_costs_xp_and_tells_at_a_station(play):
    pilot = play.crew[0]
    assert "takes 2 XP" in play.refusal("train", character=pilot.id, trait="starships")
    play.suppose(characters=play.party.characters | {pilot.id: replace(pilot, xp=8)})
    for _ in range(3):
        play.do("train", character=pilot.id, trait="starships")
    assert "no higher than 9" in play.refusal("train", character=pilot.id, trait="starships")
    assert crew_of(play.party.rules, play["Kestrel"], play.crew).pilot == play.career.yardstick.crew.pilot + 1


def test_a_beaten_enemy_is_a_prize_that_sells_once(play):
    play.battle()
    prize, before = play.career.prizes[0], play.party.credits
    play.do("settle-prize", prize=prize.id)
    assert play.party.credits - before == min(200_000, round(prize.card.design.price * 2000))
    assert "already" in play.refusal("settle-prize", prize=prize.id)


def test_an_enemy_that_was_not_put_out_is_no_prize(play):
    play.battle(out=None)
    assert play.career.prizes == ()


def test_a_kept_prize_joins_the_party_and_may_take_the_flag(play):
    taken = [Prize(id=f"prize-{n}", name=n, card=CARDS[n], damage=Damage()) for n in ("corsair", "fighter")]
    play.suppose(career=replace(play.career, prizes=tuple(taken)))
    assert "no jump drive" in play.refusal("settle-prize", prize="prize-fighter", keep=True)
    play.do("settle-prize", prize="prize-corsair", keep=True)
    assert "first claim" in play.refusal("sell-ship", ship=play["Kestrel"].id)
    play.do("hoist", ship=play["corsair"].id)
    assert {one.ship for one in play.crew} == {play["corsair"].id}
    before, award = play.party.credits, prizes.award_for(play.party, play["Kestrel"])
    play.do("sell-ship", ship=play["Kestrel"].id)
    assert (play.party.credits - before, len(play.party.ships)) == (award, 1)


def test_a_kept_prize_does_not_take_the_place_of_the_ship_that_is_escorted(play):
    prize = Prize(id="prize-1", name="Grudge", card=CARDS["corsair"], damage=Damage())
    job = replace(play.party.business.jobs[0], mission="escort")
    play.suppose(career=replace(play.career, prizes=(prize,)), business=replace(play.party.business, jobs=(job,)))
    play.do("settle-prize", prize=prize.id, keep=True)
    play.do("do-job", job=job.id)
    ours = [ship.design.name for ship in play.state.ships.values() if ship.side == "A"]
    assert (ours[:2], ours[2].endswith("trader")) == (["scout", "corsair"], True)
    play.finish(winner="B", ours={"hull": "destroyed"})
    assert (play.career.ending, play.party.flagship) == (None, play["Grudge"].id)
    assert {one.ship for one in play.crew} == {play.party.flagship}


def test_a_refit_takes_money_and_time_at_a_good_port(play):
    refit = refit_of("scout", armour=4) | {"target": play["Kestrel"].id}
    _, price, days = dockyard.quote(play.party, play["Kestrel"], replace(play["Kestrel"].specification, armour=4))
    play.give(price - 1)
    assert "Cr1 short" in play.refusal("refit", **refit)
    play.give(price)
    was = play["Kestrel"].card.design
    # The yard does not take the sender's word for what the design comes to.
    play.do("refit", **refit | {"after": to_builtins(CARDS["mercenary-cruiser"].design)})
    now = play["Kestrel"].card.design
    assert (now.arm.hull > was.arm.hull, now.weapons, play.passed) == (True, was.weapons, days * DAY)
    assert [line.amount for line in play.party.ledger if line.heading == "refit"] == [-price]
    assert play.career.yardstick.design.arm == was.arm
    play.do("jump", world=world(play, "Saltmarrow"))
    assert "class A or B" in play.refusal("refit", **refit)


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"tons": 400}, "size of the hull"),
        ({"crew": 1}, "size of the crew"),
        ({"tl": 20}, "tech level"),
        ({"staterooms": 90, "imported": True}, "over"),
    ],
)
def test_a_yard_refuses_what_it_cannot_build(play, changes, why):
    play.give(10**8)
    assert why in play.refusal("refit", target=play["Kestrel"].id, **refit_of("scout", **changes))


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("undo", {}),
        ("put", {"world": "Tollgate"}),
        ("add-ship", {"card": "corsair"}),
        ("add-character", {"values": {"name": "Ringer"}}),
        ("battle", {"card": "boat"}),
        ("refuel", {"method": "port", "price": 0}),
        ("advance", {"span": "9 weeks"}),
        ("edit", {"target": "campaign", "was": {"gain": ""}, "values": {"gain": "5"}}),
        ("edit", {"target": ANA, "was": {"real_dice": ""}, "values": {"real_dice": "yes"}}),
    ],
)
@pytest.mark.parametrize("role", [ANA, REFEREE])
def test_nobody_has_a_referees_powers(play, role, kind, fields):
    assert play.refusal(kind, role, **fields)


def test_a_sheet_gives_nothing_that_must_be_earned(play):
    one, job = play.crew[0], play.party.business.jobs[0]
    assert play.sheet(one.id, ANA).keys() == {"name", "stations", "gear", "species", "notes"}
    assert "cannot remove" in play.refusal("remove", target=one.id)
    assert "referee" in play.refusal("end-job", job=job.id, paid=True)
    assert "captain" in play.refusal("do-job", job=job.id, player="human")
    assert "tech level 11" in play.refusal("rest", tl=20)


def ambushed(play):
    play.script("raiders", 6, 6)
    play.do("jump", world=world(play, "Tollgate"))


def test_raiders_are_likelier_where_it_is_dangerous(play):
    chances = [
        raiders.chance(play.party, world(play, it)) for it in ("Tollgate", "Saltmarrow", "Quietus", "Old Ballast")
    ]
    assert chances == sorted(set(chances))


def test_raiders_stop_the_journey_until_they_are_answered(play):
    ambushed(play)
    assert play.party.place.out
    assert "waiting for an answer" in play.refusal("advance", until="arrived")
    before, toll = play.party.credits, raiders.toll(play.party)
    play.do("meet-raiders", answer="pay")
    assert play.party.credits == before - toll
    play.do("advance", until="arrived")
    assert offers.open_port(play.party)


@pytest.mark.parametrize("winner", "AB")
def test_an_ambush_pays_a_bounty_or_costs_a_ransom(play, winner):
    ambushed(play)
    before, toll = play.party.credits, raiders.toll(play.party)
    play.do("meet-raiders", answer="hunt")
    play.finish(winner=winner)
    assert (play.party.credits - before, play.career.ambush) == (100_000 if winner == "A" else -2 * toll, None)


def test_a_jobs_battle_is_briefed_with_the_jobs_own_story(play):
    [job] = play.party.business.jobs
    play.do("do-job", job=job.id)
    assert (
        f"{job.patron} gave you this job. {job.brief} The ship is lying low"
        in play.state.setup.scenario.sides["A"].brief
    )


def test_raiders_outlast_the_deleting_of_their_game(play):
    ambushed(play)
    play.do("meet-raiders", answer="run")
    brief = play.state.setup.scenario.sides["A"].brief
    assert "The raiders dare not follow you to the ground. The way to " in brief
    play._keep(drop_scene(play.campaign, play.dice))
    assert (play.career.ambush, play.screen) == ("waiting", Screen())


def test_a_fight_is_run_by_its_player(play):
    job = replace(play.party.business.jobs[0], kind="fight", gang=play.party.rules.commerce.jobs["warehouse"].gang)
    play.suppose(business=replace(play.party.business, jobs=(job,)))
    play.do("do-job", job=job.id)
    assert play.game.seats(play.state) == ("Ana",)
    with pytest.raises(IllegalError, match="best care at hand"):
        play.command({"kind": "treat", "person": "c1", "tl": 20}, "Ana")
    play.dice = KeyedDice(b"shed nine")
    play.defaults_until(lambda: play.game.result(play.state))
    play.close()
    assert (play.party.business.jobs, play.career.jobs, play.screen) == ((), 1, Screen())


def test_a_penniless_wreck_is_towed_on_the_banks_money(play):
    assert "not stranded" in play.refusal("tow")
    play.battle(winner="B", ours={"thrust": "destroyed"}, our_out="crippled")
    assert play.party.credits < 0
    assert advice_for(play.party).step == "tow"
    play.do("tow")
    assert (play.career.owed, play.ship.damage.parts) == (1_500_000 + 80_000 + 435_000, {})
    assert play.party.business.mortgage.payment == 20_150
    assert dockyard.why_stranded(play.party) is None


def test_a_misjump_is_never_left_behind_the_screen_and_has_a_way_on(play):
    play.script("risky jump", 1, 1)
    play.script("lots for misjump", 6, 6, 6, 6, 6, 6)
    play.do("jump", world=world(play, "Tollgate"), at_once=True)
    assert (bool(play.party.place.deep), play.screen) == (True, Screen())
    play.do("repair")
    assert advice_for(play.party).step == "tow"
    play.do("tow")
    assert offers.open_port(play.party)


def test_the_dead_are_replaced_at_a_port(play):
    gone = play.crew[1]
    play.suppose(characters=play.party.characters | {gone.id: replace(gone, body=replace(gone.body, dead_for=0))})
    assert advice_for(play.party).step == "hire"
    play.do("hire", replacing=gone.id)
    assert (len(play.crew), play.crew[-1].stations) == (4, gone.stations)


def test_paying_the_debt_wins(play):
    assert "short" in play.refusal("repay", amount=1_500_000)
    play.give(2 * 10**6)
    play.do("repay", amount=10**6)
    assert (play.career.ending, play.party.business.mortgage.payment) == (None, 5_000)
    play.do("repay", amount=500_000)
    assert play.career.ending.outcome == "paid"
    assert "career is over" in play.refusal("advance", span="1 day")


def test_losing_the_ship_loses(play):
    play.battle(winner="B", ours={"hull": "destroyed"})
    assert play.career.ending.outcome == "wrecked"


def test_losing_the_crew_loses(play):
    dead = {one.id: replace(one, body=replace(one.body, dead_for=0)) for one in play.crew}
    play.suppose(characters=dead)
    play.wait("1 hour")
    assert play.career.ending.outcome == "dead"


@pytest.mark.parametrize(
    ("credits", "outcome", "days"), [(-1, "foreclosed", 28), (500_000, "foreclosed", 140), (2 * 10**6, "paid", 140)]
)
def test_the_bank_calls_when_the_grace_or_the_term_is_up(play, credits, outcome, days):
    play.give(credits)
    play.do("write", text="We wait.")
    while not play.career.ending:
        play.wait("4 weeks")
    assert (play.career.ending.outcome, play.passed) == (outcome, days * DAY)


@pytest.mark.parametrize(("debt", "outcome"), [("short", "paid"), ("ruinous", "foreclosed")])
def test_cargo_alone_pays_a_short_debt_but_not_a_ruinous_one(debt, outcome):
    party = career_of(hauler, "free-trader", debt, seed=1).party
    assert party.career.ending.outcome == outcome
    assert sum(line.amount for line in party.ledger) == party.credits


def wild_move(play, chance):
    """Any move that the page might offer, however unwise."""
    party, pick = play.party, chance.choice
    port, ship, one = party.business.port, pick(list(party.ships)), pick(play.crew).id
    moves = [
        ("jump", {"world": pick(list(party.worlds)), "at_once": chance.random() < 0.2, "wait": pick([True, False])}),
        ("route", {"world": pick(list(party.worlds))}),
        ("advance", {"until": pick(["arrived", "stop", "stage"]), "regardless": True}),
        ("advance", {"span": "2 days", "regardless": True}),
        ("refuel", {"method": pick(["port", "port-unpurified"]), "ship": ship}),
        ("repair", {"ship": ship, "wait": pick([True, False])}),
        ("meet-raiders", {"answer": pick(["run", "hunt", "pay"])}),
        *((kind, {}) for kind in ("tow", "abandon", "rest")),
        *((kind, {"ship": ship}) for kind in ("hoist", "sell-ship", "leave-behind")),
        ("hire", {"replacing": one}),
        *(("settle-prize", {"prize": it.id, "keep": pick([True, True, False])}) for it in play.career.prizes),
        *(("take-job", {"job": it.id}) for it in port.jobs if it.kind != "fight"),
        *(("do-job", {"job": it.id}) for it in party.business.jobs * 2),
    ]
    kind, fields = pick(moves)
    with suppress(DriftlineError):
        play.do(kind, **fields)
    if play.party.scene:
        damage = {pick(["thrust", "power", "core", "crew", "surface"]): pick(["light", "critical", "destroyed"])}
        play.finish(winner=pick("AAB"), ours=damage, crew_hits=pick([(), (), ("critical",)]))


@pytest.mark.parametrize("seed", range(3))
def test_wild_play_is_always_shown_and_keeps_nothing_behind_the_screen(seed):
    chance = Random(seed)
    play = Career(("scout", "free-trader", "assault-scout")[seed % 3], dice=KeyedDice(b"%d" % seed))
    for _ in range(60):
        wild_move(play, chance)
        assert play.screen == Screen()
        page = draw(play.party, ANA, None, 5, None)
        assert "referee" not in page.striptags()
        assert 'id="ending"' in page or "data-action" in page.partition('id="next"')[2].partition('id="journal"')[0]


def test_no_link_file_or_rewind_opens_a_careers_secrets(server):
    made = server.as_host("POST", "/api/careers", json={"players": ["Ana", "Ben"]}).raise_for_status().json()
    assert list(made["seats"]) == [ANA, BEN]
    ana, ben = (Role(server, made["id"], **link) for link in made["seats"].values())
    export, seen = f"/api/saved/{ana.id}/export?reveal=true", ben.seen()
    ana.do("advance", span="1 hour")
    assert ben.send("advance", seen=seen, span="1 hour").status_code == 409
    ana.do("do-job", job=ana.party()["business"]["jobs"][0]["id"])
    seat, game = ana.seat(), ana.party()["scene"]["game"]
    assert "screen" not in ana.get().json()
    assert "stands" in seat.command({"kind": "undo"}).text
    assert "Finish" in server.as_host("GET", export).text
    seat.command("surrender").raise_for_status()
    assert ana.party()["scene"] is None
    for refused in (
        server.as_host("POST", f"/api/campaigns/{ana.id}/referee-link"),
        server.as_host("POST", f"/api/careers/{ana.id}/links", json={"seat": REFEREE}),
        server.as_host("POST", f"/api/games/{game}/links", json={"seat": "B"}),
        server.as_host("GET", f"/api/saved/{game}/export?reveal=true"),
        seat.request("GET", "replay"),
        ana.request("GET", "export"),
        ana.request("GET", "forms/battle"),
        ana.request("POST", "characters", content=b"Name,UPP\nRinger,FFFFFF\n"),
    ):
        assert 400 <= refused.status_code < 500, refused.url
    file = server.as_host("GET", export).raise_for_status().content
    content = json.decode(file)["content"]
    assert (content["games"], content["document"]["body"]["screen"]) == ([], json.decode(json.encode(Screen())))
    assert list(server.as_host("POST", "/api/imports", content=file).json()["seats"]) == [ANA, BEN]


@pytest.mark.parametrize("kind", ["edit", "remove"])
def test_paperwork_in_a_battle_learns_nothing_of_the_enemy(kind):
    play = Career()
    play.do("do-job", job=play.party.business.jobs[0].id)
    fields = {"was": {"notes": ""}, "values": {"notes": "Boo"}} if kind == "edit" else {}
    real, none = (play.refusal(kind, target=key, **fields) for key in (next(iter(play.screen.ships)), "hidden-ship-99"))
    assert real == none
    play.do("write", text="The battle goes on.")
    play.finish()
    assert play.career.victories == 1


def test_a_battle_that_is_lost_is_not_won_by_boarding_nobody():
    play = Career()
    play.do("do-job", job=play.party.business.jobs[0].id)
    play.state = replace(play.state, docked=(("A1", "B1"),))
    play.finish(winner="B")
    assert (play.party.scene, play.party.business.jobs, play.career.jobs) == (None, (), 0)


def missions_of(play, kind, seeds):
    job = replace(play.party.business.jobs[0], mission=kind)
    party = replace(play.party, business=replace(play.party.business, jobs=(job,)))
    return [mission_for(party, DoJob(job=job.id), seed).scenario for seed in seeds]


@pytest.mark.parametrize("kind", ["hunt", "escort", "raid"])
def test_no_ship_of_a_mission_has_the_name_of_one_of_the_party_s(kind):
    def names():
        [scenario] = missions_of(play, kind, [1])
        return {entry.name for side in scenario.sides.values() for entry in side.ships}

    play = Career()
    ship = play["Kestrel"]
    for name in names():
        play.suppose(ships={ship.id: replace(ship, name=name.upper())})
        assert name not in names()


def test_a_job_s_battle_is_at_the_planets_of_its_own_system():
    play = Career()
    system = systems.system_of(play.party, play.party.place.world)
    bodies = [body for scenario in missions_of(play, "hunt", range(20)) for body in scenario.bodies]
    assert {body.name for body in bodies if body.kind == "large-planet"} == {"Larkhaven"}
    assert {body.name for body in bodies if body.kind == "small-gas-giant"} == {system.giants[0]}
    assert "Larkhaven" not in {body.name for body in bodies if body.kind == "small-planet"}


def test_raiders_can_be_answered_when_nobody_is_left_to_give_first_aid():
    play = Career()
    dying = {one.id: replace(one, body=replace(one.body, points=-one.body.maximum - 1, dying=300)) for one in play.crew}
    play.suppose(characters=dying, career=replace(play.career, ambush="waiting"))
    assert "waiting for an answer" in play.refusal("advance", span="1 hour", regardless=True)
    assert "Pay the toll" in draw(play.party, ANA, None, 3, None)


@pytest.mark.parametrize(("theirs", "ours"), [("forbidden", "red"), ("unabsorbed", "amber")])
def test_a_zone_is_as_dangerous_under_either_of_its_names(theirs, ours):
    def danger(zone):
        play = Career()
        here = play.party.place.world
        play.suppose(worlds=play.party.worlds | {here: replace(play.party.worlds[here], zone=zone)})
        return raiders.chance(play.party, here), mission_for(play.party, MeetRaiders(answer="hunt"), seed=1)

    assert danger(theirs) == danger(ours) != danger(None)
