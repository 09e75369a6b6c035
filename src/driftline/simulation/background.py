"""Long work for a server. Each piece has a process of its own, so that it stalls no game and can be stopped at once."""

import logging
import multiprocessing
import os
import secrets
import signal
import threading
import time
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from typing import Any, Literal

from driftline.core.errors import DriftlineError

MOST_AT_ONCE = 2
LONGEST_SECONDS = 600
_MOST_KEPT = 50
_LOOK_SECONDS = 0.1
_NICENESS = 15
_FAULT = "Driftline has a fault here. The server's terminal has the details."

# A generator at the top of a module. After each step it yields its result so far.
Steps = Callable[..., Iterable[Any]]
Ending = Literal["finished", "stopped", "late", "failed"]


class BusyError(DriftlineError):
    code = "too-many"


@dataclass
class Work:
    """`latest` is the result after `done` steps. `label` is for whoever started it. A failure has a `problem`."""

    id: str
    total: int
    label: Any
    key: Hashable = None
    done: int = 0
    latest: Any = None
    ending: Ending | None = None
    problem: str = ""
    stopping: threading.Event = field(default_factory=threading.Event)
    ended: threading.Event = field(default_factory=threading.Event)

    def stop(self) -> None:
        """What is done so far is kept."""
        self.stopping.set()
        self.ended.wait()


class Background:
    """The work that is under way, and the latest that has ended."""

    def __init__(self, seconds: float = LONGEST_SECONDS) -> None:
        self._seconds, self._lock = seconds, threading.Lock()
        self._works: dict[str, Work] = {}

    def start(
        self, steps: Steps, arguments: Sequence[object], total: int, label: object = None, key: Hashable = None
    ) -> Work:
        """Work with a `key` is done once: while it is kept, it is given again."""
        with self._lock:
            if known := self.kept(key):
                return known
            ended = [work for work in self._works.values() if work.ending]
            if len(self._works) - len(ended) >= MOST_AT_ONCE:
                raise BusyError("The bots are busy with other work. Stop that, or try again when it is done.")
            for old in ended[:-_MOST_KEPT]:
                del self._works[old.id]
            work = Work(secrets.token_urlsafe(16), total, label, key)
            self._works[work.id] = work
        threading.Thread(target=self._see_through, args=(work, steps, arguments), name="work", daemon=True).start()
        return work

    def find(self, work_id: str) -> Work | None:
        return self._works.get(work_id)

    def kept(self, key: Hashable) -> Work | None:
        """The work with this key, if it is under way or was finished."""
        sound = (work for work in list(self._works.values()) if work.ending in (None, "finished"))
        return next((work for work in sound if key is not None and work.key == key), None)

    def close(self) -> None:
        for work in list(self._works.values()):
            work.stop()

    def _see_through(self, work: Work, steps: Steps, arguments: Sequence[object]) -> None:
        try:
            work.ending = _run(work, steps, arguments, time.monotonic() + self._seconds)
        except Exception:
            logging.getLogger("driftline").exception("Long work failed.")
            work.problem, work.ending = _FAULT, "failed"
        work.ended.set()


def _run(work: Work, steps: Steps, arguments: Sequence[object], deadline: float) -> Ending:
    # A fork would copy the server's locks, sockets and database.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_labour, args=(theirs, steps, arguments), daemon=True)
    with ours:
        with theirs:
            process.start()
        try:
            return _follow(work, ours, deadline)
        finally:
            process.kill()
            process.join()


def _follow(work: Work, pipe: Connection, deadline: float) -> Ending:
    while not work.stopping.is_set():
        if time.monotonic() > deadline:
            return "late"
        if pipe.poll(_LOOK_SECONDS):
            news: tuple[Ending | None, Any] = pipe.recv()
            ending, told = news
            if ending:
                work.problem = told
                return ending
            work.latest, work.done = told, work.done + 1
    return "stopped"


def _labour(pipe: Connection, steps: Steps, arguments: Sequence[object]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    # The pipe breaks if the server is killed.
    with suppress(BrokenPipeError):
        try:
            for result in steps(*arguments):
                pipe.send((None, result))
        except DriftlineError as error:
            pipe.send(("failed", str(error)))
        else:
            pipe.send(("finished", ""))
