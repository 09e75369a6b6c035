"""Versioned JSON documents, such as campaigns. An edit names the revision that it was made from."""

from typing import NamedTuple

from driftline.core.errors import StaleError, quote
from driftline.store.database import Database, new_id, pack, unpack
from driftline.store.errors import NotFoundError


class Document(NamedTuple):
    id: str
    kind: str
    title: str
    revision: int
    body: bytes


class Heading(NamedTuple):
    id: str
    kind: str
    title: str
    revision: int


class Documents:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, kind: str, title: str, body: bytes) -> Document:
        document = Document(new_id(), kind, title, 1, body)
        self.insert(document)
        return document

    def insert(self, document: Document) -> None:
        with self._database.writing() as sql:
            sql.execute("INSERT INTO documents VALUES (?, ?, ?, ?, ?)", document._replace(body=pack(document.body)))

    def load(self, document_id: str) -> Document:
        with self._database.reading() as sql:
            row = sql.execute("SELECT * FROM documents WHERE id = ?", (document_id,)).fetchone()
            if row is None:
                raise NotFoundError(f"Nothing is saved as {quote(document_id)}.")
            return Document(*row)._replace(body=unpack(row[-1]))

    def save(self, document: Document) -> Document:
        """Store an edited copy of what `load` gave, unless someone else has saved since."""
        with self._database.writing() as sql:
            changed = sql.execute(
                "UPDATE documents SET title = ?, body = ?, revision = revision + 1 WHERE id = ? AND revision = ?",
                (document.title, pack(document.body), document.id, document.revision),
            ).rowcount
        if not changed:
            raise StaleError("Someone else changed this in the meantime. Look at it again, then repeat your change.")
        return document._replace(revision=document.revision + 1)

    def headings(self) -> list[Heading]:
        """Newest first."""
        with self._database.reading() as sql:
            rows = sql.execute("SELECT id, kind, title, revision FROM documents ORDER BY rowid DESC")
            return [Heading(*row) for row in rows]
