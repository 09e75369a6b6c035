import heapq
import random
from fractions import Fraction

import pytest

from driftline.catalog.voyages import rulebook
from driftline.core.errors import IllegalError
from driftline.voyage.jump_routes import AIMS, POLICIES, Drive, JumpPlanner, Start, avoided
from driftline.voyage.misjump import jump_modifiers, jump_odds
from driftline.voyage.worlds import Starmap, World

BOOK = rulebook()


def world(hex, starport="X", **more):
    return World(**{"hex": hex, "name": "", "uwp": "", "starport": starport} | more)


def planner(worlds, jump=1, tank=None, fuel="wilderness", avoid=()):
    """From the first world to the last."""
    starmap, drive = Starmap(worlds), Drive(jump=jump, tank=tank or jump, sources=POLICIES[fuel])
    start = Start(cell=starmap.cell_of(worlds[0]), aboard=drive.tank)
    return JumpPlanner(BOOK, starmap, drive, start, worlds[-1], avoided(starmap, avoid))


def path(route):
    return " ".join(stop.world.hex for stop in route.stops)


@pytest.mark.parametrize(
    ("between", "policies"),
    [
        ({"starport": "B"}, "refined port wilderness"),
        ({"starport": "D"}, "port wilderness"),
        ({"starport": "E", "gas_giants": 1}, "wilderness"),
        ({"hydrographics": 1}, "wilderness"),
        ({"starport": "E", "gas_giants": 0, "hydrographics": 0}, ""),
        ({"starport": None}, ""),
    ],
)
def test_a_ship_fills_up_where_its_policy_allows(between, policies):
    worlds = [world("0101"), world("0102", **between), world("0103")]
    for policy in POLICIES:
        if policy in policies.split():
            assert planner(worlds, fuel=policy).route("best").jumps == 2
        else:
            with pytest.raises(IllegalError, match="fuel is the cause"):
                planner(worlds, fuel=policy).route("best")
        assert planner(worlds, tank=2, fuel=policy).route("best").jumps == 2


def test_no_route_says_whether_range_or_what_is_avoided_is_the_cause():
    with pytest.raises(IllegalError, match=r"range is the cause\. No chain of worlds leads there at jump-1"):
        planner([world("0101"), world("0103")], tank=6).route("best")
    with pytest.raises(IllegalError, match=r"range is the cause.*avoided"):
        planner([world("0101"), world("0102", "A", zone="red"), world("0103")], avoid=["red"]).route("best")
    with pytest.raises(IllegalError, match="another sector, at an unknown range"):
        planner([world("0101", sector="One"), world("0102", sector="Two")]).route("best")


def test_the_ends_are_never_avoided():
    worlds = [world("0101", zone="red"), world("0102", zone="red", name="Keep")]
    assert planner(worlds, avoid=["red, keep"]).route("best").jumps == 1


def test_the_cheapest_and_the_safest_may_go_the_long_way():
    short, free, dear = world("0303", "A", zone="amber"), {"gas_giants": 1}, {"starport": "B"}
    detours = [world("0202", **free), world("0203", **free), world("0402", **dear), world("0403", **dear)]
    routes = planner([world("0302"), short, *detours, world("0304")]).routes()
    assert {aim: (path(it), it.cost, it.risky_jumps, it.days) for aim, it in routes.items()} == {
        "best": ("0302 0303 0304", 5_000, 0, 14.5),
        "cheapest": ("0302 0202 0203 0304", 0, 2, 22),
        "safest": ("0302 0402 0403 0304", 10_000, 0, 22),
    }


def apart(one, other):
    """Counted in cube coordinates, and not as the map does it."""

    def cube(it):
        x, row = 32 * it.sector_at[0] + int(it.hex[:2]) - 1, 40 * it.sector_at[1] + int(it.hex[2:])
        return x, row - x // 2, x // 2 - x - row

    return max(abs(a - b) for a, b in zip(cube(one), cube(other), strict=True))


def prices_at(it, policy):
    """For a parsec of fuel, and whether it is refined."""
    offers = [(5_000, True)] * (it.starport in ("A", "B"))
    offers += [(1_000, False)] * (policy != "refined" and it.starport in ("A", "B", "C", "D"))
    return offers + [(0, False)] * (policy == "wilderness" and bool(it.gas_giants or it.hydrographics))


def dijkstra(worlds, jump, tank, policy, shunned, aim):
    """Over every world and every amount of fuel. Costs are red zones, credits or bad fuel, amber, jumps, parsecs."""
    frontier, done, end = [((0, 0, 0, 0, 0), 0, tank)], set(), len(worlds) - 1
    while frontier:
        cost, at, left = heapq.heappop(frontier)
        if at == end:
            return cost
        if (at, left) in done:
            continue
        done.add((at, left))
        moves = [
            ((0, {"best": 0, "cheapest": price * (tank - left), "safest": not refined}[aim], 0, 0, 0), at, tank)
            for price, refined in prices_at(worlds[at], policy)
        ]
        for to, there in enumerate(worlds):
            if 0 < (far := apart(worlds[at], there)) <= min(jump, left) and (to == end or there.zone not in shunned):
                zone = there.zone if aim == "safest" and to != end else None
                moves.append(((zone == "red", 0, zone == "amber", 1, far), to, left - far))
        for more, *state in moves:
            heapq.heappush(frontier, (tuple(map(sum, zip(cost, more, strict=True))), *state))
    return None


def some_worlds(chance):
    """Around the corner where four sectors meet."""
    places = chance.sample([(column, row) for column in range(-5, 5) for row in range(-4, 4)], chance.randint(12, 36))
    return [
        world(
            f"{column % 32 + 1:02}{row % 40 + 1:02}",
            chance.choice([*"ABCDEXX", None]),
            sector=f"{column // 32},{row // 40}",
            sector_at=(column // 32, row // 40),
            gas_giants=chance.choice([0, 0, 1, None]),
            hydrographics=chance.choice([0, 0, 0, 4, None]),
            zone=chance.choice([None, None, None, "amber", "red"]),
        )
        for column, row in places
    ]


def test_every_route_costs_what_a_plain_dijkstra_finds():
    chance, seen = random.Random(15), set()
    for _ in range(150):
        worlds, jump, tank = some_worlds(chance), chance.randint(1, 3), chance.randint(1, 5)
        policy, shunned = chance.choice(list(POLICIES)), chance.choice([(), (), ("red",), ("red", "amber")])
        planned = planner(worlds, jump, tank, policy, shunned)
        if dijkstra(worlds, jump, tank, policy, shunned, "best") is None:
            cause = "range" if dijkstra(worlds, jump, 99, "refined", shunned, "best") is None else "fuel"
            with pytest.raises(IllegalError, match=f"{cause} is the cause"):
                planned.route("best")
            seen.add(cause)
            continue
        for aim in AIMS:
            route, left = planned.route(aim), tank
            for last, stop in zip(route.stops, route.stops[1:], strict=False):
                assert stop.parsecs == apart(last.world, stop.world) <= min(jump, left)
                assert not stop.fuel or prices_at(stop.world, policy)
                left = tank if stop.fuel else left - stop.parsecs
            bad = sum(stop.fuel not in (None, "refined") for stop in route.stops)
            first = {"best": (0, 0, 0), "cheapest": (0, route.cost, 0), "safest": (route.red, bad, route.amber)}[aim]
            assert (*first, route.jumps, route.parsecs) == dijkstra(worlds, jump, tank, policy, shunned, aim)
            seen.add(aim if route.jumps > planned.route("best").jumps else "as short")
    assert seen == {"range", "fuel", "cheapest", "safest", "as short"}


@pytest.mark.parametrize(
    ("risks", "ways"),
    [
        ((True, "none", False), (30, 6, 0)),
        ((True, "severe", False), (10, 16, 10)),
        ((False, "none", True), (3, 12, 21)),
    ],
)
def test_a_risky_jump_is_clean_on_four_and_a_misjump_below_one(risks, ways):
    odds = jump_odds(BOOK.voyage, jump_modifiers(BOOK.voyage, 1, *risks))
    assert list(odds.values()) == [Fraction(count, 36) for count in ways]


def test_a_scratched_core_makes_no_jump_risky():
    assert jump_modifiers(BOOK.voyage, 0, False, "scratch", False) == ()


def test_a_world_that_is_called_amber_is_avoided_and_not_the_zone():
    starmap = Starmap([amber := world("0101", name="Amber"), world("0102", zone="amber")])
    assert avoided(starmap, [starmap.shortest_name(amber)]) == {starmap.cell_of(amber)}


def test_a_world_that_two_files_both_have_is_found():
    first = world("0101", name="East")
    assert Starmap([first, world("0101", "A", name="East")]).find("east") == first
