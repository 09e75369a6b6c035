"""The campaign's ships in a scenario. Whatever the scenario says of them, they fly as their sheets have them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from driftline.campaign.party.fleet import as_new, crewed_ship, in_company, loaded_card, own_ship
from driftline.campaign.party.roster import add_card
from driftline.campaign.state import actions
from driftline.campaign.state.draft import CampaignDraft, is_hidden
from driftline.campaign.state.model import Vessel
from driftline.core.errors import IllegalError, fold, pick
from driftline.intercept.rules.deployment import muster
from driftline.intercept.rules.design import Card, check_design
from driftline.intercept.rules.layout import lay_out
from driftline.intercept.rules.scenario import Setup, ShipEntry
from driftline.intercept.rules.ship import Ship
from driftline.personal.limits import LONGEST_NAME

# The keys by which one part of a scenario names a ship.
_NAMING = ("ship", "tracked", "hit", "gone", "aboard")


class Cast(NamedTuple):
    """`ships` maps the battle's ids to the campaign's. The `enrolled` have only now been put behind the screen."""

    setup: Setup
    side: str
    ships: dict[str, str]
    enrolled: list[str]


def chosen_enemies(draft: CampaignDraft, action: actions.Battle) -> list[Vessel]:
    ships = [draft.ship(key) for key in dict.fromkeys(action.ships)]
    if ours := next((ship for ship in ships if not is_hidden(ship.id)), None):
        raise IllegalError(f"{ours.name} is the party's own. Move it behind the screen first.")
    return ships


def entry_for(draft: CampaignDraft, ship: Vessel, start: ShipEntry) -> ShipEntry:
    """The ship as it is now, where and how `start` puts it."""
    state = ship.condition
    if "destroyed" in (state.damage.hull, state.damage.crew):
        raise IllegalError(f"{ship.name} cannot fight with a Destroyed Hull or Crew.")
    full = as_new(draft.rules, ship.card).stores
    return replace(
        start,
        name=ship.name,
        power=start.power and state.plant != 0,
        crew=crewed_ship(draft.rules, draft.half(is_hidden(ship.id)), ship).crew if ship.id else None,
        damage={part: wound.level for part, wound in state.damage.parts.items()},
        hydrogen=None if state.stores.hydrogen == full.hydrogen else state.stores.hydrogen,
        reaction_mass=None if state.stores.reaction_mass == full.reaction_mass else state.stores.reaction_mass,
        ammunition=None if state.stores.ammunition == full.ammunition else state.stores.ammunition,
        water=state.feed.get("water", 0),
        ammonia=state.feed.get("ammonia", 0),
        methane=state.feed.get("methane", 0),
        keeps=None if ship.card.design.drive.g else start.keeps,
    )


def enrol(draft: CampaignDraft, ship: Ship) -> Vessel:
    """Put a ship that a scenario or the referee brought into the battle behind the screen."""
    check_design(draft.rules.ships.intercept, ship.design)
    return add_card(draft, Card(ship.design, ship.crew), ship.name[:LONGEST_NAME], hidden=True)


def cast_in(draft: CampaignDraft, written: Setup, action: actions.Battle) -> Cast:
    scenario = written.scenario
    if scenario.lessons:
        raise IllegalError(f"{scenario.title or scenario.name} is a set of lessons, and no battle for a campaign.")
    side = pick(action.side, scenario.seats, "side") if action.side else scenario.seats[0]
    entries = {name: list(each.ships) for name, each in scenario.sides.items()}
    hostile = [name for name in entries if name != side]
    parts = _parts(entries, [side], [own_ship(draft.party), *in_company(draft.party)[1:]])
    parts |= _parts(
        entries, sorted(hostile, key=lambda name: name not in scenario.seats), chosen_enemies(draft, action)
    )
    cards, ships, renamed = dict(written.cards), {}, {}
    for (name, index), ship in parts.items():
        ships[key := f"{name}{index + 1}"], cards[key] = ship.id, loaded_card(draft.rules, ship)
        if (was := entries[name][index].name) and was != ship.name:
            renamed[fold(was)] = key
        entries[name][index] = entry_for(draft, ship, replace(entries[name][index], card=key))
    sides = {name: replace(each, ships=tuple(entries[name])) for name, each in scenario.sides.items()}
    scenario = _renamed(replace(scenario, sides=sides), renamed)
    rules, refereed = draft.rules.ships.intercept, draft.party.career is None
    setup = Setup(rules=rules, scenario=scenario, cards=cards, referee=refereed, lasting_secrets=True)
    others = [berth.ship for key, berth in muster(setup, lay_out(setup)).items() if key not in ships]
    ships |= {ship.id: enrol(draft, ship).id for ship in others}
    return Cast(setup, side, ships, [ships[ship.id] for ship in others if ship.side != side])


def _parts(entries: dict[str, list[ShipEntry]], sides: list[str], ships: list[Vessel]) -> dict[tuple[str, int], Vessel]:
    """Which of these sides' places each ship takes: the one of its name, or else the next that is free.

    One for which there is no place is added to `entries`, beside the first.
    """
    free = [(side, index) for side in sides for index in range(len(entries[side]))]
    if ships and not free:
        raise IllegalError(f"The scenario has no other side for {ships[0].name} to join.")
    by_name = {fold(entries[side][index].name or ""): (side, index) for side, index in reversed(free)}
    parts = {by_name[fold(ship.name)]: ship for ship in ships if fold(ship.name) in by_name}
    free = [(side, index) for side, index in free if (side, index) not in parts and not entries[side][index].aboard]
    for ship in (ship for ship in ships if ship not in parts.values()):
        if not free:
            first = next(entry for entry in entries[sides[0]] if not entry.aboard)
            entries[sides[0]].append(replace(first, name=None, prize=False, sells=False))
            free.append((sides[0], len(entries[sides[0]]) - 1))
        parts[free.pop(0)] = ship
    return parts


def _renamed(part: Any, ids: Mapping[str, str]) -> Any:
    """Goals and triggers that named a ship whose place was taken now name the one that took it."""
    if not ids:
        return part
    if isinstance(part, tuple):
        return tuple(_renamed(item, ids) for item in part)
    if isinstance(part, dict):
        return {key: _renamed(item, ids) for key, item in part.items()}
    if not isinstance(part, Struct):
        return part
    changes = {
        key: ids.get(fold(item), item) if key in _NAMING and isinstance(item, str) else _renamed(item, ids)
        for key, item in asdict(part).items()
    }
    return replace(part, **changes)
