"""What a starport offers: freight, mail and passengers for each world in reach, goods, and patrons."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import replace

from driftline.campaign.commerce import market, patrons
from driftline.campaign.commerce.offers import amount, destinations, fare, open_port
from driftline.campaign.commerce.terms import amend
from driftline.campaign.party.places import port_here
from driftline.campaign.state.business import Carriage, Load, Port
from driftline.campaign.state.commerce_tables import PortRow
from driftline.campaign.state.draft import CampaignDraft
from driftline.core import notation

_PASSAGES: tuple[Carriage, ...] = ("high", "middle", "low")


def renew(draft: CampaignDraft) -> None:
    """Roll the offers of the port that the party is at, unless they still stand."""
    party = draft.party
    if not party.business.trading or open_port(party):
        return
    row = party.rules.commerce.ports.get(port_here(party) or "")
    if row is None:
        return
    loads = tuple(load for world in destinations(party) for load in _bound_for(draft, row, world))
    prices, stock = market.rolled(draft, row.goods)
    jobs = patrons.offers(draft, row.jobs)
    port = Port(world=party.place.world, at=party.now, loads=loads, market=prices, stock=stock, jobs=jobs)
    amend(draft, port=replace(port, offered=tuple(load.id for load in loads)))


def _bound_for(draft: CampaignDraft, row: PortRow, world: str) -> Iterator[Load]:
    tables = draft.rules.commerce
    counts: list[tuple[Carriage, int]] = [(kind, amount(draft, kind, getattr(row, kind))) for kind in _PASSAGES]
    if row.mail and (throw := notation.parse(row.mail)).succeeds(amount(draft, "mail", throw.text)):
        counts.append(("mail", tables.mail_tons))
    tons = amount(draft, "freight", row.freight)
    part = ceil(tons / tables.lot_parts)
    while tons:
        counts.append(("freight", lot := min(tons, part * amount(draft, "lot", "1D"))))
        tons -= lot
    for kind, count in counts:
        if count:
            key = draft.new_id("offer", False)
            yield Load(id=key, kind=kind, count=count, price=fare(draft.party, kind, world), to=world)
