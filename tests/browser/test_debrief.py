"""From a lost duel, through its debrief, to another try."""

import re

from playwright.sync_api import expect

from tests.browser.desk import press
from tests.browser.helm import Helm


def lost_duel(server):
    """Side A burns for the nearest edge of the sheet."""
    seat = server.new_game(scenario="duel", seats={"A": "human", "B": "cadet"})["A"]
    seat.order({"kind": "place", "at": [0, 23], "facing": "n"}).raise_for_status()
    while prompt := seat.prompt():
        seat.order({"kind": "move", "thrust": [0, 2]} if prompt["kind"] == "move" else None).raise_for_status()
    return seat


def test_a_lost_duel_is_debriefed_and_tried_again_from_the_moment_that_mattered(server, visit, accessible):
    seat = lost_duel(server)
    page = visit(seat.url)
    expect(page.locator("#ask")).to_have_text("Defeat")
    with page.expect_response("**/debrief?seat=A") as started:
        press(page, "Debrief")
    work = started.value.json()["id"]
    expect(page.locator(".debrief h2")).to_contain_text("Defeat", timeout=180_000)
    moment = page.locator(".moment", has_text="Turn 2")
    expect(moment.locator(".chart .played .hull")).to_be_visible()
    expect(moment.locator(".chart .better .hull")).to_be_visible()
    accessible(page)

    with page.expect_response("**/debrief?seat=A") as again:
        page.reload()
    assert (again.value.json()["id"], again.value.json()["running"]) == (work, False)

    moment.get_by_role("button", name="Try again from here").dblclick()
    page.wait_for_url(re.compile("/play/"))
    (helm := Helm(page)).play_until("move")
    view = helm.view()
    assert (view["turn"], view["seeded"], view["ships"]["A1"]["course"]["at"]) == (2, True, [0, 25])
    assert view["table"]["players"] == {"A": "human", "B": "cadet"}
    games = server.as_host("GET", "/api/games").json()["games"]
    assert [game["title"] for game in games] == ["Duel, again from turn 2", "Duel"]
