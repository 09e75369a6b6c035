"""The OpenAPI document, made from the routes and from each game's own orders and commands."""

import re
from importlib.metadata import version
from inspect import getdoc
from typing import Any

import msgspec
from litestar.response import Stream

from driftline.table.messages import TableCommand
from driftline.web.errors import Failure
from driftline.web.room import Access, Room, Route, found_rooms, route
from driftline.web.site import Site
from driftline.web.visit import Visit

Json = dict[str, Any]


def openapi(site: Site, routes: list[Route]) -> Json:
    routes = [each for each in routes if each.path.startswith("/api/")]
    games = [site.table.kind_named(room.seat_page.kind).game.types for room in found_rooms() if room.seat_page]
    choices = {
        ("OrderBody", "order"): [types.order for types in games],
        ("CommandBody", "command"): [TableCommand, *(types.command for types in games)],
    }
    described = [kind for each in routes for kind in (each.body, each.reply) if kind not in (None, Stream)]
    kinds = [Failure, *described, *(kind for choice in choices.values() for kind in choice)]
    found, components = msgspec.json.schema_components(
        kinds, ref_template="#/components/schemas/{name}", schema_hook=lambda kind: {"type": "string"}
    )
    schemas = dict(zip(kinds, found, strict=True))
    for (body, key), choice in choices.items():
        components[body]["properties"][key] = {"anyOf": [{"type": "string"}, *(schemas[kind] for kind in choice)]}
    paths: dict[str, Json] = {}
    for each in routes:
        paths.setdefault(each.path, {})[each.method.lower()] = _operation(each, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Driftline", "version": version("driftline")},
        "paths": paths,
        "components": {"schemas": components, "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    }


def _operation(each: Route, schemas: dict[Any, Json]) -> Json:
    def content(kind: Any) -> Json:
        if kind is Stream:
            return {"content": {"text/event-stream": {}}}
        return {} if kind is None else {"content": {"application/json": {"schema": schemas[kind]}}}

    operation: Json = {
        "summary": (getdoc(each.handler) or "").partition("\n")[0],
        "description": f"Token: {each.access.value}.",
        "security": [] if each.access is Access.PUBLIC else [{"token": []}],
        "parameters": [
            {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
            for name in re.findall(r"\{(\w+)", each.path)
        ],
        "responses": {
            str(each.status): {"description": "Done.", **content(each.reply)},
            "default": {"description": "Refused. Nothing has changed.", **content(Failure)},
        },
    }
    if each.body is not None:
        operation["requestBody"] = {"required": True, **content(each.body)}
    elif each.upload:
        operation["requestBody"] = {"required": True, "content": {"application/octet-stream": {}}}
    return operation


@route("GET", "/api/openapi.json", Access.PUBLIC, reply=Json)
def schema(visit: Visit) -> Json:
    """This schema."""
    return openapi(visit.site, visit.request.app.state.routes)


SCHEMA = Room(routes=(schema,))
