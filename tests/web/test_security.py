import re

import pytest

from driftline.core.errors import TooManyError
from driftline.web.app import all_routes
from driftline.web.errors import WrongHostError
from driftline.web.limits import REQUESTS_A_SECOND, REQUESTS_IN_A_BURST
from driftline.web.network import hosts_for
from driftline.web.room import Access, found_rooms
from driftline.web.security import RateLimit
from driftline.web.visit import download
from tests.web.live import ROOT, bearer

ROUTES = all_routes(found_rooms())


def test_no_api_route_to_something_saved_is_public():
    saved = [route.path for route in ROUTES if route.access is Access.PUBLIC and re.search(r"id\}", route.path)]
    assert [path for path in saved if path.startswith("/api/")] == []


def test_every_route_checks_its_token_before_anything_else(server):
    mine, other = server.new_toy(referee=True), server.new_toy(referee=True)
    strangers = [other["A"].token, other["referee"].token]
    wrong = {
        Access.ANY: [],
        Access.HOST: [mine["A"].token, mine["referee"].token],
        Access.SEAT: [server.host_token, *strangers],
        Access.DOCUMENT: [server.host_token, *strangers],
    }
    guarded = [route for route in ROUTES if route.access is not Access.PUBLIC]
    assert len(guarded) >= 15
    for route in guarded:
        path = re.sub(r"\{.*?\}", mine["A"].game_id, route.path)
        tries = [({}, 401), (bearer("guess"), 401), ({"Authorization": f"Basic {server.host_token}"}, 401)]
        for headers, status in [*tries, *((bearer(token), 403) for token in wrong[route.access])]:
            reply = server.http.request(route.method, path, headers=headers, params={"token": mine["A"].token})
            assert (reply.status_code, list(reply.json())) == (status, ["error"]), route


def test_one_documents_token_opens_no_other(server):
    mine, other = (server.as_host("POST", "/api/diaries").json() for _ in range(2))
    replies = [
        server.http.get(f"/api/diaries/{diary['id']}", headers=bearer(mine["link"]["token"])) for diary in (mine, other)
    ]
    assert [reply.status_code for reply in replies] == [200, 403]


def test_the_hosts_token_opens_no_seat_of_a_game_called_host(server):
    assert server.as_host("GET", "/api/games/host/view").status_code == 403


def test_a_seats_shell_is_the_same_whether_or_not_the_game_exists(server):
    game_id = server.new_toy()["A"].game_id
    assert server.http.get(f"/play/{game_id}").content == server.http.get("/play/nothing").content


@pytest.mark.parametrize("path", ["/", "/play/x", "/static/seat.js", "/api/games", "/nowhere"])
def test_every_reply_has_the_strict_policy_and_the_host_check(server, path):
    reply = server.http.get(path, headers={"Accept": "text/html"})
    policy = reply.headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "set-cookie" not in reply.headers
    refused = server.http.get(path, headers={"Host": "rebound.example"})
    assert (refused.status_code, refused.json()["error"]["code"]) == (400, "wrong-host")


def test_unknown_paths_and_methods_get_our_own_errors(server):
    assert server.http.get("/api/nowhere").json()["error"]["code"] == "not-found"
    assert (server.http.head("/").status_code, server.http.head("/").content) == (200, b"")
    assert server.http.put("/api/games").json()["error"]["code"] == "method-not-allowed"
    assert "Nothing here" in server.http.get("/nowhere", headers={"Accept": "text/html"}).text
    assert server.http.get("/static/%2e%2e/app.py").status_code == 404


@pytest.mark.parametrize(
    ("listening", "header", "allowed"),
    [
        ("127.0.0.1", "localhost:8765", True),
        ("127.0.0.1", "[::1]:8765", True),
        ("127.0.0.1", "TABLE.example", True),
        ("127.0.0.1", "192.168.1.9:8765", False),
        ("127.0.0.1", "localhost.rebound.example", False),
        ("127.0.0.1", "rebound.example@localhost", False),
        ("127.0.0.1", "[", False),
        ("127.0.0.1", "", False),
        ("0.0.0.0", "192.168.1.9:8765", True),
        ("0.0.0.0", "rebound.example", False),
    ],
)
def test_the_table_answers_only_to_its_own_names(listening, header, allowed):
    hosts = hosts_for(listening, "https://table.example")
    if allowed:
        assert hosts.check(header) is None
    else:
        with pytest.raises(WrongHostError):
            hosts.check(header)


def test_the_rate_limit_holds_each_other_machine_and_never_this_one():
    now = [0.0]
    limit = RateLimit(lambda: now[0])

    def passed(client):
        for count in range(5 * REQUESTS_IN_A_BURST):
            try:
                limit.check(client)
            except TooManyError:
                return count
        return None

    assert [passed("friend"), passed("other"), passed("127.0.0.1")] == [REQUESTS_IN_A_BURST, REQUESTS_IN_A_BURST, None]
    now[0] = 1
    assert passed("friend") == REQUESTS_A_SECOND


def test_a_title_cannot_steer_a_downloads_name():
    name = download(b"", '../"é\r\nX: y.json', "text/plain").headers["Content-Disposition"]
    assert name == "attachment; filename*=UTF-8''%C3%A9-X-y.json"


def test_no_template_has_what_the_content_policy_forbids():
    forbidden = re.compile(
        r"""\sstyle=["']|<style|\son(?!ly=)[a-z]+=["']|<script(?![^>]*(src=|application/json))|src=["']http"""
    )
    templates = list((ROOT / "src/driftline/web/templates").rglob("*.html"))
    assert templates
    assert [path.name for path in templates if forbidden.search(path.read_text(encoding="utf-8"))] == []
