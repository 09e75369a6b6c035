from fractions import Fraction

import pytest

from driftline.core.dice import ScriptedDice
from driftline.core.errors import IllegalError
from driftline.intercept.rules.design import Fuel
from driftline.voyage.fuel import UNPURIFIED
from driftline.voyage.refuelling import Passes, dry_ship, refuel, refuelling
from tests.voyage.trips import BOOK, LIBRARY, ship


def dry(card="scout", **fuel):
    return dry_ship(BOOK, LIBRARY.card(card), Fuel(**fuel))


def ways(ship, need=None):
    return {way.method: way for way in refuelling(BOOK, ship, need).ways}


def test_one_pass_gathers_speed_times_brake_times_five_percent():
    skimming = ways(dry())["skimming"]
    assert (skimming.passes, skimming.hours, skimming.risk, skimming.mass) == (Passes(1, 2, 2), 0.25, 0, 20)


def test_hovering_gathers_five_percent_an_hour():
    assert ways(dry())["hovering"].hours == 4


def test_a_blunt_hull_chooses_between_one_hard_pass_and_several_gentle_ones():
    found = ways(dry("corsair"))
    assert (found["gentle-skimming"].passes, found["gentle-skimming"].risk) == (Passes(4, 1, 1), 0)
    # At DAM 3 a die of 3 is Light. The Pilot's 216 rolls, from Very Good to Bad, each pick that die their own way.
    hurts = {16: 0, 97: Fraction(8, 27), 80: Fraction(4, 9), 22: Fraction(2, 3), 1: Fraction(8, 9)}
    assert found["skimming"].risk == sum(Fraction(rolls, 216) * chance for rolls, chance in hurts.items())


def test_without_a_tank_a_ship_stays_until_it_has_converted_everything():
    water = ways(dry(cracker=1))["water"]
    assert (water.hours, water.ready_hours, water.feed_percent, water.mass) == (20, 20, pytest.approx(40 / 3), 20)


def test_a_tank_fills_in_an_hour_and_is_heavy_until_converted():
    found = ways(dry(converter=2, methane=10, ammonia=5), 15)
    assert (found["methane"].hours, found["methane"].ready_hours, found["methane"].mass) == (1, 30, 50)
    # Two thirds of the ammonia fit in the tank. The rest is converted on the spot.
    assert (found["ammonia"].hours, found["ammonia"].mass) == pytest.approx((10, 55))
    assert found["skimming-ammonia"].passes == Passes(2, 1, 1)


def test_a_purifier_takes_time_and_without_one_there_is_a_warning():
    assert ways(dry(purifier=0.5))["skimming"].ready_hours == 10
    assert [refuelling(BOOK, ship).warnings for ship in (dry(purifier=0.5), dry())] == [(), (UNPURIFIED,)]


def test_a_way_that_is_closed_says_what_is_missing():
    found = ways(dry(scoops=False))
    assert [found[method].why_not for method in ("skimming", "hovering", "water", "methane")] == [
        "It has no scoops.",
        "It has no scoops.",
        "It has no water cracker.",
        "It has no ammonia and methane converter.",
    ]


@pytest.mark.parametrize(
    ("ship", "need", "words"),
    [(dry(), 21, "room for 20%"), (ship("scout"), None, "a full hydrogen"), (dry("system-defence-boat"), 5, "no hydr")],
)
def test_no_more_is_taken_than_the_tank_holds(ship, need, words):
    with pytest.raises(IllegalError, match=words):
        refuelling(BOOK, ship, need)


def test_skimming_fills_the_tank_and_marks_the_card():
    corsair, dice = dry("corsair"), ScriptedDice([1, 3, 3, 4, 5])
    done = refuel(BOOK, corsair, 20, ways(corsair)["skimming"], dice)
    dice.finish()
    assert (done.ship.stores.hydrogen, done.ship.damage.hull, done.hours) == (20, "light", 0.25)
