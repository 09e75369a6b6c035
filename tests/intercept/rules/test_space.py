import pytest

from driftline.intercept.rules.courses import coast
from driftline.intercept.rules.drills import drill_flown
from driftline.intercept.rules.jump import jump_fuel, limit_by_mass, limit_by_size, limit_of_star, why_no_jump
from driftline.intercept.rules.ship import Course
from driftline.intercept.rules.space import Space, blocker, field_at
from tests.intercept.rules.parts import EMPTY, RULES, around, body, ship


def reaches(one):
    return one.solid, one.band, one.gravity, one.shadow


def test_only_a_body_with_air_has_an_atmosphere_band():
    assert [reaches(body(air=air)) for air in (True, False)] == [(0, 1, 6, 3), (0, None, 6, 3)]


def test_at_large_scale_a_giant_is_a_planet_of_its_size_and_a_planet_is_one_square():
    kinds = ("small-gas-giant", "large-gas-giant", "large-planet")
    found = [reaches(body(kind, air=True, scale="large")) for kind in kinds]
    assert found == [(0, 1, 3, 1), (0, 1, 6, 3), (0, None, 0, 1)]


def test_of_two_fields_the_nearer_acts_and_the_first_listed_breaks_a_tie():
    west, east = body(at=(-3, 0)), body(at=(3, 0))
    assert [field_at(Space(bodies=(west, east)), (x, 0)) for x in (-1, 0, 1)] == [west, west, east]


@pytest.mark.parametrize(
    ("kind", "start", "end", "blocked"),
    [
        ("small-planet", (-1, 0), (1, 0), True),
        ("small-planet", (-4, 1), (4, 1), False),
        ("small-planet", (-4, -4), (4, 4), True),
        ("large-planet", (-4, 1), (4, 1), True),
        ("large-planet", (-4, 2), (4, 2), False),
        ("large-planet", (-4, -2), (2, 4), True),
        ("large-planet", (-4, -1), (1, 4), False),
        ("large-planet", (0, 1), (5, 1), False),
        ("large-planet", (5, 1), (0, 1), False),
    ],
)
def test_a_body_blocks_a_line_that_passes_within_half_its_shadow_between_the_ends(kind, start, end, blocked):
    def moved(square):
        return square[0] + 7, square[1] - 2

    assert bool(blocker(around(kind, moved((0, 0))), moved(start), moved(end))) == blocked


def test_a_coast_follows_gravity_unless_the_ship_floats():
    assert coast(around(), (3, 0), (0, 2), 4) == (((2, 2), (0, 3), (-2, 3), (-3, 2)), "flying")
    assert coast(around(), (-3, 0), (0, 3), 1, ("belly", "n")).path == ((-3, 3),)


def test_a_coast_ends_where_the_ship_does():
    assert coast(EMPTY, (15, 0), (2, 0), 9) == (((17, 0), (19, 0)), "off-sheet")
    assert coast(around(), (1, 0), (0, 0), 9) == (((0, 0),), "crashed")
    assert coast(around(), (0, 0), (0, 0), 9) == ((), "landed")


def test_a_jump_limit_grows_with_the_cube_root_of_mass():
    assert limit_by_size(RULES, 5) == 625_000
    assert limit_by_size(RULES, 5, density=8) == pytest.approx(1_250_000)
    assert limit_by_mass(RULES, 8) == pytest.approx(2_000_000)
    assert limit_of_star(RULES, 8) == pytest.approx(1)


def test_a_jump_takes_a_tenth_of_the_hull_in_hydrogen_for_each_parsec():
    assert jump_fuel(RULES, 3) == 30


@pytest.mark.parametrize("part", ["hull", "core"])
def test_a_critical_hull_or_core_stops_a_jump(part):
    assert why_no_jump(ship(hurt={part: "severe"})) is None
    assert "cannot jump" in why_no_jump(ship(hurt={part: "critical"}))


@pytest.mark.parametrize(
    ("drill", "at", "speed", "thrusting", "counts"),
    [
        ("speed", (9, 9), 3, True, True),
        ("speed", (9, 9), 2, True, False),
        ("coast", (9, 9), 1, False, True),
        ("coast", (9, 9), 0, False, False),
        ("coast", (9, 9), 1, True, False),
        ("orbit", (3, 0), 2, False, True),
        ("orbit", (3, 0), 2, True, False),
        ("orbit", (9, 9), 2, False, False),
    ],
)
def test_a_drill_counts_only_a_turn_flown_as_it_asks(drill, at, speed, thrusting, counts):
    assert drill_flown(around(), drill, 3, Course(at=at, vector=(0, speed), thrusting=thrusting)) == counts
