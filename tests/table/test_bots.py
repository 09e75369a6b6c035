import threading
import time

import pytest

from tests.table import toy
from tests.table.playing import Played
from tests.web.live import until


def bids(game, seat):
    until(lambda: game.view(seat).over)
    return [report.bid for report in game.feed(seat) if report.kind == "scored"]


class Thinker:
    """A bot that thinks until it is let go."""

    def __init__(self):
        self.thinking, self.done = threading.Event(), threading.Event()
        self.kind = toy.KIND._replace(make_bot=lambda name, seed: self if name == "cheat" else toy.Bidder(name, seed))

    def order(self, view):
        self.thinking.set()
        self.done.wait()
        return toy.Bid(5)


def test_bots_repeat_in_a_seeded_game_and_each_has_its_own_seed(table):
    first, second = (Played.start(table, "bidder", "bidder", turns=8, seed=1) for _ in range(2))
    assert bids(first, "A") == bids(second, "A") != bids(first, "B")


@pytest.mark.parametrize("bot", ["broken", "cheat"])
def test_a_bot_that_fails_or_is_refused_plays_its_default(table, bot):
    assert bids(Played.start(table, bot, "bidder"), "A") == [0, 0, 0]


def test_a_thinking_bot_holds_up_neither_its_own_game_nor_another(open_table):
    thinker = Thinker()
    table = open_table(kind=thinker.kind)
    slow = [Played.start(table, b="cheat") for _ in range(50)]
    until(thinker.thinking.is_set)
    slow[0].bid("A")
    assert len(bids(Played.start(table, "bidder", "bidder"), "A")) == 3
    thinker.done.set()
    until(lambda: slow[0].view("A").turn == 2)


def test_bots_resume_after_a_restart(open_table):
    closed = open_table()
    closed.close()
    game = Played.start(closed, "bidder", "bidder")
    assert game.view("A").bids == 0
    open_table().resume()
    assert len(bids(game, "A")) == 3


def test_a_bot_that_was_relieved_while_thinking_sends_nothing(open_table):
    thinker = Thinker()
    game = Played.start(open_table(kind=thinker.kind), b="cheat", turns=1, referee=True)
    until(thinker.thinking.is_set)
    game.command("referee", "hand-over", seat="B", player="broken")
    thinker.done.set()
    game.bid("A")
    assert bids(game, "B") == [0]


def test_games_beyond_the_threads_still_get_their_bots_moves(table, monkeypatch):
    monkeypatch.setattr("driftline.table.bots._MOST_THREADS", 2)
    games = [Played.start(table, b="bidder") for _ in range(6)]
    for game in games * 3:
        game.bid("A")
    assert [len(bids(game, "B")) for game in games] == [3] * 6


def test_a_game_against_a_bot_starts_whole_or_not_at_all_inside_a_transaction(table):
    with pytest.raises(ZeroDivisionError), table.store.database.writing():
        Played.start(table, b="bidder")
        raise ZeroDivisionError
    assert table.summaries() == []
    with table.store.database.writing():
        game = Played.start(table, b="bidder")
        time.sleep(0.05)  # long enough for a bot to look for the game too early
    until(lambda: table.store.games.revision(game.id) == 2)
