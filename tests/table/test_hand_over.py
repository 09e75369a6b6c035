"""A bot's standing orders leave with it."""

from contextlib import closing

import pytest

from driftline.catalog.games import kind_named
from driftline.debrief.retry import try_again
from driftline.intercept.messages.orders import Standing
from driftline.store import Store
from driftline.table import Table
from tests.debrief.battles import FAR_APART, Fought, setup_of
from tests.web.live import until


@pytest.fixture
def table(tmp_path):
    with closing(Store(tmp_path)) as store, closing(Table(store, kind_named)) as table:
        yield table


def with_a_bot(table):
    """Side B is the cadet's from the start, and has moved."""
    setup = setup_of(FAR_APART, referee=True)
    game = Fought(table, table.start("intercept", setup, {"A": "human", "B": "cadet"}, title="Test", seed=1).id)
    until(lambda: game.sitting.view("B").standing != Standing())
    return game


@pytest.mark.parametrize("ended", [False, True])
def test_a_side_that_is_handed_back_has_its_own_standing_orders(table, ended):
    game = Fought.start(table, FAR_APART, referee=True)
    game.command("B", "standing", real_dice=True, ask=["repair"], docking="ask", pilot="default")
    chosen = game.sitting.view("B").standing
    game.command("referee", "hand-over", seat="B", player="cadet")
    until(lambda: game.sitting.view("B").standing != chosen)
    game.command("referee", "hand-over", seat="B", player="drifter")
    if ended:
        game.command("referee", "end")
    game.command("referee", "hand-over", seat="B", player="human")
    if ended:
        game.command("referee", "undo")
    assert game.sitting.view("B").standing == chosen

    game.command("B", "standing", pilot="roll")
    game.command("referee", "undo")
    assert game.sitting.view("B").standing.pilot == "roll"


def test_a_person_who_takes_over_from_a_bot_has_the_usual_standing_orders(table):
    game = with_a_bot(table)
    game.command("referee", "hand-over", seat="B", player="human")
    assert game.sitting.view("B").standing == Standing()


def test_a_retry_in_a_bots_seat_has_the_usual_standing_orders(table):
    game = with_a_bot(table)
    game.command("referee", "end")
    assert table.sitting(try_again(table, game.id, "B", 1, "press").id).view("B").standing == Standing()
