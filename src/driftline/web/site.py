"""What all requests share: the table, the rules in force, and the open streams."""

import hmac
from dataclasses import dataclass, field

from driftline.campaign_service import CampaignService
from driftline.catalog.library import Library
from driftline.catalog.overrides import NO_OVERRIDES, Overrides
from driftline.logbook import Logbook
from driftline.simulation.background import Background
from driftline.store import Store
from driftline.store.tokens import Grant, hash_of
from driftline.table import Table
from driftline.table.timekeeper import Timekeeper
from driftline.web.streams import Streams

HOST_GRANT = Grant("host", "host")


@dataclass
class Site:
    """`public_url` is where friends reach the table, if not where the host does.

    `library` has the scenarios named at the start. The lobby adds uploaded files to a copy of it.
    """

    table: Table
    host_token: str
    overrides: Overrides = NO_OVERRIDES
    public_url: str | None = None
    library: Library = field(default_factory=Library)
    streams: Streams = field(default_factory=Streams)
    background: Background = field(default_factory=Background)

    timekeeper: Timekeeper = field(init=False)
    campaigns: CampaignService = field(init=False)
    logbook: Logbook = field(init=False)

    def __post_init__(self) -> None:
        self.timekeeper = Timekeeper(self.table)
        self.campaigns = CampaignService(self.table)
        self.logbook = Logbook(self.table)
        self.table.listeners.append(self.streams.ring)

    @property
    def store(self) -> Store:
        return self.table.store

    def grant_of(self, token: str) -> Grant | None:
        if hmac.compare_digest(hash_of(token), hash_of(self.host_token)):
            return HOST_GRANT
        return self.store.tokens.find(token)
