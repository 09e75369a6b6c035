"""Reading and writing games. Play touches only the newest rows, so a long game costs no more than a short one."""

import sqlite3
from collections.abc import Callable, Iterator
from typing import Any

import msgspec
from msgspec import Raw

from driftline.core.errors import StaleError, quote
from driftline.store.database import Database, pack, unpack
from driftline.store.errors import NotFoundError
from driftline.store.records import ROWS, Change, FeedRecord, GameRecord, ReceiptRecord, Record, StepRecord, TurnRecord

_HEAD = "id, kind, title, owner, created, revision, turn, over, secret, seating"
_FEED = "SELECT seat, cursor, notice, undone, body FROM feeds WHERE game = ?"
_TURNS = "SELECT turn, revision, cursors, state FROM turns WHERE game = ?"
_RECEIPTS = "SELECT seat, key, digest, cursor FROM receipts WHERE game = ?"


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    def insert(self, change: Change) -> None:
        game = change.game
        head = (game.id, game.kind, game.title, game.owner, game.created, game.revision, game.turn, game.over)
        with self._database.writing() as sql:
            sql.execute(
                "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (*head, game.secret, bytes(game.seating), pack(bytes(game.state))),
            )
            _append(sql, change)

    def commit(self, change: Change, rewind_to: TurnRecord | None = None) -> None:
        """Store the next revision, unless another writer got there first."""
        game = change.game
        state = pack(bytes(game.state))
        follows = change.steps[0].revision - 1
        with self._database.writing() as sql:
            changed = sql.execute(
                "UPDATE games SET revision = ?, turn = ?, over = ?, seating = ?, state = ?"
                " WHERE id = ? AND revision = ?",
                (game.revision, game.turn, game.over, bytes(game.seating), state, game.id, follows),
            ).rowcount
            if not changed:
                raise StaleError("Another program changed this game at the same moment. Try again.")
            if rewind_to is not None:
                _strike_out(sql, game.id, rewind_to)
            _append(sql, change)

    def revision(self, game_id: str) -> int:
        with self._database.reading() as sql:
            return int(_row(sql, "revision", game_id)[0])

    def load(self, game_id: str) -> GameRecord:
        with self._database.reading() as sql:
            *head, state = _row(sql, f"{_HEAD}, state", game_id)
            return _game(head, unpack(state))

    def heads(self) -> list[GameRecord]:
        """Every game without its state, newest first."""
        with self._database.reading() as sql:
            return [_game(row, b"null") for row in sql.execute(f"SELECT {_HEAD} FROM games ORDER BY rowid DESC")]

    def feed(self, game_id: str, seat: str, after: int = 0, most: int = -1) -> list[FeedRecord]:
        with self._database.reading() as sql:
            rows = sql.execute(
                f"{_FEED} AND seat = ? AND cursor > ? ORDER BY cursor LIMIT ?", (game_id, seat, after, most)
            )
            return [_feed(row) for row in rows.fetchall()]

    def tail(self, game_id: str, seat: str, up_to: int, most: int = -1) -> list[FeedRecord]:
        """The last entries that still stand, oldest first."""
        with self._database.reading() as sql:
            rows = sql.execute(
                f"{_FEED} AND seat = ? AND cursor <= ? AND NOT undone ORDER BY cursor DESC LIMIT ?",
                (game_id, seat, up_to, most),
            )
            return [_feed(row) for row in reversed(rows.fetchall())]

    def turn(self, game_id: str, turn: int) -> TurnRecord | None:
        """The start of this turn, or of the last one before it in which the game paused."""
        with self._database.reading() as sql:
            row = sql.execute(f"{_TURNS} AND turn <= ? ORDER BY turn DESC LIMIT 1", (game_id, turn)).fetchone()
            return None if row is None else _turn(row)

    def receipt(self, game_id: str, seat: str, key: str) -> ReceiptRecord | None:
        with self._database.reading() as sql:
            row = sql.execute(f"{_RECEIPTS} AND seat = ? AND key = ?", (game_id, seat, key)).fetchone()
        return None if row is None else ReceiptRecord(*row)

    def rows(self, game_id: str) -> dict[str, Iterator[Any]]:
        """All of a game's rows, by table. They are read only as they are asked for."""

        def read(query: str, record: Callable[[Any], Record]) -> Iterator[Record]:
            with self._database.reading() as sql:
                yield from map(record, sql.execute(query, (game_id,)))

        return {
            "steps": read("SELECT revision, undone, body FROM steps WHERE game = ? ORDER BY revision", _step),
            "feeds": read(f"{_FEED} ORDER BY seat, cursor", _feed),
            "turns": read(f"{_TURNS} ORDER BY turn", _turn),
            "receipts": read(f"{_RECEIPTS} ORDER BY seat, key", lambda row: ReceiptRecord(*row)),
        }

    def add_rows(self, change: Change) -> None:
        with self._database.writing() as sql:
            _append(sql, change)

    def copy_rows(self, source: "Games", source_id: str, game_id: str) -> None:
        """From another file, as they are stored, which is quick enough to do while other games wait."""
        with self._database.writing() as sql, source._database.reading() as theirs:
            for table in ROWS:
                rows = theirs.execute(f"SELECT * FROM {table} WHERE game = ?", (source_id,))
                sql.executemany(_insert(table, len(rows.description)), ((game_id, *row[1:]) for row in rows))


def _insert(table: str, columns: int) -> str:
    return f"INSERT INTO {table} VALUES ({', '.join('?' * columns)})"


def _row(sql: sqlite3.Connection, columns: str, game_id: str) -> Any:
    row = sql.execute(f"SELECT {columns} FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        raise NotFoundError(f"There is no game {quote(game_id)}.")
    return row


def _game(head: Any, state: bytes) -> GameRecord:
    fields: dict[str, Any] = dict(zip(_HEAD.split(", "), head, strict=True))
    fields.update(over=bool(fields["over"]), seating=Raw(fields["seating"]), state=Raw(state))
    return GameRecord(**fields)


def _step(row: Any) -> StepRecord:
    revision, undone, body = row
    return StepRecord(revision, bool(undone), Raw(unpack(body)))


def _feed(row: Any) -> FeedRecord:
    seat, cursor, notice, undone, body = row
    return FeedRecord(seat, cursor, bool(notice), bool(undone), Raw(body))


def _turn(row: Any) -> TurnRecord:
    turn, revision, cursors, state = row
    return TurnRecord(turn, revision, msgspec.json.decode(cursors), Raw(unpack(state)))


def _append(sql: sqlite3.Connection, change: Change) -> None:
    game = change.game.id
    rows: dict[str, list[tuple[object, ...]]] = {
        "steps": [(game, step.revision, step.undone, pack(bytes(step.body))) for step in change.steps],
        "feeds": [(game, told.seat, told.cursor, told.notice, told.undone, bytes(told.body)) for told in change.feeds],
        "turns": [
            (game, turn.turn, turn.revision, msgspec.json.encode(turn.cursors), pack(bytes(turn.state)))
            for turn in change.turns
        ],
        "receipts": [(game, receipt.seat, receipt.key, receipt.digest, receipt.cursor) for receipt in change.receipts],
    }
    for table, values in rows.items():
        if values:
            sql.executemany(_insert(table, len(values[0])), values)


def _strike_out(sql: sqlite3.Connection, game_id: str, start: TurnRecord) -> None:
    """Mark what a rewind undoes. It stays in the log, since it did happen at the table."""
    sql.execute("UPDATE steps SET undone = 1 WHERE game = ? AND revision > ?", (game_id, start.revision))
    sql.execute("DELETE FROM turns WHERE game = ? AND turn > ?", (game_id, start.turn))
    sql.executemany(
        "UPDATE feeds SET undone = 1 WHERE game = ? AND seat = ? AND cursor > ? AND NOT notice",
        [(game_id, seat, cursor) for seat, cursor in start.cursors.items()],
    )
