"""What all of a port's offers share: where they may be bound, their dice, and how long they stand."""

from typing import Any

from msgspec.structs import replace

from driftline.campaign.commerce.terms import amend, price
from driftline.campaign.party import places
from driftline.campaign.party.fleet import jump_number
from driftline.campaign.state.business import Port
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Party
from driftline.core import notation
from driftline.core.errors import IllegalError
from driftline.voyage.jump_routes import zone_of

_MOST = 10**9


def destinations(party: Party) -> dict[str, int]:
    """The parsecs to each world within one jump, the nearest first."""
    reach = jump_number(party)
    near = places.starmap_of(party).neighbours(party.worlds[party.place.world], reach) if reach else []
    return {places.key_of(world): far for world, far in near}


def world_name(party: Party, key: str) -> str:
    return party.worlds[key].label if key in party.worlds else "a world that is off the charts"


def danger(party: Party, world: str) -> int:
    """So many times the usual pay."""
    return party.rules.commerce.danger.get(zone_of(party.worlds[world]) or "", 1) if world in party.worlds else 1


def fare(party: Party, kind: str, world: str) -> int:
    """For a ton, or for one passenger."""
    return price(party, kind) * danger(party, world) // (party.rules.commerce.mail_tons if kind == "mail" else 1)


def amount(draft: CampaignDraft, purpose: str, dice: str) -> int:
    """A roll of the port's, which is nobody's to type in."""
    return max(0, min(_MOST, notation.roll(notation.parse(dice), draft.roll(purpose, "the port")).total)) if dice else 0


def seconds_left(party: Party, port: Port) -> int:
    return port.at + party.rules.commerce.offers_last - party.now


def open_port(party: Party) -> Port | None:
    """The offers that the party can take now."""
    port = party.business.port
    here = port and port.world == party.place.world and places.port_here(party) in party.rules.commerce.ports
    return port if port and here and seconds_left(party, port) > 0 else None


def port_of(party: Party) -> Port:
    if (port := open_port(party)) is None:
        raise IllegalError(f"That needs a starport, and the party is {places.whereabouts(party)}.")
    return port


def amend_port(draft: CampaignDraft, **changes: Any) -> None:
    amend(draft, port=replace(port_of(draft.party), **changes))
