"""Templates. Everything that they print is escaped unless it is `Markup`."""

from fractions import Fraction
from functools import cache

import segno
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from driftline.core.jsonable import to_json


def percent(chance: Fraction | float) -> str:
    """Never rounds a slim chance to never, or a good one to always."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{float(chance):.0%}"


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
    jinja.filters["percent"] = percent
    jinja.filters["signed"] = lambda number: f"{number:+}".replace("-", "−")
    jinja.filters["words"] = lambda name: str(name).replace("-", " ").replace("_", " ")
    jinja.globals["ui"] = jinja.get_template("ui.html").module
    return jinja


def render(template: str, /, **context: object) -> Markup:
    """Every template has `ui`, the macros of ui.html, and the filters `json`, `percent`, `signed` and `words`."""
    return Markup(environment().get_template(template).render(context))
