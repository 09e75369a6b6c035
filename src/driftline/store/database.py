"""The SQLite file: opening it safely, transactions, and failures in plain words."""

import secrets
import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import DecodeError

from driftline.store.backups import Backups
from driftline.store.errors import DamagedError, FullError, StorageError
from driftline.store.schema import APPLICATION_ID, FORMAT, MIGRATIONS

LOCK_WAIT_SECONDS = 3.0
_QUEUE_WAIT_SECONDS = 10.0

_LOCKED = "is locked by another program. Nothing was saved: close that program and try again."
_DAMAGED = "is damaged, or is not a Driftline file. It is left as it is: restore a backup, or move it away."
_CAUSES = {
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_FULL: "cannot grow, because the disk is full. Nothing was saved: free some space and try again.",
    sqlite3.SQLITE_IOERR: "cannot be read or written: the disk may be full. Free some space and try again.",
    sqlite3.SQLITE_READONLY: "is read-only. Nothing was saved.",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that its folder may be written to.",
}


def new_id() -> str:
    return secrets.token_hex(6)


def pack(data: bytes) -> bytes:
    return zlib.compress(data, 1)


def unpack(data: bytes) -> bytes:
    return zlib.decompress(data)


class Database:
    """One connection writes. Readers have their own, so a slow or blocked write holds up no view."""

    def __init__(self, path: Path) -> None:
        self.path, self.backups = path, Backups(path)
        self._write_lock = threading.Lock()
        self._readers: list[sqlite3.Connection] = []
        self._thread = threading.local()
        self._data_version = 0
        self._after_commit: list[Callable[[], object]] = []
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise StorageError(f"{path.parent}: cannot be used as the data folder: {cause}.") from None
        with self._explaining(str(path)):
            self._writer = self._connect()
            try:
                self._prepare()
            except BaseException:
                self._writer.close()
                raise

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False)

    def _prepare(self) -> None:
        # Everything is checked before anything is written, so a file that is not ours stays as it was.
        version = self._version()
        if self._writer.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise DamagedError(f"{self.path} {_DAMAGED}")
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = FAST"):
            self._writer.execute(f"PRAGMA {pragma}")
        if version < FORMAT:
            with self.writing() as sql:
                # Another program may have got there first.
                if 0 < (version := self._version()) < FORMAT:
                    self.backups.before_upgrade(version)
                for statement in ";".join(MIGRATIONS[version:]).split(";"):
                    sql.execute(statement)
                sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                sql.execute(f"PRAGMA user_version = {FORMAT}")

    def _version(self) -> int:
        application, version, tables = self._writer.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        # SQLite takes a file too short for its header to be an empty database.
        cut_short = 0 < self.path.stat().st_size < 512
        if cut_short or (application != APPLICATION_ID and (tables or application)):
            raise DamagedError(f"{self.path} {_DAMAGED}")
        if version > FORMAT:
            raise StorageError(
                f"{self.path} was saved by a newer Driftline (format {version}; this one reads up to {FORMAT}). "
                "Upgrade Driftline to open it."
            )
        return int(version)

    @contextmanager
    def _explaining(self, name: str = "The game file") -> Iterator[None]:
        try:
            yield
        except (zlib.error, DecodeError):
            raise DamagedError(f"{name} {_DAMAGED}") from None
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise DamagedError(f"{name} {_DAMAGED}") from None
            if code in _CAUSES:
                full = code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
                raise (FullError if full else StorageError)(f"{name} {_CAUSES[code]}") from None
            raise

    @contextmanager
    def _transaction(self, sql: sqlite3.Connection, begin: str) -> Iterator[sqlite3.Connection]:
        outer = getattr(self._thread, "sql", None)
        self._thread.sql = sql
        try:
            sql.execute(begin)
            yield sql
            sql.execute("COMMIT")
        finally:
            self._thread.sql = outer
            if sql.in_transaction:
                sql.execute("ROLLBACK")

    @property
    def in_transaction(self) -> bool:
        """Whether this thread is inside `writing`."""
        return getattr(self._thread, "sql", None) is self._writer

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on the disk when the block ends. A block inside another joins it."""
        if self.in_transaction:
            yield self._writer
            return
        if not self._write_lock.acquire(timeout=_QUEUE_WAIT_SECONDS):
            raise StorageError(f"The game file {_LOCKED}")
        waiting = self._after_commit = []
        try:
            with self._explaining(), self._transaction(self._writer, "BEGIN IMMEDIATE") as sql:
                yield sql
        finally:
            self._write_lock.release()
        for call in waiting:
            call()

    def after_commit(self, call: Callable[[], object]) -> None:
        """Inside `writing`: call it once the outermost block is on the disk, and never if that fails."""
        self._after_commit.append(call)

    @contextmanager
    def reading(self, *, at_one_moment: bool = False) -> Iterator[sqlite3.Connection]:
        """With `at_one_moment`, every read in the block sees the same file, whatever is written meanwhile."""
        if (current := getattr(self._thread, "sql", None)) is not None:
            yield current
            return
        with self._explaining():
            try:
                sql = self._readers.pop()
            except IndexError:
                sql = self._connect()
            try:
                if at_one_moment:
                    with self._transaction(sql, "BEGIN"):
                        yield sql
                else:
                    yield sql
            finally:
                self._readers.append(sql)

    def changed_elsewhere(self) -> bool:
        """Whether another program has written since this was last asked. It never waits for a writer."""
        if not self._write_lock.acquire(blocking=False):
            return False
        known = self._data_version
        try:
            with suppress(sqlite3.Error):
                self._data_version = self._writer.execute("PRAGMA data_version").fetchone()[0]
        finally:
            self._write_lock.release()
        return self._data_version != known

    def empty_log(self) -> None:
        """Move the write-ahead log into the file if there is room, so that the next write needs no new space."""
        with self._write_lock, suppress(sqlite3.OperationalError):
            self._writer.execute("PRAGMA wal_checkpoint(RESTART)")

    def close(self) -> None:
        with self._write_lock:
            while self._readers:
                self._readers.pop().close()
            self._writer.close()
