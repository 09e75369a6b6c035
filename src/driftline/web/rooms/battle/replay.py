"""A finished battle's replay, a turn at a time."""

from functools import lru_cache

from markupsafe import Markup

from driftline.core.game import REFEREE
from driftline.table import Seen, Table
from driftline.web.battle.replay import Moment, draw_replay, moments_of
from driftline.web.errors import ForbiddenError
from driftline.web.room import Access, route
from driftline.web.rooms.battle.advice import battle_seen
from driftline.web.rooms.battle.draft import whole_number
from driftline.web.visit import Visit


def _open_to_all(visit: Visit) -> Seen:
    seen = battle_seen(visit)
    if seen.facts.owner and visit.role != REFEREE:
        raise ForbiddenError("In a campaign only the referee sees the replay, since the story goes on.")
    return seen


@lru_cache(maxsize=4)
def _remembered(table: Table, game_id: str, seat: str, _rewinds: int) -> list[Moment]:
    """A slider asks for one turn after another. Only a rewind changes a finished game."""
    return moments_of(table.history(game_id), table.seen(game_id, seat).view)


@route("GET", "/api/games/{game_id}/replay", Access.SEAT)
def replay(visit: Visit) -> Markup:
    """One `?turn=` of a finished battle, as HTML. `?beliefs=1` adds the captain's map to each side's chart."""
    seen = _open_to_all(visit)
    moments = _remembered(visit.site.table, visit.game_id, visit.seat, seen.facts.rewinds)
    turn = min(whole_number(visit.query.get("turn", ""), 0), len(moments) - 1)
    return draw_replay(seen.view, moments, turn, visit.query.get("beliefs") == "1")
