"""An order's p99 with 100 games in play, over that with one: scripts/bench server [--json].

A real server runs on loopback with a scratch data folder. Each game is a duel between two scripted people, with a
stream open for each seat. On one side 100 games play at once, each sending one order a second. On the other, 100
games send the same orders one game at a time, so that no order ever waits for another.

Afterwards the server is killed and started again, and every acknowledged order is sent once more: one that does
not get its first receipt counts as lost, and so does any report that its stream missed.
"""

import argparse
import asyncio
import json
import math
import os
import random
import secrets
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import chain

import psutil

GAMES = 100
HOST_TOKEN = secrets.token_urlsafe()
PATIENCE = 20
FEWEST_ORDERS = 1000


@contextmanager
def running(folder):
    command = [sys.executable, "-m", "driftline", "play", "--no-browser", "--json", "--port", "0", "--data", folder]
    environment = os.environ | {"DRIFTLINE_HOST_TOKEN": HOST_TOKEN}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
        try:
            yield json.loads(process.stdout.readline())["port"], psutil.Process(process.pid)
        finally:
            process.kill()


class Connection:
    """Just enough HTTP. A full client costs more than the server does, and would be what was measured."""

    @classmethod
    async def to(cls, port):
        self = cls()
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port, limit=2**22)
        return self

    def ask(self, path, token, body=None):
        data = b"" if body is None else json.dumps(body).encode()
        head = f"{'POST' if data else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n"
        self.writer.write(f"{head}Content-Length: {len(data)}\r\n\r\n".encode() + data)

    async def call(self, path, token, body=None):
        self.ask(path, token, body)
        async with asyncio.timeout(PATIENCE):
            head = (await self.reader.readuntil(b"\r\n\r\n")).lower()
            reply = await self.reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
        return json.loads(reply)


class Seat:
    def __init__(self, game_id, token):
        self.path, self.token = f"/api/games/{game_id}", token
        self.heard, self.receipts = [], []

    async def listen(self, port):
        stream = await Connection.to(port)
        stream.ask(f"{self.path}/events", self.token)
        try:
            async for line in stream.reader:
                if line.startswith(b"id: "):
                    self.heard.append(int(line[4:]))
        finally:
            stream.writer.close()

    async def answer(self, connection):
        """Send the default if there is a prompt, and give the seconds that the order took."""
        prompt = (await connection.call(f"{self.path}/view", self.token))["prompt"]
        if prompt is None:
            return None
        order, began = {"prompt": prompt["id"], "order": prompt["default"]}, time.perf_counter()
        receipt = await connection.call(f"{self.path}/orders", self.token, order)
        took = time.perf_counter() - began
        if "error" in receipt:
            raise SystemExit(f"A default was refused: {receipt}")
        self.receipts.append((order, receipt))
        return took

    async def missed(self, connection):
        cursor = (await connection.call(f"{self.path}/view", self.token))["cursor"]
        deadline = time.monotonic() + 1
        while len(self.heard) < cursor and time.monotonic() < deadline:
            await asyncio.sleep(0.01)
        return abs(cursor - len(self.heard)) + sum(heard != due for due, heard in enumerate(self.heard, 1))


async def play(port, seats, orders, delay, interval):
    connection, began, times = await Connection.to(port), time.monotonic() + delay, []
    for number in range(orders):
        await asyncio.sleep(began + number * interval - time.monotonic())
        seats.reverse()
        for seat in seats:
            if (took := await seat.answer(connection)) is not None:
                times.append(took)
                break
    connection.writer.close()
    return times


async def load(port, seeds, orders, interval):
    """Play each seed's game at once. Gives every order's time, the seats, and the reports that streams missed."""
    host, games, chance = await Connection.to(port), [], random.Random(GAMES)
    for seed in seeds:
        body = {"scenario": "duel", "seats": {"A": "human", "B": "human"}, "seed": seed}
        game = await host.call("/api/games", HOST_TOKEN, body)
        games.append([Seat(game["id"], link["token"]) for link in game["seats"].values()])
    host.writer.close()
    seats = [seat for game in games for seat in game]
    streams = [asyncio.create_task(seat.listen(port)) for seat in seats]
    times = await asyncio.gather(
        *(play(port, game, orders, (1 + chance.random()) * interval, interval) for game in games)
    )
    checker = await Connection.to(port)
    missed = sum([await seat.missed(checker) for seat in seats])
    checker.writer.close()
    for stream in streams:
        stream.cancel()
    return sorted(took for game in times for took in game), seats, missed


async def one_at_a_time(port, orders):
    """Orders come as often as from all the games together, or the run would take half an hour."""
    times, seats, missed = zip(*[await load(port, [seed], orders, 1 / GAMES) for seed in range(GAMES)], strict=True)
    return sorted(chain(*times)), list(chain(*seats)), sum(missed)


async def forgotten(port, seats):
    connection = await Connection.to(port)
    replies = [
        await connection.call(f"{seat.path}/orders", seat.token, order) != receipt
        for seat in seats
        for order, receipt in seat.receipts
    ]
    connection.writer.close()
    return sum(replies)


def milliseconds(times, share):
    return round(1000 * times[math.ceil(share * len(times)) - 1], 2)


def measure(seconds):
    with tempfile.TemporaryDirectory() as folder:
        with running(folder) as (port, process):
            asyncio.run(load(port, [GAMES], seconds, 0))  # so that neither side pays for first use
            one, one_seats, one_missed = asyncio.run(one_at_a_time(port, seconds))
            many, many_seats, many_missed = asyncio.run(load(port, range(GAMES), seconds, 1))
            megabytes, busy = process.memory_info().rss / 1e6, sum(process.cpu_times()[:2])
        with running(folder) as (port, _):
            lost = one_missed + many_missed + asyncio.run(forgotten(port, one_seats + many_seats))
    if min(len(one), len(many)) < FEWEST_ORDERS:
        raise SystemExit(f"A p99 needs {FEWEST_ORDERS} orders on each side, not {len(one)} and {len(many)}.")
    sides = {
        name: {"orders": len(times), "p50_ms": milliseconds(times, 0.5), "p99_ms": milliseconds(times, 0.99)}
        for name, times in (("one", one), ("many", many))
    }
    ratio = round(sides["many"]["p99_ms"] / sides["one"]["p99_ms"], 2)
    return {
        "ratio": ratio,
        "lost": lost,
        "games": GAMES,
        "megabytes": round(megabytes),
        "cpu_seconds": round(busy, 1),
        **sides,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--json", action="store_true")
    parser.add_argument(
        "--seconds", type=int, default=20, choices=range(10, 51), metavar="10-50", help="also the orders in a game"
    )
    options = parser.parse_args()
    result = measure(options.seconds)
    for name, games in (("one", 1), ("many", GAMES)):
        side = result[name]
        print(f"{games:3} in play: {side['orders']:5} orders, p50 {side['p50_ms']} ms, p99 {side['p99_ms']} ms")
    print(f"Ratio {result['ratio']} (at most 5), {result['lost']} lost, {result['megabytes']} MB (under 300)")
    if options.json:
        print(json.dumps(result))


if __name__ == "__main__":
    main()
