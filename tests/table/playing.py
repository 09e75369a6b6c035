"""A toy game at a table, with short ways to play it."""

from itertools import count

from driftline.store.records import Change
from tests.table.toy import Setup
from tests.web.live import until

_ids = count()


class Played:
    def __init__(self, table, game_id):
        self.table, self.id = table, game_id

    @classmethod
    def start(cls, table, a="human", b="human", *, turns=3, referee=False, **options):
        return cls(table, table.start("toy", Setup(turns, referee), {"A": a, "B": b}, title="Toy", **options).id)

    def seen(self, seat):
        return self.table.seen(self.id, seat)

    def view(self, seat):
        return self.seen(seat).view

    def bid(self, seat, amount=1, **options):
        prompt = until(lambda: self.seen(seat).prompt_id)
        return self.table.order(self.id, seat, prompt, {"kind": "bid", "amount": amount}, **options)

    def play(self, turns):
        for _ in range(turns):
            self.bid("A"), self.bid("B")
        return self

    def command(self, seat, kind, /, **fields):
        return self.table.command(self.id, seat, str(next(_ids)), {"kind": kind, **fields})

    def feed(self, seat):
        return [entry.report for entry in self.table.tail(self.id, seat, self.seen(seat).cursor)]

    def notices(self, seat):
        return [report.text for report in self.feed(seat) if report.kind == "table"]

    def everything(self):
        games = self.table.store.games
        return Change(games.load(self.id), **{name: tuple(rows) for name, rows in games.rows(self.id).items()})
