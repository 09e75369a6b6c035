"""What a note costs in a campaign of 20,000 worlds and 2,000 entries, beside what it costs in a new one."""

import argparse
import json
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from driftline.campaign.party.places import key_of
from driftline.campaign.state.actions import Write
from driftline.campaign.state.model import MOST_WORLDS, JournalEntry
from driftline.campaign_service import CampaignService
from driftline.catalog.campaigns import new_campaign
from driftline.catalog.games import kind_named
from driftline.core.game import REFEREE
from driftline.store import Store
from driftline.table import Table

ENTRIES = 2_000
NOTES = 200
TARGET_RATIO = 3
NOTE = "The broker wants the cargo at the highport by noon, and will not say what is in it."


def grown(campaign):
    party = campaign.party
    like = party.worlds[party.place.world]
    more = (
        replace(like, name=f"World {n}", sector=f"Sector {n // 1280}", hex=f"{n % 32 + 1:02}{n // 32 % 40 + 1:02}")
        for n in range(MOST_WORLDS - len(party.worlds))
    )
    serials = range(party.serial + 1, party.serial + ENTRIES + 1)
    entries = (JournalEntry(id=f"entry-{n}", at=party.now, text=NOTE, by=REFEREE) for n in serials)
    worlds = party.worlds | {key_of(world): world for world in more}
    return replace(
        campaign, party=replace(party, worlds=worlds, journal=(*party.journal, *entries), serial=serials[-1])
    )


def note(service, campaign_id, number):
    """As the route does it: saved to the disk, and then read for the reply."""
    began = time.perf_counter()
    service.act(campaign_id, REFEREE, str(number), Write(text=NOTE), {})
    service.view(campaign_id, REFEREE)
    return (time.perf_counter() - began) * 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="end with one JSON object")
    as_json, new = parser.parse_args().json, new_campaign("Benchmark")
    with tempfile.TemporaryDirectory() as data, closing(Store(Path(data))) as store:
        service = CampaignService(Table(store, kind_named))
        ids = [service.create(campaign)[0] for campaign in (new, grown(new))]
        small, large = zip(*([note(service, it, number) for it in ids] for number in range(NOTES)), strict=True)
    ratio = statistics.median(large) / statistics.median(small)
    print(f"New:   {statistics.median(small):.2f} ms a note, the median of {NOTES}")
    print(f"Large: {statistics.median(large):.2f} ms. The first reads it all and stores its parts: {large[0]:.0f} ms")
    print(f"Ratio: {ratio:.2f} (target: {TARGET_RATIO} or less)")
    if as_json:
        print(json.dumps({"ratio": ratio, "ms": statistics.median(large), "baseline_ms": statistics.median(small)}))


if __name__ == "__main__":
    main()
