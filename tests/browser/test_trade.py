"""A referee opens for business, and a player trades from a phone."""

import re

from playwright.sync_api import expect

from tests.browser.desk import field, press, submit, tab
from tests.campaign.table import roles_of


def test_a_run_to_tollgate(server, visit, accessible):
    body = {"title": "The Long Haul", "players": ["Ana", "Ben"], "card": "free-trader", "ship": "Marigold"}
    referee, ana, _ = roles_of(server, server.as_host("POST", "/api/campaigns", json=body).json())
    ana.do("add-character", values={"name": "Imre", "combat": "1", "starships": "3", "worlds": "6"})
    desk, phone = visit(referee.url), visit(ana.url, phone=True)
    expect(phone.get_by_role("tab")).to_have_text(["Party", "Stars"])
    tab(desk, "Port")
    press(desk, "Open for business")
    press(desk, "Today's prices")
    field(desk, "Seed grain").first.fill("2000")
    desk.locator("#sheet summary").click()
    field(desk, "Seed grain, tons").fill("30")
    submit(desk, "Save")

    tab(desk, "Patrons")
    press(desk, "Write a job of your own")
    field(desk, "Title").fill("Mind the still")
    desk.get_by_role("radio", name="Fight").check()
    field(desk, "How many").fill("5")
    desk.reload()
    expect(field(desk, "How many")).to_have_value("5")
    submit(desk, "Put it on offer")
    expect(phone.locator("#pane-patrons .job").first).to_contain_text(re.compile("Mind the still.*against 5", re.S))

    press(phone, "Find work")
    tab(phone, "Goods")
    press(phone, "Buy seed grain")
    field(phone, "Tons").fill("30")
    visit.allow("422")
    press(phone, "Buy for Cr66,000")
    expect(phone.get_by_role("alert")).to_contain_text("is Cr16,100 short")
    field(phone, "Tons").fill("10")
    submit(phone, "Buy for Cr22,000")
    expect(desk.locator("#credits")).to_have_text("Cr27,900")
    press(phone, "Haggle")
    accessible(phone)
    submit(phone, "Roll")
    expect(phone.locator("#edge")).to_be_visible()
    press(desk, "Take back the haggling (Ana's move)")
    expect(phone.locator("#edge")).to_be_hidden()

    phone.reload()
    press(phone, "Fill up for Tollgate")
    expect(phone.locator("#manifest")).to_contain_text("For Tollgate")
    accessible(phone)
    press(desk, "Jump there", "#advice")
    submit(desk, "Jump and arrive")
    press(phone, "Sell seed grain")
    phone.locator("#sheet .primary").click()
    tab(desk, "Ledger")
    expect(desk.locator("#lines li").first).to_contain_text("Sold 10 tons of seed grain")
    expect(desk.locator("#lines")).to_contain_text("of freight to Tollgate")
    expect(desk.locator(".balance-chart")).to_be_visible()
    accessible(desk)
    with desk.expect_download() as saved:
        press(desk, "Save as CSV")
    assert saved.value.suggested_filename.endswith("ledger.csv")
