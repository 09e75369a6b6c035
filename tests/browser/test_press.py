"""One press acts once, though the page is drawn anew between the halves of a double press."""

import time

from playwright.sync_api import expect

from tests.browser.desk import button
from tests.browser.test_fight import open_setup
from tests.campaign.table import new_table

DOUBLED = "A double press counts as one."


class Hand:
    """Doubles presses 250 ms apart by the page's clock, which stands still so that a busy machine changes nothing."""

    def __init__(self, page):
        self.page = page

    def double(self, press, drawn):
        """Press, wait until `drawn()` is content that the page shows the result, and press again."""
        self.page.evaluate(_HOLD_CLOCK)
        press()
        drawn()
        press()
        expect(self.page.locator(".toast", has_text=DOUBLED)).to_be_visible()
        self.page.evaluate("releaseClock()")
        expect(self.page.locator("[data-pressed], [aria-busy]")).to_have_count(0)

    def click(self, control, drawn):
        control.hover()
        self.double(lambda: (self.page.mouse.down(), self.page.mouse.up()), drawn)


_HOLD_CLOCK = """() => {
  const [now, later, began, held] = [performance.now, setTimeout, performance.now(), []];
  performance.now = () => began;
  window.setTimeout = (run, wait, ...more) =>
    (wait > 250 ? held.push(() => later(run, Math.min(wait, 400), ...more)) : later(run, wait, ...more));
  window.releaseClock = () => {
    [performance.now, window.setTimeout] = [now, later];
    held.forEach((start) => start());
  };
}"""


def shows(locator, text):
    return lambda: expect(locator).to_contain_text(text)


def test_a_seat_acts_once_by_mouse_key_or_held_key_and_a_quick_hand_loses_nothing(start_server, visit):
    seat = start_server(toy=True).new_toy(b="bidder")["A"]
    page = visit(seat.url)
    hand, turn = Hand(page), page.locator("#turn")

    def asked(number):
        return lambda: (shows(turn, f"Turn {number}")(), expect(button(page, "Pass")).to_be_enabled())

    hand.click(button(page, "Pass"), asked(2))
    assert seat.view()["turn"] == 2

    page.get_by_label("Amount").focus()
    page.keyboard.down("Enter")
    asked(3)()
    page.wait_for_timeout(500)
    page.get_by_label("Amount").focus()
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    page.wait_for_timeout(200)
    assert seat.view()["turn"] == 3


def test_a_battle_takes_one_order_default_and_override_for_each_press(server, visit):
    seats = server.new_game(scenario="duel", seats={"A": "human", "B": "drifter", "referee": "human"}, seed=5)
    page = visit(seats["referee"].url)
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.post_data_json))

    button(page, "Table").click()
    default = button(page, "Play default for side A")
    before = default.get_attribute("data-command")

    def offered_again():
        expect(default).not_to_have_attribute("data-command", before)

    Hand(page).click(default, offered_again)
    assert (len(sent), seats["A"].prompt()["kind"]) == (1, "move")
    expect(button(page, "Copy the referee's link")).to_be_visible()
    page.keyboard.press("Escape")

    button(page, "Override").click()
    cursor = page.locator("#stage").get_attribute("data-cursor")
    Hand(page).click(
        button(page, "Set it"), lambda: expect(page.locator("#stage")).not_to_have_attribute("data-cursor", cursor)
    )
    assert [(body["command"]["kind"], body["cursor"]) for body in sent[1:]] == [("override", int(cursor))]
    page.keyboard.press("Escape")

    button(page, "Table").click()
    button(page, "Look and act as side A").click()
    expect(page.locator("#orders")).to_have_attribute("data-kind", "move")
    expect(page.locator("[data-copy-link]")).to_have_count(0)
    scanning = page.locator("#orders[data-kind=scan]")
    Hand(page).double(lambda: page.keyboard.press("Enter"), lambda: expect(scanning).to_be_visible())
    assert seats["A"].prompt()["kind"] == "scan"

    # A program that presses as soon as the next prompt is drawn is heard every time.
    for _ in range(4):
        prompt = page.locator("#stage").get_attribute("data-prompt")
        page.locator("#commit").click()
        expect(page.locator(f'#stage:not([data-prompt="{prompt}"], [data-prompt=""])')).to_be_attached()
    assert (seats["A"].prompt()["kind"], seats["A"].view()["turn"]) == ("scan", 3)


def test_a_week_passes_once_and_is_taken_back_once(server, visit):
    referee, *_ = new_table(server)
    page = visit(referee.url)
    hand, when = Hand(page), page.locator(".when")
    button(page, "1 day").click()
    shows(when, "002-1105")()
    hand.click(button(page, "1 week"), shows(when, "009-1105"))
    hand.click(page.get_by_role("button", name="Take back"), shows(when, "002-1105"))
    page.reload()
    shows(when, "002-1105")()


def test_two_real_clicks_start_one_game_set_one_scene_and_end_one_turn(server, visit):
    def click_twice(control):
        control.hover()
        for _ in range(2):
            page.mouse.down()
            page.mouse.up()
            time.sleep(0.1)

    page = visit(server.host_link)
    button(page, "Duel").click()
    click_twice(button(page, "Start the game"))
    page.wait_for_url("**/play/**")

    page, _ = open_setup(server, visit)
    click_twice(button(page, "Set the scene"))
    page.wait_for_url("**/play/**")
    assert server.as_host("GET", "/api/lobby").json()["html"].count("data-game=") == 2

    button(page, "Begin the fight").click()
    stage, end = page.locator("#stage"), page.get_by_role("button", name="End turn")
    expect(end).to_be_visible()
    first = stage.get_attribute("data-prompt")
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    Hand(page).click(end, lambda: expect(stage).not_to_have_attribute("data-prompt", first))
    assert len(sent) == 1
