"""People exported from Foundry VTT's twodsix and mgt2e systems."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from driftline.core.errors import quote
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
from driftline.formats.foundry import actors_in, list_at, system_of, table_at, text_at, value_at
from driftline.formats.reading import Unreadable, Warnings

_STATS = ("strength", "dexterity", "endurance", "intelligence", "education", "socialStanding")
_PEOPLE = ("traveller", "npc", "character")
_GEAR = "equipment item weapon armor armour augment storage tool junk consumable component computer software hardware"
_NOT_GEAR = "trait spell psiability species career term associate contact role disease"
# mgt2e runs the words of a skill's name together.
_TWO_WORDS = re.compile(r"^(gun|heavy|vacc|small|capital|remote)(?=combat|weapons|suit|craft|ships|ops)")
_JACK = "Jack-of-all-Trades"
_UNTRAINED = -3


def read(text: str, start: int, source: str, warnings: Warnings) -> Iterator[Character]:
    for line, actor in actors_in(text, start, source, warnings):
        try:
            yield _character(actor, line, warnings)
        except Unreadable as cause:
            warnings.add(line, f"{quote(text_at(actor, 'name'))} skipped, because {cause}.")


def _character(actor: object, line: int, warnings: Warnings) -> Character:
    if (kind := text_at(actor, "type")).lower() not in _PEOPLE:
        raise Unreadable(f"its type is {quote(kind)}, not 'traveller'")
    system = system_of(actor)
    scores = value_at(system, "characteristics")
    stats = [value_at(scores, name) or value_at(scores, short) for name, short in zip(_STATS, STATS, strict=True)]
    upp = upp_from_stats(text_at(stat, "value") for stat in stats)
    name, marked = without_dagger(text_at(actor, "name"))
    if not name:
        warnings.add(line, f"the character with the UPP {upp} has no name.")

    def number(text: str, what: str) -> int | None:
        return optional(whole_number, text, what, line, warnings)

    first, second, third = (
        number(text_at(stat, "damage") or text_at(system, "damage", short, "value"), "a wound") or 0
        for stat, short in zip(stats, STATS[:3], strict=False)
    )
    gear, stowed, notes = _belongings(list_at(actor, "items"), line, warnings)
    pools = {pool: value_at(scores, pool) for pool in ("stamina", "lifeblood")}
    # An mgt2e NPC has only hits. Anyone else's are the sum of their wounds.
    if not (first or second or third):
        pools["hits"] = value_at(system, "hits")
    for pool, held in pools.items():
        if lost := number(text_at(held, "damage"), "a wound"):
            notes.append(f"Has lost {lost} {pool}.")
            warnings.add(line, f"{quote(name)} has lost {lost} {pool}, which is kept as a note and not as a wound.")
    # The text is in the table's locale, and may be rounded. Older actors have nothing else.
    cash = value_at(system, "financeValues", "cash")
    exact = f"{cash:.0f}" if isinstance(cash, int | float) and 0 < abs(cash) < 10**15 else ""
    written = text_at(system, "finances", "cash") or text_at(system, "finance", "cash")
    read = Character(
        name=name,
        upp=upp,
        wounds=(first, second, third),
        age=number(text_at(system, "age", "value") or text_at(system, "sophont", "age"), "age"),
        career=text_at(system, "sophont", "profession") or None,
        credits=optional(credits_from, exact or written, "credits", line, warnings),
        skills=_skills(actor, line, warnings),
        gear=tuple(gear),
        stowed=stowed,
        notes=tuple(notes),
    )
    statuses = [status for effect in list_at(actor, "effects") for status in list_at(effect, "statuses")]
    return replace(read, dead=marked or "dead" in statuses or read.current == "000")


def _skills(actor: object, line: int, warnings: Warnings) -> dict[str, int]:
    skills: dict[str, int] = {}
    levels, jack = list(_listed_skills(table_at(system_of(actor), "skills"))), 0
    for item in list_at(actor, "items"):
        name, level = text_at(item, "name"), text_at(system_of(item), "value")
        if text_at(item, "type").lower() != "skills" or not name:
            continue
        if value_at(item, "flags", "twodsix", "untrainedSkill") or name.lower() == "untrained":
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
        if value_at(skill, "trained"):
            name = text_at(skill, "label") or (_JACK if key == "jackofalltrades" else _spelt(key).title())
            yield name, text_at(skill, "value") or "0"
            for inner, speciality in table_at(skill, "specialities").items():
                if (level := text_at(speciality, "value")) not in ("", "0"):
                    yield f"{name} ({text_at(speciality, 'label') or _spelt(inner)})", level


def _spelt(key: str) -> str:
    return _TWO_WORDS.sub(r"\1 ", re.sub("(?<=[a-z])(?=[A-Z])", " ", text_at(key))).lower()


def _belongings(items: list[object], line: int, warnings: Warnings) -> tuple[list[str], dict[str, str], list[str]]:
    """Gear, where it is stowed, and notes."""
    gear, stowed, notes, in_use = [], {}, [], set()
    for item in items:
        name, kind = text_at(item, "name"), text_at(item, "type").lower()
        if not name:
            warnings.add(line, "an item with no name was left out.")
        elif kind in _NOT_GEAR.split():
            notes.append(name)
        elif kind != "skills":
            if kind not in _GEAR.split():
                warnings.add(line, f"{quote(name)} is of the unknown type {quote(kind)}, and was kept as gear.")
            quantity = text_at(system_of(item), "quantity").removesuffix(".0")
            gear.append(name if quantity in ("", "1") else f"{name} ×{quantity}")
            place = (text_at(system_of(item), "equipped") or text_at(system_of(item), "status")).lower()
            if place in ("", "equipped", "true"):
                in_use.add(gear[-1])
            else:
                stowed[gear[-1]] = {"false": PACK, "carried": PACK, "owned": "store"}.get(place, place)
    return gear, {name: place for name, place in stowed.items() if name not in in_use}, notes
