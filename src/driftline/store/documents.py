"""Versioned JSON documents, such as campaigns. An edit names the revision that it was made from.

A large object or array can be kept apart as a part, one row to a record, so that a save costs only what it changes.
The head then has `{}` or `[]` at the part's path, such as `party.worlds`.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import msgspec
from msgspec import Raw

from driftline.core.errors import StaleError, quote
from driftline.store.database import Database, new_id, pack, unpack
from driftline.store.errors import DamagedError, NotFoundError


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


class PartChange(NamedTuple):
    """Records by key, with None for one that goes. A new one comes last. With `afresh`, all the old ones go first."""

    path: str
    records: Mapping[str, bytes | None]
    afresh: bool = False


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
        """Whole, with its parts in their places."""
        parts: dict[str, dict[str, Raw]] = defaultdict(dict)
        with self._database.reading(at_one_moment=True) as sql:
            head = self.head(document_id)
            rows = sql.execute(
                "SELECT part, key, body FROM document_parts WHERE document = ? ORDER BY place", (head.id,)
            )
            for path, key, record in rows:
                parts[path][key] = Raw(record)
        body = Raw(head.body)
        try:
            for path, records in parts.items():
                body = _joined(body, path.split("."), records)
        except (msgspec.DecodeError, KeyError, RecursionError, UnicodeError):
            raise DamagedError(f"{quote(head.title)} is damaged: its parts do not fit it.") from None
        return head._replace(body=bytes(body))

    def head(self, document_id: str) -> Document:
        """Without the parts that are kept apart."""
        with self._database.reading() as sql:
            row = sql.execute("SELECT * FROM documents WHERE id = ?", (document_id,)).fetchone()
            if row is None:
                raise NotFoundError(f"Nothing is saved as {quote(document_id)}.")
            return Document(*row)._replace(body=unpack(row[-1]))

    def save(self, document: Document, parts: Iterable[PartChange] = ()) -> Document:
        """Store an edited head, and the changes to its parts, unless someone else has saved since."""
        with self._database.writing() as sql:
            changed = sql.execute(
                "UPDATE documents SET title = ?, body = ?, revision = revision + 1 WHERE id = ? AND revision = ?",
                (document.title, pack(document.body), document.id, document.revision),
            ).rowcount
            if not changed:
                raise StaleError(
                    "Someone else changed this in the meantime. Look at it again, then repeat your change."
                )
            for path, records, afresh in parts:
                if afresh:
                    sql.execute("DELETE FROM document_parts WHERE document = ? AND part = ?", (document.id, path))
                sql.executemany(
                    "DELETE FROM document_parts WHERE document = ? AND part = ? AND key = ?",
                    [(document.id, path, key) for key, record in records.items() if record is None],
                )
                sql.executemany(
                    "INSERT INTO document_parts VALUES (NULL, ?, ?, ?, ?)"
                    " ON CONFLICT (document, part, key) DO UPDATE SET body = excluded.body",
                    [(document.id, path, key, record) for key, record in records.items() if record is not None],
                )
        return document._replace(revision=document.revision + 1)

    def receipt(self, document_id: str, role: str, key: str) -> str | None:
        """The digest of what this role did under this key."""
        with self._database.reading() as sql:
            query = "SELECT digest FROM document_receipts WHERE document = ? AND role = ? AND key = ?"
            row = sql.execute(query, (document_id, role, key)).fetchone()
        return None if row is None else str(row[0])

    def add_receipt(self, document_id: str, role: str, key: str, digest: str) -> None:
        with self._database.writing() as sql:
            sql.execute("INSERT OR IGNORE INTO document_receipts VALUES (?, ?, ?, ?)", (document_id, role, key, digest))

    def headings(self) -> list[Heading]:
        """Newest first."""
        with self._database.reading() as sql:
            rows = sql.execute("SELECT id, kind, title, revision FROM documents ORDER BY rowid DESC")
            return [Heading(*row) for row in rows]


def _joined(body: Raw, path: list[str], records: dict[str, Raw]) -> Raw:
    if not path:
        return Raw(msgspec.json.encode(list(records.values()) if bytes(body) == b"[]" else records))
    fields = msgspec.json.decode(body, type=dict[str, Raw])
    return Raw(msgspec.json.encode(fields | {path[0]: _joined(fields[path[0]], path[1:], records)}))
