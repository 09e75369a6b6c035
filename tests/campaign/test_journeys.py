import pytest
from msgspec.structs import replace

from driftline.campaign.party import places
from driftline.campaign.travel import fuel, journeys
from driftline.personal.calendar import DAY, HOUR, MINUTE
from tests.campaign.play import CARDS, Play

GIANT = "Mille Falcs gas giant"
# At 2G: 625,000 km flat out from size 5, and 1,125,000 km to rest at size 9.
RUN_OUT, RUN_IN = 132 * MINUTE, 250 * MINUTE


def refitted(**fuel):
    card = CARDS["scout"]
    return Play(cards={"scout": replace(card, design=replace(card.design, fuel=replace(card.design.fuel, **fuel)))})


def test_a_jump_spends_its_week_and_its_fuel_and_arrives(play):
    play.do("jump", world="Mille Falcs")
    assert (play.passed, play.ship.stores.hydrogen) == (RUN_OUT + 7 * DAY + RUN_IN, 10)
    assert (places.whereabouts(play.party), play.party.journey) == ("at Mille Falcs", None)


def test_the_fuel_is_spent_only_on_entering_jump_space_which_nothing_leaves(play):
    play.do("jump", world="1637", wait=False)
    play.do("advance", until="stage")
    assert (places.whereabouts(play.party), play.ship.stores.hydrogen) == ("at the jump limit of Mertactor", 20)
    play.wait("1 day")
    assert (places.whereabouts(play.party), play.ship.stores.hydrogen) == ("in jump space, bound for Mille Falcs", 10)
    assert "jump space" in play.refusal("abandon")
    assert "jump space" in play.refusal("battle", card="corsair")


def test_a_jump_within_a_system_takes_five_percent(play):
    play.do("jump", world="Mertactor", planet="Ember")
    assert (play.party.place.planet, play.ship.stores.hydrogen) == ("Ember", 15)


@pytest.mark.parametrize(
    ("sheet", "world", "cause"),
    [
        ({"hydrogen": 9}, "Mille Falcs", "has 9% of hydrogen, and the jump needs 10%"),
        ({}, "Far Lantern", "5 parsecs, and Kestrel has jump-2"),
        ({}, "Larkhaven", "another sector"),
        ({}, "Mertactor", "already"),
        ({}, "Mile Falcs", "Did you mean 'Mille Falcs'?"),
        ({"damage_core": "critical"}, "Mille Falcs", "critically damaged"),
        ({"damage_thrust": "critical"}, "Mille Falcs", "cannot thrust"),
        ({"left_at": "the yard"}, "Mille Falcs", "no ship"),
    ],
)
def test_a_jump_that_cannot_be_made_is_refused(play, sheet, world, cause):
    play.edit("Kestrel", **sheet)
    assert cause in play.refusal("jump", world=world)


def test_every_ship_in_company_jumps_on_its_own_fuel(play):
    play.do("add-ship", card="system-defence-boat", name="Prize")
    assert "Prize has no jump drive" in play.refusal("jump", world="Mille Falcs")
    play.edit("Prize", card="far-trader")
    play.do("jump", world="Mille Falcs")
    assert [ship.condition.stores.hydrogen for ship in play.party.ships.values()] == [10, 0]


def test_a_damaged_drive_holds_the_journey_up_until_it_is_repaired(play):
    play.do("jump", world="Mille Falcs", wait=False)
    play.wait("1 hour")
    play.edit("Kestrel", damage_thrust="critical")
    play.do("advance", until="arrived")
    assert (play.passed, "cannot thrust" in play.party.halt) == (HOUR, True)
    play.do("repair", wait=False)
    play.do("advance", until="arrived")
    assert (play.passed, play.party.place.planet) == (9 * HOUR + RUN_OUT + 7 * DAY + RUN_IN, "Mille Falcs")


def test_a_planned_route_is_flown_turn_by_turn_and_its_heat_lands_on_the_card(play):
    route = journeys.routes_to(play.party, places.place_at(play.party, "Mertactor", "Ember"))[-1]
    play.script("heat", *[1, 1, 4, 4] * 9)
    play.script("jury-rig", *[1] * 40)
    play.do("fly", planet="Ember", path=[list(square) for square in route.path[1:]], wait=False)
    play.do("advance", until="turn")
    assert (play.passed, play.party.place.adrift.start) == (12 * HOUR, route.path[1])
    play.do("advance", until="arrived")
    assert (play.passed, play.party.place.planet) == (route.turns * 12 * HOUR, "Ember")
    assert play.ship.damage.hull != "none"


def test_a_trip_that_is_given_up_goes_on_from_where_it_stopped(play):
    play.do("fly", planet="Mertactor 5", wait=False)
    play.wait("1 day")
    play.do("abandon")
    assert places.whereabouts(play.party) == "between the planets of Mertactor"
    play.do("fly", planet="Mertactor")
    assert (places.whereabouts(play.party), play.party.place.adrift) == ("at Mertactor", None)


def test_turning_back_takes_as_long_as_the_way_out(play):
    play.do("jump", world="Mille Falcs", wait=False)
    play.wait("1 hour")
    play.do("abandon")
    play.do("advance", until="arrived")
    assert (play.passed, places.whereabouts(play.party), play.ship.stores.hydrogen) == (2 * HOUR, "at Mertactor", 20)


def test_a_route_beyond_the_ships_thrust_is_refused(play):
    assert "needs 23G" in play.refusal("fly", planet="Ember", path=[[-7, 0], [-7, 0]])


def test_skimmed_fuel_is_ready_only_when_it_has_been_purified(play):
    play.do("jump", world="Mille Falcs", planet=GIANT)
    arrived, hover = play.party.now, {it.method: it for it in fuel.supplies(play.party, play["Kestrel"])}["hovering"]
    assert (hover.seconds, hover.ready) == (2 * HOUR, 5 * HOUR)
    play.do("refuel", method="hovering", wait=False)
    play.wait("3 hours")
    assert (play.ship.stores.hydrogen, play.timers[0]) == (10, ("fuel conversion", 2 * HOUR))
    play.do("advance", until="fuelled")
    assert (play.ship.stores.hydrogen, play.party.now - arrived) == (20, 5 * HOUR)
    assert play.refusal("refuel", method="hovering") == "Kestrel has a full tank."


def test_taking_a_move_back_never_sets_a_removed_ship_refuelling(play):
    play.edit("Kestrel", hydrogen=0)
    play.do("refuel", method="water", wait=False)
    play.do("remove", target=play["Kestrel"].id)
    play.do("undo")
    assert play.party.journey is None


def test_only_what_is_here_can_be_used(play):
    def methods():
        return [supply.method for supply in fuel.supplies(play.party, play["Kestrel"])]

    play.edit("Kestrel", hydrogen=0)
    assert methods() == ["port", "port-unpurified", "water"]
    play.do("put", world="Far Lantern")
    assert methods() == []
    play.do("put", world="Mille Falcs", planet=GIANT)
    assert {"skimming", "hovering"} <= set(methods()) and "water" not in methods()


def test_stored_water_is_cracked_under_way_and_the_jump_waits_for_it():
    play = refitted(water=10)
    play.do("refuel", method="load-water")
    play.edit("Kestrel", hydrogen=8)
    play.do("refuel", method="convert-water", wait=False)
    assert (play.ship.feed, play.ship.batch.percent) == ({"water": 2}, 12)
    play.do("jump", world="Mille Falcs")
    # With most of its water gone it is lighter, and runs in sooner.
    assert (play.passed, play.ship.stores.hydrogen) == (13 * HOUR + 7 * DAY + RUN_IN - 12 * MINUTE, 10)


def test_every_ship_in_company_rolls_for_heat(play):
    play.do("add-ship", card="scout", name="Merlin")
    play.script("heat", *[1, 1, 4, 4] * 18)
    play.script("jury-rig", *[1] * 40)
    route = journeys.routes_to(play.party, places.place_at(play.party, "Mertactor", "Ember"))[-1]
    play.do("fly", planet="Ember", path=[list(square) for square in route.path[1:]])
    assert play["Merlin"].condition.damage.hull == play.ship.damage.hull != "none"


def test_a_jump_into_another_sector_takes_the_distance_that_the_referee_gives(play):
    assert "Give it in parsecs" in play.refusal("jump", world="Larkhaven")
    assert "has jump-2" in play.refusal("jump", world="Larkhaven", parsecs=3)
    play.do("jump", world="Larkhaven", parsecs=2)
    assert (play.party.place.planet, play.ship.stores.hydrogen) == ("Larkhaven", 0)


def test_a_ship_that_cannot_thrust_holds_up_a_route_until_it_is_left_behind(play):
    play.do("add-ship", card="corsair", name="Prize")
    play.edit("Sol", ship=play["Prize"].id, stations="pilot")
    play.do("fly", planet="Ember", wait=False)
    play.edit("Prize", damage_thrust="destroyed")
    play.do("advance", until="arrived")
    assert (play.passed, "Prize cannot thrust" in play.party.halt) == (0, True)
    assert journeys.stragglers(play.party) == [play["Prize"]]
    play.do("leave-behind", ship=play["Prize"].id)
    assert (play["Prize"].left_at, play["Sol"].ship) == ("Mertactor", play["Kestrel"].id)
    assert "only ship" in play.refusal("leave-behind", ship=play["Kestrel"].id)
    play.do("advance", until="turn")
    assert play.passed
    play.do("undo")
    play.do("undo")
    assert (play["Prize"].left_at, play["Sol"].ship, play["Sol"].stations) == ("", play["Prize"].id, ("pilot",))
