from pathlib import Path

import pytest
from playwright.sync_api import expect

from driftline.catalog.library import Library
from tests.web.live import Server

HERON = Path(__file__).parents[2] / "examples/gurps-freighter.toml"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("tools")) as running:
        yield running


def open_tool(page, name):
    page.get_by_role("tab", name=name, exact=True).click()
    return page.get_by_role("tabpanel")


def test_every_calculator_answers_as_it_opens_and_when_it_is_sent(server, visit, accessible):
    page = visit(f"{server.url}/tools", phone=True)
    names = page.get_by_role("tab").all_inner_texts()
    assert {"Dice", "Distance", "Drift", "Task", "Missile", "Beam", "Damage", "Aerobrake", "Heat"} <= set(names)
    for name in names:
        tool = open_tool(page, name)
        expect(tool.locator(".headline")).to_be_visible()
        with page.expect_response("**/api/tools/*") as reply:
            tool.locator("button.primary").click()
        assert reply.value.ok
    open_tool(page, "Drift")
    accessible(page)
    assert server.http.get(page.get_by_role("link", name="Jump limits and fuel").get_attribute("href")).is_success


def test_the_published_missile_attack_by_keyboard(server, visit, accessible):
    page = visit(f"{server.url}/tools#missile")
    tool = page.get_by_role("tabpanel")
    tool.get_by_label("Pool dice").fill("1")
    expect(tool.locator(".headline")).to_have_text("81% to hit: the dice need 7")
    tool.get_by_label("Real dice").fill("562")
    page.keyboard.press("Enter")
    expect(tool.locator(".headline")).to_have_text("A Good hit")
    accessible(page)

    visit.allow("422")
    tool.get_by_label("Range", exact=True).fill("6")
    expect(tool.locator(".note")).to_contain_text("Range 6 is too far")
    tool = open_tool(page, "Dice")
    expect(tool).to_contain_text("exactly 7/12")
    tool.get_by_role("textbox", name="Dice", exact=True).fill("1d20+2")
    tool.get_by_label("Real dice").fill("17")
    page.keyboard.press("Enter")
    expect(tool.locator(".headline")).to_have_text("Rolled 19")


def test_a_card_is_shown_and_sent_to_be_printed(server, visit, accessible):
    page = visit(f"{server.url}/ships", phone=True)
    page.get_by_role("tab", name="Far trader").click()
    card = page.get_by_role("tabpanel")
    expect(card.locator("dl div", has_text="DAB")).to_have_text("DAB22")
    expect(card.locator("dl div", has_text="Radiators")).to_contain_text("house")
    accessible(page)
    card.get_by_role("link", name="Print this card").click()
    expect(page.get_by_role("img", name="Far trader")).to_be_visible()
    expect(page.locator(".sheet")).to_have_count(1)
    accessible(page)


def test_a_gurps_design_joins_the_lobby_and_stays_the_hosts_secret(server, visit, accessible):
    page = visit(server.host_link)
    expect(page.get_by_text("Flight school").first).to_be_visible()
    page.goto(f"{server.url}/ships/gurps")
    steps = page.locator("#converted")
    expect(steps).to_contain_text("dHP 100")
    page.get_by_label("Open a design file").set_input_files(HERON)
    expect(page.get_by_label("Rear 4")).to_have_value("thrust")
    page.get_by_label("Name").fill("<b>Heron</b> 2")
    page.get_by_role("button", name="Add a beam weapon").click()
    page.get_by_label("dDam").last.fill("2d×10")
    expect(steps.get_by_role("row", name="2d×10 averages 70").get_by_role("cell")).to_have_text(["15", "27"])
    page.get_by_role("button", name="Add a gun").click()
    page.get_by_role("button", name="Add a missile launcher").click()
    page.reload()
    expect(steps).to_contain_text("20cm missile: G")
    expect(steps.get_by_role("heading", level=2)).to_have_text("<b>Heron</b> 2")
    accessible(page)

    with page.expect_download() as saved:
        page.get_by_role("button", name="Save the card").click()
    library = Library()
    design = library.card(library.add_card(saved.value.path().read_bytes(), saved.value.suggested_filename)).design
    assert (design.sections.rear[3], [weapon.values.dam for weapon in design.weapons[:3]]) == ("thrust", [24, 24, 27])
    assert [(weapon.kind, weapon.magazine) for weapon in design.weapons[3:]] == [("gun", None), ("snap", 7)]

    page.get_by_role("button", name="Add to the lobby").click()
    expect(page.get_by_text("Added.")).to_be_visible()
    seats = server.new_game(scenario="duel", seats={"A": "human", "B": "cadet"}, ships={"A": ["b-heron-b-2"]})
    assert seats["A"].view()["ships"]["A1"]["design"]["name"] == "<b>Heron</b> 2"
    page.goto(f"{server.url}/ships")
    expect(page.get_by_role("tab", name="Heron")).to_have_count(1)
    for path in ("/ships", "/api/ships", "/api/paper"):
        assert "heron" not in server.http.get(path).raise_for_status().text.lower()
    assert "Heron" not in server.http.post("/api/paper/card", json={}).raise_for_status().text

    visit.allow("422")
    page.go_back()
    page.get_by_label("dDam").first.fill("4q")
    expect(steps).to_contain_text("'4q' is not damage")


def test_a_stat_line_fills_the_form_and_a_ship_is_replaced_only_by_consent(server, visit):
    page = visit(server.host_link)
    expect(page.get_by_text("Flight school").first).to_be_visible()
    page.goto(f"{server.url}/ships/gurps")
    visit.allow("422")
    visit.allow("409")
    expect(page.locator("#converted")).to_contain_text("dHP 100")
    page.get_by_label("paste its stat line").fill("Scout (TL10^)\ndST/HP Move SM dDR\n50 1G/c +7 10/5/5")
    page.get_by_label("Sensor level").focus()
    expect(page.locator("#converted")).to_have_text("Still to fill in: Sensor level, Drive.")
    page.get_by_label("Sensor level").fill("8")
    page.get_by_label("Drive").select_option("fusion")
    page.get_by_role("button", name="Add to the lobby").click()
    expect(page.get_by_role("dialog")).to_contain_text("'scout' is a built-in ship")
    page.keyboard.press("Escape")
    assert "A TL10 GURPS" not in server.as_host("GET", "/api/ships").text


def test_pasted_text_and_its_tab_outlast_a_reload(server, visit):
    page = visit(f"{server.url}/files")
    typed = open_tool(page, "Characters").get_by_role("textbox")
    typed.fill("Ana Voss 789A87 Age 34\nPilot-2")
    page.reload()
    expect(typed).to_have_value("Ana Voss 789A87 Age 34\nPilot-2")
    expect(page.locator("#characters-read")).to_contain_text("Ana Voss")


def test_read_it_reads_the_open_file_again(server, visit):
    page = visit(f"{server.url}/files")
    file = {"name": "home.sec", "mimeType": "text/plain", "buffer": b"Amber 0101 B562732-B  Ri  110 Im"}
    page.locator("#sector [type=file]").set_input_files(file)
    expect(page.locator("#sector-read")).to_contain_text("Read 1 world")
    with page.expect_response("**/files/sector*") as again:
        page.locator("#sector").get_by_role("button", name="Read it").click()
    assert "Amber" in again.value.text()
