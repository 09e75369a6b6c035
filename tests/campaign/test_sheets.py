import pytest

from driftline.core.errors import DriftlineError, StaleError
from driftline.formats.sectors import read_sector
from driftline.personal.calendar import format_moment
from tests.campaign.play import ANA, BEN, Play, add_worlds

MERTACTOR = "world-1537"


def test_two_people_may_change_different_fields_of_one_sheet(play):
    key, seen = play["Imre"].id, play.sheet(play["Imre"].id)
    play.edit("Imre", ANA, gear="A torch")
    play.harm("Imre", 2)
    play.do("edit", target=key, was=seen, values={"notes": "Owes Cr50"})
    assert (play["Imre"].gear, play["Imre"].notes, play["Imre"].body.points) == ("A torch", "Owes Cr50", 5)


def test_nobody_overwrites_a_field_unawares(play):
    key, seen = play["Imre"].id, play.sheet(play["Imre"].id)
    play.edit("Imre", ANA, gear="A torch")
    with pytest.raises(StaleError, match="Gear: this changed to 'A torch'"):
        play.do("edit", target=key, was=seen, values={"gear": "A rope", "notes": "Kept out too"})
    assert "under 'was'" in play.refusal("edit", target=key, was={}, values={"gear": "A rope"})
    assert (play["Imre"].gear, play["Imre"].notes) == ("A torch", "")


@pytest.mark.parametrize("system", ["play", "classic"])
def test_saving_any_sheet_as_it_stands_changes_nothing(request, system):
    play = request.getfixturevalue(system)
    play.harm("Imre", 9)
    before = play.campaign
    for key in ("campaign", ANA, MERTACTOR, play["Imre"].id, play["Kestrel"].id, play.party.journal[0].id):
        play.do("edit", target=key, was=play.sheet(key), values=play.sheet(key))
    assert play.campaign == before


def test_a_player_keeps_to_their_own_character_and_its_rules(play):
    imre, was = play["Imre"].id, play.sheet(play["Imre"].id)
    assert "no sheet" in play.refusal("edit", BEN, target=imre, was=was, values={"name": "Mine"})
    assert "no sheet" in play.refusal("remove", BEN, target=imre)
    assert "cannot remove" in play.refusal("remove", BEN, target=play["Kestrel"].id)
    assert "Unknown field 'points'" in play.refusal("edit", ANA, target=imre, was=was, values={"points": "7"})
    assert "6, 3 and 1" in play.refusal("edit", ANA, target=imre, was=was, values={"combat": "6"})
    assert "Only the referee" in play.refusal("advance", ANA, span="1 day")
    assert "Only the referee" in play.refusal("write", ANA, text="Psst", hidden=True)


def test_survival_follows_combat_and_a_goal_reached_earns_one_xp(play):
    play.harm("Imre", 2)
    play.edit("Imre", combat=5, goals="Find my brother\nOwn a ship")
    play.edit("Imre", ANA, goals="[x] Find my brother\nOwn a ship")
    assert (play["Imre"].body.points, play["Imre"].body.maximum, play["Imre"].xp) == (7, 9, 1)


def test_an_empty_upp_is_rolled(classic):
    classic.script("UPP", 6, 6, 1, 1, 5, 5)
    classic.add("New", ANA, skills="Jack-o-T-2, Gun Combat (slug, energy) 1")
    assert (classic["New"].upp, classic["New"].body.full) == ("C2A666", (12, 2, 10))
    assert classic["New"].skills == {"Jack-o-T": 2, "Gun Combat (slug, energy)": 1}


@pytest.mark.parametrize(
    ("name", "values", "cause"),
    [
        ("Imre", {"name": " "}, "Name: A name cannot be empty"),
        ("Imre", {"weapons": "shotgn"}, "Weapons: Unknown weapon 'shotgn'. Did you mean 'shotgun'"),
        ("Imre", {"points": "8"}, "Survival now: .* to 7, not 8"),
        ("Imre", {"dying": "60"}, "Only someone Critical"),
        ("Imre", {"credits": "lots"}, "Credits: give a whole number, not 'lots'"),
        ("Imre", {"ship": "hidden-ship-1"}, "Aboard: Unknown value"),
        ("Imre", {"notes": "x" * 10_001}, "at most 10,000 characters"),
        ("Kestrel", {"hydrogen": "21"}, "a number from 0 to 20"),
        ("Kestrel", {"hydrogen": "nan"}, "give a number"),
        ("Kestrel", {"damage_hull": "dented"}, "Hull: Unknown value 'dented'"),
        ("campaign", {"date": "366-1105"}, "days run from 001 to 365"),
        (ANA, {"name": "ben"}, "is taken"),
        (MERTACTOR, {"uwp": "B56"}, "not a UWP"),
        (MERTACTOR, {"planets": "Ember, 19"}, "no orbit 19"),
    ],
)
def test_a_bad_value_is_refused_by_its_field(play, name, values, cause):
    with pytest.raises(DriftlineError, match=cause):
        play.edit(name, **values)


def test_the_campaigns_own_values_can_be_edited(play):
    play.edit("campaign", title="Onward", credits="Cr12,500", date="200-1106 08:30")
    party = play.party
    assert (party.title, party.credits, format_moment(party.now)) == ("Onward", 12_500, "200-1106 08:30")
    play.edit("campaign", gain="-500")
    assert (play.party.credits, play.party.journal[-1].text) == (12_000, "The party spends Cr500.")


def test_a_worlds_planets_can_be_placed_but_not_taken_from_under_a_journey(play):
    play.edit(MERTACTOR, uwp="c100?00-9", planets="Home, 3\nBellows, 6, 90, gas giant")
    world = play.party.worlds[MERTACTOR]
    assert (world.uwp, world.size, world.population, world.gas_giants) == ("C100?00-9", 1, None, 1)
    assert play.party.place.planet == "Home"
    play.do("fly", planet="Bellows", wait=False)
    with pytest.raises(DriftlineError, match="on its way to Bellows"):
        play.edit(MERTACTOR, planets="Home, 3")
    assert "on its way" in play.refusal("remove", target=MERTACTOR)


def test_a_prize_joins_the_party_without_its_crew_or_its_secret(play):
    play.do("add-ship", card="corsair", name="Wake", hidden=True)
    play.add("Captain", hidden=True, ship=play["Wake"].id)
    play.edit("Wake", secret="A bomb in the hold")
    play.do("transfer", target=play["Wake"].id)
    assert ([ship.name for ship in play.party.ships.values()], play["Captain"].ship) == (["Kestrel", "Wake"], "")
    assert play.screen.notes == {play["Wake"].id: "A bomb in the hold"}


def test_the_fallen_are_cleared_from_behind_the_screen_and_nobody_else(play):
    play.do("add-ship", card="corsair", name="Wreck", hidden=True)
    for name in ("Dead", "Survivor"):
        play.add(name, hidden=True, ship=play["Wreck"].id)
    play.edit("Wreck", damage_hull="destroyed")
    for name in ("Dead", "Imre"):
        play.harm(name, 99)
    play.do("clear-fallen")
    assert (list(play.screen.characters), play.screen.ships) == ([play["Survivor"].id], {})
    assert play["Imre"].body.dead


def test_a_removed_players_character_stays(play):
    play.do("remove", target=ANA)
    play.do("add-player", name="Cy")
    assert (play["Imre"].player, list(play.party.players)) == ("", [BEN, "player-3"])
    assert "no longer a player" in play.refusal("write", ANA, text="Hello")


CREW = "Marine Oda Brandt 9A8765, age 30\nRifle-2, Cutlass-1, Medical-1\nCr2,000\nGear: cloth, rifle, a lucky coin"


def test_a_pasted_character_brings_stats_skills_and_arms_and_comes_only_once(classic):
    [name], _ = classic.paste(CREW, player=ANA)
    one = classic[name]
    assert (one.body.full, one.skills["Rifle"], one.credits, one.player) == ((9, 10, 8), 2, 2000, ANA)
    assert (one.weapons, one.armor, one.ship) == (("rifle",), ("cloth",), classic["Kestrel"].id)
    assert classic.paste(CREW) == ([], [f"{name} is here already, and was left as they are."])


def test_micro_ranks_a_pasted_characters_traits_by_their_skills(play):
    [name], _ = play.paste(CREW)
    assert (play[name].traits.combat, play[name].traits.worlds, play[name].body.maximum) == (6, 3, 10)


def test_a_world_imported_again_replaces_the_one_in_its_hex(play):
    worlds = read_sector("Hex\tName\tUWP\n1637\tMille Falcs\tA9A2469-D", "new.tab").worlds
    assert play.bring(add_worlds, worlds) == ["Worlds replaced in their hexes: 1, such as Mille Falcs."]
    assert play.party.worlds["world-1637"].starport == "A"


def test_a_design_is_edited_value_by_value_and_the_ship_keeps_its_damage_and_stores(play):
    play.edit("Kestrel", damage_core="light", **{"ammunition-2": 4})
    design = f"{play['Kestrel'].id}/design"
    play.edit(design, jump=1, weapons="Bottom, sand\nleft laser 20 mw\ntop Homing snap 9", **{"drive.g": "1.5"})
    after = play["Kestrel"].card.design
    assert [weapon.homing for weapon in after.weapons] == [False, False, True]
    assert (after.drive.g, after.weapons[1].rating, after.origins["drive.g"]) == (1.5, "20MW", "house")
    assert (play.ship.stores.ammunition, play.ship.stores.hydrogen, play.ship.damage.core) == ((4, 0, 9), 10, "light")
    play.do("undo")
    assert (play["Kestrel"].card.design.jump, play.ship.stores.hydrogen) == (2, 20)


@pytest.mark.parametrize(
    ("key", "typed", "cause"),
    [
        ("jump", "9", "Jump"),
        ("size", "", "Size"),
        ("dab", "much", "give a number"),
        ("weapons", "laser", "not a weapon"),
        ("weapons", "top laser", "laser"),
        ("drive.kind", "fusion", "needs reaction mass"),
    ],
)
def test_a_design_that_no_card_could_have_is_refused(play, key, typed, cause):
    design = f"{play['Kestrel'].id}/design"
    assert cause in play.refusal("edit", target=design, was=play.sheet(design), values={key: typed})
    assert "no sheet" in play.refusal("edit", ANA, target=design, was={}, values={})


def test_the_referee_gives_a_station_to_one_of_those_aboard(play):
    play.edit(f"{play['Kestrel'].id}/stations", pilot=play["Sol"].id, sensors=play["Imre"].id)
    assert (play["Imre"].stations, play["Sol"].stations) == (("sensors",), ("top-gunner", "pilot"))


def test_the_ablest_of_an_imported_crew_flies_and_ranks_are_kept_apart_from_names():
    play = Play()
    crew = "Army Lt Colonel Ida Roe 777777 Age 30\nRifle-2\nGear: Heavy Ballistic Cloth"
    crew += "\n\nScout Finch 777777 Age 30\nPilot-2"
    assert play.paste(crew)[0] == ["Ida Roe", "Scout Finch"]
    assert (play["Ida Roe"].service, play["Scout Finch"].stations) == ("Army Lt Colonel", ("pilot",))
    assert play["Ida Roe"].armor == ("cloth",)


def test_in_micro_the_helm_is_left_for_someone_better_than_the_unnamed_hands():
    play = Play()
    play.add("Sol", combat=3, starships=1, worlds=6)
    play.add("Imre", combat=3, starships=6, worlds=1)
    assert (play["Sol"].stations, play["Imre"].stations) == (("top-gunner",), ("pilot",))


def test_a_station_that_is_held_is_handed_over_or_refused_by_name(play):
    assert play["Imre"].stations == ("pilot",)
    was = {"stations": play.sheet(play["Sol"].id)["stations"]}
    refusal = play.refusal("edit", BEN, target=play["Sol"].id, was=was, values={"stations": "pilot"})
    assert refusal.startswith("Pilot: Imre holds this station.")
    play.edit("Sol", stations="pilot")
    assert (play["Imre"].stations, play["Sol"].stations) == ((), ("pilot",))
    assert play.told.endswith("Sol takes over from Imre: Pilot.")


def test_two_players_names_must_differ_by_more_than_case(play):
    assert "is taken" in play.refusal("add-player", name="ana")
    assert "is taken" in play.refusal("edit", BEN, target=BEN, was={"name": "Ben"}, values={"name": "ANA"})


def test_a_refusal_about_someone_who_has_gone_shows_no_id(play):
    play.do("remove", target=(key := play["Sol"].id))
    refusals = [play.refusal("harm", target=key, damage="1"), play.refusal("transfer", target=key)]
    refusals += [play.refusal("edit", target=key, was={}, values={}), play.refusal("fight", party=[key])]
    assert not any(key in refusal for refusal in refusals)


@pytest.mark.parametrize("change", [{"current": "115"}, {"upp": "778777"}], ids=["now", "upp"])
def test_changing_a_stat_cures_no_serious_wound(classic, change):
    classic.add("Vey", upp="777777")
    classic.edit("Vey", current="004")
    classic.do("advance", span="3 hours", regardless=True)
    classic.edit("Vey", **change)
    assert (classic["Vey"].body.current, classic["Vey"].body.state) == ((1, 1, 5), "seriously-wounded")
