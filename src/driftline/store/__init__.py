"""One SQLite file of games, documents and token hashes. It knows no rules."""

from pathlib import Path

import platformdirs

from driftline.core.errors import quote
from driftline.store.database import Database
from driftline.store.documents import Documents
from driftline.store.errors import FullError, NotFoundError
from driftline.store.games import Games
from driftline.store.post import Addresses, Waits
from driftline.store.reserve import Reserve
from driftline.store.results import Results
from driftline.store.tokens import Tokens

FILE_NAME = "driftline.sqlite3"


class Store:
    """Safe to use from any thread, and beside other processes. With no folder it is the user's own."""

    def __init__(self, folder: Path | None = None) -> None:
        folder = folder or platformdirs.user_data_path("driftline", appauthor=False)
        self.reserve = Reserve(folder)
        self.reserve.spare_room_to_open()
        self.database = Database(folder / FILE_NAME)
        self.games = Games(self.database)
        self.addresses, self.waits = Addresses(self.database), Waits(self.database)
        self.documents = Documents(self.database)
        self.results = Results(self.database)
        self.tokens = Tokens(self.database)

    def delete(self, subject: str) -> None:
        """Remove a game, or a document with its games, and every link to them. It works on a full disk too."""
        try:
            self._delete(subject)
        except FullError:
            if self.database.in_transaction:
                raise
            self.reserve.release()
            try:
                # One game at a time, since all of them together might need more room than the reserve gave.
                for part in (*(head.id for head in self.games.heads() if head.owner == subject), subject):
                    self.database.empty_log()
                    self._delete(part)
                self.database.empty_log()
            finally:
                self.reserve.fill()

    def _delete(self, subject: str) -> None:
        with self.database.writing() as sql:
            owned, named = "SELECT id FROM games WHERE owner = :id", {"id": subject}
            sql.execute(f"DELETE FROM tokens WHERE subject = :id OR subject IN ({owned})", named)
            games = sql.execute("DELETE FROM games WHERE id = :id OR owner = :id", named).rowcount
            if not games + sql.execute("DELETE FROM documents WHERE id = :id", named).rowcount:
                raise NotFoundError(f"Nothing is saved as {quote(subject)}.")

    def close(self) -> None:
        self.database.close()
