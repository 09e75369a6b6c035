"""People and creatures made for the world where the party is, and the referee's templates of them."""

from msgspec.structs import asdict, replace

from driftline.campaign.party.roster import AVERAGE_UPP, enlist
from driftline.campaign.state import actions
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import LONGEST_NOTE, MOST_TEMPLATES, Character, Party
from driftline.core.errors import IllegalError, MalformedError
from driftline.core.mappings import without
from driftline.personal.classic.stats import parse_stats
from driftline.personal.classic.wounds import Wounds, wounds_of
from driftline.personal.fight.setup import armor_named, weapons_named
from driftline.personal.limits import MOST_TRAIT, free_name, name_of, words
from driftline.personal.micro.characters import check_traits, survival
from driftline.personal.micro.health import health_of
from driftline.personal.rules import Body
from driftline.personal.strangers.making import Group, Stranger, Wish, make
from driftline.personal.strangers.tables import Surroundings


def surroundings(party: Party) -> Surroundings:
    world, usual = party.worlds[party.place.world], party.rules.strangers.usual
    return replace(usual, **{key: digit for key in asdict(usual) if (digit := getattr(world, key)) is not None})


def for_here(draft: CampaignDraft, wish: Wish) -> Group:
    party = draft.party
    return make(wish, surroundings(party), party.system, draft.rules.strangers, draft.roll("strangers", "the table"))


def character_of(party: Party, one: Stranger) -> Character:
    """At full health, and not yet in either half."""
    rules, traits = party.rules.people, check_traits(one.traits)
    upp = (one.upp + AVERAGE_UPP[len(one.upp) :]).upper() if party.system == "classic" else ""
    body: Body = (
        wounds_of(parse_stats(upp), None, rules.classic)
        if upp
        else health_of(survival(traits.combat, rules.micro) if one.survival is None else one.survival)
    )
    return Character(
        id="",
        name=name_of(one.name),
        body=body,
        traits=traits,
        upp=upp,
        skills={name_of(name, "A skill's name"): level for name, level in one.skills.items()},
        weapons=weapons_named(one.weapons, rules.micro),
        armor=armor_named(one.armor, rules.micro),
        natural=one.natural,
        gear=words(one.gear, "Gear", LONGEST_NOTE),
        species=name_of(one.species, "A species"),
        service=words(one.service, "Past service"),
    )


def introduce(draft: CampaignDraft, group: Group, ship: str = "") -> list[Character]:
    """Behind the screen. Their notes are secret ones, and so stay there if they join the party."""
    met = []
    for member in group.members:
        one, note = replace(character_of(draft.party, member), ship=ship), words(member.notes, "Notes", LONGEST_NOTE)
        for _ in range(member.count):
            met.append(enlist(draft, one, hidden=True, numbered=member.count > 1))
            draft.set_screen(notes=draft.screen.notes | ({met[-1].id: note} if note else {}))
    return met


def as_template(draft: CampaignDraft, key: str) -> Group:
    """Someone as their sheet now has them, without their wounds."""
    one = draft.character(key)
    member = Stranger(
        name=one.name,
        species=one.species,
        service=one.service,
        traits=one.traits,
        survival=None if isinstance(one.body, Wounds) else one.body.maximum,
        upp=one.upp,
        skills={name: min(level, MOST_TRAIT) for name, level in one.skills.items()},
        weapons=one.weapons,
        armor=one.armor,
        natural=one.natural,
        gear=one.gear,
        notes=draft.screen.notes.get(key, ""),
    )
    return Group(one.name, (member,))


def keep(draft: CampaignDraft, action: actions.KeepTemplate) -> None:
    """One that is kept already is not kept twice."""
    group, kept = action.strangers or as_template(draft, action.character), draft.screen.templates
    for member in group.members:
        character_of(draft.party, member)
    if any(other.members == group.members for other in kept.values()):
        return
    if len(kept) >= MOST_TEMPLATES:
        raise IllegalError(f"There is room for at most {MOST_TEMPLATES} templates. Delete some first.")
    name = free_name(name_of(group.name), (other.name for other in kept.values()))
    key = draft.new_id("template", hidden=True)
    draft.set_screen(templates=kept | {key: replace(group, name=name)})


def template(draft: CampaignDraft, key: str) -> Group:
    if key not in draft.screen.templates:
        raise MalformedError("There is no such template. It may have been deleted.")
    return draft.screen.templates[key]


def drop(draft: CampaignDraft, key: str) -> None:
    template(draft, key)
    draft.set_screen(templates=without(draft.screen.templates, key))
