"""What is sent to make or show links, for a game and a campaign alike."""

from collections.abc import Iterable

from msgspec import Struct

from driftline.campaign.state.model import Campaign
from driftline.campaign_service import PAGE
from driftline.web.visit import Link, NewGame, Visit


class LinkBody(Struct, forbid_unknown_fields=True):
    seat: str
    replace: bool = False


class KeptLinks(Struct, forbid_unknown_fields=True):
    """The tokens that the host's browser holds for a game, by seat."""

    tokens: dict[str, str]


def campaign_link(visit: Visit, campaign_id: str, token: str) -> Link:
    return Link(token, f"{visit.url(PAGE.format(document_id=campaign_id))}#{token}")


def created(visit: Visit, campaign: Campaign) -> NewGame:
    """Store a new campaign or career, and give each role's link."""
    made, tokens = visit.site.campaigns.create(campaign)
    return NewGame(made, {role: campaign_link(visit, made, token) for role, token in tokens.items()})


def working_tokens(visit: Visit, subject: str, roles: Iterable[str]) -> dict[str, str]:
    """Those of the request's `KeptLinks` that still open their role."""
    tokens, find = visit.body(KeptLinks).tokens, visit.site.store.tokens.find
    return {role: tokens[role] for role in roles if role in tokens and find(tokens[role]) == (subject, role)}
