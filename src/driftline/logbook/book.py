"""Keeping the record: each of the host's battles is entered once, when it first ends."""

from contextlib import suppress

from msgspec import Raw
from msgspec.structs import replace

from driftline.core.errors import DriftlineError
from driftline.logbook.entry import Entry
from driftline.logbook.judging import entry_for, is_on_record
from driftline.logbook.standing import PlayerStanding, standing_of
from driftline.table import Table
from driftline.table.codec import decode, encode


class Logbook:
    def __init__(self, table: Table) -> None:
        self._table, self._store = table, table.store

    def enter(self, game_id: str) -> None:
        """Note a game that has ended. Doing so twice changes nothing."""
        sitting = self._table.sitting(game_id)
        if not is_on_record(sitting.record):
            return
        entry = entry_for(self._table, sitting)
        with self._store.database.writing():
            if stored := self._store.results.find(game_id):
                first: Entry = decode(Raw(stored), Entry)
                entry = replace(first, mended=first.mended or entry.finish == "won" != first.finish)
            self._store.results.put(game_id, bytes(encode(entry)))

    def catch_up(self) -> None:
        """Enter the games that ended before there was a record, or just before a crash."""
        entered = self._store.results.by_game()
        for head in reversed(self._store.games.heads()):
            # Neither a damaged game nor a full disk may close the lobby, where games are deleted.
            with suppress(DriftlineError):
                if head.id not in entered and is_on_record(head):
                    self.enter(head.id)

    def entries(self) -> list[Entry]:
        """Oldest first, without any that is damaged."""
        self.catch_up()
        entries = []
        for body in self._store.results.by_game().values():
            with suppress(DriftlineError):
                entries.append(decode(Raw(body), Entry))
        return entries

    def standing(self) -> PlayerStanding:
        return standing_of(self.entries())

    def won(self) -> set[str]:
        """The names of the scenarios that a lone player has won, rated or not."""
        return {entry.scenario for entry in self.entries() if entry.ever_won}
