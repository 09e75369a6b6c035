"""Messages to the table, and to a side alone."""

from contextlib import closing

import pytest

from driftline.catalog.games import kind_named
from driftline.core.errors import IllegalError, MalformedError, StaleError, TooManyError
from driftline.core.jsonable import to_json
from driftline.store import Store
from driftline.table import Table, talk, transfer
from driftline.table.messages import Talk
from tests.table.playing import Played
from tests.table.test_crews import PILOT, Crewed


def heard(game, seat):
    return [(report.text, report.talk) for report in game.feed(seat) if talk.talk_in(report)]


def test_the_table_hears_what_is_said_to_it_and_only_the_referee_overhears_a_side(table):
    game = Played.start(table, referee=True)
    game.command("A", "say", text="Good\n hunting\x1b")
    game.command("B", "say", text="Go left", to="side")
    game.command("referee", "say", text="Your hull creaks", seat="A")
    everyone, left = ("Good hunting\ufffd", Talk("A")), ("Go left", Talk("B", ("B",)))
    creaks = ("Your hull creaks", Talk("referee", ("A",)))
    assert [heard(game, seat) for seat in ("A", "B", "referee")] == [
        [everyone, creaks],
        [everyone, left],
        [everyone, left, creaks],
    ]


def test_a_referee_who_looks_through_a_sides_eyes_still_speaks_as_the_referee(table):
    game = Played.start(table, referee=True)
    for _ in range(2):
        table.command(game.id, "A", "1", {"kind": "say", "text": "Psst", "to": "side"}, by="referee")
    assert heard(game, "A") == [("Psst", Talk("referee", ("A",)))] and not heard(game, "B")


def test_only_its_own_side_hears_which_station_spoke(tmp_path):
    with closing(Store(tmp_path)) as store, closing(Table(store, kind_named)) as table:
        game = Played(table, Crewed(table, PILOT).id)
        table.command(game.id, "A", "1", {"kind": "say", "text": "Hello"}, member=PILOT)
        assert [heard(game, seat)[0][1].name for seat in "AB"] == ["Pilot", ""]


@pytest.mark.parametrize(
    ("seat", "fields", "error", "words"),
    [
        ("A", {"text": " \n"}, MalformedError, "empty"),
        ("A", {"text": "é" * 501}, MalformedError, "500 characters, and this has 501"),
        ("A", {"text": "x", "to": "B"}, MalformedError, "to"),
        ("A", {"text": "x", "too": "side"}, MalformedError, "too"),
        ("A", {"text": "x", "seat": "B"}, IllegalError, "Only the referee"),
        ("referee", {"text": "x", "to": "side"}, IllegalError, "no side"),
        ("referee", {"text": "x", "seat": "C"}, MalformedError, "Unknown seat"),
    ],
)
def test_a_bad_message_is_refused_and_nobody_hears_it(table, seat, fields, error, words):
    game = Played.start(table, referee=True)
    before = game.everything()
    with pytest.raises(error, match=words):
        game.command(seat, "say", **fields)
    assert game.everything() == before


def test_each_speaker_may_send_twenty_messages_a_minute(table):
    now = [0.0]
    table.pace, game = talk.Pace(lambda: now[0]), Played.start(table)
    for second in range(20):
        now[0] = second
        table.command(game.id, "A", f"at {second}", {"kind": "say", "text": "é" * 500, "to": "side"})
    with pytest.raises(TooManyError, match=r"20 messages a minute\. Send it again in 41 s"):
        game.command("A", "say", text="And another thing")
    table.command(game.id, "A", "at 19", {"kind": "say", "text": "é" * 500, "to": "side"})
    game.command("B", "say", text="Mine is my own")
    game.bid("A")
    now[0] = 60
    game.command("A", "say", text="And another thing")
    assert len(heard(game, "A")) == 22


def test_talk_makes_nothing_stale_and_outlasts_an_undo(table):
    game = Played.start(table).play(1)
    seen = game.seen("A")
    game.command("B", "say", text="Oops")
    assert game.seen("A").prompt_id == seen.prompt_id
    table.command(game.id, "A", "undo", {"kind": "undo", "turn": 1}, cursor=seen.cursor)
    for cursor in (seen.cursor, seen.cursor + 99):
        with pytest.raises(StaleError):
            table.command(game.id, "A", "again", "undo", cursor=cursor)
    game.command("B", "say", text="Very well")
    game.command("B", "undo")
    assert game.view("A").turn == 1 and [text for text, _ in heard(game, "A")] == ["Oops", "Very well"]


def test_talk_goes_on_after_the_end_and_a_sides_own_stays_its_own(table):
    game = Played.start(table, turns=1)
    game.command("B", "say", text="Secret plan", to="side")
    game.play(1)
    history = table.history(game.id)
    game.command("B", "say", text="Secret regret", to="side")
    game.command("B", "say", text="Well played")
    assert [text for text, _ in heard(game, "A")] == ["Well played"] and len(heard(game, "B")) == 3
    assert table.history(game.id) == history and b"Secret" not in to_json(history) and b"say" not in to_json(history)
    for reveal in (False, True):
        with transfer.export(table, game.id, reveal=reveal).file as file:
            assert (b"Secret" in file.read()) == reveal
            file.seek(0)
            copy = Played(table, transfer.import_file(table, file, "file", {}).id)
        assert heard(copy, "A") == heard(game, "A") and (heard(copy, "B") == heard(game, "B")) == reveal


def test_a_sides_own_talk_wakes_no_other(table):
    game, woken = Played.start(table), []
    table.listeners.append(lambda _, seats: woken.extend(seats))
    game.command("B", "say", text="Quietly now", to="side")
    assert woken == ["B"]
