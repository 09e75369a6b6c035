"""One request, as a route sees it: who sent it, what it carries, and ways to answer."""

import re
from collections.abc import Mapping
from io import BytesIO
from typing import IO, Any, TypeVar
from urllib.parse import quote as percent_encode

from litestar import Request, Response
from markupsafe import Markup
from msgspec import Struct

from driftline.core.documents import convert, parse_json
from driftline.core.errors import naming
from driftline.core.forms import read_flag
from driftline.core.text import printable
from driftline.store.tokens import Grant
from driftline.table import FeedEntry, History, Seen, Started
from driftline.table.crew import SEAT_HOLDER
from driftline.web.errors import UnauthorizedError
from driftline.web.pages import render
from driftline.web.site import Site

T = TypeVar("T")

_LONGEST_FILE_NAME = 100


class Link(Struct):
    token: str
    url: str


class NewGame(Struct):
    """`seats` has a link for each seat that a person plays, and `crew` one for each member of an imported crew."""

    id: str
    seats: dict[str, Link]
    hot_seat: bool = False
    crew: dict[str, Link] = {}


def seat_link(origin: str, game_id: str, token: str) -> Link:
    return Link(token, f"{origin}/play/{game_id}#{token}")


def links_of(origin: str, game: Started) -> NewGame:
    links = {seat: seat_link(origin, game.id, token) for seat, token in game.tokens.items()}
    crew = {role: seat_link(origin, game.id, token) for role, token in game.crew.items()}
    return NewGame(game.id, links, game.hot_seat, crew)


def flag_in(query: Mapping[str, str], name: str, default: bool = False) -> bool:
    """Some flags guard a secret, so a word that is neither yes nor no is refused."""
    with naming(f"?{name}"):
        return read_flag(query[name]) if query.get(name) else default


class Visit:
    """`role` is what the token is: a seat, or a role in a document. `seat` differs from it only when the referee
    adds `?seat=A` to act as that side. `member` is who of the seat's crew it is. `data` is the raw body, which is how a
    file is uploaded. A `spooled` route has it only in `file`.
    """

    def __init__(self, site: Site, request: Request[Any, Any, Any]) -> None:
        self.site, self.request = site, request
        self.path: Mapping[str, str] = request.path_params
        self.query: Mapping[str, str] = dict(request.query_params.items())
        self.role = self.seat = ""
        self.member = SEAT_HOLDER
        self.grant: Grant | None = None
        self.data = b""
        self.file: IO[bytes] = BytesIO()

    @property
    def token(self) -> str:
        scheme, _, token = self.request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not token.strip():
            raise UnauthorizedError("This needs a token, sent as `Authorization: Bearer TOKEN`.")
        return token.strip()

    def bearer(self) -> Grant:
        """What the request's token opens."""
        grant = self.site.grant_of(self.token)
        if grant is None:
            raise UnauthorizedError("This link does not work: it was replaced, cut short, or its game was deleted.")
        return grant

    def body(self, into: type[T]) -> T:
        """The JSON body. Unknown keys and wrong types are refused."""
        return convert(parse_json(self.data, "The request"), into, "The request")

    @property
    def file_name(self) -> str:
        """What the sender calls an uploaded file, from `?name=`. It is for messages, and is never a path."""
        return printable(self.query.get("name", ""))[:_LONGEST_FILE_NAME] or "The file"

    @property
    def game_id(self) -> str:
        return self.path["game_id"]

    def seen(self) -> Seen:
        """On a seat's route, that seat's view."""
        return self.site.table.seen(self.game_id, self.seat, by=self.role, member=self.member)

    def look(self) -> Seen:
        """As `seen`, with the seat's time left. Its player has now seen the prompt, unless it says `?unwatched`."""
        watching = self.role == self.seat and "unwatched" not in self.query
        return self.site.timekeeper.shown(self.game_id, self.seen(), self.member if watching else None)

    def feed(self, seen: Seen, most: int = -1) -> list[FeedEntry]:
        """On a seat's route, that seat's reports up to a view."""
        return self.site.table.tail(self.game_id, self.seat, seen.cursor, most)

    def history(self) -> History:
        """Every seat's feed and the true record. It is refused until the game is over."""
        return self.site.table.history(self.game_id)

    @property
    def origin(self) -> str:
        """What a link for a friend begins with."""
        return self.site.public_url or f"{self.request.scope['scheme']}://{self.request.headers['host']}"

    def url(self, path: str) -> str:
        return self.origin + path

    def link(self, game_id: str, token: str) -> Link:
        return seat_link(self.origin, game_id, token)

    def new_game(self, started: Started) -> NewGame:
        return links_of(self.origin, started)

    def page(self, template: str, /, **context: object) -> Markup:
        """A whole page, from a template that extends base.html."""
        return render(template, nav=self.request.app.state.nav, here=self.request.scope["path"], **context)


def attachment(name: str) -> dict[str, str]:
    """The header of a file to save. `name` may hold a user's text."""
    safe = re.sub(r"[^\w.]+", "-", name).strip("-.")[-_LONGEST_FILE_NAME:]
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{percent_encode(safe)}"}


def download(data: bytes | str, name: str, media_type: str) -> Response[bytes]:
    return Response(data.encode() if isinstance(data, str) else data, media_type=media_type, headers=attachment(name))
