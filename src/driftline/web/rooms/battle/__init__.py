"""An Intercept battle: each seat's page."""

from driftline.web.room import Room, SeatPage
from driftline.web.rooms.battle import page

ROOM = Room(
    seat_page=SeatPage(
        "intercept",
        page.draw,
        styles=("battle/battle.css", "battle/panels.css", "battle/chart.css"),
        scripts=("battle/battle.js",),
        tail=300,
    ),
)
