from playwright.sync_api import expect

from tests.formats.test_ships import FLEET


def test_a_ship_file_finds_its_tab_and_takes_a_name_only_by_consent(server, visit, accessible):
    visit.allow("422", "409")
    page = visit(server.host_link)
    expect(page.get_by_text("Flight school").first).to_be_visible()
    page.goto(f"{server.url}/files")
    page.get_by_label("Paste worlds").fill(FLEET.replace("kennel", "<b kennel"))
    page.get_by_role("button", name="Read it").click()
    expect(page.locator(".imported h2")).to_have_text(["Wolfhound", "Mule", "Dart", "Anvil"])
    expect(page.get_by_label("Paste ship paragraphs")).to_have_value(FLEET.replace("kennel", "<b kennel"))
    first = page.locator(".imported").first
    first.get_by_text("what was left out").click()
    expect(first.get_by_text("a <b kennel")).to_be_visible()
    accessible(page)
    first.get_by_role("button", name="Add to the lobby").click()
    expect(page.get_by_text("Added.")).to_be_visible()
    first.get_by_role("button", name="Open in the shipyard").click()
    expect(page.get_by_label("Name")).to_have_value("Wolfhound")

    page.goto(server.url)
    other = {"name": "wolfhound.toml", "mimeType": "text/plain", "buffer": b'base = "scout"\nsummary = "An impostor."'}
    page.set_input_files("[data-add-files]", other)
    expect(page.get_by_role("dialog")).to_contain_text("would replace it")
    page.keyboard.press("Escape")
    assert "runs down smugglers" in server.as_host("GET", "/api/ships").text
    page.reload()
    page.set_input_files("[data-add-files]", other)
    page.get_by_role("button", name="Replace it").click()
    expect(page.get_by_text("Added wolfhound.toml.")).to_be_visible()
    assert "An impostor." in server.as_host("GET", "/api/ships").text
