"""The Ships page: every card, and the form that converts a GURPS design."""

from typing import Any, get_args

from litestar import Response
from markupsafe import Markup
from msgspec import Struct, to_builtins

from driftline.catalog.library import Library
from driftline.core.documents import in_words
from driftline.core.errors import MalformedError
from driftline.draw.paper.page import SCREEN
from driftline.draw.paper.ships import plan
from driftline.draw.svg import picture, tag
from driftline.formats.card_file import card_file, card_file_name
from driftline.formats.gurps import ship as gurps
from driftline.formats.gurps.conversion import Conversion
from driftline.formats.gurps.stat_line import design_in, whole_design_in
from driftline.intercept.calculators.card import panels, title_of
from driftline.intercept.rules.design import Design, SectionUse
from driftline.intercept.rules.terms import Mount
from driftline.web.pages import render
from driftline.web.room import Access, Nav, Room, route
from driftline.web.shelf import library_for
from driftline.web.visit import Visit, download


class GurpsDesign(Struct):
    """`design` has the keys of a design file."""

    design: dict[str, Any]


def _portrait(design: Design) -> Markup:
    art = tag("g", plan(design, SCREEN), transform="translate(50 50)")
    return picture(100, 100, art, class_="portrait", aria_hidden="true")


def _parts(library: Library) -> dict[str, object]:
    return {"panels": lambda card: panels(library.rules, card), "title_of": title_of, "portrait": _portrait}


def _fleet(library: Library) -> Markup:
    return render("ships/fleet.html", cards=library.cards(), **_parts(library))


@route("GET", "/ships", Access.PUBLIC)
def page(visit: Visit) -> Markup:
    return visit.page("ships/page.html", fleet=_fleet(library_for(visit)))


@route("GET", "/api/ships", Access.PUBLIC)
def fleet(visit: Visit) -> Markup:
    """The ship cards, as HTML. The host's token adds the host's own."""
    return _fleet(library_for(visit))


@route("GET", "/ships/gurps", Access.PUBLIC)
def form(visit: Visit) -> Markup:
    kinds = {"array": gurps.Array, "reactor": gurps.Reactor, "drive": gurps.Engine, "mount": Mount, "use": SectionUse}
    return visit.page(
        "ships/gurps.html", labels=gurps.LABELS, choices={name: get_args(kind) for name, kind in kinds.items()}
    )


def _converted(visit: Visit) -> Conversion:
    design = visit.body(GurpsDesign).design
    if missing := gurps.missing_from(design):
        raise MalformedError(f"Still to fill in: {', '.join(gurps.LABELS[key] for key in missing)}.")
    with in_words(gurps.LABELS, "The design"):
        return visit.site.library.convert_gurps(design, "The design")


@route("POST", "/api/gurps/steps", Access.PUBLIC, body=GurpsDesign)
def steps(visit: Visit) -> Markup:
    """A GURPS design's conversion and its card, as HTML."""
    return render("ships/converted.html", conversion=_converted(visit), **_parts(visit.site.library))


@route("POST", "/api/gurps/card", Access.PUBLIC, body=GurpsDesign)
def card(visit: Visit) -> Response[bytes]:
    """A GURPS design's card, as a file."""
    converted = _converted(visit).card
    return download(card_file(converted), card_file_name(converted), "application/toml")


@route("POST", "/api/gurps/design", Access.PUBLIC)
def design(visit: Visit) -> gurps.Ship:
    """Read the design file that is the body, and that `?name=` names."""
    return gurps.read_ship(whole_design_in(visit.data, visit.file_name), visit.file_name)


@route("POST", "/api/gurps/fields", Access.PUBLIC)
def fields(visit: Visit) -> GurpsDesign:
    """As much of a design as the body gives, which is a design file or a stat line."""
    given = design_in(visit.data, visit.file_name)
    # A slip in a whole design is refused. A part of one goes to the form, which names what it lacks.
    part = gurps.is_gurps(given) and gurps.missing_from(given)
    return GurpsDesign(gurps.as_printed(given) if part else to_builtins(gurps.read_ship(given, visit.file_name)))


ROOM = Room(routes=(page, fleet, form, steps, card, design, fields), nav=Nav("Ships", "/ships", place=25))
