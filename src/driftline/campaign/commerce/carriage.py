"""Freight, mail and passengers: taking them aboard, and being paid on arrival."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from driftline.campaign.commerce.offers import amend_port, open_port, port_of, world_name
from driftline.campaign.commerce.terms import earn
from driftline.campaign.party import holds, places
from driftline.campaign.state import actions
from driftline.campaign.state.business import Heading, Load
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Campaign, Party
from driftline.core.dice import ScriptedDice
from driftline.core.errors import IllegalError, StaleError
from driftline.core.words import counted, in_credits

_HEADINGS: dict[str, Heading] = {
    "freight": "freight",
    "mail": "mail",
    "high": "passage",
    "middle": "passage",
    "low": "passage",
}


def is_carriage(load: Load) -> bool:
    return load.kind in _HEADINGS


def worth(loads: Iterable[Load]) -> int:
    return sum(load.count * load.price for load in loads)


def described(loads: Sequence[Load]) -> str:
    """Such as "40 tons of freight, the mail and 3 high passengers"."""
    counts = {kind: sum(load.count for load in loads if load.kind == kind) for kind in _HEADINGS}
    names = {"freight": f"{counted(counts['freight'], 'ton')} of freight", "mail": "the mail"}
    *most, last = (names.get(kind) or counted(count, f"{kind} passenger") for kind, count in counts.items() if count)
    return f"{', '.join(most)} and {last}" if most else last


def bound_for(party: Party) -> dict[str, list[Load]]:
    """What is aboard, by where it is going, the best paid first."""
    bound: dict[str, list[Load]] = {}
    for load in filter(is_carriage, holds.carried(party)):
        bound.setdefault(load.to, []).append(load)
    return dict(sorted(bound.items(), key=lambda pair: -worth(pair[1])))


def _board(draft: CampaignDraft, offer: Load, count: int) -> Load:
    holds.stow(draft, load := replace(offer, count=count))
    left = (replace(it, count=it.count - count) if it.id == offer.id else it for it in port_of(draft.party).loads)
    amend_port(draft, loads=tuple(it for it in left if it.count))
    return load


def _told(draft: CampaignDraft, who: str, loads: Sequence[Load]) -> str:
    where = world_name(draft.party, loads[0].to)
    draft.tell(f"{who} takes on {described(loads)} for {where}, to pay {in_credits(worth(loads))}.")
    return f"the loading for {where}"


def take(draft: CampaignDraft, who: str, action: actions.Take) -> str:
    offer = next((load for load in port_of(draft.party).loads if load.id == action.offer), None)
    if offer is None:
        raise StaleError("That is no longer on offer. Someone may have taken it just now.")
    count = action.count or offer.count
    if count > offer.count:
        raise StaleError(f"The offer is now only {described([offer])}.")
    if count < offer.count and holds.is_whole(offer):
        raise IllegalError(f"That lot is {counted(offer.count, 'ton')}, and cannot be split.")
    return _told(draft, who, [_board(draft, offer, count)])


def _fill(draft: CampaignDraft, world: str) -> list[Load]:
    offers = sorted((it for it in port_of(draft.party).loads if it.to == world), key=lambda it: -it.price)
    taken = []
    for offer in (it for it in offers if it.kind != "freight"):
        if (count := min(offer.count, holds.room_for(draft.party, offer))) and (
            count == offer.count or not holds.is_whole(offer)
        ):
            taken.append(_board(draft, offer, count))
    lots = [it for it in offers if it.kind == "freight"]
    while lots and (best := _closest_fit(lots, holds.room_for(draft.party, lots[0]))):
        for lot in best:
            # With several ships a small lot may have gone into another's room, which only leaves more.
            taken.append(_board(draft, lot, lot.count))
            lots.remove(lot)
    return taken


def _closest_fit(lots: Sequence[Load], room: int) -> tuple[Load, ...]:
    fits: dict[int, tuple[Load, ...]] = {0: ()}
    for lot in lots:
        fits = {tons + lot.count: (*some, lot) for tons, some in fits.items() if tons + lot.count <= room} | fits
    return fits[max(fits)]


def best_load(party: Party, world: str) -> list[Load]:
    """What filling up for that world would take."""
    return _fill(CampaignDraft(Campaign(party=party), ScriptedDice(())), world)


def fill(draft: CampaignDraft, who: str, action: actions.Fill) -> str:
    world = places.world_named(draft.party, action.world)
    if not (taken := _fill(draft, world)):
        offers = [it for it in port_of(draft.party).loads if it.to == world]
        if not offers:
            raise StaleError(f"Nothing is on offer for {world_name(draft.party, world)} now.")
        least = min((it if holds.is_whole(it) else replace(it, count=1) for it in offers), key=lambda it: it.count)
        raise IllegalError(f"Not even {described([least])} will fit. {holds.why_no_room(draft.party, least)}")
    return _told(draft, who, taken)


def unload(draft: CampaignDraft, who: str, action: actions.Unload) -> str:
    """Nothing is paid. What was loaded from the offers that still stand goes back among them."""
    party = draft.party
    if not places.on_main_world(party):
        raise IllegalError(f"Loads are put ashore on a main world, and the party is {places.whereabouts(party)}.")
    landed = holds.land(draft, lambda load: is_carriage(load) and load.id in action.loads)
    if not landed:
        raise StaleError("That is no longer aboard.")
    if port := open_port(party):
        loads = port.loads
        for load in (it for it in landed if it.id in port.offered):
            loads = holds.added(loads, load)
        amend_port(draft, loads=tuple(sorted(loads, key=lambda it: port.offered.index(it.id))))
    draft.tell(f"{who} puts {described(landed)} ashore, unpaid.")
    return "the unloading"


def deliver(draft: CampaignDraft) -> None:
    world = draft.party.place.world
    if not (landed := holds.land(draft, lambda load: is_carriage(load) and load.to == world)):
        return
    where = world_name(draft.party, world)
    for heading in dict.fromkeys(_HEADINGS.values()):
        if loads := [load for load in landed if _HEADINGS[load.kind] == heading]:
            earn(draft, worth(loads), heading, f"Carried {described(loads)} to {where}")
    draft.tell(f"The party delivers {described(landed)}, for {in_credits(worth(landed))}.")
