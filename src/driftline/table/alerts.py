"""Who is alerted, and of what. Each alert goes on a thread of its own, which nothing has to wait for."""

import threading
from contextlib import suppress

from driftline.core.errors import IllegalError, pick
from driftline.store import Store
from driftline.store.errors import StorageError
from driftline.store.post import AlertAddress
from driftline.store.records import GameRecord
from driftline.table.codec import decode
from driftline.table.messages import HUMAN, Logged, whose
from driftline.table.overview import Summary
from driftline.table.services import Alert, Send, service_of

PATIENCE_SECONDS = 30.0


class Courier:
    """An alert is sent once and never again, since one that seems to have failed may have arrived."""

    def __init__(self, store: Store, send: Send) -> None:
        self._store, self._addresses, self._send = store, store.addresses, send
        self._news = threading.Condition()
        self._closed = False

    def set_address(self, game: Summary, seat: str, url: str) -> AlertAddress | None:
        """None if the seat has that address already."""
        seat = pick(seat, game.players, "seat")
        if game.players[seat] != HUMAN:
            raise IllegalError(f"A bot plays side {seat}, and needs no alerts.")
        address, old = AlertAddress(game.id, seat, url, service_of(url), ended=game.over), self._address(game, seat)
        if old and old.url == url:
            return None
        self._addresses.put(address)
        return address

    def remove_address(self, game: Summary, seat: str) -> None:
        if address := self._address(game, seat):
            self._addresses.remove(address)

    def test(self, game: Summary, seat: str) -> None:
        """It waits for the outcome, which replaces that of earlier alerts."""
        if (address := self._address(game, seat)) is None:
            raise IllegalError("That seat has no address for alerts.")
        service_of(address.url)
        alert = Alert("a test", f"{game.title}: alerts for {whose(address.seat)} will arrive here.")
        arrived = self._deliver(address.url, alert)
        with self._news:
            if self._closed:
                raise StorageError("The table is stopping.")
            self._addresses.tested(address._replace(failed=not arrived))

    def _address(self, game: Summary, seat: str) -> AlertAddress | None:
        return self._addresses.of(game.id).get(pick(seat, game.players, "seat"))

    def call(self, game: GameRecord, seat: str) -> None:
        """Say that a decision is waiting, unless the seat was told so before and has done nothing since."""
        address = self._addresses.of(game.id).get(seat)
        if address and (address.called is None or self._has_acted(address, address.called)):
            alert = Alert("your move", f"{game.title}: a decision is waiting for {whose(seat)}.")
            self._post(address._replace(called=game.revision), alert)

    def _has_acted(self, address: AlertAddress, since: int) -> bool:
        """The log knows, so an order need store nothing more."""
        later = [step for step in self._store.games.rows(address.game)["steps"] if step.revision > since]
        return any(decode(step.body, Logged).by == address.seat for step in later)

    def warn(self, game: GameRecord, seat: str, text: str) -> None:
        if address := self._addresses.of(game.id).get(seat):
            self._post(address, Alert("time is short", f"{game.title}, {whose(seat)}. {text}"))

    def tell_end(self, game: GameRecord) -> None:
        """Once for each end: a game that is rewound can end again."""
        for address in self._addresses.of(game.id).values():
            if game.over and not address.ended:
                self._post(address._replace(ended=True), Alert("game over", f"{game.title} is over."))
            elif address.ended and not game.over:
                self._addresses.mark(address._replace(ended=False), sending=False)

    def _post(self, address: AlertAddress, alert: Alert) -> None:
        """The alert leaves once `address` is on the disk, so that a restart cannot repeat it."""
        with self._store.database.writing():
            if self._addresses.mark(address, sending=True):
                thread = threading.Thread(target=self._carry, args=(address, alert), name="alert", daemon=True)
                self._store.database.after_commit(thread.start)

    def close(self) -> None:
        with self._news:
            self._closed = True
            self._news.notify_all()

    def _carry(self, address: AlertAddress, alert: Alert) -> None:
        arrived = self._deliver(address.url, alert)
        with self._news, suppress(StorageError):
            if not self._closed:
                self._addresses.sent(address, arrived=arrived)

    def _deliver(self, url: str, alert: Alert) -> bool:
        outcome: list[bool] = []

        def send() -> None:
            arrived = False
            # An error's own words could hold the address.
            with suppress(Exception):
                arrived = self._send(url, alert)
            with self._news:
                outcome.append(arrived)
                self._news.notify_all()

        threading.Thread(target=send, name="alert", daemon=True).start()
        with self._news:
            self._news.wait_for(lambda: outcome or self._closed, PATIENCE_SECONDS)
            return any(outcome)
