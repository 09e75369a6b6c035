"""What a seat's page does for any kind of game, shown with the toy where it can be."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.desk import button
from tests.browser.helm import Helm
from tests.intercept.scene import seen


@pytest.fixture
def server(start_server):
    return start_server(toy=True)


def test_a_page_stays_live_keeps_half_made_input_and_outlasts_a_restart(server, visit, accessible):
    a, b = server.new_toy().values()
    page = visit(a.url)
    expect(page).to_have_title("● Your move · Toy <b> · Driftline")
    accessible(page)

    page.get_by_label("Amount").fill("77")
    a.command({"kind": "note", "text": "<i>from a shipmate</i>"})
    expect(page.locator("#note")).to_have_text("<i>from a shipmate</i>")
    expect(page.get_by_label("Amount")).to_have_value("77")
    expect(page.get_by_label("Amount")).to_be_focused()

    visit.allow("422", "net::ERR")
    page.keyboard.press("Enter")
    expect(page.locator(".toast")).to_have_text("A bid runs from 0 to 9.")
    page.get_by_label("Amount").fill("7")
    button(page, "Bid").click()
    expect(page).to_have_title("Toy <b> · Driftline")

    server.stop()
    expect(page.locator("#offline")).to_be_visible()
    server.start()
    b.order()
    expect(page.locator("#turn")).to_have_text("Turn 2")
    expect(page.locator("#offline")).to_be_hidden()

    button(page, "Surrender").click()
    button(page, "Yes").click()
    expect(page).to_have_title(re.compile("Game over"))


# The first reply to each route has its headers, and then the line goes dead.
BREAK_REPLIES = """routes => {
  const [whole, unbroken] = [fetch, new Set(routes)];
  window.fetch = async (url, options) => {
    const reply = await whole(url, options);
    if (!unbroken.delete(url.pathname.split("/").pop())) return reply;
    return new Response(new ReadableStream({pull: (body) => body.error(new TypeError("cut off"))}), reply);
  };
}"""


def test_a_reply_that_breaks_off_half_way_is_asked_for_again(server, visit):
    a, b = server.new_toy().values()
    b.order()
    page = visit(a.url)
    page.get_by_label("Amount").fill("7")
    page.evaluate(BREAK_REPLIES, ["orders", "page"])
    button(page, "Bid").click()
    expect(page.locator("#turn")).to_have_text("Turn 2")
    expect(page.locator("#stage")).not_to_have_attribute("aria-busy", "true")
    expect(page.locator("#offline")).to_be_hidden()
    assert a.view()["turn"] == 2


def test_the_curtain_empties_the_page_between_players_at_one_screen(server, visit, accessible):
    a, b = server.new_toy().values()
    a.command({"kind": "note", "text": "A's secret"})
    page = visit(f"{a.url},{b.token}", phone=True)
    button(page, "I am side A").click()
    expect(page.locator("#note")).to_have_text("A's secret")
    button(page, "Pass").click()
    expect(page.get_by_role("heading")).to_have_text("Pass the screen to side B")
    assert "secret" not in page.content()
    accessible(page)

    button(page, "Show side A").click()
    button(page, "Pass it on").click()
    button(page, "I am side B").click()
    button(page, "Pass").click()
    expect(page.locator("#turn")).to_have_text("Turn 2")
    assert "secret" not in page.content()


def test_an_undo_waits_for_the_other_player(server, visit):
    a, b = server.new_toy().values()
    a.order(), b.order()
    asker, other = visit(a.url), visit(b.url)
    button(asker, "Table").click()
    asker.get_by_label("Go back to the start of turn").fill("1")
    button(asker, "Ask to undo").click()
    expect(button(asker, "Withdraw")).to_be_visible()
    expect(asker.locator("#turn")).to_have_text("Turn 2")
    button(other, "Agree").click()
    expect(asker.locator("#turn")).to_have_text("Turn 1")


def test_players_at_one_screen_pass_it_on_to_agree_an_undo(server, visit):
    a, b = server.new_toy().values()
    a.order(), b.order(), b.order()
    page = visit(f"{a.url},{b.token}")
    button(page, "I am side A").click()
    button(page, "Table").click()
    page.get_by_label("Go back to the start of turn").fill("1")
    for name in ("Ask to undo", "Pass it on", "I am side B", "Agree"):
        button(page, name).click()
    expect(page.locator("#turn")).to_have_text("Turn 1")


def test_the_referee_acts_for_a_side_hands_it_to_a_bot_and_rewinds(server, visit, accessible):
    seats = server.new_toy(referee=True)
    page = visit(seats["referee"].url)
    button(page, "Table").click()
    accessible(page)
    button(page, "Play default for side A").click()
    expect(button(page, "Play default for side A")).to_be_hidden()
    button(page, "Look and act as side B").click()
    button(page, "Bid").click()
    expect(page.locator("#turn")).to_have_text("Turn 2")
    button(page, "Back to the referee's seat").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Side referee")

    button(page, "Table").click()
    page.get_by_label("Who plays side B").select_option("bidder")
    button(page, "Hand over side B").click()
    expect(page.locator("#table-seat-2")).to_contain_text("the bot bidder")
    page.get_by_label("Go back to the start of turn").fill("1")
    button(page, "Rewind").click()
    page.locator("#confirm").get_by_role("button", name="Rewind").click()
    expect(page.locator("#turn")).to_have_text("Turn 1")


def test_a_hidden_tab_gives_up_its_stream_and_catches_up_when_shown(server, visit):
    a, _ = server.new_toy().values()
    page = visit()
    with page.expect_response(re.compile("/events")):
        page.goto(a.url)
    show = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    with page.expect_event("requestfailed", lambda request: "/events" in request.url):
        page.evaluate(show, True)
    a.command({"kind": "note", "text": "while you were away"})
    page.evaluate(show, False)
    expect(page.locator("#note")).to_have_text("while you were away")


def test_a_bad_link_says_what_is_wrong(server, visit):
    a, _ = server.new_toy().values()
    visit.allow("401")
    expect(visit(a.url[:-2]).get_by_role("heading")).to_have_text("This seat is closed")
    expect(visit(a.url.partition("#")[0]).get_by_role("heading")).to_have_text("This link is cut short")


def test_a_documents_link_plays_its_game_and_leads_back(server, visit):
    diary = server.as_host("POST", "/api/diaries").json()
    page = visit(diary["link"]["url"])
    button(page, "Pass").click()
    button(page, "Back to the campaign").click()
    expect(page).to_have_url(f"{server.url}/diary/{diary['id']}#{diary['link']['token']}")


def test_at_one_screen_the_shooter_sees_the_result_before_the_curtain_falls(server, visit):
    text = f'name = "staged"\nsides.A.ships = [{seen()}]\nsides.B.ships = [{seen(at=(0, 3))}]'
    server.as_host("POST", "/api/files?name=staged.toml", content=text).raise_for_status()
    a, b = server.new_game(scenario="staged", seats={"A": "human", "B": "human"}, seed=1).values()
    while not (armed := [seat for seat in (a, b) if (seat.view()["prompt"] or {}).get("kind") == "attack"]):
        next(seat for seat in (a, b) if seat.view()["prompt"]).order()
    page = visit(f"{a.url},{b.token}")
    button(page, f"I am side {'A' if armed[0] is a else 'B'}").click()
    Helm(page).commit()
    expect(button(page, "Pass it on")).to_be_visible()
    expect(page.locator("#log")).to_contain_text("fires")
    button(page, "Pass it on").click()
    expect(page.locator("#curtain")).to_contain_text("Pass the screen")


def test_the_host_opens_a_friends_seat_only_by_telling_them_and_an_import_keeps_its_curtain(server, visit, tmp_path):
    def start(second):
        page.goto(server.host_link)
        button(page, "Duel").click()
        page.locator(".sides select").nth(1).select_option(second)
        button(page, "Start the game").click()

    page = visit()
    start("@link")
    friend = visit(page.get_by_label("Link for side B").input_value())
    Helm(friend).asked()
    page.locator("[data-seat=B]").get_by_role("button", name="Play here").click()
    button(page, "Open it, and tell them").click()
    expect(friend.locator("#news")).to_contain_text("The host opened the link for side B")
    expect(page.locator("#stage")).to_have_attribute("data-seat", "B")

    start("@here")
    expect(button(page, "I am side A")).to_be_visible()
    game = urlsplit(page.url).path.split("/")[-1]
    (tmp_path / "duel").write_bytes(server.as_host("GET", f"/api/saved/{game}/export?reveal=true").content)
    server.as_host("DELETE", f"/api/saved/{game}").raise_for_status()
    page = visit(server.host_link)
    page.set_input_files("[data-import]", tmp_path / "duel")
    page.locator("#playing li", has_text="Your move").get_by_role("button", name="Play", exact=True).click()
    expect(button(page, "I am side A")).to_be_visible()
