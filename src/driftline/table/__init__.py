"""A running game of any kind: seats, tokens, receipts, bot seats and feeds."""

from driftline.table.messages import HUMAN, Facts, FeedEntry, Notice, Receipt, Seen
from driftline.table.overview import History, Started, Summary
from driftline.table.table import Table

__all__ = ["HUMAN", "Facts", "FeedEntry", "History", "Notice", "Receipt", "Seen", "Started", "Summary", "Table"]
