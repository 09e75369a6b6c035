"""What a ship can carry, and what it does. No hold is ever over full, and no passenger is without a berth."""

from collections.abc import Callable
from math import floor
from typing import assert_never

from msgspec.structs import replace

from driftline.campaign.party.fleet import booked, in_company
from driftline.campaign.state.business import SPACES, Load, Space
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Party, Vessel
from driftline.campaign.state.tables import CampaignRules
from driftline.core.errors import IllegalError
from driftline.core.words import counted
from driftline.intercept.rules.design import Berths, tons_of


def is_whole(load: Load) -> bool:
    """It is taken all or not at all, and in one ship."""
    return load.kind in ("freight", "mail", "job")


def price_of(rules: CampaignRules, ship: Vessel) -> int:
    design = ship.card.design
    return round(tons_of(design) * rules.commerce.unstated.price if design.price is None else design.price * 10**6)


def berths_of(rules: CampaignRules, ship: Vessel) -> Berths:
    design = ship.card.design
    rooms = min(int(tons_of(design) // rules.commerce.unstated.stateroom), 1000)
    return design.berths or Berths(staterooms=rooms, crew=max(1, rooms // 2))


def capacity(rules: CampaignRules, ship: Vessel, space: Space) -> int:
    """The staterooms are those that its crew leaves."""
    design, berths = ship.card.design, berths_of(rules, ship)
    match space:
        case "ton":
            return floor(tons_of(design) * rules.commerce.unstated.hold / 100 if design.cargo is None else design.cargo)
        case "stateroom":
            return max(0, berths.staterooms - berths.crew)
        case "low berth":
            return berths.low
        case _:
            assert_never(space)


def crew_aboard(party: Party, ship: Vessel) -> int:
    return sum(one.ship == ship.id and not one.body.dead for one in party.characters.values())


def lodgers(party: Party, ship: Vessel) -> int:
    """Those of the party for whom the crew's quarters have no room."""
    return max(0, crew_aboard(party, ship) - berths_of(party.rules, ship).crew)


def doubled_up(party: Party, ship: Vessel) -> int:
    """Lodgers for whom no stateroom is left. They share, so that a player who comes late is never turned away."""
    return max(0, lodgers(party, ship) + booked(ship, "stateroom") - capacity(party.rules, ship, "stateroom"))


def room(party: Party, ship: Vessel, space: Space) -> int:
    """Less the referee's other cargo, and the cabins of a party that outnumbers the crew."""
    others = (ship.condition.cargo or 0) if space == "ton" else lodgers(party, ship) if space == "stateroom" else 0
    return max(0, floor(capacity(party.rules, ship, space) - booked(ship, space) - others))


def carriers(party: Party, load: Load) -> list[Vessel]:
    """Mail needs an armed ship."""
    return [
        ship
        for ship in in_company(party)
        if load.kind != "mail" or any(weapon.traits.attacks for weapon in ship.card.design.weapons)
    ]


def room_for(party: Party, load: Load) -> int:
    rooms = [room(party, ship, load.space) for ship in carriers(party, load)]
    return max(rooms, default=0) if is_whole(load) else sum(rooms)


def why_no_room(party: Party, load: Load) -> str | None:
    if not in_company(party):
        return "The party has no ship with it."
    if not carriers(party, load):
        return "Mail goes only in an armed ship."
    if (free := room_for(party, load)) >= load.count:
        return None
    needs, short = counted(load.count, load.space), load.count - free
    return f"That needs {needs}. There is room for {free:,}, which is {short:,} short."


def stow(draft: CampaignDraft, load: Load) -> None:
    """In the flagship first."""
    if reason := why_no_room(draft.party, load):
        raise IllegalError(reason)
    left = load.count
    for ship in carriers(draft.party, load):
        count = min(left, room(draft.party, ship, load.space))
        if count == left or (count and not is_whole(load)):
            draft.put_ship(ship, manifest=added(ship.condition.manifest, replace(load, count=count)))
            if not (left := left - count):
                return


def added(loads: tuple[Load, ...], load: Load) -> tuple[Load, ...]:
    """More of a load that is there already joins it."""
    if all(it.id != load.id for it in loads):
        return (*loads, load)
    return tuple(replace(it, count=it.count + load.count) if it.id == load.id else it for it in loads)


def carried(party: Party) -> list[Load]:
    """By all the ships in company, with a load that is shared among them as one."""
    loads: tuple[Load, ...] = ()
    for load in (load for ship in in_company(party) for load in ship.condition.manifest):
        loads = added(loads, load)
    return list(loads)


def land(draft: CampaignDraft, wanted: Callable[[Load], bool], most: int | None = None) -> list[Load]:
    """Take these loads off the ships in company, or so much of them, the oldest first."""
    landed = list[Load]()
    for ship in in_company(draft.party):
        kept = []
        for load in ship.condition.manifest:
            count = load.count if most is None else min(load.count, most - sum(it.count for it in landed))
            if wanted(load) and (count or most is None):
                landed.append(replace(load, count=count))
                kept += [replace(load, count=load.count - count)] * (count < load.count)
            else:
                kept.append(load)
        if tuple(kept) != ship.condition.manifest:
            draft.put_ship(ship, manifest=tuple(kept))
    return landed


def why_over_full(rules: CampaignRules, ship: Vessel) -> str | None:
    for space in SPACES if ship.condition.manifest else ():
        aboard, most = booked(ship, space), capacity(rules, ship, space)
        if aboard and aboard + floor(ship.condition.cargo or 0) * (space == "ton") > most:
            return f"{ship.name} would have room for {counted(most, space)}, which is less than it carries"
    return None
