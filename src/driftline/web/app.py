"""The Litestar app: every room's routes, each behind its token check."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from inspect import iscoroutinefunction
from typing import IO, Any

from anyio import CapacityLimiter, to_thread
from litestar import Litestar, Request, Response
from litestar.datastructures import State
from litestar.exceptions import HTTPException
from litestar.handlers import HTTPRouteHandler
from markupsafe import Markup

from driftline.core.errors import MalformedError
from driftline.core.jsonable import to_json
from driftline.store.archive import scratch_file
from driftline.store.errors import needing_room
from driftline.web.api import SEATS
from driftline.web.assets import ASSETS
from driftline.web.errors import TooLargeError, describe, failure
from driftline.web.limits import LARGEST_BODY, LARGEST_IMPORT, LARGEST_UPLOAD
from driftline.web.progress import PROGRESS
from driftline.web.room import Access, Room, Route, admit, found_rooms
from driftline.web.schema import SCHEMA
from driftline.web.security import Guarded, Hosts
from driftline.web.site import Site
from driftline.web.visit import Visit

# Calculators and planners need no token and may be slow, so they have threads of their own.
_PUBLIC_THREADS = 8


def all_routes(rooms: Sequence[Room]) -> list[Route]:
    return [route for room in (SEATS, ASSETS, SCHEMA, PROGRESS, *rooms) for route in room.routes]


def create_app(site: Site, hosts: Hosts | None = None) -> Guarded:
    @asynccontextmanager
    async def lifespan(app: Litestar) -> AsyncIterator[None]:
        app.state.public_threads = CapacityLimiter(_PUBLIC_THREADS)
        watching = asyncio.create_task(site.streams.watch(site.store.database.changed_elsewhere))
        yield
        watching.cancel()

    def refuse(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
        status, problem = describe(error)
        if "text/html" in request.headers.get("accept", "") and not request.scope["path"].startswith("/api/"):
            request.scope.setdefault("path_params", {})
            page = Visit(site, request).page("error.html", status=status, problem=problem)
            return Response(str(page), status_code=status, media_type="text/html")
        return failure(status, problem)

    rooms = found_rooms()
    routes = all_routes(rooms)
    nav = sorted((room.nav for room in rooms if room.nav), key=lambda entry: entry.place)
    site.table.on_over += [partial(room.on_over, site) for room in rooms if room.on_over]
    app = Litestar(
        [_handler(site, route) for route in routes],
        exception_handlers={Exception: refuse},
        lifespan=[lifespan],
        state=State({"routes": routes, "nav": nav}),
        openapi_config=None,
        logging_config=None,
    )
    return Guarded(app, hosts or Hosts())


def _handler(site: Site, route: Route) -> HTTPRouteHandler:
    largest = LARGEST_IMPORT if route.spooled else LARGEST_UPLOAD if route.upload else LARGEST_BODY

    async def handle(request: Request[Any, Any, Any]) -> Response[Any]:
        visit = Visit(site, request)
        admit(visit, route.access)
        if route.spooled:
            with scratch_file() as visit.file:
                await _receive(request, visit.file, largest)
                return await answer(visit)
        if route.method != "GET":
            await _receive(request, visit.file, largest)
            visit.data = visit.file.read()
        return await answer(visit)

    async def answer(visit: Visit) -> Response[Any]:
        if iscoroutinefunction(route.handler):
            return _respond(await route.handler(visit), route)
        limiter = visit.request.app.state.public_threads if route.access is Access.PUBLIC else None
        return await to_thread.run_sync(lambda: _respond(route.handler(visit), route), limiter=limiter)

    path = re.sub(r"\{(\w+)\}", r"{\1:str}", route.path)
    return HTTPRouteHandler(path, http_method=route.method, status_code=route.status, request_max_body_size=largest)(
        handle
    )


async def _receive(request: Request[Any, Any, Any], into: IO[bytes], largest: int) -> None:
    try:
        with needing_room():
            async for chunk in request.stream():
                into.write(chunk)
            into.seek(0)
    except HTTPException as error:
        if error.status_code == 413:
            raise TooLargeError(f"The request is larger than the limit of {largest // 1_000_000:,} MB.") from None
        raise MalformedError("The request was cut short.") from None


def _respond(answer: object, route: Route) -> Response[Any]:
    if isinstance(answer, Response):
        return answer
    if isinstance(answer, Markup):
        return Response(answer.encode(), status_code=route.status, media_type="text/html")
    return Response(to_json(answer), status_code=route.status, media_type="application/json")
