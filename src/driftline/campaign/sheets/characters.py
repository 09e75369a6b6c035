"""A character's sheet, in either system."""

import re
from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from driftline.campaign.party.crews import stations_of
from driftline.campaign.party.roster import AVERAGE_UPP, average_body
from driftline.campaign.sheets.changes import (
    Changes,
    among,
    money,
    name_field,
    note,
    note_field,
)
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Character, Half, Party
from driftline.core.ehex import from_ehex, to_ehex
from driftline.core.errors import IllegalError, MalformedError, naming, quote
from driftline.core.forms import Field, Form, choices_of, field_for, text_of
from driftline.personal.calendar import LONGEST
from driftline.personal.classic.stats import Stats, format_stats, parse_stats
from driftline.personal.classic.wounds import Wounds, fight_ended, restated, wounds_of
from driftline.personal.fight.setup import armor_named, weapons_named
from driftline.personal.limits import MOST_POINTS, MOST_TRAIT, name_of, words
from driftline.personal.micro.arms import title
from driftline.personal.micro.characters import TRAITS, Goal, Traits, new_character, survival, with_goal
from driftline.personal.micro.characters import Character as Sketch
from driftline.personal.micro.conditions import check_points
from driftline.personal.micro.health import Health, healed
from driftline.personal.micro.rules import MicroRules

MOST_SKILLS = 200

# A level below zero, which a fight allows, has a second hyphen.
_SKILL = re.compile(r"(.*?)[\s:–-]*?((?:(?<=-)-)?[0-9]{1,2})")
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


def fields(party: Party, half: Half, one: Character, referee: bool) -> Form:
    micro = party.rules.people.micro
    ships = (("", "No ship"), *((ship.id, ship.name) for ship in half.ships.values()))
    form = {
        "name": name_field(one.name),
        **(
            _micro_fields(micro, one, one.body, referee)
            if isinstance(one.body, Health)
            else _classic_fields(one, one.body, referee)
        ),
        "weapons": _gear_field("Weapons", one.weapons, micro.weapons, "cutlass, shotgun"),
        "armor": _gear_field("Armour", one.armor, micro.armor, "cloth"),
        "ship": Field("Aboard", kind="choice", value=one.ship, choices=ships, rare=len(ships) < 3 and half is party),
        "gear": note_field("Gear", one.gear, rare=True),
        "credits": Field("Credits", value=str(one.credits), parse=money, rare=True),
        "species": Field("Species", value=one.species, parse=name_of, rare=True),
        "service": Field("Past service", value=one.service, parse=lambda text: words(text, "It"), wide=True, rare=True),
        "notes": note_field("Notes that the party may read", one.notes, rare=True),
    }
    if posts := [post for ship in half.ships.values() for post in stations_of(ship)]:
        others = (it for it in half.characters.values() if it.ship == one.ship and it.id != one.id and not it.body.dead)
        holders = {post: f" ({other.name} has it)" for other in others for post in other.stations}
        posts = list(dict.fromkeys([*posts, *one.stations]))
        choices = tuple((post, title(post).capitalize() + holders.get(post, "")) for post in posts)
        held = ",".join(post for post in posts if post in one.stations)
        form["stations"] = Field("Stations", kind="choice", many="parted", value=held, choices=choices, rare=not one.id)
    if half is party and referee:
        players = (("", "Nobody"), *party.players.items())
        form["player"] = Field("Played by", kind="choice", value=one.player, choices=players)
    return form


def _gear_field(label: str, carried: Iterable[str], known: Iterable[str], hint: str) -> Field:
    choices = tuple((key, title(key)) for key in known)
    return Field(label, value=", ".join(map(title, carried)), many="parted", choices=choices, hint=hint, wide=True)


def _micro_fields(rules: MicroRules, one: Character, body: Health, referee: bool) -> Form:
    form: Form = {}
    for trait in TRAITS:
        value = getattr(one.traits, trait)
        ranks = () if referee else choices_of(map(str, dict.fromkeys([*rules.characters.traits, value])))
        form[trait] = field_for(trait.title(), value, 0, MOST_TRAIT)._replace(choices=ranks)
    goals = "\n".join(f"{_REACHED} " * goal.achieved + goal.text for goal in one.goals)
    label = f"Goals, one a line. {_REACHED} marks one reached"
    form["goals"] = Field(label, kind="text", value=goals, parse=partial(_goals, rules), rare=True)
    form["xp"] = field_for("XP", one.xp, 0, MOST_POINTS, rare=True)
    if one.id and referee:
        form |= {
            "points": field_for("Survival now", body.points, -10 * MOST_POINTS, MOST_POINTS),
            "survival": field_for("Survival in full", body.maximum, 1, MOST_POINTS),
            "dying": Field("Seconds to live", "", 1, LONGEST, "whole", value=text_of(body.dying), rare=True),
            "dead": field_for("Dead", body.dead_for is not None, rare=True),
            "blind": field_for("Blind", body.blind, rare=True),
        }
    if one.skills or one.upp:
        form |= {"upp": _upp_field(one, rare=True), "skills": _skills_field(one, rare=True)}
    return form


def _classic_fields(one: Character, body: Wounds, referee: bool) -> Form:
    form = {"upp": _upp_field(one, rare=False)}
    if one.id and referee:
        form["current"] = Field("STR, DEX, END now", value=format_stats(body.current), parse=parse_stats)
        form["effects"] = note_field("Special effects", "\n".join(body.effects), rare=True)
    return form | {"skills": _skills_field(one, rare=False)}


def _upp_field(one: Character, rare: bool) -> Field:
    if not one.id:
        return Field("UPP", parse=_upp, hint="7A8865, or empty to roll it", wide=True)
    return Field("UPP", value=one.upp, parse=_upp, rare=rare)


def _skills_field(one: Character, rare: bool) -> Field:
    listed = ", ".join(f"{name}-{level}" for name, level in one.skills.items())
    return Field("Skills", value=listed, parse=_skills, hint="Pilot-2, Medical-1", wide=True, rare=rare)


def edited(draft: CampaignDraft, one: Character, changes: Changes, by_player: bool) -> Character:
    micro = draft.rules.people.micro
    values = among(changes, "ship", "player", "gear", "credits", "species", "service", "notes", "skills")
    for key, label, named in ("weapons", "Weapons", weapons_named), ("armor", "Armour", armor_named):
        with naming(label):
            values |= {key: named(changes[key], micro)} if key in changes else {}
    after = replace(
        one,
        name=changes.get("name", one.name) or name_of(""),
        stations=tuple(dict.fromkeys(changes.get("stations", one.stations))),
        upp=changes.get("upp", one.upp if one.id else ""),
        **values,
    )
    if isinstance(one.body, Health):
        return _micro_edited(micro, after, one.body, changes, by_player)
    return _classic_edited(draft, after, one.body, changes)


def _micro_edited(rules: MicroRules, one: Character, body: Health, changes: Changes, by_player: bool) -> Character:
    traits = replace(one.traits, **among(changes, *TRAITS))
    if traits != one.traits:
        new_character(one.name, traits, rules, any_traits=not by_player)
    usual = body.maximum + survival(traits.combat, rules) - survival(one.traits.combat, rules)
    most = changes.get("survival", max(1, usual))
    points = changes.get("points", body.points + most - body.maximum)
    if "points" in changes:
        with naming("Survival now"):
            check_points(points, most)
    dead, dying = changes.get("dead", body.dead_for is not None), changes.get("dying", body.dying)
    after = replace(body, maximum=most, points=points, blind=changes.get("blind", body.blind))
    after = replace(after, dying=None if dead else dying, dead_for=(body.dead_for or 0) if dead else None)
    if "dying" in changes and after.dying and after.condition != "critical":
        raise IllegalError(f"Only someone Critical can be dying: below {-most} points.")
    goals = changes.get("goals", one.goals)
    reached = max(0, sum(goal.achieved for goal in goals) - sum(goal.achieved for goal in one.goals))
    xp = changes.get("xp", one.xp + reached)
    return replace(one, traits=traits, body=after if points == body.points else healed(after, 0), goals=goals, xp=xp)


def _goals(rules: MicroRules, text: str) -> tuple[Goal, ...]:
    sketch = Sketch("", Traits())
    for line in filter(None, map(str.strip, note(text).split("\n"))):
        if line.lower().startswith(_REACHED):
            sketch = replace(sketch, goals=(*sketch.goals, Goal(words(line[len(_REACHED) :], "A goal"), True)))
        else:
            sketch = with_goal(sketch, line, rules)
    return sketch.goals


def _classic_edited(draft: CampaignDraft, one: Character, body: Wounds, changes: Changes) -> Character:
    upp = one.upp or "".join(to_ehex(sum(draft.roll("UPP", one.name)(2))) for _ in AVERAGE_UPP)
    body = restated(body, parse_stats(upp), changes.get("current"), draft.rules.people.classic)
    effects = tuple(filter(None, changes["effects"].split("\n"))) if "effects" in changes else body.effects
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
