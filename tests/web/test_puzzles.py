import re
from json import loads

import pytest

from driftline.core.jsonable import to_json
from driftline.puzzles.book import book
from driftline.puzzles.puzzle import THEMES
from driftline.web.battle.answers import answer_to


def start(server, name, query=""):
    return server.new_game(f"/api/puzzles/{name}{query}")["A"]


def html(seat, query=""):
    return seat.request("GET", f"page{query}").raise_for_status().json()["html"]


def solve(seat, name):
    for move in answer_to(name):
        seat.order(loads(to_json(move.order))).raise_for_status()
    assert seat.view()["result"]["winners"] == ["A"]


def test_the_page_gives_nothing_away_until_asked(server):
    name = next(name for name, puzzle in book().items() if (puzzle.theme, puzzle.turns) == ("land", 2))
    seat, words = start(server, name), answer_to(name)[0].words
    assert not any(tell in html(seat) for tell in ('id="hint"', "lit good", "Touchdown", words))
    assert seat.request("GET", "hint").status_code == 422
    assert words in html(seat, "?answer=1")


def test_a_tick_outlives_trying_again_and_old_games_are_cleared_away(server):
    battle = server.new_game(scenario="duel", seats={"A": "human", "B": "human"})["A"]
    seat = start(server, "shake-3")
    while seat.prompt():
        seat.order()
    assert "Not solved" in html(seat)
    assert server.as_host("GET", "/api/puzzles").json()["solved"] == []
    seat.command({"kind": "undo", "turn": 1}).raise_for_status()
    solve(seat, "shake-3")
    seat.command({"kind": "undo", "turn": 1}).raise_for_status()

    latest = [start(server, "shake-3", "?next=true") for _ in range(4)]
    games = server.as_host("GET", "/api/games").json()["games"]
    assert {game["id"] for game in games} == {each.game_id for each in (battle, *latest)}
    assert latest[0].view()["briefing"]["scenario"] != "shake-3"
    assert server.as_host("GET", "/api/puzzles").json()["solved"] == ["shake-3"]
    lobby = server.as_host("GET", "/api/lobby").json()["html"]
    assert battle.game_id in lobby
    assert latest[-1].game_id not in lobby


def test_a_puzzle_that_is_tried_again_stays_out_of_the_lobby(server):
    seat = start(server, "shake-3")
    while seat.prompt():
        seat.order()
    again = seat.request("POST", "retries", json={"id": "press", "turn": 1}).raise_for_status().json()
    assert again["id"] not in server.as_host("GET", "/api/lobby").json()["html"]


def test_a_puzzles_name_starts_a_game_as_a_scenarios_does(server):
    seats = server.new_game(scenario="slip-2", seats={"A": "human"}, referee=True)
    assert book()["slip-2"].title in html(seats["referee"])
    solve(seats["A"], "slip-2")
    refit = {"scenario": "slip-2", "seats": {"A": "human"}, "ships": {"A": ["fighter"]}}
    assert server.as_host("POST", "/api/games", json=refit).status_code == 422
    assert server.as_host("POST", "/api/puzzles/slip-99").status_code == 422


@pytest.mark.parametrize("theme", THEMES)
def test_a_puzzles_page_has_nothing_that_belongs_only_to_a_battle(server, theme):
    page = html(start(server, f"{theme}-1"))
    idle = ("the enemy out", "Pop in<", "Roll over", "its cross", "Stations", "Alerts and", 'id="talk"', 'id="news-')
    assert [words for words in idle if words in page] == []
    assert ".Half" not in page


def test_the_power_switch_is_offered_only_against_a_pickets_ir(server):
    by_sensor = {puzzle.sensor == "ir": name for name, puzzle in book().items() if puzzle.theme == "slip"}
    assert "Power off" in html(start(server, by_sensor[True]))
    assert "Power off" not in html(start(server, by_sensor[False]))


def test_moves_that_end_on_one_square_share_one_caption(server):
    name = next(name for name, puzzle in book().items() if (puzzle.theme, puzzle.turns) == ("land", 3))
    assert re.findall(r'class="caption stop">([^<]*)', html(start(server, name), "?answer=1")) == ["1", "2, 3"]
