"""The campaign's page. A player's is drawn from the party alone: `draw` is never handed the screen for them."""

from fractions import Fraction

from markupsafe import Markup
from msgspec import Struct

from driftline.campaign import recap
from driftline.campaign.career import advice, ambushes, crew, dockyard, prizes
from driftline.campaign.clock import timers
from driftline.campaign.commerce import bank
from driftline.campaign.party import called, crews, fleet, health, places, systems
from driftline.campaign.party.fleet import jump_number
from driftline.campaign.play.history import is_secret
from driftline.campaign.state.model import Character, Crossing, Party, Screen
from driftline.campaign.travel import fuel, journeys, misjumps, raiders, routes
from driftline.catalog.campaigns import FIRST_DAY
from driftline.core.errors import DriftlineError
from driftline.core.game import REFEREE
from driftline.core.mappings import without
from driftline.draw.voyage.hex_map import close_map
from driftline.draw.voyage.system_map import MapContents, system_map
from driftline.intercept.rules.design import hydrogen_tank
from driftline.intercept.rules.terms import MOST_G
from driftline.personal.calendar import DAY, format_moment
from driftline.personal.micro import tasks
from driftline.personal.micro.health import Health, aid_task
from driftline.personal.rules import status
from driftline.store.errors import DamagedError, NotFoundError
from driftline.table import HUMAN
from driftline.voyage.routes import Craft, Passage
from driftline.web.pages import render
from driftline.web.people import HELPERS as PEOPLE_HELPERS
from driftline.web.room import Access, route
from driftline.web.rooms.campaign import business, calls
from driftline.web.rooms.campaign.routes import API, cards_for, view_of
from driftline.web.star_map import WORDS
from driftline.web.visit import Visit

_SOON = 30 * DAY
_EXTRAS_SHOWN = 4
_AILING_SHOWN = 12
_MOST_HELPERS = 12
_ENTRIES_SHOWN = 25
_MOST_ENTRIES_SHOWN = 2000


class Playing(Struct):
    """The scene's game, as this role's seat knows it."""

    game: str
    cursor: int
    turn: int
    awaited: bool


class CampaignPage(Struct):
    html: str
    title: str
    cursor: int
    playing: Playing | None


def helpers_for(party: Party) -> list[tuple[Character, Fraction]]:
    """Those who could give first aid, each with the chance of a try, the best first."""
    micro = party.rules.people.micro
    chances = [
        (one, tasks.chance(aid_task(one.traits.worlds, one.body.condition, micro)))
        for one in party.characters.values()
        if crews.able(one) and isinstance(one.body, Health)
    ]
    return sorted(chances, key=lambda pair: -pair[1])[:_MOST_HELPERS]


def near_timers(party: Party) -> list[timers.Due]:
    """Plant fuel is on the ship's card, and has a line of its own only when it is running low. A job has a card."""
    shown = (due for due in timers.coming(party) if due.kind not in ("job", "debt"))
    return [due for due in shown if due.kind != "plant fuel" or due.seconds <= _SOON]


def extras(party: Party) -> dict[str, Character]:
    """Those of a large crew who can be folded away, so that the ship and the chart stay in sight."""
    busy = {due.subject for due in timers.people_timers(party.rules, party)}
    unplayed = {key: one for key, one in party.characters.items() if not one.player}
    ailing = [key for key, one in unplayed.items() if key in busy or health.is_hurt(one.body)]
    folded = without(unplayed, *ailing[:_AILING_SHOWN])
    return folded if len(folded) > _EXTRAS_SHOWN else {}


HELPERS = (
    PEOPLE_HELPERS
    | WORDS
    | business.HELPERS
    | calls.HELPERS
    | {
        "advice_for": advice.advice_for,
        "ambushes": ambushes,
        "bank": bank,
        "crew": crew,
        "dockyard": dockyard,
        "prizes": prizes,
        "raiders": raiders,
        "extras": extras,
        "is_secret": is_secret,
        "near_timers": near_timers,
        "moment": format_moment,
        "status": status,
        "author": recap.author,
        "hydrogen_tank": hydrogen_tank,
        "helpers_for": helpers_for,
        "people_timers": timers.people_timers,
        "crews": crews,
        "fleet": fleet,
        "fuel": fuel,
        "health": health,
        "journeys": journeys,
        "misjumps": misjumps,
        "places": places,
        "systems": systems,
    }
)


def _chart(party: Party) -> Markup:
    """The system while the party crosses it, and otherwise the stars around."""
    stage = party.journey and party.journey.stages[0]
    if not isinstance(stage, Crossing):
        here, reach = places.cell_of(party, party.place), max(jump_number(party), 1)
        return close_map(places.starmap_of(party), here, reach, routes.ahead(party))
    # Any craft that could have flown the squares draws them alike.
    passage = Passage(party.rules.ships, stage.trip, Craft(g=MOST_G))
    try:
        legs = passage.plot((*stage.flown, *stage.ahead))
    except DriftlineError:
        legs = ()
    planets = systems.system_of(party, stage.to.world).orbits.planets
    return system_map(
        MapContents(passage.chart, stage.trip, planets, legs=legs, flown=min(len(stage.flown), len(legs)))
    )


def draw(
    party: Party, role: str, playing: Playing | None, entries: int, screen: Screen | None, seen: str = ""
) -> Markup:
    context = {"party": party, "role": role, "playing": playing, "entries": entries, "screen": screen, "seen": seen}
    return render("campaign/page.html", **context, referee=role == REFEREE, chart=_chart(party), **HELPERS)


def _playing(visit: Visit, party: Party) -> Playing | None:
    if party.scene is None or (seat := party.scene.seats.get(visit.role)) is None:
        return None
    try:
        seen = visit.site.table.seen(party.scene.game, seat)
    except (DamagedError, NotFoundError):
        return None
    # The referee also answers for any side that no player has and no bot plays.
    others = [side for side in seen.facts.awaited or () if side not in party.scene.seats.values()]
    awaited = seen.prompt_id is not None or any(seen.facts.players[side] == HUMAN for side in others)
    return Playing(party.scene.game, seen.cursor, seen.view.turn, awaited)


@route("GET", f"{API}/page", Access.DOCUMENT, reply=CampaignPage)
def page(visit: Visit) -> CampaignPage:
    """This role's page, with the last `?entries=` of the journal."""
    (party, screen, cursor, seen), asked = view_of(visit), visit.query.get("entries", "")
    entries = min(int(asked[:6]), _MOST_ENTRIES_SHOWN) if asked.isascii() and asked.isdigit() else 0
    playing = _playing(visit, party)
    html = draw(party, visit.role, playing, entries or _ENTRIES_SHOWN, screen, seen)
    yours = (
        playing.awaited
        if playing
        else (visit.role == REFEREE and bool(party.halt)) or called.waits_for(party, visit.role)
    )
    yours = party.wanted.role == visit.role if party.wanted else yours
    return CampaignPage(str(html), f"{'● Your move · ' * yours}{party.title} · Driftline", cursor, playing)


@route("GET", "/campaign/{document_id}", Access.PUBLIC)
def shell(visit: Visit) -> Markup:
    """The same empty page for every campaign. Its script fills it, with the token from the link's fragment."""
    return visit.page("campaign/shell.html")


def offer(visit: Visit) -> Markup:
    """An imported copy has its original's title, so each has its date and its id too."""
    campaigns = visit.site.campaigns
    outlines = ((heading, campaigns.outline(heading.id)) for heading in campaigns.headings())
    saved = [(heading, outline.date) for heading, outline in outlines if not outline.career]
    return render("campaign/offer.html", campaigns=saved, cards=cards_for(visit), first_day=FIRST_DAY, **HELPERS)


ROUTES = (page, shell)
