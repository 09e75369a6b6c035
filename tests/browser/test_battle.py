"""The rest of Intercept in Chromium: the lessons, air, missiles, real dice and the referee's seat."""

from playwright.sync_api import expect

from driftline.intercept.rules.grid import distance
from tests.browser.helm import Helm
from tests.intercept.scene import GIANT, seen, ship


def staged(server, ours, theirs, head="", other="drifter", **options):
    """Seats for a scenario of two ships, of which the second only drifts, unless `other` plays it."""
    text = f'name = "staged"\n{head}\nsides.A.ships = [{ours}]\nsides.B.ships = [{theirs}]'
    server.as_host("POST", "/api/files?name=staged.toml", content=text).raise_for_status()
    return server.new_game(scenario="staged", seats={"A": "human", "B": other}, seed=1, **options)


def test_flight_school_is_passed_by_doing_what_each_lesson_says(server, visit, accessible):
    page = visit(server.new_game(scenario="flight-school", seats={"A": "human"}, seed=1)["A"].url)
    helm = Helm(page)
    helm.asked()
    accessible(page)

    def pupil(kind):
        lesson = page.locator(".lesson .eyebrow").text_content().split()[-1]
        if kind == "scan":
            helm.scan((10, -15))
        elif kind == "attack" or lesson in ("Drift", "Orbit", "Scan"):
            helm.commit()
        else:
            x, y = helm.ship()["course"]["at"]
            goal = {"Thrust": (x, 27), "Stop": (x, y), "Land": (0, 0), "Fire": (10, -14)}[lesson]
            squares = helm.squares(".spot:not(.danger)")
            gentle = [at for at in squares if lesson in ("Thrust", "Stop") or distance(at, (x, y)) <= 2]
            helm.choose(min(gentle, key=lambda at: (distance(at, goal), abs(at[0] - goal[0]))))

    helm.play_until("over", pupil)
    expect(page.locator("#ask")).to_have_text("You have your wings")
    assert len(helm.view()["lesson_turns"]) == 7


def test_a_gas_giant_is_skimmed_for_the_fuel_that_the_page_promised(server, visit, accessible):
    dry = ship(at=(4, 0), vector=(1, 3), more="hydrogen = 0")
    page = visit(staged(server, dry, ship(at=(-15, 25)), GIANT)["A"].url)
    helm = Helm(page)
    assert helm.asked() == "helm"
    page.get_by_role("button", name="Drag 1").click()
    helm.settle()
    expect(page.get_by_role("group", name="Damage, with no thrust")).to_be_visible()
    accessible(page)
    helm.commit()
    assert helm.asked() == "move"
    helm.spot((4, 2)).hover()
    expect(page.locator(".outlook.on")).to_contain_text("Skims 15% of hull volume")
    expect(page.locator(".outlook.on")).to_contain_text("Aerobrake damage")
    helm.choose((4, 2))
    expect(page.locator("#log")).to_contain_text("skims 15%")
    expect(page.locator("#ships")).to_contain_text("15/20%")


def test_a_regular_missile_is_steered_to_a_hit(server, visit, accessible):
    boat, target = ship("system-defence-boat", at=(0, -5)), seen("free-trader", at=(2, 5))
    page = visit(staged(server, boat, target, diceless=True)["A"].url)
    helm = Helm(page)
    for square, told in (((1, -1), "from T-1"), ((2, 5), "on T-1, and can strike this turn")):
        helm.play_until("missiles", lambda kind: helm.press("Hold fire") if kind == "attack" else helm.commit())
        helm.spot(square).click()
        helm.settle()
        expect(page.locator("#orders .notes .on")).to_contain_text(told)
        if square == (2, 5):
            accessible(page)
        helm.commit()
    helm.play_until("attack")
    expect(page.locator(".shot-option.on").filter(has_text="Regular missile")).to_contain_text(
        "from a volley in flight"
    )
    accessible(page)
    helm.commit()
    expect(page.locator("#log")).to_contain_text("fires its Regular missile at T-1: a Fair hit")


def test_real_dice_are_typed_in_and_a_six_explodes(server, visit):
    page = visit(staged(server, ship(), seen(at=(0, 3)))["A"].url)
    helm = Helm(page)
    helm.asked()
    helm.press("Standing orders", "header")
    helm.press("I roll real dice", "#standing")
    page.keyboard.press("Escape")
    helm.play_until("attack")
    page.get_by_role("button", name="Snap missile").click()
    helm.settle()
    helm.commit()
    for title, faces in (("Roll 4 dice", "1166"), ("Roll one more die", "4")):
        assert helm.asked() == "roll"
        expect(page.locator("#ask")).to_contain_text(title)
        helm.answer(lambda faces=faces: page.keyboard.type(faces + "\n"))
    expect(page.locator("#log")).to_contain_text("a Very Good hit")
    expect(page.locator("#log")).to_contain_text("counts 8")


def test_the_referee_sees_all_overrides_a_value_and_enters_the_effects_of_a_hit(server, visit, accessible):
    seats = staged(server, ship(more='name = "Kestrel"'), seen(at=(0, 9), more='name = "Hulk"'), stop_at_hit=True)
    page, player = visit(seats["referee"].url), Helm(visit(seats["A"].url))
    referee = Helm(page)
    expect(page.locator(".counter")).to_have_text(["Kestrel", "Hulk"])
    referee.press("Override", "header")
    page.get_by_role("combobox", name="Ship or table").select_option("B1")
    expect(page.get_by_label("New value")).to_have_value("D4-3-4")
    page.get_by_label("New value").fill("D6-3-2")
    accessible(page)
    referee.press("Set it", "#override")
    page.keyboard.press("Escape")
    expect(player.page.locator("#ships")).to_contain_text("Range 1")

    player.play_until("attack")
    player.commit()
    assert referee.asked() == "effects"
    page.get_by_role("combobox", name="Part").select_option("damage.thrust")
    page.get_by_role("combobox", name="Level").select_option("severe")
    referee.press("Set")
    referee.commit()
    assert referee.view()["ships"]["B1"]["damage"]["thrust"] == "severe"


def test_repeated_orders_skip_quiet_turns_and_stop_at_news(server, visit):
    page = visit(staged(server, ship(at=(0, -20), vector=(0, 1)), ship(at=(15, -15), vector=(-1, 0)))["A"].url)
    helm = Helm(page)
    helm.play_until("scan")
    helm.scan((10, -15))
    helm.asked()
    helm.answer(lambda: helm.press("Repeat until something happens"))
    helm.asked()
    # The other ship drifts into that box on turn 3.
    assert [sweep["turn"] for sweep in helm.view()["sweeps"]] == [1, 2, 3]
    assert not helm.view()["standing"]["repeat"]


def test_the_pointer_names_its_square(server, visit):
    helm = Helm(visit(staged(server, ship(), ship(at=(9, 20)))["A"].url))
    helm.asked()
    helm.spot((1, 1)).hover()
    expect(helm.page.locator("#readout")).to_have_text("D6-4-2")
