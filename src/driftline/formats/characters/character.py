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

STAT_WORDS = {
    "str": "str strength",
    "dex": "dex dexterity",
    "end": "end endurance",
    "int": "int intelligence intellect",
    "edu": "edu education",
    "soc": "soc social socialstanding socialstatus socstanding",
}
STATS = tuple(STAT_WORDS)
# Where gear is stowed that is still carried.
PACK = "backpack"
DAGGERS = "†‡✝✞✟"

_LEVEL = re.compile(rf" ?[{ANY_DASH}] ?([0-9]{{1,2}})(?![\w{ANY_DASH}/])\.?")
_SPACED_LEVEL = re.compile(r"(?: ?[:=/] ?| \+?| ?[(\[]\+?)([0-9]{1,2})[)\]]?(?= |\.?$)\.?")
# "Pilot-2 (small craft)", and "Gun Combat (slug 2, energy 1)".
_LATE_SPECIALITY = re.compile(rf"([ {ANY_DASH}][0-9]) ?(\([^()0-9]+\))")
_SPECIALITIES = re.compile(r"([^()0-9]+?) ?\(([^()0-9]+[0-9](?:[,;][^()0-9]+[0-9])*)\)\.?")
# A weapon's dice, as in "Autopistol 3D-3", or a remark in brackets.
_NOT_A_SKILL = re.compile(r"\b[0-9][dD]6?$|^\([^)]*$")
_ITEM = re.compile(r"(?:\([^()]*\)|(?<=[0-9]),(?=[0-9]{3}(?![0-9]))|[^,;|•·\n])+")
_MONEY = re.compile(
    r"(?:(?:cash|money|funds|savings) )?(?P<sign>-?) ?(?:(?:credits )?(?P<before>[km]?)cr(?:edits?)?\.?|\$)? ?"
    r"(?P<minus>-?)(?P<digits>[0-9][0-9,.'’ ]{0,24}?) ?(?:(?P<after>[km]?) ?(?:cr(?:edits?)?\.?)?)"
)


class Character(Struct, frozen=True, kw_only=True):
    """`upp` is the six characteristics at full strength, and `wounds` the points lost from STR, DEX and END.

    `stowed` says where each piece of `gear` is that is neither worn nor in hand.
    """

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
    stowed: dict[str, str] = {}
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
    """Six digits of extended hex, in halves, or six scores. A seventh is psionic strength, which nothing here uses."""
    parts = re.split(rf"[ ,.'/|{ANY_DASH}]+", text.strip().upper())
    if len(parts) == len(STATS):
        return upp_from_stats(parts)
    digits = "".join(parts[:-1] if len(parts[-1]) == 1 and len("".join(parts)) > len(STATS) else parts)
    if len(digits) != len(STATS) or any(from_ehex(digit) is None for digit in digits):
        raise Unreadable(f"{quote(text)} is not a UPP, which is six digits of extended hex such as 7A8865")
    return digits


def upp_from_stats(values: Iterable[str]) -> str:
    """Each characteristic is a number or one digit of extended hex, and may have its modifier after it."""
    digits = []
    for stat, text in zip(STATS, values, strict=True):
        if not text:
            raise Unreadable(f"{stat.upper()} is missing")
        score = re.sub(rf"(?i) ?[(\[][^()]*[)\]]$|(?: ?/ ?| |,? dm ?)[+{ANY_DASH}][0-9]$", "", squeezed(text))
        if pair := two_figures(text):
            score = str(max(pair))
        value = int(found[1]) if (found := re.fullmatch(r"\+?([0-9]{1,4})(?:[.,]0+)?", score)) else from_ehex(score)
        if value is None or value > HIGHEST:
            raise Unreadable(f"{stat.upper()} is {quote(text)}, not a number from 0 to {HIGHEST}")
        digits.append(to_ehex(value))
    return "".join(digits)


def two_figures(text: str) -> tuple[int, int] | None:
    """`5/7` or `+1 (9)`. The greater is the score, and the other its modifier or what wounds have left of it."""
    found = re.fullmatch(rf"[+{ANY_DASH}]?([0-9]{{1,2}}) ?(?:/ ?([0-9]{{1,2}})|\(([0-9]{{1,2}})\))", text.strip())
    return found and (int(found[1]), int(found[2] or found[3]))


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


def skills_from(text: str, labelled: bool = False) -> tuple[list[tuple[str, int]], list[str]]:
    """The skills in a list, and the words that are none. Unless it is `labelled`, `Deck 12` or `Had 2 sons` is none."""
    skills, others = [], []
    for item in items_from(_LATE_SPECIALITY.sub(r" \2\1", text)):
        if (several := _SPECIALITIES.fullmatch(item)) and not (inner := skills_from(several[2], labelled=True))[1]:
            skills += [(f"{several[1]} ({name})", level) for name, level in inner[0]]
            continue
        start, spaced = 0, labelled or re.fullmatch(r"(?:[^0-9]{2,40}[0-9][)\]]?)+\.?", item)
        levels = [*_LEVEL.finditer(item), *(_SPACED_LEVEL.finditer(item) if spaced else ())]
        for level in sorted(levels, key=re.Match.start):
            name = item[start : level.start()].strip().removeprefix("and ")
            if any(letter.isalpha() for letter in name) and not _NOT_A_SKILL.search(name):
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
