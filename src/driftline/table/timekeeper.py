"""One clock for alerts and deadlines. It watches only the games that have either, and never writes during an order."""

import logging
import threading
import time
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from math import inf

from msgspec import DecodeError
from msgspec.structs import replace

from driftline.core.errors import DriftlineError
from driftline.store.errors import DamagedError, NotFoundError, StorageError
from driftline.table import deadlines
from driftline.table.alerts import Courier
from driftline.table.messages import DEADLINE, DEFAULT, Deadline, Seen
from driftline.table.overview import summarise
from driftline.table.services import Send, send_by_apprise
from driftline.table.sitting import Sitting
from driftline.table.table import Table
from driftline.table.waits import Duty, Wait, is_unseen, pack_waits, undo_key, unpack_waits, waits_of

_log = logging.getLogger("driftline")

# Waits are saved every fiftieth of the shortest deadline, within these seconds. A kill gives that much back.
_SAVE_EVERY = (1.0, 30.0)
_SHORTEST_SLEEP = 0.005
_RETRY_SECONDS = 1.0
_CLOSE_SECONDS = 2.0


class Uptime:
    """Seconds that the table has been running. It is read twice a minute, so a longer gap is a machine asleep."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._last, self._seconds = clock, clock(), 0.0

    def __call__(self) -> float:
        last, self._last = self._last, self._clock()
        self._seconds += min(self._last - last, 2 * _SAVE_EVERY[1])
        return self._seconds


class Timekeeper:
    """`start` gives it a thread. Without one, `tick` does all that is due by `clock`."""

    def __init__(self, table: Table, clock: Callable[[], float] | None = None, send: Send = send_by_apprise) -> None:
        self.clock, self.courier = clock or Uptime(), Courier(table.store, send)
        self._table, self._store = table, table.store
        # It guards the waits and the clock, and is never held while writing, since orders and views take it.
        self._lock = threading.RLock()
        self._ticking = threading.Lock()
        self._bell, self._stopped = threading.Event(), threading.Event()
        self._saved_at, self._wake_at = self.clock(), inf
        self._waits: dict[str, dict[str, Wait]] = {}
        for game_id, body in self._store.waits.all().items():
            with suppress(DecodeError):
                self._waits[game_id] = unpack_waits(body, self._saved_at)
        self._addressed = {address.game for address in self._store.addresses.all()}
        self._unsaved: set[str] = set()
        # Whether each game with an address is over, and those in which that has changed since the last tick.
        self._over: dict[str, bool] = {}
        self._turned: set[str] = set()
        table.listeners.append(self._changed)

    def start(self) -> None:
        threading.Thread(target=self._run, name="timekeeper", daemon=True).start()

    def close(self) -> None:
        self._stopped.set()
        self._bell.set()
        self.courier.close()
        # A stand-in that is still thinking need not be waited for.
        if self._ticking.acquire(timeout=_CLOSE_SECONDS):
            self._ticking.release()
        with suppress(StorageError):
            self._save()

    # Watching

    def resume(self) -> None:
        """Take up every game in which something may fall due."""
        with suppress(StorageError):
            self._store.addresses.give_up_sending()
        untold = {address.game for address in self._store.addresses.all() if not address.ended}
        for head in self._store.games.heads():
            with suppress(DriftlineError):
                if head.id in untold or (not head.over and summarise(head).deadline):
                    self.watch(head.id)

    def take_up(self, game_id: str) -> None:
        """Watch a new game, which may have come with addresses."""
        with self._lock:
            if self._store.addresses.of(game_id):
                self._addressed.add(game_id)
            self.watch(game_id)

    def watch(self, game_id: str) -> Sitting:
        """Bring a game's waits up to date. From then on, each of its changes does so."""
        with self._lock:
            sitting, known = self._table.sitting(game_id), self._waits.get(game_id, {})
            watched = sitting.seating.deadline or game_id in self._addressed
            waits = self._waits[game_id] = waits_of(sitting, known, self.clock()) if watched else {}
            if waits != known:
                self._unsaved.add(game_id)
                self._wake_by(self._next_duty(waits.values()))
            if game_id in self._addressed and self._over.get(game_id) != sitting.record.over:
                self._over[game_id] = sitting.record.over
                self._turned.add(game_id)
                self._wake_by(-inf)
            return sitting

    def _changed(self, game_id: str, told: Iterable[str]) -> None:
        if game_id in self._waits or game_id in self._addressed:
            try:
                self.watch(game_id)
            except NotFoundError:
                self._forget(game_id)
            except StorageError:
                pass  # The order is saved, and the next look at its game catches up.

    def _forget(self, game_id: str) -> None:
        with self._lock:
            self._waits.pop(game_id, None)
            self._over.pop(game_id, None)
            self._addressed.discard(game_id)
            self._turned.discard(game_id)

    def _wake_by(self, moment: float) -> None:
        if moment < self._wake_at:
            self._bell.set()

    def shown(self, game_id: str, seen: Seen, member: str | None) -> Seen:
        """A view with the seat's own time left. `member` is who is looking at it, or None if no player of it is."""
        facts = seen.facts
        if facts.deadline is None and game_id not in self._addressed:
            return seen
        with self._lock:
            sitting, waits = self.watch(game_id), self._waits[game_id]
            wait = waits.get((facts.crew.prompt if facts.crew else seen.prompt_id) or "")
            for each in (seen.prompt_id and wait, facts.undo and waits.get(undo_key(sitting, facts.seat) or "")):
                if each and member is not None and member not in each.seen:
                    each.seen |= {member}
                    self._unsaved.add(game_id)
            left = wait.left(self.clock()) if wait else None
        return seen if left is None else seen._replace(facts=replace(facts, seconds_left=round(left)))

    # The host's part

    def set_deadline(self, game_id: str, deadline: Deadline | None) -> None:
        deadlines.set_deadline(self._table, game_id, deadline)
        self.watch(game_id)

    def set_address(self, game_id: str, seat: str, url: str) -> None:
        if address := self.courier.set_address(self._table.summary(game_id), seat, url):
            with self._lock:
                self._addressed.add(game_id)
                self.watch(game_id)
                for wait in self._waits[game_id].values():
                    if wait.seat == address.seat:
                        wait.called = False
                        self._wake_by(wait.due())

    # Keeping time

    def _run(self) -> None:
        with suppress(DriftlineError), self._ticking:
            if not self._stopped.is_set():
                self.resume()
        while not self._stopped.wait(_SHORTEST_SLEEP):
            try:
                self._bell.wait(self.tick())
            except StorageError:
                self._stopped.wait(_RETRY_SECONDS)

    def tick(self) -> float:
        """Do one duty for each wait that has any due. Gives the seconds until there is more to do."""
        with self._ticking:
            with self._lock:
                self._bell.clear()
                self._wake_at, now = inf, self.clock()
                due = [(game, key) for game, waits in self._waits.items() for key in waits if waits[key].due() <= now]
                turned = [(game, None) for game in self._turned]
            for game_id, key in (*due, *turned):
                if self._stopped.is_set():
                    return 0
                self._attend(game_id, key)
            with self._lock:
                saving = self.clock() >= self._next_save(self._all_waits())
            if saving and not self._stopped.is_set():
                self._save()
            with self._lock:
                self._wake_at = self._next_duty(self._all_waits())
                return self._wake_at - self.clock()

    def _all_waits(self) -> list[Wait]:
        return [wait for waits in self._waits.values() for wait in waits.values()]

    def _next_duty(self, waits: Collection[Wait]) -> float:
        return min([self._next_save(waits), *map(Wait.due, waits)])

    def _next_save(self, waits: Iterable[Wait]) -> float:
        soonest, latest = _SAVE_EVERY
        return self._saved_at + max(soonest, min([latest, *(wait.allowed / 50 for wait in waits if wait.allowed)]))

    def _save(self) -> None:
        with self._lock:
            now, unsaved, self._unsaved = self.clock(), self._unsaved, set()
            bodies = {
                game_id: pack_waits(waits, now)
                for game_id, waits in self._waits.items()
                if game_id in unsaved or any(wait.due() < inf for wait in waits.values())
            }
        try:
            if bodies:
                self._store.waits.save(bodies)
        except StorageError:
            with self._lock:
                self._unsaved |= unsaved
            raise
        self._saved_at = now

    def _attend(self, game_id: str, key: str | None) -> None:
        """`key` names a wait. Without one, it is the game's end that needs attention."""
        try:
            if key is None:
                self._tell_end(game_id)
            else:
                self._do_duty(game_id, key)
        except (NotFoundError, DamagedError):
            self._forget(game_id)
        except StorageError:
            raise
        except Exception as error:
            # One game's fault must not stop the clock for the rest. Its clocks start again when it is next opened.
            with self._lock:
                self._waits.get(game_id, {}).clear()
            if not self._stopped.is_set():
                _log.error("The timekeeper failed in game %s (%s).", game_id, type(error).__name__)

    def _do_duty(self, game_id: str, key: str) -> None:
        sitting, wait, duty = self._due(game_id, key)
        if wait is None:
            return
        deadline = sitting.seating.deadline
        if duty == "call":
            self._call(sitting, key, wait)
        elif duty == "warn":
            self._warn(game_id, key, wait)
        elif deadline:
            order = None if deadline.then == DEFAULT else deadlines.stand_in(sitting, wait.seat, deadline.then)
            # While a bot thought, the player may have answered or the host given more time.
            sitting, _, duty = self._due(game_id, key)
            if duty == "time-out" and sitting.seating.deadline == deadline:
                deadlines.time_out(self._table, sitting, wait.seat, order)

    def _due(self, game_id: str, key: str) -> tuple[Sitting, Wait | None, Duty | None]:
        with self._lock:
            sitting, wait, now = self.watch(game_id), self._waits[game_id].get(key), self.clock()
            duty = next((duty for duty, at in wait.duties().items() if at <= now), None) if wait else None
            return sitting, wait if duty else None, duty

    def _call(self, sitting: Sitting, key: str, wait: Wait) -> None:
        if is_unseen(sitting, key, wait):
            self.courier.call(sitting.record, wait.seat)
        with self._lock:
            wait.called = True
            self._unsaved.add(sitting.record.id)

    def _warn(self, game_id: str, key: str, wait: Wait) -> None:
        """The notice, its alert and the fact that they were given are stored together."""
        with self._table.amending(game_id, wait.seat, DEADLINE) as revision:
            sitting, deadline = revision.before, revision.seating.deadline
            if deadline is None or deadline.seconds != wait.allowed or sitting.prompt_id(wait.seat) != key:
                return
            with self._lock:
                now = self.clock()
                text = deadlines.warning(deadline, wait.left(now) or 0)
                body = pack_waits(self._waits.get(game_id, {}) | {key: replace(wait, warned=True, called=True)}, now)
            revision.announce(text, (wait.seat,))
            self._store.waits.save({game_id: body})
            self.courier.warn(sitting.record, wait.seat, text)
        # A call would now tell the seat nothing.
        wait.warned = wait.called = True

    def _tell_end(self, game_id: str) -> None:
        with self._lock:
            game = self.watch(game_id).record
            self._turned.discard(game_id)
        try:
            self.courier.tell_end(game)
        except StorageError:
            with self._lock:
                self._turned.add(game_id)
            raise
