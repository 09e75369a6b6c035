"""One evening of a campaign, by clicking: a referee at a desk, and two players on their phones.

Whatever is checked hangs on typed dice alone.
"""

from playwright.sync_api import expect

from tests.browser.helm import Helm
from tests.browser.test_fight import throw, use_real_dice
from tests.campaign.play import SECTOR

CREW = "Name,UPP,Skills,Gear\nOda Brandt,9A8765,Engineering-2,dagger\n"
SOL = "Sol Okoro 6789B7, age 38\nMedical-3, Streetwise-1, Gunnery-1"
GIANT = "Mille Falcs gas giant"


def press(page, name, within="body"):
    page.locator(within).get_by_role("button", name=name, exact=True).click()


def submit(page, name):
    """Send the open dialog, and wait for it to close."""
    press(page, name, "#sheet")
    expect(page.locator("#sheet")).to_be_hidden()


def field(page, label):
    return page.locator("#sheet[open]").get_by_label(label)


def card(page, name):
    return page.get_by_role("listitem", name=name, exact=True)


def confirm(page):
    page.locator("#confirm [value=yes]").click()


def test_an_evening(start_server, visit, accessible, tmp_path):
    server = start_server()
    referee, ana, ben = gather(server, visit, accessible, tmp_path)
    leave_mertactor(referee, ana, accessible)
    meet_the_corsair(referee, ana, ben, accessible)
    visit.allow("net::ERR")
    cripple_and_dock(server, referee, ana, ben)
    board(referee, ana, ben)
    heal_jump_and_skim(referee, ana, accessible)
    move_house(start_server(), visit, referee, ana)


def gather(server, visit, accessible, tmp_path):
    referee = visit(server.host_link)
    press(referee, "Start a campaign")
    referee.get_by_label("Players").fill("Ana, Ben")
    referee.get_by_label("The ship's name").fill("Kestrel")
    accessible(referee)
    press(referee, "Begin")
    ana, ben = (visit(referee.get_by_label(f"Link for {name}").input_value(), phone=True) for name in ("Ana", "Ben"))
    expect(referee.locator(".qr")).to_have_count(2)
    accessible(referee)
    press(referee, "Close", "#sheet")

    press(ana, "Make a character")
    field(ana, "Name").fill("Imre")
    field(ana, "Worlds").select_option("3")
    expect(field(ana, "Combat")).to_have_value("1")
    field(ana, "Combat").select_option("3")
    field(ana, "Weapons").fill("shotgun")
    accessible(ana)
    submit(ana, "Add")
    press(ben, "Paste one")
    field(ben, "Paste them").fill(SOL)
    press(ben, "Add", "#sheet")
    submit(ben, "Done")

    (tmp_path / "crew.csv").write_text(CREW)
    press(referee, "Add a character")
    press(referee, "Paste or import instead")
    field(referee, "Or choose a file").set_input_files(tmp_path / "crew.csv")
    press(referee, "Add", "#sheet")
    submit(referee, "Done")
    referee.get_by_role("tab", name="Stars").click()
    press(referee, "Import worlds")
    field(referee, "Sector files").set_input_files(SECTOR)
    field(referee, "Put the party at").fill("Mertactor")
    submit(referee, "Import")
    referee.get_by_role("tab", name="Party").click()
    expect(ana.locator("#where")).to_have_text("at Mertactor")
    expect(card(ben, "Kestrel")).to_contain_text("Pilot Imre +3 Top gunner Sol Okoro +2 Sensors Oda Brandt +3")

    # The corsair has run out of sand, so no roll of the table's can spoil Ben's shot.
    referee.get_by_text("Behind the screen").click()
    press(referee, "Add a hidden ship")
    field(referee, "Name").fill("Red Wake")
    field(referee, "Design").select_option("corsair")
    submit(referee, "Add")
    press(referee, "Edit Red Wake")
    for mount in ("Left", "Right"):
        field(referee, f"{mount} sand").fill("0")
    submit(referee, "Save")
    press(referee, "Add hidden people")
    field(referee, "Name").fill("Captain Skerry")
    field(referee, "Weapons").fill("revolver")
    field(referee, "Aboard").select_option(label="Red Wake")
    submit(referee, "Add")
    expect(card(referee, "Captain Skerry")).to_be_visible()
    accessible(referee)
    return referee, ana, ben


def leave_mertactor(referee, ana, accessible):
    referee.locator("#move-jump").click()
    field(referee, "Arrive at").select_option(GIANT)
    expect(referee.locator(".stages")).to_contain_text(f"Jump to {GIANT}")
    accessible(referee)
    submit(referee, "Go stage by stage")
    press(referee, "Halfway")
    expect(ana.locator(".when")).to_have_text("001-1105 01:06 leaving Mertactor")
    assert "Red Wake" not in ana.content() and "Skerry" not in ana.content()
    accessible(ana)


def override(referee, target, key, value):
    press(referee, "Override")
    dialog = referee.locator("#override")
    dialog.get_by_label("Ship or table").select_option(target)
    dialog.get_by_label("What to change").select_option(key)
    referee.locator(f"[id='override-{target}-{key}']").fill(value)
    press(referee, "Set it")
    Helm(referee).settle()
    press(referee, "Close", "#override")


def meet_the_corsair(referee, ana, ben, accessible):
    referee.locator("#move-battle").click()
    field(referee, "Red Wake").check()
    field(referee, "Who flies them").select_option("drifter")
    referee.get_by_label("By stations").uncheck()
    accessible(referee)
    submit(referee, "Begin the battle")
    for page in (ana, ben):
        expect(page).to_have_title("● Your move · Battle at Mertactor · Driftline")
    assert Helm(ana).view()["tracks"] == {}
    course = Helm(ana).ship()["course"]
    assert (course["at"], course["vector"]) == ([0, 24], [0, 6])
    for target, at in (("A1", "0,12"), ("B1", "0,13")):
        override(referee, target, "course.vector", "0,0")
        override(referee, target, "course.at", at)
    press(ben, "Standing")
    press(ben, "I roll real dice")
    press(ben, "Thrust", "[aria-label='Aim for']")
    expect(ben.locator("#aim-thrust")).to_have_attribute("aria-pressed", "true")
    press(ben, "Close", "#standing")


def type_dice(helm, face):
    assert helm.asked() == "roll"
    for die in helm.page.locator("#orders .face").all():
        die.fill(str(face))
    helm.answer(helm.page.locator("#typed").click)


def holding_fire(helm):
    return lambda kind: helm.answer(lambda: helm.press("Hold fire")) if kind == "attack" else helm.commit()


def caught_up(page, other):
    """Wait for a shipmate's page to show the same prompt."""
    expect(page.locator("#stage")).to_have_attribute(
        "data-prompt", other.locator("#stage").get_attribute("data-prompt")
    )


def cripple_and_dock(server, referee, ana, ben):
    """The two players share one ship: Ana flies, and Ben scans and shoots."""
    pilot, gunner = Helm(ana), Helm(ben)
    caught_up(ana, ben)
    pilot.commit()
    assert pilot.asked() == "scan"
    caught_up(ben, ana)
    gunner.scan((0, 13), "1 box", "Radar")
    assert gunner.asked() == "attack"
    ben.get_by_role("button", name="Snap missile").click()
    gunner.settle()
    gunner.commit()
    for face in (6, 6, 5):
        type_dice(gunner, face)
    assert (gunner.asked(), gunner.view()["tracks"]["T-1"]["hits"]["thrust"]) == ("move", "destroyed")

    # A wrong turn is undone, and the server restarts in the middle of the battle.
    caught_up(ana, ben)
    pilot.choose((1, 13))
    expect(referee.locator("#turn")).to_contain_text("Turn 2")
    press(referee, "Table")
    press(referee, "Rewind", "#table-menu")
    confirm(referee)
    expect(ana.locator("#orders")).to_have_attribute("data-kind", "move")
    server.restart()
    assert (pilot.view()["turn"], pilot.ship()["course"]["at"]) == (2, [0, 12])

    pilot.choose((0, 13))
    pilot.play_until("move", holding_fire(pilot))
    ana.get_by_role("group", name="Dock with").get_by_role("button", name="T-1").click()
    pilot.settle()
    pilot.choose((0, 13))
    type_dice(pilot, 6)
    pilot.play_until("over", holding_fire(pilot))
    expect(ben.locator("#result")).to_have_text("Kestrel docked with the enemy.")


def board(referee, ana, ben):
    for page in (referee, ana, ben):
        page.locator("#table-home").get_by_role("button", name="Back to the campaign").click()
        expect(page.get_by_role("heading", name="Boarding action", level=1)).to_be_visible()
    press(referee, "Edit Captain Skerry")
    referee.locator("#edit").get_by_label("Played by").select_option("referee")
    press(referee, "Save, and tell the table")
    for page in (referee, ana):
        use_real_dice(page)
    press(referee, "Begin the fight")
    throw(ana, "Initiative", 5)
    throw(referee, "Initiative", 6)
    referee.get_by_role("group", name="Target").get_by_role("button", name="Imre").click()
    press(referee, "Attack Imre")
    throw(referee, "To hit", 4, 4)
    throw(referee, "Damage on Imre", 3, 2)
    press(referee, "End turn")
    press(ana, "Attack Captain Skerry")
    throw(ana, "To hit", 6, 6)
    throw(ana, "Damage on Captain Skerry", 6, 6, 6)
    press(referee, "Close the scene")
    confirm(referee)
    for page in (referee, ana, ben):
        page.locator("#table-home").get_by_role("button", name="Back to the campaign").click()
        expect(card(page, "Imre")).to_contain_text("2 of 7, Fair")
    ben.reload()
    expect(ben.locator("#date")).to_have_attribute("title", "001-1105 01:51:15")
    assert "Red Wake" not in ben.content()


def heal_jump_and_skim(referee, ana, accessible):
    referee.locator("#move-rest").click()
    field(referee, "No care").check()
    accessible(referee)
    submit(referee, "Only begin")
    expect(ana.locator("#timers")).to_contain_text("Imre heals naturally")
    press(referee, "Go on to the end")
    expect(ana.locator("#where")).to_have_text(f"at {GIANT}")
    expect(card(ana, "Imre")).to_contain_text("5 of 7")
    expect(card(ana, "Kestrel")).to_contain_text("Hydrogen 10 of 20%")
    referee.get_by_label("Another length of time").fill("3 days")
    press(referee, "Advance")
    expect(card(ana, "Imre")).to_contain_text("7 of 7")

    # The pilot's player rolls the skimming run by hand. The referee takes it back, and she makes it again.
    press(ana, "Real dice")
    expect(ana.locator(".own-dice")).to_have_attribute("aria-pressed", "true")
    before = ana.locator("#date").inner_text()
    skim(referee, ana, accessible)
    press(referee, "Take back the refuelling (your move)")
    expect(ana.locator("#date")).to_have_text(before)
    expect(card(ana, "Kestrel")).to_contain_text("Hydrogen 10 of 20%")
    skim(referee, ana)


def skim(referee, ana, check=lambda page: None):
    referee.locator("#move-refuel").click()
    expect(field(referee, "Skim the gas giant")).to_be_checked()
    press(referee, "Refuel and wait")
    expect(ana.locator("#next-title")).to_have_text("Kestrel: skimming")
    check(ana)
    ana.get_by_label("Roll 4D").fill("6 6 6 6")
    press(ana, "Use these")
    expect(card(ana, "Kestrel")).to_contain_text("Hydrogen 20 of 20%")


def saved(page, button):
    with page.expect_download() as download:
        press(page, button)
        if button == "Export":
            confirm(page)
    return download.value.path()


def everything(page):
    expect(page.locator("#entries")).to_be_visible()
    return page.locator("#stage").inner_html()


def move_house(elsewhere, visit, referee, ana):
    recap = saved(ana, "Save a recap").read_text(encoding="utf-8")
    assert all(told in recap for told in ("Kestrel docked with the enemy.", "Boarding action", "Imre is at 2 of 7"))
    assert "Red Wake" not in recap and recap.count("takes on 10% of hydrogen") == 1
    exported = saved(referee, "Export")

    again = visit(elsewhere.host_link)
    again.get_by_label("Import a campaign").set_input_files(exported)
    press(again, "Referee The long drift")
    assert everything(again) == everything(visit(referee.url))
    press(again, "Invite")
    assert everything(visit(again.get_by_label("Link for Ana").input_value())) == everything(visit(ana.url))
    press(again, "Close", "#sheet")
    again.get_by_role("button", name="Look back").last.click()
    expect(again.locator("#result")).to_have_text("Kestrel docked with the enemy.")
