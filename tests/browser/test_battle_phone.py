"""A battle on a phone: the whole decision is in view, a finger can hit its targets, and a tap only chooses."""

import pytest
from playwright.sync_api import expect

from tests.browser.helm import Helm
from tests.browser.test_battle import staged
from tests.intercept.scene import GIANT, seen, ship

FINGER = 36
_OVERLAPS = """() => {
  const shown = (each) => getComputedStyle(each).visibility !== "hidden" && each.getBoundingClientRect().width;
  const labels = [...document.querySelectorAll("#chart :is(.caption, .box-names text), #beyond span")].filter(shown);
  return labels.flatMap((one, index) => labels.slice(0, index).filter((other) => {
    const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
    return Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 1;
  }).map((other) => [one.textContent, other.textContent]));
}"""
_SMALL = """(least) => [...document.querySelectorAll(":is(#orders, .lens, .panes) :is(button, select)")]
  .filter((each) => each.checkVisibility() && Math.min(each.offsetWidth, each.offsetHeight) < least)
  .map((each) => each.textContent)"""


def in_frame(page, thing):
    box, frame = thing.bounding_box(), page.locator("#clearing").bounding_box()
    return all(
        frame[start] - 1 <= box[start] and box[start] + box[length] <= frame[start] + frame[length] + 1
        for start, length in (("x", "width"), ("y", "height"))
    )


def shows_whole(helm, kind):
    """The prompt is of this kind, and needs no scrolling, with controls fit for a finger and a chart worth having."""
    page = helm.page
    assert helm.asked() == kind
    helm.tidied()
    assert page.evaluate("orders.scrollHeight - orders.clientHeight") <= 1, kind
    expect(page.locator(".commit .row")).to_be_in_viewport(ratio=1)
    assert page.evaluate(_SMALL, FINGER) == [], kind
    assert page.locator("#window").bounding_box()["height"] >= 300, kind
    assert page.evaluate(_OVERLAPS) == [], kind


def only_chooses(helm, target):
    prompt = helm.view()["prompt"]["id"]
    for _ in range(2):
        target.tap()
        helm.tidied()
        assert helm.view()["prompt"]["id"] == prompt


def test_a_start_a_move_and_a_scan_are_chosen_by_taps_and_sent_by_the_button(server, visit, accessible):
    page = visit(server.new_game(scenario="duel", seats={"A": "human", "B": "drifter"}, seed=5)["A"].url, phone=True)
    helm = Helm(page)
    shows_whole(helm, "place")
    assert page.locator(".spot").first.bounding_box()["width"] >= FINGER
    helm.press("Face east")
    assert not in_frame(page, helm.spot((12, 24)))
    zone = page.locator("#locator .our-zone").bounding_box()
    page.touchscreen.tap(zone["x"] + zone["width"] * 0.9, zone["y"] + zone["height"] / 2)
    helm.tidied()
    assert in_frame(page, helm.spot((12, 24)))
    only_chooses(helm, helm.spot((12, 24)))
    accessible(page)
    helm.commit()

    shows_whole(helm, "move")
    assert helm.spot((12, 22)).bounding_box()["width"] >= FINGER
    only_chooses(helm, helm.spot((12, 22)))
    expect(page.locator(".outlook.on h3")).to_have_text("Burn 2G south")
    helm.press("Pop in")
    expect(page.locator("#intent")).to_contain_text("no Visual, IR, radar")
    shows_whole(helm, "move")
    accessible(page)
    helm.press("Pop in")
    helm.commit()

    shows_whole(helm, "scan")
    assert helm.spot((0, 0)).bounding_box()["width"] >= FINGER
    only_chooses(helm, helm.spot((0, 0)))
    expect(page.locator(".outlook.on .prospects")).to_be_in_viewport(ratio=1)
    accessible(page)
    helm.commit()
    helm.play_until("scan")
    shows_whole(helm, "scan")
    only_chooses(helm, page.locator(".spot[data-chosen]"))
    page.get_by_role("button", name="Log", exact=True).tap()
    expect(page.get_by_text("Kestrel burns 2G")).to_be_in_viewport()


def test_a_fight_shows_each_weapon_that_the_button_spends(server, visit):
    damaged = seen(more='damage = { core = "light", hull = "light" }')
    seats = staged(server, damaged, seen(at=(0, 3), facing="s"), other="human")
    seats["A"].command({"kind": "standing", "ask": ["pilot", "defence", "location", "repair"], "real_dice": True})
    seats["B"].command({"kind": "standing", "real_dice": True})
    helm, met = Helm(visit(seats["A"].url, phone=True)), set()
    while not met >= {"helm", "attack", "roll", "locate", "defend", "repair"}:
        if prompt := seats["B"].view()["prompt"]:
            seats["B"].order(bold_order(prompt))
            continue
        prompt = seats["A"].prompt()
        if (kind := prompt["kind"]) not in met:
            met.add(kind)
            expect(helm.page.locator("#stage")).to_have_attribute("data-prompt", prompt["id"])
            shows_whole(helm, kind)
            if kind == "attack":
                expect(helm.page.locator("#intent")).to_contain_text("Snap missile at T-1")
                expect(helm.page.locator("#intent")).to_contain_text("spends 1 of 3")
            if kind == "locate":
                only_chooses(helm, helm.page.locator(".passes button").last)
        seats["A"].order(bold_order(prompt))


def bold_order(prompt):
    """A missile, with dice high enough to choose where it lands and too low to do much damage. Else the default."""
    dice = [5 if "attack" in prompt.get("purpose", "") else 1] * prompt.get("count", 0)
    orders = {"attack": {"attacks": prompt.get("options", [])[-1:]}, "roll": {"dice": dice}}
    return {"kind": prompt["kind"], **orders[prompt["kind"]]} if prompt["kind"] in orders else None


def test_an_aerobrake_fits(server, visit):
    dry = ship(at=(4, 0), vector=(1, 3), more="hydrogen = 0")
    helm = Helm(visit(staged(server, dry, ship(at=(-15, 25)), GIANT)["A"].url, phone=True))
    helm.asked()
    helm.page.get_by_role("button", name="Drag 1").tap()
    shows_whole(helm, "helm")
    helm.commit()
    shows_whole(helm, "move")


@pytest.mark.parametrize("phone", [True, False])
def test_a_missiles_target_is_in_frame_and_its_homing_square_sends_nothing(server, visit, phone):
    boat, target = ship("system-defence-boat", at=(0, -14)), seen("free-trader", at=(3, 14))
    page = visit(staged(server, boat, target, diceless=True)["A"].url, phone=phone, has_touch=True)
    helm = Helm(page)
    helm.asked()

    def pass_by(kind):
        helm.answer(lambda: helm.press("Hold fire")) if kind == "attack" else helm.commit()

    for launching in (True, False):
        helm.play_until("missiles", pass_by)
        if launching:
            helm.press("Home on T-1")
        helm.tidied()
        assert in_frame(page, page.locator("#track-T-1 .hull"))
        expect(page.locator("#intent")).to_contain_text("homing on T-1")
        if phone:
            shows_whole(helm, "missiles")
        if not launching:
            only_chooses(helm, page.locator(".spot[data-chosen]"))
        helm.commit()


@pytest.mark.parametrize("phone", [True, False])
def test_labels_keep_off_each_other_at_any_zoom(server, visit, phone):
    fleet = [ship(at=(x, 0), more=f'name = "The long name of ship {x}"') for x in (0, 1, 2)]
    others = ", ".join(seen(at=at) for at in ((0, 1), (1, 1), (-17, 25)))
    page = visit(staged(server, ", ".join(fleet), others)["A"].url, phone=phone)
    helm = Helm(page)
    helm.asked()
    helm.tidied()
    expect(page.locator("#beyond span")).to_have_count(1)
    expect(page.locator(".counter.ours .caption").filter(visible=True)).to_have_count(3)
    assert page.evaluate(_OVERLAPS) == []
    helm.press("Sheet", ".lens")
    helm.tidied()
    expect(page.locator(".counter .caption").filter(visible=True)).to_have_count(6)
    assert page.evaluate(_OVERLAPS) == []
