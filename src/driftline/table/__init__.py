"""A running game of any kind: seats, tokens, receipts, bot seats and feeds."""

from driftline.table.messages import HUMAN, Entry, Facts, Notice, Receipt, Seen
from driftline.table.table import History, Started, Summary, Table

__all__ = ["HUMAN", "Entry", "Facts", "History", "Notice", "Receipt", "Seen", "Started", "Summary", "Table"]
