"""A career from its first day, and what follows each move and scene of it."""

from typing import assert_never

from msgspec.structs import replace

from driftline.campaign.career import ambushes, crew, dockyard, prizes
from driftline.campaign.clock.passing import spend
from driftline.campaign.commerce import bank, offers, patrons, terms
from driftline.campaign.party import ledger
from driftline.campaign.party.fleet import in_company, own_ship
from driftline.campaign.state import actions
from driftline.campaign.state.career import Career, CareerTables, DebtRow, ShipRow
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Screen
from driftline.core.words import in_credits
from driftline.intercept.referee.state import State
from driftline.personal.calendar import format_date


def begin(draft: CampaignDraft, tables: CareerTables, ship: ShipRow, debt: DebtRow) -> None:
    """The party has its players and its ship. It starts with a battle in hand."""
    party, owed = draft.party, ship.debt * debt.times
    due = party.now + debt.months * draft.rules.commerce.month
    career = Career(
        tables=tables,
        began=party.now,
        borrowed=owed,
        owed=owed,
        due=due,
        odds=debt.odds,
        yardstick=own_ship(party).card,
        system=party.place.world,
    )
    draft.set(career=career)
    crew.sign_on_all(draft)
    prizes.hoist(draft, party.flagship)
    terms.switch(draft, trading=True, bills=True)
    bank.set_debt(draft, owed)
    ledger.post(draft, tables.cash, "balance", "The crew's savings")
    draft.tell(f"The bank wants {in_credits(owed)} by {format_date(due)}, or it takes the ship.")
    battles = patrons.offers(draft, len(draft.rules.commerce.jobs), "battle")
    first = [job for job in battles if job.world == party.place.world and job.mission == tables.first_mission][:1]
    terms.amend(draft, jobs=tuple(first))
    for job in first:
        draft.tell(f"{job.patron} has a first job for the party. {job.brief}")


def move(draft: CampaignDraft, role: str, action: actions.CareerMove) -> None:
    match action:
        case actions.Repay():
            bank.repay(draft, action.amount)
        case actions.Train():
            crew.train(draft, role, action)
        case actions.Hire():
            crew.hire(draft, action)
        case actions.SettlePrize():
            prizes.settle(draft, action)
        case actions.SellShip():
            prizes.sell(draft, action)
        case actions.Hoist():
            prizes.hoist(draft, action.ship)
        case actions.MeetRaiders():
            ambushes.meet(draft, action)
        case actions.Tow():
            dockyard.tow(draft)
        case _:
            assert_never(action)


def battle_over(draft: CampaignDraft, state: State, ours: str, won: bool | None) -> None:
    career = bank.career_of(draft.party)
    bank.note(draft, battles=career.battles + 1, victories=career.victories + bool(won))
    if won:
        crew.award(draft, career.tables.battle_xp)
        prizes.seize(draft, (ship for ship in state.ships.values() if ship.side != ours))
    ambushes.over(draft, won, helpless=all(ship.record.out for ship in state.ships.values() if ship.side == ours))


def scene_dropped(draft: CampaignDraft) -> None:
    """Raiders are not got rid of by deleting their game."""
    bank.note(draft, ambush=bank.career_of(draft.party).ambush and "waiting")
    draft.screen = Screen()


def sit_out_a_risky_jump(draft: CampaignDraft) -> None:
    """Its fate is a secret, so the week passes whole."""
    if draft.screen.jump and (journey := draft.party.journey) and journey.in_jump:
        draft.set(halt="")
        spend(draft, journey.stages[0].seconds - journey.elapsed)


def follow_up(draft: CampaignDraft) -> None:
    """As each change ends. Between scenes nothing is left behind the screen, so no file can show it."""
    career, before = bank.career_of(draft.party), draft.before.party
    done = sum(line.heading == "job" for line in draft.party.ledger[len(before.ledger) :])
    bank.note(draft, jobs=career.jobs + done)
    crew.award(draft, done * career.tables.job_xp)
    if not draft.party.scene:
        draft.screen = Screen()
        _clear_wrecks(draft)
        bank.conclude(draft)
    _offer_a_battle(draft)


def _clear_wrecks(draft: CampaignDraft) -> None:
    """With no referee to rule on it, whoever lives is picked up by another of the party's ships."""
    flagship = draft.party.flagship
    for wreck in [ship for ship in draft.party.ships.values() if ship.lost and in_company(draft.party)]:
        prizes.strike_off(draft, wreck)
    if draft.party.flagship != flagship:
        prizes.hoist(draft, draft.party.flagship)


def _offer_a_battle(draft: CampaignDraft) -> None:
    """Each new list of patrons has one, so that nobody waits about for a fight."""
    port, old = offers.open_port(draft.party), draft.before.party.business.port
    if port and not (old and (old.world, old.at) == (port.world, port.at)):
        extra = () if any(job.kind == "battle" for job in port.jobs) else patrons.offers(draft, 1, "battle")
        terms.amend(draft, port=replace(port, jobs=(*extra, *port.jobs)))
