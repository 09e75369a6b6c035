"""Moving games and documents between tables. A file carries no token, and an import is all or nothing."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import closing
from pathlib import Path
from sqlite3 import IntegrityError
from tempfile import TemporaryDirectory
from typing import IO, Any, NamedTuple, assert_never

from msgspec import Raw
from msgspec.structs import replace

from driftline.core.dice import new_secret
from driftline.core.errors import DriftlineError, IllegalError, MalformedError, pick, quote, suggestion
from driftline.core.game import REFEREE, Game
from driftline.store import Store
from driftline.store.archive import DocumentRecord, read_archive, scratch_file, write_archive
from driftline.store.database import new_id
from driftline.store.documents import Document
from driftline.store.errors import NotFoundError, needing_room
from driftline.store.records import Change, GameRecord
from driftline.table.codec import decode, encode, read_message
from driftline.table.crew import SEAT_HOLDER
from driftline.table.crewing import crew_roles
from driftline.table.messages import DEFAULT, HUMAN, Logged, Notice, Seating
from driftline.table.overview import Started
from driftline.table.sitting import Sitting
from driftline.table.table import Table
from driftline.table.talk import hushed

# Checks a document's body, and gives the roles that need a link.
Roles = Callable[[bytes], Iterable[str]]


class Exported(NamedTuple):
    """`file` is at its start, and is the caller's to close."""

    title: str
    file: IO[bytes]
    size: int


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
        chosen = _without_sealed(chosen, subject)
        if not reveal and (unfinished := next((head for head in chosen if not head.over), None)):
            raise IllegalError(
                f"{quote(unfinished.title)} is unfinished, and the file would show every side's secrets. "
                "Add --reveal to export it all the same."
            )
        document = None
        if subject in documents:
            stored = store.documents.load(subject)
            document = DocumentRecord(stored.id, stored.kind, stored.title, stored.revision, Raw(stored.body))
        games = (
            (_to_travel(store.games.load(head.id), alone=document is None), _rows(store, head.id, reveal))
            for head in chosen
        )
        with needing_room():
            write_archive(file := scratch_file(), document, games)
            size = file.tell()
            file.seek(0)
    return Exported((document or chosen[0]).title, file, size)


def _rows(store: Store, game_id: str, reveal: bool) -> Mapping[str, Iterable[Any]]:
    """The end of a game does not make a side's own talk public, and the host usually plays."""
    rows = store.games.rows(game_id)
    return rows if reveal else rows | {"feeds": map(hushed, rows["feeds"])}


def _without_sealed(heads: list[GameRecord], subject: str) -> list[GameRecord]:
    """A career's games hold the enemy's truth, so they stay behind. While one is played, so does its document."""
    sealed = [head for head in heads if decode(head.seating, Seating).is_sealed(head.owner)]
    for head in sealed:
        if head.id == subject:
            raise IllegalError(f"{quote(head.title)} belongs to a career, whose games keep their secrets.")
        if not head.over:
            raise IllegalError(f"Finish {quote(head.title)} first: until then the file would show the enemy's secrets.")
    return [head for head in heads if head not in sealed]


def _to_travel(game: GameRecord, *, alone: bool) -> GameRecord:
    """Without the secret, so that the file does not foretell the dice. A practice game's was never a secret."""
    seating = _abroad(decode(game.seating, Seating))
    if alone:
        game, seating = replace(game, owner=None), replace(seating, roles={})
    return replace(game, seating=encode(seating), secret=game.secret if seating.seeded else b"")


def _abroad(seating: Seating) -> Seating:
    """Without what ties a game to the table where it was played."""
    return replace(seating, listed=True, on_record=False, rematch=None, family=None)


def import_file(table: Table, file: IO[bytes], source: str, documents: Mapping[str, Roles]) -> Imported:
    """Ids are kept where they are free. Otherwise the import is a copy, and never replaces what is here.

    The file is read into a store of its own and checked there, so games in play wait only for the final copy.
    """
    with needing_room(), TemporaryDirectory() as folder, closing(Store(Path(folder))) as staged:
        try:
            document = _stage(file, staged)
        except MalformedError as error:
            raise MalformedError(f"{source}: {error}") from None
        try:
            roles = _check(table, staged, document, documents)
        except DriftlineError as error:
            raise MalformedError(f"{source}: it cannot be imported. {error}") from None
        with table.store.database.writing():
            return _take_in(table, staged, document, roles)


def _stage(file: IO[bytes], staged: Store) -> DocumentRecord | None:
    document = None
    try:
        with staged.database.writing():
            for record in read_archive(file):
                match record:
                    case DocumentRecord():
                        document = record
                    case GameRecord():
                        staged.games.insert(Change(record))
                    case Change():
                        staged.games.add_rows(record)
                    case _:
                        assert_never(record)
    except IntegrityError:
        raise MalformedError("the file is damaged: a game, or one of its rows, is given twice.") from None
    return document


def _take_in(table: Table, staged: Store, document: DocumentRecord | None, roles: Iterable[str]) -> Imported:
    store, heads = table.store, staged.games.heads()[::-1]
    taken = {head.id for head in store.games.heads()} | {heading.id for heading in store.documents.headings()}
    ids = {each.id: new_id() if each.id in taken else each.id for each in (*heads, document) if each}
    games = []
    for head in heads:
        game = staged.games.load(head.id)
        seating = _abroad(decode(game.seating, Seating))
        game = replace(
            game,
            id=ids[head.id],
            owner=ids[document.id] if document else None,
            secret=game.secret or new_secret(),
            seating=encode(seating),
        )
        store.games.insert(Change(game))
        store.games.copy_rows(staged.games, head.id, game.id)
        # In a document, its own roles open the stations.
        crew = {role: store.tokens.issue(game.id, role) for role in crew_roles(seating) if document is None}
        games.append(Started(game.id, table.issue_links(game.id, seating), seating.hot_seat, crew))
    if document is None:
        return Imported(games[0].id, heads[0].title, None, games[0].tokens, games)
    # A document names its games by id. Ids are random, so they occur nowhere else in it.
    body, subject = bytes(document.body), ids[document.id]
    for old in taken & ids.keys():
        body = body.replace(old.encode(), ids[old].encode())
    store.documents.insert(Document(subject, document.kind, document.title, document.revision, body))
    tokens = {role: store.tokens.issue(subject, role) for role in roles}
    return Imported(subject, document.title, document.kind, tokens, games)


def _require(holds: object, what: str) -> None:
    if not holds:
        raise MalformedError(f"It is damaged: {what}.")


def _check(table: Table, staged: Store, document: DocumentRecord | None, documents: Mapping[str, Roles]) -> list[str]:
    ids = [head.id for head in staged.games.heads()]
    _require(document or len(ids) == 1, "it should hold one game")
    for game_id in ids:
        _check_game(table, staged.games.load(game_id), staged.games.rows(game_id))
    if document is None:
        return []
    _require(document.id not in ids, "an id is used twice")
    return list(documents[pick(document.kind, documents, "kind of document")](bytes(document.body)))


def _check_game(table: Table, record: GameRecord, rows: Mapping[str, Iterable[Any]]) -> None:
    kind = table.kind_named(record.kind)
    game, seating = kind.game, decode(record.seating, Seating)
    _require(record.kind == game.kind and len(record.secret) in (0, 32), "a game's heading is wrong")
    _require(seating.cursors.keys() == seating.players.keys() >= set(seating.roles.values()), "its seats disagree")
    _require(set(seating.players.values()) <= {HUMAN, *kind.bots}, "it names a bot that is not built in")
    _require(not seating.deadline or seating.deadline.then in (DEFAULT, *kind.bots), "its stand-in is not built in")
    _check_state(game, record.state, seating.players)
    for habits in filter(None, seating.habits.values()):
        read_message(habits, game.types.command, "command")
    for seat in seating.crews:
        _check_crew(Sitting(record, kind, seating, decode(record.state, game.types.state)), seat)
    for turn in rows["turns"]:
        _check_state(game, turn.state, turn.cursors)
        _require(turn.cursors.keys() <= seating.cursors.keys(), "a turn has an unknown seat")
    logged = 0
    for logged, step in enumerate(rows["steps"], 1):
        _require(step.revision == logged, "its log has a gap")
        decode(step.body, Logged)
    _require(logged == record.revision, "its log has a gap")
    told = dict.fromkeys(seating.cursors, 0)
    for entry in rows["feeds"]:
        _require(told.get(entry.seat) == entry.cursor - 1, "a seat's reports have a gap")
        told[entry.seat] = entry.cursor
        decode(entry.body, Notice if entry.notice else game.types.report)
    _require(told == seating.cursors, "a seat's reports are cut short")


def _check_crew(sitting: Sitting, seat: str) -> None:
    _require(seat in sitting.seating.players, "a crew has no seat")
    watch = sitting.watch(seat)
    if watch.crew.parts:
        _require(watch.asked_of(SEAT_HOLDER, whole=True), "a crew's answers do not fit its prompt")
        watch.default()


def _check_state(game: Game[Any, Any, Any], stored: Raw, seats: Collection[str]) -> None:
    state = decode(stored, game.types.state)
    try:
        seated = {*game.seats(state), REFEREE} == {*seats, REFEREE}
        seated = seated and all(game.view(state, seat) is not None for seat in seats)
    except LookupError:
        seated = False
    _require(seated, "its seats are not the game's")
