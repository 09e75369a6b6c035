"""Called, offered and secret rolls, and goals."""

import json
from fractions import Fraction

import pytest

from driftline.campaign.party import called
from driftline.personal.calendar import DAY, MINUTE
from driftline.personal.micro import tasks
from driftline.web.rooms.campaign.page import draw
from tests.campaign.play import ANA, BEN
from tests.campaign.table import new_table

CUSTOMS = {"what": "Customs", "difficulty": "10", "grade": ["8:bribe:2000"], "fails_on": 5, "takes": "10 minutes"}
HATCH = {"what": "The hatch", "trait": "starships", "difficulty": "11", "every": "1 minute"}


def call(play, trial, *names, **fields):
    play.do("call", trial=trial, **({"who": [play[name].id for name in names]} if names else {}), **fields)
    return list(play.party.calls)[-1]


def throw(play, key, name, *faces, role=None):
    play.do("throw", role or play[name].player, call=key, character=play[name].id, faces=faces)
    assert play.party.calls[key].trial.what in draw(play.party, ANA, None, 3, None)
    return play.party.calls[key].results[play[name].id]


def odds(play, key, name):
    return list(tasks.grade_odds(called.task_for(play.party, play.party.calls[key].trial, play[name])).values())


def test_those_who_work_together_take_the_time_once(play):
    key = call(play, {"what": "Search", "takes": "1 hour"})
    assert not throw(play, key, "Imre").grade
    assert (play.passed, called.waits_for(play.party, ANA), called.waits_for(play.party, BEN)) == (0, False, True)
    assert throw(play, key, "Sol").grade
    assert play.passed == 60 * MINUTE
    assert "Sol tries “Search” (Worlds 8+, 1 hour). Success." in play.told
    play.wait("1 min")
    assert not called.current(play.party)


def test_a_repeated_task_takes_real_dice_try_by_try_and_as_long_as_the_slowest(play):
    key = call(play, HATCH)
    assert not throw(play, key, "Imre", 1, 2).settled
    assert throw(play, key, "Imre", 3, 2).workings[-1].typed
    play.script("task", 1, 1, 2, 2, 6, 4)
    assert throw(play, key, "Sol").tries == 3
    assert play.passed == 3 * MINUTE


def test_a_bribe_is_the_players_choice_and_goes_through_the_ledger(play):
    key, who = call(play, CUSTOMS, "Imre"), play["Imre"].id
    assert odds(play, key, "Imre") == [Fraction(10, 36), Fraction(11, 36), Fraction(15, 36)]
    throw(play, key, "Imre", 3, 4)
    assert "rolled already" in play.refusal("throw", ANA, call=key, character=who)
    assert "Cr2,000 short" in play.refusal("pay", ANA, call=key, character=who)
    play.edit("campaign", credits=5000)
    play.do("pay", ANA, call=key, character=who)
    assert (play.party.credits, play.party.ledger[-1].text, play.passed) == (3000, "Customs (bribe)", 600)
    play.do("undo")
    assert (play.party.credits, play.passed) == (5000, 0)
    play.do("pay", ANA, call=key, character=who, pay=False)
    assert play.party.credits == 5000
    assert "Failure, as the price is not paid" in play.told


def test_take_back_reopens_a_roll_and_then_takes_the_call_away(play):
    key = call(play, CUSTOMS, "Sol")
    assert not throw(play, key, "Sol", 2, 3).grade
    play.do("offer-roll", ANA, trial=HATCH, character=play["Imre"].id)
    play.do("undo")
    assert called.waits_for(play.party, BEN)
    assert "tries" not in play.told
    play.do("undo")
    assert [it.offered for it in play.party.calls.values()] == [True]


def test_an_open_call_blocks_nothing_and_the_referee_rolls_for_the_absent_or_calls_it_off(play):
    key = call(play, CUSTOMS)
    play.wait("1 day")
    assert "not your character" in play.refusal("throw", ANA, call=key, character=play["Sol"].id)
    assert "Only the referee" in play.refusal("call-off", ANA, call=key)
    throw(play, key, "Sol", role="referee")
    play.do("call-off", call=key)
    assert play.passed == DAY + 600
    assert "no longer wanted" in play.refusal("throw", ANA, call=key, character=play["Imre"].id)


def test_an_offer_is_accepted_changed_declined_or_withdrawn(play):
    def offer():
        play.do("offer-roll", ANA, trial=HATCH, character=play["Imre"].id)
        [key] = play.party.calls
        return key

    offer()
    key = offer()
    assert "not accepted" in play.refusal("throw", ANA, call=key, character=play["Imre"].id)
    assert "someone else's" in play.refusal("decline", BEN, offer=key)
    play.do("decline", ANA, offer=key)
    assert "withdrawn" in play.refusal("call", trial=HATCH, offer=key)
    play.do("decline", offer=offer())
    assert "declines" in play.told
    call(play, HATCH | {"difficulty": "easy"}, "Imre", offer=offer())
    assert [(it.offered, it.trial.difficulty) for it in play.party.calls.values()] == [(False, "easy")]


def test_nothing_of_a_secret_roll_reaches_the_party_nor_of_taking_it_back(play):
    play.add("Spy", hidden=True)
    play.edit(ANA, real_dice="yes")
    play.harm("Sol", 15)
    play.wait("1 day")
    before = play.party
    play.do("call", trial=CUSTOMS, who=[play["Imre"].id, play["Spy"].id], secret=True)
    assert play.party == before
    assert [entry.text[:15] for entry in play.screen.journal] == ["In secret: Imre", "In secret: Spy "]
    play.do("undo")
    assert play.party == before
    assert "only in secret" in play.refusal("call", trial=CUSTOMS, who=[play["Spy"].id])


def test_a_players_roll_does_not_run_the_clock_over_the_dying(play):
    key = call(play, CUSTOMS, "Imre")
    play.harm("Sol", 15)
    throw(play, key, "Imre", 6, 6)
    assert (play.passed, play.party.halt) == (0, "Sol is dying.")
    assert "10 min of this still to go" in draw(play.party, "referee", None, 3, play.screen)


def test_the_time_of_a_players_roll_passes_behind_the_screen_too(play):
    play.add("Spy", hidden=True, combat=3)
    play.harm("Spy", 2)
    throw(play, call(play, {"what": "Study", "takes": "2 days"}, "Imre"), "Imre")
    assert play["Spy"].body.points == 6
    play.do("undo")
    assert play["Spy"].body.points == 5


def test_a_check_uses_full_stats_until_one_has_reached_zero(classic):
    key = call(classic, {"what": "Lift", "check": "str"}, "Imre")
    classic.edit("Imre", current="377")
    assert odds(classic, key, "Imre")[0] == Fraction(21, 36)
    classic.edit("Imre", current="077")
    assert not called.awaited(classic.party, classic.party.calls[key])
    classic.wait("10 minutes")
    assert odds(classic, key, "Imre")[0] == Fraction(3, 36)
    assert throw(classic, key, "Imre", 1, 2).grade


def test_a_throw_adds_the_skill_of_whoever_has_it(classic):
    key = call(classic, {"what": "Land", "skill": "pilot", "difficulty": "9", "modifier": 1})
    assert [odds(classic, key, name)[0] for name in ("Imre", "Sol")] == [Fraction(26, 36), Fraction(15, 36)]


@pytest.mark.parametrize(
    ("trial", "cause"),
    [
        ({"what": " "}, "cannot be empty"),
        ({"takes": "soon"}, "not a length of time"),
        ({"every": "0 s"}, "from a second"),
        ({"every": "1 min", "difficulty": "impossible"}, "Imre: This task can never"),
        ({"grade": ["8:bribe"]}, "same target"),
        ({"check": "str"}, "belong to Classic"),
        ({"tool": "critical"}, "useless"),
    ],
)
def test_a_call_that_makes_no_sense_is_refused(play, trial, cause):
    assert cause in play.refusal("call", trial={"what": "It"} | trial)


def test_a_call_survives_a_restart_and_real_dice_sent_twice_are_one_try(server):
    referee, ana, _ = new_table(server)
    referee.do("call", trial=HATCH)
    [key], seen, imre = ana.party()["calls"], ana.seen(), ana.find("Imre")["id"]
    for _ in range(2):
        ana.do("throw", seen=seen, call=key, character=imre, faces=[1, 1])
    server.restart()
    assert ana.party()["calls"][key]["results"][imre]["tries"] == 1


def test_classics_dialogs_show_odds_and_strangers_and_a_player_sees_nobody_hidden(server):
    referee, ana, _ = new_table(server, "classic")

    def form(role, name, **typed):
        return role.request("GET", f"forms/{name}", params={"typed": json.dumps(typed)})

    referee.do("add-strangers", strangers={"name": "Spy", "members": [{"name": "Spy"}]})
    assert ["Spy" in form(role, "call").raise_for_status().text for role in (referee, ana)] == [True, False]
    check = {"what": "", "check": "dex"}
    assert "Exactly 7/12" in form(ana, "odds", trial=check, character=ana.find("Imre")["id"]).text
    assert "no such character" in form(ana, "odds", trial=check, character=referee.find("Spy")["id"]).text
    assert "Hits in all" in form(referee, "strangers").text
    assert "AAA" in form(referee, "met", kind="creature", survival=30).text
    assert "How many: give a whole number" in form(referee, "met", kind="gang", count=0).text
    assert form(ana, "met").status_code == 403


def test_a_goal_is_ticked_off_once_for_one_xp(play):
    play.edit("Imre", goals="Own a ship\nSee Terra")
    goal = {"character": play["Imre"].id, "goal": "See Terra"}
    assert "not your character" in play.refusal("reach-goal", BEN, **goal)
    play.do("reach-goal", ANA, **goal)
    assert "reached already" in play.refusal("reach-goal", ANA, **goal)
    assert (play["Imre"].xp, [it.achieved for it in play["Imre"].goals]) == (1, [False, True])
    play.do("undo")
    assert (play["Imre"].xp, play["Imre"].goals[1].achieved) == (0, False)


@pytest.mark.parametrize(("skill", "level"), [("art", 1), ("Artil", 4), ("Rifle", 3), ("Gun Combat", 3), ("-", 0)])
def test_a_throw_adds_the_skill_that_is_named_before_any_that_begins_alike(classic, skill, level):
    classic.edit("Imre", skills="Art-1, Artillery-4, Gun Combat (Rifle)-3")
    key = call(classic, {"what": "It", "skill": skill}, "Imre")
    assert throw(classic, key, "Imre", 3, 3).workings[0].total == 6 + level
