"""Flying a battle's page as a player does, by clicking. Every method waits for what it did to be drawn."""

import json
import re

from playwright.sync_api import expect

_SETTLED = """() => {
  const stage = document.getElementById("stage"), kind = document.getElementById("orders")?.dataset.kind;
  return stage && !stage.hasAttribute("aria-busy") && kind !== "wait" && kind;
}"""
# As text, since Playwright is slow to carry a large object.
_VIEW = "async () => JSON.stringify((await import('/static/seat.js')).table.view)"


class Helm:
    """`Helm(page)` for a page that is at, or on its way to, a seat of a battle."""

    def __init__(self, page):
        self.page = page
        page.emulate_media(reduced_motion="reduce")

    def asked(self):
        """Wait for a prompt, and give its kind, or "over"."""
        return self.page.wait_for_function(_SETTLED).json_value()

    def waiting(self):
        """True while the seat has nothing to decide."""
        self.settle()
        return self.page.locator("#orders").get_attribute("data-kind") == "wait"

    def view(self):
        """The seat's view, as the API gives it."""
        return json.loads(self.page.evaluate(_VIEW))

    def ship(self):
        """The ship that the prompt is about."""
        view = self.view()
        return view["ships"][view["prompt"]["ship"]]

    def settle(self):
        self._wait_for('#stage:not([aria-busy="true"])')

    def _wait_for(self, selector):
        """`expect` would cost several times as much on a chart."""
        self.page.wait_for_function("selector => !!document.querySelector(selector)", arg=selector, polling=20)

    def press(self, name, within="#orders"):
        """Press a button by its whole name, or by a pattern."""
        self.page.locator(within).get_by_role("button", name=name, exact=True).click()
        self.settle()

    def spot(self, square):
        return self.page.locator(f'.spot[data-at="{square[0]},{square[1]}"]')

    def squares(self, selector=".spot"):
        """The squares that can be chosen."""
        found = self.page.locator(selector).evaluate_all("spots => spots.map(spot => spot.dataset.at)")
        return [tuple(map(int, at.split(","))) for at in found]

    def answer(self, action):
        """Do something that answers the prompt, agree to any warning, and wait until the prompt has gone."""
        stage = self.page.locator("#stage")
        prompt = stage.get_attribute("data-prompt")
        action()
        self._wait_for(f'#stage:not([data-prompt="{prompt}"]), #confirm[open]')
        if self.page.locator("#confirm[open]").count():
            self.page.locator("#confirm [value=yes]").click()
            expect(stage).not_to_have_attribute("data-prompt", prompt)
        self.settle()

    def tidied(self):
        """Wait until the chart has come to rest, with its captions arranged."""
        self.settle()
        self.page.evaluate("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        expect(self.page.locator("#chart")).not_to_have_attribute("data-untidy", "")

    def choose(self, square):
        """Start on, or move to, a square, with a mouse."""
        self.answer(self.spot(square).click)

    def commit(self):
        """Send the order as the panel has it, which is the safe default if nothing was touched."""
        button = self.page.locator("#commit, #orders form[data-order] [data-order]")
        self.answer(button.click)

    def scan(self, square, area="1 box", sensor="Visual"):
        """Place one scan and send it."""
        for group, name in (("Sensor", sensor), ("Area", area)):
            button = self.page.locator(f"#orders [aria-label={group}] button", has_text=re.compile(f"{name}$"))
            if button.get_attribute("aria-pressed") == "false":
                button.click()
                self.settle()
        spot = self.spot([(axis + 2) // 5 * 5 for axis in square] if "box" in area else square)
        if spot.get_attribute("data-chosen") is None:
            self.page.locator("#whole-sheet").click()
            spot.click()
            self.settle()
        self.commit()

    def follow_hint(self):
        """Ask for a hint, and do as it says."""
        self.press("Hint")
        expect(self.page.locator("#advice")).not_to_be_empty()
        self.settle()
        self.commit()

    def play_until(self, kind="over", decide=None):
        """Answer prompts, with `decide(kind)` or else by committing, until one of this kind is open."""
        while (asked := self.asked()) != kind:
            assert asked != "over", f"the game ended before a {kind} prompt"
            decide(asked) if decide else self.commit()

    def surrender(self):
        self.page.locator("[data-open=standing]").click()
        self.page.locator("#standing").get_by_role("button", name="Surrender").click()
        self.answer(lambda: None)
