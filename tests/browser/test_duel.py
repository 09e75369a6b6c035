"""A duel in Chromium, played as people play it."""

import re

from playwright.sync_api import expect

from driftline.intercept.rules.grid import distance, minus, plus
from tests.browser.helm import Helm


def duel(server, opponent, **more):
    return server.new_game(scenario="duel", seats={"A": "human", "B": opponent}, seed=5, **more)


def hunt(helm, kind):
    """Head for the latest sign of the enemy, scan it, and fire whatever the page has ticked."""
    view = helm.view()
    signs = [track["course"]["at"] for track in view["tracks"].values()] or [c["at"] for c in view["contacts"]]
    quarry = signs[-1] if signs else (0, 0)
    safe = helm.squares(".spot.ours") if kind == "move" else []
    if safe:
        here = helm.ship()["course"]["at"]
        helm.choose(min(safe, key=lambda at: distance(plus(at, minus(at, here)), quarry) + distance(at, here)))
    elif kind == "scan":
        helm.scan(quarry, "3×3 boxes")
    else:
        helm.commit()


def test_a_duel_is_played_to_its_end_by_clicking_and_then_replayed(server, visit, accessible):
    page = visit(duel(server, "cadet")["A"].url)
    helm, checked = Helm(page), set()

    def decide(kind):
        if kind not in checked:
            checked.add(kind)
            accessible(page)
        hunt(helm, kind)

    helm.play_until("over", decide)
    assert checked >= {"place", "move", "scan"}
    expect(page.locator("#ask")).to_have_text(re.compile("Victory|Defeat|A draw"))
    expect(page.locator("#result")).to_have_text(helm.view()["result"]["reason"])
    expect(page.locator("#log")).to_contain_text(re.compile("Kestrel fires|attacks Kestrel"))

    helm.press("Replay")
    expect(page.locator(".screen h3")).to_have_text(["The truth", "What you knew", "What South knew"])
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator("#replay-when")).to_have_text("Turn 1")
    expect(page.get_by_role("region", name="What you knew")).to_contain_text("Merlin, unseen")
    accessible(page)


def test_a_newcomer_goes_from_the_lobby_to_a_hunt_with_hints(server, visit, accessible):
    page = visit(server.host_link)
    page.get_by_role("button", name="Duel", exact=True).click()
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_url("**/play/**")
    helm = Helm(page)
    helm.play_until("scan", lambda _: helm.follow_hint())
    expect(page.locator("#log")).to_contain_text("Kestrel")
    expect(page.locator(".likely")).to_have_count(0)
    helm.press("Where are they?", ".lens")
    expect(page.locator(".likely").first).to_be_visible()
    helm.press("Where are they?", ".lens")
    expect(page.locator(".likely")).to_have_count(0)
    for dialog in ("Help", "Standing orders"):
        helm.press(dialog, "header")
        accessible(page)
        page.keyboard.press("Escape")


def test_two_people_play_by_link_and_neither_sees_the_other(server, visit):
    north, south = (Helm(visit(seat.url)) for seat in duel(server, "human").values())
    north.asked()
    north.choose((5, 24))
    assert north.waiting()
    south.asked()
    south.choose((-5, -24))
    assert north.asked() == south.asked() == "move"
    expect(north.page).to_have_title(re.compile("Your move"))
    north.choose((5, 22))
    south.choose((-5, -22))
    assert north.asked() == south.asked() == "scan"
    assert "Merlin" not in north.page.content()
    assert "Kestrel" not in south.page.content()
    south.surrender()
    expect(north.page.locator("#ask")).to_have_text("Victory")
    expect(south.page.locator("#ask")).to_have_text("Defeat")
    expect(north.page.locator("#chart")).to_contain_text("Merlin, surrendered")


def test_hot_seat_empties_the_page_between_sides(server, visit):
    seats = duel(server, "human")
    page = visit(f"{seats['A'].url},{seats['B'].token}")
    helm = Helm(page)
    for side, own, other, square in (
        ("A", "Kestrel", "Merlin", (5, 24)),
        ("B", "Merlin", "Kestrel", (-5, -24)),
    ):
        page.get_by_role("button", name=re.compile(f"I am .*{side}$")).click()
        assert helm.asked() == "place"
        assert own in page.content()
        assert other not in page.content()
        helm.choose(square)
    assert helm.asked() == "move"
    helm.choose((-5, -22))
    expect(page.locator("#curtain").get_by_text("Pass the screen")).to_be_visible()
    assert "Merlin" not in page.content()


def test_a_turn_by_keyboard_alone(server, visit):
    page = visit(duel(server, "drifter")["A"].url)
    helm = Helm(page)

    def keys(*names):
        assert helm.asked()
        helm.answer(lambda: [page.keyboard.press(name) for name in names])

    keys("ArrowRight", "ArrowRight", "Enter")
    keys("ArrowDown", "ArrowDown", "Enter")
    keys("i", "3", "ArrowDown", "ArrowDown", "Enter", "Enter")
    assert helm.asked() == "move"
    view = helm.view()
    assert view["ships"]["A1"]["course"]["at"] == [2, 23]
    [sweep] = view["sweeps"]
    assert (sweep["scan"]["sensor"], sweep["scan"]["area"], sweep["scan"]["at"]) == ("ir", "box", [0, -5])


def test_pointing_shows_the_course_ahead_without_a_request_and_a_fatal_move_asks_first(server, visit):
    page = visit(duel(server, "drifter")["A"].url)
    helm = Helm(page)
    helm.asked()
    helm.choose((0, 27))
    helm.asked()
    page.context.set_offline(True)
    visit.allow("net::ERR")
    helm.spot((0, 25)).hover()
    expect(page.locator(".outlook.on h3")).to_have_text("Burn 2G south")
    expect(page.locator(".preview.on .step")).to_have_count(6)
    page.context.set_offline(False)
    helm.spot((0, 28)).click()
    expect(page.locator("#confirm")).to_contain_text("leaves the sheet")
    page.get_by_role("button", name="Cancel").click()

    before = helm.spot((0, 25)).bounding_box()
    page.mouse.move(before["x"] + 5, before["y"] + 5)
    page.mouse.down()
    page.mouse.move(before["x"] + 65, before["y"] + 45, steps=3)
    page.mouse.up()
    assert round(helm.spot((0, 25)).bounding_box()["x"] - before["x"]) == 60
    helm.press("Zoom in", ".lens")
    assert helm.spot((0, 25)).bounding_box()["width"] > before["width"]
    assert (helm.asked(), helm.view()["turn"]) == ("move", 1)
