"""Routes of several jumps, and jumps that go wrong."""

import pytest
from msgspec.structs import replace

from driftline.campaign.party import places
from driftline.campaign.travel import fuel, misjumps, routes
from driftline.formats.sector_sets import read_sectors
from driftline.personal.calendar import DAY
from driftline.web.rooms.campaign.page import draw
from tests.campaign.play import ANA, CARDS, Play, add_worlds

# In a line to the north of Mertactor: a poor port, a gas giant, nothing, and a good port.
NORTH = b"""Hex\tName\tUWP\tPBG
1535\tDepot\tD400200-6\t100
1533\tBellows\tX400000-0\t001
1532\tCinder\tX400000-0\t000
1531\tHaven\tA400700-B\t100
"""


def chart(play, *files):
    named = [(f"file{number}", data) for number, data in enumerate(files)]
    return play.bring(add_worlds, read_sectors(named, known=play.party.worlds.values()).worlds)


def northward(**design):
    """The scout has jump-2, scoops and a purifier, unless its design or its fuel is given."""
    card = CARDS["scout"]
    tanks = replace(card.design.fuel, **design.pop("fuel", {}))
    play = Play(cards={**CARDS, "scout": replace(card, design=replace(card.design, fuel=tanks, **design))})
    chart(play, NORTH)
    return play


def where(play):
    return places.whereabouts(play.party)


def pages(play):
    return draw(play.party, "referee", None, 9, play.screen), draw(play.party, ANA, None, 9, None)


def test_a_route_is_flown_to_its_end_refuelling_at_its_stops_and_is_taken_back_whole():
    play = northward()
    play.do("route", world="Haven")
    assert (where(play), play.party.journey, play.party.halt, play.passed // DAY) == ("at Haven", None, "", 22)
    assert "takes on unpurified fuel" in play.told and "of hydrogen at Bellows gas giant" in play.told
    play.do("undo")
    assert (where(play), play.passed, play.ship.stores.hydrogen) == ("at Mertactor", 0, 20)


def test_a_route_can_rest_at_each_stop_and_be_given_up_there():
    play = northward()
    play.do("route", world="Haven", wait=False)
    play.do("advance", until="stop")
    assert (where(play), places.port_here(play.party), play.ship.stores.hydrogen) == ("at Depot", "D", 0)
    assert all("2 more jumps" in page for page in pages(play))
    play.do("refuel", method="port")
    play.wait("3 days")
    assert (where(play), play.ship.stores.hydrogen) == ("at Depot", 20)
    play.do("advance", until="stop")
    assert "route" in play.refusal("remove", target="world-1531")
    play.do("abandon")
    assert (where(play), play.party.journey) == ("at Bellows gas giant", None)
    play.do("undo")
    play.do("advance", until="arrived")
    assert where(play) == "at Haven"


def test_a_ship_with_no_fuel_to_take_on_jumps_on_from_the_limit():
    play = northward(fuel={"hydrogen": 60})
    play.do("route", world="Haven", aim="cheapest", fuel="refined")
    assert where(play) == "at Haven" and "at the jump limit of Depot" in play.told
    assert "arrives at Depot" not in play.told


def test_a_route_stops_for_damage_and_goes_on_after_the_repair():
    play = northward()
    play.do("route", world="Haven", wait=False)
    play.do("advance", until="stop")
    play.edit("Kestrel", damage_core="critical")
    play.do("advance", until="arrived")
    assert (where(play), "critically damaged" in play.party.halt) == ("at Depot", True)
    play.do("repair")
    play.do("advance", until="arrived")
    assert where(play) == "at Haven"


def test_a_route_fills_every_ship_in_company_before_it_leaves():
    play = northward()
    play.do("add-ship", card="corsair", name="Prize")
    play.edit("Prize", hydrogen=0)
    play.do("route", world="Bellows")
    assert (where(play), play.told.count("Prize takes on"), play.told.count("Kestrel takes on")) == ("at Bellows", 2, 1)


@pytest.mark.parametrize(
    ("design", "asked", "cause"),
    [
        ({"fuel": {"scoops": False}}, {}, "fuel is the cause"),
        ({}, {"fuel": "refined"}, "fuel is the cause"),
        ({"jump": 1}, {}, "range is the cause"),
        ({}, {"avoid": ["Depot"]}, "avoided"),
        ({}, {"world": "Larkhaven"}, "another sector"),
        ({}, {"world": "Mertactor"}, "already"),
        ({"jump": 0}, {}, "no jump drive"),
    ],
)
def test_no_route_is_refused_with_its_cause(design, asked, cause):
    assert cause in northward(**design).refusal("route", **{"world": "Haven"} | asked)


def test_metadata_joins_a_sector_that_the_campaign_has_to_a_new_one(play):
    assert chart(play, b"<Sector><Name>Home</Name><X>0</X><Y>0</Y></Sector>") == []
    chart(play, b"# Rim\n# 0,1\nBrink 1502 A400700-B 100\n")
    chart(play, b"Halfway 1540 A400700-B 100\nStep 1539 A400700-B 100")
    play.do("route", world="Brink")
    assert (play.party.place.world, play.told.count("jumps, on")) == ("world-Rim-1502", 3)


def rash(play, *dice, lots=()):
    """From inside the limit, with hands of skill 1: 11 is clean, and 8 arrives."""
    play.script("risky jump", *dice)
    play.script("lots for misjump", *lots)
    play.do("jump", world="Mille Falcs", at_once=True)


def test_a_safe_jump_is_not_rolled(play):
    play.script("risky jump", 1, 1)
    play.do("jump", world="Mille Falcs")
    assert (where(play), play.dice.faces["risky jump"]) == ("at Mille Falcs", [1, 1])


def test_unpurified_fuel_shows_its_odds_first_and_stops_a_route_in_jump_space():
    play = northward(fuel={"purifier": None})
    play.do("route", world="Bellows", wait=False)
    play.do("advance", until="stop")
    assert all("−2 unpurified fuel" in page and "Exactly 5/6" in page for page in pages(play))
    play.do("advance", until="arrived")
    assert (play.party.journey.in_jump, "risky jump" in play.party.halt) == (True, True)
    play.do("advance", until="arrived")
    assert (where(play), play.ship.damage.core) == ("at Bellows", "none")


def test_a_rough_jump_arrives_days_out_with_a_light_core_hit(play):
    rash(play, 4, 4, lots=[5])
    play.do("advance", until="arrived")
    assert (play.passed, play.ship.damage.core, "5 days from Mille Falcs" in play.party.halt) == (
        7 * DAY,
        "light",
        True,
    )
    assert "must reach" in play.refusal("abandon")
    play.do("advance", until="arrived")
    assert (play.passed, where(play)) == (12 * DAY, "at Mille Falcs")


def test_a_misjump_may_end_at_another_world():
    rash(play := northward(), 1, 1, lots=[1, 2, 3, 1])
    play.do("advance", until="arrived")
    play.do("advance", until="arrived")
    assert (where(play), "misjumps 6 parsecs north" in play.told) == ("at Haven", True)


def test_from_an_empty_hex_only_a_jump_leads_on():
    rash(play := northward(), 1, 1, lots=[1, 1, 3, 1])
    play.do("advance", until="arrived")
    assert (where(play), play.party.journey) == ("in deep space, at 1534", None)
    assert all("fuel for a jump to Bellows or Depot" in page for page in pages(play))
    assert "no planets" in play.refusal("fly", planet="Mertactor")
    play.script("risky jump", *[6] * 4)
    play.do("route", world="Haven")
    for _ in range(2):
        play.do("advance", until="arrived")
    assert where(play) == "at Haven"


def test_a_party_out_of_all_reach_is_told_what_the_referee_can_do(play):
    rash(play, 1, 1, lots=[1, 6, 6, 4])
    play.do("advance", until="arrived")
    assert (where(play), "a rescue" in misjumps.way_on(play.party)) == (
        "in deep space, beyond the edge of the chart",
        True,
    )
    play.do("battle", card="corsair")
    play.command("end")
    play.close()
    play.do("put", world="Mertactor")
    assert where(play) == "at Mertactor"


def test_the_players_cannot_tell_how_a_jump_will_end_nor_that_it_was_overruled():
    lucky, doomed = Play(), Play()
    rash(lucky, 6, 6)
    rash(doomed, 1, 1)
    assert lucky.party == doomed.party and "misjumps 9 parsecs" in pages(doomed)[0]
    doomed.do("overrule", outcome="clean")
    doomed.do("undo")
    assert doomed.screen.jump.fate.outcome == "misjump"
    doomed.do("overrule", outcome="clean")
    for play in (lucky, doomed):
        play.do("advance", until="arrived")
    assert lucky.party == doomed.party and where(doomed) == "at Mille Falcs"
    assert "not in a risky jump" in doomed.refusal("overrule", outcome="rough")


def test_taking_back_the_end_of_a_misjump_brings_its_fate_back(play):
    rash(play, 1, 1)
    play.do("advance", until="arrived")
    play.do("undo")
    assert (play.party.journey.in_jump, play.ship.damage.core, play.screen.jump.fate.parsecs) == (True, "none", 9)


def test_the_engineers_player_types_the_roll_and_no_other(play):
    play.add("Imre", ANA, stations="engineer", combat=1, starships=6, worlds=3)
    play.edit(ANA, real_dice="yes")
    rash(play)
    assert (play.party.wanted.role, play.party.wanted.label) == (ANA, "Kestrel: risky jump")
    play.do("roll", ANA, key=play.party.wanted.key, faces=[3, 3])
    assert (play.party.wanted, play.screen.jump.fate.outcome) == (None, "rough")


def test_a_system_is_dry_if_neither_its_port_nor_its_wilderness_can_fill_the_ship():
    scout, bare = northward().party, northward(fuel={"scoops": False, "cracker": None, "converter": None}).party
    dry = {
        name: [bool(fuel.why_dry(party, places.world_named(party, name))) for party in (scout, bare)]
        for name in ("Depot", "Bellows")
    }
    assert dry == {"Depot": [False, False], "Bellows": [False, True]}


def roll_for(play, takes):
    imre = play["Imre"].id
    play.do("call", trial={"what": "Study", "takes": takes}, who=[imre])
    play.do("throw", ANA, call=list(play.party.calls)[-1], character=imre)


def test_a_jump_goes_wrong_although_a_players_roll_ends_its_week(play):
    rash(play, 4, 4, lots=[5])
    roll_for(play, "8 days")
    assert (play.ship.damage.core, "gone wrong" in play.party.halt, play.screen.jump) == ("light", True, None)
    play.do("undo")
    assert play.screen.jump.fate.outcome == "rough"


def test_a_risky_jump_that_begins_in_a_players_roll_keeps_its_fate_behind_the_screen(play):
    play.do("write", text="A secret", hidden=True)
    play.script("risky jump", 4, 4)
    play.do("jump", world="Mille Falcs", at_once=True, wait=False)
    roll_for(play, "1 hour")
    assert play.screen.jump.fate.outcome == "rough"
    assert [entry.text[:8] for entry in play.screen.journal] == ["A secret", "The jump"]
    assert "Light hit" not in play.told


def test_a_route_is_said_to_be_risky_when_dregs_of_bad_fuel_make_it_so():
    play = northward()
    play.edit("Kestrel", hydrogen=5, unpurified="yes")
    end = play.party.worlds[places.world_named(play.party, "Mille Falcs")]
    quoted = routes.routes_to(play.party, end, "refined", ())["best"]
    play.do("route", world="Mille Falcs", fuel="refined")
    assert (quoted.risky_jumps, quoted.stops[-1].on_unpurified, "risky jump" in play.party.halt) == (1, True, True)
