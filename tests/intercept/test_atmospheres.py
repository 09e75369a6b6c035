from collections import defaultdict
from contextlib import suppress
from itertools import product

import pytest

from driftline.core.errors import IllegalError
from driftline.intercept.messages import reports
from driftline.intercept.messages.orders import Declare, Move
from driftline.intercept.planning.moves import move_options, plot_move
from driftline.intercept.rules.aerobrake import aerobrake_dam, braked_vectors
from driftline.intercept.rules.grid import plus, vectors_within
from driftline.intercept.rules.ship import Stance, popped_in
from tests.intercept.scene import GIANT, PLANET, Scene, ship

SKIMMER = '[cards.skimmer]\nbase = "scout"\npool = 1\ndrive.g = 1\nfuel.hydrogen = 50\ncrew.skill = 2'


def skimming_pass(facing):
    """Gravity leaves it at speed 4 along the edge of the band."""
    return Scene(GIANT, SKIMMER, A=ship("skimmer", at=(0, 4), vector=(4, 1), facing=facing, more="hydrogen = 0"))


def test_the_published_skimming_pass():
    scene = skimming_pass("e")
    scene.dice.faces["Pilot task"] += [1, 3, 3]
    scene.script(aerobrake_damage=[2, 5])
    scene.order("A", Declare(roll=True, pool=1, drag=2))
    assert (scene.ship("A1").helm.result, scene.ship("A1").helm.steps) == ("fair", 4)
    scene.move("A")
    [hurt] = scene.told("A", reports.Hurt)
    assert (hurt.workings[0].modifiers[0].value, hurt.workings[0].total) == (3, 5)
    assert (hurt.part, hurt.level) == ("hull", "scratch")
    assert (scene.ship("A1").stores.hydrogen, scene.ship("A1").course.vector) == (40, (2, 0))
    assert popped_in(scene.ship("A1"))
    scene.move("A", thrust=(0, 1))
    assert not popped_in(scene.ship("A1"))


def test_a_ship_forced_round_counts_one_hull_class_worse():
    scene = skimming_pass("n")
    scene.order("A", Declare(drag=2))
    scene.move("A", facing="n")
    assert scene.told("A", reports.Hurt)[0].workings[-1].modifiers[0].value == 6
    assert scene.ship("A1").course.facing == "e"


def test_drag_shortens_the_vector_and_wings_then_move_it_any_way():
    assert braked_vectors((4, 0), 2, 0) == {(2, 0): 2}
    assert set(braked_vectors((2, 2), 1, 0)) == {(1, 1), (2, 1), (1, 2)}
    assert braked_vectors((1, 0), 3, 0) == {(0, 0): 1}
    assert (braked_vectors((4, 0), 2, 1)[1, 1], braked_vectors((4, 0), 2, 1)[3, 0]) == (3, 1)


def test_skimming_stops_when_the_tanks_are_full():
    scene = Scene(GIANT, A=ship(at=(0, 4), vector=(4, 1), facing="e", more="hydrogen = 5"))
    scene.order("A", Declare(drag=2))
    scene.move("A")
    assert (scene.ship("A1").stores.hydrogen, scene.ship("A1").record.skimmed) == (20, 15)


@pytest.mark.parametrize(
    ("head", "at", "gained"), [(GIANT, (0, 4), 1.25), (f'scale = "large"\n{GIANT}', (0, 1), 5), (PLANET, (0, 1), 0)]
)
def test_a_ship_at_rest_in_a_gas_giant_s_band_skims(head, at, gained):
    scene = Scene(head, A=ship(at=at, facing="e", more="hydrogen = 0"))
    scene.move("A", floating=True)
    scene.finish_turn()
    assert scene.ship("A1").stores.hydrogen == gained


def test_drag_can_finish_a_landing():
    scene = Scene(PLANET, A=ship(at=(0, 3), vector=(0, -2), facing="s"))
    scene.move("A")
    assert scene.until("A", "helm").default.drag == 3
    scene.order("A", Declare(drag=3))
    scene.move("A")
    assert (scene.ship("A1").course.landed, scene.ship("A1").record.crashed) == ("darkside", False)


@pytest.mark.parametrize(
    ("facing", "stance", "location", "total"),
    [
        ("n", Stance(), "crew", 5),
        ("n", Stance(popped_in=True), "crew", 4),
        ("s", Stance(popped_in=True), "power", 5),
        ("e", Stance(power=False, radiators=True), "crew", 4),
    ],
)
def test_heat_strikes_the_end_that_faces_the_sun(facing, stance, location, total):
    scene = Scene("sun = 8", A=ship(facing=facing))
    scene.script(heat_location=[2, 5], heat_damage=[6, 3, 5])
    scene.move("A", stance=stance)
    scene.finish_turn(scene.state.turn == 1)
    [hurt] = scene.told("A", reports.Hurt)
    assert (hurt.part, hurt.workings[-1].total) == (location, total)


def test_a_ship_in_shadow_takes_no_heat():
    scene = Scene(f"sun = 9\n{PLANET}", A=ship(at=(1, -10)))
    scene.finish_turn()
    assert not scene.told("A", reports.Hurt)


def test_a_prepared_ship_jumps_once_it_is_outside_the_limit():
    scene = Scene(
        f'scale = "large"\n{PLANET}',
        goals={"A": '{ kind = "jump" }'},
        A=ship(at=(0, 2), vector=(0, 2)),
        B=ship(at=(9, 9)),
    )
    scene.standing("A", jump=("A1",))
    scene.finish_turn(3)
    assert (scene.ship("A1").course.at, scene.ship("A1").record.jump_turns, scene.state.result) == ((0, 8), 2, None)
    scene.finish_turn()
    assert (scene.ship("A1").record.gone, scene.state.result.winners) == ("jumped", ("A",))


def test_a_ship_with_dry_tanks_cannot_jump():
    scene = Scene(A=ship(more="hydrogen = 5"))
    scene.standing("A", jump=("A1",))
    scene.finish_turn(5)
    assert scene.ship("A1").record.gone is None


def test_braking_needs_drag_declared_at_the_helm():
    assert "declared no drag" in Scene(A=ship()).refusal("A", Move(brake_to=(0, 0)))


def test_the_published_large_scale_pass_from_speed_one_to_rest_gains_twenty_percent_and_no_more():
    scene = Scene(f'scale = "large"\n{GIANT}', A=ship("mercenary-cruiser", (0, 1), (1, 1), "e", "hydrogen = 0"))
    scene.script(aerobrake_damage=[4])
    scene.order("A", Declare(drag=1))
    scene.move("A")
    scene.finish_turn()
    [hurt] = scene.told("A", reports.Hurt)
    assert (hurt.workings[0].total, hurt.part, hurt.level) == (2 + 4, "hull", "light")
    assert (scene.ship("A1").course.vector, scene.ship("A1").stores.hydrogen) == ((0, 0), 20)


def test_a_ship_that_stops_by_thrust_hovers_though_it_declared_drag():
    scene = Scene(GIANT, A=ship(at=(0, 4), vector=(1, 1), facing="w", more="hydrogen = 0"))
    scene.order("A", Declare(drag=1))
    scene.move("A", thrust=(-1, 0))
    scene.finish_turn()
    assert scene.ship("A1").stores.hydrogen == 1.25


def test_the_heat_die_of_a_one_hour_turn_is_a_house_value():
    scene = Scene('scale = "large"\nsun = 7', A=ship())
    scene.finish_turn()
    sources = scene.told("A", reports.Hurt)[0].workings[-1].sources
    assert [source.origin for source in sources if source.name == "heat die"] == ["house"]


def test_a_helpless_ship_that_is_ready_jumps_before_it_is_counted_out():
    stranded = ship("corsair", more='reaction_mass = 0, damage.surface = "destroyed"')
    scene = Scene(goals={"A": '{ kind = "jump" }'}, A=stranded, B='{ card = "scout", zones = [[[9, 9], [9, 9]]] }')
    scene.standing("A", jump=("A1",))
    scene.finish_turn(2)
    assert (scene.ship("A1").record.gone, scene.state.result.winners) == ("jumped", ("A",))


@pytest.mark.parametrize(
    ("card", "facing", "drag"), [("free-trader", "s", 2), ("free-trader", "n", 0), ("scout", "s", 0)]
)
def test_the_default_helm_brakes_to_land_unless_the_pilot_is_sure_to_turn_in_time(card, facing, drag):
    scene = Scene(PLANET, A=ship(card, at=(0, 2), vector=(0, -1), facing=facing))
    scene.dice.faces["Pilot task"] += [1, 1]
    scene.move("A")
    assert scene.until("A", "helm").default.drag == drag
    for kind in ("helm", "move"):
        scene.order("A", scene.until("A", kind).default)
    assert (scene.ship("A1").course.landed, scene.ship("A1").record.crashed) == ("darkside", False)


GLIDER = '[cards.glider]\nbase = "scout"\nhull = "airframe"\nwings = 2\ndrive.g = 3'


@pytest.mark.parametrize(("head", "at", "vector"), [(GIANT, (0, 4), (5, 1)), (PLANET, (0, 3), (0, -2))])
def test_each_square_of_an_aerobrake_is_offered_with_the_gentlest_of_all_the_moves_to_it(head, at, vector):
    scene = Scene(head, GLIDER, A=ship("glider", at=at, vector=vector, facing="e"))
    if head == PLANET:
        scene.move("A")
    scene.order("A", Declare(drag=2))
    view, glider = scene.view("A"), scene.ship("A1")

    def roughness(plot):
        return plot.crash_speed, max(0, aerobrake_dam(view.rules, "normal", "airframe", plot.aerobrake))

    every = defaultdict(list)
    for thrust, floating, left in product(vectors_within(3), (False, True), vectors_within(11)):
        with suppress(IllegalError):
            move = Move(thrust=thrust, floating=floating, brake_to=plus(glider.course.at, left))
            plot = plot_move(view, glider, move)
            every[plot.course.at].append(roughness(plot))
    offered = {option.plot.course.at: roughness(option.plot) for option in move_options(view, glider)}
    assert sum(map(len, every.values())) > len(offered)
    assert offered == {square: min(ways) for square, ways in every.items()}
