"""What a yard does for money: a refit, and the tow that saves a stranded ship."""

from collections import Counter
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from driftline.campaign.career import crew
from driftline.campaign.clock.passing import spend
from driftline.campaign.commerce import bank, chandlery
from driftline.campaign.party import ledger, places
from driftline.campaign.party.fleet import as_new, in_company, jump_number, own_ship
from driftline.campaign.party.health import check_nobody_dying
from driftline.campaign.sheets import designs
from driftline.campaign.state import actions
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Party, Place, Vessel
from driftline.campaign.travel import journeys, jumps
from driftline.core.errors import IllegalError
from driftline.core.words import counted, in_credits
from driftline.personal.calendar import DAY
from driftline.shipyard.assessment import Assessment, assess
from driftline.shipyard.guess import specification_from
from driftline.shipyard.specification import Specification


class RefitQuote(NamedTuple):
    refit: actions.Refit
    price: int
    days: int


def why_no_refit(party: Party) -> str | None:
    ports = bank.career_of(party).tables.refit_ports
    return None if places.port_here(party) in ports else f"A refit needs a starport of class {' or '.join(ports)}."


def quote(party: Party, ship: Vessel, wanted: Specification) -> RefitQuote:
    """The yard works both designs out for itself. An old ship may keep a fault that it came with, but not worsen it."""
    if reason := why_no_refit(party):
        raise IllegalError(reason)
    tables, yard = bank.career_of(party).tables, party.rules.shipyard
    was = ship.specification or specification_from(yard, ship.card)
    before, after = (assess(yard, replace(it, imported=False, cargo=None, price=None)) for it in (was, wanted))
    if wanted.tons != was.tons:
        raise IllegalError("A refit cannot change the size of the hull.")
    if wanted.crew != was.crew:
        raise IllegalError("A refit cannot set the size of the crew, which follows from what is aboard.")
    if wanted.tl > (best := max(was.tl, party.worlds[party.place.world].tech_level or 0)):
        raise IllegalError(f"This yard cannot work above tech level {best}.")
    for fault in after.faults:
        if not any(old.key == fault.key and old.amount >= fault.amount for old in before.faults):
            raise IllegalError(fault.message)
    design = after.card.design
    if design.unmanned or not (design.jump and design.drive.g):
        raise IllegalError("The ship must keep its crew, its drive and its jump drive.")
    if design == before.card.design:
        raise IllegalError("Nothing has been changed yet.")
    price = tables.refit_fee + round((_prices(after) - _prices(before)).total() * tables.refit_share / 100)
    refit = actions.Refit(target=ship.id, before=before.card.design, after=design, specification=after.spec)
    return RefitQuote(refit, price, ceil(price / tables.refit_a_day) or 1)


def _prices(found: Assessment) -> Counter[str]:
    """By the field that each part comes from, so that what is taken out pays only towards its own replacement."""
    prices = Counter[str]()
    for part in found.parts:
        prices[part.key] += round(part.price * 10**6)
    return prices


def refit(draft: CampaignDraft, action: actions.Refit) -> None:
    ship = own_ship(draft.party, action.target)
    journeys.check_free(draft.party)
    check_nobody_dying(draft.party)
    work, price, days = quote(draft.party, ship, action.specification)
    ledger.buy(draft, price, "refit", f"The refit of {ship.name}")
    crew.man_new_stations(draft, ship, draft.put_ship(designs.refit(draft.rules, ship, work)))
    spend(draft, days * DAY)
    draft.tell(f"{ship.name} is refitted, in {counted(days, 'day')}, for {in_credits(price)}.")


def why_stranded(party: Party) -> str | None:
    """Why it could not leave for another world, or fight, just as it is."""
    if party.in_jump:
        return None
    if (ship := own_ship(party)).condition.damage.crew == "destroyed":
        return f"The crew's quarters of {ship.name} are destroyed."
    if not (near := [far for _, far in jumps.worlds_within(party, jump_number(party)) if far]):
        return "No world is within one jump."
    return jumps.why_no_thrust(party) or jumps.why_not_jump(party, min(near), counting_batches=True)


def haven(party: Party) -> Place:
    """The nearest world with a yard."""
    yards = [key for key, world in party.worlds.items() if world.starport in party.rules.house.yard_ports]
    nearest = min(yards, key=lambda key: jumps.distance_to(party, key) or 0, default=party.place.world)
    return places.place_at(party, nearest)


def tow_price(party: Party) -> int:
    there = replace(party, place=haven(party), journey=None)
    unbegun = (replace(ship, condition=replace(ship.condition, repairs=())) for ship in in_company(party))
    return bank.career_of(party).tables.tow_fee + sum(chandlery.repair_bill(there, ship).amount for ship in unbegun)


def tow(draft: CampaignDraft) -> None:
    """The bank protects its security: the ships are brought in, mended and fuelled, and it all goes on the debt."""
    party, career = draft.party, bank.career_of(draft.party)
    if not why_stranded(party):
        raise IllegalError("The ship is not stranded, so no tug will come.")
    check_nobody_dying(party)
    price, to = tow_price(party), haven(party)
    for ship in in_company(party):
        new, state = as_new(draft.rules, ship.card), ship.condition
        stores = replace(new.stores, ammunition=state.stores.ammunition)
        draft.put_ship(replace(ship, condition=new), stores=stores, cargo=state.cargo, manifest=state.manifest)
    bank.set_debt(draft, career.owed + price)
    bank.note(draft, system=to.world)
    draft.set(place=replace(to, out=True), journey=None)
    spend(draft, career.tables.tow_time)
    draft.set(place=to)
    draft.tell(f"A tug brings the party to {to.name}, mended and fuelled. The debt grows by {in_credits(price)}.")
