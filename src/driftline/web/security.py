"""What guards every request: the Host check, the rate limit and the browser's content policy."""

import time
from collections.abc import Callable, Iterable
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from litestar.enums import ScopeType
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from driftline.core.errors import DriftlineError, TooManyError, quote
from driftline.core.jsonable import to_json
from driftline.web.errors import Failure, WrongHostError, describe
from driftline.web.limits import REQUESTS_A_SECOND, REQUESTS_IN_A_BURST

CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", CONTENT_POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
_MOST_CLIENTS = 10_000


def is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


@lru_cache(maxsize=256)
def is_loopback(name: str) -> bool:
    return name == "localhost" or (is_address(name) and ip_address(name).is_loopback)


class Hosts:
    """The names that this server answers to. Another site's name that points here is refused."""

    def __init__(self, names: Iterable[str] = (), *, any_address: bool = False) -> None:
        self._names, self._any_address = {name.lower() for name in names}, any_address

    def check(self, header: str) -> None:
        try:
            name = urlsplit(f"//{header}").hostname or ""
        except ValueError:
            name = ""
        known = name in self._names or is_loopback(name) or (self._any_address and is_address(name))
        if not known or any(mark in header for mark in "@/?#\\"):
            raise WrongHostError(
                f"This table does not answer to {quote(header)}. Start it with --public-url to add a name."
            )


class RateLimit:
    """A token bucket for each client. This machine's own programs are the host's, and are never limited."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._buckets: dict[str, tuple[float, float]] = {}

    def check(self, client: str) -> None:
        if is_loopback(client):
            return
        now = self._clock()
        left, then = self._buckets.pop(client, (REQUESTS_IN_A_BURST, now))
        left = min(REQUESTS_IN_A_BURST, left + (now - then) * REQUESTS_A_SECOND)
        self._buckets[client] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > _MOST_CLIENTS:
            del self._buckets[next(iter(self._buckets))]
        if left < 1:
            raise TooManyError(f"Too many requests: the limit is {REQUESTS_A_SECOND} a second.")


class Guarded:
    """Wraps the whole app, so that unknown paths and failures are guarded too."""

    def __init__(self, app: ASGIApp, hosts: Hosts) -> None:
        self.app, self._hosts, self._rate = app, hosts, RateLimit()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != ScopeType.HTTP:
            await self.app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = [*message["headers"], *_HEADERS]
                if not any(name == b"cache-control" for name, _ in headers):
                    headers.append((b"cache-control", b"no-store"))
                message["headers"] = headers
            await send(message)

        try:
            self._hosts.check(dict(scope["headers"]).get(b"host", b"").decode("latin-1"))
            self._rate.check((scope["client"] or ("localhost",))[0])
        except DriftlineError as error:
            status, problem = describe(error)
            headers = [(b"content-type", b"application/json")]
            await send_with_headers({"type": "http.response.start", "status": status, "headers": headers})
            await send_with_headers(
                {"type": "http.response.body", "body": to_json(Failure(problem)), "more_body": False}
            )
        else:
            if scope["method"] == "HEAD" and not scope["path"].startswith("/api/"):
                scope = {**scope, "method": "GET"}  # uvicorn leaves the body out
            await self.app(scope, receive, send_with_headers)
