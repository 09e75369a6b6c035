"""What business does by itself, as time passes and as each change ends."""

from driftline.campaign.commerce import bank, bills, carriage, patrons, ports
from driftline.campaign.party import holds
from driftline.campaign.party.places import on_main_world
from driftline.campaign.state.draft import CampaignDraft
from driftline.core.errors import IllegalError


def keep_accounts(draft: CampaignDraft) -> None:
    """Pay for what has arrived, and charge what has fallen due."""
    party = draft.party
    if any(ship.condition.manifest for ship in party.ships.values()) and on_main_world(party):
        carriage.deliver(draft)
    if party.business.jobs:
        patrons.settle(draft)
    bills.charge(draft)
    bank.review(draft)


def settle(draft: CampaignDraft) -> None:
    """Only now are offers rolled, since nobody saw those that came and went while the clock ran."""
    for ship in (*draft.party.ships.values(), *draft.screen.ships.values()):
        if reason := holds.why_over_full(draft.rules, ship):
            raise IllegalError(f"{reason}. Unload it first.")
    for ship in draft.party.ships.values():
        # A hold that nobody has counted is taken to be full, which is no use to a trader.
        if draft.party.business.trading and ship.condition.cargo is None:
            draft.put_ship(ship, cargo=0)
    keep_accounts(draft)
    ports.renew(draft)
