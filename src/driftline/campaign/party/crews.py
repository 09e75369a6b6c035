"""Who stands at which station, and with what skill."""

import re
from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from driftline.campaign.state.model import Character, Vessel
from driftline.campaign.state.tables import CampaignRules
from driftline.core.errors import DriftlineError, fold
from driftline.intercept.rules.design import Card, Crew
from driftline.intercept.rules.terms import Mount
from driftline.personal.classic.wounds import Wounds
from driftline.personal.micro.arms import BARE_HANDS, weapon_named
from driftline.personal.micro.characters import intercept_skill
from driftline.personal.micro.rules import MicroRules

_HIGHEST_SKILL = 12
_REPAIR = ("engineer", "mechanical", "electronic")
_GUNS, _MELEE = ("gun-combat",), ("blade-combat", "melee")


def _mounts(ship: Vessel) -> list[Mount]:
    return list(dict.fromkeys(weapon.mount for weapon in ship.card.design.weapons))


def stations_of(ship: Vessel) -> list[str]:
    """In the order in which a crew fills them."""
    guns = [f"{mount}-gunner" for mount in _mounts(ship)]
    return ["pilot", *guns[:1], "sensors", *_REPAIR[:1], *guns[1:], *_REPAIR[1:], "tactics"]


def able(character: Character) -> bool:
    """Fit to hold a station, give first aid or do a job, as no creature is."""
    body = character.body
    if character.natural:
        return False
    return not body.dead and not (body.out_for if isinstance(body, Wounds) else body.condition == "critical")


def best_skill(character: Character, names: Iterable[str]) -> int | None:
    """The highest of the skills whose names begin with any of these."""
    starts = tuple(map(fold, names))
    return max((level for name, level in character.skills.items() if fold(name).startswith(starts)), default=None)


def skill_named(character: Character, typed: str) -> int:
    """That very skill or speciality, or failing those the best that begins so."""
    if not (word := fold(typed)):
        return 0
    own = [level for name, level in character.skills.items() if word in (fold(name), fold(speciality_of(name)))]
    return max(own) if own else best_skill(character, [typed]) or 0


def skill_at(rules: CampaignRules, character: Character, station: str) -> int:
    if not isinstance(character.body, Wounds):
        return intercept_skill(character.traits.starships, rules.people.micro)
    level = best_skill(character, rules.house.stations.get(station.rpartition("-")[2], ()))
    return rules.house.untrained if level is None else min(level, _HIGHEST_SKILL)


def speciality_of(skill: str) -> str:
    """The Rifle of `Gun Combat (Rifle)` or of `Gun Combat: Rifle`."""
    found = re.search(r"[(:] *([^()]+)", skill)
    return found[1].strip() if found else ""


def _weapon_in(words: str, rules: MicroRules) -> str | None:
    with suppress(DriftlineError):
        return weapon_named(words, rules)
    return None


def _covers(skill: str, weapon: str, rules: MicroRules) -> bool:
    """Whether a broad skill, such as Melee or Gun Combat (Slug Pistol), is of use with the weapon."""
    words, arm = set(fold(speciality_of(skill)).split("-")), rules.weapons[weapon]
    in_hand = arm.band in ("close", "near") and weapon != "flamethrower"
    if not fold(skill).startswith(("combat", *(_MELEE if in_hand else _GUNS))):
        return False
    named = _weapon_in(speciality_of(skill), rules)
    if in_hand:
        return named is None or (named == "blade" and weapon not in (BARE_HANDS, "club", "cudgel"))
    unsuited = {"slug" if arm.laser else "energy", "rifle" if weapon.endswith(("pistol", "revolver")) else "pistol"}
    return not words & unsuited and (named is None or bool(words & {"rifle", "pistol"}))


def weapon_skill(rules: CampaignRules, character: Character, weapon: str = "") -> int:
    """Classic's bonus to hit: the skill with the weapon, which is their first unless given, or with its sort."""
    micro, skills = rules.people.micro, character.skills.items()
    weapon = weapon or next(iter(character.weapons), BARE_HANDS)
    # A skill may spell its weapon another way, as SMG does.
    own = [level for name, level in skills if _weapon_in(speciality_of(name) or name, micro) == weapon]
    return max(own or [level for name, level in skills if _covers(name, weapon, micro)], default=0)


def manned(rules: CampaignRules, ship: Vessel, everyone: Iterable[Character]) -> dict[str, tuple[Character, int]]:
    """Each station that someone fit for duty holds: its best holder, and their skill there."""
    posts: dict[str, tuple[Character, int]] = {}
    for character in everyone:
        for station in character.stations if character.ship == ship.id and able(character) else ():
            skill = skill_at(rules, character, station)
            if station not in posts or skill > posts[station][1]:
                posts[station] = character, skill
    return {station: posts[station] for station in stations_of(ship) if station in posts}


def with_hands(rules: CampaignRules, card: Card) -> Card:
    """A ship of the party's owes its skill to its characters, and not to the crew that its card comes with."""
    crew = Crew(
        skill=rules.house.hands,
        stations=card.crew.stations,
        dual_role=card.crew.dual_role,
        repair_crews=card.crew.repair_crews,
    )
    return Card(card.design, crew)


def crew_of(rules: CampaignRules, ship: Vessel, everyone: Iterable[Character]) -> Crew:
    """Unnamed hands serve wherever no character does."""
    skills = {station: skill for station, (_, skill) in manned(rules, ship, everyone).items()}
    guns = {mount: skills.pop(f"{mount}-gunner") for mount in _mounts(ship) if f"{mount}-gunner" in skills}
    return replace(ship.card.crew, gunners=ship.card.crew.gunners | guns, **skills)


def free_station(
    rules: CampaignRules, ship: Vessel, character: Character, others: Iterable[Character]
) -> tuple[str, ...]:
    """The vacant station that a newcomer is best at, if there is any that they know."""
    taken = manned(rules, ship, others)
    vacant = {post: skill_at(rules, character, post) for post in stations_of(ship) if post not in taken}
    if not isinstance(character.body, Wounds) and skill_at(rules, character, "pilot") <= rules.house.hands:
        # In Micro anyone is as good at one station as at another, so the helm is left for someone better.
        vacant.pop("pilot", None)
    best = max(vacant, key=vacant.__getitem__, default=None)
    return (best,) if best and vacant[best] > rules.house.untrained else ()
