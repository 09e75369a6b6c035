"""Alerts and deadlines over HTTP, with Apprise sending to a receiver on loopback."""

import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from driftline.core.errors import MalformedError
from driftline.table.services import service_of
from tests.web.live import PATIENCE, Server, until
from tests.web.receiver import Receiver

PEOPLE = {"A": "human", "B": "human"}


@pytest.fixture
def receiver():
    with Receiver() as running:
        yield running


def host(seat, method, path, /, **body):
    return seat.server.as_host(method, f"/api/games/{seat.game_id}/{path}", json=body or None)


def give(seat, name, url):
    return host(seat, "POST", "alerts", seat=name, url=url)


def test_a_seat_is_alerted_unless_its_own_player_has_looked(server, receiver):
    a, b, referee = server.new_game(scenario="duel", seats=PEOPLE, referee=True, title="Friday").values()
    for name in "AB":
        assert give(a, name, receiver.address(name)).json()["alerts"][name] == {"service": "JSON", "failed": False}
    a.request("GET", "page")
    with b.events() as events:
        next(events), b.request("GET", "page?unwatched"), referee.request("GET", "view?seat=B")
        server.later(60)
    assert receiver.alert("B")["message"] == "Friday: a decision is waiting for side B."
    b.command("surrender")
    assert receiver.alert("A")["message"] == receiver.alert("B", 2)["message"] == "Friday is over."


def test_a_rematch_keeps_each_players_address_as_it_keeps_their_deadline(server, receiver):
    a = server.new_game(scenario="duel", seats=PEOPLE, title="Again", deadline={"days": 1})["A"]
    give(a, "B", receiver.address("B"))
    a.command("surrender")
    assert receiver.alert("B")["message"] == "Again is over."
    [new] = server.seats_of(a.request("POST", "rematch", json={"swap": True}).json()).values()
    assert host(new, "GET", "alerts").json()["alerts"].keys() == {"A"}
    server.later(60)
    assert receiver.alert("B", 2)["message"] == "Again: a decision is waiting for side A."


def test_a_title_stays_text_and_calls_nobody(server, receiver):
    a = server.new_game(scenario="duel", seats=PEOPLE, title="@everyone <b>x</b> <!here> **y**")["A"]
    for form in ("text", "html", "markdown"):
        give(a, "A", f"{receiver.address(form)}?format={form}")
        assert not host(a, "POST", "alerts/A/test").json()["alerts"]["A"]["failed"]
        assert not any(call in receiver.alert(form)["message"] for call in ("@everyone", "<!here"))
    assert receiver.alert("text")["message"].replace("\u200b", "").startswith("@everyone <b>x</b> <!here> **y**: ")
    assert "<b>" not in receiver.alert("html")["message"] and "**y" not in receiver.alert("markdown")["message"]


def test_the_host_sees_that_an_alert_failed_and_nobody_sees_its_address(server, receiver):
    a, b = server.new_game(scenario="duel", seats=PEOPLE).values()
    give(a, "B", receiver.address("fail/hunter2"))
    server.later(60)
    until(lambda: host(a, "GET", "alerts").json()["alerts"]["B"]["failed"])
    paths = ["/api/lobby", f"/api/lobby/post/{a.game_id}", "/api/games", f"/api/saved/{a.game_id}/export?reveal=true"]
    pages = [server.as_host("GET", path) for path in paths] + [seat.request("GET", "page") for seat in (a, b)]
    assert all("did not get through" in page.text for page in pages[:2])
    assert not any("hunter2" in page.raise_for_status().text for page in pages)
    assert "hunter2" not in server.log.read_text()
    for _ in range(2):
        assert host(a, "DELETE", "alerts/B").json()["alerts"] == {}
    assert host(a, "POST", "alerts/B/test").status_code == 422


@pytest.mark.parametrize(
    "url", ["", "hunter2", "hunter2://x", "json://", "json://127.0.0.1\n/hunter2", "hunter2" * 300]
)
def test_a_bad_address_is_refused_without_being_repeated_and_the_old_one_stays(server, receiver, url):
    a = server.new_toy()["A"]
    give(a, "A", receiver.address("old"))
    reply = give(a, "A", url)
    assert reply.status_code == 422 and "hunter2" not in reply.text
    host(a, "POST", "alerts/A/test")
    assert receiver.alerts("old")


def test_without_apprise_the_host_is_told_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "apprise", None)
    with pytest.raises(MalformedError, match=r"driftline\[alerts\].* -m pip install apprise"):
        service_of("json://127.0.0.1:9")


def test_a_hanging_service_holds_up_neither_orders_nor_ctrl_c(tmp_path, receiver):
    with Server(tmp_path, toy=True) as server, ThreadPoolExecutor(1) as pool:
        a = server.new_toy()["A"]
        give(a, "B", f"{receiver.address('hang')}?rto=1000")
        server.later(60)
        test = pool.submit(host, a, "POST", "alerts/B/test")
        receiver.alert("hang", 2)
        assert a.order().status_code == 200
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE) == 0
        assert test.result().status_code == 503 and server.log.read_text() == ""


def test_a_deadline_is_set_at_the_start_changed_and_lifted(server):
    a, b = server.new_game(scenario="duel", seats=PEOPLE, deadline={"days": 1.5, "then": "Cadet"}).values()
    server.later(3600)
    a.order()
    assert a.view()["table"]["deadline"] == {"hours": 36, "then": "cadet"}
    assert a.view()["table"]["seconds_left"] is None
    assert 35 * 3600 - PATIENCE < b.view()["table"]["seconds_left"] <= 35 * 3600
    assert host(a, "POST", "deadline", hours=0.5).json()["deadline"] == {"hours": 0.5, "then": "default"}
    late = b.prompt()
    server.later(1800)
    assert a.prompt()["kind"] == "move"
    assert b.order({"kind": "place", "at": [5, -24]}, late["id"]).status_code == 409
    assert host(a, "DELETE", "deadline").json()["deadline"] is None
    assert b.view()["table"]["seconds_left"] is None


@pytest.mark.parametrize(
    "deadline",
    [{}, {"hours": 0}, {"hours": -1}, {"days": 366}, {"days": 1e308}, {"hours": "1"}, {"hours": 1, "then": "x"}],
)
def test_a_bad_deadline_starts_no_game(server, deadline):
    before = server.as_host("GET", "/api/games").json()
    reply = server.as_host("POST", "/api/games", json={"scenario": "duel", "seats": PEOPLE, "deadline": deadline})
    assert reply.status_code == 422 and server.as_host("GET", "/api/games").json() == before
