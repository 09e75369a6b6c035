"""The campaign's dialogs. Each is drawn when it is opened, so that no live update disturbs what is being typed."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from markupsafe import Markup

from driftline.campaign.commerce.bank import career_of
from driftline.campaign.party import fleet, places, systems
from driftline.campaign.party.fleet import jump_number
from driftline.campaign.scenes import situation
from driftline.campaign.sheets import editing
from driftline.campaign.state.draft import CampaignDraft, is_hidden
from driftline.campaign.state.model import Party, Place
from driftline.campaign.travel import journeys, jumps, misjumps
from driftline.core.errors import DriftlineError, pick
from driftline.core.game import REFEREE
from driftline.draw.voyage.system_map import MapContents, system_map
from driftline.voyage.jump import fuel_for_jump
from driftline.voyage.worlds import World
from driftline.web.pages import render
from driftline.web.room import Access, route
from driftline.web.rooms.campaign import calls
from driftline.web.rooms.campaign.business import deal_form, haggle_form
from driftline.web.rooms.campaign.page import HELPERS
from driftline.web.rooms.campaign.routes import API, campaign_id, cards_for, helm_only, referee_only
from driftline.web.shelf import open_shelf
from driftline.web.visit import Visit, flag_in

Context = dict[str, Any]
Query = Mapping[str, str]


class Destination(NamedTuple):
    key: str
    world: World
    parsecs: int
    hydrogen: float


def _sheet(draft: CampaignDraft, role: str, query: Query) -> Context:
    target = query.get("target", "")
    sheet = editing.sheet_for(draft, role, target)
    half = draft.half(is_hidden(target))
    movable = role == REFEREE and (target in half.characters or target in half.ships)
    return {"target": target, "sheet": sheet, "movable": movable, "hidden": is_hidden(target)}


def _character(draft: CampaignDraft, role: str, query: Query) -> Context:
    hidden = role == REFEREE and flag_in(query, "hidden")
    return {"fields": editing.new_character_fields(draft, role, hidden)[1], "hidden": hidden}


def _world(draft: CampaignDraft, role: str, query: Query) -> Context:
    party = draft.party
    key = places.world_named(party, query.get("world", ""))
    reach = {destination.key: destination for destination in _destinations(party)}
    return {"key": key, "world": party.worlds[key], "reach": reach.get(key), "away": jumps.distance_to(party, key)}


def _destinations(party: Party) -> list[Destination]:
    """Every world within the party's jump, and last its own, if there is another planet to jump to."""
    near = jumps.worlds_within(party, reach := jump_number(party))
    near += [(party.worlds[party.place.world], 0)] * bool(reach and not party.place.deep and _other_planets(party))
    return [Destination(places.key_of(it), it, far, fuel_for_jump(party.rules.ships, far)) for it, far in near]


def _other_planets(party: Party) -> list[str]:
    return [name for name in systems.system_of(party, party.place.world).orbits.planets if name != party.place.planet]


def _jump(draft: CampaignDraft, role: str, query: Query) -> Context:
    party = draft.party
    destinations = {destination.key: destination for destination in _destinations(party)}
    if not destinations:
        return {"destinations": {}}
    key = query["world"] if query.get("world") in destinations else next(iter(destinations))
    system = systems.system_of(party, key)
    planets = (
        _other_planets(party)
        if key == party.place.world
        else list(dict.fromkeys([system.main, *system.orbits.planets]))
    )
    planet = query["planet"] if query.get("planet") in planets else planets[0]
    chosen: Context = {"destinations": destinations, "key": key, "planets": planets, "planet": planet}
    to, at_once = Place(world=key, planet=planet), flag_in(query, "at_once") and not party.place.clear
    chosen |= {"at_once": at_once, "risk": misjumps.risk_of(party, inside=at_once)}
    chosen["last_jump"] = jumps.parsecs_aboard(party) <= destinations[key].parsecs
    return chosen | _or_why_not(lambda: {"stages": jumps.plan_jump(party, to, at_once=at_once)})


def _travel(draft: CampaignDraft, role: str, query: Query) -> Context:
    party = draft.party
    system, place = systems.system_of(party, party.place.world), party.place
    others = [it for it in systems.places_in(party, place.world).values() if it != place]
    # What lies about the party's own planet comes first, and then the gas giants with their moons.
    stops = {
        it.name: it for it in sorted(others, key=lambda it: (it.planet != place.planet, it.planet not in system.giants))
    }
    if not stops:
        return {"stops": {}}
    to = stops.get(query.get("planet", ""), next(iter(stops.values())))

    def routes() -> Context:
        passage, found = journeys.passage_to(party, to), journeys.routes_to(party, to)
        chosen = next((each for each in found if str(each.turns) == query.get("turns")), found[0])
        drawn = MapContents(passage.chart, passage.trip, system.orbits.planets, routes=found, legs=chosen.legs)
        return {"routes": found, "chosen": chosen, "map": system_map(drawn)}

    planned = {"routes": (), "why_not": ""} if to.planet == place.planet else _or_why_not(routes)
    return {"stops": stops, "to": to, "system": system} | planned


def _or_why_not(plan: Callable[[], Context]) -> Context:
    try:
        return plan() | {"why_not": ""}
    except DriftlineError as error:
        return {"why_not": str(error)}


def _ship(draft: CampaignDraft, role: str, query: Query) -> Context:
    return {"ship": fleet.own_ship(draft.party, query.get("ship", ""))}


def _harm(draft: CampaignDraft, role: str, query: Query) -> Context:
    return {"victim": draft.character(query.get("target", ""))}


def _battle(visit: Visit, party: Party) -> Context:
    library = open_shelf(visit.site).library
    every = {name: library.scenario(name) for name in library.scenario_names()}
    scenarios = {name: scenario for name, scenario in every.items() if not scenario.lessons}
    return {
        "bots": visit.site.table.kind_named("intercept").bots,
        "scenarios": scenarios,
        "chosen": visit.query.get("scenario") if visit.query.get("scenario") in scenarios else "",
        "situation": situation,
        "now": situation.situation_of(party, grounded=False) if fleet.in_company(party) else situation.Situation(),
    }


def _career(draft: CampaignDraft, role: str, query: Query) -> Context:
    career_of(draft.party)
    return {"role": role}


def _plain(draft: CampaignDraft, role: str, query: Query) -> Context:
    return {"hidden": flag_in(query, "hidden")}


_OPEN_TO_PLAYERS = {
    "sheet": _sheet,
    "character": _character,
    "world": _world,
    "paste": _plain,
    "deal": deal_form,
    "haggle": haggle_form,
    **dict.fromkeys(("repay", "tow", "train"), _career),
    "call": calls.call_form,
    "odds": calls.odds_preview,
}
_AT_THE_HELM = ("jump", "travel", "refuel", "repair", "rest")
_FORMS = {
    **_OPEN_TO_PLAYERS,
    **{"strangers": calls.strangers_form, "met": calls.strangers_preview},
    **{"jump": _jump, "travel": _travel, "refuel": _ship, "repair": _ship, "harm": _harm},
    **dict.fromkeys(("rest", "battle", "fight", "job", "new-ship", "paste-ships", "worlds"), _plain),
}


@route("GET", f"{API}/forms/{{name}}", Access.DOCUMENT)
def form(visit: Visit) -> Markup:
    """A dialog of the page, as HTML."""
    name = pick(visit.path["name"], _FORMS, "form")
    if name in _AT_THE_HELM:
        helm_only(visit)
    elif name not in _OPEN_TO_PLAYERS:
        referee_only(visit)
    draft, seen = visit.site.campaigns.draft(campaign_id(visit), visit.role, cards_for(visit))
    drawn = render(
        f"campaign/forms/{name}.html",
        **_FORMS[name](draft, visit.role, visit.query),
        party=draft.party,
        screen=draft.screen,
        cards=draft.cards,
        referee=visit.role == REFEREE,
        micro=draft.rules.people.micro,
        **(_battle(visit, draft.party) if name == "battle" else {}),
        **HELPERS,
    )
    return Markup('<div data-seen="{}">{}</div>').format(seen, drawn)


ROUTES = (form,)
