"""The saved games, for a command."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from driftline.core.errors import IllegalError, MalformedError, quote

if TYPE_CHECKING:
    from driftline.table import Table


@contextmanager
def open_table(data: Path | None) -> Iterator["Table"]:
    from driftline.catalog.games import kind_named
    from driftline.store import Store
    from driftline.table import Table

    with closing(Store(data)) as store, closing(Table(store, kind_named)) as table:
        yield table


def battle_id(table: "Table", typed: str) -> str:
    """`driftline games` lists campaigns too."""
    wanted = typed.strip().lower()
    for heading in table.store.documents.headings():
        if heading.id == wanted:
            raise IllegalError(f"{quote(heading.title)} is a {heading.kind}. Give the id of one of its battles.")
    return wanted


def spare_the_store(table: "Table", file: Path) -> None:
    if str(file.resolve()).removesuffix("-wal").removesuffix("-shm") == str(table.store.database.path.resolve()):
        raise MalformedError(f"{file}: that is where every game is saved. Export to another file.")
