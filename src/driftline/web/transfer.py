"""Export and import, with the links that an import needs."""

from litestar import Response
from msgspec import Struct

from driftline.store.archive import compress
from driftline.table import Table, transfer
from driftline.web.limits import LARGEST_UPLOAD
from driftline.web.room import found_rooms
from driftline.web.visit import Link, NewGame, download, links_of


class Arrived(Struct):
    """`seats` has the links of a lone game's seats, or of a document's roles. `document` is then its kind."""

    id: str
    title: str
    document: str | None
    seats: dict[str, Link]
    games: list[NewGame]
    hot_seat: bool = False


def exported_file(table: Table, subject: str, *, reveal: bool) -> Response[bytes]:
    exported = transfer.export(table, subject, reveal=reveal)
    name = f"{exported.title[:60]}-{subject}.driftline.json"
    if len(exported.data) > LARGEST_UPLOAD:
        return download(compress(exported.data), f"{name}.gz", "application/gzip")
    return download(exported.data, name, "application/json")


def take_in(table: Table, data: bytes, source: str, origin: str) -> Arrived:
    kinds = {room.document.kind: room.document for room in found_rooms() if room.document}
    imported = transfer.import_file(table, data, source, {name: kind.roles for name, kind in kinds.items()})
    games = [links_of(origin, game) for game in imported.games]
    if imported.document is None:
        return Arrived(imported.id, imported.title, None, games[0].seats, games, games[0].hot_seat)
    page = origin + kinds[imported.document].page.format(document_id=imported.id)
    links = {role: Link(token, f"{page}#{token}") for role, token in imported.tokens.items()}
    return Arrived(imported.id, imported.title, imported.document, links, games)
