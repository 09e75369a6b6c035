"""Playing apart: alerts, deadlines and the chime."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.helm import Helm
from tests.intercept.scene import ship
from tests.web.live import Seat
from tests.web.receiver import Receiver

HOUR = 3600
SHORT_DUEL = f"turns = 2\nsides.A.ships = [{ship()}]\nsides.B.ships = [{ship(at=(0, 20))}]\n"
# Counts the chime's first note, and lets the test hide the tab.
LISTENING = """
window.chimes = 0;
const setValueAtTime = AudioParam.prototype.setValueAtTime;
AudioParam.prototype.setValueAtTime = function (value, at) {
  if (value === 659) window.chimes++;
  return setValueAtTime.call(this, value, at);
};
window.hide = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
};
"""


@pytest.fixture
def server(start_server):
    return start_server(toy=True)


@pytest.fixture
def receiver():
    with Receiver() as running:
        yield running


def test_two_people_play_a_duel_by_post_and_close_the_page_between_turns(server, visit, receiver, accessible):
    server.as_host(
        "POST", "/api/files?name=letters.toml", content=f'name = "letters"\ntitle = "Letters"\n{SHORT_DUEL}'
    ).raise_for_status()
    host = visit(server.host_link)
    host.get_by_role("button", name="Letters", exact=True).click()
    host.get_by_label("Who plays side B").select_option("@link")
    host.locator("#setup").get_by_text("Deadline", exact=True).click()
    host.get_by_label("Days").fill("1.5")
    host.get_by_role("button", name="Start the game").click()
    host.get_by_role("button", name="Alerts and deadline").click()
    links = {seat: host.locator(f"[data-seat={seat}] input").input_value() for seat in "AB"}
    seats = {name: Seat(server, *link.rpartition("/")[2].split("#"), link) for name, link in links.items()}
    for seat in "AB":
        row = host.locator(f"[data-address={seat}]")
        row.get_by_role("textbox").fill(receiver.address(seat))
        row.get_by_role("button", name="Save").click()
        row.get_by_role("button", name="Test").click()
        assert "will arrive here" in receiver.alert(seat)["message"]
    expect(host.locator("#deadline-terms")).to_contain_text("1 day 12 hours")
    accessible(host)
    host.close()

    homes, read = {"A": host.context, "B": visit(phone=True).context}, dict.fromkeys("AB", 1)

    def come_back(seat, told):
        """At an alert, open the link, decide all that there is to decide, and close the page."""
        read[seat] += 1
        assert receiver.alert(seat, read[seat])["title"] == f"Driftline: {told}"
        with homes[seat].new_page() as page:
            page.goto(links[seat])
            helm = Helm(page)
            kind, greeting = helm.asked(), page.locator("#time-left, #news li").all_text_contents()
            while kind != "over" and not helm.waiting() and (kind := helm.asked()) != "over":
                if kind == "move":
                    # With a deadline, a move goes with its scan.
                    page.locator("#commit").click()
                    expect(page.locator("#ask")).to_have_text("Where will you look?")
                helm.commit()
            return greeting, page.locator("#log").text_content()

    def awaited():
        return [name for name, seat in seats.items() if seat.request("GET", "view?unwatched").json()["prompt"]]

    server.later(60)
    assert come_back("A", "your move")[0] == ["1 d 11 h left"]
    # B lets its first decision lapse.
    for hours in (30, 6):
        server.later(hours * HOUR)
    assert [receiver.alert("B", number)["title"][11:] for number in (2, 3)] == ["your move", "time is short"]
    read["B"] = 3
    server.later(30 * HOUR)
    assert "Side B ran out of time, so its default was played." in come_back("B", "time is short")[0]
    while names := awaited():
        server.later(60)
        come_back(names[0], "your move")
    assert "ran out of time" not in come_back("A", "game over")[1]
    assert receiver.alert("B", read["B"] + 1)["message"] == "Letters is over."
    assert len(receiver.alerts("A")) == read["A"] == 4


def test_a_hidden_tab_chimes_at_its_move_and_has_not_seen_it(server, visit, receiver):
    a, b = server.new_toy().values()
    server.as_host("POST", f"/api/games/{a.game_id}/alerts", json={"seat": "A", "url": receiver.address("A")})
    page = visit()
    page.add_init_script(LISTENING)
    page.clock.install()
    page.goto(a.url)
    page.get_by_role("button", name="Pass").click()
    expect(page.locator("#bid")).to_have_count(0)
    page.evaluate("hide(true)")
    b.order()
    assert page.evaluate("chimes") == 0
    page.clock.fast_forward(10_000)
    expect(page).to_have_title(re.compile("Your move"))
    assert page.evaluate("chimes") == 1
    server.later(60)
    assert receiver.alert("A")["title"] == "Driftline: your move"
    with page.expect_request(lambda request: request.url.endswith("/page?")):
        page.evaluate("hide(false)")
