"""The lobby: the host starts games here, hands out their links, and keeps or deletes them."""

from driftline.web import shelf
from driftline.web.room import DocumentKind, Nav, Room
from driftline.web.rooms.lobby import games, page, quick, record, rematches

ROOM = Room(
    routes=(*page.ROUTES, *games.ROUTES, *quick.ROUTES, *record.ROUTES, *rematches.ROUTES),
    nav=Nav("Play", "/", place=0),
    document=DocumentKind(shelf.KIND, shelf.check_stored, "/"),
    on_over=lambda site, game_id: site.logbook.enter(game_id),
)
