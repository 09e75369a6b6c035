"""A rematch is made once, and a link leads only to its own holder's seat."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from driftline.catalog.games import kind_named
from driftline.logbook.contests import built_in_library
from driftline.store import Store
from driftline.table import Table
from driftline.table.rematch import LONGEST_SERIES
from driftline.table.transfer import export
from tests.debrief.battles import Fought
from tests.web.live import Seat

FRIENDS = {"A": "human", "B": "human"}


def finished(server, scenario="duel", seats=FRIENDS, **options):
    people = server.new_game(scenario=scenario, seats=seats, **options)
    for side in list(seats)[:-1]:
        people[side].command("surrender").raise_for_status()
    return people


def ask(seat, **body):
    return seat.request("POST", "rematch", json=body)


def again(seat, **body):
    [new] = seat.server.seats_of(ask(seat, **body).raise_for_status().json()).values()
    return new


def sits(seat):
    return seat.view()["table"]["seat"]


def count_games(server):
    return len(server.as_host("GET", "/api/games").json()["games"])


def test_friends_who_press_at_once_come_to_one_game_each_in_their_own_seat(server):
    old, before = finished(server), count_games(server)
    with ThreadPoolExecutor(4) as pool:
        a, b, a_again, b_again = pool.map(lambda side: again(old[side], swap=True), "ABAB")
    assert count_games(server) == before + 1 and a.game_id == b.game_id
    assert (sits(a), sits(b), a.token, b.token) == ("B", "A", a_again.token, b_again.token)
    assert Seat(server, a.game_id, old["A"].token, "").request("GET", "view").status_code == 403


def test_the_first_press_decides_the_sides_and_the_others_are_told(server):
    old = finished(server)
    again(old["A"])
    assert "Side A has started a rematch." in old["B"].request("GET", "page").json()["html"]
    assert sits(again(old["B"], swap=True)) == "B"


def test_a_rematch_keeps_a_scenario_that_is_in_no_file_with_its_ships_options_and_deadline(server):
    text = built_in_library().scenario_file("duel")[1].replace("turns = 30", "turns = 7")
    options = {"text": text, "ships": {"A": ["corsair"]}, "diceless": True, "deadline": {"days": 2}, "seed": 5}
    old = finished(server, "mine.toml", {"A": "human", "B": "cadet"}, **options)["A"]
    then, now = old.view(), again(old).view()
    assert now["briefing"] == then["briefing"] and now["ships"]["A1"]["design"] == then["ships"]["A1"]["design"]
    assert now["table"]["deadline"] == then["table"]["deadline"] is not None
    assert now["prompt"] and not now["seeded"]


def test_swapping_moves_three_sides_round_and_leaves_the_referee(server):
    old = server.new_game(scenario="convoy", seats=dict.fromkeys("ABC", "human"), referee=True)
    old["referee"].command("end").raise_for_status()
    moved = {side: sits(again(old[side], swap=True)) for side in ("referee", *"ABC")}
    assert moved == {"referee": "referee", "A": "B", "B": "C", "C": "A"}


def test_a_crew_keeps_its_stations_and_only_whoever_commands_starts_the_rematch(server):
    old = server.new_game(scenario="duel", seats={"A": "human", "B": "cadet"})["A"]
    link = old.request("POST", "stations", json={"station": "A1.pilot", "name": "Ana"}).json()
    pilot = Seat(server, old.game_id, link["token"], "")
    old.command("surrender").raise_for_status()
    assert ask(pilot).status_code == 422
    again(old, swap=True)
    crew = again(pilot).view()["table"]["crew"]
    assert crew["members"][crew["you"]] == {"name": "Ana", "stations": ["B1.pilot"]}


@pytest.mark.parametrize("joined", [False, True])
def test_a_seat_that_is_reissued_in_the_rematch_cannot_be_had_again_with_the_old_link(server, joined):
    old = finished(server)
    new = again(old["B" if joined else "A"])
    server.as_host("POST", f"/api/games/{new.game_id}/links", json={"seat": "B", "replace": True}).raise_for_status()
    assert ask(old["B"]).status_code == 422


def test_a_link_made_to_look_back_from_a_bots_side_opens_nothing_of_a_rematch(server):
    old = finished(server, seats={"A": "human", "B": "cadet"})["A"]
    link = server.as_host("POST", f"/api/games/{old.game_id}/links", json={"seat": "B"}).json()
    onlooker = Seat(server, old.game_id, **link)
    assert ask(onlooker).status_code == 422
    again(old, swap=True)
    assert ask(onlooker).status_code == 422


def test_a_link_starts_only_so_many_games_and_none_that_the_host_deleted(server):
    seat = finished(server)["A"]
    for _ in range(LONGEST_SERIES):
        seat = again(seat)
        seat.command("surrender").raise_for_status()
    assert ask(seat).status_code == 429
    hosts = f"/api/saved/{seat.game_id}/rematch"
    new = server.new_game(hosts)
    assert new.keys() == {"A", "B"} and server.new_game(hosts) == {} and again(seat).game_id == new["A"].game_id
    server.as_host("DELETE", f"/api/saved/{new['A'].game_id}").raise_for_status()
    before = count_games(server)
    assert ask(seat).status_code == 422 and count_games(server) == before
    assert server.new_game(hosts)["A"].game_id == again(seat).game_id


def test_a_campaigns_battle_that_was_imported_alone_lets_no_player_into_the_enemys_seat(server, tmp_path):
    with closing(Store(tmp_path)) as store, closing(Table(store, kind_named)) as table:
        game = Fought.start(table, secret=True, referee=True)
        game.command("referee", "end")
        with export(table, game.id).file as file:
            seats = server.seats_of(server.as_host("POST", "/api/imports", content=file.read()).json())
    assert "secrets" in ask(seats["A"], swap=True).text
    again(seats["referee"])
    assert sits(again(seats["A"], swap=True)) == "A"


def test_only_a_finished_battle_has_a_rematch(server):
    assert "must wait" in ask(server.new_game(scenario="duel", seats=FRIENDS)["A"]).text
    assert "Only a battle" in ask(server.new_toy()["A"]).text
