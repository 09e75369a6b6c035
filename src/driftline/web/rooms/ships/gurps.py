"""The form that converts a GURPS design."""

from typing import Any, get_args

from litestar import Response
from markupsafe import Markup
from msgspec import Struct, to_builtins

from driftline.core.documents import in_words
from driftline.core.errors import MalformedError
from driftline.formats.card_file import card_file, card_file_name
from driftline.formats.gurps import ship as gurps
from driftline.formats.gurps.conversion import Conversion
from driftline.formats.gurps.stat_line import design_in, whole_design_in
from driftline.intercept.rules.design import SectionUse
from driftline.intercept.rules.terms import Mount
from driftline.web.room import Access, route
from driftline.web.rooms.ships.parts import drawn
from driftline.web.visit import Visit, download


class GurpsDesign(Struct):
    """`design` has the keys of a design file."""

    design: dict[str, Any]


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
    return drawn("ships/converted.html", visit.site.library, conversion=_converted(visit))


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


ROUTES = (form, steps, card, design, fields)
