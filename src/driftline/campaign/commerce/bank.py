"""A career's debt, and the ways in which a career ends."""

from typing import Any

from msgspec.structs import replace

from driftline.campaign.commerce.terms import amend
from driftline.campaign.party import ledger
from driftline.campaign.party.fleet import in_company
from driftline.campaign.state.business import Mortgage
from driftline.campaign.state.career import Career, Ending
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Party
from driftline.core.errors import IllegalError
from driftline.core.words import counted, in_credits
from driftline.personal.calendar import DAY, format_date


def career_of(party: Party) -> Career:
    if party.career is None:
        raise IllegalError("That belongs to a career, and this campaign has a referee.")
    return party.career


def note(draft: CampaignDraft, **changes: Any) -> None:
    draft.set(career=replace(career_of(draft.party), **changes))


def set_debt(draft: CampaignDraft, owed: int) -> None:
    """The month's mortgage is only its interest."""
    note(draft, owed=owed)
    interest = round(owed * career_of(draft.party).tables.interest / 100)
    amend(draft, mortgage=Mortgage(payment=interest, months=draft.rules.commerce.mortgage_months))


def repay(draft: CampaignDraft, amount: int) -> None:
    owed = career_of(draft.party).owed
    if amount > owed:
        raise IllegalError(f"The bank is owed only {in_credits(owed)}.")
    ledger.buy(draft, amount, "mortgage", "A payment to the bank")
    set_debt(draft, owed - amount)
    draft.tell(f"The party pays the bank {in_credits(amount)}, and owes {in_credits(owed - amount)}.")


def foreclosure(career: Career) -> int:
    """When the bank will take the ship, as things stand."""
    return career.due if career.overdrawn is None else min(career.due, career.overdrawn + career.tables.grace)


def review(draft: CampaignDraft) -> None:
    """Start or stop the days of grace."""
    party, career = draft.party, draft.party.career
    if career is None or career.ending:
        return
    if party.credits >= 0:
        note(draft, overdrawn=None)
    elif career.overdrawn is None:
        note(draft, overdrawn=party.now)
        by = format_date(foreclosure(career_of(draft.party)))
        draft.tell(f"The account is overdrawn. The bank will foreclose on {by} unless it is made good.")


def conclude(draft: CampaignDraft) -> None:
    """End the career if it is over. A crew that has the money on the last day pays."""
    party, career = draft.party, career_of(draft.party)
    if career.ending:
        return
    if party.now >= career.due and 0 < career.owed <= party.credits:
        repay(draft, career.owed)
    if ending := _ending(draft.party):
        note(draft, ending=ending, ambush=None, prizes=())
        draft.tell(ending.text)
        draft.set(halt="")


def _ending(party: Party) -> Ending | None:
    career, company = career_of(party), in_company(party)
    if not company:
        return Ending(outcome="wrecked", text="The ship is lost, and with it all that the bank could lend against.")
    ship = company[0].name
    if all(one.body.dead for one in party.characters.values()):
        return Ending(outcome="dead", text=f"Nobody is left alive aboard {ship}. The bank sends a tug for the hull.")
    if not career.owed:
        days = counted((party.now - career.began) // DAY, "day")
        return Ending(outcome="paid", text=f"The debt is paid, after {days}. {ship} belongs to its crew.")
    if party.now < foreclosure(career):
        return None
    cause = f"{in_credits(career.owed)} was still owed" if party.now >= career.due else "the account stayed overdrawn"
    return Ending(outcome="foreclosed", text=f"The bank forecloses, since {cause}. Its bailiffs take {ship}.")
