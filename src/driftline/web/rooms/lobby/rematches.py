"""The routes that play a finished battle again."""

from operator import attrgetter

from msgspec import Struct

from driftline.core.errors import IllegalError
from driftline.core.game import REFEREE
from driftline.debrief.account import keeps_secrets
from driftline.table import Started
from driftline.table.rematch import join_rematch, start_rematch
from driftline.table.table import HOST
from driftline.web.room import Access, route
from driftline.web.rooms.lobby.games import KIND
from driftline.web.site import HOST_GRANT
from driftline.web.visit import NewGame, Visit


class RematchBody(Struct, forbid_unknown_fields=True):
    """With `swap`, each player takes the next side. It is passed over if the rematch has been started already."""

    swap: bool = False


def _started(visit: Visit) -> Started:
    site, swap = visit.site, visit.body(RematchBody).swap
    if site.table.summary(visit.game_id).kind != KIND:
        raise IllegalError("Only a battle has a rematch.")
    by = HOST if visit.grant == HOST_GRANT else visit.role
    sitting = site.table.sitting(visit.game_id)
    # An imported battle has no campaign here, but its enemy may still be met again.
    if by not in (HOST, REFEREE) and keeps_secrets(sitting) and not (sitting.record.owner or sitting.seating.rematch):
        raise IllegalError("This battle keeps its secrets, so only its referee can start a rematch.")
    started = start_rematch(site.table, visit.game_id, attrgetter("setup"), swap=swap, by=by, member=visit.member)
    if started.tokens:
        site.timekeeper.take_up(started.id)
    return started


@route("POST", "/api/games/{game_id}/rematch", Access.SEAT, body=RematchBody, reply=NewGame)
def rematch(visit: Visit) -> NewGame:
    """Start the rematch, unless somebody has. The reply has this player's own link to it, and no other."""
    started = _started(visit)
    seat, token = join_rematch(visit.site.table, started.id, visit.token)
    return visit.new_game(started._replace(tokens={seat: token}))


@route("POST", "/api/saved/{game_id}/rematch", Access.HOST, body=RematchBody, reply=NewGame)
def hosts_rematch(visit: Visit) -> NewGame:
    """Start a battle's rematch, with every person's link. One that is in progress is named again, with no links."""
    return visit.new_game(_started(visit))


ROUTES = (rematch, hosts_rematch)
