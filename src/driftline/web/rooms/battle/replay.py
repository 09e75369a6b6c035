"""A finished battle's replay: a turn at a time, or whole in a file."""

from collections.abc import Hashable
from functools import lru_cache

from litestar import Response
from markupsafe import Markup

from driftline.core.game import REFEREE
from driftline.debrief.account import keeps_secrets
from driftline.store.errors import NotFoundError
from driftline.table import Seen, Table
from driftline.web.battle.replay import Moment, draw_replay, moments_of
from driftline.web.battle.replay_file import file_steps, finished
from driftline.web.errors import ForbiddenError
from driftline.web.progress import WorkProgress, join_work, start_work
from driftline.web.room import Access, route
from driftline.web.rooms.battle.advice import battle_seen
from driftline.web.rooms.battle.draft import whole_number
from driftline.web.visit import Visit, download, flag_in


def _admitted(visit: Visit) -> Seen:
    seen = battle_seen(visit)
    if keeps_secrets(visit.site.table.sitting(visit.game_id)) and visit.role != REFEREE:
        raise ForbiddenError("In a campaign only the referee sees the replay, since the story goes on.")
    return seen


@lru_cache(maxsize=4)
def _remembered(table: Table, game_id: str, seat: str, _ending: Hashable) -> list[Moment]:
    """A slider asks for one turn after another."""
    return moments_of(table.history(game_id), table.seen(game_id, seat).view)


@route("GET", "/api/games/{game_id}/replay", Access.SEAT)
def replay(visit: Visit) -> Markup:
    """One `?turn=` of a finished battle, as HTML. `?beliefs=1` adds the captain's map to each side's chart."""
    seen, table = _admitted(visit), visit.site.table
    moments = _remembered(table, visit.game_id, visit.seat, table.sitting(visit.game_id).ending)
    turn = min(whole_number(visit.query.get("turn", ""), 0), len(moments) - 1)
    return draw_replay(seen.view, moments, turn, flag_in(visit.query, "beliefs"))


def _file_key(visit: Visit) -> tuple[object, ...]:
    _admitted(visit)
    return "replay", visit.site.table.sitting(visit.game_id).ending, visit.seat


@route("POST", "/api/games/{game_id}/replay-file", Access.SEAT, reply=WorkProgress)
def make_file(visit: Visit) -> WorkProgress:
    """Start making a finished battle into one HTML file, with this seat's debrief. `/api/work/{id}` follows it."""
    if known := join_work(visit, key := _file_key(visit)):
        return known
    battle = finished(visit.site.table, visit.game_id, None if visit.seat == REFEREE else visit.seat)
    return start_work(visit, file_steps, (battle,), total=battle.steps, draw=lambda _: Markup(), unit="step", key=key)


@route("GET", "/api/games/{game_id}/replay-file", Access.SEAT)
def made_file(visit: Visit) -> Response[bytes]:
    """The file, once it is made."""
    work = visit.site.background.kept(_file_key(visit))
    if work is None or work.ending is None:
        raise NotFoundError("That file is not made yet. A POST to this address makes it.")
    return download(work.latest, f"{visit.seen().facts.title[:60]}-replay.html", "text/html")
