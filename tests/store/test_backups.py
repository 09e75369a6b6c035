"""Dated copies of the file, and going back to one."""

import gzip
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from driftline.store import FILE_NAME, Store
from driftline.store.errors import StorageError
from driftline.table import Table
from tests.table import toy
from tests.table.playing import Played
from tests.web.live import ROOT, Server, until

DAY = date(2031, 5, 4)


@pytest.fixture
def game(tmp_path):
    with closing(Store(tmp_path / "data")) as store, closing(Table(store, toy.kind_named)) as table:
        yield Played.start(table, turns=9)


@pytest.fixture
def backups(game):
    return game.table.store.database.backups


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def fill_the_disk(monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))


def test_each_day_has_one_private_backup_and_the_oldest_go(game, backups):
    backups.daily(DAY, 2)
    (backups.folder / "driftline-mine.sqlite3").touch(mode=0o600)
    (backups.folder / "driftline-2031-05-04.partial").touch()
    for days in (1, 2):
        backups.daily(DAY + timedelta(days), 2)
    newest = (backups.folder / "driftline-2031-05-06.sqlite3").read_bytes()
    game.play(1)
    backups.daily(DAY + timedelta(2), 2)
    assert names(backups.folder) == [f"driftline-{name}.sqlite3" for name in ("2031-05-05", "2031-05-06", "mine")]
    assert (backups.folder / "driftline-2031-05-06.sqlite3").read_bytes() == newest
    assert {path.stat().st_mode & 0o077 for path in (backups.folder, *backups.folder.iterdir())} == {0}


def test_a_file_with_nothing_in_it_pushes_out_no_backup(game, backups):
    backups.daily(DAY, 1)
    game.table.delete(game.id)
    backups.daily(DAY + timedelta(1), 1)
    assert names(backups.folder) == ["driftline-2031-05-04.sqlite3"]


def test_orders_are_taken_in_the_middle_of_a_backup(game, backups, monkeypatch):
    class Slow(sqlite3.Connection):
        def backup(self, target):
            # It holds its read of the file throughout, as a long copy does.
            self.execute("BEGIN")
            self.execute("SELECT count(*) FROM games").fetchall()
            game.play(1)
            super().backup(target)

    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *given, **more: connect(*given, **more, factory=Slow))
    backups.daily(DAY, 7)
    with closing(connect(backups.folder / "driftline-2031-05-04.sqlite3")) as copy:
        assert (copy.execute("SELECT turn FROM games").fetchall(), game.view("A").turn) == ([(1,)], 2)


@pytest.mark.parametrize("half_way", [False, True])
def test_a_full_disk_costs_no_earlier_backup_and_is_said_once(game, backups, monkeypatch, caplog, half_way):
    class Cramped(sqlite3.Connection):
        def backup(self, target):
            target.execute("CREATE TABLE begun (only)")
            raise sqlite3.OperationalError("database or disk is full")

    backups.daily(DAY, 1)
    with monkeypatch.context() as full:
        connect = sqlite3.connect
        full.setattr(sqlite3, "connect", lambda *given, **more: connect(*given, **more, factory=Cramped))
        if not half_way:
            fill_the_disk(full)
        for _ in range(2):
            backups.daily(DAY + timedelta(1), 1)
    assert "full" in backups.problem and caplog.messages == [backups.problem]
    assert names(backups.folder) == ["driftline-2031-05-04.sqlite3"]
    backups.daily(DAY + timedelta(1), 1)
    assert (backups.problem, names(backups.folder)) == (None, ["driftline-2031-05-05.sqlite3"])


def test_an_older_format_is_backed_up_before_it_is_upgraded_or_else_left_alone(tmp_path, monkeypatch):
    def format_of(path):
        with closing(sqlite3.connect(path)) as sql:
            return sql.execute("PRAGMA user_version").fetchone()[0]

    file = tmp_path / FILE_NAME
    file.write_bytes(gzip.decompress((ROOT / f"tests/saves/format-1/{FILE_NAME}.gz").read_bytes()))
    with monkeypatch.context() as full, pytest.raises(StorageError, match=r"left as it is.*too full"):
        fill_the_disk(full)
        Store(tmp_path)
    assert format_of(file) == 1
    for _ in range(2):
        Store(tmp_path).close()
    [backup] = (tmp_path / "backups").iterdir()
    assert backup.name.endswith("-format-1.sqlite3") and format_of(backup) == 1 < format_of(file)


def test_the_manuals_restore_brings_back_that_day_even_after_a_crash(game, backups, tmp_path):
    game.play(1)
    backups.daily(DAY, 7)
    then = game.everything()
    game.play(2)
    crashed = shutil.copytree(tmp_path / "data", tmp_path / "crashed")
    assert (crashed / f"{FILE_NAME}-wal").stat().st_size
    steps = re.search(r"## Backups.*?```sh\n(.*?)```", (ROOT / "docs/storage.md").read_text(), re.DOTALL)[1]
    subprocess.run(["sh", "-ec", steps], cwd=crashed, check=True)
    with closing(Store(crashed)) as store, closing(Table(store, toy.kind_named)) as table:
        restored = Played(table, game.id)
        assert restored.everything() == then and restored.play(1).view("A").turn == 3


def test_a_running_table_tries_at_once_and_the_lobby_shows_a_failure(game, backups, tmp_path):
    backups.folder.write_text("A file is in the way.")
    with Server(tmp_path, toy=True) as server:
        until(lambda: "No backup could be made" in server.as_host("GET", "/api/lobby").text)
