"""Sending a scan with the move, and talking, as people do on the page."""

from playwright.sync_api import expect

from tests.browser.helm import Helm


def duel(server):
    seats = server.new_game(scenario="duel", seats={"A": "human", "B": "human"}, seed=1, referee=True)
    for side in "AB":
        seats[side].order()
    return seats


def test_a_move_goes_with_its_scan_and_is_asked_again_only_after_news(server, visit, accessible):
    seats = duel(server)
    page = visit(seats["A"].url)
    helm = Helm(page)

    def move_and_aim():
        square = helm.squares(".spot.lit.ours")[-1]
        helm.spot(square).click()
        expect(page.locator("#ask")).to_have_text("Where will you look?")
        helm.settle()
        return square

    assert helm.asked() == "move"
    helm.press("Scan with the move")
    square = move_and_aim()
    helm.press("Back")
    assert helm.squares(".spot[data-first]") == [square]
    move_and_aim()
    helm.scan((0, 0), "3×3 boxes")
    expect(page.locator("#planned")).to_contain_text("Visual")
    seats["B"].order(), seats["B"].order()
    assert helm.asked() == "move"
    [sweep] = helm.view()["sweeps"]
    assert (helm.view()["turn"], tuple(sweep["scanner"]["at"])) == (2, square)

    page.reload()
    assert helm.asked() == "move"
    move_and_aim()
    accessible(page)
    helm.scan((5, 0), "3×3 boxes")
    seats["referee"].command({"kind": "override", "target": "B1", "key": "name", "value": "Other"})
    seats["B"].order()
    expect(page.locator("#why-asked")).to_contain_text("The referee has changed something.")
    assert helm.squares(".spot[data-chosen]") == [(5, 0)]


def test_talk_is_marked_unread_on_a_phone_and_a_half_typed_message_is_kept(server, visit, accessible):
    seats = duel(server)
    page = visit(seats["A"].url, phone=True)
    helm, message = Helm(page), page.get_by_label("Message", exact=True)
    helm.asked()
    helm.commit()
    seats["B"].command({"kind": "say", "text": "<i>Show yourself</i>"})
    expect(page.locator("#unread")).to_have_text("1")
    page.locator("[data-show-pane=log]").tap()
    expect(page.locator("#log .said")).to_contain_text("<i>Show yourself</i>")
    expect(page.locator("#unread")).to_be_empty()

    page.get_by_label("Who hears it").select_option(label="My side")
    message.fill("Keep to the")
    seats["B"].order()
    assert helm.asked() == "scan"
    page.keyboard.type(" shadow")
    page.reload()
    page.locator("[data-show-pane=log]").tap()
    expect(message).to_have_value("Keep to the shadow")
    message.press("Enter")
    page.keyboard.press("Enter")
    expect(message).to_have_value("")
    expect(page.locator("#log .aside")).to_contain_text(["Keep to the shadow"])
    accessible(page)
    assert "shadow</bdi>" not in seats["B"].request("GET", "page").text
