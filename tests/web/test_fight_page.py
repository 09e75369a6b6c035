import pytest

from tests.web.live import Seat, Server

PEOPLE = [{"name": "Ana", "side": "Crew", "seat": "Ana"}, {"name": "Bo"}]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("fights")) as running:
        yield running


@pytest.fixture
def seats(server):
    return server.new_game("/api/fights", people=PEOPLE, seed=1)


def page(seat, query=""):
    return seat.request("GET", f"page{query}").json()["html"]


def test_the_referee_alone_gives_a_late_player_a_link(server, seats):
    referee = seats["referee"]
    assert referee.command({"kind": "invite", "seat": "Sam", "person": "Bo"}).is_success
    assert seats["Ana"].request("POST", "fight-links", json={"seat": "Sam"}).status_code == 422
    game = referee.request("POST", "fight-links", json={"seat": "Sam"}).json()
    sam = Seat(server, game["id"], **game["seats"]["Sam"])
    assert "you are Sam" in page(sam) and "Sam joins the table" in page(sam)
    assert "Sam has joined since" in referee.command({"kind": "undo", "turn": 0}).json()["error"]["message"]
    referee.order({"kind": "begin"})
    assert sam.view()["turn"] == 1 and (sam.view()["prompt"] or seats["Ana"].view()["prompt"])


def test_the_whole_log_can_be_shown(seats):
    for seconds in range(1, 62):
        seats["referee"].order({"kind": "wait", "seconds": seconds})
    first = "Time passes: 1 second."
    assert first not in page(seats["referee"]) and "Show the whole log" in page(seats["referee"])
    whole = page(seats["referee"], "?whole=true")
    assert first in whole and "Show the whole log" not in whole


def test_the_page_says_who_is_holding_up_the_clock(seats):
    seats["Ana"].command({"kind": "real-dice"})
    seats["referee"].command({"kind": "harm", "person": "Ana", "damage": "2D"})
    assert "Time stands still until Ana has answered" in page(seats["referee"])


def test_players_on_one_side_hear_each_others_talk_and_it_stays_text(server):
    people = [
        {"name": name, "side": side, "seat": name} for name, side in (("Ana", "Us"), ("Bo", "Us"), ("Cy", "Them"))
    ]
    seats = server.new_game("/api/fights", people=people, seed=1)
    unheard = page(seats["Cy"])
    seats["Ana"].command({"kind": "say", "text": "<b>Flank him</b>", "to": "side"}).raise_for_status()
    assert "&lt;b&gt;Flank him" in page(seats["Bo"]) and "to their side" in page(seats["referee"])
    assert page(seats["Cy"]) == unheard
