"""What the templates of this room share."""

from functools import partial

from markupsafe import Markup

from driftline.catalog.library import Library
from driftline.draw.paper.page import SCREEN
from driftline.draw.paper.ships import plan
from driftline.draw.svg import picture, tag
from driftline.intercept.calculators.card import panels
from driftline.intercept.rules.design import Design
from driftline.web.pages import render


def portrait(design: Design) -> Markup:
    art = tag("g", plan(design, SCREEN), transform="translate(50 50)")
    return picture(100, 100, art, class_="portrait", aria_hidden="true")


def drawn(template: str, library: Library, /, **context: object) -> Markup:
    return render(template, panels=partial(panels, library.rules), portrait=portrait, **context)
