"""Personal fights: setting one up, and each seat's page."""

from driftline.web.pages import render
from driftline.web.room import Offer, Room, SeatPage
from driftline.web.rooms.fight import page, setup

ROOM = Room(
    routes=setup.ROUTES,
    offer=Offer(lambda visit: render("fight/offer.html"), place=30),
    seat_page=SeatPage(
        "fight",
        page.draw,
        styles=("people/parts.css", "fight/fight.css", "fight/floor.css"),
        scripts=("fight/fight.js",),
        tail=150,
    ),
)
