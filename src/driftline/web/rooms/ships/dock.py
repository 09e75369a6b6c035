"""Refitting a campaign's ship in the shipyard."""

from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from driftline.campaign.career import dockyard
from driftline.campaign.party import ledger
from driftline.campaign.state import actions
from driftline.campaign.state.model import Vessel
from driftline.catalog.library import Library
from driftline.core.errors import DriftlineError, StaleError
from driftline.core.game import REFEREE
from driftline.core.words import counted, in_credits
from driftline.shipyard.assessment import assess
from driftline.shipyard.guess import specification_from
from driftline.shipyard.loading import at_load
from driftline.shipyard.specification import Specification
from driftline.web.api import Name
from driftline.web.errors import ForbiddenError
from driftline.web.room import Access, route
from driftline.web.rooms.ships.slipway import Docked, OnSlip, launched, specification_of
from driftline.web.shelf import open_shelf
from driftline.web.visit import Visit

_SHIP = "/api/campaigns/{document_id}/ships/{ship_id}/design"


class InDock(Struct):
    name: str
    docked: Docked


class Quoted(Struct):
    text: str
    possible: bool


class RefitBody(Struct, forbid_unknown_fields=True):
    """`was` is the specification that the refit started from."""

    id: Name
    was: dict[str, Any]
    design: dict[str, Any]


def _ship(visit: Visit) -> Vessel:
    draft, _ = visit.site.campaigns.draft(visit.path["document_id"], visit.role, {})
    if visit.role != REFEREE and not draft.party.career:
        raise ForbiddenError("Only the referee may do that.")
    ship = draft.ship(visit.path["ship_id"])
    return replace(ship, card=at_load(draft.rules.load_weight, ship.card, 100))


def _specification(library: Library, ship: Vessel) -> Specification:
    """Its own, that of a like ship, or else the nearest. One that does not fit counts as built elsewhere."""
    spec = ship.specification
    if spec is None:
        like = next((name for name, card in library.cards().items() if card.design == ship.card.design), None)
        spec = library.specification(like)[0] if like else specification_from(library.yard, ship.card)
    # As the page will send it back, with its numbers rounded.
    spec = specification_of(to_builtins(spec))
    return replace(spec, imported=True) if assess(library.yard, spec).faults else spec


@route("GET", _SHIP, Access.DOCUMENT, reply=InDock)
def dock(visit: Visit) -> InDock:
    """For the referee or a career: a ship's card, and the specification that its refit starts from."""
    ship = _ship(visit)
    return InDock(ship.name, Docked(ship.card, to_builtins(_specification(open_shelf(visit.site).library, ship))))


@route("PUT", _SHIP, Access.DOCUMENT, body=RefitBody, reply=InDock)
def refit(visit: Visit) -> Any:
    """For the referee or a career: change what differs between two specifications. Damage, stores and crew stay."""
    ship, body, library = _ship(visit), visit.body(RefitBody), open_shelf(visit.site).library
    was, after = specification_of(body.was), launched(library, body.design).found
    if ship.specification not in (None, after.spec) and _specification(library, ship) != was:
        raise StaleError(f"{ship.name} was refitted while this page was open. Reload it to see how it stands.")
    if ship.specification != after.spec:
        before = assess(library.yard, was).card.design
        action = actions.Refit(target=ship.id, before=before, after=after.card.design, specification=after.spec)
        visit.site.campaigns.act(visit.path["document_id"], visit.role, body.id, action, {})
    return dock.handler(visit)


@route("POST", f"{_SHIP}/quote", Access.DOCUMENT, body=OnSlip, reply=Quoted)
def quote(visit: Visit) -> Quoted:
    """In a career: what the port's yard asks for a refit, or why it will not do it. Otherwise nothing."""
    ship, party = _ship(visit), visit.site.campaigns.party(visit.path["document_id"])
    if not party.career:
        return Quoted("", True)
    try:
        _, price, days = dockyard.quote(party, ship, specification_of(visit.body(OnSlip).design))
        ledger.check_funds(party, price, "This refit")
    except DriftlineError as error:
        return Quoted(str(error), False)
    asked, held = in_credits(price), in_credits(party.credits)
    return Quoted(f"The yard asks {asked} and {counted(days, 'day')}. The party has {held}.", True)


ROUTES = (dock, refit, quote)
