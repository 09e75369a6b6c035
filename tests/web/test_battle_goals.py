"""What the battle page says of a side's goals."""

import pytest

from driftline.catalog.library import Library
from driftline.core.game import REFEREE
from driftline.debrief.chances import chance
from driftline.intercept.messages.orders import Move, Override, Surrender
from driftline.intercept.planning.moves import plot_move
from driftline.web.rooms.battle.goals import aims, meanings, offers_jump, verdict
from tests.intercept.scene import AIRLESS, GIANT, Scene, seen, ship
from tests.intercept.test_fuel import CARDS, carried
from tests.web.test_battle_page import page_of, text_of

LARGE = f'scale = "large"\n{AIRLESS}'
FAR = ship(at=(15, 15))


def meant(scene, **move):
    view = scene.view("A")
    return meanings(view, view.ships["A1"], plot_move(view, view.ships["A1"], Move(**move)))


@pytest.mark.parametrize(
    ("goal", "progress"),
    [
        ('"land"', "in flight, Hull sound"),
        ('"skim", percent = 20', "0% skimmed"),
        ('"jump"', "prepared 0 of 2"),
        ('"escape"', "6 squares to go"),
        ('"board"', "not docked"),
        ('"hold", within = 14', "1 turn"),
        ('"deny"', "29 turns to go"),
        ('"points", out = 1', "0 points"),
    ],
)
def test_every_goal_shows_its_standing(goal, progress):
    place = GIANT if "skim" in goal else AIRLESS
    scene = Scene(place, goals={"A": f"{{ kind = {goal} }}"}, A=ship(at=(12, 0)), B=FAR)
    scene.finish_turn()
    assert list(aims(scene.view("A")))[-1].progress == progress


def test_the_convoy_is_told_its_score_and_that_the_corsairs_score():
    scene = Scene.__new__(Scene)
    scene.begin(Library().setup("convoy"))
    assert [line[:2] for line in aims(scene.view("A"))] == [
        ("Most points wins. You score 2 for a landing", "0 points"),
        ("West corsair and East corsair each score 3 for a docking, 5 for a ship put out", ""),
    ]


def test_a_side_knows_its_landings_and_dockings_but_not_how_hidden_rivals_score():
    goals = {"A": '{ kind = "points", landed = 2, docked = 3 }', "B": '{ kind = "points", out = 5 }'}
    ours = [ship(at=(15, 15)), ship(more="prize = true"), ship(at=(-15, 15), more="prize = true")]
    scene = Scene(AIRLESS, goals=goals, A=ours, B=seen(at=(15, 15)))
    scene.standing("B", docking="agree")
    scene.move("A", dock="T-1")
    scene.finish_turn()
    assert [[line.progress for line in aims(scene.view(seat))] for seat in "AB"] == [["5 points"], ["0 points"]]
    scene.command("B", Surrender())
    scene.finish_turn(30)
    assert "Side A 5 (1 ship landed, 1 ship docked with), Side B 0" in scene.state.result.reason
    assert verdict(scene.view("B")) == ("Defeat", "danger", "You played B. A wins.")


def test_two_sides_that_tie_for_first_place_draw_and_a_third_loses():
    goals = dict.fromkeys("ABC", '{ kind = "hold", within = 9 }')
    scene = Scene(f"turns = 3\n{AIRLESS}", goals=goals, A=ship(at=(8, 0)), B=ship(at=(0, 9)), C=FAR)
    scene.finish_turn(3)
    views = [scene.view(seat) for seat in "ABC"]
    assert [scene.state.result.finish_of(seat) for seat in "ABC"] == ["drawn", "drawn", "lost"]
    assert [verdict(view)[0] for view in views] == ["A draw", "A draw", "Defeat"]
    assert [chance(view) for view in views] == [0.5, 0.5, 0]


@pytest.mark.parametrize(("tracked", "progress"), [(True, "0 points, perhaps 5"), (False, "0 points")])
def test_a_ship_put_out_counts_before_the_end_only_as_far_as_it_was_seen(tracked, progress):
    goals = dict.fromkeys("AB", '{ kind = "points", out = 5 }')
    scene = Scene(goals=goals, options={"referee": True}, A=ship(at=(0, -1)), B=[seen(), FAR])
    scene.script(attack=[6, 6])
    scene.fire("A", 0)
    scene.finish_turn()
    assert scene.state.blame == {"B1": "A"}
    part = "hull" if tracked else "crew"
    scene.command(REFEREE, Override(target="B1", key=f"damage.{part}", value="destroyed"))
    assert not scene.ship("B1").fighting
    assert next(aims(scene.view("A"))).progress == progress


@pytest.mark.parametrize(("hull", "unless"), [("severe", " unless a jury-rig mends it"), ("critical", "")])
def test_a_landing_that_will_not_win_says_why_before_and_after(hull, unless):
    runner = ship(at=(0, 2), vector=(0, -1), more=f'name = "Tern", damage = {{ hull = "{hull}" }}')
    scene = Scene(AIRLESS, goals={"A": '{ kind = "land" }'}, A=runner, B=FAR)
    word = f"With a {hull.title()} Hull, Tern's landing does not win{unless}."
    assert ([it.text for it in meant(scene)], next(aims(scene.view("A"))).obstacle) == ([word], word)
    if unless:
        scene.script(**{"jury-rig": [1] * 4})
        scene.move("A")
        scene.move("A", thrust=(0, 2))
        scene.finish_turn()
        assert (scene.state.result, *next(aims(scene.view("A")))[1:]) == (None, "landed, Hull Severe", word)


def test_a_move_that_wins_by_jumping_is_marked_and_not_warned_against():
    scene = Scene(LARGE, goals={"A": '{ kind = "jump" }'}, A=ship(at=(2, 8), vector=(7, 0)), B=ship(at=(-15, -15)))
    scene.standing("A", jump=("A1",))
    assert [it.final for it in meant(scene)] == [False]
    scene.finish_turn()
    scene.until("A", "move")
    page = text_of(page_of(scene.state, "A"))
    assert "You jump at the end of this turn and win" in page
    assert "cannot keep you from leaving" not in page
    scene.finish_turn()
    assert (scene.state.turn, scene.state.result.winners) == (2, ("A",))


@pytest.mark.parametrize(
    ("head", "more", "offered"),
    [
        (LARGE, "", True),
        ("", "", True),
        (AIRLESS, "", False),
        (LARGE, "hydrogen = 5", False),
        (f'scale = "large"\n{GIANT}', "hydrogen = 0", True),
    ],
)
def test_jump_is_offered_only_where_it_could_happen(head, more, offered):
    view = Scene(head, A=ship(at=(12, 0), more=more), B=FAR).view("A")
    assert offers_jump(view, view.ships["A1"]) == offered


@pytest.mark.parametrize("kind", ["land", "escape", "reach"])
def test_a_craft_in_its_hangar_is_not_said_to_be_out(kind):
    goals = {"A": f'{{ kind = "{kind}", ship = "A2"{", at = [5, 5]" * (kind == "reach")} }}'}
    goals["B"] = '{ kind = "points", out = 1 }'
    scene = Scene(f"open_forces = true\n{CARDS}{AIRLESS}", goals=goals, A=[ship("mother", (12, 0)), carried()], B=FAR)
    assert [line.progress for line in aims(scene.view("A"))] == ["still aboard", ""]


@pytest.mark.parametrize(("after", "wins"), [("", True), (', { kind = "survive" }', False)])
def test_a_jump_is_said_to_win_only_if_it_is_the_last_step(after, wins):
    scene = Scene(goals={"A": f'{{ steps = [{{ kind = "jump" }}{after}] }}'}, A=[ship(), FAR], B=FAR)
    scene.standing("A", jump=("A1",))
    scene.finish_turn()
    scene.until("A", "move")
    (meaning,) = meant(scene)
    assert (meaning.final, "and win" in meaning.text) == (True, wins)


@pytest.mark.parametrize("surrendered", [True, False])
def test_a_side_with_no_ship_left_is_told_if_more_might_come(surrendered):
    relief = '[[triggers]]\nwhen = { turn = 9 }\nships = [{ side = "A", card = "scout", at = [0, 0] }]'
    scene = Scene(tail=relief, A=ship(at=(17, 0), vector=(9, 0)), B=FAR, C=FAR)
    scene.command("A", Surrender()) if surrendered else scene.finish_turn()
    assert ("Unless another ship joins you" in page_of(scene.state, "A")) != surrendered
