"""New campaigns, and the links that open them."""

from typing import Annotated

from markupsafe import Markup
from msgspec import Meta, Struct

from driftline.campaign import saving
from driftline.campaign.play.acting import Acted, draft_for
from driftline.campaign.state.model import MOST_PLAYERS, Campaign
from driftline.catalog.campaigns import FIRST_DAY, new_campaign
from driftline.core.errors import pick
from driftline.core.game import REFEREE
from driftline.personal.rules import System
from driftline.web.links import KeptLinks, LinkBody
from driftline.web.pages import qr_code, render
from driftline.web.room import Access, route
from driftline.web.rooms.campaign import keeper
from driftline.web.rooms.campaign.routes import API, campaign_id, cards_for, referee_only
from driftline.web.visit import Link, NewGame, Visit

PAGE = "/campaign/{document_id}"


class CampaignBody(Struct, forbid_unknown_fields=True):
    """`players` are names. The party's ship has this `card`, or there is none if that is empty."""

    title: str
    system: System = "micro"
    players: Annotated[list[str], Meta(max_length=MOST_PLAYERS)] = []
    card: str = "scout"
    ship: str = ""
    date: str = FIRST_DAY


def _link(visit: Visit, subject: str, token: str) -> Link:
    return Link(token, f"{visit.url(PAGE.format(document_id=subject))}#{token}")


@route("POST", "/api/campaigns", Access.HOST, body=CampaignBody, reply=NewGame, status=201)
def create(visit: Visit) -> NewGame:
    """Start a campaign. The reply's `seats` has a link for the referee and for each player."""
    body, store = visit.body(CampaignBody), visit.site.store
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
    with store.database.writing():
        made = store.documents.create(saving.KIND, campaign.party.title, saving.encode(campaign)).id
        roles = (REFEREE, *campaign.party.players)
        return NewGame(made, {role: _link(visit, made, store.tokens.issue(made, role)) for role in roles})


@route("POST", f"{API}/referee-link", Access.HOST, reply=Link, status=201)
def referee_link(visit: Visit) -> Link:
    """One more link for the referee, or with `?replace=true` the only one. The journal says so."""

    def announce(campaign: Campaign) -> Acted:
        draft = draft_for(campaign, REFEREE, keeper.fresh_dice())
        draft.tell("The host made a new link for the referee.")
        return Acted(draft.finish())

    subject = campaign_id(visit)
    keeper.publish(visit.site, subject, announce)
    token = visit.site.store.tokens.issue(subject, REFEREE, replace=visit.query.get("replace") == "true")
    return _link(visit, subject, token)


@route("POST", f"{API}/links", Access.DOCUMENT, body=LinkBody, reply=Link, status=201)
def player_link(visit: Visit) -> Link:
    """The referee makes one more link for a player's role, or with `replace` its only one."""
    referee_only(visit)
    body, subject = visit.body(LinkBody), campaign_id(visit)
    role = pick(body.seat, keeper.current(visit.site, subject).party.players, "player")
    token = visit.site.store.tokens.issue(subject, role, replace=body.replace)
    visit.site.streams.ring(subject, [role])
    return _link(visit, subject, token)


@route("POST", f"{API}/invitations", Access.DOCUMENT, body=KeptLinks)
def invitations(visit: Visit) -> Markup:
    """The players' links with their QR codes, as HTML. The server has only hashes, so the browser brings the tokens."""
    referee_only(visit)
    tokens, subject = visit.body(KeptLinks).tokens, campaign_id(visit)
    players = keeper.current(visit.site, subject).party.players
    urls = {
        role: _link(visit, subject, tokens[role]).url
        for role in players
        if role in tokens and visit.site.store.tokens.find(tokens[role]) == (subject, role)
    }
    return render(
        "campaign/forms/invite.html", players=players, urls=urls, qr_code=qr_code, public=visit.site.public_url
    )


ROUTES = (create, referee_link, player_link, invitations)
