"""Characters from a spreadsheet: a row each, under a header with a UPP or the six characteristics."""

import re
from collections.abc import Iterator, Sequence

from driftline.core.ehex import from_ehex
from driftline.core.errors import quote
from driftline.formats.characters.character import (
    DAGGERS,
    STATS,
    Character,
    add_skills,
    credits_from,
    items_from,
    optional,
    skills_from,
    upp_from,
    upp_from_stats,
    whole_number,
    without_dagger,
)
from driftline.formats.reading import Unreadable, Warnings, by_heading, delimiter_of, heading_key, row_at, squeezed

_FIELDS = by_heading(
    {
        "name": "name character charactername fullname pc npc traveller",
        "upp": "upp stats characteristics",
        "str": "str strength",
        "dex": "dex dexterity",
        "end": "end endurance",
        "int": "int intelligence intellect",
        "edu": "edu education",
        "soc": "soc social socialstanding",
        "current": "current currentstats currentupp",
        "age": "age ageyears",
        "terms": "terms",
        "career": "career service",
        "credits": "credits cr cash money funds creditscr cashcr",
        "skills": "skills skill",
        "gear": "gear equipment benefits possessions inventory items weapon weapons armor armour",
        "dead": "dead deceased",
        "alive": "alive",
        "status": "status",
        "notes": "notes note comments",
    }
)
_LISTS = ("skills", "gear", "notes")
_YES = ("yes", "y", "true", "1", "x")
_NO = ("no", "n", "false", "0")
_MAY_BE_HEADER = re.compile("upp|str|stats|characteristics", re.IGNORECASE)


def _field(heading: str) -> str:
    # "Skill 1" and "Skill 2" are one list.
    key = heading_key(heading)
    return _FIELDS.get(key) or next((name for name in _LISTS if _FIELDS.get(key.rstrip("0123456789")) == name), "")


def _is_header(headings: list[str]) -> bool:
    fields = set(map(_field, headings))
    return ("upp" in fields and len(fields - {""}) > 1) or set(STATS) <= fields


def find_header(lines: Sequence[str]) -> tuple[int, str] | None:
    """The header's index and its delimiter."""
    for index, text in enumerate(lines):
        if _MAY_BE_HEADER.search(text) and (delimiter := delimiter_of(text, _is_header)):
            return index, delimiter
    return None


def read(lines: Sequence[str], start: int, delimiter: str, warnings: Warnings) -> Iterator[Character]:
    headings, height = row_at(lines, start, delimiter)
    fields = _fields(headings, start + 1, warnings)
    index = start + height
    while index < len(lines):
        cells, height = row_at(lines, index, delimiter)
        line, index = index + 1, index + height
        if cells == headings or cells[0].startswith("# ") or not any(cell.strip("-:") for cell in cells):
            continue
        if any(cells[len(headings) :]):
            extra = ", ".join(filter(None, cells[len(headings) :]))
            warnings.add(line, f"{quote(extra)} is under no heading, and was left out. Is a comma outside quotes?")
        row: dict[str, str] = {}
        for field, heading, cell in zip(fields, headings, cells, strict=False):
            if cell:
                key, value = (field, cell) if field else ("notes", f"{heading}: {squeezed(cell)}".lstrip(": "))
                row[key] = f"{row[key]}\n{value}" if key in row else value
        try:
            yield _character(row, line, warnings)
        except Unreadable as cause:
            warnings.add(line, f"skipped, because {cause}.")


def _fields(headings: Sequence[str], line: int, warnings: Warnings) -> list[str]:
    fields: list[str] = []
    for heading in headings:
        field = _field(heading)
        fields.append("" if field in fields and field not in _LISTS else field)
        if heading and not fields[-1]:
            warnings.add(line, f"column {quote(heading)} was kept in the notes, as Driftline has no other use for it.")
    return fields


def _character(row: dict[str, str], line: int, warnings: Warnings) -> Character:
    upp = _upp(row, line, warnings)
    name, marked = without_dagger(row.get("name", ""))
    if not name:
        warnings.add(line, f"the character with the UPP {upp} has no name.")
    skills: dict[str, int] = {}
    found, others = skills_from(row.get("skills", ""), spaced=True)
    add_skills(skills, found, line, warnings)
    for other in others:
        warnings.add(line, f"the skill {quote(other)} has no level, and was kept as a note.")
    wounds = optional(lambda text: _wounds(upp, text), row.get("current", ""), "wounds", line, warnings)
    return Character(
        name=name,
        upp=upp,
        wounds=wounds or (0, 0, 0),
        dead=_is_dead(row, line, warnings) or marked,
        age=optional(whole_number, row.get("age", ""), "age", line, warnings),
        terms=optional(whole_number, row.get("terms", ""), "terms", line, warnings),
        career=row.get("career"),
        credits=optional(credits_from, row.get("credits", ""), "credits", line, warnings),
        skills=skills,
        gear=tuple(items_from(row.get("gear", ""))),
        notes=(*row.get("notes", "").splitlines(), *others),
    )


def _upp(row: dict[str, str], line: int, warnings: Warnings) -> str:
    stats = [row.get(stat, "") for stat in STATS]
    if "upp" not in row:
        if not any(stats):
            raise Unreadable(f"{quote(next(iter(row.values()), ''))} has no UPP")
        return upp_from_stats(stats)
    if re.fullmatch(r"[0-9][.,][0-9]+E\+[0-9]+", row["upp"], re.IGNORECASE):
        if all(stats):
            return upp_from_stats(stats)
        raise Unreadable(f"the spreadsheet turned its UPP into the number {row['upp']}: format that column as text")
    # A spreadsheet that takes 777777 for a number may write it 777,777.
    upp = upp_from(re.sub(r"^([0-9]{3})[,.']?([0-9]{3})$", r"\1\2", row["upp"]))
    if all(stats) and optional(lambda _: upp_from_stats(stats), upp, "characteristics", line, warnings) not in (
        upp,
        None,
    ):
        warnings.add(line, f"the six characteristics differ from the UPP, and {upp} was kept.")
    return upp


def _wounds(upp: str, current: str) -> tuple[int, int, int]:
    digits = current.zfill(3)[:3]
    values = zip(map(from_ehex, upp), map(from_ehex, digits), strict=False)
    lost = [full - now for full, now in values if full is not None and now is not None and now <= full]
    if len(lost) < 3 or len(current) not in (1, 2, 3, 6):
        raise Unreadable(f"{quote(current)} is not STR, DEX and END at or below {upp[:3]}")
    return lost[0], lost[1], lost[2]


def _is_dead(row: dict[str, str], line: int, warnings: Warnings) -> bool:
    for field, dead_words, living_words in (("dead", _YES, _NO), ("alive", _NO, _YES), ("status", (), ())):
        word = row.get(field, "").lower()
        if word in (*dead_words, "dead", "deceased", *DAGGERS):
            return True
        if word not in (*living_words, "alive", "active", "ok", "", "-"):
            warnings.add(line, f"{quote(row[field])} does not say dead or alive, and was read as alive.")
    return False
