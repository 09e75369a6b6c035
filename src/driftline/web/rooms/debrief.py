"""A finished battle's debrief, and Try again from here."""

from typing import Annotated

from markupsafe import Markup
from msgspec import Meta, Struct

from driftline.debrief.account import account_of, finished_side
from driftline.debrief.retry import try_again, why_no_retry
from driftline.draw.chart.backdrop import definitions
from driftline.store.records import Count
from driftline.web.battle.debrief import debrief_steps
from driftline.web.progress import WorkProgress, join_work, start_work
from driftline.web.room import Access, Room, route
from driftline.web.visit import NewGame, Visit


class RetryBody(Struct, forbid_unknown_fields=True):
    """`id` is the client's own. Sent again with the same `turn`, it gives the same game."""

    id: Annotated[str, Meta(min_length=1, max_length=200)]
    turn: Count


@route("GET", "/debrief/{game_id}", Access.PUBLIC)
def shell(visit: Visit) -> Markup:
    return visit.page("debrief/shell.html", paints=definitions())


@route("POST", "/api/games/{game_id}/debrief", Access.SEAT, reply=WorkProgress)
def debrief(visit: Visit) -> WorkProgress:
    """Start this seat's debrief of a finished battle, or find the one that was started. `/api/work/{id}` follows it."""
    table = visit.site.table
    seat = finished_side(sitting := table.sitting(visit.game_id), visit.seat)
    key = "debrief", sitting.ending, seat
    if known := join_work(visit, key):
        return known
    account, refusal = account_of(table, visit.game_id, seat), why_no_retry(sitting)
    arguments, total = (account, refusal is None, refusal), len(account.occasions) + 1
    return start_work(visit, debrief_steps, arguments, total=total, draw=Markup, unit="step", key=key)


@route("POST", "/api/games/{game_id}/retries", Access.SEAT, body=RetryBody, reply=NewGame, status=201)
def retry(visit: Visit) -> NewGame:
    """Start a practice game from the start of a turn of a finished battle, in the same seat and against bots."""
    body = visit.body(RetryBody)
    return visit.new_game(try_again(visit.site.table, visit.game_id, visit.seat, body.turn, body.id))


ROOM = Room(routes=(shell, debrief, retry))
