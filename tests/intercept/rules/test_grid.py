import pytest

from driftline.core.errors import MalformedError
from driftline.intercept.rules.deployment import default_square, facing_inward
from driftline.intercept.rules.grid import box_centre, box_name, parse_square, parse_vector, square_name, turned
from driftline.intercept.rules.sensors import Bounds
from tests.intercept.rules.parts import EMPTY, around


def test_a_box_is_five_squares_each_way_about_its_centre():
    centres = [-5] * 5 + [0] * 5 + [5] * 5
    assert [box_centre((n, -n)) for n in range(-7, 8)] == [(centre, -centre) for centre in centres]


def test_a_square_is_named_by_its_box_and_off_the_sheet_by_its_coordinates():
    assert [square_name(at) for at in ((-17, 27), (0, 0), (18, -3))] == ["A1-1-1", "D6-3-3", "(18,-3)"]
    assert [box_name(at) for at in ((17, -27), (18, 0))] == ["G11", "off the sheet"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("D6-6-1", "1 to 5"), ("D6-1-6", "1 to 5"), ("D6-0-1", "1 to 5"), ("H1-1-1", "A1 to G11[.]")],
)
def test_a_name_outside_its_box_or_the_sheet_is_no_square(text, cause):
    with pytest.raises(MalformedError, match=cause):
        parse_square(text)


def test_a_vector_is_east_then_north():
    assert parse_vector("(3, −2)") == (3, -2)


def test_steps_of_turn_go_clockwise_and_round():
    assert [turned("n", 1), turned("n", -1), turned("w", 3)] == ["ne", "nw", "ne"]


def test_a_ship_starts_facing_the_middle_of_the_sheet():
    assert [facing_inward(at) for at in ((0, 9), (-9, 0), (0, 0))] == ["s", "e", "n"]


def test_the_default_start_is_the_open_square_nearest_the_middle_of_the_zone():
    assert default_square(EMPTY, (Bounds(0, 0, 5, 3),)) == (2, 1)
    giant = around("small-gas-giant")
    assert default_square(giant, (Bounds(0, 0, 4, 0),)) == (4, 0)
    assert default_square(giant, (Bounds(0, 0, 0, 4),)) == (0, 4)
    assert default_square(giant, (Bounds(-9, 0, 9, 0),)) in ((-4, 0), (4, 0))
    assert default_square(giant, (Bounds(0, 0, 3, 0), Bounds(0, 0, 0, 3), Bounds(9, 9, 9, 9))) == (9, 9)
