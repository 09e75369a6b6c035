"""Characters from text, a spreadsheet or a Foundry actor's JSON, told apart by their content.

Text and tables alike become lines of labelled `fields`. The lines are parted into `blocks`, and each block that has
characteristics is one `sheet`.
"""

from typing import Literal

from msgspec import Struct

from driftline.formats.characters import actors
from driftline.formats.characters.blocks import blocks_of, lines_from
from driftline.formats.characters.character import Character
from driftline.formats.characters.sheet import character_from
from driftline.formats.foundry import find_start
from driftline.formats.reading import Warnings, lines_of, text_of

__all__ = ["Character", "Roster", "read_characters"]

RosterFormat = Literal["text", "twodsix", "csv"]


class Roster(Struct, frozen=True):
    """The format of any Foundry actor is `twodsix`."""

    format: RosterFormat
    characters: tuple[Character, ...]
    warnings: tuple[str, ...]


def read_characters(data: bytes | str, source: str) -> Roster:
    """A line that cannot be read is a warning; no characters at all is an error."""
    warnings, text = Warnings(), text_of(data, source)
    format: RosterFormat
    if (start := find_start(text)) is not None:
        format, characters = "twodsix", tuple(actors.read(text, start, source, warnings))
    else:
        blocks = blocks_of(lines_from(lines_of(text, warnings), warnings))
        found = [(block[0].in_table, one) for block in blocks if (one := character_from(block, warnings))]
        format, characters = "csv" if all(row for row, _ in found) else "text", tuple(one for _, one in found)
    if not characters:
        hint = "A character needs a UPP, such as 7A8865, or all six characteristics."
        raise warnings.nothing_read(source, "characters", hint)
    return Roster(format, characters, warnings.listed())
