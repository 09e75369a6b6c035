"""The hint, the overlay and the replay, over HTTP."""

import re

import pytest


def duel(server, **more):
    return server.new_game(scenario="duel", seats={"A": "human", "B": "human"}, seed=1, **more)


def get(seat, path):
    return seat.request("GET", path).raise_for_status()


def play_turn_one(seats, south):
    seats["A"].order({"kind": "place", "at": [3, 25]})
    seats["B"].order({"kind": "place", "at": south})
    for order in ({"kind": "move"}, {"kind": "scan"}):
        for side in "AB":
            seats[side].order(order).raise_for_status()


def test_a_hint_is_a_legal_order_with_a_reason(server):
    seat = duel(server)["A"]
    hint = get(seat, "hint?seed=7").json()
    assert hint["reason"]
    assert seat.order(hint["order"], hint["prompt"]).is_success
    assert seat.request("GET", "hint").json()["error"]["message"] == "There is nothing to decide just now."


def test_advice_is_the_same_wherever_the_unseen_enemy_is(server):
    answers = []
    for south in ([0, -25], [-16, -23]):
        seats = duel(server)
        play_turn_one(seats, south)
        answers.append([get(seats["A"], path).text for path in ("hint", "overlay")])
    assert answers[0] == answers[1]
    assert 'class="likely"' in answers[0][1]


def test_the_replay_waits_for_the_end_and_then_shows_what_was_hidden(server):
    seats = duel(server, referee=True)
    play_turn_one(seats, [-16, -23])
    assert seats["A"].request("GET", "replay?turn=1").status_code == 422
    assert seats["A"].request("POST", "replay-file").status_code == 422
    seats["B"].command("surrender")
    assert seats["A"].request("GET", "replay-file").status_code == 404
    for seat in seats.values():
        html = get(seat, "replay?turn=1&beliefs=1").text
        assert len(re.findall("<section", html)) == 3
        assert "Merlin, unseen" in html
        assert 'transform="translate(-320 460)" id="true-ship-B1"' in html
        assert 'class="likely"' in html
    assert 'class="likely"' not in get(seats["A"], "replay?turn=1").text
    assert 'data-turn="2"' in get(seats["A"], "replay?turn=999").text


def test_a_rewound_game_has_no_replay_until_it_ends_again(server):
    seats = duel(server, referee=True)
    play_turn_one(seats, [0, -25])
    seats["B"].command("surrender")
    assert "Merlin</b>:\n        surrendered" in get(seats["A"], "replay?turn=2").text
    seats["referee"].command({"kind": "undo", "turn": 2}).raise_for_status()
    assert seats["A"].request("GET", "replay").status_code == 422
    seats["A"].command("surrender")
    assert "Kestrel</b>:\n        surrendered" in get(seats["A"], "replay?turn=2").text


def test_a_game_that_ends_during_set_up_has_a_replay(server):
    seats = duel(server)
    seats["A"].command("surrender")
    assert 'data-turn="0"' in get(seats["B"], "replay?turn=1&beliefs=1").text


@pytest.mark.parametrize("path", ["hint", "overlay", "replay", "replay-file"])
def test_another_kind_of_game_has_none_of_these(server, path):
    assert server.new_toy()["A"].request("GET", path).status_code == 404
