"""A ship's sheet. Its design and its stations have sheets of their own."""

from collections.abc import Iterable

from msgspec.structs import replace

from driftline.campaign.party.crews import skill_at, stations_of, with_hands
from driftline.campaign.party.fleet import as_new, jobs_that_stand, other_cargo
from driftline.campaign.sheets.changes import (
    Changes,
    among,
    name_field,
    note_field,
    span_field,
)
from driftline.campaign.state.draft import CampaignDraft, is_hidden
from driftline.campaign.state.model import Condition, Party, Vessel
from driftline.core.forms import Field, Form, choices_of, field_for
from driftline.intercept.rules.damage import UNHARMED, parts_of, with_wound
from driftline.intercept.rules.ship import Stores, Wound
from driftline.intercept.rules.terms import FEEDS, LEVELS
from driftline.personal.limits import words
from driftline.personal.micro.arms import title
from driftline.shipyard.ledger import figure


def _tank(name: str, level: float, most: float) -> Field:
    return field_for(f"{name.title()}, of {most:g}%", float(f"{level:g}"), 0, float(f"{most:g}"))


def fields(party: Party, ship: Vessel, cards: Iterable[str], referee: bool) -> Form:
    notes = {"notes": note_field("Cargo, and notes that the party may read", ship.notes)}
    if not referee:
        return notes
    design, state, full = ship.card.design, ship.condition, as_new(party.rules, ship.card)
    stores = state.stores
    form = {"name": name_field(ship.name), "hydrogen": _tank("hydrogen", stores.hydrogen, full.stores.hydrogen)}
    if mass := design.drive.reaction_mass:
        form["reaction_mass"] = field_for(f"Reaction mass, of {mass}", stores.reaction_mass, 0, mass)
    if hold := design.cargo:
        label = "Other cargo" if party.business.trading else "Cargo"
        form["cargo"] = field_for(f"{label}, of {figure(hold)} tons", float(other_cargo(ship)), 0, hold)
    for feed in FEEDS:
        if tank := getattr(design.fuel, feed):
            form[feed] = _tank(feed, state.feed.get(feed, 0), tank)
    for index, (weapon, left) in enumerate(zip(design.weapons, stores.ammunition, strict=True)):
        if weapon.traits.rounds:
            form[f"ammunition-{index}"] = field_for(f"{weapon.mount.title()} {weapon.kind}", left, 0, max(left, 999))
    for part in parts_of(design):
        level = state.damage.parts.get(part, UNHARMED).level
        form[f"damage-{part}"] = Field(
            part.title(), kind="choice", required=True, value=level, choices=choices_of(LEVELS)
        )
    if state.plant is not None:
        form["plant"] = span_field("Plant fuel left", state.plant)
    refits = (("", f"As it is: {title(design.name)}"), *((name, title(name).capitalize()) for name in cards))
    left_at = Field("Left behind at", parse=lambda text: words(text, "It"), hint="Empty while it is with the party")
    return (
        form
        | notes
        | {
            "leaking": field_for("Life support has failed", state.leaking, rare=True),
            "air": span_field("Air left, while life support is down", state.air),
            "unpurified": field_for("Its fuel is unpurified", state.unpurified, rare=True),
            "skill": field_for("Skill of its unnamed hands", ship.card.crew.skill, -6, 12, rare=True),
            "left_at": left_at._replace(value=ship.left_at, wide=True, rare=True),
            "card": Field("Refit, as new", kind="choice", choices=refits, rare=True),
        }
    )


def edited(draft: CampaignDraft, ship: Vessel, changes: Changes) -> Vessel:
    if refit := changes.get("card"):
        card = draft.cards[refit] if is_hidden(ship.id) else with_hands(draft.rules, draft.cards[refit])
        condition = replace(as_new(draft.rules, card), manifest=ship.condition.manifest)
        ship = replace(ship, specification=None)
    else:
        crew = ship.card.crew
        if (skill := changes.get("skill", crew.skill)) != crew.skill:
            crew = replace(crew, skill=skill, origins=crew.origins | {"skill": "house"})
        card, condition = replace(ship.card, crew=crew), _condition(draft, ship, changes)
    return replace(ship, card=card, condition=condition, **among(changes, "name", "left_at", "notes"))


def _condition(draft: CampaignDraft, ship: Vessel, changes: Changes) -> Condition:
    design, state, full = ship.card.design, ship.condition, as_new(draft.rules, ship.card).stores
    damage = state.damage
    for part in parts_of(design):
        if level := changes.get(f"damage-{part}"):
            damage = with_wound(design, damage, part, Wound(level))
    rounds = enumerate(state.stores.ammunition)
    stores = Stores(
        ammunition=tuple(changes.get(f"ammunition-{index}", left) for index, left in rounds),
        reaction_mass=changes.get("reaction_mass", state.stores.reaction_mass),
        hydrogen=min(changes["hydrogen"], full.hydrogen) if "hydrogen" in changes else state.stores.hydrogen,
    )
    feeds = {feed: min(amount, getattr(design.fuel, feed)) for feed, amount in among(changes, *FEEDS).items()}
    return replace(
        state,
        damage=damage,
        stores=stores,
        feed=state.feed | feeds,
        repairs=jobs_that_stand(ship, damage),
        **among(changes, "cargo", "plant", "leaking", "air", "unpurified"),
    )


def station_fields(draft: CampaignDraft, ship: Vessel) -> Form:
    """Each names its best holder, and offers everyone aboard with their skill there."""
    form = {}
    for post in stations_of(ship):
        skills = {one.id: skill_at(draft.rules, one, post) for one in draft.aboard(ship)}
        crew = sorted(draft.aboard(ship), key=lambda one: -skills[one.id])
        choices = (("", "Unnamed hands"), *((one.id, f"{one.name} {skills[one.id]:+d}") for one in crew))
        holder = next((one.id for one in crew if post in one.stations), "")
        form[post] = Field(title(post).capitalize(), kind="choice", value=holder, choices=choices)
    return form


def man_stations(draft: CampaignDraft, ship: Vessel, changes: Changes) -> None:
    for post, holder in changes.items():
        for one in draft.aboard(ship):
            others = [held for held in one.stations if held != post]
            draft.put(one, stations=(*others, *[post] * (one.id == holder)))
