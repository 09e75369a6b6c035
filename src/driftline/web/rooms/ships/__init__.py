"""Ships: the fleet's cards, the shipyard with its sea trials, and ships from elsewhere."""

from driftline.web.room import Nav, Room
from driftline.web.rooms.ships import dock, fleet, gifts, gurps, paste, trials, yard

ROOM = Room(
    routes=(*fleet.ROUTES, *yard.ROUTES, *trials.ROUTES, *paste.ROUTES, *gifts.ROUTES, *dock.ROUTES, *gurps.ROUTES),
    nav=Nav("Ships", "/ships", place=25),
)
