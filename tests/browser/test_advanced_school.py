"""The advanced school in Chromium, by the controls that its lessons name."""

import re

from playwright.sync_api import expect

from tests.browser.helm import Helm


def test_the_advanced_school_is_finished_by_doing_what_each_lesson_says(server, visit, accessible):
    page = visit(server.new_game(scenario="advanced-school", seats={"A": "human"}, seed=1)["A"].url)
    helm = Helm(page)

    def fly(*squares):
        for square in squares:
            assert helm.asked() == "move"
            helm.choose(square)

    def passed(title):
        expect(page.locator("#news")).to_contain_text(f"You pass the {title} lesson")

    fly((3, -20))
    expect(page.locator("#setback")).to_contain_text("You were found. That move ended in sunlight.")
    expect(page.locator("#news")).to_contain_text("with signal +2")
    accessible(page)
    fly((1, -20), (0, -15), (0, -10))
    passed("Shadow")

    fly((8, 20), (9, 17), (10, 14))
    passed("Glare")

    fly((0, -23))
    helm.press("Power off")
    fly((0, -19), (0, -15), (0, -11))
    passed("Running silent")

    fly((10, -18))
    helm.scan((0, -15), sensor="Radar")
    fly((10, -16))
    passed("Radar's price")

    fly((-11, 18), (-9, 16), (-7, 16))
    passed("Aft centerline")

    fly((-12, 8))
    helm.press(re.compile("^Home on"))
    helm.commit()
    helm.answer(lambda: helm.press("Hold fire"))
    fly((-12, 8))
    helm.commit()
    helm.press(re.compile("laser"))
    helm.commit()
    passed("Missiles")

    helm.press("Face east")
    fly((0, 5), (0, 5), (0, 5))
    passed("Floaters")

    fly((0, 1))
    helm.press(re.compile("^Drag 2"))
    helm.commit()
    fly((0, 0))
    helm.commit()
    fly((0, 0))
    passed("Aerobraking")

    page.locator("[data-open=standing]").click()
    helm.press("Thrust", within="#standing [aria-label='Repair first']")
    page.keyboard.press("Escape")
    fly((-12, -14), (-12, -13), (-12, -13))
    expect(page.locator("#result")).to_have_text("Every lesson passed, 9 of 9 at par or better.")


def test_flight_school_is_begun_at_its_last_lesson_and_its_end_leads_to_the_advanced_school(server, visit):
    page = visit(server.host_link)
    page.get_by_text("Flight school").first.wait_for()
    page.goto(server.new_game(scenario="flight-school", seats={"A": "human"}, diceless=True)["A"].url)
    helm = Helm(page)
    helm.asked()
    helm.press("Lessons")
    helm.answer(lambda: helm.press(re.compile("Fire"), within="#syllabus"))
    helm.choose((5, -16))
    helm.scan((10, -15))
    helm.play_until("over")
    expect(page.locator("#ask")).to_have_text("School is out")
    page.get_by_role("link", name="Advanced school").click()
    expect(page.locator("#setup [name=scenario]")).to_have_value("advanced-school")
