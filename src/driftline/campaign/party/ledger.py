"""The party's money. Every credit that moves does so through `post`, as a dated line."""

from collections.abc import Collection, Iterator
from itertools import accumulate

from driftline.campaign.state.business import Heading, LedgerLine
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Party
from driftline.core.errors import IllegalError
from driftline.core.words import in_credits

BROUGHT_FORWARD = "line-0"


def lines_of(party: Party) -> tuple[LedgerLine, ...]:
    """They add up to the party's credits. A campaign of format 1 has a balance and no lines, so that is its first."""
    if party.ledger or not party.credits:
        return party.ledger
    first = LedgerLine(id=BROUGHT_FORWARD, at=party.now, amount=party.credits, heading="balance", text="In hand")
    return (first,)


def with_balances(party: Party) -> Iterator[tuple[LedgerLine, int]]:
    lines = lines_of(party)
    return zip(lines, accumulate(line.amount for line in lines), strict=True)


def post(draft: CampaignDraft, amount: int, heading: Heading, text: str) -> None:
    """Money in, or with a minus out. The party may go into debt."""
    if amount:
        line = LedgerLine(id=draft.new_id("line", False), at=draft.party.now, amount=amount, heading=heading, text=text)
        draft.set(ledger=(*lines_of(draft.party), line), credits=draft.party.credits + amount)


def check_funds(party: Party, price: int, what: str) -> None:
    if price > max(party.credits, 0):
        has, short = in_credits(party.credits), in_credits(price - party.credits)
        raise IllegalError(f"{what} would cost {in_credits(price)}. The party has {has}, and is {short} short.")


def buy(draft: CampaignDraft, price: int, heading: Heading, text: str) -> None:
    """A purchase, which is refused without the money."""
    check_funds(draft.party, price, text)
    post(draft, -price, heading, text)


def strike(draft: CampaignDraft, ids: Collection[str]) -> None:
    """Lines that are taken back."""
    party = draft.party
    if struck := [line for line in party.ledger if line.id in ids]:
        kept = tuple(line for line in party.ledger if line.id not in ids)
        draft.set(ledger=kept, credits=party.credits - sum(line.amount for line in struck))
