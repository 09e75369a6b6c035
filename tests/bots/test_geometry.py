"""The captain's array forms of the rules give the rule functions' own answers."""

from random import Random

import numpy as np
import pytest

from driftline.bots.captain.cloud import in_sight
from driftline.bots.captain.geometry import ASPECT, ASPECTS, BEARS, attitude, bearings, lengths
from driftline.intercept.rules.arcs import aspect_from, bears
from driftline.intercept.rules.grid import FACINGS, distance
from driftline.intercept.rules.sensors import can_see
from driftline.intercept.rules.ship import Course
from tests.bots.arena import LIBRARY, Game

SQUARES = [(x, y) for x in range(-17, 18) for y in range(-27, 28)]
X, Y = np.array(SQUARES).T


def courses(count):
    random = Random(1)
    for facing in FACINGS * count:
        landed, flags = random.choice([None, None, "sunside", "darkside"]), random.choices([False, True], k=2)
        yield Course(at=random.choice(SQUARES), facing=facing, rolled=flags[0], thrusting=flags[1], landed=landed)


def test_lengths_are_distances():
    assert lengths(X, Y).tolist() == [distance(square) for square in SQUARES]


def test_arcs_and_aspects_are_those_of_the_rules():
    for course in courses(2):
        way = attitude(course), bearings(X - course.at[0], Y - course.at[1])
        assert [ASPECTS[n] for n in ASPECT[way]] == [aspect_from(course, square) for square in SQUARES]
        for mount, table in BEARS.items():
            assert table[way].tolist() == [bears(mount, course, square) for square in SQUARES]


@pytest.mark.parametrize("name", ["duel", "skim-and-run"])
def test_what_is_in_sight_is_what_the_rules_let_a_ship_see(name):
    space = Game(LIBRARY.setup(name), "drifter").state.space
    for course in courses(2):
        expected = [can_see(LIBRARY.rules, space, course, Course(at=square)) for square in SQUARES]
        assert in_sight(LIBRARY.rules, space, course, X, Y).tolist() == expected
