"""The People page: any scene of Micro Traveller or of Classic wounds, one question at a time."""

from driftline.web.room import Nav, Room
from driftline.web.rooms.people import page

ROOM = Room(routes=page.ROUTES, nav=Nav("People", "/people", place=30))
