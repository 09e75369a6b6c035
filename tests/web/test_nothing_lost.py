import json
import os
import random
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import httpx
import psutil
import pytest

from driftline.store import FILE_NAME, Store, reserve
from tests.web.live import PATIENCE, ROOT, Server, until

KILLS = 50
# Three hundredths of a second, so that time runs out in most lives.
DEADLINE = {"hours": 0.03 / 3600}


@contextmanager
def lives(server):
    """Gives a function that makes a context in which the server lives. Leaving the context kills it."""
    command = [sys.executable, "-m", "tests.web.phoenix", "play", "--no-browser", "--json", "--port", "0"]
    environment = os.environ | {"DRIFTLINE_HOST_TOKEN": server.host_token, "DRIFTLINE_DATA": str(server.data)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(command, cwd=ROOT, env=environment, **pipes) as phoenix:

        @contextmanager
        def life():
            phoenix.stdin.write(b"\n")
            process = int(phoenix.stdout.readline())
            try:
                server.http.base_url = f"http://127.0.0.1:{json.loads(phoenix.stdout.readline())['port']}"
                yield
            finally:
                os.kill(process, signal.SIGKILL)

        yield life


class Player:
    """Bids flat out until the server dies. Whatever got no reply is sent again in the next life."""

    def __init__(self, seat):
        self.seat, self.unanswered, self.acknowledged, self.repeats = seat, None, [], 0

    def play(self, playing):
        try:
            self.check()
            while True:
                if self.unanswered is None:
                    self.unanswered = self.seat.prompt()["id"]
                self.send()
                playing.set()
        except httpx.TransportError:
            self.repeats += self.unanswered is not None

    def check(self):
        saved = self.seat.view()["bids"] - len(self.acknowledged)
        assert saved == 0 or (saved == 1 and self.unanswered)

    def send(self):
        amount = len(self.acknowledged) % 10
        self.seat.order({"kind": "bid", "amount": amount}, self.unanswered).raise_for_status()
        self.unanswered = None
        self.acknowledged.append(amount)


class Latecomer(Player):
    """Its side has a deadline and its opponent is away, so each of its bids races the timekeeper, and some lose."""

    def __init__(self, seat):
        super().__init__(seat)
        self.chance, self.late = random.Random(2), 0

    def check(self):
        """Defaults count as bids in its view, so it is checked only at the end."""

    def send(self):
        time.sleep(self.chance.uniform(0, 0.03))
        amount = len(self.acknowledged) % 9 + 1
        reply = self.seat.order({"kind": "bid", "amount": amount}, self.unanswered)
        self.unanswered = None
        if reply.status_code == 409:
            self.late += 1
        else:
            reply.raise_for_status()
            self.acknowledged.append(amount)


def bids_and_lapses(store, game_id, seat):
    """The seat's bids, with None where it was told that its time had run out."""
    reports = [json.loads(bytes(entry.body)) for entry in store.games.feed(game_id, seat)]
    told = " ".join(report.get("text", report["kind"]) for report in reports)
    turns = told.split(" ask ")[1:]
    assert all(
        turn.count("Time is short") <= 1 and turn.count("ran out") <= turn.count("scored") <= 1 for turn in turns
    )
    bids = [report["bid"] for report in reports if report["kind"] == "scored"]
    assert [bid == 0 for bid in bids] == ["ran out" in turn for turn in turns[: len(bids)]]
    return [bid or None for bid in bids]


def test_killed_at_random_moments_it_loses_no_acknowledged_order_and_repeats_none(tmp_path):
    server, chance = Server(tmp_path), random.Random(1)
    with lives(server) as life, ThreadPoolExecutor(3) as pool:
        with life():
            players = [Player(server.new_toy(b="bidder", turns=10**6)["A"]) for _ in range(2)]
            latecomer = Latecomer(server.new_toy(turns=10**6, deadline=DEADLINE)["A"])
            players.append(latecomer)
        for _ in range(KILLS):
            playing = threading.Event()
            with life():
                running = [pool.submit(player.play, playing) for player in players]
                assert playing.wait(PATIENCE), [each.exception() for each in running if each.done()]
                time.sleep(chance.uniform(0, 0.06))
            for each in running:
                each.result()
        with life():
            for player in players:
                if player.unanswered:
                    player.send()

    assert sum(player.repeats for player in players) > 5
    with closing(Store(server.data)) as store:
        own, absent = (bids_and_lapses(store, latecomer.seat.game_id, seat) for seat in "AB")
        assert [bid for bid in own if bid] == latecomer.acknowledged != []
        assert own.count(None) >= latecomer.late > 0
        assert set(absent) == {None} and len(absent) >= len(own) - 1 > 5
        for player in players[:-1]:
            reports = [json.loads(bytes(entry.body)) for entry in store.games.feed(player.seat.game_id, "A")]
            assert [report["bid"] for report in reports if report["kind"] == "scored"] == player.acknowledged


def test_ctrl_c_stops_it_cleanly_with_streams_open(tmp_path):
    with Server(tmp_path, toy=True) as server:
        a, b = server.new_toy().values()
        with a.events() as first, b.events() as second:
            next(first), next(second)
            server.process.send_signal(signal.SIGINT)
            assert len([*first, *second]) == 2
        assert server.process.wait(PATIENCE) == 0
        assert server.log.read_text() == ""
        assert {path.name for path in server.data.iterdir()} - {"backups"} == {FILE_NAME, reserve.FILE_NAME}


def test_a_locked_file_is_a_clear_error_and_play_resumes(server):
    a = server.new_toy()["A"]
    with closing(sqlite3.connect(server.data / FILE_NAME)) as other:
        other.execute("BEGIN EXCLUSIVE")
        reply = a.order()
    assert reply.status_code == 503 and "locked" in reply.json()["error"]["message"]
    assert a.order().status_code == 200


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="only Linux can limit a running process's files")
def test_a_disk_that_takes_no_more_is_a_clear_error_and_play_resumes(server):
    a = server.new_toy(b="bidder")["A"]
    process = psutil.Process(server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
    reply = a.order()
    process.rlimit(psutil.RLIMIT_FSIZE, usual)
    assert reply.status_code == 503 and "disk" in reply.json()["error"]["message"]
    assert a.order().status_code == 200
    until(lambda: a.view()["turn"] == 2)
