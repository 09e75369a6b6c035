"""Twin games played again through a real server, comparing every byte that side A is sent."""

import re
from contextlib import ExitStack

from driftline.core.jsonable import to_plain
from driftline.intercept.messages.orders import Command
from driftline.web.room import Access, found_rooms
from tests.secrecy.audit import compare, same, unmarked
from tests.secrecy.twins import MARKER
from tests.web.live import bearer

_GAME = "/api/games/{game_id}/"
# Each room's routes are found, so a new one is compared without being listed here.
_ROOMS = [
    route.path.removeprefix(_GAME)
    for room in found_rooms()
    for route in room.routes
    if (route.method, route.access) == ("GET", Access.SEAT) and route.path.count("{") == 1
]
PATHS = ["view", "page", *_ROOMS]
AFTER_THE_END = {"replay": 422, "replay-file": 404}
KEEP_ALIVE = b": still here\n\n"


class Twin:
    def __init__(self, server, text, seed, played, stack):
        added = server.as_host("POST", "/api/files?name=twin.toml", content=text)
        assert added.is_success, added.text
        sides = re.findall(r"\[sides\.(\w)\]", text)
        self.seats = server.new_game(scenario="twin", seats=dict.fromkeys(sides, "human"), seed=seed)
        self.own, self.seed, self.played, self.done = self.seats["A"], seed, played, 0
        events = f"/api/games/{self.own.game_id}/events"
        self.stream = stack.enter_context(server.http.stream("GET", events, headers=bearer(self.own.token)))

    def bytes_of(self, reply):
        headers = {name: value for name, value in reply.headers.items() if name != "date"}
        sent = f"{reply.status_code} {headers} {reply.text}".replace(self.own.game_id, "GAME")
        return unmarked(sent.encode(), self.seed)

    def send(self, seat, message):
        sender, body = self.seats[seat], to_plain(message)
        if isinstance(message, Command):
            return sender.request("POST", "commands", json={"id": self.done, "command": body})
        return sender.order(body)

    def play_to(self, count):
        """Gives A's receipts."""
        receipts = []
        for seat, message in self.played[self.done : count]:
            reply = self.send(seat, message).raise_for_status()
            receipts += [self.bytes_of(reply)] * (seat == "A")
            self.done += 1
        return receipts

    def events(self):
        last, heard = b"id: %d\n" % self.own.view()["cursor"], b""
        for chunk in self.stream.iter_raw():
            heard += chunk
            if last in heard and heard.endswith(b"\n\n"):
                break
        return unmarked(heard[: heard.index(b"\n\n", heard.index(last))].replace(KEEP_ALIVE, b""), self.seed)


def talk(twins):
    """In one twin B talks to itself until it is stopped. In both, A then talks to the table."""
    whisper = {"kind": "say", "text": f"{MARKER} whispers", "to": "side"}
    assert [twins[0].seats["B"].command(whisper).status_code for _ in range(21)] == [200] * 20 + [429]
    same(
        *(twin.bytes_of(twin.own.command({"kind": "say", "text": "Hello?"}).raise_for_status()) for twin in twins),
        "talk",
    )


def compare_over_http(server, pair, seed):
    """Returns how many turns were compared."""
    library = compare(pair, seed)
    with ExitStack() as stack:
        texts = zip(pair.scenarios(), library.games, strict=True)
        twins = [Twin(server, text, seed, game.played, stack) for text, game in texts]
        for moment in library.moments:
            if moment is library.moments[1]:
                talk(twins)
            same(*(twin.play_to(count) for twin, count in zip(twins, moment.played, strict=True)), "receipts")
            for path in PATHS:
                replies = [twin.own.request("GET", path) for twin in twins]
                assert replies[0].status_code == AFTER_THE_END.get(path, 200), path
                same(*(twin.bytes_of(reply) for twin, reply in zip(twins, replies, strict=True)), path)
            for probe in moment.refused[:3]:
                replies = [twin.send("A", probe) for twin in twins]
                assert replies[0].status_code == 422
                same(*(twin.bytes_of(reply) for twin, reply in zip(twins, replies, strict=True)), "a refusal")
            # Nor may a guess at another seat's prompt say whether it is open.
            guesses = [twin.own.order({"kind": "move"}, "B.0.2") for twin in twins]
            same(*(twin.bytes_of(reply) for twin, reply in zip(twins, guesses, strict=True)), "a stale order")
        same(*(twin.events() for twin in twins), "the event stream")
    return library.turns
