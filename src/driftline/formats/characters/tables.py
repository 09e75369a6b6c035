"""Tables with a UPP or the six characteristics: a whole spreadsheet, or a few lines in a sheet. A cell is a field."""

import re
from collections.abc import Sequence

from driftline.core.ehex import to_ehex
from driftline.core.errors import quote
from driftline.formats.characters.character import STATS
from driftline.formats.characters.fields import LISTS, Fact, label_of
from driftline.formats.reading import ANY_DASH, Warnings, delimiter_of, row_at, squeezed

_MAY_BE_HEADER = re.compile("upp|str|edu|stats|characteristics|attributes|universal", re.IGNORECASE)
_MODIFIER = re.compile(rf"\(?[+{ANY_DASH}]?[0-3]\)?")
_MODIFIER_COLUMN = re.compile(r"(?:[a-z]{3,12}[ _]?)?\(?(?:dm|mod|modifier)\)?", re.IGNORECASE)
# The physical and the mental characteristics may have a table each.
_FEWEST_STATS = 3
_SPACES = " "


def _is_header(headings: Sequence[str]) -> bool:
    if any(":" in heading[:-1] or re.search("[0-9]{3}| [0-9].*[0-9]", heading) for heading in headings):
        return False
    labels = set(map(label_of, headings))
    return ("upp" in labels and len(labels - {""}) > 1) or len(labels & {*STATS}) >= _FEWEST_STATS


def _spaced(text: str) -> list[list[str]]:
    """The ways to part a line that is only lined up with spaces."""
    return [re.split(r"\s{2,}", text.strip()), re.findall(r"\S+(?: \([^()]*\))?", text)]


class Table:
    def __init__(self, headings: list[str], delimiter: str, line: int, warnings: Warnings) -> None:
        self._headings, self._delimiter, self._warnings, self._rows = headings, delimiter, warnings, 0
        self._labels: list[str] = []
        for heading in headings:
            label = label_of(heading)
            if _MODIFIER_COLUMN.fullmatch(heading):
                label = "modifier"
            elif not label or label == "about" or (label in self._labels and label not in LISTS):
                label = ""
                if heading:
                    warnings.add(line, f"column {quote(heading)} was kept in the notes, as it has no other use here.")
            self._labels.append(label)
        # Each row is somebody, where in a sheet the one row is only a part of them.
        self.is_roster = "name" in self._labels and delimiter != _SPACES
        # Its cells have no markup, so a star or a tag in one is the user's own text.
        self.is_spreadsheet = self.is_roster and delimiter != "|"

    @classmethod
    def headed_at(cls, lines: Sequence[str], index: int, warnings: Warnings) -> "tuple[Table, int] | None":
        """The table that this line heads, and the number of lines that its header takes."""
        text = lines[index]
        if not _MAY_BE_HEADER.search(text):
            return None
        if delimiter := delimiter_of(text, _is_header):
            headings, height = row_at(lines, index, delimiter)
            return cls(headings, delimiter, index + 1, warnings), height
        spaced = next((way for way in _spaced(text) if _is_header(way)), None)
        mostly_known = spaced and 2 * sum(bool(label_of(heading)) for heading in spaced) > len(spaced)
        return (cls(spaced, _SPACES, index + 1, warnings), 1) if spaced and mostly_known else None

    def row(self, lines: Sequence[str], index: int) -> tuple[list[Fact], int] | None:
        """The fields of the row that starts here and the number of lines that it takes, or None if it is no row."""
        text, width = lines[index], len(self._headings)
        if self.is_spreadsheet and text.lstrip('"').startswith("# "):
            return [], 1
        if self._delimiter == _SPACES:
            cells, height = next((way for way in _spaced(text) if len(way) == width), []), 1
            scores = [cell for label, cell in zip(self._labels, cells, strict=False) if label in (*STATS, "upp")]
            if not re.search("[0-9]", "".join(scores)) or any(re.search("[a-z]{3}", cell) for cell in scores):
                return None
        else:
            cells, height = row_at(lines, index, self._delimiter)
            first, colon, _ = cells[0].partition(":")
            if len(cells) < (2 if self.is_roster else min(width, len(STATS))) or (colon and label_of(first)):
                return None
        scores = [cell for label, cell in zip(self._labels, cells, strict=False) if label in STATS]
        # In a sheet, a row may begin with what its figures are.
        kind = "" if self.is_roster else next((cell for cell in cells if cell), "")
        if label_of(kind) == "current" and "str" in self._labels:
            now = [dict(zip(self._labels, cells, strict=False)).get(stat, "") for stat in STATS[:3]]
            digits = (to_ehex(int(cell)) if re.fullmatch("[12][0-9]", cell) else cell or "?" for cell in now)
            return [Fact("current", "".join(digits))] if any(now) else [], height
        marked = self._rows or _MODIFIER_COLUMN.fullmatch(kind)
        modifiers = marked and not self.is_roster and scores and all(map(_MODIFIER.fullmatch, scores))
        if modifiers or not any(cell.strip("-:= ") for cell in cells):
            return [], height
        self._rows += 1
        if extra := ", ".join(filter(None, cells[width:])):
            cause = "is under no heading, and was left out. Is a comma outside quotes?"
            self._warnings.add(index + 1, f"{quote(extra)} {cause}")
        return [
            Fact(label, cell) if label else Fact("notes", f"{heading}: {squeezed(cell)}".lstrip(": "))
            for label, heading, cell in zip(self._labels, self._headings, cells, strict=False)
            if label == "name" or (cell and label != "modifier" and (heading or self.is_roster))
        ], height
