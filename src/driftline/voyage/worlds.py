"""Worlds, and the hex map that they lie on."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property

from msgspec import Struct

from driftline.core.errors import MalformedError, fold, pick, quote

LONGEST_JUMP = 6
# Columns and rows. A sector is four of these each way.
SUBSECTOR = (8, 10)
SECTOR = (32, 40)
# In sectors from the origin, each way.
FURTHEST_SECTOR = 500

# A hex of any sector as one number, so that a step in a given direction is the same addition everywhere.
# Even columns sit half a hex lower. Taking that slant out of the rows leaves two axes 60 degrees apart.
Cell = int
COLUMN = 1 << 16
_SHEET, _MIDDLE = COLUMN * COLUMN, COLUMN // 2
_MOST_OFFERED = 6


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
    # Its sector's place: east and south, in sectors.
    sector_at: tuple[int, int] | None = None

    @property
    def label(self) -> str:
        return self.name or f"Hex {self.hex}"

    @property
    def address(self) -> str:
        return f"{self.sector or 'Unnamed'} {self.hex}"


def column_and_row(hex: str) -> tuple[int, int]:
    return int(hex[:2]), int(hex[2:])


def cell_at(sheet: int, column: int, row: int) -> Cell:
    return sheet * _SHEET + (_MIDDLE + column) * COLUMN + _MIDDLE + row - (column + 1) // 2


def sheet_of(cell: Cell) -> int:
    return cell // _SHEET


def place_of(cell: Cell) -> tuple[int, int]:
    """Its column and row on its sheet."""
    column, slanted = (part - _MIDDLE for part in divmod(cell % _SHEET, COLUMN))
    return column, slanted + (column + 1) // 2


def step_between(start: Cell, end: Cell) -> tuple[int, int]:
    """Along the two axes."""
    return end // COLUMN - start // COLUMN, end % COLUMN - start % COLUMN


def stepped(cell: Cell, step: tuple[int, int]) -> Cell:
    return cell + step[0] * COLUMN + step[1]


def parsecs(start: Cell, end: Cell) -> int:
    """The distance between two hexes of one sheet."""
    across, down = end // COLUMN - start // COLUMN, end % COLUMN - start % COLUMN
    return (abs(across) + abs(down) + abs(across + down)) // 2


@cache
def steps_within(jump: int) -> list[tuple[int, int]]:
    """The parsecs to each hex in reach, and what to add to a cell to get there, nearest first."""
    middle, span = cell_at(0, 0, 0), range(-jump, jump + 1)
    steps = (stepped(0, (across, down)) for across in span for down in span)
    return sorted((far, step) for step in steps if 0 < (far := parsecs(middle, middle + step)) <= jump)


@cache
def _within_sector(hex: str) -> int:
    return cell_at(0, *column_and_row(hex)) - cell_at(0, 0, 0)


class Starmap:
    """Worlds by their place. Of two in one hex, the first is the one in `cells`.

    Sectors whose places are known are joined on one sheet. Any other has a sheet to itself.
    """

    def __init__(self, worlds: Iterable[World]) -> None:
        self.worlds: Sequence[World] = tuple(worlds)
        places = {world.sector: world.sector_at for world in self.worlds}
        # The cell of each sector's hex 0000.
        self.corners = {
            name: cell_at(0, at[0] * SECTOR[0], at[1] * SECTOR[1]) if at else cell_at(sheet, 0, 0)
            for sheet, (name, at) in enumerate(places.items(), 1)
        }
        self.cells = {self.cell_of(world): world for world in reversed(self.worlds)}

    def cell_of(self, world: World) -> Cell:
        return self.corners[world.sector] + _within_sector(world.hex)

    def distance(self, start: Cell, world: World) -> int | None:
        """None if their sectors are not joined."""
        end = self.cell_of(world)
        return parsecs(start, end) if sheet_of(start) == sheet_of(end) else None

    def around(self, cell: Cell, jump: int) -> list[tuple[World, int]]:
        """The worlds within `jump` parsecs, with their distances, nearest first."""
        if not 1 <= jump <= LONGEST_JUMP:
            raise MalformedError(f"A jump is 1 to {LONGEST_JUMP} parsecs, not {jump}.")
        return [(other, far) for far, step in steps_within(jump) if (other := self.cells.get(cell + step))]

    def neighbours(self, world: World, jump: int) -> list[tuple[World, int]]:
        return self.around(self.cell_of(world), jump)

    def hex_name(self, cell: Cell) -> str | None:
        """Such as "Deneb 0112". None beyond the sectors that it has."""
        for name, corner in self.corners.items():
            column, row = (at - start for at, start in zip(place_of(cell), place_of(corner), strict=True))
            if sheet_of(cell) == sheet_of(corner) and 1 <= column <= SECTOR[0] and 1 <= row <= SECTOR[1]:
                return f"{name or ''} {column:02}{row:02}".strip()
        return None

    @cached_property
    def _addresses(self) -> dict[str, World]:
        return {world.address: world for world in reversed(self.worlds)}

    @cached_property
    def _named(self) -> dict[str, list[World]]:
        named: dict[str, list[World]] = {}
        sectors = {name: fold((name or "Unnamed").replace(",", " ")) for name in self.corners}
        once: dict[tuple[str, str], World] = {}
        for world in self.worlds:
            once.setdefault((world.address, world.name), world)
        for world in once.values():
            sector, label = sectors[world.sector], fold(world.label)
            for word in {world.hex, label, f"{sector}-{world.hex}", f"{sector}-{label}", f"{label}-{world.hex}"}:
                named.setdefault(word, []).append(world)
        return named

    def shortest_name(self, world: World) -> str:
        """One that `find` takes, even in a list of worlds and zones that is parted by commas."""
        word = fold(world.label)
        plain = "," not in world.label and word not in ("red", "amber") and self._named[word] == [world]
        return world.label if plain else world.address.replace(",", " ")

    def find(self, typed: str, near: World | None = None) -> World:
        """By name or hex, either of which may follow its sector's name. The sector of `near` comes first."""
        if world := self._addresses.get(typed):
            return world
        word = fold(typed)
        found = self._named.get(word) or self._named.get(word.zfill(4) if len(word) == 3 else word.replace("/", "-"))
        found = found or self._named[fold(pick(typed.strip(), (world.label for world in self.worlds), "world"))]
        # A world may be named with another's hex.
        found = [world for world in found if world.hex == word] or found
        found = [world for world in found if near and world.sector == near.sector] or found
        if found[1:]:
            offered, one_sector = found[:_MOST_OFFERED], len(self.corners) == 1
            places = ", ".join(f"{world.label} at {world.hex}" for world in offered)
            apart = len({world.address for world in offered}) == len(offered)
            asks = (f"{it.label} {it.hex}" if not apart else it.hex if one_sector else it.address for it in offered)
            raise MalformedError(f"{quote(typed.strip())} could be {places}. Ask for {' or '.join(map(quote, asks))}.")
        return found[0]
