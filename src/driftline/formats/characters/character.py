"""A character as it was read, and the values that every source writes the same way."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import TypeVar

from msgspec import Struct

from driftline.core.ehex import HIGHEST, from_ehex, to_ehex
from driftline.core.errors import quote
from driftline.formats.reading import ANY_DASH, DASHES, Unreadable, Warnings, squeezed

T = TypeVar("T")

STATS = ("str", "dex", "end", "int", "edu", "soc")
DAGGERS = "†‡✝✞✟"

_LEVEL = re.compile(rf" ?[{ANY_DASH}] ?([0-9]{{1,2}})(?![\w{ANY_DASH}/])\.?")
_SPACED_LEVEL = re.compile(r"(?:[:=] ?| \+?)([0-9]{1,2})(?= |\.?$)\.?")
_ITEM = re.compile(r"(?:\([^()]*\)|(?<=[0-9]),(?=[0-9]{3}(?![0-9]))|[^,;|\n])+")
_MONEY = re.compile(
    r"(?P<sign>-?) ?(?:(?P<before>[km]?)cr(?:edits?)?\.?|\$)? ?(?P<minus>-?)(?P<digits>[0-9][0-9,.'’ ]{0,24}?)"
    r" ?(?:(?P<after>[km]?) ?(?:cr(?:edits?)?\.?)?)"
)


class Character(Struct, frozen=True, kw_only=True):
    """`upp` is the six characteristics at full strength, and `wounds` the points lost from STR, DEX and END."""

    name: str
    upp: str
    wounds: tuple[int, int, int] = (0, 0, 0)
    dead: bool = False
    age: int | None = None
    terms: int | None = None
    career: str | None = None
    credits: int | None = None
    skills: dict[str, int] = {}
    gear: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def current(self) -> str:
        """STR, DEX and END after wounds, in extended hex."""
        full = (from_ehex(digit) or 0 for digit in self.upp)
        return "".join(to_ehex(max(value - lost, 0)) for value, lost in zip(full, self.wounds, strict=False))


def optional(read: Callable[[str], T], text: str, what: str, line: int, warnings: Warnings) -> T | None:
    """A value that a character can do without."""
    if not text.strip(DASHES + " "):
        return None
    try:
        return read(squeezed(text))
    except Unreadable as cause:
        warnings.add(line, f"{what} left out, because {cause}.")
        return None


def without_dagger(name: str) -> tuple[str, bool]:
    """The name, and whether it was marked as dead."""
    bare, marks = re.subn(rf"[{DAGGERS}]\ufe0f?|\((?:dead|deceased)\)", "", name, flags=re.IGNORECASE)
    return squeezed(bare), marks > 0


def whole_number(text: str) -> int:
    if not (found := re.fullmatch(r"\+?([0-9]{1,4})(?:[.,]0+)?", text)):
        raise Unreadable(f"{quote(text)} is not a whole number from 0 to 9999")
    return int(found[1])


def upp_from(text: str) -> str:
    """Six digits of extended hex. A seventh after a hyphen is psionic strength, which nothing here uses."""
    digits = re.sub(rf"[{ANY_DASH}]\w$", "", text.replace(" ", "")).upper()
    if len(digits) != len(STATS) or any(from_ehex(digit) is None for digit in digits):
        raise Unreadable(f"{quote(text)} is not a UPP, which is six digits of extended hex such as 7A8865")
    return digits


def upp_from_stats(values: Iterable[str]) -> str:
    """Each characteristic is a number or one digit of extended hex."""
    digits = []
    for stat, text in zip(STATS, values, strict=True):
        value = whole_number(text) if text[:1].isdigit() else from_ehex(text)
        if value is None or value > HIGHEST:
            raise Unreadable(f"{stat.upper()} is {quote(text)}, not a number from 0 to {HIGHEST}")
        digits.append(to_ehex(value))
    return "".join(digits)


def credits_from(text: str) -> int:
    """Cr41,000, 41.000, 41 000 credits, 41000.00 or MCr1.5."""
    found = _MONEY.fullmatch(re.sub(f"[{ANY_DASH}]", "-", text.lower()))
    digits = re.sub("['’ ]", "", found["digits"]) if found else ""
    scale = {"k": 1_000, "m": 1_000_000}.get(found["before"] or found["after"], 1) if found else 1
    # Credits are whole, so three digits after a point are thousands, unless the sum is in KCr or MCr.
    groups = r"[0-9]{1,3}(?:,[0-9]{3})+" + (r"|[0-9]{1,3}(?:\.[0-9]{3})+" if scale == 1 else "")
    parts = re.fullmatch(rf"({groups}|[0-9]+)(?:[.,]([0-9]+))?", digits)
    if not found or not parts:
        raise Unreadable(f"{quote(text)} is not a sum of money")
    amount = Decimal(f"{re.sub('[.,]', '', parts[1])}.{parts[2] or 0}") * scale
    if amount != int(amount) or amount >= 10**15:
        raise Unreadable(f"{quote(text)} is not a whole number of credits of at most 15 digits")
    return -int(amount) if found["sign"] or found["minus"] else int(amount)


def items_from(text: str) -> list[str]:
    """A list parted by commas, but not those in 8,000 or between brackets."""
    items = (squeezed(item) for item in _ITEM.findall(text))
    return [item for item in items if item.strip(DASHES + ".") and item.lower() != "none"]


def skills_from(text: str, spaced: bool = False) -> tuple[list[tuple[str, int]], list[str]]:
    """The skills in a list, and the words that are none. `spaced` also takes `Pilot 2` for `Pilot-2`."""
    skills, others = [], []
    for item in items_from(text):
        start = 0
        for level in (_SPACED_LEVEL if spaced and not _LEVEL.search(item) else _LEVEL).finditer(item):
            name = item[start : level.start()].strip()
            if any(letter.isalpha() for letter in name):
                skills.append((name, int(level[1])))
                start = level.end()
        if rest := item[start:].strip():
            others.append(rest)
    return skills, others


def add_skills(known: dict[str, int], skills: Iterable[tuple[str, int]], line: int, warnings: Warnings) -> None:
    for name, level in skills:
        if name in known:
            warnings.add(line, f"the skill {quote(name)} is given twice, and the higher level was kept.")
        known[name] = max(level, known.get(name, level))
