import json
import re

import pytest
from playwright.sync_api import expect

from tests.formats.files import SHEET, TAB


def settled(page, state="planned"):
    page.wait_for_selector(f"#board:not([aria-busy]) #helm[data-state={state}]")
    return page


def routes(page):
    return page.locator(".routes b")


def press(page, name):
    page.get_by_role("button", name=name).click()


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_the_mertactor_trip_is_planned_and_its_ten_turn_route_flown(server, visit, accessible, phone):
    page = settled(visit(f"{server.url}/voyage", phone=phone))
    expect(routes(page)).to_have_text([f"{turns} turns" for turns in range(6, 11)])
    press(page, "10 turns")
    expect(page.locator("#summary")).to_contain_text("0.41")
    expect(page.locator(".turns .hot")).to_contain_text(["Sunstance + radiators"] * 2)
    accessible(page)

    # The page draws a flight's seed from here, and this one lands with a Light hit.
    page.evaluate("() => { crypto.getRandomValues = (words) => words.fill(1); }")
    press(page, "Fly it")
    for turn in range(1, 9):
        expect(page.locator("#damage dd")).to_have_text(["Sound"] * 6)
        press(page, f"Fly turn {turn}")
    expect(page.locator("#log-8")).to_contain_text("fragile radiators")
    press(page, "Fly to the end")
    expect(page.get_by_role("heading", name="Landed on Ember after 5 days")).to_be_visible()
    expect(page.locator(".flight-log > li")).to_have_count(10)
    expect(page.locator(".working-label", has_text="Heat")).to_have_count(2)
    expect(page.locator("#damage dd")).to_have_text(["Sound", "Scratch", "Light", "Sound", "Sound", "Sound"])
    accessible(page)


def test_dragging_a_planet_plans_again_and_the_address_keeps_it(server, visit):
    page = settled(visit(f"{server.url}/voyage"))
    ember, box = page.get_by_role("slider", name="Ember"), page.locator(".system-map").bounding_box()
    ember.locator(".grip").hover(force=True)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.9, box["y"] + box["height"] / 2, steps=4)
    page.mouse.up()
    expect(ember).to_have_attribute("aria-valuetext", "square 7, 0")
    expect(routes(page).first).to_have_text("4 turns")
    ember.press("ArrowUp")
    expect(ember).to_have_attribute("aria-valuetext", "square 7, 1")
    settled(page).reload()
    expect(ember).to_have_attribute("aria-valuetext", "square 7, 1")


def test_a_route_plotted_by_hand_is_kept_and_set_beside_the_best(server, visit, accessible):
    page = settled(visit(f"{server.url}/voyage"))
    press(page, "Plot by hand")
    page.locator("[data-thrust='0,0']").press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.locator(".turns tbody")).to_contain_text("16,1")
    accessible(page)
    page.reload()
    page.get_by_label("Name of planet 1").fill("Renamed")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Orbit of Renamed")).to_be_visible()
    for name in ("Add a planet", "Best routes", "Plot by hand"):
        press(settled(page), name)
    expect(settled(page).locator(".turns tbody")).to_contain_text("16,1")

    page.get_by_role("slider", name="Ember").press("PageUp")
    expect(page.locator(".toast")).to_contain_text("your plot starts again")
    expect(page.locator(".turns")).to_have_count(0)
    page.go_back()
    expect(page.locator(".turns tbody")).to_contain_text("16,1")
    press(page, "Undo a turn")
    for turn, x in enumerate([13, 9, 5, 1, -3, -6, -7, -7], 1):
        expect(page.locator("#plotting dd").first).to_have_text(str(turn))
        page.locator(f".system-map [data-plot='{x},0']").click()
    expect(page.locator("#verdict")).to_contain_text(
        "Landed in 8 turns. It is 2 turns behind the fastest. A route of 8"
    )


def test_bare_numbers_a_card_of_ones_own_and_a_trip_that_cannot_be_made(server, visit):
    page = settled(visit(f"{server.url}/voyage"))
    page.get_by_label("Acceleration").fill("1")
    page.keyboard.press("Tab")
    expect(routes(page).first).to_have_text("10 turns")
    card = b'base = "corsair"\n[drive]\nreaction_mass = 12'
    page.set_input_files("[data-open-file=card]", {"name": "tern.toml", "mimeType": "text/plain", "buffer": card})
    expect(page.get_by_label("G-turns in the tank")).to_have_value("12")
    expect(routes(page).first).to_have_text("6 turns")
    page.get_by_label("G-turns in the tank").fill("1")
    page.keyboard.press("Tab")
    expect(page.get_by_role("alert")).to_contain_text("No route lands")


def test_the_fastest_route_is_sent_first_and_safer_ones_follow(server):
    desk = json.loads(re.search(r'data-example="(.*?)"', server.http.get("/voyage").text)[1].replace("&#34;", '"'))
    lines = [json.loads(line) for line in server.http.post("/voyage/routes", json={"desk": desk}).iter_lines()]
    assert ([len(path) for path in lines[0]["paths"]], lines[0]["done"]) == ([6], False)
    assert ([len(path) for path in lines[-1]["paths"]], lines[-1]["done"]) == ([6, 7, 8, 9, 10], True)
    for change in {"start": 9}, {"habitable": 15}, {"planets": []}, {"ship": {"name": "barge"}}:
        assert server.http.post("/voyage/routes", json={"desk": desk | change}).status_code == 422


def test_jump_and_fuel_answer_as_the_forms_change(server, visit, accessible):
    page = visit(f"{server.url}/voyage/fuel", phone=True)
    page.get_by_label("Size", exact=True).fill("5")
    page.keyboard.press("Tab")
    expect(page.locator("#limit .figure")).to_have_text("625,000 km")
    page.locator("[name='ship.name']").select_option("corsair")
    expect(page.locator(".ways h3")).to_have_text(["Skimming", "Gentle skimming", "Hovering"])
    page.get_by_label("Cracker").fill("2")
    page.keyboard.press("Tab")
    expect(page.locator(".ways li", has_text="seas")).to_contain_text("40 h")
    accessible(page)


def test_an_uploaded_sector_gives_a_map_and_each_worlds_facts(server, visit, accessible):
    page = visit(f"{server.url}/files")
    data = (TAB.replace("Amber Gate", "<i>Amber") + "junk\n").encode("utf-16")
    page.set_input_files("#sector [type=file]", {"name": "mine.sec", "mimeType": "text/plain", "buffer": data})
    expect(page.locator("#heading h2")).to_have_text("<i>Amber")
    expect(page.locator("#world")).to_contain_text(re.compile("625,000 km.*TL 11: 1D every hour", re.DOTALL))
    expect(page.locator(".warnings")).to_contain_text("line 7")
    page.locator("#worlds [data-world$='0202']").click()
    expect(page.locator("#neighbours button")).to_have_text(["<i>Amber 2", "Survey 0204 2"])
    page.get_by_role("tab", name="Route").click()
    page.get_by_role("radio", name="1", exact=True).check()
    expect(page.locator("#no-route")).to_contain_text("range is the cause")
    page.get_by_role("tab", name="World").click()
    page.get_by_label("Find a world").fill("survey 0204")
    page.keyboard.press("Enter")
    expect(page.locator("#world")).to_contain_text("Unknown")
    accessible(page)


def test_pasted_characters_are_shown_and_a_refusal_keeps_the_text(server, visit, accessible):
    visit.allow("422")
    page = visit(f"{server.url}/files", phone=True)
    page.get_by_role("tab", name="Characters").click()
    text = page.get_by_label("Paste characters")
    text.fill("Nobody at all")
    press(page, "Read it")
    expect(page.get_by_role("alert")).to_contain_text("no characters found")
    expect(text).to_have_value("Nobody at all")
    text.fill(SHEET)
    press(page, "Read it")
    expect(page.locator(".character")).to_contain_text(["Wounded: 582", "Dead"])
    accessible(page)
