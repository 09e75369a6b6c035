"""A campaign of the referee's own: setting it up, a journey, a boarding, and moving it to another table."""

from playwright.sync_api import expect

from tests.browser.desk import back_to_the_campaign, card, confirm, field, press, submit, tab
from tests.browser.helm import Helm
from tests.campaign.play import SECTOR
from tests.campaign.table import new_table, override

CREW = "Name,UPP,Skills,Gear\nOda Brandt,9A8765,Engineering-2,dagger\n"
SOL = "Sol Okoro 6789B7, age 38\nMedical-3, Streetwise-1, Gunnery-1"
GIANT = "Mille Falcs gas giant"


def test_a_party_its_worlds_and_its_enemies_are_made_by_clicking(server, visit, accessible, tmp_path):
    referee = visit(server.host_link)
    tab(referee, "Referee")
    press(referee, "Start a campaign")
    referee.get_by_label("Players, parted by commas").fill("Ana, Ben")
    referee.locator("#campaign-setup").get_by_label("The ship's name").fill("Kestrel")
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

    referee.get_by_text("Behind the screen").click()
    press(referee, "Add a hidden ship")
    field(referee, "Name").fill("Red Wake")
    field(referee, "Design").select_option("corsair")
    submit(referee, "Add")
    press(referee, "Add hidden people")
    field(referee, "Name").fill("Captain Skerry")
    field(referee, "Weapons").fill("revolver")
    field(referee, "Aboard").select_option(label="Red Wake")
    submit(referee, "Add")
    expect(card(referee, "Captain Skerry")).to_be_visible()

    referee.locator("#move-battle").click()
    field(referee, "Red Wake").check()
    field(referee, "Who flies them").select_option("drifter")
    referee.get_by_label("By stations").uncheck()
    accessible(referee)
    assert "Red Wake" not in ana.content() and "Skerry" not in ana.content()
    submit(referee, "Begin the battle")
    for page in (ana, ben):
        expect(page).to_have_title("● Your move · Battle at Mertactor · Driftline")


def test_the_party_jumps_heals_on_the_way_and_skims_with_real_dice(server, visit, accessible):
    keeper, player, _ = new_table(server)
    keeper.do("harm", target=keeper.find("Imre")["id"], damage="5")
    referee, ana = visit(keeper.url), visit(player.url, phone=True)
    referee.locator("#move-jump").click()
    field(referee, "Arrive at").select_option(GIANT)
    expect(referee.locator(".stages")).to_contain_text(f"Jump to {GIANT}")
    accessible(referee)
    submit(referee, "Go stage by stage")
    press(referee, "Halfway")
    expect(ana.locator(".when")).to_have_text("001-1105 01:06 leaving Mertactor")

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

    press(ana, "Real dice")
    expect(ana.locator(".own-dice")).to_have_attribute("aria-pressed", "true")
    referee.locator("#move-refuel").click()
    expect(field(referee, "Skim the gas giant")).to_be_checked()
    press(referee, "Refuel and wait")
    expect(ana.locator("#next-title")).to_have_text("Kestrel: skimming")
    accessible(ana)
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


def test_a_docking_opens_a_boarding_and_the_campaign_moves_house(server, start_server, visit):
    keeper, player, _ = new_table(server)
    ana = visit(player.url)
    expect(card(ana, "Imre")).to_be_visible()
    keeper.do("battle", card="corsair", name="Red Wake", crew={"count": 1}, opening="face-to-face", player="drifter")
    override(keeper, "B1", "damage.thrust", "destroyed")
    for ship in ("A1", "B1"):
        override(keeper, ship, "course.at", [0, 20])
    ana.wait_for_url("**/play/**")
    ana.reload()
    pilot = Helm(ana)
    assert pilot.asked() == "move"
    ana.get_by_role("group", name="Dock with").get_by_role("button", name="T-1").click()
    pilot.settle()
    pilot.commit()
    pilot.play_until("over")
    back_to_the_campaign(ana)
    expect(ana.get_by_role("heading", name="Boarding action", level=1)).to_be_visible()
    keeper.seat().order("finish").raise_for_status()
    back_to_the_campaign(ana)

    recap = saved(ana, "Save a recap").read_text(encoding="utf-8")
    assert "Kestrel docked with the enemy." in recap and "Red Wake" not in recap
    referee = visit(keeper.url)
    again = visit(start_server().host_link)
    tab(again, "Referee")
    again.get_by_label("Import a campaign").set_input_files(saved(referee, "Export"))
    press(again, "Referee Twin")
    assert everything(again) == everything(referee)
    press(again, "Invite")
    assert everything(visit(again.get_by_label("Link for Ana").input_value())) == everything(ana)
    press(again, "Close", "#sheet")
    again.get_by_role("button", name="Look back").last.click()
    expect(again.locator("#result")).to_have_text("Kestrel docked with its quarry.")
