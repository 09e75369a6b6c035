"""The file is never harmed, and trouble with it is put in plain words."""

import os
import sqlite3
from contextlib import closing

import pytest

from driftline.core.errors import StaleError
from driftline.store import FILE_NAME, Store, database, reserve
from driftline.store.errors import StorageError
from driftline.table import Table
from driftline.table.transfer import export
from tests.table import toy
from tests.table.playing import Played


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    with closing(Store(tmp_path)) as store:
        yield store


@pytest.fixture
def game(store):
    return Played.start(Table(store, toy.kind_named))


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as sql:
        sql.execute(statement)


def foreign(path):
    path.unlink()
    run_sql(path, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda path: path.write_bytes(b"x"), "damaged"),
        (lambda path: path.write_bytes(b"not a database" * 500), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(path.stat().st_size, b"\xff")), "damaged"),
        (foreign, "not a Driftline file"),
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer Driftline"),
    ],
)
def test_a_file_that_cannot_be_used_is_reported_and_left_as_it_is(tmp_path, cli, damage, cause):
    Store(tmp_path).close()
    path = tmp_path / FILE_NAME
    damage(path)
    before = path.read_bytes()
    for command in ("games", "play --no-browser --port 0"):
        refusal = cli.refusal(f"{command} --data {tmp_path}")
        assert cause in refusal and str(path) in refusal
    assert path.read_bytes() == before


def test_a_data_folder_that_is_a_file_is_refused(tmp_path, cli):
    (tmp_path / "file").touch()
    assert "cannot be used as the data folder" in cli.refusal(f"games --data {tmp_path}/file")


def test_a_locked_file_refuses_orders_still_shows_views_and_then_plays_on(store, game):
    with closing(sqlite3.connect(store.database.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StorageError, match="locked"):
            game.bid("A")
        assert game.view("A").bids == 0
    assert game.play(3).view("A").bids == 3


def test_a_full_disk_refuses_an_order_whole_and_then_play_goes_on(store, game):
    def allow_pages(count):
        with store.database.writing() as sql:
            sql.execute(f"PRAGMA max_page_count = {count}")

    before = game.everything()
    allow_pages(1)
    with pytest.raises(StorageError, match="disk is full"):
        game.command("A", "note", text=os.urandom(50_000).hex())
    assert (game.everything(), game.view("A").note) == (before, "")
    allow_pages(10**6)
    assert game.play(3).view("A").over


def test_a_disk_too_full_for_any_order_still_lets_the_host_delete(store, game):
    resource = pytest.importorskip("resource")
    other, limits = Played.start(game.table), resource.getrlimit(resource.RLIMIT_FSIZE)
    store.reserve.fill()
    log = store.database.path.with_name(f"{FILE_NAME}-wal")
    for _ in range(20):
        game.command("A", "note", text="x")
    resource.setrlimit(resource.RLIMIT_FSIZE, (log.stat().st_size, limits[1]))
    try:
        with pytest.raises(StorageError, match="full"):
            other.bid("A")
        game.table.delete(game.id)
        other.bid("A")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [summary.id for summary in game.table.summaries()] == [other.id]


def test_the_reserve_gives_room_to_open_a_full_disk_and_never_fills_one(store, tmp_path, monkeypatch):
    file = tmp_path / reserve.FILE_NAME
    store.reserve.fill(), store.reserve.fill()
    assert file.stat().st_size == reserve.SIZE
    monkeypatch.setattr(reserve.Reserve, "_free", lambda _: 1000)
    Store(tmp_path).close()
    assert 0 < file.stat().st_size < reserve.SIZE
    store.reserve.release(), store.reserve.fill()
    assert file.stat().st_size == 500


def test_one_damaged_game_is_reported_and_stops_no_other(store, game):
    other = Played.start(game.table)
    with store.database.writing() as sql:
        sql.execute("UPDATE games SET state = x'00', revision = 9 WHERE id = ?", (game.id,))
    with pytest.raises(StorageError, match="damaged"):
        game.view("A")
    assert other.play(3).view("A").over


@pytest.mark.parametrize("column", ["games SET seating", "feeds SET body", "turns SET cursors"])
def test_a_damaged_row_is_reported_and_its_game_can_be_listed_and_deleted(store, game, column):
    table = game.play(3).table
    with store.database.writing() as sql:
        sql.execute(f"UPDATE {column} = x'00'")
    with pytest.raises(StorageError, match=r"damaged|cannot be read"):
        export(table, game.id)
    assert [each.id for each in table.summaries()] == [game.id]
    table.delete(game.id)
    assert table.summaries() == []


def test_a_game_has_one_writer_at_a_time(store, game):
    with pytest.raises(StaleError):
        store.games.commit(game.everything())


def test_two_edits_of_one_document_never_overwrite_each_other(store):
    document = store.documents.create("diary", "Diary", b"1")
    store.documents.save(document._replace(body=b"2"))
    with pytest.raises(StaleError):
        store.documents.save(document._replace(body=b"3"))
    assert store.documents.load(document.id)[-2:] == (2, b"2")


def test_only_a_tokens_hash_is_stored_in_a_file_that_only_its_owner_reads(store):
    token = store.tokens.issue("subject", "role")
    assert store.tokens.find(token) == ("subject", "role")
    for path in store.database.path.parent.iterdir():
        assert token.encode() not in path.read_bytes()
        assert os.name != "posix" or path.stat().st_mode & 0o077 == 0


def test_an_order_and_a_reload_do_the_same_work_late_in_a_game_as_early(store):
    game = Played.start(Table(store, toy.kind_named), turns=400)

    def sqlite_steps():
        steps = []
        with store.database.writing() as sql:
            sql.set_progress_handler(lambda: steps.append(1), 1)
            game.play(1)
            fresh = Table(store, toy.kind_named)
            fresh.tail(game.id, "A", fresh.seen(game.id, "A").cursor, 50)
            sql.set_progress_handler(None, 1)
        return len(steps)

    with store.database.writing():
        game.play(30)
        early = sqlite_steps()
        game.play(270)
        assert sqlite_steps() <= early * 1.05
