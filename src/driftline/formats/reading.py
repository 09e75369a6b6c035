"""What the readers share: numbered lines, warnings, and rows from a spreadsheet."""

import csv
import re
from collections.abc import Callable, Mapping, Sequence
from unicodedata import normalize

from driftline.core.errors import MalformedError
from driftline.core.text import decode_text, printable

MOST_LINES = 500_000
LONGEST_LINE = 4_000
MOST_WARNINGS = 1_000

DELIMITERS = "\t;,|"
_TALLEST_ROW = 60
# Word processors and web pages put these where a hyphen or a space was typed.
DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2212"
ANY_DASH = re.escape(DASHES)
_ODD_SPACES = re.compile("[\u00a0\u2007\u2009\u202f\f\v]")
# Zero-width marks, a terminal's colour codes, and the fence that a chat program puts around pasted text.
_NOT_TEXT = re.compile(r"[\u200b\ufeff]|\x1b\[[0-9;]{0,20}m|^```\w{0,20} *$", re.MULTILINE)
_WIDE_DIGITS = re.compile("[\uff10-\uff19]")
# Markdown's links and paired marks. The one group that each has is its words.
_MARKED = re.compile(
    r"\[\[(?:[^][|]{1,200}\|)?([^][|]{1,200})\]\]|\[([^][]{1,200})\]\((?:[^()\s]|\([^()\s]{0,99}\)){1,500}\)"
    r"|`([^`]{1,200})`|\*\*([^*]{1,200})\*\*|__([^_]{1,200})__|<(?:b|i|em|strong)>([^<]{0,200})</\w{1,6}>"
    r"|(?<![\w\\])\*(?!\s)([^*|]{1,200})(?<!\s)\*(?!\w)|(?<![\w\\])_(?!\s)([^_|]{1,200})(?<!\s)_(?!\w)"
)
_DEEPEST_MARKS = 3


class Unreadable(Exception):
    """One line or value cannot be read. The reader warns and goes on."""


class Warnings:
    def __init__(self) -> None:
        self._listed: list[tuple[int, str]] = []
        self._unlisted = 0
        self._said: set[str] = set()

    def add(self, line: int, message: object) -> None:
        if len(self._listed) < MOST_WARNINGS:
            self._listed.append((line, f"line {line}: {message}"))
        else:
            self._unlisted += 1

    def once(self, line: int, message: str) -> None:
        """For what is true of the whole file."""
        if message not in self._said:
            self._said.add(message)
            self.add(line, message)

    def listed(self) -> tuple[str, ...]:
        more = [f"and {self._unlisted:,} more warnings"] if self._unlisted else []
        return (*(text for _, text in sorted(self._listed, key=lambda warning: warning[0])), *more)

    def nothing_read(self, source: str, what: str, hint: str) -> MalformedError:
        return MalformedError("\n".join([f"{source}: no {what} found. {hint}", *self.listed()[:3]]))


def text_of(data: bytes | str, source: str) -> str:
    """An uploaded file or pasted text, within the limits."""
    text = decode_text(data, source)
    if text.count("\n") > MOST_LINES:
        raise MalformedError(f"{source}: the file has more than the limit of {MOST_LINES:,} lines.")
    return _NOT_TEXT.sub("", text)


def lines_of(text: str, warnings: Warnings) -> list[str]:
    """The lines, with any that is too long left blank so that the rest keep their numbers."""
    lines = printable(_ODD_SPACES.sub(" ", text)).split("\n")
    for index, line in enumerate(lines):
        if len(line) > LONGEST_LINE:
            warnings.add(index + 1, f"skipped, because it is longer than the limit of {LONGEST_LINE:,} characters.")
            lines[index] = ""
        else:
            lines[index] = composed(line)
    return lines


def composed(text: str) -> str:
    """With each accent joined to its letter, which a Mac keeps apart, and with plain digits."""
    if text.isascii() or len(text) > LONGEST_LINE:
        return text
    return _WIDE_DIGITS.sub(lambda digit: str(int(digit[0])), normalize("NFC", text))


def unmarked(text: str) -> str:
    """A line of Markdown as it is shown. A break within a table's cell parts a list."""
    for _ in range(_DEEPEST_MARKS):
        text, marks = _MARKED.subn(lambda marked: marked[marked.lastindex or 0], text)
        if not marks:
            break
    return re.sub(r"\\([-+*_.#()\[\]])", r"\1", re.sub(r"(?i) ?<br ?/?> ?", ", ", text))


def squeezed(text: str) -> str:
    return " ".join(text.split())


def heading_key(heading: str) -> str:
    """A column's heading without case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", heading.casefold())


def by_heading(headings: Mapping[str, str]) -> dict[str, str]:
    """From fields with the headings that mean them, parted by spaces, to the field of each heading."""
    return {heading: field for field, words in headings.items() for heading in words.split()}


def delimiter_of(line: str, is_header: Callable[[list[str]], bool]) -> str | None:
    """The delimiter that makes this line a header, if any does."""
    return next((mark for mark in DELIMITERS if mark in line and is_header(row_at([line], 0, mark)[0])), None)


def row_at(lines: Sequence[str], index: int, delimiter: str) -> tuple[list[str], int]:
    """The cells of the row that starts at `index`, and the number of lines that it takes."""
    cells, height = lines[index].split(delimiter), 1
    if '"' in lines[index]:
        following = (lines[at] + "\n" for at in range(index, min(index + _TALLEST_ROW, len(lines))))
        reader = csv.reader(following, delimiter=delimiter, strict=True, skipinitialspace=True)
        try:
            cells, height = next(reader), reader.line_num
        except csv.Error:
            # A stray quotation mark must not swallow the rows below it.
            if lines[index].count('"') % 2 == 0 and delimiter != "\t":
                cells = next(csv.reader([lines[index]], delimiter=delimiter, skipinitialspace=True))
    return [_as_typed(cell.strip()) for cell in cells], height


def _as_typed(cell: str) -> str:
    """Without the .0 that a spreadsheet adds to a number, or the ="0101" or '0101 that keeps digits as text."""
    if cell.endswith("0") and (whole := re.fullmatch(r"([0-9]+)[.,]00?", cell)):
        return whole[1]
    if cell.startswith(("=", "'")) and (guarded := re.fullmatch(r"""="([^"]*)"|'([0-9][0-9A-Za-z]*)""", cell)):
        return guarded[1] or guarded[2] or ""
    return cell
