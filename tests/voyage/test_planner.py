import random
from fractions import Fraction

import pytest

from driftline.core.errors import IllegalError
from driftline.voyage.planner import Planner, TooLargeError, gap_to_best, plan, sweep
from driftline.voyage.routes import Craft
from tests.voyage import oracle
from tests.voyage.trips import book_with, passage


def choices(found):
    return [(route.turns, str(route.risk)) for route in found.routes]


def test_mertactor_has_five_routes_worth_flying_and_none_safer():
    found = plan(passage(), 4)
    assert choices(found) == [(6, "37/18"), (7, "403/216"), (8, "53/36"), (9, "121/216"), (10, "11/27")]
    assert found.safest


def test_the_authors_puzzle_is_solved_in_ten_turns():
    rolled = [leg for leg in plan(passage(), 4).routes[-1].legs if leg.heat]
    assert [(leg.heat, leg.sunstance, leg.radiators) for leg in rolled] == [(1, True, True), (2, True, True)]


def test_a_slower_route_that_is_no_safer_is_left_out():
    assert choices(plan(passage(destination=(7, 0), craft=Craft(g=1)), 4)) == [(6, "67/36"), (7, "49/36")]


def test_the_search_goes_on_past_a_plateau():
    found = plan(passage(destination=(-2, 0), craft=Craft(g=6, hull="streamlined")), 6)
    assert [route.turns for route in found.routes] == [4, 5, 6, 7, 8, 10]


def test_a_trip_outside_the_heat_has_one_route_however_far_the_search_may_go():
    [route] = plan(passage((160, 0), (-70, 0)), 100).routes
    assert (route.turns, route.risk, len(route.path)) == (18, 0, 19)
    assert (route.path[0], *route.path[-2:]) == ((160, 0), (-70, 0), (-70, 0))


def test_the_fastest_route_comes_before_any_slower_is_searched():
    planner = Planner(passage())
    assert next(planner.routes()).turns == planner.plan.searched == 6


def test_a_small_tank_makes_a_rocket_coast():
    def fastest(tank):
        route = plan(passage((20, 0), (44, 0), Craft(g=4, drive="fusion", reaction_mass=tank)), 0).routes[0]
        return route.turns, route.reaction_mass

    assert [fastest(None), fastest(8), fastest(2)] == [(5, 16), (7, 8), (25, 2)]


def test_a_tank_too_small_for_any_route_is_refused():
    with pytest.raises(IllegalError, match="on 1 G-turns of reaction mass"):
        plan(passage(craft=Craft(g=1, drive="fusion", reaction_mass=1)))


def test_tables_that_a_user_changes_change_the_plan():
    cooler = book_with("[intercept.heat]\nsunstance = -9")
    assert plan(passage(book=cooler)).routes[-1].risk < Fraction(1, 20)
    thirsty = book_with("[voyage.maps.inner]\nburn = 4")
    rocket = Craft(g=4, drive="fusion", reaction_mass=32)
    assert plan(passage((20, 0), (44, 0), rocket, book=thirsty), 0).routes[0].turns == 7


@pytest.mark.parametrize(
    ("trip", "extra", "words"),
    [(passage((9000, 0), (-9000, 9000)), 0, "Try the outer map"), (passage(habitable=10), 100, "The most that fits")],
)
def test_too_much_work_is_refused_before_it_starts(trip, extra, words, monkeypatch):
    landings = sweep.Sweep.landings

    def only_small(self, count_fuel):
        assert sum(self.cells) < 100_000
        return landings(self, count_fuel)

    monkeypatch.setattr(sweep.Sweep, "landings", only_small)
    with pytest.raises(TooLargeError, match=words):
        plan(trip, extra)


def test_a_hand_plot_is_measured_against_the_best():
    trip = passage(destination=(7, 0), craft=Craft(g=1))
    route = trip.route([(x, 0) for x in (15, 14, 13, 12, 11, 10, 9, 8, 7, 7)])
    gap = gap_to_best(trip, route)
    assert (route.risk, gap.turns, gap.risk) == (Fraction(66 * 3 + 120, 216), 4, Fraction(1, 9))
    assert (gap.best.turns, gap.spare_turns, gap.proven) == (7, 3, True)


def random_case(rng):
    g = rng.choice([0.5, 1, 1, 1, 1.25, 1.8, 2, 3])
    far = 3 if g < 1 else 6
    squares = [(x, y) for x in range(-far, far + 1) for y in range(-far, far + 1) if x or y]
    drive = rng.choice(["impulse", "fusion"])
    craft = Craft(
        g=g,
        hull=rng.choice(["streamlined", "airframe", "normal"]),
        radiators=rng.choice(["protected", "fragile"]),
        drive=drive,
        reaction_mass=rng.choice([None, 6, 7, 9]) if drive == "fusion" else None,
    )
    under_way = {"vector": (rng.randint(-1, 1), rng.randint(-1, 1)), "turn": rng.randint(1, 4)}
    trip = passage(
        *rng.sample(squares, 2),
        craft,
        rng.randint(1, 7),
        map=rng.choice(["inner", "inner", "outer"]),
        **(under_way if rng.random() < 0.25 else {}),
    )
    return trip, 3 if g <= 1 else 2 if g < 3 else 1


@pytest.mark.parametrize("seed", range(40))
def test_the_planner_agrees_with_a_search_of_every_move(seed, monkeypatch):
    if seed % 2:
        monkeypatch.setattr(sweep, "_BLOCK", 40)
    trip, extra = random_case(random.Random(seed))
    found = plan(trip, extra)
    for route in found.routes:
        assert oracle.risk_of(trip.trip, trip.craft, route.path) == route.risk
        assert len(route.path) == route.turns + 1
    expected = oracle.frontier(trip.trip, trip.craft, found.routes[0].turns + extra)
    assert [(route.turns, route.risk) for route in found.routes] == expected
