"""Templates. Everything that they print is escaped unless it is `Markup`."""

from functools import cache

import segno
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from driftline.core.forms import Field
from driftline.core.jsonable import to_json
from driftline.core.odds import percent
from driftline.core.words import article, counted, in_credits, signed
from driftline.intercept.calculators.card import title_of
from driftline.intercept.rules.grid import pair_text
from driftline.shipyard.ledger import figure
from driftline.table import deadlines
from driftline.table.talk import LONGEST_MESSAGE


def qr_code(text: str) -> Markup:
    code = segno.make(text, error="m", micro=False)
    return Markup(
        code.svg_inline(omitsize=True, svgclass="qr", lineclass=None, light="#fff", title="QR code of the link")
    )


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=PackageLoader("driftline.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.filters["json"] = lambda value: to_json(value).decode()
    jinja.filters["pair"] = pair_text
    jinja.filters["percent"] = percent
    jinja.filters["figure"] = figure
    jinja.filters["ship_title"] = title_of
    jinja.filters["signed"] = signed
    jinja.filters["words"] = lambda name: str(name).replace("-", " ").replace("_", " ")
    jinja.globals["article"] = article
    jinja.globals["counted"] = counted
    jinja.globals["cr"] = in_credits
    jinja.globals["deadline_terms"] = deadlines.terms
    jinja.globals["Field"] = Field
    jinja.globals["LONGEST_MESSAGE"] = LONGEST_MESSAGE
    jinja.globals["ui"] = jinja.get_template("ui.html").module
    return jinja


def render(template: str, /, **context: object) -> Markup:
    """Every template has the macros of ui.html as `ui`, and the globals and filters that `environment` adds."""
    return Markup(environment().get_template(template).render(context))
