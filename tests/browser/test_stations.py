"""Two friends on phones crew one ship, and the host commands it from a desk."""

from playwright.sync_api import expect

from tests.browser.helm import Helm
from tests.intercept.scene import seen
from tests.table.test_crews import gunboats


def invite(host, title, name):
    host.locator("#station-name").fill(name)
    host.get_by_role("button", name=f"Invite: {title}").click()
    return host.get_by_label(f"Link for {title}").input_value()


def test_friends_crew_one_ship_from_their_phones(server, visit, accessible):
    scenario = gunboats(theirs=seen("gunboat", (0, 4), facing="s"))
    server.new_game(scenario="patrol.toml", text=scenario, seats={"A": "human", "B": "drifter"}, seed=1)
    host = visit(server.host_link)
    host.get_by_role("button", name="More").click()
    host.get_by_role("button", name="Links").click()
    host.get_by_role("button", name="Make a link").click()
    host.get_by_role("button", name="Stations").click()
    ana = visit(invite(host, "the pilot", "Ana"), phone=True)
    ben = visit(invite(host, "the left gunner", "Ben"), phone=True)
    host.get_by_label("Who is the right gunner").select_option(label="Ana")
    skipper, pilot, gunner = Helm(host), Helm(ana), Helm(ben)
    skipper.settle()
    accessible(host)
    host.keyboard.press("Escape")

    assert pilot.asked() == "move"
    expect(ben.locator("#ask")).to_have_text("Ana is plotting the move")
    gunner.press("Point")
    gunner.tidied()
    ben.locator("#chart .counter.theirs .hull").tap(force=True)
    for page in (ana, ben, host):
        expect(page.locator("#pointers")).to_have_text("Ben")
    accessible(ben)
    pilot.commit()

    # Each launches or not for their own mount, and the empty sensor station is the skipper's.
    for helm in (gunner, pilot):
        assert helm.asked() == "missiles"
        expect(helm.page.get_by_role("group", name="Missiles", exact=True)).to_have_count(0)
        helm.commit()
    assert skipper.asked() == "scan"
    skipper.commit()

    assert (gunner.asked(), pilot.asked()) == ("attack", "attack")
    gunner.commit()
    ben.reload()
    expect(ben.locator("#ask")).to_have_text("Ana is choosing shots")
    ben.locator(".crew-list").tap()
    accessible(ben)
    ana.close()
    skipper.press("Decide it myself")
    assert skipper.asked() == "attack"
    skipper.commit()
    expect(ben.locator("#log")).to_contain_text("fires 2 × 20 MW laser")
