"""Ships that are taken in battle, and what becomes of them."""

from collections.abc import Iterable

from msgspec.structs import replace

from driftline.campaign.career import crew
from driftline.campaign.commerce import bank
from driftline.campaign.commerce.offers import port_of
from driftline.campaign.party import holds, ledger, roster
from driftline.campaign.party.crews import crew_of
from driftline.campaign.party.fleet import as_new, own_ship
from driftline.campaign.state import actions
from driftline.campaign.state.career import Prize
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Party, Vessel
from driftline.core.errors import IllegalError, StaleError
from driftline.core.words import in_credits
from driftline.intercept.rules.design import Card
from driftline.intercept.rules.ship import Damage, Ship
from driftline.shipyard.guess import specification_from


def seize(draft: CampaignDraft, enemies: Iterable[Ship]) -> None:
    """Those that lie out of the fight. Only the hull is the party's to know: its crew's skill is left behind."""
    for ship in enemies:
        if ship.record.out and not ship.record.gone and ship.damage.hull != "destroyed":
            career = bank.career_of(draft.party)
            card, damage = Card(ship.design, career.yardstick.crew), _jury_rigged(ship.damage)
            prize = Prize(id=draft.new_id("prize", False), name=ship.name, card=card, damage=damage)
            bank.note(draft, prizes=(*career.prizes, prize), taken=career.taken + 1)
            draft.tell(f"{ship.name} is taken as a prize.")


def _jury_rigged(damage: Damage) -> Damage:
    """So that a prize crew can mend it, wherever it was taken."""
    parts = {
        part: replace(wound, level="critical" if wound.level == "destroyed" else wound.level, continuing=False)
        for part, wound in damage.parts.items()
    }
    return replace(damage, parts=parts)


def as_ship(party: Party, prize: Prize) -> Vessel:
    condition = replace(as_new(party.rules, prize.card), damage=prize.damage)
    return Vessel(id=prize.id, name=prize.name, card=prize.card, condition=condition)


def award_for(party: Party, ship: Vessel) -> int:
    tables = bank.career_of(party).tables
    return min(tables.best_award, round(holds.price_of(party.rules, ship) * tables.award / 100))


def why_not_keep(party: Party, prize: Prize) -> str | None:
    if party.in_jump:
        return "No crew can be put aboard it in jump space."
    return None if prize.card.design.jump else f"{prize.name} has no jump drive, so it could not follow the party."


def settle(draft: CampaignDraft, action: actions.SettlePrize) -> None:
    party, waiting = draft.party, bank.career_of(draft.party).prizes
    if (prize := next((it for it in waiting if it.id == action.prize), None)) is None:
        raise StaleError("That prize has been sold or kept already.")
    bank.note(draft, prizes=tuple(other for other in waiting if other is not prize))
    if not action.keep:
        return _sold(draft, as_ship(party, prize))
    if reason := why_not_keep(party, prize):
        raise IllegalError(reason)
    ship = roster.add_card(draft, prize.card, prize.name, hidden=False)
    specification = specification_from(draft.rules.shipyard, prize.card)
    draft.put_ship(replace(ship, specification=specification), damage=prize.damage, cargo=0)
    return None


def _sold(draft: CampaignDraft, ship: Vessel) -> None:
    ledger.post(draft, award := award_for(draft.party, ship), "prize", f"The sale of {ship.name}")
    draft.tell(f"{ship.name} is sold, for {in_credits(award)}.")


def sell(draft: CampaignDraft, action: actions.SellShip) -> None:
    port_of(draft.party)
    ship = draft.ship(action.ship)
    if ship.id == draft.party.flagship:
        raise IllegalError("The bank has first claim on the flagship. Move the flag first.")
    if ship.condition.manifest:
        raise IllegalError(f"{ship.name} has a load aboard. Deliver it, sell it or unload it first.")
    _sold(draft, ship)
    strike_off(draft, ship)


def strike_off(draft: CampaignDraft, ship: Vessel) -> None:
    """Whoever was aboard moves to the flagship."""
    aboard = [one.id for one in draft.party.characters.values() if one.ship == ship.id]
    roster.remove(draft, ship.id)
    for key in aboard:
        draft.put(draft.character(key), ship=draft.party.flagship)


def hoist(draft: CampaignDraft, key: str) -> None:
    """The crew moves to a new flagship, and enemies are matched to that from now on."""
    if draft.party.in_jump:
        raise IllegalError("Nobody changes ship in jump space.")
    ship = own_ship(draft.party, key)
    draft.set(flagship=ship.id)
    crew.man(draft, ship)
    bank.note(draft, yardstick=Card(ship.card.design, crew_of(draft.rules, ship, draft.aboard(ship))))
    draft.tell(f"The crew takes its stations aboard {ship.name}.")
