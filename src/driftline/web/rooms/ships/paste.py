"""Ships that people already have, pasted or opened many at once."""

from markupsafe import Markup

from driftline.catalog.imported import import_ships
from driftline.web.room import Access, route
from driftline.web.rooms.ships.parts import drawn
from driftline.web.visit import Visit


@route("GET", "/ships/paste", Access.PUBLIC)
def page(visit: Visit) -> Markup:
    return visit.page("ships/paste.html")


@route("POST", "/api/yard/imports", Access.PUBLIC, upload=True)
def read(visit: Visit) -> Markup:
    """The ships in the Cepheus Engine text or twodsix actor that is the body, with what was assumed, as HTML."""
    library = visit.site.library
    return drawn("ships/pasted.html", library, imported=import_ships(library, visit.data, visit.file_name))


ROUTES = (page, read)
