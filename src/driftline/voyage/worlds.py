"""Worlds, and the hex map that they lie on."""

from collections.abc import Iterable, Sequence
from functools import cache

from msgspec import Struct

from driftline.core.errors import MalformedError, fold, pick, quote

LONGEST_JUMP = 6
# Columns and rows. A sector is four of these each way.
SUBSECTOR = (8, 10)


class World(Struct, frozen=True, kw_only=True):
    """A line of a sector file. What the file leaves unknown is None, never 0."""

    hex: str
    name: str
    uwp: str
    starport: str | None = None
    size: int | None = None
    atmosphere: int | None = None
    hydrographics: int | None = None
    population: int | None = None
    government: int | None = None
    law_level: int | None = None
    tech_level: int | None = None
    population_multiplier: int | None = None
    belts: int | None = None
    gas_giants: int | None = None
    bases: str | None = None
    remarks: tuple[str, ...] = ()
    zone: str | None = None
    allegiance: str | None = None
    stars: str | None = None
    importance: str | None = None
    economics: str | None = None
    culture: str | None = None
    nobility: str | None = None
    sector: str | None = None

    @property
    def label(self) -> str:
        return self.name or f"Hex {self.hex}"


def column_and_row(hex: str) -> tuple[int, int]:
    return int(hex[:2]), int(hex[2:])


def subsector_of(hex: str) -> str:
    """A to P, from left to right and then down. A hex beyond the sector has `?`."""
    across, down = ((place - 1) // size for place, size in zip(column_and_row(hex), SUBSECTOR, strict=True))
    return chr(ord("A") + 4 * down + across) if 0 <= across < 4 and 0 <= down < 4 else "?"


def parsecs(start: str, end: str) -> int:
    """The distance between two hexes of one sector."""
    return _parsecs(*column_and_row(start), *column_and_row(end))


def _parsecs(column: int, row: int, to_column: int, to_row: int) -> int:
    # Even columns sit half a hex lower. Taking that slant out of the rows leaves two axes 60 degrees apart.
    across = to_column - column
    down = to_row - (to_column + 1) // 2 - row + (column + 1) // 2
    return max(abs(across), abs(down), abs(across + down))


@cache
def _steps(column: int, jump: int) -> list[tuple[int, int, int]]:
    """Parsecs, columns and rows to each hex in reach, nearest first. Only the column's parity matters."""
    span = range(-jump, jump + 1)
    steps = sorted((_parsecs(column, 0, column + across, down), across, down) for across in span for down in span)
    return [step for step in steps if 0 < step[0] <= jump]


class Starmap:
    """Worlds by their place. Of two in one hex, the first is the neighbour."""

    def __init__(self, worlds: Iterable[World]) -> None:
        self.worlds: Sequence[World] = tuple(worlds)
        self._at = {(world.sector, *column_and_row(world.hex)): world for world in reversed(self.worlds)}

    def at(self, sector: str | None, hex: str) -> World | None:
        return self._at.get((sector, *column_and_row(hex)))

    def neighbours(self, world: World, jump: int) -> list[tuple[World, int]]:
        """The worlds of its sector within `jump` parsecs, with their distances, nearest first."""
        if not 1 <= jump <= LONGEST_JUMP:
            raise MalformedError(f"A jump is 1 to {LONGEST_JUMP} parsecs, not {jump}.")
        column, row = column_and_row(world.hex)
        return [
            (other, distance)
            for distance, across, down in _steps(column % 2, jump)
            if (other := self._at.get((world.sector, column + across, row + down)))
        ]

    def find(self, name_or_hex: str) -> World:
        word = name_or_hex.strip()
        found = [world for world in self.worlds if world.hex == word]
        if not found:
            name = fold(pick(word, (world.label for world in self.worlds), "world"))
            found = [world for world in self.worlds if fold(world.label) == name]
        if len(found) > 1:
            places = ", ".join(f"{world.label} at {world.hex}" for world in found[:5])
            raise MalformedError(f"{quote(word)} could be {places}. Give a hex or a name that only one has.")
        return found[0]
