"""Time running out, for every kind of seat and prompt."""

from contextlib import closing

import pytest

from driftline.catalog.games import kind_named
from driftline.core.errors import IllegalError, StaleError
from driftline.store import FILE_NAME, Store
from driftline.store.errors import StorageError
from driftline.store.schema import FORMAT
from driftline.table import Table
from driftline.table.deadlines import span
from driftline.table.messages import Deadline
from driftline.table.timekeeper import Uptime
from tests.debrief.battles import FAR_APART, Fought
from tests.intercept.scene import ship
from tests.saves.test_frozen_games import thawed
from tests.table import toy
from tests.table.playing import Played
from tests.table.post import HOUR, MINUTE, Office
from tests.table.test_crews import EVERY_STATION, LEFT, PILOT, RIGHT, SENSORS, Crewed, fire

SET = "The host set a deadline. Each decision may take 10 hours. Then the default is played."


@pytest.fixture
def game(office, table):
    return office.timed(Played.start(table))


@pytest.fixture
def battles(tmp_path):
    with closing(Store(tmp_path)) as store, closing(Table(store, kind_named)) as table:
        yield Office(table)


def bids(game, seat):
    return [report.bid for report in game.feed(seat) if report.kind == "scored"]


def test_a_seat_is_warned_at_four_fifths_and_then_its_default_is_played(office, game):
    office.address(game, "B"), office.look(game, "B"), game.bid("A")
    office.wait(8 * HOUR - 1)
    assert (game.notices("B"), office.left(game, "A"), office.left(game, "B")) == ([SET], None, 2 * HOUR + 1)
    office.wait(1)
    warning = "Time is short: 2 hours left to decide. Then the default is played."
    assert office.alerts(game, "B") == [("time is short", f"Toy, side B. {warning}")]
    office.wait(2 * HOUR - 1)
    assert (game.notices("B"), bids(game, "B")) == ([SET, warning], [])
    office.wait(1)
    assert (game.notices("B")[2:], bids(game, "B")) == (["Side B ran out of time, so its default was played."], [0])
    assert (game.notices("A"), office.left(game, "A"), office.left(game, "B")) == ([SET], 10 * HOUR, 10 * HOUR)


@pytest.mark.parametrize(("bot", "did"), [("bidder", "bidder made"), ("broken", "default"), ("cheat", "default")])
def test_a_bot_stands_in_for_that_decision_alone_and_the_default_for_a_bot_that_fails(office, game, bot, did):
    office.timed(game, Deadline(10, bot)), game.bid("A"), office.wait(10 * HOUR)
    assert did in game.notices("B")[-1]
    assert (bids(game, "B")[0] > 0) == (bot == "bidder")
    game.bid("B", 7)
    assert bids(game, "B")[1:] == [7]


def test_an_order_that_comes_after_the_default_is_refused(office, game):
    prompt = game.seen("B").prompt_id
    office.wait(10 * HOUR)
    with pytest.raises(StaleError):
        game.table.order(game.id, "B", prompt, toy.Bid(5))
    assert bids(game, "B") == [0]


@pytest.mark.parametrize("meanwhile", ["an order", "more time", "no deadline"])
def test_what_comes_while_the_stand_in_thinks_stands(open_table, meanwhile):
    class Slow(toy.Bidder):
        def order(self, view):
            if meanwhile == "an order":
                game.bid("B", 0)
            else:
                office.timed(game, Deadline(20, "bidder") if meanwhile == "more time" else None)
            return super().order(view)

    office = Office(open_table(kind=toy.KIND._replace(make_bot=Slow)))
    game = office.timed(Played.start(office.table), Deadline(10, "bidder"))
    game.bid("A"), office.wait(10 * HOUR)
    assert bids(game, "B") == [0] * (meanwhile == "an order")
    assert not any("ran out" in notice for notice in game.notices("B"))


def test_with_everybody_away_the_game_ends_a_deadline_at_a_time(office, game):
    office.wait(1000 * HOUR)
    assert game.view("A").turn == 2
    office.wait(10 * HOUR), office.wait(10 * HOUR)
    assert game.view("A").over and office.left(game, "A") is None
    with pytest.raises(IllegalError, match="over"):
        office.timed(game, None)


def test_only_another_length_starts_the_clocks_again(office, game):
    office.wait(5 * HOUR)
    office.timed(game), office.timed(game, Deadline(10, "bidder"))
    assert (office.left(game, "A"), len(game.notices("A"))) == (5 * HOUR, 2)
    office.timed(game, Deadline(1)), office.wait(0)
    assert office.left(game, "A") == HOUR
    office.timed(game, None), office.wait(1000 * HOUR)
    assert (office.left(game, "A"), bids(game, "A")) == (None, [])
    assert game.notices("B")[-1] == "The host lifted the deadline."


def test_asking_for_an_undo_stops_no_clock_and_a_rewind_starts_them_again(office, game):
    game.command("A", "undo"), office.wait(9 * HOUR)
    assert office.left(game, "A") == HOUR
    game.command("B", "undo")
    assert office.left(game, "A") == office.left(game, "B") == 10 * HOUR
    game.command("A", "undo"), office.wait(10 * HOUR)
    assert game.view("A").turn == 2 and game.seen("A").facts.undo is None


def test_a_side_that_is_handed_back_gets_all_its_time(office, table):
    game = office.timed(Played.start(table, referee=True))
    game.bid("A"), office.wait(9 * HOUR)
    table._bots.stop()
    for player in ("bidder", "human"):
        game.command("referee", "hand-over", seat="B", player=player)
    assert office.left(game, "B") == 10 * HOUR


@pytest.mark.parametrize("stopped", ["cleanly", "by a kill"])
def test_time_while_the_table_is_down_does_not_count(office, game, open_table, stopped):
    office.wait(8 * HOUR), office.wait(HOUR), office.wait(20)
    if stopped == "cleanly":
        office.keeper.close()
    after, left = Office(open_table(), now=1000 * HOUR), HOUR - 20 * (stopped == "cleanly")
    after.wait(left - 1)
    assert after.left(game, "A") == 1 and len(game.notices("A")) == 2
    after.wait(1)
    assert bids(game, "A") == [0]


def test_nor_does_time_while_its_machine_sleeps():
    times = iter([100, 130, 130 + 8 * HOUR])
    uptime = Uptime(lambda: next(times))
    assert (uptime(), uptime()) == (30, 90)


def test_a_default_that_cannot_be_saved_is_played_once_it_can(office, game, monkeypatch):
    def full(*_):
        raise StorageError("The disk is full.")

    for hours in (8, 2):
        with monkeypatch.context() as patch, pytest.raises(StorageError):
            patch.setattr(game.table.store.games, "commit", full)
            office.wait(hours * HOUR)
        office.wait(0)
    assert (bids(game, "A"), len(game.notices("A"))) == ([0], 3)


def test_an_order_in_a_game_with_alerts_and_a_deadline_is_still_one_transaction(office, game):
    office.address(game, "A", "B"), office.wait(MINUTE)
    statements = []
    game.table.store.database._writer.set_trace_callback(statements.append)
    game.play(2)
    assert statements.count("COMMIT") == 4


@pytest.mark.parametrize("bot", [False, True])
def test_every_kind_of_prompt_can_lapse_except_the_referees(tmp_path, bot, caplog):
    (tmp_path / FILE_NAME).write_bytes(thawed(FORMAT, FILE_NAME))
    with closing(Store(tmp_path)) as store, closing(Table(store, kind_named)) as table:
        office, games = Office(table), [game for game in table.summaries() if not game.over]
        before = {game.id: table.sitting(game.id).awaited() for game in games}
        for game in games:
            office.timed(game, Deadline(1, kind_named(game.kind).bots[-1] if bot else "default"))
        office.wait(HOUR)
        for game_id, awaited in before.items():
            still = awaited.items() & table.sitting(game_id).awaited().items()
            assert dict(still).keys() == awaited.keys() & {"referee"}
    assert any("referee" in awaited for awaited in before.values()) and caplog.text == ""


@pytest.mark.parametrize("then", ["default", "cadet"])
def test_a_crew_has_one_clock_and_what_a_gunner_chose_stands(battles, then):
    game = battles.timed(Crewed(battles.table, *EVERY_STATION).until("attack"), Deadline(10, then))
    battles.wait(9 * HOUR)
    game.order(LEFT, fire(0))
    assert battles.look(game, "A", PILOT).facts.seconds_left == HOUR
    battles.wait(HOUR)
    told = [report.text for report in game.told(object) if report.kind == "table"]
    assert any(f"so {'its default' if then == 'default' else 'the bot'}" in text for text in told)
    game.until("move")
    assert game.shots()[0] >= 1


@pytest.mark.parametrize("bot", ["cadet", "captain"])
def test_a_stand_in_leaves_the_players_standing_orders_alone(battles, bot):
    game = battles.timed(Crewed(battles.table), Deadline(1, bot))
    before = game.seen()
    battles.wait(HOUR), battles.wait(HOUR)
    assert game.seen().view.ships["A1"].course.turn == 1
    assert game.seen().view.standing == before.view.standing


def test_a_crew_is_alerted_unless_all_who_are_awaited_have_looked(battles):
    games = [battles.address(Crewed(battles.table, *EVERY_STATION).until("attack"), "A") for _ in range(2)]
    for game, members in zip(games, [(LEFT, PILOT, SENSORS), (LEFT, RIGHT)], strict=True):
        for member in members:
            battles.look(game, "A", member)
    battles.wait(MINUTE)
    assert [battles.headings(game, "A") for game in games] == [["your move"], []]


def test_spans_are_told_in_two_units():
    seconds = (0.01, 90, HOUR, 4.8 * HOUR, 24 * HOUR + 5, 36 * HOUR)
    told = ["1 second", "1 minute 30 seconds", "1 hour", "4 hours 48 minutes", "1 day", "1 day 12 hours"]
    assert [span(each) for each in seconds] == told


def test_a_repeat_that_cannot_apply_buys_no_time(battles):
    leaving = FAR_APART | {"A": ship(at=(15, 0), vector=(9, 0))}
    game = battles.timed(Fought.start(battles.table, leaving))
    battles.wait(7 * HOUR)
    game.command("A", "standing", repeat=True, pilot="roll")
    view = game.sitting.view("A")
    assert (view.prompt.kind, view.standing.repeat, view.standing.pilot) == ("move", False, "roll")
    assert battles.left(game, "A") == 3 * HOUR
