"""Answering raiders, and what they do with a ship that they have beaten."""

from driftline.campaign.commerce import bank
from driftline.campaign.party import ledger
from driftline.campaign.party.fleet import in_company
from driftline.campaign.scenes import battles
from driftline.campaign.state import actions
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Party
from driftline.campaign.travel import jumps, raiders
from driftline.core.errors import IllegalError, StaleError
from driftline.core.words import in_credits


def why_not_fight(party: Party) -> str | None:
    hulk = next((ship for ship in in_company(party) if ship.condition.damage.crew == "destroyed"), None)
    return f"{hulk.name} is in no state to fight." if hulk else jumps.why_no_thrust(party)


def meet(draft: CampaignDraft, action: actions.MeetRaiders) -> None:
    """The toll may overdraw the account, so that there is always an answer. A battle must be the draft's `written`."""
    if bank.career_of(draft.party).ambush != "waiting":
        raise StaleError("No raiders are waiting.")
    if action.answer == "pay":
        bank.note(draft, ambush=None)
        return _hand_over(draft, raiders.toll(draft.party), "The raiders' toll")
    if reason := why_not_fight(draft.party):
        raise IllegalError(reason)
    bank.note(draft, ambush=action.answer)
    return battles.open_battle(draft, actions.Battle(scenario="ambush", player="captain", stations=True))


def over(draft: CampaignDraft, won: bool | None, helpless: bool) -> None:
    """After any battle. The enemy robs a ship that it has ambushed and beaten, or that lies `helpless`."""
    career = bank.career_of(draft.party)
    bank.note(draft, ambush=None)
    if won and career.ambush == "hunt":
        ledger.post(draft, career.tables.bounty, "prize", "The bounty on the raiders")
        draft.tell(f"The port pays a bounty of {in_credits(career.tables.bounty)}.")
    elif won is False and (career.ambush or helpless) and in_company(draft.party):
        _hand_over(draft, 2 * raiders.toll(draft.party), "The ship's ransom")


def _hand_over(draft: CampaignDraft, amount: int, what: str) -> None:
    ledger.post(draft, -amount, "other", what)
    draft.tell(f"{what} is {in_credits(amount)}, and the party pays it.")
