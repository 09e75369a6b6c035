"""The host's routes, with real battles."""

import gzip
import json

import pytest

from driftline.catalog.library import Library
from driftline.catalog.quick_battles import BATTLEGROUNDS, GOALS, quick_scenario, why_not_there
from driftline.core.toml_edits import rewritten
from driftline.web.limits import LARGEST_UPLOAD
from tests.web.live import Server

LIBRARY = Library()
DUEL = {"scenario": "duel", "seats": {"A": "human", "B": "human"}}
CARD = 'base = "scout"\nsummary = "A <b>fast</b> boat"\n'
SCENARIO = """
title = "Race <script>"
[sides.Red]
ships = [{ card = "racer.toml", at = [0, 10] }]
[sides.Blue]
ships = [{ card = "scout", at = [0, -10] }]
"""


def upload(server, path, name, data):
    return server.as_host("POST", path, params={"name": name}, content=data)


def test_a_new_game_has_a_link_for_each_person_with_the_token_in_its_fragment(server):
    game = server.as_host("POST", "/api/games", json=DUEL | {"seats": {"A": "human", "B": "drifter"}, "seed": 1}).json()
    token = game["seats"]["A"]["token"]
    assert game["seats"] == {"A": {"token": token, "url": f"{server.url}/play/{game['id']}#{token}"}}
    a = server.seats_of(game)["A"]
    assert a.view()["seeded"] is True
    while a.view()["turn"] < 3:
        assert a.order().status_code == 200
    assert a.command("surrender").status_code == 200
    assert a.view()["over"]


@pytest.mark.parametrize(
    "asked", [{"referee": True}, {"stop_at_hit": True}, {"seats": DUEL["seats"] | {"referee": "human"}}]
)
def test_a_referees_seat_is_announced(server, asked):
    seats = server.new_game(**DUEL | asked)
    assert (list(seats), seats["B"].view()["table"]["referee"]) == (["A", "B", "referee"], True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"scenario": "dual"}, "Did you mean 'duel'"),
        ({"scenario": "../data/rules.toml"}, "Unknown scenario"),
        ({"seats": {"A": "human", "B": "my_bots:Ace"}}, "Unknown player"),
        ({"seats": {"A": "human"}}, "needs a player"),
        ({"seed": "1"}, "seed"),
        ({"sead": 1}, "Did you mean 'seed'"),
        ({"ships": {"A": []}}, "ships"),
        ({"ships": {"A": ["scoot"]}}, "Did you mean 'scout'"),
    ],
)
def test_a_game_that_cannot_start_says_why(server, change, cause):
    reply = server.as_host("POST", "/api/games", json=DUEL | change)
    assert reply.status_code == 422 and cause in reply.json()["error"]["message"]


@pytest.mark.parametrize("digits", [30, 5000])
def test_a_vast_seed_is_no_fault(server, digits):
    body = json.dumps(DUEL | {"seed": "N"}).replace('"N"', "9" * digits)
    assert server.as_host("POST", "/api/games", content=body).status_code == (201 if digits == 30 else 422)


def test_a_side_may_fly_another_card(server):
    assert "corsair" in json.dumps(server.new_game(**DUEL, ships={"A": ["corsair"]})["A"].view())


def test_the_hosts_own_files_are_checked_kept_and_played(server):
    refused = upload(server, "/api/files", "race.toml", SCENARIO)
    assert refused.status_code == 422 and "race.toml: key 'sides.Red.ships[0].card'" in refused.text
    card = upload(server, "/api/files", "racer.toml", CARD.encode("utf-16")).json()
    for _ in range(2):
        assert upload(server, "/api/files", "race.toml", SCENARIO).json()["name"] == "race"
    html = server.as_host("GET", "/api/lobby").json()["html"]
    assert html.count("Race &lt;script&gt;") == 1 and "<script" not in html

    red = server.new_game(scenario="race", seats={"Red": "human", "Blue": "drifter"})["Red"]
    server.as_host("DELETE", f"/api/saved/{card['id']}")
    html = server.as_host("GET", "/api/lobby").json()["html"]
    assert "Not in use" in html and html.count('data-scenario="') == len(LIBRARY.scenario_names())
    assert red.order().status_code == 200


def test_an_upload_has_its_own_larger_limit(server):
    assert upload(server, "/api/files", "big", b" " * 2_000_000).status_code == 422
    assert upload(server, "/api/files", "big", b" " * 21_000_000).status_code == 413


def test_an_export_larger_than_any_upload_imports_plain_or_compressed(server):
    a, b = server.new_toy(turns=30).values()
    a.command({"kind": "note", "text": "x" * 800_000})
    for _ in range(30):
        a.order(), b.order()
    reply = server.as_host("GET", f"/api/saved/{a.game_id}/export")
    assert reply.headers["content-disposition"].endswith(".json.gz")
    plain = gzip.decompress(reply.content)
    assert len(plain) > LARGEST_UPLOAD
    for data in (reply.content, plain):
        arrived = upload(server, "/api/imports", "f", data)
        assert arrived.is_success, arrived.text
        assert server.seats_of(arrived.json())["A"].view() == a.view()


def test_play_takes_a_scenario_file_and_a_public_url(tmp_path):
    (tmp_path / "racer.toml").write_text(CARD)
    (tmp_path / "race.toml").write_text(SCENARIO)
    with Server(tmp_path, "--scenario", tmp_path / "race.toml", "--public-url", "https://table.example/") as server:
        red = server.new_game(scenario="race", seats={"Red": "human", "Blue": "human"})["Red"]
        assert red.url == f"https://table.example/play/{red.game_id}#{red.token}"


def test_a_game_goes_from_a_running_table_through_the_command_line_and_back(server, cli, tmp_path):
    a, b = server.new_game(**DUEL).values()
    a.order(), b.order()
    file, there = tmp_path / "game.json.gz", f"--data {server.data}"
    assert "--reveal" in cli.refusal(f"export {a.game_id} {file} {there}")
    assert server.as_host("GET", f"/api/saved/{a.game_id}/export").status_code == 422
    assert "every game is saved" in cli.refusal(f"export {a.game_id} {server.data}/driftline.sqlite3 --reveal {there}")
    assert a.game_id in cli.refusal(f"export {a.game_id[:-1]} {file} {there}")
    cli.text(f"export {a.game_id} {file} --reveal {there}")
    assert (
        gzip.decompress(file.read_bytes())
        == server.as_host("GET", f"/api/saved/{a.game_id}/export?reveal=true").content
    )

    assert cli.json(f"import game {file}")["id"] == a.game_id
    assert a.game_id in cli.text("games")
    for copy in (
        cli.json(f"import game {file} {there}"),
        upload(server, "/api/imports", "f", file.read_bytes()).json(),
    ):
        assert copy["id"] != a.game_id
        assert server.seats_of(copy)["A"].view() == a.view()


def test_every_seat_is_told_when_the_host_opens_a_friends_link(server):
    a, b = server.new_game(**DUEL).values()
    cursors = {seat: seat.view()["cursor"] for seat in (a, b)}
    server.as_host("POST", f"/api/games/{a.game_id}/visits", json={"seat": "B"}).raise_for_status()
    for seat, cursor in cursors.items():
        with seat.events(f"?cursor={cursor}") as events:
            assert "The host opened the link for side B" in next(events)[1]["text"]
    assert server.as_host("POST", f"/api/games/{a.game_id}/visits", json={"seat": "C"}).status_code == 422


@pytest.mark.parametrize("hot_seat", [True, False])
def test_an_imported_game_is_hot_seat_if_the_exported_one_was(server, hot_seat):
    a = server.new_game(**DUEL, hot_seat=hot_seat)["A"]
    exported = server.as_host("GET", f"/api/saved/{a.game_id}/export?reveal=true").content
    arrived = upload(server, "/api/imports", "f", exported).json()
    assert arrived["hot_seat"] is server.seats_of(arrived)["B"].view()["table"]["hot_seat"] is hot_seat


def test_a_command_chosen_from_an_old_view_gets_409(server):
    a = server.new_game(**DUEL)["A"]
    body = {"command": {"kind": "standing", "real_dice": True}, "cursor": a.view()["cursor"]}
    assert [a.request("POST", "commands", json=body | {"id": id_}).status_code for id_ in (1, 1, 2)] == [200, 200, 409]


def quick(server, *forces, place="planet", goal="fight"):
    sides = [{"player": "cadet", "ships": ships} for ships in forces]
    return server.as_host("POST", "/api/lobby/quick", json={"sides": sides, "place": place, "goal": goal}).json()


@pytest.mark.parametrize(("place", "goal"), [(p, g) for p in BATTLEGROUNDS for g in GOALS if not why_not_there(g, p)])
def test_every_quick_battle_is_a_sound_scenario(place, goal):
    text = rewritten("", quick_scenario([["scout", "free-trader"], ["corsair"], ["scout"], ["yacht"]], place, goal))
    assert LIBRARY.scenario_problems(text, "quick.toml") == []


def test_a_quick_battle_starts_from_its_text_and_is_not_shelved(server):
    made = quick(server, ["free-trader", "far-trader"], ["corsair"], place="moon", goal="land")
    seats = server.new_game(scenario=made["file"], text=made["text"], seats={"A": "human", "B": "human"})
    assert [ship["design"]["name"] for ship in seats["A"].view()["ships"].values()] == ["free-trader", "far-trader"]
    assert server.as_host("GET", "/api/lobby/setup?scenario=quick-battle").status_code == 422


@pytest.mark.parametrize(
    ("forces", "goal", "cause"),
    [([["scout"], []], "fight", "Give side B a ship"), ([["scout"], ["scout"]], "land", "nowhere to land")],
)
def test_a_quick_battle_that_cannot_start_says_why(server, forces, goal, cause):
    assert cause in quick(server, *forces, place="open", goal=goal)["html"]


def test_a_mission_is_made_for_the_host_and_starts_from_its_text(server):
    wanted = {"kind": "run", "ship": "yacht", "seed": 9}
    assert server.http.post("/api/missions", json=wanted).status_code == 401
    made = server.as_host("POST", "/api/missions", json=wanted).json()
    seats = server.new_game(scenario=made["file"], text=made["text"], seats={"A": "human", "B": "drifter"})
    assert seats["A"].view()["ships"]["A1"]["design"]["name"] == "yacht"
    assert "no drive" in server.as_host("POST", "/api/missions", json={"ship": "station"}).text
