"""A story on the page: its steps, its zone and its messages, and the referee's new ship."""

import re

import pytest
from playwright.sync_api import expect

STORY = """
title = "Dead drop"
zones."the buoy" = { at = [0, 1], within = 1 }
[sides.A]
title = "Courier"
ships = [{ card = "scout", at = [0, 0] }]
goals = [{ steps = [{ kind = "reach", zone = "the buoy" }, { kind = "untracked", turns = 9 }, { kind = "escape" }] }]
[sides.B]
title = "Customs"
script.kind = "still"
ships = [{ card = "corsair", at = [15, 25] }]
[[triggers]]
when.turn = 2
messages = [{ to = ["A"], text = "The buoy was <b>bugged</b>." }]
"""


@pytest.mark.parametrize("phone", [False, True])
def test_a_side_follows_its_story_and_is_sent_a_ship(server, visit, phone):
    seats = server.new_game(scenario="drop", text=STORY, seats={"A": "human"}, referee=True)
    page = visit(seats["A"].url, phone=phone)
    expect(page.locator("#aims")).to_contain_text("Step 1 of 3: Reach the buoy")
    expect(page.locator("#chart")).to_contain_text("the buoy")
    seats["A"].order()
    seats["A"].order()
    expect(page.locator("#orders .message")).to_contain_text("The buoy was <b>bugged</b>.")
    page.get_by_role("button", name="Story").click()
    expect(page.locator("#story li.done")).to_contain_text("Reach the buoy")
    expect(page.locator("#story [aria-current]")).to_contain_text("0 of 9 turns")
    page.keyboard.press("Escape")

    referee = visit(seats["referee"].url, phone=phone)
    referee.get_by_role("button", name="Add a ship").click()
    form = referee.locator("#add-ship")
    form.get_by_label("Name").fill("Latecomer")
    form.get_by_label("Square").fill("D5-3-3")
    form.get_by_label("Design").select_option(label="Far trader")
    expect(form.locator("form")).to_have_attribute("data-command", re.compile("far-trader"))
    form.get_by_role("button", name="Add it").click()
    expect(page.locator("#news")).to_contain_text("Latecomer joins the battle at D5-3-3")
    assert seats["A"].view()["ships"]["A2"]["design"]["name"] == "far-trader"
