"""The host's record: results, medals against par, a rating against the bots, and what to play next."""

from driftline.logbook.book import Logbook
from driftline.logbook.entry import Entry

__all__ = ["Entry", "Logbook"]
