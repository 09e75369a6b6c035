"""Our own scripts, styles and pictures."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from zlib import crc32

from litestar import Response

from driftline.store.errors import NotFoundError
from driftline.web.room import Access, Room, route
from driftline.web.visit import Visit

# Stated here because Windows may call a script plain text, which a browser then refuses.
_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml", "png": "image/png"}


def _walk(folder: Traversable, prefix: str) -> Iterator[tuple[str, Traversable]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        elif entry.name.rpartition(".")[2] in _TYPES:
            yield prefix + entry.name, entry


@cache
def _assets() -> dict[str, Traversable]:
    """Requests are looked up here, and never joined to a path."""
    return dict(_walk(files("driftline.web") / "static", ""))


def _serve(visit: Visit, name: str) -> Response[bytes]:
    if name not in _assets():
        raise NotFoundError("There is no such file.")
    data = _assets()[name].read_bytes()
    headers = {"ETag": f'"{crc32(data):x}"', "Cache-Control": "no-cache"}
    if visit.request.headers.get("if-none-match") == headers["ETag"]:
        return Response(b"", status_code=304, headers=headers)
    return Response(data, media_type=_TYPES[name.rpartition(".")[2]], headers=headers)


@route("GET", "/static/{name:path}", Access.PUBLIC)
async def static(visit: Visit) -> Response[bytes]:
    return _serve(visit, visit.path["name"].lstrip("/"))


@route("GET", "/favicon.ico", Access.PUBLIC)
async def favicon(visit: Visit) -> Response[bytes]:
    return _serve(visit, "logo.svg")


ASSETS = Room(routes=(static, favicon))
