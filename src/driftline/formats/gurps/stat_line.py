"""A design as the books print it: a title over a row of figures, or figures after their labels."""

import csv
import re
from collections.abc import Iterator, Sequence

from driftline.core.documents import Document, parse_toml
from driftline.core.errors import MalformedError, naming, quote
from driftline.formats.gurps.ship import LABELS, as_printed, missing_from
from driftline.formats.reading import (
    ANY_DASH,
    DASHES,
    Warnings,
    by_heading,
    heading_key,
    lines_of,
    squeezed,
    text_of,
    unmarked,
)

_KEYS = by_heading(
    {
        "name": "name spacecraft ship vehicle",
        "tl": "tl techlevel",
        "sm": "sm sizemodifier",
        "dhp": "dhp dsthp dstdhp",
        "ddr": "ddr",
        "acceleration": "move acceleration accel",
        "sensor_level": "sensorlevel arraylevel commsensor commsensorlevel",
        "drive": "drive engine",
        "reactor": "reactor",
        "array": "array",
        "power_points": "powerpoints",
    }
)
_FIGURE = r"(?:TL|SM|dST/d?HP|dHP|dDR|Move|Accel(?:eration)?|(?:Comm/)?Sensor[ _]level|Power[ _]points)"
_THIRD = r"([0-9]+)[*†]?(?: \(?(?:front|central|center|centre|rear)\)?)?"
# A dDR's thirds, however they are parted.
_THIRDS = re.compile(rf"(dDR\W{{1,4}}){_THIRD}(?:, | ?[/{ANY_DASH}] ?){_THIRD}(?:, | ?[/{ANY_DASH}] ?){_THIRD}", re.I)
# A figure is taken whole, so that one that cannot be read is refused and not cut short.
_LABELLED = re.compile(
    rf"\b({_FIGURE})(?:,(?! )|[ :=|\t\"]*)(\+?\.?[0-9](?:[0-9.^]|,[0-9]| 000\b| ?/ ?[0-9]| ?G\b| mps\b)*)"
    r"|\b(Name|Drive|Engine|Reactor|Array) *[:=][ \"]*([^,;|\"]+)",
    re.IGNORECASE,
)
# In a row parted only by spaces, "1G/30 mps" is one cell.
_WORD = re.compile(r"\S+(?: (?:mps|tons?)\b\S*)?")
_MOST_LINES = 200
_LONGEST_NAME = 12
_MAIN = {"sm", "dhp", "ddr", "acceleration"}
_RULE = re.compile(rf"[\s|:=+{ANY_DASH}]*")


def design_in(data: bytes | str, source: str) -> Document:
    """A design file, or else as much of a design as a stat line gives."""
    try:
        return parse_toml(data, source)
    except MalformedError:
        text = text_of(data, source)
        # A design file with a slip in it is best served by TOML's own message.
        if re.search(r"(?im)^ *(?:sm|ddr|dhp) *=", text):
            raise
        with naming(source):
            found = _stat_line(lines_of(text, Warnings()))
        if not found:
            raise
        return found


def whole_design_in(data: bytes | str, source: str) -> Document:
    design = design_in(data, source)
    if missing := missing_from(design):
        lines = " and ".join(f"'{key} = ...'" for key in missing)
        names = ", ".join(LABELS[key] for key in missing)
        raise MalformedError(f"{source}: it does not give: {names}. Add {lines}, or open it on the Ships page.")
    return design


def _stat_line(texts: Sequence[str]) -> Document:
    """Empty if it is none."""
    lines = [unmarked(text).replace("**", "").strip(" #") for text in texts if not _RULE.fullmatch(text)]
    lines = lines[:_MOST_LINES]
    pairs, others = list[tuple[str, str]](), list[str]()
    while lines:
        header = lines.pop(0)
        # The books put the piloting skill between the headings and the figures.
        below = int(bool(lines) and lines[0].lower().startswith("piloting"))
        if lines[below:] and (row := _row(header, lines[below])):
            pairs, lines = pairs + row, lines[below + 1 :]
        else:
            others.append(_THIRDS.sub(r"\1\2/\3/\4", header))
    tabled = _keyed(pairs)
    said = [(_rank(line), key, value) for line in others for key, value in _labelled(line)]
    # The title is what stands before the first figure.
    title = _keyed([("name", _LABELLED.split(line)[0].strip(f" (,:;{DASHES}")) for line in others[:1]])
    if len({key for *_, key, _ in [*tabled, *said]} & _MAIN) < 2:
        return {}
    found = as_printed(dict(reversed(tabled)))
    for key in [key for _, key, _ in said if key not in found]:
        best = max(rank for rank, each, _ in said if each == key)
        first, *rest = (value for rank, each, value in said if (rank, each) == (best, key))
        found |= as_printed({key: first})
        if other := next((value for value in rest if as_printed({key: value})[key] != found[key]), None):
            thirds = ", or write the front, central and rear as 10/5/5" * (key == "ddr")
            raise MalformedError(f"it gives {LABELS[key]} as {first} and as {other}. Keep one{thirds}.")
    return dict(title) | found


def _keyed(pairs: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    named = ((_KEYS.get(heading_key(label)), squeezed(value).rstrip(f".,{DASHES}")) for label, value in pairs)
    return [(key, value) for key, value in named if key and value]


def _labelled(line: str) -> list[tuple[str, str]]:
    return _keyed([(found[1] or found[3], found[2] or found[4]) for found in _LABELLED.finditer(line)])


def _rank(line: str) -> tuple[int, bool]:
    """The line with the most figures, or one that begins with its label, is believed over a list of systems."""
    return len(dict(_labelled(line))), bool(_LABELLED.match(line.lstrip(f" |*•{DASHES}")))


def _row(header: str, figures: str) -> list[tuple[str, str]]:
    *delimited, spaced = zip(_ways_to_part(header), _ways_to_part(figures), strict=True)
    for headings, cells in [*delimited, spaced]:
        keys = [_KEYS.get(heading_key(heading)) for heading in headings]
        if len({*keys} & {"sm", "dhp", "ddr"}) < 2 or _LABELLED.search(header):
            continue
        if cells is not spaced[1] and len(cells) == len(headings):
            return list(zip(headings, cells, strict=True))
        # A name of several words, or a blank, moves the rest. Only figures that fit their headings show where.
        at = keys.index("name") if "name" in keys else 0
        for end in range(at + 1, min(len(cells), at + _LONGEST_NAME) + 1 if "name" in keys else 2):
            row = list(zip(headings, [*cells[:at], " ".join(cells[at:end]), *cells[end:]], strict=False))
            if {*keys} & _MAIN <= {*keys[: len(row)]} and _fits(dict(_keyed(row))):
                return row
        if cells is spaced[1] and re.search("[0-9]", figures) and not _LABELLED.search(figures):
            raise MalformedError(f"the figures {quote(figures)} do not line up with their headings. Is one missing?")
    return []


def _fits(row: Document) -> bool:
    figures = {key: value for key, value in as_printed(row).items() if key in _MAIN}
    # Move has its unit, which tells it from the HT before it and the weight after it.
    moves = re.fullmatch("(?i)0|.*g.*", str(row.get("acceleration", 0)))
    return bool(moves) and not any(isinstance(value, str) for value in figures.values())


def _ways_to_part(line: str) -> Iterator[list[str]]:
    for mark in "|\t;,":
        yield next(csv.reader([re.sub(r"^\|(.*)\|[^|]*$", r"\1", line)], delimiter=mark, skipinitialspace=True))
    yield _WORD.findall(line)
