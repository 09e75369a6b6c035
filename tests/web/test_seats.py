"""A seat's routes, over real HTTP."""

import socket
from collections import Counter
from contextlib import ExitStack, closing
from itertools import islice

import httpx
import pytest

from driftline.store import Store
from driftline.table import Table
from driftline.web.limits import MOST_STREAMS_OF_A_SEAT
from tests.table import toy
from tests.web.live import bearer, until


def refusal(reply):
    assert set(reply.json()["error"]) == {"code", "message"}
    return reply.status_code, reply.json()["error"]["code"]


def test_a_script_plays_a_bot_to_the_end_on_defaults(server):
    seats = server.new_toy(b="bidder", seed=1)
    assert list(seats) == ["A"]
    while seats["A"].prompt():
        assert seats["A"].order().status_code == 200
    view = seats["A"].view()
    assert (view["turn"], view["over"], view["prompt"], view["seeded"]) == (3, True, None, True)
    assert view["table"]["players"] == {"A": "human", "B": "bidder"}


def test_an_order_acts_once_and_its_receipt_is_only_the_seats_own_cursor(server):
    a = server.new_toy()["A"]
    prompt, before = a.prompt()["id"], a.view()["cursor"]
    first, again = a.order("pass", prompt), a.order({"kind": "pass"}, prompt)
    assert (again.status_code, again.content, first.json()) == (200, first.content, {"cursor": before})
    assert (
        refusal(a.order({"kind": "bid", "amount": 1}, prompt)) == refusal(a.order("pass", "made-up")) == (409, "stale")
    )


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (b"", (422, "malformed")),
        (b"\xff\xfe{", (422, "malformed")),
        (b"[]", (422, "malformed")),
        (b"[" * 200_000, (422, "malformed")),
        (b'{"prompt": "ID"}', (422, "malformed")),
        (b'{"prompt": "\\ud800", "order": "pass"}', (422, "malformed")),
        (b'{"prompt": "ID", "order": "pass", "seat": "B"}', (422, "malformed")),
        (b'{"prompt": "ID", "order": {"kind": "bid", "amount": "1"}}', (422, "malformed")),
        (b'{"prompt": "ID", "order": {"kind": "bid", "amount": 1e999}}', (422, "malformed")),
        (b'{"prompt": "ID", "order": {"kind": "bid", "amount": 10}}', (422, "illegal")),
        (b" " * 1_000_001, (413, "too-large")),
        ([b" " * 100_000] * 30, (413, "too-large")),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_order_gets_a_small_refusal_and_changes_nothing(server, body, expected):
    a = server.new_toy()["A"]
    before = a.view()
    content = iter(body) if isinstance(body, list) else body.replace(b"ID", before["prompt"]["id"].encode())
    reply = a.request("POST", "orders", content=content)
    assert refusal(reply) == expected
    assert len(reply.content) < 400
    assert a.view() == before


def test_a_stream_gives_one_event_to_a_report_and_resumes_from_a_cursor(server):
    a, b = server.new_toy().values()
    with a.events() as events:
        assert [(cursor, report["kind"]) for cursor, report in islice(events, 2)] == [(1, "turn"), (2, "ask")]
        b.command({"kind": "note", "text": "secret"}), b.order(), a.order()
        live = list(islice(events, 3))
    assert [(cursor, report["kind"]) for cursor, report in live] == [(3, "scored"), (4, "turn"), (5, "ask")]
    with a.events("?cursor=3") as by_query, a.events("?cursor=1", **{"Last-Event-ID": "3"}) as by_header:
        assert next(by_query) == next(by_header) == live[1]
    assert refusal(a.request("GET", "events?cursor=-1")) == (422, "malformed")


def test_a_reissued_link_ends_the_old_ones_stream(server):
    a = server.new_toy()["A"]
    with a.events() as events:
        next(events)
        link = server.as_host("POST", f"/api/games/{a.game_id}/links", json={"seat": "A", "replace": True}).json()
        assert [cursor for cursor, _ in events] == [2]
    assert a.request("GET", "view").status_code == 401
    assert server.http.get(f"/api/games/{a.game_id}/view", headers=bearer(link["token"])).status_code == 200


def test_deleting_a_game_ends_its_streams_and_its_links(server):
    a = server.new_toy()["A"]
    with a.events() as events:
        next(events)
        assert server.as_host("DELETE", f"/api/saved/{a.game_id}").status_code == 200
        assert len(list(events)) == 1
    assert a.request("GET", "view").status_code == 401
    assert refusal(server.as_host("DELETE", f"/api/saved/{a.game_id}")) == (404, "not-found")


def test_a_seats_streams_are_limited_and_closing_one_frees_its_place(server):
    a, b = server.new_toy().values()

    def opens(seat):
        try:
            with seat.events() as events:
                return next(events)
        except httpx.HTTPStatusError as error:
            assert error.response.status_code == 429

    with ExitStack() as stack:
        streams = [stack.enter_context(a.events()) for _ in range(MOST_STREAMS_OF_A_SEAT)]
        assert all(map(next, streams))
        assert not opens(a) and opens(b)
    until(lambda: opens(a))


def test_only_the_referee_looks_through_another_seats_eyes(server):
    a, b, referee = server.new_toy(referee=True).values()
    b.command({"kind": "note", "text": "secret"})
    assert referee.request("GET", "view?seat=B").json()["note"] == "secret"
    for seat in ("B", "referee", "nobody"):
        assert refusal(a.request("GET", f"view?seat={seat}")) == (403, "forbidden")
    assert refusal(referee.request("GET", "view?seat=nobody")) == (422, "malformed")


def test_nothing_that_the_host_is_sent_shows_who_is_awaited(server):
    a = server.new_toy()["A"]

    def seen_by_host():
        return [server.as_host("GET", path).content for path in ("/api/games", "/api/lobby")]

    before = seen_by_host()
    a.order()
    assert seen_by_host() == before
    assert all(a.game_id.encode() in content for content in before)


def test_the_limit_on_streams_holds_when_they_all_arrive_at_once(server):
    a = server.new_toy()["A"]
    head = f"GET /api/games/{a.game_id}/events HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {a.token}\r\n\r\n"
    with ExitStack() as stack:
        address = ("127.0.0.1", server.port)
        lines = [stack.enter_context(socket.create_connection(address)) for _ in range(3 * MOST_STREAMS_OF_A_SEAT)]
        for line in lines:
            line.sendall(head.encode())
        statuses = Counter(line.recv(12)[-3:] for line in lines)
    assert statuses == {b"200": MOST_STREAMS_OF_A_SEAT, b"429": 2 * MOST_STREAMS_OF_A_SEAT}


def test_a_stream_with_no_news_begins_at_once_and_hears_what_another_program_saves(server):
    a = server.new_toy()["A"]
    with server.http.stream("GET", f"/api/games/{a.game_id}/events?cursor=2", headers=bearer(a.token)) as stream:
        lines = filter(None, stream.iter_lines())
        assert next(lines).startswith(":")
        with closing(Store(server.data)) as store:
            Table(store, toy.kind_named).command(a.game_id, "A", "1", {"kind": "note", "text": "from afar"})
        # A stream that was not woken would send its next comment first.
        assert next(lines) == "id: 3"
