"""How games ended, as JSON. A result is no part of its game, so it outlasts it."""

from driftline.store.database import Database


class Results:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, game_id: str, body: bytes) -> None:
        """One that is put again keeps its place."""
        with self._database.writing() as sql:
            sql.execute(
                "INSERT INTO results VALUES (NULL, ?, ?) ON CONFLICT (game) DO UPDATE SET body = excluded.body",
                (game_id, body),
            )

    def find(self, game_id: str) -> bytes | None:
        with self._database.reading() as sql:
            row = sql.execute("SELECT body FROM results WHERE game = ?", (game_id,)).fetchone()
        return None if row is None else bytes(row[0])

    def by_game(self) -> dict[str, bytes]:
        """Oldest first."""
        with self._database.reading() as sql:
            return dict(sql.execute("SELECT game, body FROM results ORDER BY place"))
