"""Export and import, with the links that an import needs."""

from collections.abc import Iterator
from typing import IO, Any

from litestar import Response
from litestar.response import Stream
from msgspec import Struct

from driftline.store.archive import compress, scratch_file
from driftline.store.errors import needing_room
from driftline.table import Table, transfer
from driftline.web.limits import LARGEST_PLAIN_EXPORT
from driftline.web.room import found_rooms
from driftline.web.visit import Link, NewGame, attachment, links_of

_CHUNK_BYTES = 256 * 1024


class Arrived(Struct):
    """`seats` has the links of a lone game's seats, or of a document's roles. `document` is then its kind."""

    id: str
    title: str
    document: str | None
    seats: dict[str, Link]
    games: list[NewGame]
    hot_seat: bool = False


def exported_file(table: Table, subject: str, *, reveal: bool) -> Response[Any]:
    title, file, size = transfer.export(table, subject, reveal=reveal)
    name, media_type = f"{title[:60]}-{subject}.driftline.json", "application/json"
    if size > LARGEST_PLAIN_EXPORT:
        with needing_room(), file as plain:
            compress(plain, file := scratch_file())
            name, media_type, size = f"{name}.gz", "application/gzip", file.tell()
            file.seek(0)
    return Stream(_chunks(file), media_type=media_type, headers={**attachment(name), "Content-Length": str(size)})


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        while chunk := file.read(_CHUNK_BYTES):
            yield chunk


def take_in(table: Table, file: IO[bytes], source: str, origin: str) -> Arrived:
    kinds = {room.document.kind: room.document for room in found_rooms() if room.document}
    imported = transfer.import_file(table, file, source, {name: kind.roles for name, kind in kinds.items()})
    games = [links_of(origin, game) for game in imported.games]
    if imported.document is None:
        return Arrived(imported.id, imported.title, None, games[0].seats, games, games[0].hot_seat)
    page = origin + kinds[imported.document].page.format(document_id=imported.id)
    links = {role: Link(token, f"{page}#{token}") for role, token in imported.tokens.items()}
    return Arrived(imported.id, imported.title, imported.document, links, games)
