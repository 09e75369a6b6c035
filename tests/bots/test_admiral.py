"""What the admiral does and the captain does not, and the judgement that it lends to hints and debriefs."""

from collections import Counter
from itertools import islice

import pytest

from driftline import Battle
from driftline.bots.admiral.hints import hint
from driftline.bots.admiral.judgement import judge
from driftline.bots.captain import hints as released
from driftline.catalog.battles import make_bot
from driftline.intercept.messages.orders import Fire, Move, Override, Scans
from driftline.intercept.planning.moves import plot_move
from driftline.intercept.planning.outlook import after_move
from driftline.intercept.rules.arcs import on_aft_centerline
from driftline.intercept.rules.heat import heat_on
from driftline.intercept.rules.sensors import Scan, bounds
from driftline.simulation.games import Run, play
from tests.bots.arena import LIBRARY
from tests.intercept.scene import Scene, seen, ship

OPEN = "open_forces = true"


def asked(scene, kind, bot="admiral", seed=0):
    scene.until("A", kind)
    return make_bot(bot, seed).order(scene.view("A"))


def cooling(scene, bot):
    """What lessens the heat that the ship takes after the bot's move."""
    order = asked(scene, "move", bot)
    planned = after_move(scene.ship("A1"), plot_move(scene.view("A"), scene.ship("A1"), order))
    hazard = heat_on(scene.view("A").rules, scene.state.space, planned)
    return [modifier.name for modifier in hazard.blow.modifiers[1:]]


def test_near_a_hot_sun_it_closes_in_sunstance():
    scene = Scene("sun = 9", A=ship(at=(0, -20), vector=(0, 5)), B=seen("free-trader", (0, 25)))
    assert (cooling(scene, "admiral"), cooling(scene, "captain")) == (["Sunstance"], [])
    assert "Sunstance sheds heat" in hint(scene.view("A")).reason


def test_near_a_hot_sun_it_waits_with_its_radiators_out():
    scene = Scene("sun = 10", A=ship(), B=ship("boat", (15, 25)))
    assert (cooling(scene, "admiral"), cooling(scene, "captain")) == (["protected radiators"], [])


def test_however_hot_it_is_it_keeps_its_guns_out_for_an_ambush():
    stance = asked(Scene("sun = 8", A=ship(), B=seen(at=(0, 2))), "move").stance
    assert stance.power and not stance.popped_in


def test_it_starts_missiles_cold_at_a_contact():
    scene = Scene(OPEN, A=ship("system-defence-boat", (0, -5)), B=ship("free-trader", (0, -16)))
    assert scene.scan("A", "visual", "3x3-boxes", (0, -15)).contacts
    assert not asked(scene, "missiles", "captain").launch
    order = asked(scene, "missiles")
    assert [launch.cold for launch in order.launch] == [True]
    assert "Launch cold" in hint(scene.view("A")).reason
    scene.send("A", order)
    assert [volley.cold for volley in scene.view("A").volleys.values()] == [True]


def test_it_slips_on_to_the_enemys_aft_centerline():
    scene = Scene(A=seen(at=(1, -4), more="crew.tactics = 3"), B=seen(at=(0, -1)))
    scene.move("B", thrust=(0, 1))
    move = asked(scene, "move")
    assert on_aft_centerline(scene.ship("B1").course, plot_move(scene.view("A"), scene.ship("A1"), move).course.at)


def test_of_two_places_as_likely_it_scans_the_one_that_bears_on_its_next_move():
    near, far = (6, -3), (-15, -20)
    enemy = f'{{ card = "scout", zones = [{[list(near)] * 2}, {[list(far)] * 2}] }}'
    scene = Scene(f"{OPEN}\nsun = 3", A=ship(), B=enemy)
    first, *_ = asked(scene, "scan").scans
    assert bounds(first.area, first.at).holds(near)
    elsewhere = Scans(scans=(Scan("A1", first.sensor, first.area, far, first.pool),))
    assert judge(scene.view("A"), elsewhere).loss > 0.02


def test_it_starts_in_many_columns():
    view = Battle("duel", seed=1).view("B")
    columns = Counter(make_bot("admiral", seed).order(view).at[0] for seed in range(60))
    assert len(columns) > 10 and max(columns.values()) <= 12


def square_after(turn, number):
    states = (it.step.state for it in play(Run(LIBRARY.setup("duel"), ("admiral", "drifter"), 1), number))
    return next(state for state in states if state.turn > turn).ships["A1"].course.at


def test_it_comes_in_early_or_late_and_not_always_under_cover():
    columns, rows = zip(*(square_after(4, number) for number in range(1, 9)), strict=True)
    assert max(rows) - min(rows) >= 8
    assert min(map(abs, columns)) <= 1 < max(map(abs, columns))


def test_it_mixes_only_moves_that_its_judgement_cannot_fault():
    scene = Scene(A=seen(), B=seen(at=(3, 12), facing="s"))
    moves = {asked(scene, "move", seed=seed) for seed in range(8)}
    assert len(moves) > 1
    assert all(judge(scene.view("A"), move).loss <= 0.01 for move in moves)


def test_twins_get_the_same_orders_and_verdicts_wherever_the_unseen_enemy_is():
    def thoughts(square):
        scene = Scene(OPEN, A=ship(at=(0, 25)), B='{ card = "scout", zones = [[[-15, -27], [15, -25]]] }')
        scene.order("B", type(scene.until("B", "place").default)(at=square))
        found = []
        for kind in ("move", "scan", "move"):
            order = asked(scene, kind)
            found.append((order, judge(scene.view("A"), scene.view("A").prompt.default)))
            scene.send("A", order)
        return scene.ship("B1").course.at, found

    (west, ours), (east, twins) = thoughts((-15, -27)), thoughts((15, -25))
    assert west != east and ours == twins


def test_a_shot_that_is_not_taken_costs_and_is_named():
    scene = Scene(A=ship(), B=seen(at=(0, 3)))
    scene.until("A", "attack")
    best, loss, reason = judge(scene.view("A"), Fire())
    assert best.attacks and loss > 0.1
    assert reason.startswith("You did not use the")


def test_a_move_is_not_faulted_when_every_move_leaves_the_sheet():
    scene = Scene(A=seen(at=(15, 0), vector=(9, 0)), B=seen(at=(12, 1)))
    scene.until("A", "move")
    assert judge(scene.view("A"), Move(thrust=(2, 0)))[1:] == (0, "")


def test_a_reason_says_what_sets_the_better_move_apart():
    scene = Scene(A=seen(at=(1, -4), more="crew.tactics = 3"), B=seen(at=(0, -1)))
    scene.move("B", thrust=(0, 1))
    scene.until("A", "move")
    assert judge(scene.view("A"), Move(thrust=(2, 0))).reason.endswith("It ends on T-1's aft centerline.")


def test_flying_off_the_sheet_costs_most_of_the_game():
    scene = Scene(A=ship(at=(16, 0)), B=ship(at=(-9, 9)))
    scene.until("A", "move")
    _, loss, reason = judge(scene.view("A"), Move(thrust=(2, 0)))
    assert loss > 0.5 and reason == "With your move the ship leaves the sheet."


@pytest.mark.parametrize("name", ["duel", "jump-point"])
def test_a_hint_is_the_order_that_the_debrief_calls_best(name):
    for step, *_ in islice(play(Run(LIBRARY.setup(name), ("cadet", "cadet"), 1), 1), 24):
        for view in (view for view in step.state.views.values() if view.prompt):
            order = released.hint(view).order
            assert judge(view, order) == (order, 0, "")


def test_it_makes_no_scan_where_the_rules_allow_none():
    scene = Scene(OPEN, options={"referee": True}, A=ship(), B=ship(at=(4, 4)))
    scene.command("referee", Override(target="rules", key="sensors.scans", value=0))
    assert asked(scene, "scan") == Scans()
