"""A scenario's sheet in small: its places, and where each side starts."""

from markupsafe import Markup

from driftline.intercept.rules.deployment import muster
from driftline.intercept.rules.grid import FACINGS
from driftline.intercept.rules.layout import lay_out
from driftline.intercept.rules.scenario import Setup
from driftline.web.pages import render


def thumbnail(setup: Setup) -> Markup:
    space = lay_out(setup)
    berths = [berth for berth in muster(setup, space).values() if not berth.entry.aboard]
    return render("lobby/thumbnail.html", space=space, sides=setup.scenario.sides, berths=berths, facings=FACINGS)
