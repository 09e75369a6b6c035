"""A replay is saved from the table, and played from disk with the network off."""

from playwright.sync_api import expect

from tests.browser.helm import Helm
from tests.browser.test_battle import staged
from tests.intercept.scene import PLANET, seen


def test_a_saved_replay_plays_from_disk_with_no_request(server, visit, accessible, tmp_path):
    ships = seen(at=(-6, 20), vector=(1, 0), facing="e"), seen(at=(0, 21), facing="w")
    seat = staged(server, *ships, f"turns = 2\n{PLANET}")["A"]
    while seat.prompt():
        seat.order()
    table = visit(seat.url)
    Helm(table).press("Replay")
    with table.expect_download() as saved:
        table.get_by_role("button", name="Save as a file").click()
    saved.value.save_as(file := tmp_path / saved.value.suggested_filename)
    table.close()
    assert file.name == "staged-replay.html" and seat.token not in file.read_text(encoding="utf-8")

    page, requests = visit(offline=True), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(file.as_uri())
    expect(page.locator(".screen h3")).to_have_text(["The truth", "What A knew", "What B knew"])
    expect(page.locator(".screen .backdrop .sheet")).to_have_count(3)
    # Nothing has been pressed.
    expect(page.locator("#replay-when")).to_have_text("Turn 2")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    page.emulate_media(reduced_motion="reduce")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#replay-when")).to_have_text("Turn 1")

    def widths():
        return page.locator(".screen .chart").evaluate_all("all => all.map(it => Math.round(it.viewBox.baseVal.width))")

    before = widths()
    page.keyboard.press("-")
    assert len(set(widths())) == 1 and widths() > before
    expect(page.get_by_role("article", name="Debrief of A")).to_contain_text("Your chance of winning")
    page.set_viewport_size({"width": 390, "height": 844})
    page.get_by_role("button", name="B", exact=True).click()
    expect(page.get_by_role("region")).to_have_accessible_name("What B knew")
    accessible(page)
    assert requests == [file.as_uri()]
