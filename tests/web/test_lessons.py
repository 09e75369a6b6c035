"""Taking a lesson out of turn, over HTTP."""


def test_a_change_of_lesson_can_be_undone_and_replayed(server):
    seat = server.new_game(scenario="advanced-school", seats={"A": "human"}, seed=1)["A"]

    def flying():
        view = seat.view()
        return view["turn"], view["lesson"], view["ships"]["A1"]["design"]["name"]

    seat.command({"kind": "lesson", "lesson": 6}).raise_for_status()
    assert flying() == (2, 6, "barge")
    seat.command({"kind": "undo", "turn": 1}).raise_for_status()
    assert flying() == (1, 0, "scout")
    seat.order({"kind": "move"}).raise_for_status()
    seat.command({"kind": "lesson", "lesson": 5}).raise_for_status()
    assert flying() == (3, 5, "missile-boat")
    seat.command("surrender").raise_for_status()
    for turn in (1, 2, 3):
        seat.request("GET", f"replay?turn={turn}").raise_for_status()
