"""One SQLite file of games, documents and token hashes. It knows no rules."""

from pathlib import Path

import platformdirs

from driftline.core.errors import quote
from driftline.store.database import Database
from driftline.store.documents import Documents
from driftline.store.errors import NotFoundError
from driftline.store.games import Games
from driftline.store.tokens import Tokens

FILE_NAME = "driftline.sqlite3"


class Store:
    """Safe to use from any thread, and beside other processes. With no folder it is the user's own."""

    def __init__(self, folder: Path | None = None) -> None:
        self.database = Database((folder or platformdirs.user_data_path("driftline", appauthor=False)) / FILE_NAME)
        self.games = Games(self.database)
        self.documents = Documents(self.database)
        self.tokens = Tokens(self.database)

    def delete(self, subject: str) -> None:
        """Remove a game, or a document with its games, and every link to them."""
        with self.database.writing() as sql:
            owned, named = "SELECT id FROM games WHERE owner = :id", {"id": subject}
            sql.execute(f"DELETE FROM tokens WHERE subject = :id OR subject IN ({owned})", named)
            games = sql.execute("DELETE FROM games WHERE id = :id OR owner = :id", named).rowcount
            if not games + sql.execute("DELETE FROM documents WHERE id = :id", named).rowcount:
                raise NotFoundError(f"Nothing is saved as {quote(subject)}.")

    def close(self) -> None:
        self.database.close()
