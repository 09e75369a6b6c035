"""The deals that take no time, which players may make too."""

from typing import assert_never

from driftline.campaign.commerce import carriage, market, patrons
from driftline.campaign.commerce.terms import check_dealer
from driftline.campaign.state import actions
from driftline.campaign.state.draft import CampaignDraft


def deal(draft: CampaignDraft, by: str, action: actions.Deal) -> str:
    """`by` is a player's role, or empty. Gives the words for taking it back."""
    if by or not isinstance(action, actions.EndJob):
        check_dealer(draft.party, by)
    who = draft.party.players.get(by, "The party")
    match action:
        case actions.Take():
            return carriage.take(draft, who, action)
        case actions.Fill():
            return carriage.fill(draft, who, action)
        case actions.Unload():
            return carriage.unload(draft, who, action)
        case actions.Buy():
            return market.buy(draft, who, action)
        case actions.Sell():
            return market.sell(draft, who, action)
        case actions.Haggle():
            return market.haggle(draft, by, action)
        case actions.TakeJob():
            return patrons.take(draft, who, action)
        case actions.EndJob():
            return patrons.close(draft, by, action)
        case _:
            assert_never(action)
