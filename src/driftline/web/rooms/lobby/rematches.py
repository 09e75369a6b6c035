"""The routes that play a finished battle again."""

from operator import attrgetter

from msgspec import Struct

from driftline.core.errors import IllegalError
from driftline.table.rematch import join_rematch, start_rematch
from driftline.web.room import Access, route
from driftline.web.rooms.lobby.games import KIND
from driftline.web.visit import NewGame, Visit

_SETUP = attrgetter("setup")


class RematchBody(Struct, forbid_unknown_fields=True):
    """With `swap`, each player takes the next side. It is passed over if the rematch has been started already."""

    swap: bool = False


def _swap(visit: Visit) -> bool:
    if visit.site.table.summary(visit.game_id).kind != KIND:
        raise IllegalError("Only a battle has a rematch.")
    return visit.body(RematchBody).swap


@route("POST", "/api/games/{game_id}/rematch", Access.SEAT, body=RematchBody, reply=NewGame)
def rematch(visit: Visit) -> NewGame:
    """Start the rematch, unless somebody has. The reply has this player's own link to it, and no other."""
    table = visit.site.table
    started = start_rematch(table, visit.game_id, _SETUP, swap=_swap(visit), by=visit.role, member=visit.member)
    seat, token = join_rematch(table, started.id, visit.token)
    return visit.new_game(started._replace(tokens={seat: token}))


@route("POST", "/api/saved/{game_id}/rematch", Access.HOST, body=RematchBody, reply=NewGame)
def hosts_rematch(visit: Visit) -> NewGame:
    """Start a battle's rematch, with every person's link. One that is in progress is named again, with no links."""
    return visit.new_game(start_rematch(visit.site.table, visit.game_id, _SETUP, swap=_swap(visit)))


ROUTES = (rematch, hosts_rematch)
