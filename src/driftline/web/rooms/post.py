"""Play by post: the host's routes for alerts and deadlines. An address goes in, and never comes out."""

import asyncio
from typing import Annotated

from markupsafe import Markup
from msgspec import Meta, Struct

from driftline.table.messages import Deadline
from driftline.web.deadlines import DeadlineBody
from driftline.web.pages import render
from driftline.web.room import Access, Room, route
from driftline.web.visit import Visit


class AlertBody(Struct, forbid_unknown_fields=True):
    """`url` is an Apprise address."""

    seat: str
    url: Annotated[str, Meta(max_length=2000)]


class Addressed(Struct):
    """`failed` stays true until a test arrives. When alerts were sent would show who is awaited, and is not told."""

    service: str
    failed: bool


class PostTerms(Struct):
    """`alerts` has each seat that has an address."""

    alerts: dict[str, Addressed]
    deadline: Deadline | None


def _terms(visit: Visit) -> PostTerms:
    game, addresses = visit.site.table.summary(visit.game_id), visit.site.store.addresses.of(visit.game_id)
    return PostTerms({seat: Addressed(each.service, each.failed) for seat, each in addresses.items()}, game.deadline)


@route("GET", "/api/games/{game_id}/alerts", Access.HOST, reply=PostTerms)
def alerts(visit: Visit) -> PostTerms:
    """Which seats get alerts and whether any failed, and the game's deadline."""
    return _terms(visit)


@route("POST", "/api/games/{game_id}/alerts", Access.HOST, body=AlertBody, reply=PostTerms)
def set_address(visit: Visit) -> PostTerms:
    """Give a seat an address for alerts, in place of any that it had."""
    body = visit.body(AlertBody)
    visit.site.timekeeper.set_address(visit.game_id, body.seat, body.url.strip())
    return _terms(visit)


@route("DELETE", "/api/games/{game_id}/alerts/{seat}", Access.HOST, reply=PostTerms)
def remove_address(visit: Visit) -> PostTerms:
    """Forget a seat's address."""
    visit.site.timekeeper.courier.remove_address(visit.site.table.summary(visit.game_id), visit.path["seat"])
    return _terms(visit)


@route("POST", "/api/games/{game_id}/alerts/{seat}/test", Access.HOST, reply=PostTerms)
async def test_address(visit: Visit) -> PostTerms:
    """Send a seat a test, and wait to see whether it fails."""
    # Not on the threads that take orders, which a hanging service could use up.
    game = visit.site.table.summary(visit.game_id)
    await asyncio.to_thread(visit.site.timekeeper.courier.test, game, visit.path["seat"])
    return _terms(visit)


@route("POST", "/api/games/{game_id}/deadline", Access.HOST, body=DeadlineBody, reply=PostTerms)
def set_deadline(visit: Visit) -> PostTerms:
    """Set or change the time that each decision may take. The players are told."""
    table = visit.site.table
    deadline = visit.body(DeadlineBody).read(table.kind_named(table.summary(visit.game_id).kind).bots)
    visit.site.timekeeper.set_deadline(visit.game_id, deadline)
    return _terms(visit)


@route("DELETE", "/api/games/{game_id}/deadline", Access.HOST, reply=PostTerms)
def lift_deadline(visit: Visit) -> PostTerms:
    """Let decisions take any time. The players are told."""
    visit.site.timekeeper.set_deadline(visit.game_id, None)
    return _terms(visit)


@route("GET", "/api/lobby/post/{game_id}", Access.HOST)
def sheet(visit: Visit) -> Markup:
    """The sheet on which the host sets a game's alerts and deadline, as HTML."""
    game = visit.site.table.summary(visit.game_id)
    bots = visit.site.table.kind_named(game.kind).bots
    return render("post/sheet.html", game=game, alerts=_terms(visit).alerts, bots=bots)


ROOM = Room(routes=(alerts, set_address, remove_address, test_address, set_deadline, lift_deadline, sheet))
