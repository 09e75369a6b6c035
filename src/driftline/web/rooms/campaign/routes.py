"""A campaign's routes: reading it, acting in it, following it, and bringing files in and out."""

from typing import Annotated, Any

from litestar import Response
from litestar.response import Stream
from msgspec import Meta, Struct

from driftline.campaign.party.places import key_of
from driftline.campaign.recap import recap
from driftline.campaign.scenes.battles import scenario_for
from driftline.campaign.scenes.casting import cast_in
from driftline.campaign.state.actions import Action, Battle
from driftline.campaign.state.model import Wanted
from driftline.campaign.travel.jumps import distance_to
from driftline.campaign_service import CampaignView
from driftline.catalog.imported import import_ships
from driftline.core.game import REFEREE
from driftline.core.words import counted
from driftline.formats.characters import read_characters
from driftline.formats.scenario_file import scenario_file
from driftline.formats.sector_sets import read_sectors
from driftline.intercept.rules.design import Card
from driftline.intercept.rules.scenario import Setup
from driftline.personal.limits import LONGEST_NAME, words
from driftline.web.api import Name, cursor_of
from driftline.web.errors import ForbiddenError
from driftline.web.room import Access, admit, route
from driftline.web.shelf import open_shelf
from driftline.web.star_map import files_in
from driftline.web.transfer import exported_file
from driftline.web.visit import Visit, download, flag_in

API = "/api/campaigns/{document_id}"

_MOST_NAMED = 8
_STAGED_FILE = "campaign-battle.toml"
_STAGED_NOTE = "The campaign's ships are known by their names, and take their cards, crews, damage and stores from it."


class ActionBody(Struct, forbid_unknown_fields=True):
    """`seen` is from the view or page that the action was chosen on."""

    id: Name
    action: Action
    seen: Annotated[str, Meta(max_length=60)] = ""


class Done(Struct):
    """While real dice are `wanted`, the move that needs them has not happened."""

    wanted: Wanted | None


class Staged(Struct):
    text: str
    file: str
    side: str


class Added(Struct, omit_defaults=True):
    """If the worlds that were added are not joined to the party's, `apart` is one of them.

    Ships have `notes` of what was assumed and left out.
    """

    message: str
    warnings: list[str]
    apart: str = ""
    notes: tuple[str, ...] = ()


def campaign_id(visit: Visit) -> str:
    return visit.path["document_id"]


def referee_only(visit: Visit) -> None:
    if visit.role != REFEREE:
        raise ForbiddenError("Only the referee may do that.")


def helm_only(visit: Visit) -> None:
    """For the referee, or in a career any player."""
    if not view_of(visit).party.career:
        referee_only(visit)


def cards_for(visit: Visit) -> dict[str, Card]:
    return open_shelf(visit.site).library.cards()


def view_of(visit: Visit) -> CampaignView:
    return visit.site.campaigns.view(campaign_id(visit), visit.role)


@route("GET", API, Access.DOCUMENT, reply=dict[str, Any])
def view(visit: Visit) -> dict[str, Any]:
    """The campaign's `party`, and for the referee its `screen`."""
    party, screen, _, seen = view_of(visit)
    return {"role": visit.role, "party": party, "seen": seen} | ({"screen": screen} if screen else {})


@route("POST", f"{API}/actions", Access.DOCUMENT, body=ActionBody, reply=Done)
def actions(visit: Visit) -> Done:
    """Do something in the campaign. Sent again under the same id, it acts once."""
    body = visit.body(ActionBody)
    written = _written(visit, body.action)
    visit.site.campaigns.act(campaign_id(visit), visit.role, body.id, body.action, cards_for(visit), body.seen, written)
    return Done(view_of(visit).party.wanted)


def _written(visit: Visit, action: Action) -> Setup | None:
    """The host's scenarios may be secrets, so a player is not even told which there are."""
    if visit.role != REFEREE or not isinstance(action, Battle) or not (action.text or action.scenario):
        return None
    library = open_shelf(visit.site).library
    return library.read_scenario(action.text, _STAGED_FILE) if action.text else library.setup(action.scenario)


@route("POST", f"{API}/staging", Access.DOCUMENT, body=Battle, reply=Staged)
def staging(visit: Visit) -> Staged:
    """For the referee: the scenario that a battle action would open, as TOML. The campaign does not change."""
    referee_only(visit)
    action = visit.body(Battle)
    draft, _ = visit.site.campaigns.draft(campaign_id(visit), visit.role, cards_for(visit))
    draft.written = _written(visit, action)
    cast = cast_in(draft, scenario_for(draft, action), action)
    return Staged(scenario_file(cast.setup, draft.cards, _STAGED_NOTE), _STAGED_FILE, cast.side)


@route("GET", f"{API}/events", Access.DOCUMENT, reply=Stream)
async def events(visit: Visit) -> Stream:
    """A server-sent event whenever what this role can see has changed."""

    def read(after: int) -> list[tuple[int, bytes]]:
        admit(visit, Access.DOCUMENT)
        cursor = visit.site.campaigns.cursor(campaign_id(visit), visit.role)
        return [(cursor, b'{"kind":"changed"}')] if cursor > after else []

    return visit.site.streams.open((campaign_id(visit), visit.role), cursor_of(visit), read)


@route("POST", f"{API}/characters", Access.DOCUMENT, reply=Added, upload=True)
def characters(visit: Visit) -> Added:
    """Add the characters in a file or pasted text. A player's are their own; the referee may add `?hidden=true`."""
    roster, hidden = read_characters(visit.data, visit.file_name), flag_in(visit.query, "hidden")
    if hidden:
        referee_only(visit)
    names, warnings = visit.site.campaigns.add_characters(campaign_id(visit), visit.role, roster.characters, hidden)
    return Added(_added(names, "character"), [*roster.warnings, *warnings])


@route("POST", f"{API}/ships", Access.DOCUMENT, reply=Added, upload=True)
def ships(visit: Visit) -> Added:
    """The referee adds the ships in Cepheus Engine text or a twodsix actor, behind the screen if `?hidden=true`."""
    referee_only(visit)
    found, hidden = import_ships(visit.site.library, visit.data, visit.file_name), flag_in(visit.query, "hidden")
    designs = [(ship.card, ship.spec) for ship in found.ships]
    names, warnings = visit.site.campaigns.add_ships(campaign_id(visit), visit.role, designs, hidden)
    notes = tuple(f"{ship.spec.name}: {' '.join(ship.notes)}" for ship in found.ships if ship.notes)
    return Added(_added(names, "ship"), [*found.warnings, *warnings], notes=notes)


def _added(names: list[str], noun: str) -> str:
    return f"Added {', '.join(names) if 0 < len(names) <= _MOST_NAMED else counted(len(names), noun)}."


@route("POST", f"{API}/worlds", Access.DOCUMENT, reply=Added, upload=True)
def worlds(visit: Visit) -> Added:
    """The referee adds sector files and their metadata. `?start=` puts the party on one, and `?sector=` names them."""
    referee_only(visit)
    named = words(visit.query.get("sector", ""), "A sector's name", LONGEST_NAME)
    sector = read_sectors(files_in(visit), named, view_of(visit).party.worlds.values())
    found, start = sector.worlds, visit.query.get("start", "").strip()
    _, warnings = visit.site.campaigns.add_worlds(campaign_id(visit), found, start)
    party = view_of(visit).party
    apart = next((it.address for it in found[:1] if distance_to(party, key_of(it)) is None), "")
    return Added(
        f"{'Placed' if sector.format == 'metadata' else 'Read'} {counted(len(found), 'world')}.",
        [*sector.warnings, *warnings],
        "" if start else apart,
    )


@route("GET", f"{API}/recap", Access.DOCUMENT)
def recap_file(visit: Visit) -> Response[bytes]:
    """The story so far as plain text, with only what the players know."""
    party = view_of(visit).party
    return download(recap(party), f"{party.title}-recap.txt", "text/plain")


@route("GET", f"{API}/export", Access.DOCUMENT)
def export(visit: Visit) -> Response[bytes]:
    """For the referee, who sees everything already: the campaign and its games as one file."""
    referee_only(visit)
    view_of(visit)  # takes in a scene that has ended
    return exported_file(visit.site.table, campaign_id(visit), reveal=True)


ROUTES = (view, actions, staging, events, characters, ships, worlds, recap_file, export)
