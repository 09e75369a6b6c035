"""Giving designs to a campaign."""

from typing import Annotated, Any

from markupsafe import Markup
from msgspec import Meta, Struct

from driftline.campaign.state.model import MOST_SHIPS
from driftline.core.game import REFEREE
from driftline.web.pages import render
from driftline.web.room import Access, route
from driftline.web.rooms.ships.slipway import launched
from driftline.web.visit import Visit


class Gift(Struct, forbid_unknown_fields=True):
    campaign: str
    designs: Annotated[list[dict[str, Any]], Meta(min_length=1, max_length=MOST_SHIPS)]
    hidden: bool = False


class Given(Struct):
    names: list[str]
    warnings: list[str]


@route("GET", "/api/yard/gifts", Access.HOST)
def gift_form(visit: Visit) -> Markup:
    """The form that gives ships to a campaign, as HTML."""
    return render("ships/gift.html", campaigns=visit.site.campaigns.headings())


@route("POST", "/api/yard/gifts", Access.HOST, body=Gift, reply=Given, status=201)
def give(visit: Visit) -> Given:
    """Add ships of these designs to a campaign: to its party, or `hidden` behind its screen."""
    gift, campaigns = visit.body(Gift), visit.site.campaigns
    built = [launched(visit.site.library, design).found for design in gift.designs]
    ships = [(each.card, each.spec) for each in built]
    return Given(*campaigns.add_ships(campaigns.id_of(gift.campaign), REFEREE, ships, gift.hidden))


ROUTES = (gift_form, give)
