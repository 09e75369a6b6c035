"""Where a run's games are played: here, in a pool of processes, or on a Dask cluster. The tally is the same."""

import multiprocessing
import signal
import sys
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from itertools import accumulate, islice

from driftline.core.errors import DriftlineError, MalformedError, quote
from driftline.simulation.games import Run
from driftline.simulation.tally import Tally, tally_games

_LARGEST_BATCH = 20
_CONNECT_SECONDS = 10
# Its pools refuse any more.
_MOST_WINDOWS_WORKERS = 61


def tallies(run: Run, games: int, jobs: int = 1, scheduler: str | None = None) -> Generator[Tally, None, None]:
    """The tally of each batch of games as it finishes. Closing the generator stops the work."""
    if scheduler is None and jobs == 1:
        yield from (tally_games(run, [number]) for number in range(1, games + 1))
        return
    with _cluster(scheduler) if scheduler else _pool(jobs) as (executor, workers):
        batches = _batches(games, workers)
        # Only a few batches are queued at a time, so that a million games take no more memory than a hundred.
        waiting: set[Future[Tally]] = set()
        while True:
            waiting |= {
                executor.submit(tally_games, run, batch) for batch in islice(batches, 3 * workers - len(waiting))
            }
            if not waiting:
                return
            done, waiting = wait(waiting, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)


def running_tally(run: Run, games: int) -> Iterator[Tally]:
    """The tally so far, after each game."""
    return accumulate(tallies(run, games), Tally.plus)


def _batches(games: int, workers: int) -> Iterator[range]:
    """They shrink towards the end, so that no worker is left with a long last one."""
    first = 1
    while first <= games:
        size = max(1, min(_LARGEST_BATCH, (games - first) // (6 * workers)))
        yield range(first, first + size)
        first += size


def _ignore_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def _pool(jobs: int) -> Iterator[tuple[Executor, int]]:
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_WINDOWS_WORKERS)
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, initializer=_ignore_ctrl_c)
    try:
        yield pool, jobs
    except BrokenExecutor:
        raise DriftlineError("A worker process died. Run with --jobs 1 to see why.") from None
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        raise
    finally:
        pool.shutdown()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError:
        raise MalformedError(
            "--scheduler needs Dask: install Driftline with its extra, 'driftline[cluster]'."
        ) from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise MalformedError(f"--scheduler: cannot reach a Dask scheduler at {quote(address)}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError:
            raise MalformedError(f"--scheduler: the cluster at {quote(address)} has no workers.") from None
        yield client.get_executor(pure=False), max(1, sum(client.nthreads().values()))
