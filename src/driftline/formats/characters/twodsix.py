"""Actors exported from the twodsix system of Foundry VTT: one, a list, or a pack with one to a line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from driftline.core.errors import MalformedError, quote
from driftline.formats.characters.character import (
    Character,
    add_skills,
    credits_from,
    optional,
    upp_from_stats,
    whole_number,
    without_dagger,
)
from driftline.formats.reading import Unreadable, Warnings, composed, squeezed

_STATS = ("strength", "dexterity", "endurance", "intelligence", "education", "socialStanding")
_GEAR = ("equipment", "weapon", "armor", "augment", "storage", "tool", "junk", "consumable", "component", "computer")
_NOT_GEAR = ("trait", "spell", "psiability")
_OPENING = re.compile(r'^[^\S\n]*(?:\{\s*["}]|\[\s*[\[\]{])', re.MULTILINE)
_BETWEEN_ACTORS = re.compile(r"[\s,\[\]]*")


def find_start(text: str) -> int | None:
    """Where the JSON begins, or None if this is not JSON. An actor may have a title or a comment above it."""
    found = _OPENING.search(text)
    if found and (not text[: found.start()].strip() or re.search('(?i)"characteristics"', text)):
        return found.start()
    return None


def read(text: str, start: int, source: str, warnings: Warnings) -> Iterator[Character]:
    above = text[:start].split("\n")
    for line, words in enumerate(above, 1):
        if words.strip():
            warnings.add(line, f"skipped, because {quote(words.strip())} stands before the JSON.")
    for line, actor in _actors("\n" * (len(above) - 1) + text[start:], source):
        try:
            yield _character(actor, line, warnings)
        except Unreadable as cause:
            warnings.add(line, f"{quote(_text(actor, 'name'))} skipped, because {cause}.")


def _actors(text: str, source: str) -> Iterator[tuple[int, object]]:
    """Each actor with the line that it starts on, which decoding the whole list at once would lose."""
    decoder, line, start, end = json.JSONDecoder(), 1, 0, 0
    while (gap := _BETWEEN_ACTORS.match(text, end)) and gap.end() < len(text):
        line, start = line + text.count("\n", start, gap.end()), gap.end()
        try:
            actor, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise MalformedError(f"{source}: line {error.lineno}: this is not valid JSON: {error.msg}.") from None
        except (RecursionError, ValueError):
            raise MalformedError(f"{source}: line {line}: it is nested too deep, or a number is too long.") from None
        if not isinstance(actor, dict):
            raise MalformedError(f"{source}: line {line}: this is JSON, but not a twodsix actor.")
        yield line, actor
    if text.lstrip().startswith("[") and not text.rstrip().endswith("]"):
        raise MalformedError(f"{source}: this is not valid JSON: the list of actors is cut short.")


def _at(value: Any, *keys: str) -> Any:
    """The value under the keys, in any letter case, or None."""
    for key in keys:
        if not isinstance(value, dict):
            return None
        if key not in value:
            key = next((other for other in value if other.lower() == key.lower()), key)
        value = value.get(key)
    return value


def _text(value: object, *keys: str) -> str:
    found = _at(value, *keys)
    # A lone surrogate is valid in JSON, but cannot be saved or printed.
    return "" if found is None else composed(squeezed(str(found))).encode(errors="replace").decode()


def _system(holder: object) -> object:
    # Foundry called it `data` before its version 10.
    return _at(holder, "system") or _at(holder, "data")


def _list(holder: object, key: str) -> list[object]:
    found = _at(holder, key)
    return found if isinstance(found, list) else []


def _character(actor: object, line: int, warnings: Warnings) -> Character:
    if (kind := _text(actor, "type")).lower() != "traveller":
        raise Unreadable(f"its key 'type' is {quote(kind)}, not 'traveller'")
    system = _system(actor)
    stats = [_at(system, "characteristics", stat) for stat in _STATS]
    for name, stat in zip(_STATS, stats, strict=True):
        if not _text(stat, "value"):
            raise Unreadable(f"it has no key 'system.characteristics.{name}.value'")
    upp = upp_from_stats(_text(stat, "value") for stat in stats)
    lost = [optional(whole_number, _text(stat, "damage"), "a wound", line, warnings) or 0 for stat in stats[:3]]
    name, marked = without_dagger(_text(actor, "name"))
    if not name:
        warnings.add(line, f"the character with the UPP {upp} has no name.")
    wounded = Character(name=name, upp=upp, wounds=(lost[0], lost[1], lost[2]))
    skills, gear, notes = _items(_list(actor, "items"), line, warnings)
    statuses = [status for effect in _list(actor, "effects") for status in _list(effect, "statuses")]
    return Character(
        name=name,
        upp=upp,
        wounds=wounded.wounds,
        dead=marked or "dead" in statuses or wounded.current == "000",
        age=optional(whole_number, _text(system, "age", "value"), "age", line, warnings),
        credits=optional(credits_from, _text(system, "finances", "cash"), "credits", line, warnings),
        skills=skills,
        gear=tuple(gear),
        notes=tuple(notes),
    )


def _items(items: list[object], line: int, warnings: Warnings) -> tuple[dict[str, int], list[str], list[str]]:
    """Skills, gear and notes."""
    skills: dict[str, int] = {}
    gear, notes = [], []
    for item in items:
        name, kind = _text(item, "name"), _text(item, "type").lower()
        if not name:
            warnings.add(line, "an item with no name was left out.")
        elif kind == "skills":
            level = _text(_system(item), "value")
            # A sheet lists the skills that its owner lacks at -3.
            if name.lower() != "untrained" and not level.startswith("-"):
                known = optional(whole_number, level or "?", f"the skill {quote(name)}", line, warnings)
                add_skills(skills, [] if known is None else [(name, known)], line, warnings)
        elif kind in _NOT_GEAR:
            notes.append(name)
        else:
            if kind not in _GEAR:
                warnings.add(line, f"{quote(name)} is of the unknown type {quote(kind)}, and was kept as gear.")
            quantity = _text(_system(item), "quantity").removesuffix(".0")
            gear.append(name if quantity in ("", "1") else f"{name} ×{quantity}")
    return skills, gear, notes
