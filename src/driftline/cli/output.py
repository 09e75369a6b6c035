"""Printing for people and for programs. Nothing here reads markup, so users' text stays text."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeVar

from driftline.core.errors import MalformedError
from driftline.core.jsonable import to_plain
from driftline.core.text import printable

T = TypeVar("T")

_BAR_WIDTH = 30


def print_json(value: object) -> None:
    print(json.dumps(to_plain(value)))


def say(*lines: str) -> None:
    for line in lines:
        print(printable(line))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(*(Column(Text(name), overflow="fold") for name in headings), box=box.SIMPLE_HEAD, show_edge=False)
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    Console(highlight=False).print(table)


def print_odds(heading: str, odds: Mapping[Any, Fraction]) -> None:
    """A distribution as a table with bars."""
    highest = max(odds.values(), default=0) or 1
    print_table(
        [heading, "Chance", "Exactly", ""],
        [
            [outcome, f"{float(chance):7.2%}", chance, "█" * round(_BAR_WIDTH * chance / highest)]
            for outcome, chance in odds.items()
        ],
    )


def write_file(path: Path, data: bytes | str) -> None:
    try:
        path.write_bytes(data.encode() if isinstance(data, str) else data)
    except OSError as error:
        raise MalformedError(f"{path}: cannot be written: {error.strerror}.") from None


def with_progress(steps: Iterable[T], doing: str, total: int | None = None) -> Iterable[T]:
    """On a terminal, a bar shows how far they have got."""
    from rich.console import Console
    from rich.progress import track

    return track(steps, doing, total, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
