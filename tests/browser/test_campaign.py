"""What the evening does not meet: clashing edits, deleting, a dying character and a flown route."""

from playwright.sync_api import expect

from tests.browser.desk import card, confirm, field, press, submit
from tests.campaign.table import new_table


def test_two_people_editing_one_sheet_are_told_and_lose_nothing(server, visit, accessible):
    referee, ana, _ = new_table(server)
    desk, phone = visit(referee.url), visit(ana.url, phone=True)
    for page, weapon in ((desk, "dagger"), (phone, "cutlass")):
        press(page, "Edit Imre")
        field(page, "Weapons").fill(weapon)
    field(desk, "Armour").fill("cloth")
    submit(desk, "Save")
    visit.allow("409", "401")
    press(phone, "Save")
    expect(phone.get_by_role("alert")).to_have_text("Weapons: this changed to 'dagger' while you were editing.")
    expect(field(phone, "Weapons")).to_have_value("cutlass")
    accessible(phone)
    field(phone, "Weapons").fill("cutlass, dagger")
    submit(phone, "Save")
    expect(card(desk, "Imre")).to_contain_text("cutlass, dagger, cloth")

    press(desk, "Edit Imre")
    press(desk, "Delete")
    press(desk, "Cancel")
    assert referee.find("Imre")
    press(desk, "Delete", "#sheet")
    confirm(desk)
    expect(phone.get_by_role("heading", name="Who are you?")).to_be_visible()

    press(desk, "Invite")
    field(desk, "Another player's name").fill("Cy")
    press(desk, "Add a player")
    expect(visit(field(desk, "Link for Cy").input_value()).locator("header")).to_contain_text("Cy")
    press(desk, "Edit Ana")
    press(desk, "Delete", "#sheet")
    confirm(desk)
    expect(phone.get_by_role("heading", name="This link is closed")).to_be_visible()


def test_the_clock_stops_for_the_dying_and_a_route_is_flown(server, visit, accessible):
    referee, _, ben = new_table(server)
    ben.do("add-character", values={"name": "Sol", "combat": "1", "starships": "3", "worlds": "6"})
    page = visit(referee.url, phone=True)
    press(page, "Harm Imre")
    field(page, "Damage").fill("15")
    submit(page, "Wound")
    press(page, "3 days")
    expect(page.locator("#halt")).to_contain_text("Imre is dying.")
    expect(page).to_have_title("● Your move · Twin · Driftline")
    accessible(page)
    press(page, "First aid for Imre")
    expect(page.locator("#entries")).to_contain_text("Sol stabilises Imre, in 15 seconds.")

    page.locator("#move-travel").click()
    field(page, "To").first.select_option("Ember")
    expect(page.locator("option[value=Ember]")).to_have_attribute("selected", "")
    field(page, "safer").last.check()
    expect(field(page, "safer").last).to_have_attribute("checked", "")
    accessible(page)
    submit(page, "Go turn by turn")
    press(page, "One turn")
    expect(page.locator(".when")).to_have_text("001-1105 12:00 between the planets of Mertactor")
    press(page, "Show the route")
    expect(page.locator("#chart .system-map")).to_be_visible()

    visit.allow("401")
    lobby = visit(server.host_link)
    press(lobby, "Delete", "#campaigns")
    confirm(lobby)
    expect(page.get_by_role("heading", name="This link is closed")).to_be_visible()


def test_a_prize_is_left_behind_and_a_typed_roll_shows_its_result(server, visit, accessible):
    referee, ana, _ = new_table(server)
    referee.do("add-ship", card="corsair", name="Prize")
    prize = referee.find("Prize")["id"]
    referee.do("edit", target=prize, was={"damage-thrust": "none"}, values={"damage-thrust": "destroyed"})
    desk, phone = visit(referee.url), visit(ana.url, phone=True)
    press(desk, "Leave Prize behind")
    expect(card(phone, "Prize")).to_contain_text("Left at Mertactor")
    press(desk, "Take back the leaving of Prize (your move)")
    expect(card(phone, "Prize")).not_to_contain_text("Left at")

    press(phone, "Real dice")
    expect(phone.locator(".own-dice")).to_have_attribute("aria-pressed", "true")
    referee.do("harm", target=referee.find("Imre")["id"], damage="3D")
    phone.get_by_label("Roll 3D").fill("6 6 3")
    press(phone, "Use these")
    expect(phone.locator("#rolled")).to_contain_text("15")
    expect(phone.locator("#next-title")).to_have_text("Imre: minutes to live")
    accessible(phone)


def test_the_party_flies_to_a_moon_for_its_water_and_a_battle_is_staged_there(server, visit, accessible):
    referee, ana, _ = new_table(server)
    kestrel = referee.find("Kestrel")["id"]
    referee.do("edit", target=kestrel, was={"hydrogen": "20"}, values={"hydrogen": "2"})
    page, phone = visit(server.host_link), visit(ana.url, phone=True)
    expect(page.locator("#campaigns")).to_be_visible()
    page.goto(referee.url)
    page.get_by_role("tab", name="Stars").click()
    press(page, "This system")
    press(page, "Edit", "#sheet")
    field(page, "Moons and rings").fill("Sleet, moon of Mertactor, water")
    submit(page, "Save")
    page.locator("#move-travel").click()
    expect(page.locator("option:checked")).to_have_text("Sleet, moon of Mertactor: water")
    submit(page, "Fly and arrive")
    expect(phone.locator("#where")).to_have_text("at Sleet, a moon of Mertactor")
    phone.get_by_role("tab", name="Stars").click()
    press(phone, "This system")
    expect(phone.get_by_role("row", name="Sleet")).to_contain_text("water")
    accessible(phone)
    press(phone, "Close", "#sheet")

    page.locator("#move-battle").click()
    expect(page.locator("#scene")).to_contain_text("On the sheet: Sleet, Mertactor.")
    expect(field(page, "The party is on the ground")).to_be_checked()
    field(page, "Its name").fill("Zzyzx")
    accessible(page)
    press(page, "Edit it first")
    press(page, "Begin this battle")
    for each in (page, phone):
        each.wait_for_url("**/play/**")
        expect(each.locator("svg").filter(has_text="Sleet").first).to_be_visible()
    view = ana.seat().view()
    ours = view["ships"]["A1"]
    assert (ours["course"]["landed"], ours["stores"]["hydrogen"]) == ("sunside", 2)
    assert "Zzyzx" not in f"{view}{phone.content()}{ana.party()}"
    assert referee.find("Zzyzx")["card"]["design"]["name"] == "corsair"
