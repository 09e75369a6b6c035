"""The shipyard, as a designer and a referee use it."""

from playwright.sync_api import expect

from tests.browser.helm import Helm
from tests.campaign.table import new_table
from tests.formats.test_ships import FLEET


def as_host(server, visit, path, **options):
    page = visit(server.host_link, **options)
    expect(page.get_by_role("tab", name="Battles")).to_be_visible()
    page.goto(server.url + path)
    return page


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=role == "button").click()


def test_a_ship_is_designed_tried_and_flown_in_a_duel(server, visit, accessible):
    visit.allow("409")
    page = as_host(server, visit, "/ships/yard")
    verdict, tons, card = page.locator("#verdict"), page.get_by_label("Tons", exact=True), page.locator("#card")
    press(page, "Start from…")
    press(page, "100 tons")
    expect(tons).to_have_value("100")
    page.get_by_label("Name").fill("Night Heron")
    press(page, "Weapons", "tab")
    press(page, "Add a turret")
    page.get_by_label("Weapon 2", exact=True).select_option("snap")
    expect(card).to_contain_text("Top: Snap missile")
    page.get_by_label("How many").fill("40")
    expect(verdict).to_contain_text("is over by")
    press(page, "Undo")
    expect(page.get_by_label("How many")).to_have_value("1")
    expect(verdict).to_have_text("It can be built.")

    press(page, "Hull", "tab")
    tons.fill("2")
    expect(verdict).to_contain_text("Tons: Give a whole number")
    page.reload()
    expect(tons).to_have_value("2")
    expect(card).to_contain_text("Top: Snap missile")
    accessible(page)
    tons.press("End")
    tons.press_sequentially("00")
    expect(card.locator("dl div", has_text="DAB")).to_contain_text("22")

    page.get_by_label("Battles").fill("2")
    press(page, "Let bots fight it")
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.reload()
    expect(page.locator("#score")).to_contain_text("95% interval")
    expect(page.get_by_role("progressbar")).to_have_count(0)

    press(page, "Save")
    expect(page.get_by_text("Added.")).to_be_visible()
    page.get_by_label("Armour").press("ArrowUp")
    expect(page.get_by_text("The design has changed since")).to_be_visible()
    press(page, "Save")
    press(page, "Replace it")
    expect(page.get_by_role("combobox", name="Against", exact=True)).to_contain_text("Night Heron")

    page.evaluate("() => { window.print = () => (document.title = 'Printed'); }")
    press(page, "Share…")
    page.get_by_role("button", name="Print its card A4").click()
    expect(page).to_have_title("Printed")
    expect(page.locator("#printed")).to_contain_text("Night Heron")

    press(page, "Fly it yourself")
    page.wait_for_url("**/play/**")
    helm = Helm(page)
    assert helm.asked() == "move"
    design = helm.view()["ships"]["A1"]["design"]
    assert (design["name"], design["tons"], design["arm"]["hull"]) == ("Night Heron", 200, 19)
    helm.follow_hint()

    page.goto(server.url)
    page.get_by_role("button", name="Duel a friend").click()
    page.get_by_label("Who plays side B").select_option("cadet")
    page.locator("#setup summary", has_text="Ships").click()
    page.locator("[name='ships.A[]']").select_option("night-heron")
    press(page, "Start the game")
    page.wait_for_url("**/play/**")
    helm = Helm(page)
    helm.play_until("scan")
    assert helm.view()["ships"]["A1"]["design"] == design


def test_a_pasted_ship_is_given_to_a_campaign_and_refitted_on_a_phone(server, visit, accessible):
    referee, _, _ = new_table(server)
    page = as_host(server, visit, "/ships/paste", phone=True)
    page.get_by_label("Their text").fill(FLEET)
    page.reload()
    expect(page.get_by_role("article")).to_have_count(4)
    expect(page.get_by_role("article", name="Mule")).to_contain_text("Assumed")
    accessible(page)
    for name in ("Wolfhound", "Dart", "Anvil"):
        page.get_by_role("checkbox", name=name).uncheck()
    press(page, "Give to a campaign")
    press(page, "Give")
    expect(page.get_by_text("Twin now has Mule.")).to_be_visible()
    assert [ship["name"] for ship in referee.party()["ships"].values()] == ["Kestrel", "Mule"]
    before = referee.find("Mule")

    page.goto(referee.url)
    press(page, "Design of Mule")
    expect(page.get_by_label("Tech level", exact=True)).to_have_value("9")
    page.get_by_label("Armour").fill("9")
    expect(page.locator("#picture div", has_text="ARM")).to_contain_text("23")
    page.get_by_role("heading", name="Its parts").scroll_into_view_if_needed()
    expect(page.get_by_role("group", name="Volume")).to_be_in_viewport(ratio=1)
    accessible(page)
    press(page, "Refit")
    expect(page.locator("#entries")).to_contain_text("The referee changes the design of Mule.")
    after = referee.find("Mule")
    assert after["card"]["design"]["arm"]["hull"] == 23
    assert (after["condition"], after["card"]["crew"]) == (before["condition"], before["card"]["crew"])
