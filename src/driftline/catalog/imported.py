"""Bringing in other people's ships, and saying what a file is when it holds none."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from driftline.catalog.library import Library
from driftline.core.documents import parse_toml
from driftline.core.errors import DriftlineError, MalformedError, fold
from driftline.formats.characters import read_characters
from driftline.formats.gurps.ship import is_gurps
from driftline.formats.gurps.stat_line import design_in
from driftline.formats.sectors import read_sector
from driftline.formats.ships import Imported, read_ships
from driftline.shipyard.specification import is_card, is_specification

FileKind = Literal["ships", "sector", "gurps", "specification", "card", "scenario", "characters"]

_WHAT: dict[FileKind, str] = {
    "sector": "It holds worlds, which `import sector` and the Files page read.",
    "gurps": "It is a GURPS design, which `convert gurps` and the Ships page read.",
    "specification": "It is a shipyard specification already, which `design` and the lobby read.",
    "card": "It is a ship card already, which the lobby and scenarios read.",
    "scenario": "It is a scenario, which the lobby reads.",
    "characters": "It holds characters, which `import characters` and the Files page read.",
}


def import_ships(library: Library, data: bytes | str, source: str) -> Imported:
    try:
        return read_ships(library.yard, data, source)
    except MalformedError:
        if kind := kind_of(library, data, source):
            raise MalformedError(f"{source}: no ships to import. {_WHAT[kind]}") from None
        raise


def kind_of(library: Library, data: bytes | str, source: str) -> FileKind | None:
    """The first reader that takes it. That of characters is the least choosy, so it comes last."""
    tests: dict[FileKind, Callable[[], object]] = {
        "ships": lambda: read_ships(library.yard, data, source),
        "gurps": lambda: is_gurps(design_in(data, source)),
        "scenario": lambda: "sides" in map(fold, parse_toml(data, source)),
        "specification": lambda: is_specification(parse_toml(data, source)),
        "card": lambda: is_card(parse_toml(data, source)),
        "sector": lambda: read_sector(data, source),
        "characters": lambda: read_characters(data, source),
    }
    for kind, test in tests.items():
        with suppress(DriftlineError):
            if test():
                return kind
    return None
