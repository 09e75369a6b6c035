"""Moving games and documents between tables. A file carries no token, and an import is all or nothing."""

import secrets
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from msgspec import Raw
from msgspec.structs import replace

from driftline.core.errors import DriftlineError, IllegalError, MalformedError, pick, quote, suggestion
from driftline.core.game import REFEREE
from driftline.store.archive import Archive, DocumentRecord, read_archive, write_archive
from driftline.store.database import new_id
from driftline.store.documents import Document
from driftline.store.errors import NotFoundError
from driftline.store.records import Change
from driftline.table.codec import decode, encode
from driftline.table.messages import HUMAN, Logged, Notice, Seating
from driftline.table.overview import Started
from driftline.table.table import Table

# Checks a document's body, and gives the roles that need a link.
Roles = Callable[[bytes], Iterable[str]]


class Exported(NamedTuple):
    title: str
    data: bytes


class Imported(NamedTuple):
    """`document` is its kind, or None for a lone game. `tokens` are by role or by seat."""

    id: str
    title: str
    document: str | None
    tokens: dict[str, str]
    games: list[Started]


def export(table: Table, subject: str, *, reveal: bool = False) -> Exported:
    store = table.store
    with store.database.reading(at_one_moment=True):
        heads, documents = store.games.heads(), [heading.id for heading in store.documents.headings()]
        chosen = [head for head in reversed(heads) if subject in (head.id, head.owner)]
        if not chosen and subject not in documents:
            known = [*documents, *(head.id for head in heads)]
            raise NotFoundError(f"There is no game or campaign {quote(subject)}. {suggestion(subject, known)}")
        if not reveal and (unfinished := next((head for head in chosen if not head.over), None)):
            raise IllegalError(
                f"{quote(unfinished.title)} is unfinished, and the file would show every side's secrets. "
                "Add --reveal to export it all the same."
            )
        document = None
        if subject in documents:
            stored = store.documents.load(subject)
            document = DocumentRecord(stored.id, stored.kind, stored.title, stored.revision, Raw(stored.body))
        games = tuple(_to_travel(store.games.whole(head.id), alone=document is None) for head in chosen)
    return Exported((document or chosen[0]).title, write_archive(Archive(document, games)))


def _to_travel(whole: Change, *, alone: bool) -> Change:
    """Without the secret, so that the file does not foretell the dice. A practice game's was never a secret."""
    game = whole.game
    seating = decode(game.seating, Seating)
    if alone:
        game = replace(game, owner=None, seating=encode(replace(seating, roles={})))
    return replace(whole, game=game if seating.seeded else replace(game, secret=b""))


def import_file(table: Table, data: bytes, source: str, documents: Mapping[str, Roles]) -> Imported:
    """Ids are kept where they are free. Otherwise the import is a copy, and never replaces what is here."""
    archive = read_archive(data, source)
    try:
        roles = _check(table, archive, documents)
    except DriftlineError as error:
        raise MalformedError(f"{source}: it cannot be imported. {error}") from None
    store = table.store
    with store.database.writing():
        taken = {head.id for head in store.games.heads()} | {heading.id for heading in store.documents.headings()}
        archive = _renamed(archive, {name: new_id() for name in _ids(archive) if name in taken})
        games = []
        for whole in archive.games:
            game = replace(whole.game, secret=whole.game.secret or secrets.token_bytes(32))
            store.games.insert(replace(whole, game=game))
            seating = decode(game.seating, Seating)
            games.append(Started(game.id, table.issue_links(game.id, seating), seating.hot_seat))
        if (document := archive.document) is None:
            return Imported(games[0].id, archive.games[0].game.title, None, games[0].tokens, games)
        store.documents.insert(
            Document(document.id, document.kind, document.title, document.revision, bytes(document.body))
        )
        tokens = {role: store.tokens.issue(document.id, role) for role in roles}
    return Imported(document.id, document.title, document.kind, tokens, games)


def _ids(archive: Archive) -> list[str]:
    return [whole.game.id for whole in archive.games] + ([archive.document.id] if archive.document else [])


def _renamed(archive: Archive, names: Mapping[str, str]) -> Archive:
    document = archive.document
    if document:
        # A document names its games by id. Ids are random, so they occur nowhere else in it.
        body = bytes(document.body)
        for old, new in names.items():
            body = body.replace(old.encode(), new.encode())
        document = replace(document, id=names.get(document.id, document.id), body=Raw(body))
    owner = document.id if document else None
    games = [
        replace(whole, game=replace(whole.game, id=names.get(whole.game.id, whole.game.id), owner=owner))
        for whole in archive.games
    ]
    return Archive(document, tuple(games))


def _require(holds: object, what: str) -> None:
    if not holds:
        raise MalformedError(f"It is damaged: {what}.")


def _distinct(keys: list[object]) -> bool:
    return len(set(keys)) == len(keys)


def _check(table: Table, archive: Archive, documents: Mapping[str, Roles]) -> list[str]:
    _require(archive.document or len(archive.games) == 1, "it should hold one game")
    _require(_distinct([*_ids(archive)]), "an id is used twice")
    for whole in archive.games:
        _check_game(table, whole)
    if archive.document is None:
        return []
    return list(documents[pick(archive.document.kind, documents, "kind of document")](bytes(archive.document.body)))


def _check_game(table: Table, whole: Change) -> None:
    record, kind = whole.game, table.kind_named(whole.game.kind)
    game, seating = kind.game, decode(record.seating, Seating)
    _require(record.kind == game.kind and len(record.secret) in (0, 32), "a game's heading is wrong")
    _require(seating.cursors.keys() == seating.players.keys() >= set(seating.roles.values()), "its seats disagree")
    _require(set(seating.players.values()) <= {HUMAN, *kind.bots}, "it names a bot that is not built in")
    for stored in (record.state, *(turn.state for turn in whole.turns)):
        state = decode(stored, game.types.state)
        try:
            seated = {*game.seats(state), REFEREE} == {*seating.players, REFEREE}
            seated = seated and all(game.view(state, seat) is not None for seat in seating.players)
        except LookupError:
            seated = False
        _require(seated, "its seats are not the game's")
    _require(all(turn.cursors.keys() == seating.cursors.keys() for turn in whole.turns), "a turn lacks a seat")
    _require(_distinct([turn.turn for turn in whole.turns]), "a turn is given twice")
    _require(_distinct([(receipt.seat, receipt.key) for receipt in whole.receipts]), "a receipt is given twice")
    revisions = [step.revision for step in whole.steps]
    _require(len(revisions) == record.revision and revisions == list(range(1, len(revisions) + 1)), "its log has a gap")
    told = dict.fromkeys(seating.cursors, 0)
    for entry in whole.feeds:
        _require(told.get(entry.seat) == entry.cursor - 1, "a seat's reports have a gap")
        told[entry.seat] = entry.cursor
        decode(entry.body, Notice if entry.notice else game.types.report)
    _require(told == seating.cursors, "a seat's reports are cut short")
    for step in whole.steps:
        decode(step.body, Logged)
