"""Play by post: where each seat's alerts go, and how long its decisions have waited. Neither is ever exported."""

from collections.abc import Mapping
from typing import NamedTuple

from driftline.store.database import Database

_SEAT = "game = :game AND seat = :seat"


class AlertAddress(NamedTuple):
    """`url` often holds a password. `called` is the game's revision when the seat was last told that it is awaited.

    `ended` says that it has been told of the game's end, and `failed` that an alert did not arrive.
    """

    game: str
    seat: str
    url: str
    service: str
    called: int | None = None
    ended: bool = False
    failed: bool = False


class Addresses:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[AlertAddress]:
        return self._read("1")

    def of(self, game_id: str) -> dict[str, AlertAddress]:
        return {address.seat: address for address in self._read("game = ?", game_id)}

    def failed_games(self) -> list[str]:
        return sorted({address.game for address in self._read("failed")})

    def _read(self, which: str, *values: str) -> list[AlertAddress]:
        with self._database.reading() as sql:
            rows = sql.execute(f"SELECT {', '.join(AlertAddress._fields)} FROM addresses WHERE {which}", values)
            return [
                each._replace(ended=bool(each.ended), failed=bool(each.failed))
                for each in map(AlertAddress._make, rows)
            ]

    def put(self, address: AlertAddress) -> None:
        values = ", ".join(f":{name}" for name in AlertAddress._fields)
        self._write(f"INSERT OR REPLACE INTO addresses SELECT {values}, 0 FROM games WHERE id = :game", address)

    def remove(self, address: AlertAddress) -> None:
        self._write(f"DELETE FROM addresses WHERE {_SEAT}", address)

    def mark(self, address: AlertAddress, *, sending: bool) -> bool:
        """Store `called` and `ended`, before anything is sent. False if the address is no longer the seat's."""
        return self._update(f"called = :called, ended = :ended, sending = sending + {int(sending)}", address)

    def sent(self, address: AlertAddress, *, arrived: bool) -> None:
        self._update(f"sending = max(0, sending - 1), failed = failed OR {int(not arrived)}", address)

    def tested(self, address: AlertAddress) -> None:
        self._update("failed = :failed", address)

    def give_up_sending(self) -> None:
        """What was on its way when the table stopped may never have arrived."""
        with self._database.writing() as sql:
            sql.execute("UPDATE addresses SET failed = 1, sending = 0 WHERE sending")

    def _update(self, changes: str, address: AlertAddress) -> bool:
        return self._write(f"UPDATE addresses SET {changes} WHERE {_SEAT} AND url = :url", address)

    def _write(self, statement: str, address: AlertAddress) -> bool:
        with self._database.writing() as sql:
            return sql.execute(statement, address._asdict()).rowcount > 0


class Waits:
    """A body for each game, which only the timekeeper reads."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> dict[str, bytes]:
        with self._database.reading() as sql:
            return dict(sql.execute("SELECT game, body FROM waits"))

    def save(self, bodies: Mapping[str, bytes]) -> None:
        rows = [(body, game_id) for game_id, body in bodies.items()]
        with self._database.writing() as sql:
            sql.executemany("INSERT OR REPLACE INTO waits SELECT id, ? FROM games WHERE id = ?", rows)
