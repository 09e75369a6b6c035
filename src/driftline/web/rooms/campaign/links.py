"""New campaigns, and the links that open them."""

from typing import Annotated

from markupsafe import Markup
from msgspec import Meta, Struct

from driftline.campaign.state.model import MOST_PLAYERS
from driftline.catalog.campaigns import FIRST_DAY, new_campaign
from driftline.catalog.evening import ready_evening
from driftline.core.dice import KeyedDice, new_secret
from driftline.personal.rules import System
from driftline.web.links import KeptLinks, LinkBody, campaign_link, created, working_tokens
from driftline.web.pages import qr_code, render
from driftline.web.room import Access, route
from driftline.web.rooms.campaign.routes import API, campaign_id, cards_for, helm_only, view_of
from driftline.web.visit import Link, NewGame, Visit, flag_in


class CampaignBody(Struct, forbid_unknown_fields=True):
    """`players` are names. The party's ship has this `card`, or there is none if that is empty."""

    title: str
    system: System = "micro"
    players: Annotated[list[str], Meta(max_length=MOST_PLAYERS)] = []
    card: str = "scout"
    ship: str = ""
    date: str = FIRST_DAY


class EveningBody(Struct, forbid_unknown_fields=True):
    players: Annotated[list[str], Meta(max_length=MOST_PLAYERS)] = []


@route("POST", "/api/campaigns", Access.HOST, body=CampaignBody, reply=NewGame, status=201)
def create(visit: Visit) -> NewGame:
    """Start a campaign. The reply's `seats` has a link for the referee and for each player."""
    body = visit.body(CampaignBody)
    campaign = new_campaign(
        body.title,
        body.system,
        players=body.players,
        card=body.card,
        ship=body.ship,
        date=body.date,
        overrides=visit.site.overrides,
        cards=cards_for(visit),
    )
    return created(visit, campaign)


@route("POST", "/api/evenings", Access.HOST, body=EveningBody, reply=NewGame, status=201)
def create_evening(visit: Visit) -> NewGame:
    """Start a campaign with the ready evening's crew, ship and adventure."""
    players, dice = visit.body(EveningBody).players, KeyedDice(new_secret())
    return created(visit, ready_evening(players, dice, visit.site.overrides, cards_for(visit)))


@route("POST", f"{API}/referee-link", Access.HOST, reply=Link, status=201)
def referee_link(visit: Visit) -> Link:
    """One more link for the referee, or with `?replace=true` the only one. The journal says so."""
    subject = campaign_id(visit)
    token = visit.site.campaigns.referee_link(subject, replace=flag_in(visit.query, "replace"))
    return campaign_link(visit, subject, token)


@route("POST", f"{API}/links", Access.DOCUMENT, body=LinkBody, reply=Link, status=201)
def player_link(visit: Visit) -> Link:
    """The referee makes one more link for a player's role, or with `replace` its only one."""
    helm_only(visit)
    body, subject = visit.body(LinkBody), campaign_id(visit)
    return campaign_link(visit, subject, visit.site.campaigns.player_link(subject, body.seat, replace=body.replace))


@route("POST", f"{API}/invitations", Access.DOCUMENT, body=KeptLinks)
def invitations(visit: Visit) -> Markup:
    """The players' links with their QR codes, as HTML. The server has only hashes, so the browser brings the tokens."""
    helm_only(visit)
    subject, party = campaign_id(visit), view_of(visit).party
    tokens = working_tokens(visit, subject, party.players)
    urls = {role: campaign_link(visit, subject, token).url for role, token in tokens.items()}
    return render(
        "campaign/forms/invite.html",
        party=party,
        players=party.players,
        urls=urls,
        qr_code=qr_code,
        public=visit.site.public_url,
    )


ROUTES = (create, create_evening, referee_link, player_link, invitations)
