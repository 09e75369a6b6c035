import pytest

from driftline.campaign.party.health import is_hurt
from driftline.campaign.scenes.fights import open_boarding
from driftline.campaign.state.draft import CampaignDraft
from driftline.core.game import REFEREE
from driftline.intercept.rules.grid import distance
from driftline.personal.calendar import DAY, HOUR, MINUTE
from driftline.personal.fight.people import MOST_PEOPLE
from driftline.web.rooms.campaign.page import draw
from tests.campaign.play import ANA, BEN


def battle(play, **fields):
    play.do("battle", **{"card": "corsair", "name": "Wake", "crew": {"count": 2}} | fields)
    return play.state.ships["A1"], play.state.ships["B1"]


def end(play):
    play.command("end")
    play.close()


def test_the_crews_own_skills_serve_at_their_stations(play):
    crew = battle(play)[0].crew
    assert (crew.pilot, crew.gunners, crew.sensors, crew.skill) == (3, {"top": 1}, None, 1)
    assert {play.party.scene.seats[role] for role in (ANA, BEN)} == {"A"}


def test_classic_skills_choose_the_station_and_someone_down_leaves_theirs(classic):
    classic.edit("Imre", stations="pilot,sensors,engineer")
    classic.edit("Sol", current="088")
    assert classic["Sol"].stations == ("top-gunner",)
    crew = battle(classic)[0].crew
    assert (crew.pilot, crew.sensors, crew.engineer, crew.gunners) == (2, 4, 0, {})


@pytest.mark.parametrize(
    ("opening", "apart", "tracks"), [("ambush", 8, [0, 1]), ("search", 18, [0, 0]), ("face-to-face", 4, [1, 1])]
)
def test_how_a_battle_opens(play, opening, apart, tracks):
    ours, theirs = battle(play, opening=opening)
    assert distance(ours.course.at, theirs.course.at) == apart
    assert [len(play.state.views[side].tracks) for side in "AB"] == tracks
    assert [body.name for body in play.state.space.bodies] == ["Mertactor"]


def test_damage_stores_and_time_go_in_and_come_back(play):
    play.edit("Kestrel", damage_hull="light", hydrogen=12)
    ours, _ = battle(play)
    assert (ours.damage.hull, ours.stores.hydrogen) == ("light", 12)
    play.defaults_until(lambda: play.state.turn == 2)
    play.override("A1", "damage.hull", "light")
    play.override("A1", "damage.core", "severe")
    play.override("A1", "stores.ammunition", [0, 1, 2])
    play.override("B1", "stores.reaction_mass", 7)
    end(play)
    assert (play.ship.damage.hull, play.ship.damage.core, play.ship.stores.ammunition) == ("light", "severe", (0, 1, 2))
    assert (play.passed, play["Wake"].condition.stores.reaction_mass, play.party.scene) == (30 * MINUTE, 7, None)
    assert "nothing to take back" in play.refusal("undo")


def test_each_crew_hit_wounds_one_of_those_aboard(play):
    battle(play)
    play.override("A1", "record.crew_hits", ["scratch", "light", "severe"])
    play.script("lots for crew hit", 2, 1)
    play.script("crew hit", 5, 1, 2)
    end(play)
    assert (play["Sol"].body.points, play["Imre"].body.points) == (2, 4)


@pytest.mark.parametrize("loss", ["damage.hull", "record.gone"])
def test_the_loss_of_a_ship_wounds_everyone_aboard_and_ends_its_journey(classic, loss):
    classic.do("jump", world="Mille Falcs", wait=False)
    battle(classic)
    classic.override("A1", loss, "destroyed")
    end(classic)
    assert [sum(classic[name].body.full) > sum(classic[name].body.current) for name in ("Imre", "Sol")] == [True, True]
    assert (classic.party.journey, "Kestrel is destroyed" in classic.party.halt) == (None, True)


def test_a_ship_that_jumps_out_of_a_battle_is_asked_where_to(play):
    battle(play)
    play.override("A1", "record.gone", "jumped")
    end(play)
    assert ("say where to" in play.party.halt, play.ship.stores.hydrogen) == (True, 20)
    play.do("jump", world="Mille Falcs", wait=False)
    assert play.party.journey.stages[0].what == "Jump to Mille Falcs"


def test_an_ambush_can_come_at_any_point_of_a_trip_which_then_goes_on(play):
    play.do("fly", planet="Mertactor 5", wait=False)
    play.wait("30 hours")
    journey = play.party.journey
    battle(play)
    assert (play.state.space.bodies, play.state.space.sun) == ((), 5)
    end(play)
    assert play.party.journey == journey
    play.do("advance", until="arrived")
    assert (play.passed, play.party.place.planet) == (journey.stages[0].seconds + 15 * MINUTE, "Mertactor 5")


def test_docking_opens_a_boarding_fight_between_those_aboard(play):
    play.add("Ashore", ship="")
    ours, _ = battle(play, opening="face-to-face")
    play.override("B1", "damage.thrust", "destroyed")
    play.override("B1", "course.at", list(ours.course.at))
    play.defaults_until(lambda: (prompt := play.prompt("A")) and prompt.kind == "move")
    play.order("A", {"kind": "move", "dock": "T-1"})
    play.defaults_until(lambda: play.state.result)
    play.close()
    people = [(person.name, person.side, person.seat) for person in play.state.scene.people.values()]
    assert people == [
        ("Imre", "The party", "Ana"),
        ("Sol", "The party", "Ben"),
        ("Pirate 1", "Opposition", ""),
        ("Pirate 2", "Opposition", ""),
    ]


def test_a_fights_wounds_come_back_and_its_time_passes_once_over_everyone(play):
    play.harm("Sol", 5)
    play.do("fight", party=[play["Imre"].id], gang={"name": "Thug", "count": 1})
    assert play.party.scene.seats == {REFEREE: REFEREE, ANA: "Ana", BEN: "Onlookers"}
    play.command({"kind": "harm", "person": "Imre", "damage": "5"})
    play.command({"kind": "harm", "person": "Thug", "damage": "3"})
    play.order(REFEREE, {"kind": "wait", "seconds": 2 * DAY + HOUR})
    play.order(REFEREE, "finish")
    play.close()
    assert [play[name].body.points for name in ("Imre", "Sol", "Thug")] == [3, 3, 3]
    assert play.passed == 2 * DAY + HOUR


def test_a_classic_fighter_brings_their_skill_with_their_weapon(classic):
    classic.do("fight", gang={"count": 1, "skill": 2})
    assert [person.skill for person in classic.state.scene.people.values()] == [1, 0, 2]


def test_an_imported_fighter_draws_their_best_weapon_however_its_skill_is_spelt(classic):
    classic.paste("Ida Roe 777777 Age 30\nBrawling-1, Rifle-1, SMG-3")
    classic.do("fight", party=[classic["Ida Roe"].id], gang={"count": 1})
    ida = classic.state.scene.people["c1"]
    assert (ida.weapons[0], ida.skill) == ("submachinegun", 3)


def test_what_is_in_a_scene_cannot_be_changed_behind_its_back(play):
    battle(play)
    was = play.sheet(play["Kestrel"].id)
    assert "in the scene" in play.refusal("edit", target=play["Kestrel"].id, was=was, values={"hydrogen": "1"})
    assert "in the scene" in play.refusal("remove", target=play["Wake"].id)
    assert "Finish it first" in play.refusal("advance", span="1 day")
    play.edit("Kestrel", BEN, notes="Two tons of wool")
    end(play)
    assert play["Kestrel"].notes == "Two tons of wool"


def test_a_battle_needs_an_enemy_from_behind_the_screen(play):
    assert "needs an enemy" in play.refusal("battle")
    assert "party's own" in play.refusal("battle", ships=[play["Kestrel"].id])


@pytest.mark.parametrize("system", ["play", "classic"])
def test_people_added_inside_a_fight_are_kept_on_their_own_side_of_the_screen(request, system):
    play = request.getfixturevalue(system)
    play.do("fight", gang={"count": 1})
    play.command({"kind": "add", "recruit": {"name": "Guard", "side": "Opposition", "weapons": ["rifle"]}})
    play.command({"kind": "add", "recruit": {"name": "Ally", "side": "The party", "seat": "Ben"}})
    if system == "play":
        play.command({"kind": "add", "recruit": {"name": "Hatch", "structure": 10}})
    play.command({"kind": "harm", "person": "Guard", "damage": "4"})
    play.order(REFEREE, "finish")
    play.close()
    assert (play["Ally"].id in play.party.characters, play["Ally"].player) == (True, BEN)
    assert (play["Guard"].id in play.screen.characters, play["Guard"].weapons) == (True, ("rifle",))
    assert [one.name for one in play.screen.characters.values()] == ["Pirate", "Guard"]
    assert is_hurt(play["Guard"].body) and "Guard" not in play.told


def test_a_prepared_ship_gets_the_crew_that_the_battle_gives_it(play):
    play.do("add-ship", card="corsair", name="Wake", hidden=True)
    play.do("battle", ships=[play["Wake"].id], crew={"count": 2})
    assert [one.ship for one in play.screen.characters.values()] == [play["Wake"].id] * 2


def test_a_boarding_with_more_aboard_than_a_fight_holds_has_both_sides_and_the_players(play):
    for _ in range(MOST_PEOPLE // 30 + 1):
        play.do("add-character", values={"name": "Hand"}, count=30)
    late, pirate = play.add("Late", ANA), play.add("Pirate", hidden=True)
    draft = CampaignDraft(play.campaign, play.dice)
    open_boarding(draft, [*play.party.characters.values(), play["Pirate"]])
    assert {late, pirate} < set(draft.screen.cast.values()) and len(draft.screen.cast) == MOST_PEOPLE


def test_the_page_does_not_grow_with_the_crew_of_a_lost_ship(play):
    play.do("add-character", values={"name": "Hand"}, count=30)
    play.do("add-character", values={"name": "Hand"}, count=30)
    play.script("crew hit", *[6, 6, 3] * 60)
    play.do("battle", card="corsair")
    play.override("A1", "damage.hull", "destroyed")
    play.defaults_until(lambda: play.game.result(play.state))
    play.close()
    page = draw(play.party, "referee", None, 25, play.screen)
    assert play.party.halt.startswith("Kestrel is destroyed.") and len(play.party.halt) < 400
    assert (page.count('name="helper"'), "And 54 more" in page) == (6, True)
    assert page.count('class="card"') < 45


def test_each_weapon_is_used_with_its_own_skill(classic):
    classic.edit("Imre", weapons="rifle, cutlass", skills="Rifle-1, Cutlass-4")
    classic.do("fight", gang={"count": 1})
    imre = classic.state.scene.people["c1"]
    assert (imre.skill, imre.weapon_skills) == (1, {"cutlass": 4})


def test_full_stats_that_were_changed_in_a_fight_reach_the_upp_and_outlast_an_edit(classic):
    classic.do("fight", gang={"count": 1})
    classic.command({"kind": "override", "person": "c2", "stats": "A88"})
    classic.defaults_until(lambda: classic.prompt("referee"))
    classic.order("referee", "finish")
    classic.close()
    classic.edit("Sol", notes="Stronger")
    assert (classic["Sol"].upp, classic["Sol"].body.full) == ("A88888", (10, 8, 8))
