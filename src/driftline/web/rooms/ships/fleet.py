"""The Ships page, with every card."""

from markupsafe import Markup

from driftline.web.room import Access, route
from driftline.web.rooms.ships.parts import drawn
from driftline.web.shelf import library_for, ship_groups
from driftline.web.visit import Visit


@route("GET", "/ships", Access.PUBLIC)
def page(visit: Visit) -> Markup:
    return visit.page("ships/page.html", fleet=fleet.handler(visit))


@route("GET", "/api/ships", Access.PUBLIC)
def fleet(visit: Visit) -> Markup:
    """The ship cards, as HTML. The host's token adds the host's own."""
    library = library_for(visit)
    return drawn("ships/fleet.html", library, groups=ship_groups(library))


ROUTES = (page, fleet)
