"""The lobby: the host starts games here, hands out their links, and keeps or deletes them."""

from driftline.web.room import DocumentKind, Nav, Room
from driftline.web.rooms.lobby import games, page, shelf

ROOM = Room(
    routes=(*page.ROUTES, *games.ROUTES, *shelf.ROUTES),
    nav=Nav("Play", "/", place=0),
    document=DocumentKind(shelf.KIND, shelf.check_stored, "/"),
)
