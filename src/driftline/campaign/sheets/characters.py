"""A character's sheet, in either system."""

import re

from msgspec.structs import replace

from driftline.campaign.party.crews import stations_of
from driftline.campaign.party.roster import AVERAGE_UPP, average_body
from driftline.campaign.sheets.fields import YES, Field, Typed, flag, items, money, note, whole
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Character, Half, Party
from driftline.core.ehex import from_ehex, to_ehex
from driftline.core.errors import IllegalError, MalformedError, quote
from driftline.personal.classic.stats import Stats, format_stats, parse_stats
from driftline.personal.classic.wounds import Wounds, fight_ended, wounds_of
from driftline.personal.fight.setup import armor_named, weapons_named
from driftline.personal.limits import MOST_POINTS, MOST_TRAIT, name_of, words
from driftline.personal.micro.arms import title
from driftline.personal.micro.characters import TRAITS, Goal, Traits, new_character, survival, with_goal
from driftline.personal.micro.characters import Character as Sketch
from driftline.personal.micro.health import Health, healed

MOST_SKILLS = 200

_SKILL = re.compile(r"(.*?)[\s:–-]*([0-9]{1,2})")
_REACHED = "[x]"


def blank(party: Party, player: str, ship: str) -> Character:
    best, middle, least = party.rules.people.micro.characters.traits
    return Character(
        id="",
        name="",
        body=average_body(party, middle),
        player=player,
        traits=Traits(middle, best, least),
        upp=AVERAGE_UPP if party.system == "classic" else "",
        ship=ship,
    )


def fields(party: Party, half: Half, one: Character) -> list[Field]:
    ships = [("", "No ship"), *((ship.id, ship.name) for ship in half.ships.values())]
    posts = dict.fromkeys(post for ship in half.ships.values() for post in stations_of(ship))
    found = [
        Field("name", "Name", one.name, players=True),
        *(_micro_fields(one, one.body) if isinstance(one.body, Health) else _classic_fields(one, one.body)),
        Field("weapons", "Weapons", ", ".join(map(title, one.weapons)), hint="cutlass, shotgun", players=True),
        Field("armor", "Armour", ", ".join(map(title, one.armor)), hint="cloth", players=True),
        Field("ship", "Aboard", one.ship, "choice", ships, rare=len(ships) < 3 and half is party, players=True),
        Field("gear", "Gear", one.gear, "text", rare=True, players=True),
        Field("credits", "Credits", str(one.credits), "short", rare=True, players=True),
        Field("species", "Species", one.species, "short", rare=True, players=True),
        Field("service", "Past service", one.service, rare=True, players=True),
        Field("notes", "Notes that the party may read", one.notes, "text", rare=True, players=True),
    ]
    if posts:
        others = (it for it in half.characters.values() if it.ship == one.ship and it.id != one.id and not it.body.dead)
        holders = {post: f" ({other.name} has it)" for other in others for post in other.stations}
        choices = [
            (post, title(post).capitalize() + holders.get(post, "")) for post in dict.fromkeys([*posts, *one.stations])
        ]
        held = ",".join(post for post, _ in choices if post in one.stations)
        found.append(Field("stations", "Stations", held, "several", choices, rare=not one.id, players=True))
    if half is party:
        found.append(Field("player", "Played by", one.player, "choice", [("", "Nobody"), *party.players.items()]))
    return found


def _micro_fields(one: Character, body: Health) -> list[Field]:
    goals = "\n".join(f"{_REACHED} " * goal.achieved + goal.text for goal in one.goals)
    found = [Field(trait, trait.title(), str(getattr(one.traits, trait)), "short", players=True) for trait in TRAITS]
    found += [
        Field("goals", f"Goals, one a line. {_REACHED} marks one reached", goals, "text", rare=True, players=True),
        Field("xp", "XP", str(one.xp), "short", rare=True, players=True),
    ]
    if one.id:
        found += [
            Field("points", "Survival now", str(body.points), "short"),
            Field("survival", "Survival in full", str(body.maximum), "short"),
            Field("dying", "Seconds to live", "" if body.dying is None else str(body.dying), "short", rare=True),
            Field("dead", "Dead", YES * (body.dead_for is not None), "flag", rare=True),
            Field("blind", "Blind", YES * body.blind, "flag", rare=True),
        ]
    if one.skills or one.upp:
        found += [_upp_field(one, rare=True), _skills_field(one, rare=True)]
    return found


def _classic_fields(one: Character, body: Wounds) -> list[Field]:
    found = [_upp_field(one, rare=False)]
    if one.id:
        found += [
            Field("current", "STR, DEX, END now", format_stats(body.current), "short"),
            Field("effects", "Special effects", "\n".join(body.effects), "text", rare=True),
        ]
    return [*found, _skills_field(one, rare=False)]


def _upp_field(one: Character, rare: bool) -> Field:
    if not one.id:
        return Field("upp", "UPP", "", hint="7A8865, or empty to roll it", players=True)
    return Field("upp", "UPP", one.upp, "short", rare=rare, players=True)


def _skills_field(one: Character, rare: bool) -> Field:
    listed = ", ".join(f"{name}-{level}" for name, level in one.skills.items())
    return Field("skills", "Skills", listed, hint="Pilot-2, Medical-1", rare=rare, players=True)


def edited(draft: CampaignDraft, one: Character, typed: Typed, by_player: bool) -> Character:
    micro = draft.rules.people.micro
    after = replace(
        one,
        name=typed.read("name", name_of, one.name) or name_of(""),
        weapons=typed.read("weapons", lambda text: weapons_named(items(text), micro), one.weapons),
        armor=typed.read("armor", lambda text: armor_named(items(text), micro), one.armor),
        ship=typed.read("ship", str, one.ship),
        stations=typed.read("stations", lambda text: tuple(items(text)), one.stations),
        player=typed.read("player", str, one.player),
        gear=typed.read("gear", note, one.gear),
        credits=typed.read("credits", money, one.credits),
        species=typed.read("species", name_of, one.species),
        service=typed.read("service", lambda text: words(text, "It"), one.service),
        notes=typed.read("notes", note, one.notes),
        skills=typed.read("skills", _skills, one.skills),
        upp=typed.read("upp", _upp, one.upp if one.id else ""),
    )
    if isinstance(one.body, Health):
        return _micro_edited(draft, after, one.body, typed, by_player)
    return _classic_edited(draft, after, one.body, typed)


def _micro_edited(draft: CampaignDraft, one: Character, body: Health, typed: Typed, by_player: bool) -> Character:
    micro = draft.rules.people.micro
    traits = Traits(*(typed.read(trait, whole(0, MOST_TRAIT), getattr(one.traits, trait)) for trait in TRAITS))
    if traits != one.traits:
        new_character(one.name, traits, micro, any_traits=not by_player)
    usual = body.maximum + survival(traits.combat, micro) - survival(one.traits.combat, micro)
    most = typed.read("survival", whole(1, MOST_POINTS), max(1, usual))
    points = typed.read("points", whole(-10 * MOST_POINTS, most), body.points + most - body.maximum)
    dead = typed.read("dead", flag, body.dead_for is not None)
    dying = typed.read("dying", lambda text: whole(1, 10**6)(text) if text.strip() else None, body.dying)
    after = replace(body, maximum=most, points=points, blind=typed.read("blind", flag, body.blind))
    after = replace(after, dying=None if dead else dying, dead_for=(body.dead_for or 0) if dead else None)
    if "dying" in typed.changes and after.dying and after.condition != "critical":
        raise IllegalError(f"Only someone Critical can be dying: below {-most} points.")
    goals = typed.read("goals", lambda text: _goals(draft, text), one.goals)
    reached = max(0, sum(goal.achieved for goal in goals) - sum(goal.achieved for goal in one.goals))
    xp = typed.read("xp", whole(0, MOST_POINTS), one.xp + reached)
    return replace(one, traits=traits, body=after if points == body.points else healed(after, 0), goals=goals, xp=xp)


def _goals(draft: CampaignDraft, text: str) -> tuple[Goal, ...]:
    sketch = Sketch("", Traits())
    for line in filter(None, map(str.strip, note(text).split("\n"))):
        if line.lower().startswith(_REACHED):
            sketch = replace(sketch, goals=(*sketch.goals, Goal(words(line[len(_REACHED) :], "A goal"), True)))
        else:
            sketch = with_goal(sketch, line, draft.rules.people.micro)
    return sketch.goals


def _classic_edited(draft: CampaignDraft, one: Character, body: Wounds, typed: Typed) -> Character:
    upp = one.upp or "".join(to_ehex(sum(draft.roll("UPP", one.name)(2))) for _ in AVERAGE_UPP)
    full = parse_stats(upp)
    first, second, third = (
        now and max(1, now + new - old) for now, new, old in zip(body.current, full, body.full, strict=True)
    )
    current = typed.read("current", parse_stats, (first, second, third))
    if (full, current) != (body.full, body.current):
        body = replace(classic_body(draft.party, full, current), effects=body.effects)
    effects = typed.read("effects", lambda text: tuple(filter(None, note(text).split("\n"))), body.effects)
    return replace(one, upp=upp, body=replace(body, effects=effects))


def classic_body(party: Party, full: Stats, current: Stats) -> Wounds:
    """Wounds that are written down are as they stand: for someone on their feet, the halfway step is past."""
    body = wounds_of(full, current, party.rules.people.classic)
    return fight_ended(replace(body, fresh=0 in current))[0]


def _upp(text: str) -> str:
    upp = "".join(text.split()).upper()
    if upp and (len(upp) != len(AVERAGE_UPP) or None in map(from_ehex, upp)):
        raise MalformedError(f"{quote(text)} is not six digits of extended hex, such as 7A8865.")
    return upp


def _skills(text: str) -> dict[str, int]:
    skills = {}
    for item in re.findall(r"(?:\([^()]*\)|[^,;\n])+", note(text)):
        if item.strip():
            if not (found := _SKILL.fullmatch(item.strip()[:200])):
                raise MalformedError(f"{quote(item.strip())} has no level. Write it like Pilot-2.")
            skills[words(found[1], "A skill") or name_of("", "A skill's name")] = int(found[2])
    if len(skills) > MOST_SKILLS:
        raise MalformedError(f"A character has at most {MOST_SKILLS} skills.")
    return skills
