"""Careers, in the lobby. Once begun, one is played on the campaign's own page."""

from typing import Annotated

from markupsafe import Markup
from msgspec import Meta, Struct

from driftline.campaign.commerce.bank import career_of
from driftline.campaign_service.service import fresh_dice
from driftline.catalog.careers import MOST_PLAYERS, career_rules, new_career
from driftline.web.links import LinkBody, campaign_link, created
from driftline.web.pages import render
from driftline.web.room import Access, Offer, Room, route
from driftline.web.visit import Link, NewGame, Visit


class CareerBody(Struct, forbid_unknown_fields=True):
    """`players` are names, `card` is the ship's design and `ship` its name."""

    players: Annotated[list[str], Meta(max_length=100)] = []
    card: str = "scout"
    ship: str = "Second Chance"
    debt: str = "short"


@route("POST", "/api/careers", Access.HOST, body=CareerBody, reply=NewGame, status=201)
def create(visit: Visit) -> NewGame:
    """Start a career. The reply's `seats` has a link for each player, and there is no referee's."""
    body = visit.body(CareerBody)
    players = body.players or ["Skipper"]
    career = new_career(players, body.card, body.ship, body.debt, fresh_dice(), visit.site.overrides)
    return created(visit, career)


@route("POST", "/api/careers/{document_id}/links", Access.HOST, body=LinkBody, reply=Link, status=201)
def link(visit: Visit) -> Link:
    """One more link for a career's player, or with `replace` their only one."""
    body, subject, campaigns = visit.body(LinkBody), visit.path["document_id"], visit.site.campaigns
    career_of(campaigns.party(subject))
    return campaign_link(visit, subject, campaigns.player_link(subject, body.seat, replace=body.replace))


def _offer(visit: Visit) -> Markup:
    campaigns, tables = visit.site.campaigns, career_rules(visit.site.overrides)
    outlines = ((heading, campaigns.outline(heading.id)) for heading in campaigns.headings())
    return render(
        "career/offer.html",
        careers=[(heading, outline) for heading, outline in outlines if outline.career],
        tables=tables,
        cards={name: visit.site.library.card(name) for name in tables.ships},
        most=MOST_PLAYERS,
    )


ROOM = Room(
    routes=(create, link),
    offer=Offer(_offer, styles=("career/offer.css",), scripts=("career/offer.js",), shelf="career"),
)
