"""The format of the file. A released step never changes: a new format is a new step."""

APPLICATION_ID = 0x44524654  # "DRFT"

_FORMAT_1 = """
CREATE TABLE games (
    id TEXT PRIMARY KEY, kind TEXT NOT NULL, title TEXT NOT NULL, owner TEXT, created INTEGER NOT NULL,
    revision INTEGER NOT NULL, turn INTEGER NOT NULL, over INTEGER NOT NULL,
    secret BLOB NOT NULL, seating BLOB NOT NULL, state BLOB NOT NULL
);
CREATE TABLE steps (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, revision INTEGER NOT NULL,
    undone INTEGER NOT NULL, body BLOB NOT NULL,
    PRIMARY KEY (game, revision)
);
CREATE TABLE feeds (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, seat TEXT NOT NULL, cursor INTEGER NOT NULL,
    notice INTEGER NOT NULL, undone INTEGER NOT NULL, body BLOB NOT NULL,
    PRIMARY KEY (game, seat, cursor)
);
CREATE TABLE turns (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, turn INTEGER NOT NULL, revision INTEGER NOT NULL,
    cursors BLOB NOT NULL, state BLOB NOT NULL,
    PRIMARY KEY (game, turn)
);
CREATE TABLE receipts (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, seat TEXT NOT NULL, key TEXT NOT NULL,
    digest TEXT NOT NULL, cursor INTEGER NOT NULL,
    PRIMARY KEY (game, seat, key)
) WITHOUT ROWID;
CREATE TABLE documents (
    id TEXT PRIMARY KEY, kind TEXT NOT NULL, title TEXT NOT NULL, revision INTEGER NOT NULL, body BLOB NOT NULL
);
CREATE TABLE tokens (hash BLOB PRIMARY KEY, subject TEXT NOT NULL, role TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX tokens_by_subject ON tokens (subject, role)
"""

# A document of format 1 stays whole until its owner next saves it, and says which parts to keep apart.
_FORMAT_2 = """
CREATE TABLE document_parts (
    place INTEGER PRIMARY KEY, document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    part TEXT NOT NULL, key TEXT NOT NULL, body BLOB NOT NULL,
    UNIQUE (document, part, key)
);
CREATE TABLE addresses (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, seat TEXT NOT NULL, url TEXT NOT NULL,
    service TEXT NOT NULL, called INTEGER, ended INTEGER NOT NULL, failed INTEGER NOT NULL, sending INTEGER NOT NULL,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE TABLE waits (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, body BLOB NOT NULL) WITHOUT ROWID;
CREATE TABLE document_receipts (
    document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE, role TEXT NOT NULL, key TEXT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (document, role, key)
) WITHOUT ROWID;
CREATE TABLE results (place INTEGER PRIMARY KEY, game TEXT NOT NULL UNIQUE, body BLOB NOT NULL)
"""

MIGRATIONS = (_FORMAT_1, _FORMAT_2)
FORMAT = len(MIGRATIONS)
