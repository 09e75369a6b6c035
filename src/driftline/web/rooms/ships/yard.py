"""The shipyard: a design is opened, drawn at each change, downloaded and printed. `POST /api/files` saves it."""

from typing import Any

from litestar import Response
from markupsafe import Markup
from msgspec import Struct, to_builtins
from msgspec.structs import replace

from driftline import printouts
from driftline.catalog.library import Library
from driftline.core.documents import parse_toml
from driftline.formats.card_file import card_file_name
from driftline.intercept.calculators.card import title_of
from driftline.shipyard.assessment import assess
from driftline.shipyard.specification import Specification, is_specification, read_specification, specification_file
from driftline.web.room import Access, route
from driftline.web.rooms.ships.drawing import Drawing, drawing
from driftline.web.rooms.ships.parts import drawn
from driftline.web.rooms.ships.slipway import OnSlip, launched, specification_of
from driftline.web.shelf import is_built_in, library_for, ship_groups
from driftline.web.visit import Visit, download

_HULLS = (10, 30, 100, 200, 400, 1000, 5000, 50_000)
_GUESSED = "It had only a card, so this is the nearest that the yard can build. Some of its values may differ."


class Opened(Struct):
    """A specification, and anything that should be said of it."""

    design: dict[str, Any]
    note: str = ""


class Sheets(OnSlip, kw_only=True):
    paper: printouts.Order = printouts.Order()


@route("GET", "/ships/yard", Access.PUBLIC)
def page(visit: Visit) -> Markup:
    return visit.page("ships/yard/page.html")


@route("GET", "/api/yard/starts", Access.PUBLIC)
def starts(visit: Visit) -> Markup:
    """The hulls and ships that a design can start from, as HTML. The host's token adds the host's own."""
    library = library_for(visit)
    hulls = [Specification(tons=tons, hull="streamlined", g=2, sensors="civilian") for tons in _HULLS]
    return drawn("ships/yard/starts.html", library, hulls=hulls, groups=ship_groups(library))


def _opened(spec: Specification, guessed: bool) -> Opened:
    return Opened(to_builtins(spec), _GUESSED * guessed)


@route("GET", "/api/yard/design", Access.PUBLIC, reply=Opened)
def design(visit: Visit) -> Opened:
    """The specification of the ship `?ship=`. The host's token adds the host's own."""
    library, name = library_for(visit), visit.query.get("ship", "")
    spec, guessed = library.specification(name)
    # Under its own name it would be saved over the built-in ship.
    return _opened(replace(spec, name=f"{title_of(spec.name)} II") if is_built_in(name) else spec, guessed)


@route("POST", "/api/yard/design", Access.PUBLIC, reply=Opened, upload=True)
def design_in_file(visit: Visit) -> Opened:
    """The specification in the file that is the body, which need not fit; or the nearest to its card."""
    document = parse_toml(visit.data, visit.file_name)
    if is_specification(document) and "base" not in document:
        return _opened(read_specification(document, visit.file_name), guessed=False)
    library = Library(visit.site.overrides)
    return _opened(*library.specification(library.add_card(visit.data, visit.file_name)))


@route("POST", "/api/yard/drawing", Access.PUBLIC, body=OnSlip, reply=Drawing)
def draw(visit: Visit) -> Drawing:
    """The shipyard's page for a design, however unfinished."""
    return drawing(visit.site.library, visit.body(OnSlip))


@route("POST", "/api/yard/file", Access.PUBLIC, body=OnSlip)
def file(visit: Visit) -> Response[bytes]:
    """A design's specification, as a file. With `?built`, one that does not fit is refused."""
    library, typed = visit.site.library, visit.body(OnSlip).design
    found = launched(library, typed).found if "built" in visit.query else assess(library.yard, specification_of(typed))
    return download(specification_file(found.spec), card_file_name(found.card), "application/toml")


@route("POST", "/api/yard/sheets", Access.PUBLIC, body=Sheets)
def sheets(visit: Visit) -> Markup:
    """A design's card, as pages to print."""
    library, slip = visit.site.library, visit.body(Sheets)
    card = launched(library, slip.design, slip.docked).card
    return printouts.ship_cards(library, slip.paper, [card]).sheets()


ROUTES = (page, starts, design, design_in_file, draw, file, sheets)
