"""A new campaign, from the rules, worlds and ship that it names."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from driftline.campaign.party import places, roster
from driftline.campaign.state.commerce_tables import CommerceTables
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Campaign, Party, Place
from driftline.campaign.state.tables import CampaignRules, HouseTables
from driftline.catalog.library import Library
from driftline.catalog.overrides import NO_OVERRIDES, Overrides
from driftline.catalog.people import people_rules
from driftline.catalog.voyages import rulebook
from driftline.core.dice import ScriptedDice
from driftline.core.text import built_in_text
from driftline.formats.sectors import read_sector
from driftline.intercept.rules.design import Card
from driftline.personal.calendar import parse_date
from driftline.personal.limits import name_of
from driftline.personal.rules import System
from driftline.personal.strangers.tables import StrangerTables
from driftline.shipyard.tables import YardTables

FIRST_DAY = "001-1105"

_STARTER_FILE = "campaign/data/worlds.sec"
_STARTER_SECTOR = "Lark Reach"


def house_rules(overrides: Overrides = NO_OVERRIDES) -> HouseTables:
    return overrides.load("campaign", HouseTables)


def commerce_rules(overrides: Overrides = NO_OVERRIDES) -> CommerceTables:
    return overrides.load("commerce", CommerceTables)


def stranger_tables(overrides: Overrides = NO_OVERRIDES) -> StrangerTables:
    return overrides.load("strangers", StrangerTables)


def new_campaign(
    title: str,
    system: System = "micro",
    *,
    players: Iterable[str] = (),
    card: str = "scout",
    ship: str = "",
    date: str = FIRST_DAY,
    overrides: Overrides = NO_OVERRIDES,
    cards: Mapping[str, Card] | None = None,
) -> Campaign:
    """Ready to play: the party has a ship, unless `card` is empty, at the first world of a small invented cluster."""
    found = read_sector(built_in_text(_STARTER_FILE), _STARTER_FILE).worlds
    worlds = [replace(world, sector=_STARTER_SECTOR) for world in found]
    yard, commerce = overrides.load("shipyard", YardTables), commerce_rules(overrides)
    strangers = stranger_tables(overrides)
    party = Party(
        title=name_of(title, "A campaign's title"),
        system=system,
        rules=CampaignRules(
            rulebook(overrides), people_rules(overrides), house_rules(overrides), yard, commerce, strangers
        ),
        now=parse_date(date),
        worlds={places.key_of(world): world for world in worlds},
        place=Place(world=places.key_of(worlds[0]), planet=worlds[0].label),
    )
    draft = CampaignDraft(Campaign(party=party), ScriptedDice(()), cards or Library(overrides).cards())
    for name in players:
        roster.add_player(draft, name)
    if card:
        roster.add_ship(draft, card, ship, hidden=False)
    return draft.finish()
