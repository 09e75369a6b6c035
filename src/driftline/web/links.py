"""What is sent to make or show links, for a game and a campaign alike."""

from msgspec import Struct

from driftline.campaign_service import PAGE
from driftline.web.visit import Link, Visit


class LinkBody(Struct, forbid_unknown_fields=True):
    seat: str
    replace: bool = False


class KeptLinks(Struct, forbid_unknown_fields=True):
    """The tokens that the host's browser holds for a game, by seat."""

    tokens: dict[str, str]


def campaign_link(visit: Visit, campaign_id: str, token: str) -> Link:
    return Link(token, f"{visit.url(PAGE.format(document_id=campaign_id))}#{token}")
