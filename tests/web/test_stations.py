"""A station's link and page, over HTTP."""

from tests.table.test_crews import EVERY_STATION, LEFT, PILOT, RIGHT, gunboats
from tests.web.live import Seat, bearer
from tests.web.test_battle_page import KEYS, attributes, text_of


def invite(seat, station, **more):
    link = seat.request("POST", "stations", json={"station": station, **more}).raise_for_status().json()
    return Seat(seat.server, seat.game_id, link["token"], link["url"])


def page(seat):
    return seat.request("GET", "page").raise_for_status().json()["html"]


def battle(server, other="human"):
    return server.new_game(scenario="crewed.toml", text=gunboats(), seats={"A": "human", "B": other}, seed=1)


def test_a_stations_link_opens_its_own_decisions_and_no_more(server):
    skipper = battle(server, "drifter")["A"]
    pilot, gunner = invite(skipper, PILOT, name="<b>Ana</b>"), invite(skipper, LEFT)
    prompt = pilot.prompt()
    assert (gunner.view()["prompt"], gunner.view()["table"]["crew"]["awaited"]) == (None, {PILOT: [PILOT]})
    assert "&lt;b&gt;Ana&lt;/b&gt; is plotting the move" in page(gunner)
    refused = gunner.order(prompt["default"], prompt["id"])
    assert (refused.status_code, refused.json()["error"]["message"]) == (422, "That is for the pilot to decide.")
    assert gunner.request("POST", "stations", json={"station": RIGHT}).status_code == 422
    assert gunner.request("GET", "view?seat=B").status_code == 403
    # The side's own link answers anything, as it does with no crew.
    assert skipper.order(prompt["default"], prompt["id"]).is_success


def test_every_station_can_follow_its_hint_and_the_other_sides_page_never_changes_for_it(server):
    seats = battle(server)
    crew, other, met = [invite(seats["A"], station) for station in EVERY_STATION], seats["B"], set()
    while (view := other.view())["turn"] < 3 and not view["over"]:
        if view["prompt"]:
            other.order().raise_for_status()
            continue
        *early, last = [(seat, prompt) for seat in crew if (prompt := seat.view()["prompt"])]
        before = other.request("GET", "page").content
        for seat, prompt in (*early, last):
            seat.command({"kind": "point", "at": [len(met), 2]}).raise_for_status()
            assert other.request("GET", "page").content == before
            html = page(seat)
            assert not KEYS.search(text_of(html)) and (prompt["kind"] == "move" or attributes(html, "order"))
            seat.order(seat.request("GET", "hint").json()["order"]).raise_for_status()
            met.add(prompt["kind"])
    assert met >= {"move", "missiles", "attack"}


def test_a_campaigns_players_and_its_referee_each_get_a_page_of_the_crew(server):
    body = {"title": "Crewed", "system": "micro", "players": ["Ana", "Ben"], "card": "scout", "ship": "Kestrel"}
    made = server.as_host("POST", "/api/campaigns", json=body).raise_for_status().json()
    path, headers = f"/api/campaigns/{made['id']}", bearer(made["seats"]["referee"]["token"])
    action = {"kind": "battle", "card": "corsair", "opening": "search", "player": "drifter", "stations": True}
    server.http.post(f"{path}/actions", json={"id": "1", "action": action}, headers=headers).raise_for_status()
    game = server.http.get(path, headers=headers).json()["party"]["scene"]["game"]
    referee, ana, ben = (Seat(server, game, **made["seats"][role]) for role in ("referee", "player-1", "player-2"))
    assert ana.prompt() and "You have no station" in page(ben) and "Invite" not in page(ana)
    ben.command({"kind": "assign", "station": PILOT, "member": "player-2"}).raise_for_status()
    assert "Decide it myself" in page(ana)
    looking = referee.request("GET", "page?seat=A").raise_for_status().json()
    assert looking["view"]["prompt"]["id"] == ben.prompt()["id"] and "Skipper" not in text_of(looking["html"])
    assert ana.request("POST", "stations", json={"station": PILOT}).status_code == 422
