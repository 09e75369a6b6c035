"""A fight in each system, from adding the people to healing them. Typed dice decide all that is checked."""

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name).click()


def fill(form, **values):
    for name, value in values.items():
        field = form.locator(f"[name='{name}'], [name='{name}[]']").first
        (field.select_option if name in ("seat", "weapons", "armor") else field.fill)(str(value))


def throw(page, purpose, *faces):
    expect(page.locator("#decide .lead")).to_contain_text(purpose)
    for number, face in enumerate(faces, 1):
        page.get_by_label(f"Die {number}", exact=True).fill(str(face))
    press(page, "Use these")


def use_real_dice(page):
    press(page, "Real dice")
    expect(page.get_by_role("button", name="Real dice")).to_have_attribute("aria-pressed", "true")


def card(page, name):
    return page.locator(".roster .person", has_text=name)


def open_setup(server, visit):
    page = visit(server.host_link)
    page.get_by_role("tab", name="Referee").click()
    page.get_by_role("link", name="Start a fight").click()
    return page, page.locator("#recruits form")


def take_seats(referee, visit, player):
    """The referee sits down, and the player opens their link on a phone."""
    press(referee, "Set the scene")
    link = referee.get_by_label(f"Link for {player}").input_value()
    press(referee, "Take the referee's seat")
    return visit(link, phone=True)


def test_a_micro_fight(server, visit, accessible):
    referee, rows = open_setup(server, visit)
    fill(rows.first, name="Ana <b>", seat="player", worlds=3)
    fill(rows.last, count=2)
    accessible(referee)
    ana = take_seats(referee, visit, "Ana <b>")
    use_real_dice(ana)
    press(referee, "Begin the fight")
    throw(ana, "Initiative", 6)

    expect(ana.locator("#forecast")).to_contain_text("to hit, on 2+ at 20 m")
    ana.get_by_label("Weapon").select_option("bare-hands")
    expect(ana.locator("#forecast")).to_contain_text("out of range")
    ana.get_by_label("Weapon").select_option("carbine")
    expect(ana.locator("#forecast")).to_contain_text("3D carbine; critical 72%")
    expect(card(referee, "Ana <b>")).to_contain_text("Now")
    accessible(ana)
    press(ana, "Attack Thug 1")
    throw(ana, "To hit", 3, 3)
    throw(ana, "Damage on Thug 1", 2, 2, 2)
    expect(card(referee, "Thug 1")).to_contain_text("−7/5")
    expect(referee.locator("#log")).to_contain_text("a critical hit for 12")

    ana.reload()
    press(ana, "Attack Thug 2")
    throw(ana, "To hit", 1, 2)
    throw(ana, "Damage on Thug 2", 6, 6, 3)
    expect(referee.get_by_role("heading", name="Crew wins")).to_be_visible()
    expect(card(referee, "Thug 2")).to_contain_text("Destroyed")
    expect(card(referee, "Thug 1")).to_contain_text("Dies in")
    accessible(referee)

    press(ana, "First aid for Thug 1")
    throw(ana, "First aid", 2, 3)
    expect(card(referee, "Thug 1")).to_contain_text("Stable")
    referee.get_by_label("Care for Thug 1").select_option("13")
    expect(referee.locator("#log")).to_contain_text("Thug 1 is in care at TL 13")
    press(referee, "Wait")
    expect(card(ana, "Thug 1")).to_contain_text("5/5")


def test_a_classic_fight(server, visit, accessible):
    referee, rows = open_setup(server, visit)
    referee.get_by_role("radio", name="Classic").check()
    fill(rows.last, name="Bo", count=1, seat="player", current="677", armor="cloth")
    bo = take_seats(referee, visit, "Bo")
    use_real_dice(referee)
    press(referee, "Begin the fight")
    press(referee, "Attack Bo")
    referee.get_by_label("Modifier to hit").fill("-2")
    press(referee, "Throw")
    throw(referee, "To hit", 5, 3)
    throw(referee, "Damage on Bo", 5, 2, 1)
    expect(card(bo, "Bo")).to_contain_text("Hit, to land")
    press(bo, "End turn")

    for die, stat in (5, "dex"), (2, "dex"), (1, "str"):
        expect(bo.locator(".to-place")).to_contain_text(f"Place the {die}")
        bo.locator(f"#place-{stat}").click()
    expect(bo.locator(".to-place")).to_contain_text("677 becomes 507")
    expect(card(referee, "Bo").locator(".vitals b")).to_have_text(["6", "7", "7"])
    accessible(bo)
    press(bo, "Take the wound")
    expect(card(referee, "Bo")).to_contain_text("Out of action")
    accessible(referee)

    press(referee, "Until Bo wakes")
    expect(card(bo, "Bo")).to_contain_text("Checks use 637")
    press(referee, "Medic")
    press(referee, "Until Bo recovers fully: 30 min")
    expect(card(bo, "Bo").locator(".vitals b")).to_have_text(["7", "7", "7"])


def test_five_thugs_join_in_one_step_and_fight_by_themselves(server, visit, accessible):
    guard = {"name": "Guard", "side": "Port", "combat": 0, "weapons": ["bare hands"]}
    page = visit(server.new_game("/api/fights", people=[guard], seed=1)["referee"].url)
    page.get_by_role("button", name="Add", exact=True).click()
    accessible(page)
    press(page, "Add them")
    expect(page.locator(".roster .who b")).to_have_text(["Guard", *(f"Thug {number}" for number in range(1, 6))])
    press(page, "Begin the fight")
    expect(page.locator("#fight-clock")).to_contain_text("Round 1")
    accessible(page)
    press(page, "Play it out")
    expect(page.get_by_role("heading", name="Opposition wins")).to_be_visible()


def test_one_scene_is_set_a_late_player_joins_and_a_deadly_wait_is_warned_of(server, visit):
    page, rows = open_setup(server, visit)
    fill(rows.first, name="Sam", seat="player")
    fill(rows.last, name="sam", seat="player", count=1)
    press(page, "Set the scene")
    link = page.get_by_label("Link for Sam", exact=True).input_value()
    assert page.get_by_label("Link for sam 2").input_value() != link
    page.keyboard.press("Escape")
    press(page, "Set the scene")
    expect(page.get_by_label("Link for Sam", exact=True)).to_have_value(link)
    press(page, "Take the referee's seat")

    press(page, "Invite")
    page.get_by_label("Player's name").fill("Cy")
    page.get_by_label("Who they play").select_option(label="Sam")
    press(page, "Make the link")
    expect(visit(page.get_by_label("Link for Cy").input_value()).locator("#fight-clock")).to_contain_text("you are Cy")
    press(page, "Done")

    press(page, "Hazard")
    page.locator("#hazard select").select_option("suffocation")
    page.locator("#hazard").get_by_label("Sam", exact=True).check()
    press(page, "Inflict it")
    page.get_by_role("button", name="Wait", exact=True).click()
    expect(page.locator("#confirm")).to_contain_text("Sam may die in that time")


def test_an_attack_sent_twice_lands_once(server):
    people = [{"name": "Ana", "side": "Crew", "seat": "referee", "combat": 20}, {"name": "Ox", "survival": 999}]
    seat = server.new_game("/api/fights", people=people, metres=1)["referee"]
    seat.order()
    prompt, attack = seat.prompt()["id"], {"kind": "attack", "target": "Ox"}
    receipt, view = seat.order(attack, prompt).json(), seat.view()
    assert view["scene"]["people"]["p2"]["body"]["points"] < 999
    assert (seat.order(attack, prompt).json(), seat.view()) == (receipt, view)
