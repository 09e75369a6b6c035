import pytest

from driftline.catalog.voyages import rulebook
from driftline.core.errors import MalformedError
from driftline.intercept.messages import reports
from driftline.intercept.messages.orders import Move, Override, Surrender
from driftline.intercept.rules.fuel import rating_for
from driftline.intercept.rules.ship import Stance
from driftline.voyage.fuel import conversion
from tests.intercept.scene import AIRLESS, PLANET, Scene, seen, ship

DRY = "hydrogen = 0"
CARDS = """turns = 200
cards.raider = { base = "scout", tons = 100, fuel = { methane = 8, ammonia = 4, converter = 0.15 } }
cards.mother = { base = "far-trader", tons = 200, hangar = 50 }
cards.shuttle = { base = "scout", size = 7, tons = 50, jump = 0, fuel.hydrogen = 60 }
"""


def moon(offers):
    return CARDS + f'bodies = [{{ kind = "moon", name = "Ice", size = 1, offers = "{offers}" }}]'


def carried(more=""):
    return f'{{ card = "shuttle", aboard = "A1"{more and ", " + more} }}'


@pytest.mark.parametrize(("card", "feed"), [("scout", "water"), ("raider", "methane"), ("raider", "ammonia")])
def test_a_landed_ship_is_full_in_the_hours_that_a_voyage_reckons(card, feed):
    scene = Scene(moon(feed), A=ship(card, more=DRY))
    hours = conversion(rulebook().voyage, feed, 20, rating_for(scene.ship("A1").design, feed)).hours
    scene.finish_turn(round(hours * 4) - 1)
    assert scene.ship("A1").stores.hydrogen < 20
    scene.finish_turn()
    assert scene.ship("A1").stores.hydrogen == 20
    assert [told.done for told in scene.told("A", reports.Refuelled)][-2:] == [False, True]


def test_a_tank_fills_in_an_hour_and_the_converter_works_through_it_in_flight():
    scene = Scene(moon("methane"), A=ship("raider", more=DRY))
    scene.finish_turn(3)
    assert (scene.ship("A1").stores.methane, scene.ship("A1").stores.hydrogen) == (6, 5)
    scene.move("A", thrust=(0, 2))
    scene.move("A", thrust=(0, 2))
    scene.move("A", thrust=(0, 1))
    scene.finish_turn()
    assert scene.ship("A1").stores.hydrogen == 10
    assert scene.ship("A1").stores.methane == pytest.approx(6 - 5 / 3)


@pytest.mark.parametrize(("offers", "more"), [("water", ", power = false"), ("methane", ""), ("nothing", "")])
def test_nothing_is_made_without_power_the_right_machine_and_a_source(offers, more):
    scene = Scene(moon(offers), A=ship(more=DRY + more))
    scene.finish_turn(2)
    assert (scene.ship("A1").stores.hydrogen, scene.told("A", reports.Refuelled)) == (0, [])


def test_power_that_is_switched_on_runs_the_machines_from_the_next_turn():
    scene = Scene(moon("water"), A=ship(more=DRY + ", power = false"))
    scene.move("A", stance=Stance())
    scene.finish_turn(2)
    assert scene.ship("A1").stores.hydrogen == 0.25


def test_ammonia_and_methane_share_one_converter_and_the_cracker_runs_beside_it():
    head = CARDS + 'cards.still = { base = "scout", fuel = { water = 5, ammonia = 5, methane = 5, converter = 0.25 } }'
    scene = Scene(head, A=ship("still", more=DRY + ", water = 5, ammonia = 0.25, methane = 3"))
    scene.finish_turn()
    assert (scene.ship("A1").stores.hydrogen, scene.ship("A1").stores.ammonia) == (1.25, 0)


@pytest.mark.parametrize(("vector", "made"), [((0, 0), 0.25), ((1, 0), 0)])
def test_an_icy_belt_gives_water_to_a_ship_at_rest_in_it(vector, made):
    head = 'bodies = [{ kind = "belt", offers = "water", zones = [[[-3, 0], [3, 0]]] }]'
    scene = Scene(head, A=ship(vector=vector, more=DRY))
    scene.finish_turn()
    assert scene.ship("A1").stores.hydrogen == made


@pytest.mark.parametrize(("card", "skimmed"), [("raider", [1.25]), ("scout", [])])
def test_an_ammonia_giant_fills_only_an_ammonia_tank(card, skimmed):
    head = CARDS + 'bodies = [{ kind = "small-gas-giant", earth_masses = 17, offers = "ammonia" }]'
    scene = Scene(head, A=ship(card, at=(4, 0), more=DRY))
    scene.move("A", floating=True)
    scene.finish_turn()
    assert [(told.percent, told.store) for told in scene.told("A", reports.Skimmed)] == [
        (n, "ammonia") for n in skimmed
    ]


def test_a_docked_ship_hands_over_a_tenth_of_its_hull_a_turn_when_told_to():
    scene = Scene(CARDS, A=[ship("shuttle"), ship("raider", more="hydrogen = 12")])
    scene.move("A", dock="A2")
    scene.finish_turn()
    assert scene.ship("A2").stores.hydrogen == 12
    scene.standing("A", hand_over=("A1",))
    scene.finish_turn(3)
    told = [(it.ship, it.percent, it.gave) for it in scene.told("A", reports.HandedOver)]
    assert told == [("A1", 10, True), ("A2", 5, False), ("A1", 6, True), ("A2", 3, False)]


def test_a_station_sells_to_whoever_docks_and_a_customer_has_not_boarded_it():
    scene = Scene(
        CARDS,
        "passive = true",
        {"A": '{ kind = "board" }'},
        A=ship("raider", more=DRY),
        C=ship(at=(9, 9)),
        B=seen("mother", more="sells = true"),
    )
    assert scene.view("A").tracks["T-1"].sells
    scene.move("A", dock="T-1")
    scene.finish_turn()
    assert (scene.ship("A1").stores.hydrogen, scene.ship("B1").stores.hydrogen, scene.state.result) == (20, 0, None)


@pytest.mark.parametrize("carrier", [seen, ship])
def test_a_craft_is_launched_untracked_on_its_carrier_s_square_and_vector(carrier):
    scene = Scene(CARDS, A=[carrier("mother", vector=(1, 0)), carried()], B=ship(at=(9, 9)))
    assert "no craft 'B1'" in scene.refusal("A", Move(launch=("B1",)))
    scene.move("A", thrust=(0, 1), launch=("A2", "A2"))
    scene.finish_turn()
    craft = scene.ship("A2")
    assert (craft.course.at, craft.course.vector, craft.fighting, craft.tracked) == ((1, 1), (1, 1), True, False)
    assert len(scene.view("B").tracks) == (carrier is seen)


def test_docking_takes_a_craft_back_while_there_is_room_and_it_pours_its_fuel_in():
    scene = Scene(CARDS, A=[ship("mother", more=DRY), seen("shuttle"), ship("shuttle")], B=ship(at=(9, 9)))
    scene.standing("A", hand_over=("A2",))
    scene.move("A", dock="A1")
    scene.move("A")
    scene.move("A", dock="A1")
    scene.finish_turn()
    assert [(scene.ship(name).aboard, scene.ship(name).course.docked) for name in ("A2", "A3")] == [
        (True, False),
        (False, True),
    ]
    assert (scene.view("B").tracks, scene.view("B").seen_gone, scene.ship("A1").stores.hydrogen) == ({}, 0, 2.5)


def test_a_starship_goes_aboard_only_if_it_came_out_of_a_hangar():
    head = CARDS + 'cards.dock = { base = "far-trader", hangar = 500 }'
    scene = Scene(head, A=[ship("dock"), '{ card = "raider", aboard = "A1" }', ship("raider")], B=ship(at=(9, 9)))
    scene.move("A", launch=("A2",))
    scene.finish_turn()
    scene.move("A")
    scene.move("A", dock="A1")
    scene.move("A", dock="A1")
    scene.finish_turn()
    assert (scene.ship("A2").aboard, scene.ship("A3").aboard, scene.ship("A3").course.docked) == (True, False, True)


def test_a_craft_aboard_shares_its_carrier_s_fate():
    scene = Scene(CARDS, A=[ship("mother", at=(17, 0), vector=(1, 0)), carried()])
    scene.move("A", launch=("A2",))
    assert scene.ship("A2").record.gone == "escaped"


def test_a_craft_that_is_launched_on_the_ground_has_landed():
    scene = Scene(CARDS + PLANET, A=[ship("mother"), carried()])
    scene.move("A", launch=("A2",))
    scene.finish_turn(2)
    assert scene.ship("A2").course.landed == "sunside"


def test_more_craft_than_a_hangar_holds_are_refused():
    with pytest.raises(MalformedError, match="hangar holds 50 tons, and its craft come to 100"):
        Scene(CARDS, A=[ship("mother"), carried(), carried()])


@pytest.mark.parametrize(
    ("key", "value"), [("damage.crew", "destroyed"), ("record.out", "crippled"), ("damage.thrust", "destroyed")]
)
def test_a_craft_is_out_of_the_fight_with_its_carrier(key, value):
    goals = {"A": '{ kind = "survive", turn = 3 }', "B": '{ kind = "put-out", ship = "A2" }'}
    fleets = {"A": [ship("mother"), carried()], "B": ship(at=(9, 9)), "C": ship(at=(-9, 9))}
    scene = Scene(CARDS, goals=goals, options={"referee": True}, **fleets)
    for each in ((key, value), ("damage.surface", "destroyed")):
        scene.command("referee", Override(target="A1", key=each[0], value=each[1]))
    scene.finish_turn(3)
    assert scene.state.result.winners == ("B",)


def test_a_craft_surrenders_with_its_carrier():
    tail = '[[triggers]]\nwhen = { gone = "A2" }\nmessages = [{ to = ["B"], text = "Taken." }]'
    scene = Scene(CARDS, tail, A=[ship("mother"), carried()], B=ship(at=(9, 9)), C=ship(at=(-9, 9)))
    scene.command("A", Surrender())
    scene.finish_turn()
    assert (scene.ship("A2").record.out, len(scene.view("B").letters)) == ("surrendered", 1)


def test_a_carrier_that_is_out_of_the_fight_takes_no_craft_in():
    scene = Scene(CARDS, options={"referee": True}, A=[ship("mother"), ship("shuttle")], B=ship(at=(9, 9)))
    scene.command("referee", Override(target="A1", key="damage.crew", value="destroyed"))
    scene.move("A", dock="A1")
    scene.finish_turn()
    assert (scene.ship("A2").course.docked, scene.ship("A2").fighting, scene.state.result) == (True, True, None)


def test_a_craft_whose_hull_is_destroyed_in_the_hangar_is_lost_there():
    scene = Scene(CARDS, options={"referee": True}, A=[ship("mother", (4, 4)), carried()], B=ship(at=(9, 9)))
    scene.command("referee", Override(target="A2", key="damage.hull", value="destroyed"))
    assert (scene.ship("A2").record.gone, scene.ship("A2").course.at) == ("destroyed", (4, 4))


def test_a_prize_in_a_hangar_is_still_to_be_played_for():
    points = {"A": '{ kind = "points", landed = 1 }'}
    scene = Scene(CARDS + PLANET, goals=points, A=[ship("mother"), carried("prize = true")], B=ship(at=(12, 12)))
    scene.finish_turn()
    assert scene.state.result is None
    scene.move("A", launch=("A2",))
    scene.finish_turn()
    assert scene.state.result.winners == ("A",)


def test_docking_with_a_seller_meets_a_goal_that_names_it():
    goals = {"A": '{ kind = "board", ship = "B1" }'}
    scene = Scene(CARDS, "passive = true", goals, A=ship("raider"), B=seen("mother", more="sells = true"))
    scene.move("A", dock="T-1")
    scene.finish_turn()
    assert (scene.state.result.winners, scene.view("A").boarded) == (("A",), 0)


@pytest.mark.parametrize("goal", ["", '{ kind = "board" }'])
@pytest.mark.parametrize("sells", [True, False])
def test_a_passive_side_that_only_sells_need_not_be_beaten(goal, sells):
    fleets = {"A": ship(), "B": ship(at=(17, 9), vector=(9, 0)), "C": ship("mother", more="sells = true" * sells)}
    scene = Scene(CARDS, "passive = true", {"A": goal}, **fleets)
    scene.finish_turn()
    assert (scene.state.result and scene.state.result.reason) == ("Side B left the field to Side A." if sells else None)


def test_a_craft_that_goes_aboard_parts_from_the_ship_that_it_was_docked_with():
    scene = Scene(CARDS, A=[ship("mother"), ship("shuttle"), ship("raider")], B=ship(at=(9, 9)))
    for partner, docked in (("A3", True), ("A1", False)):
        scene.move("A")
        scene.move("A", dock=partner)
        scene.finish_turn()
        assert (scene.ship("A3").course.docked, bool(scene.state.docked)) == (docked, docked)


def test_a_craft_that_came_down_in_a_crash_has_not_landed_safely():
    goals = {"A": '{ kind = "land" }'}
    scene = Scene(CARDS + AIRLESS, goals=goals, A=[ship("mother", (0, 1)), carried()], B=ship(at=(15, 15)))
    scene.finish_turn()
    scene.move("A", launch=("A2",))
    scene.finish_turn()
    assert (scene.ship("A2").course.landed, scene.ship("A2").record.crashed, scene.state.result) == (
        "darkside",
        True,
        None,
    )
