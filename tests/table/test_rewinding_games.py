"""Undo in the real games: it stops at the turn that it names, and leaves how each seat likes to play."""

from contextlib import closing
from random import Random

import pytest

from driftline.catalog.games import kind_named
from driftline.catalog.library import Library
from driftline.core.errors import IllegalError
from driftline.personal.fight.setup import Setup
from driftline.store import Store
from driftline.table import Table
from tests.personal import chaos
from tests.personal.table import RULES
from tests.table.playing import Played

FAR_APART = """
turns = 30
[sides.A]
ships = [{ card = "scout", at = [-15, 0] }]
[sides.B]
ships = [{ card = "scout", at = [15, 0] }]
"""


@pytest.fixture
def table(tmp_path):
    with closing(Store(tmp_path)) as store, closing(Table(store, kind_named)) as table:
        yield table


@pytest.fixture
def battle(table):
    library = Library()
    setup = library.setup(library.add_scenario(FAR_APART, "far-apart.toml"))
    return Played(table, table.start("intercept", setup, {"A": "human", "B": "human"}, title="", seed=1).id)


def play_to(game, turn):
    while (sitting := game.table.sitting(game.id)).record.turn < turn and sitting.awaited():
        seat, prompt = next(iter(sitting.awaited().items()))
        game.table.order(game.id, seat, prompt, sitting.view(seat).prompt.default)


def agree_to_undo(game, turn):
    for seat in "AB":
        game.command(seat, "undo", turn=turn)


def repeat_to_the_end(battle):
    play_to(battle, 4)
    for seat in "AB":
        battle.command(seat, "standing", repeat=True)
    assert (battle.view("A").turn, battle.view("A").over) == (30, True)


def test_an_undo_keeps_real_dice_and_other_standing_orders(battle):
    play_to(battle, 3)
    battle.command("A", "standing", real_dice=True, ask=["defence"], defence_pool=0)
    chosen, untouched = battle.view("A").standing, battle.view("B").standing
    agree_to_undo(battle, 2)
    assert (battle.view("A").standing, battle.view("B").standing) == (chosen, untouched)
    assert (battle.view("A").turn, battle.view("A").prompt.kind) == (2, "move")


def test_an_undone_surrender_gives_back_the_standing_orders_that_it_cleared(battle):
    battle.command("A", "standing", real_dice=True)
    play_to(battle, 3)
    battle.command("A", "surrender")
    agree_to_undo(battle, 3)
    assert battle.view("A").standing.real_dice


def test_an_undo_stops_at_a_turn_that_repeat_ran_through(battle):
    repeat_to_the_end(battle)
    agree_to_undo(battle, 25)
    game = kind_named("intercept").game
    for seat in "AB":
        view, folded = battle.view(seat), None
        assert (view.turn, view.prompt.kind, view.standing.repeat) == (25, "move", False)
        for report in battle.feed(seat):
            folded = folded if report.kind == "table" else game.fold(folded, report)
        assert folded == view
    play_to(battle, 31)
    history = battle.table.history(battle.id)
    began = [event["turn"] for step in history.steps for event in step.events if event["kind"] == "turn-began"]
    assert began == [state.turn for state in history.states[:-1]] == list(range(1, 31))


def test_a_turn_whose_start_was_not_saved_is_refused_and_not_passed_over(battle):
    repeat_to_the_end(battle)
    with battle.table.store.database.writing() as sql:
        sql.execute("DELETE FROM turns WHERE turn > 4")  # as format 1 saved it
    with pytest.raises(IllegalError, match="nearest turn to go back to is 4"):
        battle.command("A", "undo", turn=25)


def test_an_undo_in_a_fight_keeps_real_dice(table):
    random = Random(0)
    setup = Setup(rules=RULES, people=tuple(chaos.recruit(random) for _ in range(3)), seats=chaos.SEATS)
    fight = Played(table, table.start("fight", setup, dict.fromkeys(chaos.SEATS, "human"), title="", seed=0).id)
    fight.command("Ann", "real-dice", on=True)
    for seat in table.sitting(fight.id).seating.deciders():
        fight.command(seat, "undo")
    assert fight.seen("Ann").facts.rewinds == 1
    assert table.sitting(fight.id).state.scene.progress.real_dice == ("Ann",)


def test_a_crew_that_was_disbanded_after_the_end_is_asked_nothing_after_an_undo(battle):
    battle.table.station_link(battle.id, "A", "A1.engineer")
    battle.command("B", "surrender")
    battle.table.link(battle.id, "A", replace=True)
    agree_to_undo(battle, 1)
    assert battle.view("A").standing.stations == ()
