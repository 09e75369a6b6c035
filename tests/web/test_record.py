"""Whose result a battle is, and that it is kept."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from driftline.logbook.contests import built_in_library
from driftline.store import FILE_NAME
from tests.web.live import Seat, Server, bearer, until

# A data file of format 1, in which a person has surrendered a duel to the cadet.
LOST_DUEL = Path(__file__).parents[1] / "saves" / "lost-duel-1.sqlite3.gz"
ALONE = {"A": "human", "B": "cadet"}


def record(server):
    return server.as_host("GET", "/api/record").raise_for_status().json()


def marks(seat):
    return record(seat.server)["results"].get(seat.game_id)


def surrendered(server, scenario="duel", seats=ALONE, **options):
    seat = server.new_game(scenario=scenario, seats=seats, **options)["A"]
    seat.command("surrender").raise_for_status()
    return seat


def test_a_result_is_entered_once_and_outlasts_an_undo_its_game_and_a_restart(tmp_path):
    with Server(tmp_path) as server:
        seat = server.new_game(scenario="duel", seats=ALONE)["A"]
        assert record(server) == {"rating": None, "results": {}, "medals": {}, "scores": {}}
        seat.command("surrender").raise_for_status()
        first = record(server)
        assert (first["rating"], first["scores"]) == (933, {"cadet": {"lost": 1}})
        seat.command("undo").raise_for_status()
        assert not seat.view()["over"] and record(server) == first
        seat.command("surrender").raise_for_status()
        server.as_host("DELETE", f"/api/saved/{seat.game_id}").raise_for_status()
        server.restart()
        assert record(server) == first


@pytest.mark.parametrize("name", built_in_library().scenario_names())
def test_every_built_in_scenario_starts_from_the_lobby_and_is_rated(server, name):
    scenario = built_in_library().scenario(name)
    ours, *others = scenario.seats
    people = server.new_game(scenario=name, seats={ours: "human"} | dict.fromkeys(others, "cadet"))
    people[ours].command("surrender").raise_for_status()
    earned = until(lambda: marks(people[ours]))
    assert (earned["entry"]["unrated"], earned["entry"]["side"], earned["medal"]) == (None, ours, None)
    assert (earned["rating"] is None) == bool(scenario.lessons)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"seats": {"A": "human", "B": "human"}}, "friends"),
        ({"seats": {"A": "human", "B": "drifter"}}, "practice"),
        ({"seed": 1}, "practice"),
        ({"referee": True}, "referee"),
        ({"ships": {"A": ["mercenary-cruiser"]}}, "own"),
        ({"text": built_in_library().scenario_file("duel")[1].replace("turns = 30", "turns = 29")}, "own"),
    ],
)
def test_a_battle_that_is_no_fair_test_is_kept_but_not_rated(server, options, why):
    earned = marks(surrendered(server, **options))
    assert (earned["entry"]["unrated"], earned["rating"]) == (why, None)
    assert earned["entry"]["finish"] == (None if why == "friends" else "lost")


def test_an_undo_a_crew_or_a_missed_deadline_makes_a_battle_unrated(server):
    def why(step, **options):
        seat = server.new_game(scenario="duel", seats=ALONE, **options)["A"]
        step(seat)
        seat.command("surrender").raise_for_status()
        return marks(seat)["entry"]["unrated"]

    def miss(seat):
        asked = seat.prompt()["id"]
        server.later(3601)
        until(lambda: seat.prompt()["id"] != asked)

    assert why(lambda seat: seat.order().raise_for_status()) is None
    assert why(lambda seat: seat.command("undo")) == "undone"
    assert why(lambda seat: seat.request("POST", "stations", json={"station": "A1.pilot"})) == "friends"
    assert why(miss, deadline={"hours": 1, "then": "captain"}) == "stand-in"


def test_a_guests_game_and_an_imported_one_are_not_the_hosts(server):
    assert marks(surrendered(server, on_record=False)) is None
    file = server.as_host("GET", f"/api/saved/{surrendered(server).game_id}/export").content
    before = record(server)
    server.as_host("POST", "/api/imports", content=file).raise_for_status()
    assert record(server) == before


@pytest.mark.parametrize(("who", "kept"), [("host", True), ("opponent", False), ("pilot", False)])
def test_the_rematch_of_a_retry_is_the_hosts_only_if_nobody_else_could_have_asked_for_it(server, who, kept):
    seats = server.new_game(scenario="duel", seats={"A": "human", "B": "human" if who == "opponent" else "cadet"})
    seat = seats.get("B", seats["A"])
    if who == "pilot":
        link = seat.request("POST", "stations", json={"station": "A1.pilot"}).json()
        seat = Seat(server, seat.game_id, link["token"], "")
    seats["A"].command("surrender").raise_for_status()
    for path, body in (("retries", {"id": "press", "turn": 1}), ("rematch", {})):
        [seat] = server.seats_of(seat.request("POST", path, json=body).json()).values()
        seat.command("surrender").raise_for_status()
    assert (seat.game_id in record(server)["results"]) == kept


def test_a_damaged_result_or_game_closes_neither_the_record_nor_the_lobby(server):
    damaged, whole = surrendered(server), surrendered(server)
    with closing(sqlite3.connect(server.data / FILE_NAME)) as sql, sql:
        sql.execute("UPDATE results SET body = x'00' WHERE game = ?", (damaged.game_id,))
        sql.execute("UPDATE games SET seating = x'00' WHERE id = ?", (damaged.game_id,))
    assert marks(whole) and not marks(damaged)
    assert "(damaged)" in server.as_host("GET", "/api/lobby").raise_for_status().text
    assert whole.request("POST", "rematch", json={}).is_success
    server.as_host("DELETE", f"/api/saved/{damaged.game_id}").raise_for_status()


def test_only_the_host_sees_the_record(server):
    seat = surrendered(server)
    for path in ("/api/record", f"/api/lobby/marks/{seat.game_id}"):
        assert server.http.get(path, headers=bearer(seat.token)).status_code == 403


def test_a_duel_that_ended_under_the_first_release_is_rated_and_can_be_played_again(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / FILE_NAME).write_bytes(gzip.decompress(LOST_DUEL.read_bytes()))
    with Server(tmp_path) as server:
        [(game, earned)] = record(server)["results"].items()
        assert (earned["entry"]["finish"], earned["rating"]) == ("lost", 933)
        assert server.new_game(f"/api/saved/{game}/rematch", swap=True)["B"].prompt()
