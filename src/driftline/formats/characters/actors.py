"""Actors exported from Foundry VTT's twodsix and mgt2e systems: one, a list, or a pack with one to a line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from driftline.core.errors import MalformedError, quote
from driftline.formats.characters.character import (
    PACK,
    STATS,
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
_PEOPLE = ("traveller", "npc", "character")
_GEAR = "equipment item weapon armor armour augment storage tool junk consumable component computer software hardware"
_NOT_GEAR = "trait spell psiability species career term associate contact role disease"
# mgt2e runs the words of a skill's name together.
_TWO_WORDS = re.compile(r"^(gun|heavy|vacc|small|capital|remote)(?=combat|weapons|suit|craft|ships|ops)")
_JACK = "Jack-of-all-Trades"
_UNTRAINED = -3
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
            raise MalformedError(f"{source}: line {line}: this is JSON, but not a Foundry actor.")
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


def _table(holder: object, key: str) -> dict[str, object]:
    found = _at(holder, key)
    return found if isinstance(found, dict) else {}


def _character(actor: object, line: int, warnings: Warnings) -> Character:
    if (kind := _text(actor, "type")).lower() not in _PEOPLE:
        raise Unreadable(f"its type is {quote(kind)}, not 'traveller'")
    system = _system(actor)
    scores = _at(system, "characteristics")
    stats = [_at(scores, name) or _at(scores, short) for name, short in zip(_STATS, STATS, strict=True)]
    upp = upp_from_stats(_text(stat, "value") for stat in stats)
    name, marked = without_dagger(_text(actor, "name"))
    if not name:
        warnings.add(line, f"the character with the UPP {upp} has no name.")

    def number(text: str, what: str) -> int | None:
        return optional(whole_number, text, what, line, warnings)

    first, second, third = (
        number(_text(stat, "damage") or _text(system, "damage", short, "value"), "a wound") or 0
        for stat, short in zip(stats, STATS[:3], strict=False)
    )
    gear, stowed, notes = _belongings(_list(actor, "items"), line, warnings)
    for pool in ("stamina", "lifeblood"):
        if lost := number(_text(scores, pool, "damage"), "a wound"):
            notes.append(f"Has lost {lost} {pool}.")
            warnings.add(line, f"{quote(name)} has lost {lost} {pool}, which is kept as a note and not as a wound.")
    # The text is in the table's locale, and may be rounded. Older actors have nothing else.
    cash = _at(system, "financeValues", "cash")
    exact = f"{cash:.0f}" if isinstance(cash, int | float) and 0 < abs(cash) < 10**15 else ""
    written = _text(system, "finances", "cash") or _text(system, "finance", "cash")
    read = Character(
        name=name,
        upp=upp,
        wounds=(first, second, third),
        age=number(_text(system, "age", "value") or _text(system, "sophont", "age"), "age"),
        career=_text(system, "sophont", "profession") or None,
        credits=optional(credits_from, exact or written, "credits", line, warnings),
        skills=_skills(actor, line, warnings),
        gear=tuple(gear),
        stowed=stowed,
        notes=tuple(notes),
    )
    statuses = [status for effect in _list(actor, "effects") for status in _list(effect, "statuses")]
    return replace(read, dead=marked or "dead" in statuses or read.current == "000")


def _skills(actor: object, line: int, warnings: Warnings) -> dict[str, int]:
    skills: dict[str, int] = {}
    levels, jack = list(_listed_skills(_table(_system(actor), "skills"))), 0
    for item in _list(actor, "items"):
        name, level = _text(item, "name"), _text(_system(item), "value")
        if _text(item, "type").lower() != "skills" or not name:
            continue
        if _at(item, "flags", "twodsix", "untrainedSkill") or name.lower() == "untrained":
            jack = int(level) - _UNTRAINED if re.fullmatch("-?[0-9]", level) else 0
        # A sheet lists the skills that its owner lacks at -3.
        elif not level.startswith("-"):
            levels.append((name, level))
    for name, level in levels:
        known = optional(whole_number, level or "?", f"the skill {quote(name)}", line, warnings)
        add_skills(skills, [] if known is None else [(name, known)], line, warnings)
    return skills | {_JACK: max(jack, skills.get(_JACK, 0))} if jack > 0 else skills


def _listed_skills(skills: dict[str, object]) -> Iterator[tuple[str, str]]:
    """mgt2e lists every skill by its id, with its specialities inside it."""
    for key, skill in skills.items():
        if _at(skill, "trained"):
            name = _text(skill, "label") or (_JACK if key == "jackofalltrades" else _spelt(key).title())
            yield name, _text(skill, "value") or "0"
            for inner, speciality in _table(skill, "specialities").items():
                if (level := _text(speciality, "value")) not in ("", "0"):
                    yield f"{name} ({_text(speciality, 'label') or _spelt(inner)})", level


def _spelt(key: str) -> str:
    return _TWO_WORDS.sub(r"\1 ", re.sub("(?<=[a-z])(?=[A-Z])", " ", _text(key))).lower()


def _belongings(items: list[object], line: int, warnings: Warnings) -> tuple[list[str], dict[str, str], list[str]]:
    """Gear, where it is stowed, and notes."""
    gear, stowed, notes, in_use = [], {}, [], set()
    for item in items:
        name, kind = _text(item, "name"), _text(item, "type").lower()
        if not name:
            warnings.add(line, "an item with no name was left out.")
        elif kind in _NOT_GEAR.split():
            notes.append(name)
        elif kind != "skills":
            if kind not in _GEAR.split():
                warnings.add(line, f"{quote(name)} is of the unknown type {quote(kind)}, and was kept as gear.")
            quantity = _text(_system(item), "quantity").removesuffix(".0")
            gear.append(name if quantity in ("", "1") else f"{name} ×{quantity}")
            place = (_text(_system(item), "equipped") or _text(_system(item), "status")).lower()
            if place in ("", "equipped", "true"):
                in_use.add(gear[-1])
            else:
                stowed[gear[-1]] = {"false": PACK, "carried": PACK, "owned": "store"}.get(place, place)
    return gear, {name: place for name, place in stowed.items() if name not in in_use}, notes
