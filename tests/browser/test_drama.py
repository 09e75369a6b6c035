"""Scans, shots and sounds in Chromium."""

from playwright.sync_api import expect

from tests.browser.helm import Helm
from tests.browser.test_battle import staged
from tests.intercept.scene import ship

UNARMED = "cards.hulk = { base = 'scout', dab = 60, weapons = [] }"
# Notes each cue as it starts, and each voice that is sounded. It presses a key as soon as a beam flashes.
SPY = """
window.played = []; window.voices = 0;
new MutationObserver((changes) => changes.forEach(({ target }) => {
  if (target.matches(".playing") && !target.noted) played.push((target.noted = target.dataset.cue));
  if (target.matches(".playing[data-cue=beam]")) dispatchEvent(new KeyboardEvent("keydown", { key: "z" }));
})).observe(document, { subtree: true, attributeFilter: ["class"] });
AudioScheduledSourceNode.prototype.start = AudioBufferSourceNode.prototype.start = () => voices++;
AudioScheduledSourceNode.prototype.stop = () => {};
"""


def spied_on(visit, url):
    page = visit()
    page.add_init_script(SPY)
    page.goto(url)
    helm = Helm(page)
    page.emulate_media(reduced_motion="no-preference")
    return page, helm


def test_effects_play_once_in_order_and_can_be_skipped_muted_or_stilled(server, visit):
    seat = staged(server, ship(facing="e"), ship("hulk", at=(2, 0)), UNARMED)["A"]
    page, helm = spied_on(visit, seat.url)
    busy = page.locator("[data-cue].queued, [data-cue].playing")

    def fire():
        """Go on to the next attack, and give what it played and whether it was heard."""
        while seat.prompt()["kind"] != "attack":
            seat.order()
        expect(page.locator("#orders")).to_have_attribute("data-kind", "attack")
        page.keyboard.press("Shift")
        page.evaluate("played = []; voices = 0")
        seat.order({"kind": "attack", "attacks": [{"target": "T-1", "weapons": [0]}]}).raise_for_status()
        expect(page.locator("#orders")).to_have_attribute("data-kind", "move")
        return page.evaluate("[played, voices > 0]")

    def switch(name):
        page.locator("#table-menu-button").click()
        page.get_by_role("button", name=name, exact=True).click()
        page.keyboard.press("Escape")

    helm.play_until("scan")
    helm.scan((2, 0), sensor="Radar")
    page.wait_for_function("() => played.length == 2")
    assert page.evaluate("played") == ["sweep", "lock"]

    assert fire() == [["beam"], True]
    assert busy.count() == 0 and page.locator("[data-cue=beam] + [data-cue]").count()

    switch("Sound")
    page.reload()
    helm.asked()
    assert page.locator("[data-cue]").count() and page.evaluate("played") == []
    assert fire() == [["beam"], False]

    switch("Effects")
    assert fire()[0] == []
    switch("Effects")
    page.emulate_media(reduced_motion="reduce")
    assert fire()[0] == [] and busy.count() == 0


def test_at_one_screen_a_side_watches_its_own_news_in_silence_when_its_turn_comes(server, visit):
    seats = staged(server, ship(), ship("hulk", at=(0, 3)), UNARMED, other="human")
    page, helm = spied_on(visit, f"{seats['A'].url},{seats['B'].token}")
    for seat in seats.values():
        seat.order()
    page.get_by_role("button", name="I am side A").click()
    helm.scan((10, -10))
    page.get_by_role("button", name="I am side B").click()
    assert helm.asked() == "scan"
    seats["B"].order({"kind": "scan", "scans": [{"ship": "B1", "sensor": "radar", "area": "box", "at": [0, 0]}]})
    page.get_by_role("button", name="Pass it on").click()
    page.evaluate("played = []")
    page.get_by_role("button", name="I am side A").click()
    page.wait_for_function("() => played.includes('ping')")
    assert page.evaluate("voices") == 0
