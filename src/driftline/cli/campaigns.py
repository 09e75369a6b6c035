"""Adding what a file holds to a saved campaign, whether or not the table is running."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from driftline.campaign.play.acting import Acted
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Campaign
from driftline.catalog.campaigns import add_characters, add_worlds
from driftline.catalog.games import kind_named
from driftline.formats.characters import Character
from driftline.store import Store
from driftline.table import Table
from driftline.voyage.worlds import World
from driftline.web.rooms.campaign import keeper


def add_to_campaign(typed: str, data: Path | None, found: Sequence[World | Character]) -> tuple[str, int, list[str]]:
    """Gives the campaign's id, how many it has gained, and warnings."""
    warnings: list[str] = []

    def work(campaign: Campaign) -> Acted:
        draft = CampaignDraft(campaign, keeper.fresh_dice())
        warnings[:] = add_worlds(draft, [each for each in found if isinstance(each, World)])
        warnings.extend(add_characters(draft, [each for each in found if isinstance(each, Character)])[1])
        return Acted(draft.finish())

    with closing(Store(data)) as store, closing(Table(store, kind_named)) as table:
        campaign_id = keeper.id_of(store, typed)
        before, after = (
            len(it.party.worlds) + len(it.party.characters) for it in keeper.change(table, campaign_id, work)
        )
    return campaign_id, after - before, warnings
