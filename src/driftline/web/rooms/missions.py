"""Generated missions, in the lobby."""

import secrets
from typing import Annotated

from markupsafe import Markup
from msgspec import Meta, Struct

from driftline.catalog.missions import SEEDS, mission_file
from driftline.missions.plots import KINDS, Kind
from driftline.web.pages import render
from driftline.web.room import Access, Offer, Room, route
from driftline.web.shelf import open_shelf, ship_groups
from driftline.web.visit import Visit


class MissionWanted(Struct, forbid_unknown_fields=True):
    """What is left out, or empty, is left to chance."""

    kind: Kind | None = None
    ship: str = ""
    seed: Annotated[int, Meta(ge=0, le=10**15)] | None = None


class MissionMade(Struct):
    seed: int
    file: str
    text: str


@route("POST", "/api/missions", Access.HOST, body=MissionWanted, reply=MissionMade)
def mission(visit: Visit) -> MissionMade:
    """A generated scenario, as TOML. Nothing is kept: start a game with it as `text`."""
    wanted = visit.body(MissionWanted)
    ship = open_shelf(visit.site).library.card(wanted.ship) if wanted.ship else None
    seed = secrets.randbelow(SEEDS) if wanted.seed is None else wanted.seed
    made, text = mission_file(visit.site.library, seed, wanted.kind, ship)
    return MissionMade(seed, f"{made.setup.scenario.name}.toml", text)


def _offer(visit: Visit) -> Markup:
    return render("missions/offer.html", kinds=KINDS, groups=ship_groups(open_shelf(visit.site).library))


ROOM = Room(routes=(mission,), offer=Offer(_offer, scripts=("missions/offer.js",), place=20, tile=True))
