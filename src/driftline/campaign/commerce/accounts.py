"""The ledger as it is read: by heading, and in a spreadsheet."""

import csv
from collections import Counter
from io import StringIO

from driftline.campaign.party.ledger import lines_of, with_balances
from driftline.campaign.state.model import Party
from driftline.personal.calendar import MINUTE, format_moment


def totals(party: Party) -> list[tuple[str, int]]:
    """What each heading comes to, from the greatest income to the greatest cost."""
    sums = Counter[str]()
    for line in lines_of(party):
        sums[line.heading] += line.amount
    return [pair for pair in sums.most_common() if pair[1]]


def _as_text(text: str) -> str:
    """A spreadsheet would read whatever does not begin with a letter as a formula, a number or a date."""
    return text if text[:1].isalpha() else f"'{text}"


def as_csv(party: Party) -> bytes:
    """With the byte-order mark that tells a spreadsheet that it is UTF-8."""
    writer = csv.writer(file := StringIO())
    writer.writerow(("Date", "Heading", "For", "Credits", "Balance"))
    for line, balance in with_balances(party):
        date = format_moment(line.at - line.at % MINUTE)
        writer.writerow((date, line.heading.capitalize(), _as_text(line.text), line.amount, balance))
    return file.getvalue().encode("utf-8-sig")
