"""Adding what a file holds to a saved campaign, whether or not the table is running."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from driftline.campaign_service import CampaignService
from driftline.catalog.games import kind_named
from driftline.core.game import REFEREE
from driftline.formats.characters import Character
from driftline.formats.ships import ImportedShip
from driftline.store import Store
from driftline.table import Table
from driftline.voyage.worlds import World


@contextmanager
def _opened(typed: str, data: Path | None) -> Iterator[tuple[CampaignService, str]]:
    with closing(Store(data)) as store, closing(Table(store, kind_named)) as table:
        campaigns = CampaignService(table)
        yield campaigns, campaigns.id_of(typed)


def worlds_of(typed: str, data: Path | None) -> list[World]:
    with _opened(typed, data) as (campaigns, campaign_id):
        return list(campaigns.view(campaign_id, REFEREE).party.worlds.values())


def add_to_campaign(
    typed: str, data: Path | None, found: Sequence[World | Character | ImportedShip]
) -> tuple[str, int, list[str]]:
    """Gives the campaign's id, how many it has gained, and warnings."""
    worlds = [each for each in found if isinstance(each, World)]
    with _opened(typed, data) as (campaigns, campaign_id):
        if worlds:
            return campaign_id, *campaigns.add_worlds(campaign_id, worlds)
        if ships := [(each.card, each.spec) for each in found if isinstance(each, ImportedShip)]:
            names, warnings = campaigns.add_ships(campaign_id, REFEREE, ships)
        else:
            characters = [each for each in found if isinstance(each, Character)]
            names, warnings = campaigns.add_characters(campaign_id, REFEREE, characters)
        return campaign_id, len(names), warnings
