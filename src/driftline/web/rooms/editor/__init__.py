"""The scenario editor."""

from driftline.web.pages import render
from driftline.web.room import Offer, Room
from driftline.web.rooms.editor import page, trial

ROOM = Room(routes=(*page.ROUTES, trial.start), offer=Offer(lambda _: render("editor/offer.html"), place=90, tile=True))
