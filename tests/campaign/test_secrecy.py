"""Twin campaigns, alike but for what is behind the screen, must be the same to a player in every byte."""

import pytest

from tests.campaign.table import new_table
from tests.web.live import bearer

MARK = "Zzyzx"
PATHS = ("", "page", "recap", "forms/character", "forms/paste", "forms/world?world=1537", "forms/world?world=Larkhaven")


def plot(referee):
    """Every kind of secret, each marked."""
    referee.do("add-ship", card="corsair", name=f"{MARK} ship", hidden=True)
    ship = referee.find(f"{MARK} ship")["id"]
    referee.do("add-character", hidden=True, values={"name": f"{MARK} spy", "ship": ship, "notes": MARK})
    referee.request("POST", "characters?hidden=true", content=f"{MARK} clerk 777777").raise_for_status()
    referee.do("write", text=f"{MARK} diary", hidden=True)
    for target in ("campaign", "world-1537", referee.find("Imre")["id"], referee.find("Kestrel")["id"], ship):
        referee.do("edit", target=target, was={"secret": ""}, values={"secret": f"{MARK} note"})
    referee.do("harm", target=referee.find(f"{MARK} clerk")["id"], damage="1")
    referee.do("undo")
    referee.do("harm", target=referee.find(f"{MARK} spy")["id"], damage="15")
    referee.do("edit", target=ship, was={"damage-power": "none"}, values={"damage-power": "critical"})


def all_seen(player):
    sheets = [f"forms/sheet?target={key}" for key in ("character-4", "ship-1", "player-1", "campaign", "world-1537")]
    guesses = [f"hidden-{what}-{number}" for what in ("ship", "character", "entry") for number in (1, 2, 4)]
    paths = [*PATHS, *sheets, *(f"forms/sheet?target={key}" for key in guesses), "forms/character?hidden=true"]
    replies = [player.request("GET", path) for path in paths]
    replies += [player.send("remove", target=key) for key in guesses]
    replies.append(player.send("add-character", values={"name": "Stowaway", "ship": "hidden-ship-1"}))
    return [(reply.status_code, reply.text) for reply in replies]


def evening(referee, ana):
    yield
    referee.do("harm", target=referee.find("Imre")["id"], damage="2")
    referee.do("advance", span="3 days")
    yield
    ana.do("add-character", values={"name": "Second"})
    ana.request("POST", "characters", content="Third 777777").raise_for_status()
    ana.do("write", text="All quiet")
    referee.do("jump", world="Mille Falcs")
    referee.do("undo")
    yield


def test_nothing_behind_the_screen_changes_a_byte_that_a_player_gets(server):
    (plain, ana, _), (plotting, twin, _) = new_table(server), new_table(server)
    plot(plotting)
    for _ in zip(evening(plain, ana), evening(plotting, twin), strict=True):
        seen = all_seen(twin)
        assert seen == all_seen(ana)
        assert MARK not in str(seen) and "Imre" in str(seen)
    assert plotting.get("page").text.count(MARK) > 8
    assert plotting.find(f"{MARK} spy")["body"]["dead_for"] > 0


def test_a_players_stream_is_silent_while_the_referee_plots(server):
    referee, ana, _ = new_table(server)
    cursor = ana.get("page").json()["cursor"]
    with server.http.stream(
        "GET", f"/api/campaigns/{ana.id}/events?cursor={cursor - 1}", headers=bearer(ana.token)
    ) as stream:
        cursors = (int(line[4:]) for line in stream.iter_lines() if line.startswith("id: "))
        assert next(cursors) == cursor
        plot(referee)
        referee.do("write", text="Dawn")
        assert next(cursors) == cursor + 1


def test_players_learn_nothing_of_an_enemy_that_they_never_saw_even_when_the_battle_ends(server):
    seen = []
    for enemy in ({"card": "corsair", "crew": {"count": 9, "name": MARK}}, {"card": "mercenary-cruiser"}):
        referee, ana, _ = new_table(server)
        referee.do("battle", name=MARK, **enemy)
        game, during = ana.party()["scene"]["game"], all_seen(ana)
        assert MARK not in ana.seat().request("GET", "page").text
        seat, overseer = ana.seat(), referee.seat()
        overseer.command("end").raise_for_status()
        assert MARK not in seat.request("GET", "page").text and MARK in overseer.request("GET", "replay").text
        with seat.events() as reports:
            assert next(report for _, report in reports if report["kind"] == "ended")["ships"] == []
        for method, path in (("GET", "replay"), ("POST", "replay-file"), ("GET", "replay-file")):
            assert seat.request(method, path).status_code == 403
        seen.append(str([during, all_seen(ana)]).replace(game, "GAME"))
    assert seen[0] == seen[1] and MARK not in seen[0]


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("GET", "export"),
        ("GET", "forms/battle"),
        ("GET", "forms/fight"),
        ("POST", "worlds"),
        ("POST", "links"),
        ("POST", "invitations"),
        ("POST", "referee-link"),
        ("POST", "characters?hidden=true"),
    ],
)
def test_the_referees_routes_refuse_a_player(server, method, path):
    assert new_table(server)[1].request(method, path, content="Spy 777777").status_code == 403


def test_a_players_link_opens_their_own_side_of_a_battle_and_no_other(server):
    referee, ana, _ = new_table(server)
    referee.do("battle", card="corsair")
    referee.do("add-player", name="Cy")
    late = referee.request("POST", "links", json={"seat": "player-3"}).json()["token"]
    view = server.http.get(f"/api/games/{ana.seat().game_id}/view", headers=bearer(late)).json()
    assert (view["table"]["seat"], list(view["ships"])) == ("A", ["A1"])
    assert ana.seat().request("GET", "view?seat=B").status_code == 403


def test_only_the_referee_sees_a_staged_scene_or_learns_which_scenarios_there_are(server):
    referee, ana, _ = new_table(server)
    before, action = referee.get().text, {"kind": "battle", "card": "corsair", "name": MARK}
    assert MARK in referee.request("POST", "staging", json=action).json()["text"]
    assert referee.get().text == before
    assert ana.request("POST", "staging", json=action).status_code == 403
    assert ana.send("battle", scenario="blockde").text == ana.send("battle", scenario="blockade").text
    assert "blockade" in referee.send("battle", scenario="blockde").text
