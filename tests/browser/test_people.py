from playwright.sync_api import expect


def ask(page, question, button, **values):
    form = page.locator(f"#{question}-form")
    for name, value in values.items():
        form.locator(f"[name={name}]").fill(value)
    form.get_by_role("button", name=button).click()
    return page.locator(f"#{question}-answer")


def tab(page, name):
    page.get_by_role("tab", name=name).click()


def test_each_tab_answers_with_odds_first_and_takes_real_dice(server, visit, accessible):
    page = visit(f"{server.url}/people")
    page.get_by_label("Goal 1", exact=True).fill("Find <the> Ancients")
    page.get_by_label("Goal 1 is achieved").check()
    page.reload()
    expect(page.locator("#character-answer")).to_contain_text("Find <the> Ancients")
    accessible(page)

    tab(page, "Tasks")
    expect(page.locator("#task-answer")).to_contain_text("83% to succeed")
    expect(ask(page, "task", "Roll", every="1 minute", dice="1 1 4 4")).to_contain_text("after 2 minutes")
    page.get_by_label("Trait", exact=True).fill("")
    expect(page.locator("#task-answer")).to_contain_text("Trait: ")

    tab(page, "Attacks")
    expect(page.locator("#attack-answer .histogram")).to_be_visible()
    accessible(page)
    expect(ask(page, "attack", "Roll", dice="54 111")).to_contain_text("A critical hit for 6: 1 of 7 left")
    page.get_by_label("Target's armour").select_option("battle-dress")
    expect(page.locator("#attack-answer")).to_contain_text("This cannot hurt them")

    tab(page, "Hazards")
    for hazard, damage in ("fall", 6), ("blast", 10), ("lightning", 9), ("fallout", 1), ("forge", 9):
        page.locator("#hazard-form [name=hazard]").select_option(hazard)
        expect(page.locator("#hazard-answer")).to_contain_text(f"{damage} damage")
    page.locator("#hazard-form [name=hazard]").select_option("disease")
    expect(page.locator("#hazard-answer")).to_contain_text("17% to be infected")

    tab(page, "Healing and repair")
    expect(page.locator("#heal-answer")).to_contain_text("From -1 to 7 of 7")
    expect(ask(page, "heal", "Heal", dice="4 3")).to_contain_text("4 of 7, Fair")
    expect(ask(page, "repair", "Repair", dice="2")).to_contain_text("2 hours, for Cr250")

    tab(page, "Duels and groups")
    expect(page.locator("#duel-answer")).to_contain_text("A wins 79%")
    visit.allow("401")
    expect(ask(page, "groups", "Fight it out")).to_contain_text("Only the host")
    tab(page, "Look up")
    expect(page.locator("#date-answer")).to_contain_text("008-1105")


def test_a_later_wound_is_placed_by_clicking_and_a_wrong_stat_is_explained(server, visit, accessible):
    visit.allow("422")
    page = visit(f"{server.url}/people#classic", phone=True)
    expect(ask(page, "wound", "Roll damage", stats="8O7")).to_contain_text("not extended hex")
    answer = ask(page, "wound", "Roll damage", stats="867", current="857", dice="2 5 1")
    for die, stat in (2, "end"), (5, "str"), (1, "str"):
        expect(answer).to_contain_text(f"Place the {die}")
        page.locator(f"#place-{stat}").click()
    expect(answer).to_contain_text("857 becomes 255")
    accessible(page)
    page.get_by_role("button", name="Take the wound").click()
    expect(page.locator("#recover-answer")).to_contain_text("556 when the fight ends")
    page.get_by_label("After the fight").fill("004")
    page.locator("#recover-form [name=care]").select_option("facility")
    expect(page.locator("#recover-answer")).to_contain_text("Healed in 5D days")
