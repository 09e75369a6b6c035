"""A new career, from the ship and the debt that were picked."""

from collections.abc import Sequence

from msgspec.structs import replace

from driftline.campaign.career import course
from driftline.campaign.commerce.settling import settle
from driftline.campaign.party.fleet import own_ship
from driftline.campaign.state.career import CareerTables
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Campaign
from driftline.campaign.state.tables import CampaignRules
from driftline.catalog.campaigns import new_campaign
from driftline.catalog.library import Library
from driftline.catalog.overrides import NO_OVERRIDES, Overrides
from driftline.core.dice import Dice
from driftline.core.errors import IllegalError, pick
from driftline.personal.limits import name_of

MOST_PLAYERS = 6


def career_rules(overrides: Overrides = NO_OVERRIDES) -> CareerTables:
    return overrides.load("career", CareerTables)


def new_career(
    players: Sequence[str], card: str, ship: str, debt: str, dice: Dice, overrides: Overrides = NO_OVERRIDES
) -> Campaign:
    if not 0 < len(players) <= MOST_PLAYERS:
        raise IllegalError(f"A career is for 1 to {MOST_PLAYERS} players.")
    tables, library, ship = career_rules(overrides), Library(overrides), name_of(ship, "A ship's name")
    card, debt = pick(card, tables.ships, "ship"), pick(debt, tables.debts, "debt")
    campaign = new_campaign(ship, players=players, card=card, ship=ship, overrides=overrides, cards=library.cards())
    party = replace(campaign.party, rules=_with_mastery(campaign.party.rules, tables.best_trait))
    draft = CampaignDraft(Campaign(party=party), dice)
    draft.put_ship(replace(own_ship(party), specification=library.specification(card)[0]))
    course.begin(draft, tables, tables.ships[card], tables.debts[debt])
    settle(draft)
    course.follow_up(draft)
    return draft.finish()


def _with_mastery(rules: CampaignRules, best: int) -> CampaignRules:
    """The best Starships adds one more at a station, so that an expert still has something to learn."""
    micro = rules.people.micro
    steps = tuple(sorted({*micro.characters.intercept_skill, best}))
    micro = replace(micro, characters=replace(micro.characters, intercept_skill=steps))
    return replace(rules, people=replace(rules.people, micro=micro))
