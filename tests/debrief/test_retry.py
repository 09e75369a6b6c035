"""Try again from here."""

from operator import attrgetter

import pytest

from driftline.core.errors import DriftlineError, IllegalError
from driftline.core.jsonable import to_json
from driftline.debrief.account import account_of, following
from driftline.debrief.retry import try_again
from driftline.intercept.messages.folding import fold
from driftline.table import branching, transfer
from driftline.table.rematch import start_rematch
from tests.debrief.battles import FAR_APART, Fought
from tests.web.live import until


def finish(game):
    """Side A gives its defaults, and the bot plays by itself."""
    while not (
        seen := until(lambda: (it := game.table.seen(game.id, "A")) and (it.prompt_id or it.view.over) and it)
    ).view.over:
        game.table.order(game.id, "A", seen.prompt_id, seen.view.prompt.default)
    return game


@pytest.mark.parametrize("referee", [False, True])
def test_a_retry_is_a_whole_practice_game_that_begins_as_the_turn_did(table, referee):
    game = Fought.start(table, FAR_APART, referee=referee).play()
    before = game.sitting.record
    again = Fought(table, try_again(table, game.id, "A", 2, "press").id)
    then = next(view for view, _ in game.given if view.turn == 2)
    assert to_json(again.sitting.view("A")) == to_json(then)
    assert to_json(fold(*list(following(again.reports("A")))[-1])) == to_json(then)
    assert (again.sitting.seating.players, again.sitting.seating.seeded) == ({"A": "human", "B": "captain"}, True)
    assert again.sitting.record.secret != before.secret
    assert game.sitting.record == before

    again.command("A", "undo", turn=1)
    assert [view.turn for view in account_of(table, finish(again).id, "A").turns] == [1, 2, 3]
    with transfer.export(table, again.id).file as file:
        assert transfer.import_file(table, file, "file", {}).title == "Test, again from turn 2"


def test_a_retry_keeps_the_orders_before_it_and_drops_the_crew(table):
    game = Fought.start(table, FAR_APART)
    table.station_link(game.id, "A", "A1.engineer")
    again = Fought(table, try_again(table, game.play().id, "A", 3, "press").id)
    assert again.sitting.view("A").standing.stations == ()
    orders = [order for _, order, _ in account_of(table, finish(again).id, "A").occasions]
    assert orders == [order for _, order in game.given]


def test_one_press_makes_one_game_and_there_is_an_end_to_them(table, monkeypatch):
    monkeypatch.setattr(branching, "MOST_BRANCHES", 2)
    game = Fought.start(table, FAR_APART, turns=1).play()
    first, doubled, second = (try_again(table, game.id, "A", 0, key).id for key in ("one", "one", "two"))
    assert first == doubled != second
    with pytest.raises(IllegalError, match="2 retries and rematches"):
        try_again(table, finish(Fought(table, first)).id, "A", 1, "three")
    assert len(table.summaries()) == 3


@pytest.mark.parametrize(
    ("options", "ends", "turn", "why"),
    [({"secret": True}, True, 1, "secrets"), ({}, False, 1, "not over"), ({}, True, 9, "no turn 9")],
)
def test_a_retry_is_refused_where_it_would_leak_or_has_no_turn(table, options, ends, turn, why):
    game = Fought.start(table, FAR_APART, turns=2, **options).play(until=None if ends else 2)
    with pytest.raises(IllegalError, match=why):
        try_again(table, game.id, "A", turn, "press")
    assert len(table.summaries()) == 1


def test_retries_and_rematches_by_turns_come_to_an_end_until_the_host_starts_one(table, monkeypatch):
    monkeypatch.setattr(branching, "MOST_BRANCHES", 3)

    def given_up(started):
        Fought(table, started.id).command("A", "surrender")
        return started.id

    def rematch(game_id, by="A"):
        return given_up(start_rematch(table, game_id, attrgetter("setup"), swap=False, by=by))

    def retry(game_id):
        return given_up(try_again(table, game_id, "A", 1, "press"))

    last = retry(rematch(retry(given_up(Fought.start(table, FAR_APART)))))
    for again in (retry, rematch):
        with pytest.raises(DriftlineError, match="3 retries and rematches"):
            again(last)
    assert retry(rematch(last, by="host"))


def test_a_retry_carries_no_other_sides_own_talk(table):
    game = Fought.start(table, FAR_APART)
    for seat in "AB":
        game.command(seat, "say", text=f"Whispered by {seat}", to="side")
    again = try_again(table, game.play().id, "A", 2, "press").id
    feeds = b"".join(bytes(told.body) for told in table.store.games.rows(again)["feeds"])
    assert b"Whispered by A" in feeds and b"Whispered by B" not in feeds
