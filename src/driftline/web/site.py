"""What all requests share: the table, the rules in force, and the rooms."""

import hmac
import pkgutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module

from driftline.catalog.library import Library
from driftline.catalog.overrides import NO_OVERRIDES, Overrides
from driftline.store import Store
from driftline.store.tokens import Grant, hash_of
from driftline.table import Table
from driftline.web import rooms
from driftline.web.room import Room
from driftline.web.streams import Streams

HOST_GRANT = Grant("host", "host")


def found_rooms() -> list[Room]:
    return [import_module(f"{rooms.__name__}.{module.name}").ROOM for module in pkgutil.iter_modules(rooms.__path__)]


@dataclass
class Site:
    """`public_url` is where friends reach the table, if not where the host does.

    `library` has the scenarios named at the start. The lobby adds uploaded files to a copy of it.
    """

    table: Table
    host_token: str
    rooms: Sequence[Room] = field(default_factory=found_rooms)
    overrides: Overrides = NO_OVERRIDES
    public_url: str | None = None
    library: Library = field(default_factory=Library)
    streams: Streams = field(default_factory=Streams)

    def __post_init__(self) -> None:
        self.table.listeners.append(self.streams.ring)
        self.table.on_over += [partial(room.on_over, self) for room in self.rooms if room.on_over]

    @property
    def store(self) -> Store:
        return self.table.store

    def grant_of(self, token: str) -> Grant | None:
        if hmac.compare_digest(hash_of(token), hash_of(self.host_token)):
            return HOST_GRANT
        return self.store.tokens.find(token)
