"""Tokens. Only their hashes are kept, so the file cannot give a link away."""

import secrets
from hashlib import sha256
from typing import NamedTuple

from driftline.store.database import Database


class Grant(NamedTuple):
    """What a token opens: a seat of a game, or a role in a document."""

    subject: str
    role: str


def hash_of(token: str) -> bytes:
    return sha256(token.encode(errors="replace")).digest()


class Tokens:
    def __init__(self, database: Database) -> None:
        self._database = database

    def issue(self, subject: str, role: str, *, replace: bool = False) -> str:
        """A new token, which cannot be asked for again. With `replace`, the role's earlier ones stop working."""
        token = secrets.token_urlsafe(24)
        with self._database.writing() as sql:
            if replace:
                self.revoke(subject, role)
            sql.execute("INSERT INTO tokens VALUES (?, ?, ?)", (hash_of(token), subject, role))
        return token

    def revoke(self, subject: str, role: str) -> None:
        with self._database.writing() as sql:
            sql.execute("DELETE FROM tokens WHERE subject = ? AND role = ?", (subject, role))

    def find(self, token: str) -> Grant | None:
        with self._database.reading() as sql:
            row = sql.execute("SELECT subject, role FROM tokens WHERE hash = ?", (hash_of(token),)).fetchone()
        return None if row is None else Grant(*row)
