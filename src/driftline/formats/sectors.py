"""Sector files in the Traveller Map's three formats, told apart by their content."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.errors import quote
from driftline.formats.legacy_sector import layout_of, legacy_fields
from driftline.formats.reading import (
    Unreadable,
    Warnings,
    by_heading,
    delimiter_of,
    heading_key,
    lines_of,
    row_at,
    squeezed,
    text_of,
    unmarked,
)
from driftline.formats.sector_metadata import SectorPlace, places_in_comments
from driftline.formats.world_fields import UWP, world_from
from driftline.voyage.worlds import World

SectorFormat = Literal["t5-tab", "t5-column", "legacy-sec", "metadata"]

_FIELDS = by_heading(
    {
        "hex": "hex hexnbr location loc",
        "name": "name world worldname mainworld system",
        "uwp": "uwp upp profile",
        "bases": "bases base b",
        "remarks": "remarks codes tradecodes comments",
        "zone": "zone z travelzone travelcode tz",
        "pbg": "pbg",
        "gas_giants": "g gg gasgiant gasgiants",
        "allegiance": "allegiance a al all alleg",
        "stars": "stars stellar stellardata",
        "importance": "ix importance",
        "economics": "ex economics",
        "culture": "cx culture",
        "nobility": "nobility n",
        "sector": "sector",
    }
)
# Columns of the Traveller Map that follow from the others, or that nothing here uses.
_UNUSED = {"", "ss", "subsector", "quadrant", "w", "worlds", "ru"}
_MAY_BE_HEADER = re.compile(r"uwp|upp|profile", re.IGNORECASE)
_DASH_ROW = re.compile(r" *-+(?: +-+)+ *")
# Blank rows, comments, rulers, and the key to the columns ("15-18: HexNbr") that heads many old files.
_NOT_A_WORLD = re.compile(r"""[\s,;|"]*(?:$|[#$@])|[-+.=_*|:\s0-9]*$(?<![0-9]{4})| *[0-9]{1,2}(?:-[0-9]{1,2}|\+)?: """)
# A header's list of the subsectors: "A: Cronor   B: Jewell", or "Subsector C - Regina".
_SUBSECTORS = re.compile(r" *(?:(?i:sub-?sectors?)\b|\(?[A-P](?: ?[:.)=-] ?| +|\t)[^\W\d](?!.*[0-9]{4}))")


class Sector(Struct, frozen=True):
    format: SectorFormat
    worlds: tuple[World, ...]
    warnings: tuple[str, ...]
    # What its comments say of where it lies.
    places: tuple[SectorPlace, ...] = ()


class _Header(NamedTuple):
    """Cells are parted by `delimiter`, or else begin at `starts`. With neither, lines are read as legacy SEC."""

    headings: Sequence[str] = ()
    delimiter: str = ""
    starts: Sequence[int] = ()


def read_sector(data: bytes | str, source: str) -> Sector:
    """The worlds of a file or of pasted text. A line that cannot be read is a warning; no worlds at all is an error."""
    warnings = Warnings()
    lines = lines_of(text_of(data, source), warnings)
    headers = {index: header for index in range(len(lines)) if (header := _header_at(lines, index))}
    worlds, first_lines, places = [], dict[object, int](), places_in_comments(lines, warnings)
    for line, world in _placed(_worlds(lines, headers, warnings), places):
        worlds.append(world)
        if (first := first_lines.setdefault((world.sector, world.sector_at, world.hex), line)) != line:
            warnings.add(line, f"hex {world.hex} is also on line {first}; both worlds were kept.")
    if not worlds:
        raise warnings.nothing_read(source, "worlds", "A world needs a hex and a UWP, such as 1537 and B562732-B.")
    header = next(iter(headers.values()), _Header())
    format: SectorFormat = "t5-tab" if header.delimiter else "t5-column" if header.starts else "legacy-sec"
    return Sector(format, tuple(worlds), warnings.listed(), tuple(places.values()))


def _placed(worlds: Iterator[tuple[int, World]], places: dict[int, SectorPlace]) -> Iterator[tuple[int, World]]:
    """A comment places the first sector below it, and no other that a Sector column names."""
    ahead, at, placed = sorted(places, reverse=True), None, None
    for line, world in worlds:
        while ahead and ahead[-1] < line:
            at, placed = places[ahead.pop()].at, world.sector
        yield line, replace(world, sector_at=at) if at and world.sector == placed else world


def _is_header(headings: list[str]) -> bool:
    return {"hex", "uwp"} <= {_FIELDS.get(heading_key(heading)) for heading in headings}


def _header_at(lines: Sequence[str], index: int) -> _Header | None:
    text = lines[index]
    if not _MAY_BE_HEADER.search(text) or text.lstrip(' "').startswith(("#", "$", "@")):
        return None
    if delimiter := delimiter_of(text, _is_header):
        return _Header(row_at([text], 0, delimiter)[0], delimiter)
    if not _is_header(text.split()):
        return None
    below = next((line for line in lines[index + 1 : index + 4] if line.strip()), "")
    if _DASH_ROW.fullmatch(below):
        starts = [dashes.start() for dashes in re.finditer("-+", below)]
        if _is_header(headings := _cut(text, starts)):
            return _Header(headings, starts=starts)
    return _Header()


def _worlds(lines: Sequence[str], headers: dict[int, _Header], warnings: Warnings) -> Iterator[tuple[int, World]]:
    header, fields, first_header = _Header(), [""], min(headers, default=0)
    layout = layout_of(lines[:1000])
    below, spellings = 0, dict[str, str]()
    for index, text in enumerate(lines):
        line = index + 1
        if index < below:
            continue
        if index in headers:
            header = headers[index]
            fields = _fields(header.headings, line, warnings)
            continue
        is_title = index < first_header and not UWP.search(text)
        if is_title or _NOT_A_WORLD.match(text) or (_SUBSECTORS.match(text) and not UWP.search(text)):
            continue
        try:
            if header.headings:
                cells, height = _cells(lines, index, header, fields.index("uwp"))
                below = index + height
                _check_cells(text, cells, fields, line, warnings)
                row = dict(zip(fields, cells, strict=False))
            else:
                row = legacy_fields(text, layout, line, warnings)
            # Neighbours share a sector, so SPIN and Spin must be one.
            if sector := row.get("sector"):
                row = {**row, "sector": spellings.setdefault(squeezed(sector).casefold(), sector)}
            yield line, world_from(row, line, warnings)
        except Unreadable as cause:
            warnings.add(line, f"skipped, because {cause}.")


def _fields(headings: Sequence[str], line: int, warnings: Warnings) -> list[str]:
    fields: list[str] = []
    for heading in headings:
        field = _FIELDS.get(heading_key(heading), "")
        if field and field in fields:
            warnings.add(line, f"column {quote(heading)} repeats an earlier one, and was left out.")
            field = ""
        elif not field and heading_key(heading) not in _UNUSED:
            warnings.add(line, f"column {quote(heading)} is not one that Driftline knows, and was left out.")
        fields.append(field)
    return fields


def _cells(lines: Sequence[str], index: int, header: _Header, uwp_column: int) -> tuple[list[str], int]:
    """A row's cells, and the number of lines that it takes."""
    if not header.delimiter:
        text = lines[index].expandtabs()
        return _cut(text, _realigned(text, header.starts, uwp_column)), 1
    if header.delimiter == "|" and (shown := unmarked(lines[index])) != lines[index]:
        return row_at([shown], 0, "|")
    cells, height = row_at(lines, index, header.delimiter)
    # Two stray quotation marks can look like one cell with whole worlds inside it.
    if height > 1 and sum(bool(UWP.search(text)) for text in lines[index : index + height]) > 1:
        return row_at([lines[index]], 0, header.delimiter)
    return cells, height


def _check_cells(text: str, cells: Sequence[str], fields: Sequence[str], line: int, warnings: Warnings) -> None:
    if not UWP.search(text) and len(cells) <= fields.index("uwp"):
        raise Unreadable(f"{quote(text.strip())} has no UWP")
    if any(cells[len(fields) :]):
        warnings.add(line, f"it has {len(cells)} cells under {len(fields)} headings; check what was read.")
    elif "pbg" in fields[len(cells) :]:
        warnings.add(line, "it ends before its PBG, so gas giants are left unknown.")


def _realigned(text: str, starts: Sequence[int], uwp_column: int) -> Sequence[int]:
    """A name that outgrows its column, or was padded by bytes, moves all that follows it."""
    if UWP.match(text, starts[uwp_column]):
        return starts
    shift = min((uwp.start() - starts[uwp_column] for uwp in UWP.finditer(text)), key=abs, default=0)
    return [start + shift * (column >= uwp_column) for column, start in enumerate(starts)]


def _cut(text: str, starts: Sequence[int]) -> list[str]:
    return [text[start:end].strip() for start, end in zip([0, *starts[1:]], [*starts[1:], None], strict=True)]
