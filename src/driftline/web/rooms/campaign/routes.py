"""A campaign's routes: reading it, acting in it, following it, and bringing files in and out."""

from collections.abc import Callable
from typing import Any

from litestar import Response
from litestar.response import Stream
from msgspec import Struct
from msgspec.structs import replace

from driftline.campaign import saving
from driftline.campaign.party import places
from driftline.campaign.play.acting import Acted, act, draft_for
from driftline.campaign.recap import recap
from driftline.campaign.state.actions import Action
from driftline.campaign.state.model import Campaign, Wanted
from driftline.catalog.campaigns import add_characters, add_worlds
from driftline.core.errors import IllegalError
from driftline.core.game import REFEREE
from driftline.core.words import counted
from driftline.formats.characters import read_characters
from driftline.formats.sectors import read_sector
from driftline.intercept.rules.design import Card
from driftline.personal.limits import LONGEST_NAME, words
from driftline.web.api import Name, cursor_of
from driftline.web.errors import ForbiddenError
from driftline.web.room import Access, admit, route
from driftline.web.rooms.campaign import keeper
from driftline.web.shelf import open_shelf
from driftline.web.transfer import exported_file
from driftline.web.visit import Visit, download

API = "/api/campaigns/{document_id}"

_RECEIPTS_KEPT = 100
_MOST_NAMED = 8


class ActionBody(Struct, forbid_unknown_fields=True):
    id: Name
    action: Action


class Done(Struct):
    """While real dice are `wanted`, the move that needs them has not happened."""

    wanted: Wanted | None


class Added(Struct):
    message: str
    warnings: list[str]


def campaign_id(visit: Visit) -> str:
    return visit.path["document_id"]


def referee_only(visit: Visit) -> None:
    if visit.role != REFEREE:
        raise ForbiddenError("Only the referee may do that.")


def cards_for(visit: Visit) -> dict[str, Card]:
    return open_shelf(visit.site).library.cards()


def _change(visit: Visit, work: Callable[[Campaign], Acted | None]) -> Campaign:
    keeper.current(visit.site, campaign_id(visit))
    return keeper.publish(visit.site, campaign_id(visit), work)


@route("GET", API, Access.DOCUMENT, reply=dict[str, Any])
def view(visit: Visit) -> dict[str, Any]:
    """The campaign's `party`, and for the referee its `screen`."""
    campaign = keeper.current(visit.site, campaign_id(visit))
    return {"role": visit.role, "party": campaign.party} | (
        {"screen": campaign.screen} if visit.role == REFEREE else {}
    )


@route("POST", f"{API}/actions", Access.DOCUMENT, body=ActionBody, reply=Done)
def actions(visit: Visit) -> Done:
    """Do something in the campaign. Sent again under the same id, it acts once."""
    body, cards = visit.body(ActionBody), cards_for(visit)

    def work(campaign: Campaign) -> Acted | None:
        receipts = campaign.screen.receipts
        if body.id in (earlier := receipts.get(visit.role, ())):
            return None
        after, opening = act(campaign, visit.role, body.action, keeper.fresh_dice(), cards)
        receipts = {**receipts, visit.role: (*earlier, body.id)[-_RECEIPTS_KEPT:]}
        return Acted(replace(after, screen=replace(after.screen, receipts=receipts)), opening)

    _change(visit, work)
    # A roll may have been all that a scene's result was waiting for.
    return Done(keeper.current(visit.site, campaign_id(visit)).party.wanted)


def cursor_for(visit: Visit) -> int:
    """A player's counts changes to the party alone."""
    document = keeper.stored(visit.site.store, campaign_id(visit))
    return document.revision if visit.role == REFEREE else saving.party_revision(document.body)


@route("GET", f"{API}/events", Access.DOCUMENT, reply=Stream)
async def events(visit: Visit) -> Stream:
    """A server-sent event whenever what this role can see has changed."""

    def read(after: int) -> list[tuple[int, bytes]]:
        admit(visit, Access.DOCUMENT)
        cursor = cursor_for(visit)
        return [(cursor, b'{"kind":"changed"}')] if cursor > after else []

    return visit.site.streams.open((campaign_id(visit), visit.role), cursor_of(visit), read)


@route("POST", f"{API}/characters", Access.DOCUMENT, reply=Added, upload=True)
def characters(visit: Visit) -> Added:
    """Add the characters in a file or pasted text. A player's are their own; the referee may add `?hidden=true`."""
    roster, hidden = read_characters(visit.data, visit.file_name), visit.query.get("hidden") == "true"
    added = Added("", [])
    if hidden:
        referee_only(visit)

    def work(campaign: Campaign) -> Acted:
        draft = draft_for(campaign, visit.role, keeper.fresh_dice())
        player = "" if visit.role == REFEREE else visit.role
        names, warnings = add_characters(draft, roster.characters, player=player, hidden=hidden)
        listed = ", ".join(names) if 0 < len(names) <= _MOST_NAMED else counted(len(names), "character")
        added.message, added.warnings = f"Added {listed}.", [*roster.warnings, *warnings]
        return Acted(draft.finish() if visit.role == REFEREE else replace(draft.finish(), screen=campaign.screen))

    _change(visit, work)
    return added


@route("POST", f"{API}/worlds", Access.DOCUMENT, reply=Added, upload=True)
def worlds(visit: Visit) -> Added:
    """The referee adds the worlds of a sector file. `?start=` puts the party on one, and `?sector=` names them."""
    referee_only(visit)
    sector, start = read_sector(visit.data, visit.file_name), visit.query.get("start", "").strip()
    named = words(visit.query.get("sector", ""), "A sector's name", LONGEST_NAME)
    found = [replace(world, sector=named or world.sector) for world in sector.worlds]
    added = Added(f"Read {counted(len(found), 'world')}.", [])

    def work(campaign: Campaign) -> Acted:
        draft = draft_for(campaign, REFEREE, keeper.fresh_dice())
        added.warnings = [*sector.warnings, *add_worlds(draft, found)]
        if start and draft.party.scene:
            raise IllegalError("The party cannot be moved while a scene is being played.")
        if start:
            draft.set(place=places.place_at(draft.party, places.key_among(found, start)), journey=None)
            draft.set_screen(history=())
            draft.tell(f"The party is {places.whereabouts(draft.party)}.")
        return Acted(draft.finish())

    _change(visit, work)
    return added


@route("GET", f"{API}/recap", Access.DOCUMENT)
def recap_file(visit: Visit) -> Response[bytes]:
    """The story so far as plain text, with only what the players know."""
    party = keeper.current(visit.site, campaign_id(visit)).party
    return download(recap(party), f"{party.title}-recap.txt", "text/plain")


@route("GET", f"{API}/export", Access.DOCUMENT)
def export(visit: Visit) -> Response[bytes]:
    """For the referee, who sees everything already: the campaign and its games as one file."""
    referee_only(visit)
    keeper.current(visit.site, campaign_id(visit))
    return exported_file(visit.site.table, campaign_id(visit), reveal=True)


ROUTES = (view, actions, events, characters, worlds, recap_file, export)
