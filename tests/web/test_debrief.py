"""The debrief's routes."""

from tests.web.live import bearer, until


def test_a_debrief_waits_for_the_end_and_is_worked_out_once_for_all_who_may_see_it(server):
    seats = server.new_game(scenario="duel", seats={"A": "human", "B": "human"}, referee=True, title="<b>Ours</b>")
    seats["A"].order().raise_for_status()
    for path, body in (("debrief", None), ("retries", {"id": "1", "turn": 1})):
        assert "not over yet" in seats["A"].request("POST", path, json=body).json()["error"]["message"]
    seats["B"].command("surrender").raise_for_status()

    work = seats["A"].request("POST", "debrief").json()["id"]
    assert seats["referee"].request("POST", "debrief?seat=A").json()["id"] == work
    assert seats["referee"].request("POST", "debrief").status_code == 422
    assert seats["B"].request("POST", "debrief?seat=A").status_code == 403

    def follow(seat):
        return server.http.get(f"/api/work/{work}", headers=bearer(seats[seat].token))

    assert follow("B").status_code == 403
    html = until(lambda: not (told := follow("referee").json())["running"] and told["html"])
    assert all(part in html for part in ("Victory", "&lt;b&gt;Ours", 'data-retry="0"'))

    again = server.seats_of(seats["A"].request("POST", "retries", json={"id": "1", "turn": 0}).json())
    assert list(again) == ["A"]
    assert (again["A"].prompt()["kind"], again["A"].view()["seeded"]) == ("place", True)


def test_a_game_that_is_imported_under_its_old_id_and_ends_otherwise_is_not_shown_the_old_ending(server):
    seats = server.new_game(scenario="duel", seats={"A": "human", "B": "human"}, seed=1)
    saved, shown = f"/api/saved/{seats['A'].game_id}", []
    file = server.as_host("GET", f"{saved}/export?reveal=true").content
    for loser in "AB":
        seats[loser].command("surrender").raise_for_status()
        shown.append(seats["A"].request("GET", "replay").raise_for_status().text)
        server.as_host("DELETE", saved).raise_for_status()
        seats = server.seats_of(server.as_host("POST", "/api/imports", content=file).json())
    assert shown[0] != shown[1]


def test_only_a_battle_has_a_debrief(server):
    assert "not a space battle" in server.new_toy()["A"].request("POST", "debrief").json()["error"]["message"]
