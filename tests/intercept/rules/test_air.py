"""Drag, skimming and floating."""

import pytest

from driftline.core.working import total_of
from driftline.intercept.messages.orders import Declare
from driftline.intercept.rules.aerobrake import Aerobrake, aerobrake_hazard, braked_vectors, skimmed_in_pass
from driftline.intercept.rules.design import Drive
from driftline.intercept.rules.helm import can_pull_away, why_no_float
from tests.intercept.rules.parts import EMPTY, RULES, ship
from tests.intercept.scene import GIANT, Scene
from tests.intercept.scene import ship as placed


@pytest.mark.parametrize(
    ("vector", "left"),
    [
        ((3, 0), {(2, 0)}),
        ((0, -3), {(0, -2)}),
        ((4, 1), {(3, 1), (3, 0)}),
        ((1, 4), {(1, 3), (0, 3)}),
        ((-2, 2), {(-1, 2), (-2, 1), (-1, 1)}),
    ],
)
def test_a_point_of_drag_shortens_the_vector_and_grows_neither_component(vector, left):
    assert set(braked_vectors(vector, 1, 0)) == left


def test_a_pass_with_no_dam_rolls_nothing():
    assert aerobrake_hazard(RULES, "normal", "streamlined", Aerobrake(speed=3, brake=1), "fair") is None


def test_a_hull_that_is_forced_round_counts_one_class_worse():
    hazards = [
        aerobrake_hazard(RULES, "normal", "streamlined", Aerobrake(4, 2, forced), "fair") for forced in (False, True)
    ]
    assert [total_of(hazard.blow.modifiers) for hazard in hazards] == [3, 6]


def test_at_large_scale_the_die_does_not_explode_and_speed_skims_no_more():
    assert not aerobrake_hazard(RULES, "large", "normal", Aerobrake(3, 2), "fair").blow.explodes
    assert [skimmed_in_pass(RULES, scale, Aerobrake(3, 2)) for scale in ("normal", "large")] == [30, 40]


def test_a_weak_drive_can_pull_away_on_its_one_turn_of_the_four():
    assert can_pull_away(RULES, EMPTY, ship(refit={"drive": Drive(kind="impulse", g=0.25)}))


@pytest.mark.parametrize(
    "lacking",
    [
        {"refit": {"drive": Drive(kind="none")}},
        {"refit": {"drive": Drive(kind="fusion", floater=0)}},
        {"hurt": {"thrust": "critical"}},
        {"hurt": {"crew": "critical"}},
    ],
)
def test_floating_needs_a_floater_that_works_and_someone_to_fly(lacking):
    assert why_no_float(ship(**lacking), 1, "e", power=True) == "It has no working floater."


def test_a_floater_works_on_its_share_of_the_four_turns():
    def turns(floater):
        lifted = ship(refit={"drive": Drive(kind="fusion", floater=floater)})
        return [turn for turn in range(1, 5) if why_no_float(lifted, turn, "e", power=True) is None]

    assert [turns(100), turns(60)] == [[1, 2, 3, 4], [1, 2]]


@pytest.mark.parametrize(
    ("vector", "facing", "drag", "brake_to", "ends_facing"),
    [((2, 3), "ne", 1, (1, 7), "n"), ((2, 3), "ne", 1, (2, 6), "ne"), ((1, 2), "s", 2, (0, 4), "ne")],
)
def test_a_braked_ship_ends_where_its_pilot_chose_and_faces_its_vector(vector, facing, drag, brake_to, ends_facing):
    # Gravity takes one square off the vector, to the south.
    scene = Scene(GIANT, A=placed(at=(0, 4), vector=(vector[0], vector[1] + 1), facing=facing))
    scene.order("A", Declare(drag=drag))
    scene.move("A", facing=facing, brake_to=brake_to)
    assert (scene.ship("A1").course.at, scene.ship("A1").course.facing) == (brake_to, ends_facing)
