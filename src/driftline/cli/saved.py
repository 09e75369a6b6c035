"""The saved games, for a command."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from driftline.table import Table


@contextmanager
def open_table(data: Path | None) -> Iterator["Table"]:
    from driftline.catalog.games import kind_named
    from driftline.store import Store
    from driftline.table import Table

    with closing(Store(data)) as store, closing(Table(store, kind_named)) as table:
        yield table
