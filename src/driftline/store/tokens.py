"""Tokens. Only their hashes are kept, so the file cannot give a link away."""

import hmac
import secrets
from base64 import urlsafe_b64encode
from hashlib import sha256
from typing import NamedTuple

from driftline.store.database import Database


class Grant(NamedTuple):
    """What a token opens: a seat of a game, or a role in a document."""

    subject: str
    role: str


def hash_of(token: str) -> bytes:
    return sha256(token.encode(errors="replace")).digest()


def _promise(hashed: bytes, subject: str) -> bytes:
    """It holds the place of a token that is not made yet. It is longer than any hash, so nothing opens it."""
    return hashed + subject.encode()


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

    def lead_on(self, old: Grant, new: Grant) -> None:
        """Each token that `old` has now may `follow` to one for `new`. Revoking `new` ends that too."""
        with self._database.writing() as sql:
            held = sql.execute("SELECT hash FROM tokens WHERE subject = ? AND role = ?", old).fetchall()
            rows = [(_promise(hashed, new.subject), *new) for (hashed,) in held if len(hashed) == sha256().digest_size]
            sql.executemany("INSERT INTO tokens VALUES (?, ?, ?)", rows)

    def follow(self, token: str, subject: str) -> str:
        """Always the same token, so asking twice stores nothing more. It opens nothing unless it was led to."""
        follower = urlsafe_b64encode(hmac.digest(token.encode(), subject.encode(), "sha256")[:24]).decode()
        with self._database.writing() as sql:
            hashes = hash_of(follower), _promise(hash_of(token), subject)
            sql.execute("UPDATE tokens SET hash = ? WHERE hash = ?", hashes)
        return follower

    def revoke(self, subject: str, role: str) -> None:
        with self._database.writing() as sql:
            sql.execute("DELETE FROM tokens WHERE subject = ? AND role = ?", (subject, role))

    def find(self, token: str) -> Grant | None:
        with self._database.reading() as sql:
            row = sql.execute("SELECT subject, role FROM tokens WHERE hash = ?", (hash_of(token),)).fetchone()
        return None if row is None else Grant(*row)
