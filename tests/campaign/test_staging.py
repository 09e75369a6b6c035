"""Moons and belts, and battles that are staged where the party is."""

import pytest
from msgspec import to_builtins

from driftline.campaign.party import places, systems
from driftline.campaign.scenes.battles import scenario_for
from driftline.campaign.scenes.casting import cast_in
from driftline.campaign.state.actions import Battle
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.travel import fuel
from driftline.catalog.campaigns import new_campaign
from driftline.catalog.library import Library
from driftline.core.errors import DriftlineError
from driftline.core.jsonable import to_json
from driftline.formats.scenario_file import scenario_file
from driftline.intercept.rules.courses import can_recover
from driftline.intercept.rules.grid import distance
from driftline.personal.calendar import HOUR
from tests.campaign.play import ANA
from tests.campaign.test_scenes import battle, end

HERE = "world-1537"
PLANETS = "Home, 3\nGravel, 5, 40, belt\nBellows, 6, 90, gas giant, hydrogen"
MOONS = "Sleet, moon of Bellows, water\nReek, moon of Bellows, methane\nHalo, ring of Bellows, water"


@pytest.fixture
def moons(play):
    play.edit(HERE, planets=PLANETS, satellites=MOONS)
    return play


def go(play, name):
    play.do("put", world=HERE, planet=name)


def read(text):
    return Library().read_scenario(text, "scene.toml")


def test_a_system_that_nobody_has_edited_has_the_belts_of_its_line_and_moons_at_each_giant():
    party = new_campaign("Test").party
    for key, world in party.worlds.items():
        found = systems.places_in(party, key).values()
        kinds = [systems.kind_of(party, place) for place in found]
        assert (kinds.count("gas giant"), kinds.count("belt")) == (world.gas_giants, world.belts + (world.size == 0))
        assert {place.planet for place in found if place.moon} >= set(systems.system_of(party, key).giants)


@pytest.mark.parametrize(
    ("name", "methods"),
    [
        ("Sleet", ["water"]),
        ("Halo", ["water"]),
        ("Gravel", ["water"]),
        ("Reek", []),
        ("Bellows", ["skimming", "hovering"]),
    ],
)
def test_a_ship_refuels_on_what_a_place_offers_and_it_can_use(moons, name, methods):
    moons.edit("Kestrel", hydrogen=0)
    go(moons, name)
    assert [supply.method for supply in fuel.supplies(moons.party, moons["Kestrel"])] == methods


def test_a_moon_is_a_short_flight_from_its_planet_and_a_trip_from_any_other(moons):
    moons.edit("Kestrel", hydrogen=0)
    moons.do("fly", planet="Reek")
    assert places.whereabouts(moons.party) == "at Reek, a moon of Bellows, in the Mertactor system"
    assert fuel.sources_elsewhere(moons.party, moons["Kestrel"])[0].planet == "Bellows"
    arrived = moons.passed
    moons.do("fly", planet="Sleet")
    assert 0 < moons.passed - arrived < 3 * HOUR < arrived
    moons.do("refuel", method="water")
    assert moons.ship.stores.hydrogen == 20
    moons.do("jump", world="Mille Falcs")
    assert moons.party.place.name == "Mille Falcs"


def test_moons_follow_a_renamed_planet_and_the_party_leaves_a_moon_that_is_deleted(moons):
    go(moons, "Sleet")
    moons.edit(HERE, planets=PLANETS.replace("Bellows", "Jove"))
    assert (moons.party.place.planet, moons.party.place.moon) == ("Jove", "Sleet")
    moons.edit(HERE, satellites="")
    assert (moons.party.place.planet, moons.party.place.moon) == ("Jove", "")


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"satellites": "Sleet"}, "is not a moon or a ring"),
        ({"satellites": "Sleet, moon of Belows"}, "Bellows"),
        ({"satellites": "Home, moon of Bellows"}, "Two things in the system are called 'Home'"),
        ({"satellites": "Halo, ring of Bellows, methane"}, "Halo: .*fuel"),
        ({"satellites": "Pip, moon of Gravel"}, "is a belt"),
        ({"planets": "Home, 3, 0, hydrogen"}, "Home: .*fuel"),
    ],
)
def test_a_system_that_cannot_be_is_refused_with_its_cause(moons, values, cause):
    with pytest.raises(DriftlineError, match=cause):
        moons.edit(HERE, **values)


def test_a_battle_at_a_moon_has_its_planet_and_sisters_and_the_ship_on_the_ground_with_its_fuel(moons):
    moons.edit("Kestrel", hydrogen=3)
    go(moons, "Sleet")
    ours, theirs = battle(moons)
    space = moons.state.space
    assert [(body.name, body.offers) for body in space.bodies] == [
        ("Sleet", "water"),
        ("Bellows", None),
        ("Reek", "methane"),
    ]
    assert [debris.name for debris in space.debris] == ["Halo"]
    assert (ours.course.at, ours.course.landed, ours.stores.hydrogen) == (space.bodies[0].at, "sunside", 3)
    assert theirs.course.at[1] > ours.course.at[1]


def test_only_solid_ground_can_be_stood_on(moons):
    go(moons, "Bellows")
    assert "no ground under it" in moons.refusal("battle", card="corsair", grounded=True)


def test_a_ship_on_its_run_out_has_the_square_and_vector_of_its_burn(play):
    """Mertactor's limit is 62 squares out, and the scout has burnt at 2G for half of the run."""
    play.do("jump", world="Mille Falcs", wait=False)
    play.wait(f"{play.party.journey.stages[0].seconds // 2} s")
    ours, theirs = battle(play)
    assert (play.state.space.scale, ours.course.at, ours.course.vector) == ("normal", (0, 24), (0, 6))
    assert (ours.course.facing, theirs.course.vector) == ("n", (0, 6))


@pytest.mark.parametrize(
    ("start", "to"), [("Home", None), ("Sleet", None), ("Gravel", None), ("Sleet", "Reek"), ("Halo", "Bellows")]
)
def test_a_battle_can_be_flown_from_any_moment_of_a_run(moons, start, to):
    go(moons, start)
    if to:
        moons.do("fly", planet=to, wait=False)
    else:
        moons.do("jump", world=HERE, planet="Bellows" if start != "Sleet" else "Home", wait=False)
    while journey := moons.party.journey:
        if not journey.in_jump:
            before = moons.campaign
            for ship in battle(moons, opening="face-to-face"):
                assert can_recover(moons.state.space, ship.course.at, ship.course.vector, int(ship.design.drive.g))
            moons.campaign = before
        moons.wait(f"{journey.stages[0].seconds // 4 + 1} s")


def test_ice_that_is_loaded_in_a_battle_comes_back_to_the_tanks(play):
    play.edit(f"{play['Kestrel'].id}/design", **{"fuel.water": 10})
    play.edit("Kestrel", water=4)
    assert battle(play)[0].stores.water == 4
    play.override("A1", "stores.water", 9)
    end(play)
    assert (play.ship.feed, play.ship.stores.water) == ({"water": 9}, 0)


def test_the_party_takes_a_side_of_a_saved_scenario_as_its_ships_now_are(play):
    play.edit("Kestrel", damage_hull="light")
    play.do("battle", written=Library().setup("convoy"), scenario="convoy", side="B", player="cadet")
    ours = play.state.ships["B1"]
    assert (ours.name, ours.design.name, ours.damage.hull, play.party.scene.seats[ANA]) == (
        "Kestrel",
        "scout",
        "light",
        "B",
    )
    play.defaults_until(lambda: play.state.turn == 2)
    play.override("C1", "damage.core", "severe")
    end(play)
    assert [ship.name for ship in play.screen.ships.values()] == [
        "Steadfast",
        "Fair Bargain",
        "Long Credit",
        "Black Tithe",
    ]
    assert play["Black Tithe"].condition.damage.core == "severe"
    assert "Black Tithe" not in to_json(play.party).decode()


def test_ships_that_a_scenario_has_no_place_for_start_beside_the_first(play):
    play.do("add-ship", card="free-trader", name="Mule")
    play.do("add-ship", card="corsair", name="Wake", hidden=True)
    play.do("battle", written=Library().setup("traders-quarrel"), ships=[play["Wake"].id])
    assert {key: ship.name for key, ship in play.state.ships.items()} == {"A1": "Kestrel", "A2": "Mule", "B1": "Wake"}
    assert len(play.screen.ships) == 1


def test_a_staged_scene_goes_through_its_file_and_keeps_what_the_referee_changed(moons):
    moons.edit(f"{moons['Kestrel'].id}/design", dab=25)
    go(moons, "Sleet")
    draft, action = CampaignDraft(moons.campaign, moons.dice, moons.cards), Battle(card="corsair", name="Wake")
    text = scenario_file(cast_in(draft, scenario_for(draft, action), action).setup, moons.cards)
    assert not moons.screen.ships
    changed = text.replace('card = "corsair"', 'card = "far-trader"').replace("turns = 60", "turns = 9")
    moons.do("battle", written=read(changed), text=changed, crew={"count": 1})
    ours, theirs = moons.state.ships.values()
    assert (ours.design.dab, ours.crew.pilot, distance(ours.course.at, theirs.course.at)) == (25, 3, 8)
    assert (moons["Wake"].card.design.name, moons["Pirate"].ship) == ("far-trader", moons["Wake"].id)
    assert moons.state.setup.scenario.turns == 9


def test_a_ship_that_the_referee_adds_in_mid_battle_is_kept_behind_the_screen_as_the_battle_left_it(play):
    battle(play)
    play.defaults_until(lambda: play.state.turn == 2)
    card = to_builtins(play.cards["far-trader"])
    play.command({"kind": "add-ship", "side": "B", "card": card, "name": "Latecomer", "at": [20, 20]})
    play.defaults_until(lambda: "B2" in play.state.ships)
    play.override("B2", "damage.thrust", "severe")
    end(play)
    late = play["Latecomer"]
    assert (late.id in play.screen.ships, late.card.design.name, late.condition.damage.thrust) == (
        True,
        "far-trader",
        "severe",
    )
    assert "Latecomer" not in to_json(play.party).decode()


def test_goals_that_named_the_ship_whose_place_the_party_took_name_the_partys(play):
    text = """
    sides.A = { goals = [{ kind = "escape", ship = "Tern" }], ships = [{ card = "yacht", name = "Tern", at = [0, 0] }] }
    sides.B = { ships = [{ card = "corsair", at = [9, 9] }] }
    """
    play.do("battle", written=read(text), text=text)
    assert (play.state.ships["A1"].name, play.state.setup.scenario.sides["A"].goals[0].ship) == ("Kestrel", "A1")
