"""Characters from pasted text, a twodsix actor's JSON or a spreadsheet's CSV, told apart by their content."""

from typing import Literal

from msgspec import Struct

from driftline.formats.characters import prose, spreadsheet, twodsix
from driftline.formats.characters.character import Character
from driftline.formats.reading import Warnings, lines_of, text_of

__all__ = ["Character", "Roster", "read_characters"]

RosterFormat = Literal["text", "twodsix", "csv"]


class Roster(Struct, frozen=True):
    format: RosterFormat
    characters: tuple[Character, ...]
    warnings: tuple[str, ...]


def read_characters(data: bytes | str, source: str) -> Roster:
    """A line that cannot be read is a warning; no characters at all is an error."""
    warnings, text = Warnings(), text_of(data, source)
    format: RosterFormat
    if (start := twodsix.find_start(text)) is not None:
        format, characters = "twodsix", tuple(twodsix.read(text, start, source, warnings))
    else:
        lines = lines_of(text, warnings)
        if header := spreadsheet.find_header(lines):
            format, characters = "csv", tuple(spreadsheet.read(lines, *header, warnings))
        else:
            format, characters = "text", tuple(prose.read(lines, warnings))
    if not characters:
        hint = "A character needs a UPP, such as 7A8865, or all six characteristics."
        raise warnings.nothing_read(source, "characters", hint)
    return Roster(format, characters, warnings.listed())
