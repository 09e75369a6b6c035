"""A seat's routes, the same for every kind of game."""

import re
from typing import Annotated, Any

from litestar.response import Stream
from markupsafe import Markup
from msgspec import Meta, Struct

from driftline.catalog.library import Library
from driftline.core.errors import MalformedError, quote
from driftline.core.game import REFEREE
from driftline.core.text import printable
from driftline.store.errors import NotFoundError
from driftline.store.records import Count
from driftline.table import Receipt
from driftline.web.pages import qr_code
from driftline.web.room import Access, Room, Seat, admit, found_rooms, route
from driftline.web.streams import EVENTS_AT_A_TIME
from driftline.web.visit import Link, Visit

Name = Annotated[str, Meta(min_length=1, max_length=200)]


class OrderBody(Struct, forbid_unknown_fields=True):
    prompt: Name
    order: Any


class CommandBody(Struct, forbid_unknown_fields=True):
    """`cursor` is that of the view from which the command was chosen. If the seat's has moved on, it gets 409."""

    id: Name | Count
    command: Any
    cursor: Count | None = None


class StationBody(Struct, forbid_unknown_fields=True):
    """`name` is what the crew calls whoever gets the link. `replace` ends that member's earlier links."""

    station: Name
    name: Annotated[str, Meta(max_length=40)] = ""
    replace: bool = False


class StationLink(Link):
    """`qr` is the SVG of its QR code."""

    qr: str


class Page(Struct):
    """A seat's page: its HTML, the view that it was drawn from, and the files that it needs."""

    html: str
    view: dict[str, Any]
    styles: tuple[str, ...]
    scripts: tuple[str, ...]


@route("GET", "/api/games/{game_id}/view", Access.SEAT, reply=dict[str, Any])
async def view(visit: Visit) -> dict[str, Any]:
    """All that this seat knows, and its open prompt."""
    # On the event loop: it runs no rules and waits for no writer, and a thread would cost more than it does.
    return visit.look().fields()


@route("POST", "/api/games/{game_id}/orders", Access.SEAT, body=OrderBody, reply=Receipt)
def orders(visit: Visit) -> Receipt:
    """Answer a prompt. The same answer again gets its first receipt."""
    body = visit.body(OrderBody)
    return visit.site.table.order(
        visit.game_id, visit.seat, body.prompt, body.order, by=visit.role, member=visit.member
    )


@route("POST", "/api/games/{game_id}/commands", Access.SEAT, body=CommandBody, reply=Receipt)
def commands(visit: Visit) -> Receipt:
    """Do something that needs no prompt. Sent again under the same id, it acts once."""
    body = visit.body(CommandBody)
    table = visit.site.table
    return table.command(
        visit.game_id, visit.seat, str(body.id), body.command, by=visit.role, cursor=body.cursor, member=visit.member
    )


@route("POST", "/api/games/{game_id}/stations", Access.SEAT, body=StationBody, reply=StationLink, status=201)
def station_link(visit: Visit) -> StationLink:
    """A link for a friend who is to hold one of this seat's stations. No other seat is told."""
    body = visit.body(StationBody)
    token = visit.site.table.station_link(
        visit.game_id, visit.seat, body.station, printable(body.name).strip(), replace=body.replace, member=visit.member
    )
    url = visit.link(visit.game_id, token).url
    return StationLink(token, url, str(qr_code(url)))


@route("GET", "/api/games/{game_id}/events", Access.SEAT, reply=Stream)
async def events(visit: Visit) -> Stream:
    """This seat's reports as server-sent events, after the cursor in `Last-Event-ID` or `?cursor=`."""

    def read(after: int) -> list[tuple[int, bytes]]:
        admit(visit, Access.SEAT)
        feed = visit.site.store.games.feed(visit.game_id, visit.seat, after, EVENTS_AT_A_TIME)
        return [(entry.cursor, bytes(entry.body)) for entry in feed]

    return visit.site.streams.open((visit.game_id, visit.seat), cursor_of(visit), read)


def cursor_of(visit: Visit) -> int:
    cursor = visit.request.headers.get("last-event-id") or visit.query.get("cursor") or "0"
    if not re.fullmatch("[0-9]{1,15}", cursor):
        raise MalformedError(f"The cursor {quote(cursor)} is not a whole number from 0 up.")
    return int(cursor)


@route("GET", "/api/games/{game_id}/page", Access.SEAT, reply=Page)
def page(visit: Visit) -> Page:
    """This seat's page, drawn from its view."""
    seen = visit.look()
    pages = {room.seat_page.kind: room.seat_page for room in found_rooms() if room.seat_page}
    if (drawn := pages.get(seen.facts.kind)) is None:
        raise NotFoundError(f"There is no page for games of the kind {quote(seen.facts.kind)}.")
    stations = visit.site.table.kind_named(seen.facts.kind).stations
    seat = Seat(
        game_id=visit.game_id,
        name=visit.seat,
        view=seen.view,
        prompt_id=seen.prompt_id,
        seeded=seen.seeded,
        table=seen.facts,
        feed=visit.feed(seen, -1 if "whole" in visit.query else drawn.tail),
        options=visit.query,
        looking=visit.seat != visit.role,
        home=_home(visit, seen.facts.owner),
        # Not the host's shelf, which may hold another game's secrets.
        library=lambda: Library(visit.site.overrides),
        stations=stations.titles(seen.view) if stations and visit.seat != REFEREE else {},
    )
    return Page(str(drawn.render(seat)), seen.fields(), drawn.styles, drawn.scripts)


def _home(visit: Visit, owner: str | None) -> str | None:
    if owner is None or visit.grant is None or visit.grant.subject != owner:
        return None
    kind = visit.site.store.documents.load(owner).kind
    pages = [room.document.page for room in found_rooms() if room.document and room.document.kind == kind]
    return pages[0].format(document_id=owner) if pages else None


@route("GET", "/play/{game_id}", Access.PUBLIC)
def shell(visit: Visit) -> Markup:
    """The same empty page for every game. Its script fills it, with the token from the link's fragment."""
    return visit.page("table/shell.html")


SEATS = Room(routes=(view, orders, commands, station_link, events, page, shell))
