"""A block's fields as a character."""

import re
from collections import defaultdict
from collections.abc import Callable

from driftline.core.ehex import from_ehex
from driftline.core.errors import quote
from driftline.formats.characters.blocks import Line, describes
from driftline.formats.characters.character import (
    DAGGERS,
    STATS,
    Character,
    T,
    add_skills,
    credits_from,
    items_from,
    optional,
    skills_from,
    two_figures,
    upp_from,
    upp_from_stats,
    whole_number,
    without_dagger,
)
from driftline.formats.characters.fields import MONEY
from driftline.formats.reading import ANY_DASH, Unreadable, Warnings

_YES = ("yes", "y", "true", "1", "x")
_NO = ("no", "n", "false", "0")
_BIGGEST_MODIFIER = 3
_BELOW_ZERO = re.compile(rf"[ :][{ANY_DASH}][1-3]$")
_WITH_NO_DASH = re.compile(r"[a-z):] \+?[0-9](?:[,;]|$)")


def character_from(block: list[Line], warnings: Warnings) -> Character | None:
    cause, at = "", next((line for line in block if line.scores), None)
    if at:
        try:
            return _Sheet(block, at.number, warnings).character()
        except Unreadable as fault:
            cause = str(fault)
    for line in block:
        stray = f"{quote(line.text)} {'has no' if line.in_table else 'belongs to no character with a'} UPP"
        warnings.add(line.number, f"skipped, because {cause if line is at else stray}.")
    return None


class _Sheet:
    def __init__(self, block: list[Line], line: int, warnings: Warnings) -> None:
        self.block, self.line, self.warnings = block, line, warnings
        # Each label's values, with their lines.
        self.said: dict[str, list[tuple[int, str]]] = defaultdict(list)
        self.skills: dict[str, int] = {}
        self.dead = False
        for each in block:
            for label, value in each.fields:
                self.said[label].append((each.number, value))

    def character(self) -> Character:
        upp = self._upp()
        name = self._read_text()
        if not name:
            self.warnings.add(self.line, f"the character with the UPP {upp} has no name.")
        self._read_skills()
        gear = []
        for line, text in self.said["gear"]:
            for item in items_from(text):
                if MONEY.fullmatch(item):
                    self.said["credits"].append((line, item))
                else:
                    gear.append(item)
        return Character(
            name=name,
            upp=upp,
            wounds=self._one("current", "wounds", lambda text: _wounds(upp, text)) or (0, 0, 0),
            dead=self._is_dead(),
            age=self._one("age" if self.said["age"] else "years", "age", whole_number),
            terms=self._terms(),
            career=", ".join(career for _, career in sorted(self.said["career"], key=lambda said: said[0])) or None,
            credits=self._one("credits", "credits", credits_from),
            skills=self.skills,
            gear=tuple(gear),
            notes=tuple(note for _, notes in self.said["notes"] for note in notes.splitlines()),
        )

    def _read_skills(self) -> None:
        # Beside "Pilot 2", the dash of "Admin -3" is a minus.
        signed = any(_WITH_NO_DASH.search(text) for _, text in self.said["skills"])
        for line, text in self.said["skills"]:
            lacked = [item for item in items_from(text) if signed and _BELOW_ZERO.search(item)]
            if lacked:
                self.warnings.once(line, "a skill below 0 was read as untrained, and left out.")
                text = ", ".join(item for item in items_from(text) if item not in lacked)
            found, others = skills_from(text, labelled=True)
            add_skills(self.skills, found, line, self.warnings)
            for other in others:
                self._note(line, other, f"the skill {quote(other)} has no level")

    def _check_second_figures(self, stats: list[str]) -> None:
        for stat, text in zip(STATS, stats, strict=True):
            pair = two_figures(text)
            if pair and min(pair) < max(pair) and ("/" in text or min(pair) > _BIGGEST_MODIFIER):
                what = f"{stat.upper()} is {quote(text)}, and was read as {max(pair)}"
                self.warnings.add(self.said[stat][0][0], f"{what}. Give any wounds as Current.")
        beside = [line.fields[-1].value for line in self.block if len(line.scores) == 1 and line.has("text")]
        if len(beside) == len(STATS) and all(words[0].isdigit() for words in beside):
            cause = "only the first column of characteristics was read"
            self.warnings.add(self.line, f"{cause}. In a spreadsheet, give each character a row.")

    def _one(self, label: str, what: str, read: Callable[[str], T]) -> T | None:
        values = [(line, text, optional(read, text, what, line, self.warnings)) for line, text in self.said[label]]
        for line, text, value in values[1:]:
            if value not in (None, values[0][2]):
                self.warnings.add(line, f"{quote(text)} gives the {what} a second time, and was left out.")
        return values[0][2] if values else None

    def _note(self, line: int, text: str, cause: str) -> None:
        self.said["notes"].append((line, text))
        self.warnings.add(line, f"{cause}, and was kept as a note.")

    def _upp(self) -> str:
        stats = [self.said[stat][0][1] if self.said[stat] else "" for stat in STATS]
        self._check_second_figures(stats)
        if not self.said["upp"]:
            return upp_from_stats(stats)
        written = self.said["upp"][0][1]
        if re.fullmatch(r"[0-9][.,][0-9]+E\+[0-9]+", written, re.IGNORECASE):
            if all(stats):
                return upp_from_stats(stats)
            raise Unreadable(f"the spreadsheet turned its UPP into the number {written}: format that column as text")
        upp = upp_from(written)
        spelt = optional(lambda _: upp_from_stats(stats), upp * all(stats), "characteristics", self.line, self.warnings)
        if spelt not in (None, upp):
            self.warnings.add(self.line, f"the six characteristics differ from the UPP, and {upp} was kept.")
        return upp

    def _read_text(self) -> str:
        """What had no label is the name, skills, a career beside its terms, or else a note. Gives the name."""
        name, self.dead = without_dagger(self.said["name"][0][1] if self.said["name"] else "")
        for line in self.block:
            for index, (label, text) in enumerate(line.fields):
                if label != "text":
                    continue
                words, marked = without_dagger(text)
                self.dead |= marked
                skills, others = skills_from(words)
                beside = {field.label for field in line.fields[max(index - 1, 0) : index + 2]}
                if not name and not self.said["name"] and (line.naming or not (skills or "served" in beside)):
                    name = words
                    continue
                add_skills(self.skills, skills, line.number, self.warnings)
                if (rest := ", ".join(others)) and "served" in beside:
                    self.said["career"].append((line.number, re.sub(r"^(?:and|then|in the|in|as an?) ", "", rest)))
                elif describes(rest):
                    self.said["notes"].append((line.number, rest))
                elif rest:
                    self._note(line.number, rest if skills else words, f"{quote(rest)} was not understood")
        return name

    def _terms(self) -> int | None:
        served = [int(terms) for _, terms in self.said["served"]]
        if self.said["terms"] or not served:
            return self._one("terms", "terms", whole_number)
        # The total may stand with its parts: "5 terms: Navy (2 terms), Army (3 terms)".
        totalled = len(served) > 2 and 2 * served[0] == sum(served) and len(self.said["career"]) < len(served)
        return served[0] if totalled else sum(served)

    def _is_dead(self) -> bool:
        for label, dead_words, living_words in (("dead", _YES, _NO), ("alive", _NO, _YES), ("status", (), ())):
            for line, word in self.said[label]:
                if word.lower() in (*dead_words, "dead", "deceased", *DAGGERS):
                    return True
                if word.lower() not in (*living_words, "alive", "active", "ok", "-"):
                    self.warnings.add(line, f"{quote(word)} does not say dead or alive, and was read as alive.")
        return self.dead


def _wounds(upp: str, current: str) -> tuple[int, int, int]:
    digits = current.zfill(3)[:3]
    values = zip(map(from_ehex, upp), map(from_ehex, digits), strict=False)
    lost = [full - now for full, now in values if full is not None and now is not None and now <= full]
    if len(lost) < 3 or len(current) not in (1, 2, 3, 6):
        raise Unreadable(f"{quote(current)} is not STR, DEX and END at or below {upp[:3]}")
    return lost[0], lost[1], lost[2]
