"""A world on a line with no header to go by: legacy SEC, or rows cut from a T5 file.

Nothing has a fixed width, so the UWP is found first, then the PBG, and the rest is read around them.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from driftline.core.errors import quote
from driftline.formats.reading import ANY_DASH, DELIMITERS, Unreadable, Warnings, row_at, unmarked
from driftline.formats.world_fields import UWP

_T5_TAB = ("sector", "", "hex", "name", "uwp", "bases", "remarks", "zone", "pbg", "allegiance", "stars")
_T5_TAB_EXTENSIONS = ("importance", "economics", "culture", "nobility")
_T5_COLUMNS = re.compile(
    r"(?P<importance>\{[^{}]*\}) +(?P<economics>\([^()]*\)|-) +(?P<culture>\[[^\[\]]*\]|-) +(?P<nobility>\S+) +"
    r"(?P<bases>\S+) +(?P<zone>\S) +(?P<pbg>[0-9X?]\S\S) +(?:(?:[0-9]+|-) +)?(?P<allegiance>\S+)(?P<stars>.*)"
)
# Only T5 counts the worlds, between the PBG and the allegiance.
_T5_WORLDS = re.compile(r"[0-9]{1,2} +(?=[A-Z][A-Za-z]{3}\b)")
_T5_CELLS = re.compile(r"[A-Z2*-]{0,4}\t[^\t]*\t[A-Z-]?\t[0-9X?][0-9A-FX?]{2}")
_BULLET = re.compile(r"^ *(?:[-*+•>] +)+")
_AROUND_A_NAME = re.compile(rf"^(?::| +[{ANY_DASH}] )| [{ANY_DASH}] *$")
_HEX_FIRST = re.compile(r"[0-9]{4}(?![0-9])")
_HEX_LAST = re.compile(r"[0-9]{4}$")
_BRACKETED = re.compile(r"\([^()]*\)|\{[^{}]*\}|\[[^\[\]]*\]")
_PBG = re.compile(
    r"(?<![^ ,])(?:(?P<zone>[ARGBFU-]) {0,3})?(?P<pbg>[0-9X?][0-9A-FX?]{2})(?=$| |[A-Z?-][A-Z0-9?-])", re.IGNORECASE
)
_BASE = re.compile(r" {1,3}([A-Za-z0-9*-]|[A-Z]{2,3}(?= .*[a-z]))(?= |$)")
_STAR = re.compile(r"[OBAFGKM][0-9] ?(?:I[abV]?|II|III|VI?|D)\b")
_BASE_AFTER_PBG = re.compile(r"([A-Z2]{1,2}|-) +(?![OBAFGKM][0-9]|[IV]+\b|B?D\b)(?=[A-Z][A-Za-z0-9]{1,3}\b|--)")
# With no PBG, a G among the bases or at the end of the line flags a gas giant, and a last A or R is the zone.
_FLAGS = re.compile(
    r"(?P<bases>(?: *\b[A-Z2]{1,3}\b(?!:))*)(?P<remarks>.*?)(?P<last>(?: +(?:[ARG]|Amber|Red|Green)\b){0,2})"
)
# A letter that stands further than this from the UWP, with no remarks before it, is a zone and not a base.
_FURTHEST_BASE = 10


class Layout(NamedTuple):
    """What one line cannot tell, so the lines of a file are judged together."""

    hex_first: bool
    flags_gas_giants: bool


def layout_of(lines: Sequence[str]) -> Layout:
    texts = (_parted(line)[0] for line in lines)
    parts = [(text[: uwp.start()].strip(), text[uwp.end() :].rstrip()) for text in texts if (uwp := UWP.search(text))]
    # A name may be four digits too.
    hex_first = sum(bool(_HEX_FIRST.match(lead)) - bool(_HEX_LAST.search(lead)) for lead, _ in parts) > 0
    return Layout(hex_first, any("gas_giants" in _flagged(tail) for _, tail in parts if not _PBG.search(tail)))


def legacy_fields(text: str, layout: Layout, line: int, warnings: Warnings) -> dict[str, str]:
    cells = [cell.strip() for cell in text.split("\t")]
    if len(cells) >= len(_T5_TAB) and UWP.fullmatch(cells[_T5_TAB.index("uwp")]):
        warnings.once(line, "there is no header, so the columns were taken in the Traveller Map's usual order.")
        return dict(zip(_T5_TAB + _T5_TAB_EXTENSIONS, cells, strict=False))
    written, (text, after) = text, _parted(text)
    # A name such as "Deneb12-B" has the shape of a UWP, but no hex before it.
    for uwp in UWP.finditer(text):
        if place := _place(text[: uwp.start()].strip(), layout.hex_first):
            return {**place, "uwp": uwp[0], **(after or _after_uwp(text[uwp.end() :].rstrip(), layout, line, warnings))}
    missing = "hex" if UWP.search(text) else "UWP"
    raise Unreadable(f"{quote(written.strip())} has no {missing}")


def _parted(line: str) -> tuple[str, dict[str, str]]:
    """The line with only spaces between its fields. If it is a row of cells in T5's order, also those after the UWP."""
    text = unmarked(_BULLET.sub("", line))
    for delimiter in (mark for mark in DELIMITERS if mark in text):
        cells = row_at([text], 0, delimiter)[0]
        if at := next((at for at, cell in enumerate(cells) if UWP.fullmatch(cell)), 0):
            after, fields = cells[at + 1 :], _T5_TAB[_T5_TAB.index("bases") :] + _T5_TAB_EXTENSIONS
            in_order = _T5_CELLS.fullmatch("\t".join(after[:4])) and not _T5_WORLDS.match(" ".join(after[4:]))
            # An empty cell keeps its neighbours as far apart as a tab would.
            spaced = " ".join(cell or " " * 7 for cell in cells)
            return spaced, dict(zip(fields, after, strict=False)) if in_order else {}
    return text.expandtabs(), {}


def _place(lead: str, hex_first: bool) -> dict[str, str] | None:
    first, last = _HEX_FIRST.match(lead), _HEX_LAST.search(lead)
    if first and (hex_first or not last):
        return {"hex": first[0], "name": _AROUND_A_NAME.sub("", lead[4:])}
    return last and {"hex": last[0], "name": _AROUND_A_NAME.sub("", lead[:-4])}


def _after_uwp(tail: str, layout: Layout, line: int, warnings: Warnings) -> dict[str, str]:
    if t5 := _T5_COLUMNS.search(tail):
        return {"remarks": tail[: t5.start()], **t5.groupdict()}
    pbg = _PBG.search(_BRACKETED.sub(lambda remark: "_" * len(remark[0]), tail))
    if pbg is None:
        if layout.flags_gas_giants:
            warnings.once(line, "there are no PBGs, so a G was read as one gas giant, and no G as none.")
            return {"gas_giants": "", **_flagged(tail)}
        warnings.once(line, "this world has no PBG. Gas giants are left unknown for every world that has none.")
        return _flagged(tail)
    if pbg["zone"] and pbg["zone"] != "-" and pbg.start() <= 2:
        warnings.add(line, f"{pbg['zone']} could be a base or a travel zone, and was read as a zone.")
    rest, before = tail[pbg.end() :].strip(), _base_and_remarks(tail[: pbg.start()])
    if worlds := _T5_WORLDS.match(rest):
        warnings.once(line, "some T5 columns are blank, so check the bases. A header over a row of dashes places them.")
        rest = rest[worlds.end() :]
    elif "bases" not in before and (base := _BASE_AFTER_PBG.match(rest)):
        before["bases"], rest = base[1], rest[base.end() :]
    allegiance, _, stars = ("", "", rest) if _STAR.match(rest) else rest.partition(" ")
    fields = {"zone": pbg["zone"] or "", "pbg": pbg["pbg"], "allegiance": allegiance, "stars": stars}
    return before | fields


def _flagged(tail: str) -> dict[str, str]:
    """The rest of a line that has no PBG."""
    found = _FLAGS.fullmatch(tail)
    if found is None:
        return {"remarks": tail}
    bases, last = found["bases"], found["last"].split()
    if not found["remarks"] and (far := re.search(r" [AR](?: +G)?$", bases)) and far.start() >= _FURTHEST_BASE:
        bases, last = bases[: far.start()], far[0].split()
    zone = next((word for word in last if word != "G"), "")
    fields = {"bases": re.sub("[ G]", "", bases), "remarks": found["remarks"], "zone": zone}
    return fields | {"gas_giants": "G"} if "G" in bases or "G" in last else fields


def _base_and_remarks(text: str) -> dict[str, str]:
    base = _BASE.match(text)
    return {"bases": base[1], "remarks": text[base.end() :]} if base else {"remarks": text}
