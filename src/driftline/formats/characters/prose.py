"""Characters as text: each is a block of lines around one UPP."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from driftline.core.errors import quote
from driftline.formats.characters.character import (
    STATS,
    Character,
    add_skills,
    credits_from,
    items_from,
    optional,
    skills_from,
    upp_from,
    upp_from_stats,
    without_dagger,
)
from driftline.formats.reading import ANY_DASH, DASHES, Unreadable, Warnings, by_heading, heading_key, squeezed

_LABELS = by_heading(
    {
        "name": "name character",
        "skills": "skills skill",
        "gear": "benefits gear equipment possessions weapons weapon armor armour items inventory",
        "career": "career service",
        "notes": "notes note homeworld rank title sex gender species race description background ship",
    }
)
_LABEL = re.compile(r"([A-Za-z ]{1,16}):(.*)")
_DIVIDER = re.compile(rf"[{ANY_DASH}=_*~#+ ]{{3,}}")
_SUM = r"-?[0-9](?:[0-9,.'’]{0,24}[0-9])?"
_MONEY = re.compile(
    rf"\b(?:(?:cash|credits|money|funds|savings):? ?(?:[km]?cr\.? ?)?|[km]?cr[.:]? ?){_SUM}(?![\w/]|[,.][0-9])"
    rf"|\${_SUM}|(?<![\w,.]){_SUM} ?(?:[km]?cr|credits)\b(?![.:]? ?-?[0-9]{{3}}|[.:]?-?[0-9]|: | [0-9]+(?:$|,))",
    re.IGNORECASE,
)
_AGE = re.compile(r"\baged?:? ?([0-9]{1,4})\b|\b([0-9]{1,3}) (?:years|yrs)(?: old)?\b", re.IGNORECASE)
_TERMS = re.compile(r"\b([0-9]{1,2}) terms?\b|\bterms: ?([0-9]{1,2})\b", re.IGNORECASE)
_SIX_STATS = re.compile(
    r"[ ,;]+".join(rf"\b{stat}[a-z]*:? ?([0-9]{{1,2}}|[A-Z]\b)(?: ?\([^()]{{1,3}}\))?" for stat in STATS), re.IGNORECASE
)
_LABELLED_UPP = re.compile(r"\bUPP\b:? ?([^ ,;)]+)", re.IGNORECASE)
_WORD = re.compile(rf"(?<![\w/{ANY_DASH}])([0-9A-Za-z]{{5,7}})(?:[{ANY_DASH}]\w)?(?![\w/{ANY_DASH}])")
_EDGES = f" ,;:|*#•{DASHES}"


@dataclass
class _Line:
    """What one line says. `lead` is the text before its UPP, and `rest` whatever else was not understood."""

    number: int
    text: str
    label: str = ""
    lead: str = ""
    rest: str = ""
    upp: str = ""
    fault: str = ""
    age: int | None = None
    terms: int | None = None
    money: list[str] = field(default_factory=list)

    @property
    def is_head(self) -> bool:
        return bool(self.upp or self.fault)

    @property
    def may_be_name(self) -> bool:
        plain = not self.label and self.terms is None and ":" not in self.rest and not skills_from(self.rest)[0]
        return self.label == "name" or (plain and bool(self.rest))


def read(lines: Sequence[str], warnings: Warnings) -> Iterator[Character]:
    for part in _parts(lines):
        for block in _blocks(part):
            head = next((line for line in block if line.is_head), None)
            if head and head.upp:
                yield _character(block, head, warnings)
                continue
            for line in block:
                cause = line.fault or f"{quote(line.text)} belongs to no character with a UPP"
                warnings.add(line.number, f"skipped, because {cause}.")


def _parts(lines: Sequence[str]) -> Iterator[list[_Line]]:
    """The lines between dividers. A list that ends in a comma, or a bare label, runs on to the next line."""
    part: list[_Line] = []
    for number, text in enumerate(map(squeezed, lines), 1):
        if _DIVIDER.fullmatch(text):
            # Under a lone name it is an underline.
            if not (len(part) == 1 and part[0].number == number - 1 and not part[0].is_head):
                yield part
                part = []
        elif text.strip(_EDGES):
            line = _line(number, text.replace("**", ""))
            if part and part[-1].number == number - 1 and not line.label and not line.is_head:
                above = part[-1]
                if above.label and (above.text[-1] in ",:" or text[0] in "-*•"):
                    line = _Line(number, text, above.label, rest=text.strip(_EDGES))
            part.append(line)
    yield part


def _line(number: int, text: str) -> _Line:
    line = _Line(number, text)
    if (labelled := _LABEL.match(text)) and heading_key(labelled[1]) in _LABELS:
        line.label, text = _LABELS[heading_key(labelled[1])], labelled[2]
        if line.label in ("skills", "gear", "notes"):
            line.rest = text
            return line
    line.age, text = _take_number(_AGE, text)
    line.terms, text = _take_number(_TERMS, text)
    line.money, text = _MONEY.findall(text), _MONEY.sub(",", text)
    found = _SIX_STATS.search(text) or _LABELLED_UPP.search(text) or _bare_upp(text, line.age is not None)
    if found:
        line.lead, text = _trimmed(text[: found.start()]), text[found.end() :]
        try:
            line.upp = upp_from_stats(found.groups()) if found.re is _SIX_STATS else upp_from(found[1])
        except Unreadable as cause:
            line.fault = str(cause)
    line.rest = _trimmed(text)
    return line


def _take_number(pattern: re.Pattern[str], text: str) -> tuple[int | None, str]:
    found = pattern.search(text)
    return (int(found[1] or found[2]), f"{text[: found.start()]},{text[found.end() :]}") if found else (None, text)


def _trimmed(text: str) -> str:
    """Without the punctuation that stood around what was taken out."""
    return squeezed(re.sub(r"[(\[][ ,;]*(?:[)\]]|$)|^[ ,;]*[)\]]", " ", text)).strip(_EDGES)


def _bare_upp(text: str, has_age: bool) -> re.Match[str] | None:
    """The word that is a UPP, or failing that one that was meant to be."""
    words = [word for word in _WORD.finditer(text) if _could_be_upp(word[1])]
    # A round number is money, unless the line is plainly a character's first.
    whole = [word for word in words if len(word[1]) == len(STATS)]
    unround = [word for word in whole if not re.fullmatch("[0-9]+00", word[1])]
    mistyped = [word for word in words if not word[1].endswith("00") and sum(map(str.isdigit, word[1])) > 2]
    return next(iter(unround or (whole if has_age else []) or mistyped), None)


def _could_be_upp(word: str) -> bool:
    """Not a name such as Decade, nor a word with a number on it such as Blade2."""
    beyond_f = len(re.findall("[G-Zg-z]", word))
    if word.isalpha():
        return word.isupper() and not beyond_f
    return not beyond_f or (beyond_f <= 2 and not re.match("[A-Za-z]{4}|[A-Z][a-z]{2}", word))


def _blocks(part: list[_Line]) -> Iterator[list[_Line]]:
    starts, previous = {0}, -1
    for index, line in enumerate(part):
        if line.is_head:
            starts.add(index if line.lead else _name_above(part, index, previous))
            previous = index
    ordered = sorted(starts)
    for start, end in zip(ordered, [*ordered[1:], len(part)], strict=True):
        # A second age begins somebody whose UPP is missing, and whose skills must not join the one above.
        ages = [index for index in range(start, end) if part[index].age is not None]
        cut = ages[1] if len(ages) > 1 else end
        yield part[start:cut]
        yield part[cut:end]


def _name_above(part: list[_Line], head: int, previous_head: int) -> int:
    above = range(head - 1, previous_head, -1)
    if (named := next((index for index in above if part[index].label == "name"), None)) is not None:
        return named
    for index in above:
        if part[index].may_be_name:
            return index
        if part[index].rest and part[index].terms is None:
            break
    return head


def _character(block: list[_Line], head: _Line, warnings: Warnings) -> Character:
    name, dead = without_dagger(_take_name(block, head))
    if not name:
        warnings.add(head.number, f"the character with the UPP {head.upp} has no name.")
    skills: dict[str, int] = {}
    gear, notes, career = [], [], None
    for line in block:
        if line.label == "notes":
            notes.append(line.text)
        elif line.label == "gear":
            items = items_from(line.rest)
            line.money += [item for item in items if _MONEY.fullmatch(item)]
            gear += [item for item in items if not _MONEY.fullmatch(item)]
        else:
            rest, marked = without_dagger(re.sub(r"(?i)\bskills:", ",", line.rest))
            dead = dead or marked
            found, others = skills_from(rest, spaced=line.label == "skills")
            add_skills(skills, found, line.number, warnings)
            if others and career is None and (line.label == "career" or line.terms is not None):
                career = others.pop(0)
            if others:
                notes.append(", ".join(others))
                warnings.add(line.number, f"{quote(notes[-1])} was not understood, and was kept as a note.")
    return Character(
        name=name,
        upp=head.upp,
        dead=dead,
        age=next((line.age for line in block if line.age is not None), None),
        terms=next((line.terms for line in block if line.terms is not None), None),
        career=career,
        credits=_credits(block, warnings),
        skills=skills,
        gear=tuple(gear),
        notes=tuple(notes),
    )


def _take_name(block: list[_Line], head: _Line) -> str:
    """It stands before the UPP, on a line above it, or after it."""
    if without_dagger(head.lead)[0]:
        return head.lead
    line = next((line for line in block if line.label == "name"), block[0])
    if not line.may_be_name:
        return head.lead
    name, line.rest = line.rest, ""
    return f"{head.lead} {name}"


def _credits(block: list[_Line], warnings: Warnings) -> int | None:
    sums = [
        (line.number, re.sub(r"(?i)^(cash|credits|money|funds|savings)|:", "", text))
        for line in block
        for text in line.money
    ]
    for number, text in sums[1:]:
        warnings.add(number, f"{quote(text.strip())} is a second sum of money, and was left out.")
    return optional(credits_from, sums[0][1], "credits", sums[0][0], warnings) if sums else None
