"""A real `driftline play` in a process of its own, on a free loopback port, and clients for it."""

import json
import os
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import httpx

ROOT = Path(__file__).parents[2]
PATIENCE = 60


def until(condition):
    """Wait for a condition to give something true, and give that."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.01)
    return value


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


class Server:
    """`toy` adds the toy game, and `program` is another `driftline`. A restart keeps the port and the data folder."""

    def __init__(self, folder, *arguments, toy=False, host_token="the-hosts-token", program=None, home=ROOT):
        self.data, self.log = Path(folder) / "data", Path(folder) / "server.log"
        self.host_token, self.arguments, self.port = host_token, arguments, 0
        self.program = program or [sys.executable, "-m", "tests.web.toy_server" if toy else "driftline"]
        self.home = home
        self.http = httpx.Client(timeout=PATIENCE, trust_env=False, verify=False)
        self.process = None

    def start(self):
        command = [*self.program, "play", "--no-browser", "--json", *map(str, self.arguments)]
        self.log.parent.mkdir(parents=True, exist_ok=True)
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, "--port", str(self.port), "--data", str(self.data)],
                cwd=self.home,
                env=os.environ | {"DRIFTLINE_HOST_TOKEN": self.host_token},
                stdout=subprocess.PIPE,
                stderr=log,
            )
        with self.process.stdout as output:
            line = output.readline()
        assert line, self.log.read_text()
        ready = json.loads(line)
        self.port, self.host_link = ready["port"], ready["url"]
        self.url = self.http.base_url = f"{self.host_link.partition(':')[0]}://127.0.0.1:{self.port}"
        return self

    def stop(self):
        self.process.terminate()
        self.process.wait(PATIENCE)

    def restart(self):
        self.stop()
        self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.http.close()
        assert "Traceback" not in self.log.read_text(), self.log.read_text()

    def as_host(self, method, path, **options):
        return self.http.request(method, path, headers=bearer(self.host_token), **options)

    def new_game(self, path="/api/games", **body):
        """A `Seat` for each person, by name: `new_game(scenario="duel", seats={"A": "human", "B": "cadet"})["A"]`."""
        reply = self.as_host("POST", path, json=body)
        assert reply.is_success, reply.text
        return self.seats_of(reply.json())

    def new_toy(self, a="human", b="human", **body):
        return self.new_game("/api/toys", seats={"A": a, "B": b}, **body)

    def later(self, seconds):
        """With `toy`: this much time passes for alerts and deadlines."""
        self.as_host("POST", f"/api/later?seconds={seconds}").raise_for_status()

    def seats_of(self, game):
        return {name: Seat(self, game["id"], **link) for name, link in game["seats"].items()}


class Seat:
    def __init__(self, server, game_id, token, url):
        self.server, self.game_id, self.token, self.url = server, game_id, token, url

    def request(self, method, path, **options):
        return self.server.http.request(
            method, f"/api/games/{self.game_id}/{path}", headers=bearer(self.token), **options
        )

    def view(self):
        return self.request("GET", "view").raise_for_status().json()

    def prompt(self):
        """Wait for a prompt. None means that the game is over."""
        return until(lambda: (view := self.view()) and (view["prompt"] or view["over"]) and view)["prompt"]

    def order(self, order=None, prompt=None):
        """Send an order, or the default, to the next prompt."""
        asked = {"id": prompt} if prompt else self.prompt()
        return self.request("POST", "orders", json={"prompt": asked["id"], "order": order or asked["default"]})

    def command(self, command):
        return self.request("POST", "commands", json={"id": uuid.uuid4().hex, "command": command})

    @contextmanager
    def events(self, query="", **headers):
        """The stream, as (cursor, report)."""
        path = f"/api/games/{self.game_id}/events{query}"
        with self.server.http.stream("GET", path, headers=bearer(self.token) | headers) as response:
            lines = response.raise_for_status().iter_lines()
            yield ((int(line[4:]), json.loads(next(lines)[6:])) for line in lines if line.startswith("id: "))
