"""One player takes a career through its first battle, three jobs and a refit, across a restart."""

from playwright.sync_api import expect

from tests.browser.desk import field, press, submit, tab
from tests.campaign.table import Role

# Every job is on offer, no task fails, no raiders come, and the debt is one that a few jobs can pay.
RULES = """
commerce.ports.B.jobs = 20
commerce.jobs.heir.target = 2
commerce.jobs.beacon.target = 2
career.ambush = { A = 20, B = 20, C = 20, D = 20, E = 20, X = 20 }
career.cash = 320000
career.ships.scout.debt = 200000
career.toll_share = 0
"""


def take(page, title):
    tab(page, "Port")
    tab(page, "Patrons")
    page.locator("#offers").get_by_role("article", name=title).get_by_role("button").click()
    return page.locator("#next").get_by_role("article", name=title)


def test_a_career(start_server, visit, accessible, tmp_path):
    (rules := tmp_path / "rules.toml").write_text(RULES)
    server = start_server("--rules", str(rules))
    page = visit(server.host_link)
    tab(page, "Career")
    press(page, "Start a career")
    page.get_by_role("dialog").get_by_label("The ship's name").fill("Kestrel")
    accessible(page)
    press(page, "Sign the papers")
    expect(page.locator("#owed")).to_have_text("Cr200,000")
    accessible(page)
    address, token = page.url.split("#")
    skipper = Role(server, address.rpartition("/")[2], token, page.url)

    press(page, "Begin the battle")
    page.wait_for_url("**/play/**")
    skipper.seat().command("surrender").raise_for_status()
    press(page, "Back to the campaign", "#orders")
    expect(page.locator("#entries")).to_contain_text("ransom is Cr60,000")

    for title in ("The stammering beacon", "The missing heir"):
        take(page, title).get_by_role("button", name="Roll for it").click()
        expect(page.locator("#entries")).to_contain_text(f"{title}: the job is done")
    errand = take(page, "The admiral goes home")
    press(page, "Train")
    page.locator("#sheet").get_by_role("button", name="Starships 7").first.click()
    expect(page.locator("#sheet")).to_contain_text("Starships 7, Worlds 1")
    submit(page, "Done")

    page.locator("#move-refit").click()
    page.get_by_label("Armour").fill("4")
    expect(page.locator("#quote")).to_contain_text("The yard asks Cr49,000 and 1 day")
    press(page, "Refit")
    expect(page.locator("#entries")).to_contain_text("Kestrel is refitted")

    visit.allow("net::ERR")
    server.restart()
    page.goto(server.host_link)
    press(page, "Play", "#careers")
    errand.get_by_role("button", name="Jump there").click()
    submit(page, "Jump and arrive")
    expect(page.locator("#entries")).to_contain_text("The admiral goes home: the job is done")
    assert skipper.find("Kestrel")["specification"]["armour"] == 4

    press(page, "Pay the bank")
    field(page, "Credits to pay").fill("200000")
    submit(page, "Pay")
    expect(page.locator("#ending")).to_contain_text("Free and clear")
    expect(page.locator("#ending div", has_text="Jobs done")).to_contain_text("3")
    accessible(page)
