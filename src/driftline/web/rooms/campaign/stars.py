"""The campaign's star map. It is drawn from the party alone, so it is the same for every role but for its buttons."""

from functools import partial

from markupsafe import Markup

from driftline.campaign.party import places
from driftline.campaign.party.fleet import jump_number
from driftline.campaign.travel import fuel, misjumps, routes
from driftline.core.game import REFEREE
from driftline.web.pages import render
from driftline.web.room import Access, route
from driftline.web.rooms.campaign.routes import API, view_of
from driftline.web.star_map import star_map, worlds_in_view
from driftline.web.visit import Visit


@route("GET", f"{API}/stars", Access.DOCUMENT)
def stars(visit: Visit) -> Markup:
    """The star map as HTML, with the routes to `?world=`."""
    party, _, _, seen = view_of(visit)
    starmap, free = places.starmap_of(party), not (party.journey or party.scene)
    if "view" in visit.query:
        return worlds_in_view(visit.query, starmap)
    here, near = places.cell_of(party, party.place), party.worlds[party.place.world]
    plan = partial(routes.routes_to, party) if free else None
    drawn = star_map(visit.query, starmap, here, near, max(1, jump_number(party)), plan, routes.ahead(party))
    found = drawn["route"]
    return render(
        "campaign/star_map.html",
        **drawn,
        party=party,
        places=places,
        seen=seen,
        referee=visit.role == REFEREE,
        key=drawn["world"] and places.key_of(drawn["world"]),
        dry=found and fuel.why_dry(party, places.key_of(drawn["world"])),
        risk=found and misjumps.risk_of(party, unpurified=bool(found.risky_jumps)),
    )


ROUTES = (stars,)
