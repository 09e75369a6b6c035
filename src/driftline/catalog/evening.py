"""The ready evening: a new campaign with a crew, a ship, and an adventure behind the screen."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from driftline.campaign.commerce.settling import settle
from driftline.campaign.commerce.terms import open_business
from driftline.campaign.sheets import editing
from driftline.campaign.state import actions
from driftline.campaign.state.adventure import Adventure
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Campaign
from driftline.catalog.campaigns import new_campaign
from driftline.catalog.library import Library
from driftline.catalog.overrides import NO_OVERRIDES, Overrides
from driftline.core.dice import Dice
from driftline.core.documents import convert, parse_toml
from driftline.core.game import REFEREE
from driftline.core.text import built_in_text
from driftline.intercept.rules.design import Card

_FILE = "campaign/data/evening.toml"


class _Evening(Struct, forbid_unknown_fields=True):
    card: str
    ship: str
    credits: int
    crew: tuple[dict[str, str], ...]
    adventure: Adventure


def ready_evening(
    players: Sequence[str], dice: Dice, overrides: Overrides = NO_OVERRIDES, cards: Mapping[str, Card] | None = None
) -> Campaign:
    """Each player has one of the crew, while they last. The `dice` roll the first port's offers."""
    evening = convert(parse_toml(built_in_text(_FILE), _FILE), _Evening, _FILE)
    cards = cards or Library(overrides).cards()
    campaign = new_campaign(
        evening.adventure.title, players=players, card=evening.card, ship=evening.ship, overrides=overrides, cards=cards
    )
    draft, roles = CampaignDraft(campaign, dice, cards), iter(campaign.party.players)
    for sheet in evening.crew:
        editing.add_character(draft, REFEREE, actions.AddCharacter(values=sheet | {"player": next(roles, "")}))
    open_business(draft, actions.OpenBusiness(bills=False, credits=evening.credits))
    draft.set_screen(adventure=evening.adventure)
    settle(draft)
    return draft.finish()
