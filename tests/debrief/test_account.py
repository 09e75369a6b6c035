"""Each order is paired with the very view that it was given in."""

import pytest

from driftline.catalog.library import Library
from driftline.core.errors import IllegalError
from driftline.core.jsonable import to_json
from driftline.debrief.account import account_of
from driftline.debrief.grading import debrief_of
from driftline.intercept.messages.orders import Fire, Move, Scans, SetStanding
from driftline.intercept.rules.sensors import Scan
from driftline.table.messages import HandOver
from tests.debrief.battles import FAR_APART, IN_RANGE, Fought
from tests.intercept.scene import seen
from tests.table.test_crews import LEFT, RIGHT, SKIPPER, Crewed, fire


def assert_remembered(game, given):
    found = [(view, order) for view, order, _ in account_of(game.table, game.id, "A").occasions]
    assert given
    assert to_json(found) == to_json(given)


def test_every_order_is_found_with_the_view_that_the_seat_had(table):
    game = Fought.start(table).play()
    assert {order.kind for _, order in game.given} >= {"move", "attack"}
    assert_remembered(game, game.given)


def test_what_was_undone_is_left_out(table):
    game = Fought.start(table, FAR_APART, turns=4).play(until=2)
    kept = list(game.given)
    game.play(lambda view: Move(facing="e") if view.prompt.kind == "move" else None, until=4)
    game.command("A", "undo", turn=2), game.command("B", "undo", turn=2)
    game.given = kept
    assert_remembered(game.play(), game.given)


def test_typed_dice_and_withdrawn_prompts_are_not_decisions(table):
    game = Fought.start(table, referee=True)
    game.command("A", "standing", real_dice=True)
    game.play(until=2).command("referee", "override", target="A1", key="course.facing", value="ne")
    game.play()
    assert "roll" in {order.kind for _, order in game.given}
    assert_remembered(game, [(view, order) for view, order in game.given if order.kind != "roll"])


def test_the_moves_and_scans_of_repeat_are_the_players_own(table):
    look = Scans(scans=(Scan("A1", "visual", "box", (0, 25)),))

    def decide(view):
        repeating = SetStanding(repeat=True) if view.turn == 2 else None
        return {"move": Move(standing=repeating), "scan": look}[view.prompt.kind] if view.seat == "A" else None

    game = Fought.start(table, FAR_APART, turns=3).play(decide)
    decisions = debrief_of(account_of(table, game.id, "A")).decisions
    assert [(it.turn, it.kind, it.by, it.own) for it in decisions] == [
        (1, "move", "human", True),
        (1, "scan", "human", True),
        (2, "move", "human", True),
        (2, "scan", "repeat", True),
        (3, "move", "repeat", True),
        (3, "scan", "repeat", True),
    ]


def test_an_order_given_in_the_players_place_is_graded_but_not_counted(table):
    game = Fought.start(table, FAR_APART, turns=2, referee=True)
    default = game.sitting.view("A").prompt.default
    game.command("referee", "play-default", seat="A")
    debrief = debrief_of(account_of(table, game.play().id, "A"))
    first, *rest = debrief.decisions
    assert (first.order, first.by, first.own) == (default, "referee", False)
    assert sum(debrief.grades.values()) == len(rest) == len(game.given)


def test_a_crews_parts_are_judged_as_one_order(table):
    game = Fought.start(table, IN_RANGE | {"A": seen("corsair", facing="e")}, turns=1)
    guns = [key for key in game.sitting.watch("A").titles if key.endswith("gunner")]
    for gun in guns:
        table.station_link(game.id, "A", gun)
    fired = []
    while not game.sitting.record.over:
        seat, prompt = next(iter(game.sitting.awaited().items()))
        if (view := game.sitting.view(seat)).prompt.kind == "attack" and seat == "A":
            member = next(iter(game.sitting.watch("A").awaited()))
            own = table.seen(game.id, "A", member=member)
            fired.append(own.view.prompt.options[0])
            table.order(game.id, "A", own.prompt_id, Fire(attacks=(fired[-1],)), member=member)
        else:
            table.order(game.id, seat, prompt, view.prompt.default)
    (whole,) = [order for _, order, _ in account_of(table, game.id, "A").occasions if order.kind == "attack"]
    assert len(fired) > 1
    assert sorted(gun for it in whole.attacks for gun in it.weapons) == sorted(
        gun for it in fired for gun in it.weapons
    )


@pytest.mark.parametrize("then", ["bot", "new link"])
def test_a_part_that_was_given_before_a_side_changed_hands_counts_only_if_it_was_carried_out(table, then):
    table._bots.stop()
    game = Crewed(table, LEFT, RIGHT).until("attack")
    game.order(LEFT, fire(0))
    if then == "bot":
        table.command(game.id, "referee", "hand", HandOver("A", "cadet"))
        table.order(game.id, "A", game.seen().facts.crew.prompt, fire(0, 1), by="cadet")
    else:
        table.link(game.id, "A", replace=True)
        game.order(SKIPPER, fire(*game.prompt(SKIPPER).options[0].weapons))
    table.command(game.id, "referee", "end", "end")
    (whole,) = [order for _, order, _ in account_of(table, game.id, "A").occasions if order.kind == "attack"]
    assert [attack.weapons for attack in whole.attacks] == [(0, 1)]


def test_an_unfinished_battle_has_no_debrief(table):
    with pytest.raises(IllegalError, match="not over yet"):
        account_of(table, Fought.start(table).id, "A")


def test_a_scan_that_was_planned_with_the_move_is_judged_where_the_move_ended(table):
    look = (Scan("A1", "visual", "box", (0, 25)),)

    def decide(view):
        return Move(standing=SetStanding(plan=look)) if view.seat == "A" else None

    game = Fought.start(table, FAR_APART, turns=1).play(decide)
    _, (view, order, by) = account_of(table, game.id, "A").occasions
    assert (len(game.given), order.scans, by, view.ships["A1"].course.at) == (1, look, "human", (-9, 20))


def test_the_scans_of_a_script_are_not_the_orders_of_whoever_is_to_play_its_side(table):
    players = {"A": "human", "B": "human"}
    game = Fought(table, table.start("intercept", Library().setup("long-shadow"), players, title="Test", seed=1).id)
    game.play(until=3).command("A", "surrender")
    assert game.sitting.view("B").sweeps and not game.sitting.view("B").prompts
    assert account_of(table, game.id, "B").occasions == []
