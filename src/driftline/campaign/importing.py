"""Characters and worlds that were read from users' files, brought into a campaign."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec.structs import replace

from driftline.campaign.party import places, roster
from driftline.campaign.party.crews import speciality_of
from driftline.campaign.party.systems import filled_out
from driftline.campaign.sheets.characters import MOST_SKILLS, classic_body
from driftline.campaign.sheets.worlds import refit_places
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import LONGEST_NOTE, MOST_WORLDS, Character, Party
from driftline.core.errors import DriftlineError, IllegalError, fold
from driftline.formats.characters import Character as Read
from driftline.formats.characters.character import PACK
from driftline.personal.classic.stats import parse_stats
from driftline.personal.fight.setup import MOST_GEAR, armor_named, weapons_named
from driftline.personal.limits import LONGEST_NAME, LONGEST_TEXT, MOST_TRAIT
from driftline.personal.micro.characters import Traits
from driftline.personal.micro.health import Health
from driftline.personal.micro.rules import MicroRules
from driftline.voyage.system import System
from driftline.voyage.worlds import World

_UNNAMED = "Unnamed"
_FIGHTING = ("gun-combat", "blade", "melee", "brawl", "combat", "heavy-weapon", "battle-dress", "tactic")
# Classic's generators put a service and a rank before the name, which would hide it on every small label.
_STYLED = re.compile(
    r"((?:Army|Marines?|Navy|Merchants?|Scouts?|Other)(?: (?:Lt\.? (?:Colonel|Cmdr|Commander)|Force (?:Cmdr|Commander)"
    r"|[1-4](?:st|nd|rd|th) Officer|Trooper|Starman|Ensign|Lieutenant|Captain|Major|Colonel|General|Brigadier"
    r"|Commander|Admiral))?) (\S+ .+)"
)


def add_worlds(draft: CampaignDraft, worlds: Sequence[World], charted: Mapping[str, System]) -> list[str]:
    """Each replaces any in its hex of its sector, and takes the system `charted` under its name. Gives warnings."""
    before, arrived = draft.party, dict[str, World]()
    for world in worlds:
        arrived.setdefault(places.key_of(world), world)
    if len(before.worlds | arrived) > MOST_WORLDS:
        raise IllegalError(f"A campaign holds at most {MOST_WORLDS:,} worlds.")
    draft.set(worlds=_placed_alike(before.worlds, arrived))
    for key, world in arrived.items():
        if (known := charted.get(fold(world.name))) and key not in before.systems:
            draft.set(systems={**draft.party.systems, key: filled_out(draft.party, world, known, known.name)})
    refit_places(draft, before)
    replaced = [old.label for key, old in before.worlds.items() if _differs(old, arrived.get(key, old))]
    warnings = [f"Worlds replaced in their hexes: {len(replaced):,}, such as {name}." for name in replaced[:1]]
    if left_out := len(worlds) - len(arrived):
        warnings.append(f"Only the first world of each hex is kept: {left_out:,} left out.")
    return warnings


def _placed_alike(known: dict[str, World], arrived: dict[str, World]) -> dict[str, World]:
    """All of a sector's worlds have the place that was last given to any."""
    at = {world.sector: world.sector_at for world in (*known.values(), *arrived.values()) if world.sector_at}
    return {
        key: world if world.sector_at == at.get(world.sector) else replace(world, sector_at=at[world.sector])
        for key, world in (known | arrived).items()
    }


def _differs(old: World, new: World) -> bool:
    return old is not new and replace(new, sector_at=old.sector_at) != old


def add_characters(
    draft: CampaignDraft, found: Sequence[Read], *, player: str = "", hidden: bool = False
) -> tuple[list[str], list[str]]:
    """Gives the names added, and warnings. One whose name is here already is left out, so a file can come twice."""
    known = {fold(one.name) for one in draft.half(hidden).characters.values()}
    added, warnings = [], []
    for read in found:
        one = replace(
            _character(draft.party, read), player=player, ship="" if hidden else roster.home_ship(draft.party)
        )
        if fold(one.name) in known and one.name != _UNNAMED:
            warnings.append(f"{one.name} is here already, and was left as they are.")
        else:
            added.append(roster.enlist(draft, one, hidden))
    roster.share_stations(draft, [one.id for one in added])
    if added and draft.party.system == "micro":
        warnings.append("Micro's traits were ranked from their skills, and they start unhurt. Edit any that is wrong.")
    return [one.name for one in added], warnings


def _character(party: Party, read: Read) -> Character:
    micro, traits = party.rules.people.micro, _traits(party, read)
    body = roster.average_body(party, traits.combat)
    if isinstance(body, Health):
        body = replace(body, dead_for=0 if read.dead else None)
    else:
        first, second, third = (max(1, stat) for stat in parse_stats(read.upp))
        full = (first, second, third)
        now = (0, 0, 0) if read.dead else parse_stats(read.current) if any(read.wounds) else full
        body = classic_body(party, full, now)
    best_first = [speciality_of(skill) or skill for skill in sorted(read.skills, key=lambda skill: -read.skills[skill])]
    worn, packed = ([_bare(item) for item in read.gear if read.stowed.get(item) == place] for place in (None, PACK))
    # Somebody whose gear has no weapon at all is armed by their skills.
    armed = _gear(weapons_named, map(_bare, read.gear), micro)
    weapons = _gear(weapons_named, worn + packed if armed else best_first, micro)
    # Other editions say "Heavy Ballistic Cloth" for cloth.
    last_words = [item.rpartition(" ")[2] for item in worn]
    about = [f"Age {read.age}." * (read.age is not None), f"{read.terms} terms." * bool(read.terms), *read.notes]
    name, service = " ".join(read.name.split()), read.career or ""
    if not service and (styled := _STYLED.fullmatch(name)):
        service, name = styled.groups()
    return Character(
        id="",
        name=name[:LONGEST_NAME].strip() or _UNNAMED,
        body=body,
        traits=traits,
        upp=read.upp,
        skills={skill: min(level, MOST_TRAIT) for skill, level in list(read.skills.items())[:MOST_SKILLS]},
        weapons=weapons,
        armor=_gear(armor_named, worn, micro) or _gear(armor_named, last_words, micro)[:1],
        gear=", ".join(read.gear)[:LONGEST_NOTE],
        credits=read.credits or 0,
        service=service[:LONGEST_TEXT],
        notes=" ".join(filter(None, about))[:LONGEST_NOTE],
    )


def _bare(item: str) -> str:
    """Without its quantity, or the remark in brackets after it."""
    return re.sub(r"^[0-9]+ ?[x×]? | ?[x×] ?[0-9]+$| \(.*", "", item)


def _gear(
    named: Callable[[Iterable[str], MicroRules], tuple[str, ...]], words: Iterable[str], rules: MicroRules
) -> tuple[str, ...]:
    """Those of the words that name something in the rules' lists."""
    found: list[str] = []
    for word in list(words)[:MOST_SKILLS]:
        try:
            found += named([word], rules)
        except DriftlineError:
            continue
    return tuple(dict.fromkeys(found))[:MOST_GEAR]


def _traits(party: Party, read: Read) -> Traits:
    """Micro's three values, in the order of the skill levels that go with each trait."""
    micro, aboard = party.rules.people.micro, tuple(map(fold, sum(party.rules.house.stations.values(), ())))
    levels = {"worlds": 0, "combat": 0, "starships": 0}
    for skill, level in list(read.skills.items())[:MOST_SKILLS]:
        fights = fold(skill).startswith(_FIGHTING) or _gear(weapons_named, [skill], micro)
        levels["combat" if fights else "starships" if fold(skill).startswith(aboard) else "worlds"] += level
    ranked = sorted(levels, key=lambda trait: -levels[trait])
    return Traits(**dict(zip(ranked, sorted(micro.characters.traits, reverse=True), strict=True)))
