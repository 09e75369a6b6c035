"""A design as the books print it: a title over a row of figures, or figures after their labels."""

import csv
import re
from collections.abc import Iterator, Sequence

from driftline.core.documents import Document, parse_toml
from driftline.core.errors import MalformedError
from driftline.formats.gurps.ship import LABELS, as_printed, missing_from
from driftline.formats.reading import ANY_DASH, DASHES, Warnings, by_heading, heading_key, lines_of, squeezed, text_of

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
_LABELLED = re.compile(
    rf"\b({_FIGURE})[ :=|\t\"]*(\+?[0-9.](?:[0-9.^]|,[0-9]{{3}}| ?/ ?[0-9]| ?G\b)*)"
    r"|\b(Name|Drive|Engine|Reactor|Array) *[:=][ \"]*([^,;|\"]+)",
    re.IGNORECASE,
)
# In a row parted only by spaces, "1G/30 mps" is one cell.
_WORD = re.compile(r"\S+(?: (?:mps|tons?)\b\S*)?")
_MOST_LINES = 200
_RULE = re.compile(rf"[\s|:=+{ANY_DASH}]*")


def design_in(data: bytes | str, source: str) -> Document:
    """A design file, or else as much of a design as a stat line gives."""
    try:
        return parse_toml(data, source)
    except MalformedError:
        text = text_of(data, source)
        # A design file with a slip in it is best served by TOML's own message.
        found = {} if re.search(r"(?im)^ *(?:sm|ddr|dhp) *=", text) else _stat_line(lines_of(text, Warnings()))
        if len(found.keys() & {"sm", "dhp", "ddr", "acceleration"}) < 2:
            raise
        return as_printed(found)


def whole_design_in(data: bytes | str, source: str) -> Document:
    design = design_in(data, source)
    if missing := missing_from(design):
        lines = " and ".join(f"'{key} = ...'" for key in missing)
        names = ", ".join(LABELS[key] for key in missing)
        raise MalformedError(f"{source}: it does not give: {names}. Add {lines}, or open it on the Ships page.")
    return design


def _stat_line(texts: Sequence[str]) -> Document:
    lines = [text.replace("**", "").strip(" #") for text in texts if not _RULE.fullmatch(text)]
    lines = lines[:_MOST_LINES]
    pairs, others = list[tuple[str, str]](), list[str]()
    while lines:
        if len(lines) > 1 and (row := _row(lines[0], lines[1])):
            pairs, lines = pairs + row, lines[2:]
        else:
            others.append(lines.pop(0))
    for line in others:
        pairs += [(found[1] or found[3], found[2] or found[4]) for found in _LABELLED.finditer(line)]
    # The title is what stands before the first figure.
    pairs += [("name", _LABELLED.split(line)[0].strip(f" (,:;{DASHES}")) for line in others[:1]]
    named = ((_KEYS.get(heading_key(label)), squeezed(value).rstrip(f".,{DASHES}")) for label, value in pairs)
    return {key: value for key, value in reversed(list(named)) if key and value}


def _row(header: str, figures: str) -> list[tuple[str, str]]:
    for headings, cells in zip(_ways_to_part(header), _ways_to_part(figures), strict=True):
        keys = [_KEYS.get(heading_key(heading)) for heading in headings]
        if len({*keys} & {"sm", "dhp", "ddr"}) < 2 or re.search("[0-9]", header):
            continue
        # Parted by spaces, a name of several words makes the row longer than its header.
        if "name" in keys and (extra := len(cells) - len(headings)) > 0:
            at = keys.index("name")
            cells[at : at + extra + 1] = [" ".join(cells[at : at + extra + 1])]
        if len(cells) == len(headings):
            return list(zip(headings, cells, strict=True))
    return []


def _ways_to_part(line: str) -> Iterator[list[str]]:
    for mark in "|\t;,":
        yield next(csv.reader([re.sub(r"^\|(.*)\|[^|]*$", r"\1", line)], delimiter=mark, skipinitialspace=True))
    yield _WORD.findall(line)
