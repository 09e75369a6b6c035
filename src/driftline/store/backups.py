"""Dated copies of the file, in a folder beside it."""

import logging
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from driftline.store.errors import StorageError

_UPGRADES_KEPT = 3
_LOOK_SECONDS = 600.0
# A backup must never be what fills the disk and stops the games.
_ROOM_TO_PLAY = 32 * 1024 * 1024
_DATE = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"


class Backups:
    """It reads through a connection of its own, for which no writer waits. `problem` is why today has no backup."""

    def __init__(self, file: Path) -> None:
        self._file, self.folder = file, file.parent / "backups"
        self.problem: str | None = None

    def before_upgrade(self, version: int) -> None:
        try:
            self._make(f"{date.today()}-format-{version}", f"{_DATE}-format-*", _UPGRADES_KEPT, spare=0)
        except StorageError as error:
            raise StorageError(f"{self._file} is left as it is, since it must be backed up first. {error}") from None

    def keep_daily(self, days: int) -> None:
        """For a thread that ends with the program."""
        while days:
            self.daily(date.today(), days)
            time.sleep(_LOOK_SECONDS)

    def daily(self, today: date, days: int) -> None:
        """Make today's backup if there is none. A failure is said once, and stops nothing."""
        try:
            self._make(str(today), _DATE, days, _ROOM_TO_PLAY, again=False)
        except StorageError as error:
            if self.problem is None:
                logging.getLogger("driftline").warning("%s", error)
            self.problem = str(error)
        else:
            self.problem = None

    def _make(self, label: str, kin: str, kept: int, spare: int, again: bool = True) -> None:
        target = self.folder / self._name(label)
        try:
            if (again or not target.exists()) and self._copy(target, spare):
                others = sorted(path for path in self.folder.glob(self._name(kin)) if path != target)
                for old in others[::-1][kept - 1 :]:
                    old.unlink()
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise StorageError(f"No backup could be made in {self.folder}: {cause}.") from None
        finally:
            self._sweep()

    def _name(self, label: str) -> str:
        return f"{self._file.stem}-{label}{self._file.suffix}"

    def _copy(self, target: Path, spare: int) -> bool:
        """False where nothing is saved: copies of an empty file would only push out good ones."""
        with closing(sqlite3.connect(self._file)) as source:
            if not source.execute("SELECT 1 FROM games UNION ALL SELECT 1 FROM documents LIMIT 1").fetchone():
                return False
            [size] = source.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()
            self.folder.mkdir(mode=0o700, exist_ok=True)
            self._sweep()
            if shutil.disk_usage(self.folder).free < size + spare:
                raise OSError("the disk is too full")
            partial = target.with_suffix(".partial")
            partial.touch(mode=0o600)
            with closing(sqlite3.connect(partial)) as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # so that the one file is all of it
                if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise OSError("the game file is damaged")
        partial.replace(target)
        return True

    def _sweep(self) -> None:
        """Remove what a failure or a crash has left half made."""
        with suppress(OSError):
            for partial in self.folder.glob("*.partial*"):
                partial.unlink()
