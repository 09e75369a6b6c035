"""Bot seats. They think on threads of their own and hold no lock meanwhile, so nobody waits for them."""

import logging
import threading
from collections.abc import Callable
from typing import Protocol

from driftline.core.errors import StaleError
from driftline.core.game import Bot
from driftline.store.errors import DamagedError, NotFoundError, StorageError
from driftline.table.sitting import Sitting

_log = logging.getLogger("driftline")

_RETRY_SECONDS = 1.0
# A thread, and with it a bot's memory, outlasts a person's longest think.
_IDLE_SECONDS = 3600.0
_MOST_THREADS = 256


class Answer(Protocol):
    def __call__(self, game_id: str, seat: str, prompt_id: str, order: object, *, by: str) -> object: ...


class BotSeats:
    """A thread for each game that has lately needed a bot."""

    def __init__(self, sitting: Callable[[str], Sitting], answer: Answer) -> None:
        self._sitting, self._answer = sitting, answer
        self._lock = threading.Lock()
        self._calls: dict[str, threading.Event] = {}
        self._stopped = threading.Event()

    def notice(self, sitting: Sitting) -> None:
        """Set the game's bots going if any is awaited, or let them go if the game is over."""
        game_id, awaited = sitting.record.id, sitting.awaited_bots()
        if awaited:
            with self._lock:
                call = self._calls.pop(game_id, None)
                if call is None:
                    call = threading.Event()
                    threading.Thread(target=self._run, args=(game_id, call), name="bots", daemon=True).start()
                self._calls[game_id] = call
                call.set()
                self._shed()
        elif sitting.record.over:
            self.dismiss(game_id)

    def _shed(self) -> None:
        """With too many threads, let go of the one idle longest. Its game's next prompt starts another."""
        if len(self._calls) > _MOST_THREADS:
            idle = next((game_id for game_id, call in self._calls.items() if not call.is_set()), None)
            if idle is not None:
                self._calls.pop(idle).set()

    def dismiss(self, game_id: str) -> None:
        with self._lock:
            if call := self._calls.pop(game_id, None):
                call.set()

    def stop(self) -> None:
        self._stopped.set()
        for game_id in list(self._calls):
            self.dismiss(game_id)

    def _run(self, game_id: str, call: threading.Event) -> None:
        bots: dict[tuple[str, str, int], Bot] = {}
        while True:
            call.wait(_IDLE_SECONDS)
            with self._lock:
                if self._calls.get(game_id) is not call or self._stopped.is_set():
                    return
                if not call.is_set():
                    del self._calls[game_id]
                    return
                call.clear()
            try:
                self._play(self._sitting(game_id), bots)
            except (NotFoundError, DamagedError):
                self.dismiss(game_id)
            except StaleError:
                call.set()
            except StorageError:
                self._stopped.wait(_RETRY_SECONDS)
                call.set()
            except Exception:
                if not self._stopped.is_set():
                    _log.exception("Game %s is waiting for a bot whose default order failed.", game_id)

    def _play(self, sitting: Sitting, bots: dict[tuple[str, str, int], Bot]) -> None:
        """Answer one prompt. Committing it calls `notice`, which asks for the next."""
        awaited = sitting.awaited_bots()
        if not awaited:
            return
        game_id, seat = sitting.record.id, awaited[0]
        name, view, prompt_id = sitting.seating.players[seat], sitting.view(seat), sitting.awaited()[seat]
        # After a rewind a bot starts afresh: it must not remember what has been undone.
        key = (seat, name, sitting.seating.rewinds)
        try:
            if key not in bots:
                bots[key] = sitting.kind.make_bot(name, sitting.bot_seed(seat))
            self._answer(game_id, seat, prompt_id, bots[key].order(view), by=name)
        except (StaleError, StorageError, NotFoundError):
            raise
        except Exception as error:
            if self._stopped.is_set():
                return
            # The error's own words could tell the host, who usually plays, what the bot knows.
            _log.warning(
                "The bot %s failed in game %s (%s), and plays its default.", name, game_id, type(error).__name__
            )
            self._answer(game_id, seat, prompt_id, view.prompt.default, by=name)
