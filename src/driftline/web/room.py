"""What a module in `web/rooms/` declares. docs/http.md shows a whole room."""

import pkgutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from functools import cache
from importlib import import_module
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from markupsafe import Markup

from driftline.catalog.library import Library
from driftline.core.errors import pick
from driftline.core.game import REFEREE
from driftline.table import Facts, FeedEntry
from driftline.web.errors import ForbiddenError
from driftline.web.site import HOST_GRANT, Site
from driftline.web.visit import Visit

_ROOMS = "driftline.web.rooms"

Method = Literal["GET", "POST", "PUT", "DELETE"]
Handler = Callable[[Visit], Any]


class Access(Enum):
    """The token that a route needs. Every route must say."""

    PUBLIC = "none"
    ANY = "any that works"
    HOST = "the host's"
    SEAT = "a seat's, of the game `{game_id}`"
    DOCUMENT = "any role's, of the document `{document_id}`"


def admit(visit: Visit, access: Access) -> None:
    """Refuse a token that does not open this route. A long-lived stream asks again."""
    if access is Access.PUBLIC:
        return
    grant = visit.grant = visit.bearer()
    if access is Access.ANY:
        return
    if access is Access.HOST:
        role = grant.role if grant == HOST_GRANT else None
    elif grant == HOST_GRANT:
        role = None
    elif access is Access.SEAT:
        role, visit.member = visit.site.table.seat_of(visit.game_id, grant) or (None, visit.member)
    else:
        role = grant.role if grant.subject == visit.path["document_id"] else None
    if role is None:
        raise ForbiddenError("Only the host may do that." if access is Access.HOST else "This link does not open that.")
    visit.role = visit.seat = role
    if access is Access.SEAT and visit.query.get("seat", role) != role:
        if role != REFEREE:
            raise ForbiddenError("Only the referee may act as another seat.")
        visit.seat = pick(visit.query["seat"], visit.seen().facts.players, "seat")


class Route(NamedTuple):
    method: Method
    path: str
    access: Access
    handler: Handler
    body: Any
    reply: Any
    status: int
    upload: bool
    spooled: bool


def route(
    method: Method,
    path: str,
    access: Access,
    *,
    body: Any = None,
    reply: Any = None,
    status: int = 200,
    upload: bool = False,
    spooled: bool = False,
) -> Callable[[Handler], Route]:
    """Make a route of a function that takes a `Visit`. A plain function runs off the event loop.

    It returns `Markup` for HTML, a Litestar `Response`, or anything else for JSON, and refuses by raising a
    `DriftlineError`. `path` names its parameters as `{name}`. `body` and `reply` are types for the schema.
    `upload` raises the limit on the body to that of a file, and `spooled` to that of a portable file.
    """
    return lambda handler: Route(method, path, access, handler, body, reply, status, upload or spooled, spooled)


class Seat(NamedTuple):
    """All that a seat's page is drawn from.

    `feed` is the end of the seat's feed, oldest first. `options` is the query, which the page's script may set.
    `looking` is true when it is the referee who looks through this seat's eyes. `home` is the page of the game's
    campaign, if it was a link to the campaign that opened the seat. `stations` are those that a crew could hold.
    """

    game_id: str
    name: str
    view: Any
    prompt_id: str | None
    seeded: bool
    table: Facts
    feed: Sequence[FeedEntry]
    options: Mapping[str, str]
    looking: bool
    home: str | None = None
    library: Callable[[], Library] = Library
    stations: Mapping[str, str] = MappingProxyType({})


class SeatPage(NamedTuple):
    """How a kind of game looks. `styles` and `scripts` are paths under `static/`; `tail` is the length of the feed.

    The option `whole` asks for all of the feed.
    """

    kind: str
    render: Callable[[Seat], Markup]
    styles: tuple[str, ...] = ()
    scripts: tuple[str, ...] = ()
    tail: int = 200


class Nav(NamedTuple):
    label: str
    href: str
    place: int = 50


class Offer(NamedTuple):
    """A section of the lobby, drawn for the host alone. `shelf` says where it goes.

    `career` and `referee` are tabs. A `tile` is a `.maker` among the ways to make a battle, and `today` has more such.
    """

    render: Callable[[Visit], Markup]
    styles: tuple[str, ...] = ()
    scripts: tuple[str, ...] = ()
    place: int = 50
    tile: bool = False
    shelf: Literal["today", "career", "referee"] = "referee"


class DocumentKind(NamedTuple):
    """How a kind of document is imported. `roles` refuses a bad body, and names the roles that get a link.

    `page` is where those links lead, such as `/campaign/{document_id}`.
    """

    kind: str
    roles: Callable[[bytes], Iterable[str]]
    page: str


class Room(NamedTuple):
    """`on_over` gets the id of any game that has just ended. A crash can lose the call, so check on reading too."""

    routes: Sequence[Route] = ()
    nav: Nav | None = None
    offer: Offer | None = None
    seat_page: SeatPage | None = None
    document: DocumentKind | None = None
    on_over: Callable[[Site, str], None] | None = None


@cache
def found_rooms() -> Sequence[Room]:
    modules = pkgutil.iter_modules(import_module(_ROOMS).__path__)
    return tuple(import_module(f"{_ROOMS}.{module.name}").ROOM for module in modules)
