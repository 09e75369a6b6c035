"""In a career, raiders may be waiting wherever the party comes out of jump."""

from fractions import Fraction

from driftline.campaign.commerce import bank
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Party
from driftline.voyage.jump_routes import zone_of


def _throw(party: Party, key: str) -> int:
    tables, world = bank.career_of(party).tables, party.worlds[key]
    usual = tables.ambush.get(world.starport or "", min(tables.ambush.values(), default=13))
    return usual - tables.ambush_zones.get(zone_of(world) or "", 0)


def chance(party: Party, world: str) -> Fraction:
    throw = _throw(party, world)
    return Fraction(sum(first + second >= throw for first in range(1, 7) for second in range(1, 7)), 36)


def toll(party: Party) -> int:
    tables = bank.career_of(party).tables
    return tables.toll + round(max(0, party.credits) * tables.toll_share / 100)


def look_out(draft: CampaignDraft) -> None:
    """One roll for each visit to a system."""
    party, place = draft.party, draft.party.place
    if party.career is None or party.career.system == place.world or place.deep:
        return
    bank.note(draft, system=place.world)
    if sum(draft.roll("raiders", place.world)(2)) >= _throw(party, place.world):
        bank.note(draft, ambush="waiting")
        draft.tell(news := f"Raiders have closed the approach to {party.worlds[place.world].label}.")
        draft.halt(news)
