"""The route planner, and jump and fuel. Nothing here is saved: each request carries all that its page shows."""

from driftline.web.room import Nav, Room
from driftline.web.rooms.voyage import fuel, planner

ROOM = Room(routes=(*planner.ROUTES, *fuel.ROUTES), nav=Nav("Voyage", "/voyage", place=30))
