import pytest

from driftline.personal.calendar import DAY, HOUR, MINUTE, YEAR
from tests.campaign.play import Play


def dying(play, minutes=4):
    play.script("wound", minutes)
    play.harm("Imre", 15)


def test_three_quiet_days_pass_whole_and_heal_on_the_way(play):
    play.harm("Imre", 3)
    play.wait("3 days")
    assert (play.passed, play.party.halt, play["Imre"].body.points) == (3 * DAY, "", 5)


def test_no_time_passes_while_someone_is_dying(play):
    dying(play)
    play.wait("3 days")
    play.wait("3 days")
    assert (play.passed, play.party.halt, play.timers[0]) == (0, "Imre is dying.", ("dying", 4 * MINUTE))


def test_time_that_passes_regardless_stops_at_the_death(play):
    dying(play)
    play.wait("3 days", regardless=True)
    assert (play.passed, play.party.halt) == (4 * MINUTE, "Imre is dead.")


def test_first_aid_is_tried_twice_a_round_until_it_works(play):
    dying(play)
    play.script("first aid", *[1, 1] * 2, 6, 1)
    play.edit("Imre", points=-8)
    play.edit("Sol", worlds=1)
    play.do("aid", patient=play["Imre"].id, helper=play["Sol"].id)
    assert (play.passed, play["Imre"].body.dying, play["Imre"].body.dead) == (30, None, False)


def test_first_aid_that_never_works_ends_with_the_death(play):
    dying(play, minutes=1)
    play.edit("Sol", worlds=0)
    play.do("aid", patient=play["Imre"].id, helper=play["Sol"].id)
    assert (play.passed, play["Imre"].body.dead) == (MINUTE, True)
    assert len(play.party.journal[-1].workings) == 8


def test_the_best_medicine_revives_the_newly_dead(play):
    dying(play)
    play.wait("1 day", regardless=True)
    play.do("rest", tl=13)
    assert (play["Imre"].body.points, play["Imre"].body.dead) == (7, False)


def test_rest_lasts_until_everyone_is_healed_and_then_care_ends(play):
    play.harm("Imre", 7)
    play.harm("Sol", 2)
    play.do("rest", tl=11)
    assert (play.passed, play["Imre"].body.points, play["Imre"].body.care_tl) == (3 * HOUR, 7, None)
    assert play.refusal("rest") == "Nobody in the party is hurt."


def test_the_clock_stops_when_a_disease_shows_and_not_for_each_day_of_it(play):
    play.script("disease", 1, 2, 1, 2)
    play.harm("Sol", hazard="disease")
    play.wait("1 week")
    assert (play.passed, play.party.halt) == (2 * DAY, "Sol falls sick.")
    play.wait("3 days")
    assert (play.passed, play.party.halt, play["Sol"].body.points) == (5 * DAY, "", 4)


def test_the_clock_stops_when_someone_seriously_wounded_wakes(classic):
    classic.edit("Imre", current="007")
    classic.wait("3 days")
    assert (classic.passed, classic.party.halt, classic["Imre"].body.current) == (3 * HOUR, "Imre wakes.", (1, 1, 7))
    classic.do("rest", care="facility")
    assert (classic.passed, classic["Imre"].body.current) == (3 * HOUR + 15 * DAY, (7, 7, 7))


def test_an_ordinary_waking_needs_no_decision(classic):
    classic.script("wound", 1)
    classic.harm("Imre", 7)
    assert classic.timers[0] == ("waking", 10 * MINUTE)
    classic.do("rest", care="medic")
    assert (classic.passed, classic.party.halt, classic["Imre"].body.current) == (40 * MINUTE, "", (7, 7, 7))


def test_a_ship_without_power_runs_out_of_air_and_then_its_crew_suffocate(play):
    play.do("put", world="Mertactor", planet="Ember")
    play.edit("Kestrel", damage_power="critical")
    play.wait("1 week")
    assert (play.passed, play.party.halt) == (3 * DAY, "Kestrel runs out of air.")
    play.wait("1 week")
    assert (play.passed, play["Imre"].body.points) == (3 * DAY + 4 * MINUTE, 5)
    play.edit("Kestrel", damage_power="none")
    assert (play["Imre"].body.exposed, play.ship.air) == ({}, 3 * DAY)


def test_a_ship_in_port_keeps_its_air(play):
    play.edit("Kestrel", leaking="yes")
    play.wait("1 week")
    assert (play.passed, play.ship.air) == (7 * DAY, 3 * DAY)


def test_plant_fuel_lasts_a_year_with_a_fortnights_warning(play):
    play.wait("2 years")
    assert (play.passed, play.party.halt) == (YEAR - 14 * DAY, "Kestrel runs low on plant fuel.")
    play.wait("2 years")
    assert (play.passed, play.party.halt) == (YEAR, "Kestrel runs out of plant fuel.")
    assert "without power" in play.refusal("jump", world="Mille Falcs")
    play.do("refuel", method="port", price=500)
    assert (play.ship.plant, play.party.credits) == (YEAR - HOUR, -500)


def test_one_crew_repairs_one_part_at_a_time_and_scratches_are_free(play):
    play.do("put", world="Mertactor", planet="Ember")
    play.edit("Kestrel", damage_hull="light", damage_core="severe", damage_surface="scratch", damage_thrust="destroyed")
    play.script("core repair", 2, 3)
    play.do("repair", wait=False)
    assert (set(play.ship.damage.parts), play.timers[0]) == ({"hull", "core", "thrust"}, ("repair", 5 * HOUR))
    play.do("advance", until="repaired")
    assert (play.passed, list(play.ship.damage.parts)) == (8 * HOUR, ["thrust"])
    assert "needs a starport" in play.refusal("repair")
    play.do("put", world="Mertactor")
    play.do("repair")
    assert (play.passed, play.ship.damage.parts, play.ship.damage.thrust) == (17 * HOUR, {}, "none")


def test_time_in_pieces_is_the_same_as_time_at_once():
    def after(*spans):
        play = Play()
        play.add("Imre")
        play.harm("Imre", 9)
        play.edit("Kestrel", damage_hull="severe", hydrogen=0)
        play.do("rest", tl=7, wait=False)
        play.do("repair", wait=False)
        play.do("refuel", method="water", wait=False)
        for span in spans:
            play.wait(span)
        return play.party.characters, play.party.ships, play.party.now

    assert after("50 hours") == after("1 hour", "17 min", "43 min", "2 days")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "Give a length"),
        ({"span": "soon"}, "not a length"),
        ({"span": "0 days"}, "1 second"),
        ({"span": "11 years"}, "10 years"),
    ],
)
def test_a_bad_length_of_time_is_refused(play, fields, cause):
    assert cause in play.refusal("advance", **fields)


def test_taking_a_move_back_restores_it_and_keeps_what_was_typed_since(play):
    play.harm("Imre", 3)
    before = play.party
    play.do("jump", world="Mille Falcs")
    play.edit("Imre", "player-1", notes="Seasick")
    play.do("write", "player-2", text="Nice trip")
    play.do("undo")
    assert (play.party.now, play.party.place, play.party.ships) == (before.now, before.place, before.ships)
    assert (play["Imre"].body.points, play["Imre"].notes) == (4, "Seasick")
    added = [entry.text for entry in play.party.journal[len(before.journal) :]]
    assert added == ["Nice trip", "The referee takes back the jump to Mille Falcs."]


def test_in_classic_those_with_no_air_take_a_die_more_each_minute_until_they_die(classic):
    classic.do("put", world="Mertactor", planet="Ember")
    classic.edit("Kestrel", leaking="yes")
    classic.wait("1 week")
    classic.wait("1 week")
    assert (classic.passed, "Imre takes 3 from suffocation" in classic.told) == (3 * DAY + 4 * MINUTE, True)
    classic.wait("1 week", regardless=True)
    assert ("Imre takes 6 from suffocation" in classic.told, classic["Imre"].body.dead) == (True, True)
    classic.edit("Kestrel", leaking="")
    assert (classic.ship.airless, "air" in dict(classic.timers)) == (0, False)


def test_the_halfway_step_never_leaves_someone_better_for_a_new_wound(classic):
    classic.edit("Imre", current="333")
    classic.harm("Imre", 1)
    assert classic["Imre"].body.current == (3, 3, 3)


def test_rest_alone_says_why_it_cannot_heal_a_serious_wound(classic):
    classic.edit("Imre", current="007")
    classic.do("rest")
    classic.do("advance", until="healed")
    reason = "Imre has a serious wound, which only a medical facility heals."
    assert (classic.party.halt, classic.refusal("rest"), classic.refusal("rest", care="medic")) == (reason,) * 3
    classic.harm("Sol", 2)
    classic.do("rest")
    assert (classic["Sol"].body.current, classic.party.halt) == ((8, 8, 8), reason)
