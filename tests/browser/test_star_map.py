from playwright.sync_api import expect

from tests.browser.desk import press, submit
from tests.campaign.table import new_table
from tests.campaign.test_routes import NORTH

FILES = {
    "north.tab": NORTH,
    "north.xml": b"<Sector><X>0</X><Y>0</Y></Sector>",
    "rim.sec": b"# Rim\n# 0,1\nBrink 1530 A400700-B N  Ri  A 100 Im\n",
}


def uploads(*names):
    return [{"name": name, "mimeType": "text/plain", "buffer": FILES[name]} for name in names]


def test_the_party_finds_a_route_flies_it_and_survives_a_rash_jump(server, visit, accessible):
    referee, ana, _ = new_table(server)
    desk, phone = visit(referee.url), visit(ana.url, phone=True)
    desk.get_by_role("tab", name="Stars").click()
    press(desk, "Import worlds")
    desk.set_input_files("#sheet [type=file]", uploads("north.tab"))
    submit(desk, "Import")

    phone.get_by_role("tab", name="Stars").click()
    press(phone, "Open the star map")
    phone.locator("#worlds [data-world$='1535']").tap()
    expect(phone.locator("#heading h2")).to_have_text("Depot")
    expect(phone.locator(".survey")).to_contain_text("Vacuum")
    phone.get_by_role("tab", name="Route").tap()
    expect(phone.locator(".itinerary b")).to_have_text(["Mertactor", "Depot"])
    expect(phone.locator("#fly")).to_have_count(0)
    accessible(phone)

    desk.locator("#move-jump").click()
    press(desk, "Further: plan a route on the star map")
    desk.get_by_label("Find a world").fill("haven")
    desk.keyboard.press("Enter")
    expect(desk.locator(".itinerary b")).to_have_text(["Mertactor", "Depot", "Bellows", "Haven"])
    press(desk, "Avoid Depot")
    expect(desk.locator("#no-route")).to_contain_text("range is the cause")
    desk.reload()
    expect(desk.get_by_label("Worlds to avoid")).to_have_value("Depot")
    desk.get_by_label("Worlds to avoid").fill("")
    desk.keyboard.press("Enter")
    expect(desk.locator("#fly")).to_be_visible()
    accessible(desk)
    press(desk, "Stop by stop")
    press(desk, "To the next stop")
    expect(desk.locator("#where")).to_have_text("at Depot")
    expect(phone.locator("#heading")).to_contain_text("The party is here")
    press(desk, "Go on to the end")
    expect(desk.locator("#where")).to_have_text("at Haven")

    referee.do("refuel", method="port")
    expect(desk.locator("#move-refuel")).to_contain_text("tank is full")
    desk.locator("#move-jump").click()
    desk.get_by_label("Jump from").select_option("true")
    expect(desk.locator("#sheet .risk")).to_contain_text("−8 inside the jump limit")
    submit(desk, "Jump and arrive")
    desk.get_by_text("How it will end").click()
    press(desk, "Days out")
    expect(desk.locator("#fate")).to_contain_text("from Cinder, with a Light hit")
    press(phone, "Close the star map")
    expect(phone.locator("#halt")).to_contain_text("risky jump")
    assert "Light hit" not in phone.content()
    press(desk, "Go on to the end")
    expect(phone.locator("#halt")).to_contain_text("The jump has gone wrong")

    desk.goto(f"{server.url}/files")
    desk.set_input_files("#sector [type=file]", uploads(*FILES))
    desk.get_by_label("Find a world").fill("Brink")
    desk.keyboard.press("Enter")
    expect(desk.locator("#heading")).to_contain_text("35 parsecs away")
    expect(desk.locator("#worlds [data-world='Rim 1530']")).to_be_in_viewport()
    expect(desk.locator(".world-marks .chip")).to_have_text(["Amber zone", "Naval base", "Rich"])
