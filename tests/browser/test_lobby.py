"""The lobby of somebody who comes back: their record, what is next, and a rematch."""

from playwright.sync_api import expect

from tests.browser.desk import press, tab
from tests.browser.helm import Helm
from tests.web.live import Seat


def surrender(server, page):
    page.wait_for_url("**/play/**")
    Helm(page).asked()
    game, token = page.url.rpartition("/")[2].split("#")
    Seat(server, game, token, page.url).command("surrender").raise_for_status()


def expect_seat(page, seat):
    expect(page.locator("#stage:not([data-prompt=''])")).to_have_attribute("data-seat", seat)


def test_a_lost_duel_is_rated_and_played_again_from_the_other_side(server, visit, accessible):
    page = visit(server.host_link, phone=True)
    press(page, "Duel a bot")
    surrender(server, page)
    expect(page.locator("#marks")).to_have_text("Rating 933 (−67)")
    page.get_by_role("button", name="Swap sides").dblclick()
    expect_seat(page, "B")

    page.goto(server.url)
    expect(page.locator("#playing li")).to_contain_text(["Your move"])
    expect(page.locator("#hero")).to_be_hidden()
    tab(page, "Record")
    expect(page.locator("#finished li")).to_contain_text(["Lost"])
    accessible(page)
    press(page, "Rematch")
    expect_seat(page, "B")
    assert len(server.as_host("GET", "/api/games").json()["games"]) == 2

    page.goto(server.url)
    press(page, "Start Flight school")
    expect_seat(page, "A")


def test_a_friend_starts_a_rematch_and_the_host_finds_their_own_seat_in_the_lobby(server, visit):
    host = visit(server.host_link)
    press(host, "Duel a friend")
    press(host, "Start the game")
    friend = visit(host.get_by_label("Link for side B").input_value())
    surrender(server, friend)
    press(friend, "Swap sides")
    expect_seat(friend, "A")
    host.reload()
    expect(host.locator("#playing li")).to_contain_text(["Your move"])
    press(host, "Play")
    expect_seat(host, "B")
    assert host.url.split("#")[0] == friend.url.split("#")[0]


def test_the_set_up_keeps_the_enemys_orders_back_and_an_undo_is_told_once(server, visit):
    page = visit(server.host_link, phone=True)
    press(page, "Long shadow")
    ours, theirs = (page.locator("#setup .brief").nth(side) for side in (0, 1))
    expect(ours).to_be_visible()
    expect(theirs).to_be_hidden()
    page.get_by_label("Who referees").select_option("@here")
    expect(theirs).to_be_visible()
    page.get_by_label("Who referees").select_option("")
    press(page, "Start the game")
    helm = Helm(page)
    helm.play_until("scan")
    press(page, "Table")
    press(page, "Undo")
    expect(page.locator("#news li, .toast").filter(has_text="went back")).not_to_have_count(0)
    helm.tidied()
    expect(page.locator("#news li, .toast").filter(has_text="went back")).to_have_count(1)
