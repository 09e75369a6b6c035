"""Undo, and the referee's powers over seats."""

import pytest

from driftline.core.errors import IllegalError, StaleError
from tests.table.playing import Played
from tests.web.live import until


def test_a_rewind_restores_the_turn_with_new_dice_and_new_prompt_ids(table):
    game = Played.start(table, turns=5, referee=True, seed=1).play(1)
    start, feed = game.seen("A"), game.feed("A")
    score = game.play(1).view("A").score
    game.play(1).command("referee", "undo", turn=2)

    assert game.view("A") == start.view
    *standing, notice = game.feed("A")
    assert (standing, notice.undone_after) == (feed, start.cursor)
    assert game.notices("B") == ["The referee rewound the game to the start of turn 2. The dice are new."]
    with pytest.raises(StaleError):
        table.order(game.id, "A", start.prompt_id, {"kind": "bid", "amount": 1})
    assert game.play(1).view("A").score != score
    assert [state.turn for state in table.history(game.play(3).id).states] == [1, 2, 3, 4, 5, 5]


def test_a_rewind_does_not_show_how_much_the_other_side_had_done(table):
    def seen_by_a(b_has_moved):
        game = Played.start(table, referee=True, seed=1).play(1)
        if b_has_moved:
            game.bid("B")
        game.command("referee", "undo")
        return game.seen("A").fields(), table.store.games.feed(game.id, "A")

    assert seen_by_a(True) == seen_by_a(False)


def test_without_a_referee_an_undo_needs_everyone(table):
    game = Played.start(table).play(2)
    game.command("A", "undo", turn=1)
    game.command("A", "undo", turn=1)
    game.command("B", "undo", turn=2)
    assert game.view("A").turn == 3
    game.command("A", "refuse-undo")
    assert game.seen("B").facts.undo is None
    game.command("B", "undo", turn=2)
    game.command("A", "undo")
    assert game.view("A").turn == 2


def test_bots_consent_to_an_undo(table):
    game = Played.start(table, b="bidder")
    game.bid("A"), game.bid("A")
    game.command("A", "undo", turn=1)
    assert game.view("A").bids == 0
    game.bid("A")
    until(lambda: game.view("A").turn == 2)


def test_with_a_referee_only_the_referee_grants_an_undo(table):
    game = Played.start(table, referee=True).play(1)
    game.command("A", "undo", turn=1), game.command("B", "undo", turn=1)
    assert game.view("A").turn == 2
    game.command("referee", "undo")
    assert game.view("A").turn == 1


@pytest.mark.parametrize("turn", [0, 3])
def test_a_rewind_needs_a_turn_that_has_begun(table, turn):
    with pytest.raises(IllegalError, match="choose from 1 to 2"):
        Played.start(table, referee=True).play(1).command("referee", "undo", turn=turn)


def test_a_result_that_a_campaign_has_taken_cannot_be_rewound(table):
    game = Played.start(table, referee=True, owner="0" * 12).play(3)
    with pytest.raises(IllegalError, match="campaign"):
        game.command("referee", "undo")


def test_only_the_referee_sees_who_is_awaited(table):
    game = Played.start(table, referee=True)
    game.bid("A")
    assert list(game.seen("referee").facts.awaited) == ["B"]
    assert (game.seen("A").facts.awaited, game.seen("A").facts.referee) == (None, True)


def test_the_referee_plays_for_a_side_and_only_that_side_is_told(table):
    game = Played.start(table, referee=True)
    prompt = game.seen("B").prompt_id
    game.command("referee", "play-default", seat="B", prompt=prompt)
    assert (game.notices("A"), game.notices("B")) == ([], ["The referee played side B's default."])
    game.bid("A", by="referee")
    assert game.notices("A") == ["The referee gave an order for side A."]
    with pytest.raises(StaleError):
        game.command("referee", "play-default", seat="B", prompt=prompt)


def test_the_referee_hands_a_side_to_a_bot_and_takes_it_back(table):
    game = Played.start(table, referee=True)
    game.command("referee", "hand-over", seat="B", player="bidder")
    until(lambda: game.view("B").bids == 1)
    with pytest.raises(IllegalError, match="bidder plays side B"):
        game.command("B", "surrender")
    game.command("referee", "hand-over", seat="B", player="human")
    game.bid("A"), game.bid("B", 0)
    assert game.view("A").turn == 2


@pytest.mark.parametrize(
    "command", [{"kind": "hand-over", "seat": "B", "player": "bidder"}, {"kind": "play-default", "seat": "B"}]
)
def test_a_player_has_none_of_the_referees_powers(table, command):
    with pytest.raises(IllegalError, match="Only the referee"):
        table.command(Played.start(table, referee=True).id, "A", "1", command)


def test_an_unanswered_undo_lapses_when_play_goes_on_to_the_next_turn(table):
    game = Played.start(table).play(1)
    game.command("A", "undo", turn=1)
    game.bid("A")
    assert game.seen("B").facts.undo.turn == 1
    game.bid("B")
    assert game.seen("B").facts.undo is None
    assert game.notices("A")[-1] == "Play went on, so the request to go back to turn 1 has lapsed."
    game.command("B", "undo", turn=1)
    assert game.view("A").turn == 3
    game.command("A", "surrender")
    assert game.seen("B").facts.undo is None


def test_a_command_bound_to_a_view_is_refused_once_that_seat_has_been_told_more(table):
    game = Played.start(table, referee=True).play(2)
    undo, cursor = {"kind": "undo", "turn": 2}, game.seen("referee").cursor
    receipt = table.command(game.id, "referee", "first", undo, cursor=cursor)
    assert table.command(game.id, "referee", "first", undo, cursor=cursor) == receipt
    with pytest.raises(StaleError, match="has changed since"):
        table.command(game.id, "referee", "second", undo, cursor=cursor)
    with pytest.raises(StaleError, match="different command"):
        table.command(game.id, "referee", "first", {"kind": "undo", "turn": 1}, cursor=cursor)
    assert game.seen("A").facts.rewinds == 1


def test_what_another_side_does_unseen_makes_no_command_stale(table):
    game = Played.start(table)
    cursor = game.seen("A").cursor
    game.bid("B")
    table.command(game.id, "A", "1", {"kind": "note", "text": "x"}, cursor=cursor)
    assert game.view("A").note == "x"
