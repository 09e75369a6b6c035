"""Making a battle in Chromium: the lobby's quick battle, and the editor."""

import tomllib

from playwright.sync_api import expect

from tests.browser.helm import Helm

_ON_SCREEN = """([x, y]) => {
  const chart = document.getElementById("stage-chart"), unit = chart.dataset.unit;
  return new DOMPoint(x * unit, -y * unit).matrixTransform(chart.getScreenCTM()).toJSON();
}"""


class Editor:
    """The editor's page. Every method waits for what it did to be drawn."""

    def __init__(self, page):
        self.page, self.details = page, page.locator("#details")
        page.emulate_media(reduced_motion="reduce")
        page.get_by_role("link", name="Editor").click()
        expect(page.locator("#verdict")).to_have_text("Ready to play")

    def settle(self):
        expect(self.page.locator("#editor[aria-busy], #stage[aria-busy], [data-pressed]")).to_have_count(0)

    def press(self, name, within="#details"):
        self.page.locator(within).locator("button, summary").filter(visible=True, has_text=name).first.click()
        self.settle()

    def point(self, square):
        point = self.page.evaluate(_ON_SCREEN, square)
        return point["x"], point["y"]

    def drag(self, start, end):
        """From a square, or from a tool of the palette."""
        mouse = self.page.mouse
        if isinstance(start, str):
            self.page.locator(".palette").get_by_role("button", name=start).hover()
        else:
            mouse.move(*self.point(start))
        mouse.down()
        mouse.move(*self.point(end), steps=2)
        mouse.up()
        self.settle()

    def swipe(self, start, end):
        touch = self.page.context.new_cdp_session(self.page)
        for kind, squares in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            points = [dict(zip("xy", self.point(square), strict=True)) for square in squares]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self.settle()

    def choose(self, label, option, within=None):
        (within or self.details).get_by_role("combobox", name=label, exact=True).select_option(label=option)
        self.settle()

    def document(self):
        return tomllib.loads(self.page.evaluate("JSON.parse(localStorage['driftline:draft:scenario']).value.text"))


def test_two_traders_meet_a_corsair_from_the_lobby(server, visit, accessible):
    page = visit(server.host_link)
    page.get_by_role("button", name="Quick battle").click()
    page.get_by_label("Ship A1", exact=True).select_option("free-trader")
    page.get_by_label("Add a ship to side A").select_option("far-trader")
    expect(page.get_by_label("Ship A2", exact=True)).to_have_value("far-trader")
    page.get_by_role("radio", name="Deep space").check()
    page.get_by_role("radio", name="Landing").check()
    expect(page.get_by_role("button", name="Start the game")).to_be_disabled()

    page.reload()
    page.get_by_role("button", name="Quick battle").click()
    page.get_by_role("radio", name="Moon").check()
    accessible(page)
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_url("**/play/**")
    helm = Helm(page)
    helm.play_until("move")
    view = helm.view()
    assert [ship["design"]["name"] for ship in view["ships"].values()] == ["free-trader", "far-trader"]
    assert [force["design"]["name"] for force in view["briefing"]["forces"] if force["side"] == "B"] == ["corsair"]
    expect(page.locator("#aims")).to_contain_text("Land on Pale")


def build_a_story(editor):
    editor.drag("Moon", (10, 12))
    editor.drag((10, 12), (11, 14))
    editor.drag("Zone", (4, 17))
    editor.drag((6, 17), (7, 17))
    editor.drag((0, 18), (-2, 19))
    editor.drag((-2, 15), (0, 19))
    editor.press("Goal", "#outline")
    editor.press("Reach a place", "#outline")
    for step in ("Stay unseen", "Land"):
        editor.press("Then…")
        editor.press(step, "#details .menu[open]")
    editor.choose("Body", "Pale", editor.details.get_by_role("region", name="Step 3"))
    editor.press("Trigger", "#outline")
    editor.press("A step is done", "#outline")
    editor.press("Message")
    editor.press("Reinforcement")
    editor.choose("Side", "Side B")
    editor.drag(editor.document()["triggers"][0]["ships"][0]["at"], (-12, -20))


def test_a_story_is_built_by_pointer_alone_and_then_won(server, visit, accessible):
    page = visit(server.host_link)
    editor = Editor(page)
    build_a_story(editor)
    made = editor.document()
    assert made["bodies"][1] | {"kind": "moon", "of": "Tarn", "at": [11, 14]} == made["bodies"][1]
    assert made["zones"] == {"Rendezvous": {"at": [4, 17], "within": 3}}
    assert made["sides"]["A"]["ships"] == [{"card": "scout", "at": [-2, 19], "vector": [2, 0]}]
    assert [step["kind"] for step in made["sides"]["A"]["goals"][0]["steps"]] == ["reach", "untracked", "land"]
    assert made["triggers"][0]["ships"] == [{"side": "B", "card": "scout", "at": [-12, -20]}]
    accessible(page)

    page.get_by_role("button", name="Play", exact=True).click()
    page.get_by_label("Who plays side B").select_option("drifter")
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_url("**/play/**")
    helm = Helm(page)
    helm.play_until("over", lambda kind: helm.follow_hint() if kind == "move" else helm.commit())
    expect(page.locator("#ask")).to_have_text("Victory")
    expect(page.locator("#result")).to_contain_text("landed on Pale")
    expect(page.locator("#log")).to_contain_text("Something has changed.")


def test_a_file_is_mended_as_text_and_then_typed_in_through_its_panels(server, visit):
    page = visit(server.host_link)
    editor = Editor(page)
    ships = 'sides.A.ships = [{ card = "scout", at = [0, 9] }]\n'
    broken = f'# Mine.\nbodies = [{{ kind = "moon", name = "Io", size = 1 }}]\n{ships}sides.A.goals = [{{ kind = "land"'
    page.locator("#upload").set_input_files({"name": "io.toml", "mimeType": "text/plain", "buffer": broken.encode()})
    expect(editor.details).to_contain_text("not valid TOML")
    page.locator("#text").press("Control+End")
    page.keyboard.type(', body = "Io" }]')
    expect(page.locator("#verdict")).to_have_text("Ready to play")

    page.mouse.click(*editor.point((0, 0)))
    name = page.get_by_role("textbox", name="Name")
    name.clear()
    name.press_sequentially("New Io", delay=60)
    expect(page.locator("#outline")).to_contain_text("Land on New Io")
    page.locator("#plot").press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    editor.settle()
    page.locator(".palette").get_by_role("button", name="Comet").dblclick()
    editor.settle()
    bodies = editor.document()["bodies"]
    assert (len(bodies), bodies[0]["name"], bodies[0]["at"]) == (2, "New Io", [-2, 0])


def test_on_a_phone_a_draft_is_dragged_kept_undone_saved_and_tried(server, visit, accessible):
    page = visit(server.host_link, phone=True)
    editor = Editor(page)
    blank = editor.document()
    editor.swipe((0, -18), (9, -12))
    assert editor.document()["sides"]["B"]["ships"][0]["at"] == [9, -12]
    square = page.get_by_role("textbox", name="Square")
    square.fill("9, -120")
    page.reload()
    expect(square).to_have_value("9, -120")
    expect(editor.details).to_contain_text("off the sheet")
    expect(page.locator("#stage-chart .alarm")).to_have_count(1)
    accessible(page)
    for _ in range(2):
        page.get_by_role("button", name="Undo").click()
        editor.settle()
    assert editor.document() == blank
    page.get_by_role("button", name="Redo").click()
    expect(square).to_have_value("9, -12")

    visit.allow("409")
    editor.press("File", "header")
    editor.press("Save to the lobby", "header")
    page.get_by_label("File name").fill("duel")
    page.locator("#save button").click()
    expect(page.locator("#confirm")).to_contain_text("built-in")
    editor.press("Cancel", "#confirm")
    page.get_by_label("File name").fill("mine")
    editor.press("Save", "#save")
    expect(page.locator("#saving")).to_be_hidden()
    saved = server.as_host("GET", "/api/editor/file", params={"scenario": "mine"}).json()["text"]
    assert tomllib.loads(saved) == editor.document()
    editor.press("File", "header")
    with page.expect_download() as download:
        editor.press("Download", "header")
    assert (download.value.suggested_filename, download.value.path().read_text()) == ("mine.toml", saved)

    editor.press("Try it", "header")
    page.get_by_role("radio", name="Cadet").check()
    page.get_by_role("radio", name="5", exact=True).check()
    editor.press("Let them play")
    expect(page.locator("#outcome .facts dd").first).to_have_text("5")
    page.reload()
    expect(page.locator("#graves .grave").first).to_be_attached()
