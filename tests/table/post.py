"""A timekeeper whose clock a test winds by hand, and whose alerts go to a list."""

import threading

from driftline.core.jsonable import to_json
from driftline.table.crew import SEAT_HOLDER
from driftline.table.messages import Deadline
from driftline.table.timekeeper import Timekeeper

MINUTE, HOUR = 60, 3600
TEN_HOURS = Deadline(10)


class Office:
    """`answer` stands for the service. A second `Office` at a new table on the same folder is a restart."""

    def __init__(self, table, now=0.0, answer=lambda: True):
        self.table, self.now, self.answer, self.sent = table, now, answer, []
        self.keeper = Timekeeper(table, lambda: self.now, self._send)
        self.keeper.resume()

    def _send(self, url, alert):
        self.sent.append((url, alert))
        return self.answer()

    def address(self, game, *seats):
        for seat in seats:
            self.keeper.set_address(game.id, seat, f"json://127.0.0.1:9/{game.id}/{seat}")
        return game

    def timed(self, game, deadline=TEN_HOURS):
        self.keeper.set_deadline(game.id, deadline)
        return game

    def wait(self, seconds, *, for_alerts=True):
        before = set(threading.enumerate())
        self.now += seconds
        while self.keeper.tick() <= 0:
            pass
        for thread in set(threading.enumerate()) - before if for_alerts else ():
            if thread.name == "alert" and thread.is_alive():
                thread.join()

    def alerts(self, game, seat):
        return [alert for url, alert in self.sent if url.endswith(f"{game.id}/{seat}")]

    def headings(self, game, seat):
        return [alert.heading for alert in self.alerts(game, seat)]

    def look(self, game, seat, member=SEAT_HOLDER):
        return self.keeper.shown(game.id, self.table.seen(game.id, seat, member=member), member)

    def left(self, game, seat):
        return self.keeper.shown(game.id, self.table.seen(game.id, seat), None).facts.seconds_left

    def failed(self, game, seat):
        return self.table.store.addresses.of(game.id)[seat].failed

    def all_sent_to(self, game, seat):
        view = self.keeper.shown(game.id, self.table.seen(game.id, seat), None)
        feed = [bytes(entry.body) for entry in self.table.store.games.feed(game.id, seat)]
        return to_json(view.fields()), feed, self.alerts(game, seat)
