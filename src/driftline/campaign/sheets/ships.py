"""A ship's sheet. Its design and its stations have sheets of their own."""

from collections.abc import Iterable
from typing import cast

from msgspec.structs import replace

from driftline.campaign.party.crews import skill_at, stations_of, with_hands
from driftline.campaign.party.fleet import as_new, jobs_that_stand
from driftline.campaign.sheets.fields import YES, Field, Typed, flag, note, share, span, span_text, whole
from driftline.campaign.state.draft import CampaignDraft, is_hidden
from driftline.campaign.state.model import FEEDS, Condition, Party, Vessel
from driftline.intercept.rules.damage import UNHARMED, parts_of, with_wound
from driftline.intercept.rules.ship import Stores, Wound
from driftline.intercept.rules.terms import LEVELS, Level
from driftline.personal.limits import name_of, words
from driftline.personal.micro.arms import title

_LEVELS = [(level, level.title()) for level in LEVELS]


def fields(party: Party, ship: Vessel, cards: Iterable[str]) -> list[Field]:
    design, state, full = ship.card.design, ship.condition, as_new(party.rules, ship.card)
    stores = state.stores
    found = [
        Field("name", "Name", ship.name),
        Field("hydrogen", f"Hydrogen, of {full.stores.hydrogen:g}%", f"{stores.hydrogen:g}", "short"),
    ]
    if design.drive.reaction_mass:
        label = f"Reaction mass, of {design.drive.reaction_mass}"
        found.append(Field("reaction_mass", label, str(stores.reaction_mass), "short"))
    for feed in FEEDS:
        if tank := getattr(design.fuel, feed):
            found.append(Field(feed, f"{feed.title()}, of {tank:g}%", f"{state.feed.get(feed, 0):g}", "short"))
    for index, (weapon, left) in enumerate(zip(design.weapons, stores.ammunition, strict=True)):
        if weapon.traits.rounds:
            found.append(Field(f"ammunition-{index}", f"{weapon.mount.title()} {weapon.kind}", str(left), "short"))
    for part in parts_of(design):
        found.append(
            Field(f"damage-{part}", part.title(), state.damage.parts.get(part, UNHARMED).level, "choice", _LEVELS)
        )
    if state.plant is not None:
        found.append(Field("plant", "Plant fuel left", span_text(state.plant), rare=True))
    refits = [("", f"As it is: {title(design.name)}"), *((name, title(name).capitalize()) for name in cards)]
    return [
        *found,
        Field("notes", "Cargo, and notes that the party may read", ship.notes, "text", players=True),
        Field("leaking", "Life support has failed", YES * state.leaking, "flag", rare=True),
        Field("air", "Air left, while life support is down", span_text(state.air), rare=True),
        Field("unpurified", "Its fuel is unpurified", YES * state.unpurified, "flag", rare=True),
        Field("skill", "Skill of its unnamed hands", str(ship.card.crew.skill), "short", rare=True),
        Field("left_at", "Left behind at", ship.left_at, hint="Empty while it is with the party", rare=True),
        Field("card", "Refit, as new", "", "choice", refits, rare=True),
    ]


def edited(draft: CampaignDraft, ship: Vessel, typed: Typed) -> Vessel:
    if refit := typed.read("card", str, ""):
        card = draft.cards[refit] if is_hidden(ship.id) else with_hands(draft.rules, draft.cards[refit])
        condition = as_new(draft.rules, card)
    else:
        crew = ship.card.crew
        if (skill := typed.read("skill", whole(-6, 12), crew.skill)) != crew.skill:
            crew = replace(crew, skill=skill, origins=crew.origins | {"skill": "house"})
        card, condition = replace(ship.card, crew=crew), _condition(draft, ship, typed)
    return replace(
        ship,
        name=typed.read("name", name_of, ship.name),
        card=card,
        condition=condition,
        left_at=typed.read("left_at", lambda text: words(text, "It"), ship.left_at),
        notes=typed.read("notes", note, ship.notes),
    )


def _condition(draft: CampaignDraft, ship: Vessel, typed: Typed) -> Condition:
    design, state, full = ship.card.design, ship.condition, as_new(draft.rules, ship.card).stores
    damage = state.damage
    for part in parts_of(design):
        if level := typed.read(f"damage-{part}", str, ""):
            damage = with_wound(design, damage, part, Wound(cast(Level, level)))
    rounds = enumerate(state.stores.ammunition)
    stores = Stores(
        ammunition=tuple(typed.read(f"ammunition-{index}", whole(0, 999), left) for index, left in rounds),
        reaction_mass=typed.read("reaction_mass", whole(0, full.reaction_mass), state.stores.reaction_mass),
        hydrogen=typed.read("hydrogen", share(full.hydrogen), state.stores.hydrogen),
    )
    feeds = {feed: typed.read(feed, share(getattr(design.fuel, feed)), state.feed.get(feed, 0)) for feed in FEEDS}
    return replace(
        state,
        damage=damage,
        stores=stores,
        feed={feed: amount for feed, amount in feeds.items() if amount or feed in state.feed},
        repairs=jobs_that_stand(ship, damage),
        plant=typed.read("plant", span, state.plant),
        leaking=typed.read("leaking", flag, state.leaking),
        air=typed.read("air", span, state.air),
        unpurified=typed.read("unpurified", flag, state.unpurified),
    )


def station_fields(draft: CampaignDraft, ship: Vessel) -> list[Field]:
    """Each names its best holder, and offers everyone aboard with their skill there."""
    found = []
    for post in stations_of(ship):
        skills = {one.id: skill_at(draft.rules, one, post) for one in draft.aboard(ship)}
        crew = sorted(draft.aboard(ship), key=lambda one: -skills[one.id])
        choices = [(one.id, f"{one.name} {skills[one.id]:+d}") for one in crew]
        holder = next((one.id for one in crew if post in one.stations), "")
        found.append(Field(post, title(post).capitalize(), holder, "choice", [("", "Unnamed hands"), *choices]))
    return found


def man_stations(draft: CampaignDraft, ship: Vessel, typed: Typed) -> None:
    for post in typed.changes:
        holder = typed.read(post, str, "")
        for one in draft.aboard(ship):
            others = [held for held in one.stations if held != post]
            draft.put(one, stations=(*others, *[post] * (one.id == holder)))
