import multiprocessing
from itertools import accumulate, repeat
from time import sleep

import pytest

from driftline.core.errors import pick
from driftline.simulation.background import MOST_AT_ONCE, Background, BusyError
from tests.web.live import PATIENCE, until

ENDLESS = (map, (sleep, [0, 3600]), 2)


def ended(work):
    assert work.ended.wait(PATIENCE)
    return work


def test_work_keeps_the_result_of_its_latest_step():
    work = ended(Background().start(accumulate, ([1, 2, 3],), 3))
    assert (work.ending, work.done, work.latest) == ("finished", 3, 6)


def test_a_refusal_ends_it_with_its_words():
    work = ended(Background().start(map, (pick, "ab", ["a", "a"], ["bot", "bot"]), 2))
    assert (work.ending, work.done) == ("failed", 1)
    assert work.problem.startswith("Unknown bot 'b'")


def test_only_so_much_runs_at_once_and_stopping_keeps_what_is_done():
    background, others = Background(), set(multiprocessing.active_children())
    first, *_ = (background.start(*ENDLESS) for _ in range(MOST_AT_ONCE))
    with pytest.raises(BusyError):
        background.start(repeat, (1,), 1)
    until(lambda: first.done)
    background.close()
    assert (first.ending, first.done) == ("stopped", 1)
    assert set(multiprocessing.active_children()) <= others


def test_work_ends_when_its_time_is_up():
    assert ended(Background(seconds=0.2).start(*ENDLESS)).ending == "late"
