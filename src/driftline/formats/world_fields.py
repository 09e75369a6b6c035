"""The fields of one line of a sector file, whatever its layout, as a world."""

import re
from collections.abc import Mapping
from typing import Any

from driftline.core.ehex import from_ehex, to_ehex
from driftline.core.errors import quote
from driftline.formats.reading import ANY_DASH, DASHES, Unreadable, Warnings, squeezed
from driftline.voyage.worlds import World

# Some write a hyphen after the starport, the tech level as two decimal digits, or a dash for one that is unknown.
UWP = re.compile(
    rf"(?<![A-Za-z?])(?P<port>[A-HXYa-hxy?])[{ANY_DASH}]?(?P<digits>[0-9A-Za-z?]{{6}})[{ANY_DASH}]"
    rf"(?P<tl>[0-2][0-9]|[0-9A-Za-z?{ANY_DASH}]|(?= |$))(?![0-9A-Za-z?])"
)

_PROFILE = ("size", "atmosphere", "hydrographics", "population", "government", "law_level", "tech_level")
_PBG = ("population_multiplier", "belts", "gas_giants")
_ZONES = {"a": "amber", "r": "red", "g": "green", "b": "blue", "f": "forbidden", "u": "unabsorbed"}
_REMARK = re.compile(r"(?:\([^()]*\)|\{[^{}]*\}|\[[^\[\]]*\]|[^\s,;])+")
_BASES = {"naval": "N", "navy": "N", "scout": "S", "military": "M", "corsair": "C", "pirate": "C", "depot": "D"}
_NO_BASE = re.compile(r"(?i)\b(?:none|no|n/a|and|bases?)\b")
# Longer than any run of codes, or spelt like a word. TAS is a hostel.
_NOT_CODES = re.compile(r"[A-Za-z]{5,}|[A-Z][a-z]{2,}|\b(?i:navy|yes|tas)\b")
_YES = ("g", "gg", "y", "yes", "true", "x")
_NO_VALUE = f"{DASHES} (){{}}[]"


def world_from(fields: Mapping[str, str], line: int, warnings: Warnings) -> World:
    def text(field: str) -> str | None:
        value = fields.get(field, "")
        return squeezed(value) if value.strip(_NO_VALUE) else None

    hex = _hex(fields.get("hex", ""), line, warnings)
    profile = _profile(fields.get("uwp", ""), line, warnings)
    return World(
        hex=hex,
        name=_name(text("name") or "", hex),
        **profile,
        **(_gas_flag(fields.get("gas_giants"), line, warnings) | _pbg(text("pbg"), line, warnings)),
        bases=_bases(text("bases") or "", line, warnings),
        remarks=tuple(_remark(word) for word in _REMARK.findall(text("remarks") or "") if word.strip(_NO_VALUE)),
        zone=_zone(text("zone"), line, warnings),
        allegiance=text("allegiance"),
        stars=text("stars"),
        importance=_bare(text("importance")),
        economics=_bare(text("economics")),
        culture=_bare(text("culture")),
        nobility=text("nobility"),
        sector=text("sector"),
    )


def _name(text: str, hex: str) -> str:
    """Old files pad a name with dots, mark one that was cut short with a plus, and give the hex for none."""
    name = text if re.search(r"\b(?:\w\.){2}$", text) else text.rstrip(".+ ")
    return "" if name == hex else name


def _bases(text: str, line: int, warnings: Warnings) -> str | None:
    """Each letter is a base, so a word must not be left among them."""
    if not (_NO_BASE.search(text) or _NOT_CODES.search(text)):
        return text.upper() or None
    codes = ""
    for word in re.findall(r"\w+", _NO_BASE.sub("", text)):
        code = _BASES.get(word.lower(), "" if _NOT_CODES.search(word) else word.upper())
        if not code:
            warnings.once(line, f"{quote(word)} is not a base's code, such as N or S, and was left out.")
        codes += code
    return codes or None


def _gas_flag(text: str | None, line: int, warnings: Warnings) -> dict[str, Any]:
    """The first sectors said only whether a system had a gas giant."""
    word = (text or "").strip(_NO_VALUE).lower()
    if text is None or word == "?":
        return {}
    if re.fullmatch("[0-9]", word):
        return {"gas_giants": int(word)}
    if word not in (*_YES, "", "n", "no", "false"):
        warnings.add(line, f"{quote(text)} does not say whether there is a gas giant, so that is left unknown.")
        return {}
    return {"gas_giants": int(word in _YES)}


def _padded(digits: str, width: int, line: int, warnings: Warnings) -> str:
    if len(digits) < width:
        warnings.once(line, "hexes or PBGs have lost their leading zeros, as in a spreadsheet; they were put back.")
    return digits.zfill(width)


def _hex(text: str, line: int, warnings: Warnings) -> str:
    # A spreadsheet that takes 1537 for a number may write it 1,537.
    text = re.sub(r"^([0-9])[,.' ]([0-9]{3})$", r"\1\2", text)
    if not re.fullmatch(r"[0-9]{3,4}", text):
        raise Unreadable(f"{quote(text)} is not a hex, which is four digits such as 1537")
    return _padded(text, 4, line, warnings)


def _profile(text: str, line: int, warnings: Warnings) -> dict[str, Any]:
    found = UWP.fullmatch(text.replace(" ", ""))
    if not found:
        raise Unreadable(f"{quote(text)} is not a UWP such as B562732-B")
    tl = to_ehex(int(found["tl"])) if found["tl"].isdigit() else found["tl"].strip(DASHES) or "?"
    uwp = f"{found['port']}{found['digits']}-{tl}".upper()
    digits = uwp[1:7] + uwp[8]
    values = {field: None if digit == "X" else from_ehex(digit) for field, digit in zip(_PROFILE, digits, strict=True)}
    # Among known digits, government X is the Droyne's hierarchy.
    if digits[4] == "X" and None not in (values["population"], values["law_level"]):
        values["government"] = from_ehex("X")
    if "I" in digits or "O" in digits:
        warnings.add(line, f"extended hex has no I or O, so that digit of {uwp} is left unknown.")
    if digits[0] in "RS":
        warnings.add(line, f"size {digits[0]} is a ring or a small moon, and was read as size 0.")
        values["size"] = 0
    # X means unknown in the digits, but it is a real class of starport.
    starport = None if uwp[0] == "?" or uwp == "XXXXXXX-X" else uwp[0]
    return {"uwp": uwp, "starport": starport, **values}


def _pbg(text: str | None, line: int, warnings: Warnings) -> dict[str, Any]:
    if text is None:
        return {}
    if re.fullmatch(r"[0-9]{1,2}", text):
        text = _padded(text, 3, line, warnings)
    if not re.fullmatch(r"[0-9A-FX?]{3}", text.upper()):
        warnings.add(line, f"{quote(text)} is not a PBG such as 703, so belts and gas giants are left unknown.")
        return {}
    return {field: None if digit in "Xx" else from_ehex(digit) for field, digit in zip(_PBG, text, strict=True)}


def _zone(text: str | None, line: int, warnings: Warnings) -> str | None:
    if text is None or text == "?":
        return None
    zone = _ZONES.get(text[0].lower())
    if zone is None or text.lower() not in (zone, zone[0], f"{zone} zone"):
        warnings.add(line, f"{quote(text)} is not a travel zone (A, R or G), and was left out.")
        return None
    return zone


def _remark(word: str) -> str:
    return word.capitalize() if len(word) == 2 and word.isalpha() else word


def _bare(extension: str | None) -> str | None:
    return extension and extension.strip("(){}[] ").upper()
