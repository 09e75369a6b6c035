"""Who is alerted, when, and how often."""

import threading
from io import BytesIO

import pytest

from driftline.core.errors import IllegalError
from driftline.table import alerts, transfer
from tests.table.playing import Played
from tests.table.post import HOUR, MINUTE, Office
from tests.web.live import until

MOVE, SHORT, OVER = "your move", "time is short", "game over"


@pytest.fixture
def game(office, table):
    return office.address(Played.start(table), "A", "B")


def test_a_seat_is_told_when_a_decision_has_waited_a_minute_unseen(office, game):
    office.wait(MINUTE - 1)
    office.look(game, "A")
    office.left(game, "B")
    assert office.sent == []
    office.wait(1)
    assert office.alerts(game, "B") == [(MOVE, "Toy: a decision is waiting for side B.")]
    office.wait(HOUR)
    assert len(office.sent) == 1


def test_having_seen_one_decision_is_not_seeing_the_next(office, game):
    office.look(game, "A")
    game.bid("A")
    office.look(game, "A")
    office.wait(HOUR)
    game.bid("B")
    office.wait(MINUTE)
    assert (office.headings(game, "A"), office.headings(game, "B")) == ([MOVE], [MOVE, MOVE])


def test_it_is_told_once_until_it_acts_and_a_default_played_for_it_is_not_acting(office, table):
    game = office.address(Played.start(table, referee=True, turns=5), "B")
    for _ in range(2):
        office.wait(MINUTE)
        game.bid("A"), game.command("referee", "play-default", seat="B")
    office.wait(MINUTE)
    assert office.headings(game, "B") == [MOVE]
    game.play(1), office.wait(MINUTE)
    assert office.headings(game, "B") == [MOVE, MOVE]


def test_a_request_to_undo_is_a_decision_for_whoever_must_agree(office, game):
    game.bid("B")
    office.look(game, "A")
    game.command("A", "undo")
    office.wait(MINUTE)
    assert (office.headings(game, "A"), office.headings(game, "B")) == ([], [MOVE])


def test_every_seat_is_told_of_each_end_once(office, game):
    game.command("A", "surrender")
    office.wait(0), office.wait(HOUR)
    assert office.alerts(game, "A") == office.alerts(game, "B") == [(OVER, "Toy is over.")]
    game.command("A", "undo"), game.command("B", "undo"), office.wait(0)
    game.play(3), office.wait(0)
    assert office.headings(game, "A") == [OVER, OVER]


def test_an_address_given_late_hears_of_what_is_waiting_and_not_of_an_old_end(office, table):
    game = office.timed(Played.start(table))
    office.wait(HOUR)
    office.address(game, "A"), office.wait(0)
    office.address(game, "A"), office.wait(MINUTE)
    game.command("A", "surrender"), office.address(game, "B"), office.wait(0)
    assert (office.headings(game, "A"), office.headings(game, "B")) == ([MOVE, OVER], [])


def test_a_removed_address_hears_nothing_and_a_bot_gets_none(office, game, table):
    office.keeper.courier.remove_address(table.summary(game.id), "a")
    office.wait(MINUTE)
    assert [url[-1] for url, _ in office.sent] == ["B"]
    with pytest.raises(IllegalError, match="A bot plays side B"):
        office.address(Played.start(table, b="bidder"), "B")


@pytest.mark.parametrize("stopped", ["cleanly", "by a kill"])
def test_a_restart_sends_what_was_pending_and_repeats_nothing(office, game, table, open_table, stopped):
    office.wait(MINUTE / 2)
    pending, ended = (office.address(Played.start(table), "A") for _ in range(2))
    office.wait(MINUTE / 2)
    ended.command("B", "surrender")
    assert len(office.sent) == 2
    if stopped == "cleanly":
        office.keeper.close()
    for expected in ([[], [MOVE], [OVER]], [[], [], []]):
        after = Office(open_table(), now=-5 * HOUR)
        after.wait(MINUTE / 2)
        assert [after.headings(each, "A") for each in (game, pending, ended)] == expected


def test_a_failure_stays_on_show_until_a_test_arrives_and_is_not_sent_again(office, game, table):
    office.answer = lambda: 1 / 0
    office.wait(MINUTE), office.wait(HOUR)
    assert len(office.sent) == 2 and office.failed(game, "A")
    office.answer = lambda: True
    game.play(1), office.wait(MINUTE)
    office.keeper.courier.test(table.summary(game.id), "B")
    assert (office.failed(game, "A"), office.failed(game, "B")) == (True, False)


@pytest.fixture
def hanging(office):
    release = threading.Event()
    office.answer = release.wait
    yield
    release.set()


def test_a_hanging_service_holds_up_no_order_or_other_alert_and_counts_as_failed(office, game, hanging, open_table):
    office.wait(MINUTE, for_alerts=False)
    until(lambda: len(office.sent) == 2)
    game.play(1)
    office.keeper.close()
    assert not office.failed(game, "A")
    assert Office(open_table()).failed(game, "A")


def test_a_service_that_never_answers_is_given_up_on(office, game, hanging, monkeypatch):
    monkeypatch.setattr(alerts, "PATIENCE_SECONDS", 0)
    office.wait(MINUTE, for_alerts=False)
    until(lambda: office.failed(game, "A"))


def test_an_address_is_not_exported_and_goes_with_its_game(office, game, table):
    office.timed(game), office.wait(9 * HOUR)
    assert SHORT in office.headings(game, "A")
    with transfer.export(table, game.id, reveal=True).file as file:
        exported = file.read()
    assert b"127.0.0.1" not in exported
    table.delete(game.id)
    assert (table.store.addresses.all(), table.store.waits.all()) == ([], {})
    office.sent.clear()
    assert transfer.import_file(table, BytesIO(exported), "file", {}).id == game.id
    assert office.left(game, "A") == 10 * HOUR
    office.wait(9 * HOUR)
    assert office.sent == []
