"""The ready evening, by clicking: a referee at a desk, and two players on their phones."""

from playwright.sync_api import expect

from tests.browser.desk import back_to_the_campaign, confirm, field, press, submit, tab
from tests.browser.helm import Helm
from tests.web.live import Seat


def test_a_referee_and_two_phones_play_the_ready_evening(server, visit, accessible):
    referee = visit(server.host_link)
    tab(referee, "Referee")
    press(referee, "A ready evening")
    referee.get_by_label("Who is playing?").fill("Ana, Ben")
    press(referee, "Begin the evening")
    ana, ben = (visit(referee.get_by_label(f"Link for {name}").input_value(), phone=True) for name in ("Ana", "Ben"))
    press(referee, "Close", "#sheet")
    accessible(referee)

    buy_the_brandy(referee, ben)
    pass_customs(referee, ana, ben)
    next_beat(referee, "Jump to Tollgate")
    expect(ana.locator("#entries")).to_contain_text("Wren Marrable")
    assert "Lucan" not in ana.content()
    meet_the_yacht(server, referee, ana, ben)
    repel_the_boarders(referee, ana, ben)

    next_beat(referee, "Land at Tollgate")
    press(ben, "Sell orchard brandy")
    submit(ben, "Sell for Cr144,000")
    press(referee, "Close the book")
    expect(referee.locator("#adventure")).to_have_count(0)
    expect(ana.locator("#entries")).to_contain_text("One cask, this way up: the job is done")


def next_beat(referee, button):
    press(referee, "Next beat")
    press(referee, button)


def buy_the_brandy(referee, ben):
    referee.get_by_role("button", name="Put the brandy on sale").dblclick()
    expect(referee.locator("#adventure")).to_contain_text("Players buy it on their phones")
    referee.reload()
    expect(referee.locator("#beat-title")).to_have_text("A bargain")
    tab(ben, "Port")
    tab(ben, "Goods")
    press(ben, "Buy orchard brandy")
    field(ben, "Tons").fill("10")
    submit(ben, "Buy for Cr55,000")
    expect(referee.locator("#credits")).to_have_text("Cr5,000")


def pass_customs(referee, ana, ben):
    next_beat(referee, "Call for the roll")
    expect(ana.locator("#calls")).to_contain_text("Explain the humming cask")
    press(referee, "Take back “Anything to declare?” (your move)")
    expect(ana.locator("#calls")).to_have_count(0)
    press(referee, "Call for the roll")
    for page, name, faces in ((ana, "Juno Marsh", "6 5"), (ben, "Bram Okoro", "2 3")):
        press(page, "Real dice")
        page.get_by_label(f"Roll 2D for {name}").fill(faces)
        press(page, "Use these")
    press(ben, "Pay Cr500")
    expect(referee.locator("#credits")).to_have_text("Cr4,500")
    expect(referee.locator("#calls .verdict")).to_have_count(2)


def meet_the_yacht(server, referee, ana, ben):
    """Ana's character flies, and also takes the empty sensor station. Ben's has the top turret."""
    next_beat(referee, "Spring the ambush")
    pilot, gunner = Helm(ana), Helm(ben)
    assert (pilot.asked(), pilot.view()["tracks"]) == ("move", {})
    expect(ben.locator("#ask")).to_have_text("Ana is plotting the move")
    # The yacht is brought alongside and disarmed, so that it is sure to be found and can do no harm.
    x, y = pilot.ship()["course"]["at"]
    referee.wait_for_url("**/play/**")
    address, token = referee.url.split("#")
    seat = Seat(server, address.rpartition("/")[2], token, "")
    harmless = {"damage.thrust": "destroyed", "damage.power": "destroyed", "stores.ammunition": [0, 0, 0]}
    for key, value in (harmless | {"course.vector": [0, 0], "course.at": [x, y + 1]}).items():
        seat.command({"kind": "override", "target": "B1", "key": key, "value": value}).raise_for_status()
    ana.reload()
    assert pilot.asked() == "move"
    pilot.commit()
    assert pilot.asked() == "scan"
    expect(ben.locator("#ask")).to_contain_text("Ana is")
    pilot.scan((x, y + 1), "1 box", "Radar")
    assert gunner.asked() == "attack"
    gunner.commit()
    while (asked := pilot.asked()) not in ("move", "over"):
        pilot.commit()
    expect(ben.locator("#log")).to_contain_text("fires")

    # A lucky shot may have left no yacht.
    if asked != "over":
        seat.command("end").raise_for_status()
    back_to_the_campaign(referee, ana, ben)
    expect(ben.locator("#entries")).to_contain_text("Second Helping comes through")
    assert "Thole" not in ben.content()


def repel_the_boarders(referee, ana, ben):
    next_beat(referee, "Open the airlock")
    for page in (referee, ana, ben):
        expect(page.locator(".roster")).to_contain_text(["Mrs Thole"])
    press(referee, "Close the scene")
    confirm(referee)
    back_to_the_campaign(referee, ana, ben)
