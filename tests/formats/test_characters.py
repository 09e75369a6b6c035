import json

import pytest
from msgspec.structs import replace

from driftline.core.errors import MalformedError
from driftline.formats.characters import Character, read_characters
from tests.formats.files import ACTOR, PROSE, SAVED, SHEET, actor


def read(text):
    return read_characters(text, "crew.txt")


def only(text):
    roster = read(text)
    assert roster.warnings == ()
    [character] = roster.characters
    return character


def test_a_block_of_text_runs_over_several_lines():
    roster = read(PROSE)
    assert (roster.format, roster.warnings) == ("text", ())
    assert roster.characters == (
        Character(
            name="Merchant 2nd Officer Zoë Núñez",
            upp="7A2633",
            age=30,
            terms=3,
            credits=41000,
            skills={"Cutlass": 2, "Vacc Suit": 1, "Jack-o-T": 2},
            gear=("8,000/yr Retirement Pay", "Low Passage", "Low Passage"),
        ),
        Character(name="Army Major Ito", upp="838635", age=22, terms=1, dead=True),
    )


def test_dividers_are_not_needed():
    assert read(PROSE.replace("=====", "").replace("\n\n", "\n")) == read(PROSE)


@pytest.mark.parametrize(
    "text",
    [
        "Vera Facade 7A8865 Age 34 Cr130000\nVacc Suit-1, Jack-o-T-2",
        "Vera Facade, age 34, UPP 7a8865\n130000 Cr\nVacc Suit-1 Jack-o-T-2",
        "Vera Facade Cr 130000 Age: 34 7A8865 Vacc Suit–1; Jack-o-T–2",
        "Vera Facade\nAge 34\n7A8865\nCredits: 130000\nSkills: Vacc Suit-1,\nJack-o-T-2",
        "Name: Vera Facade\nUPP: 7A8865\nAGE: 34\nCash: Cr130.000\nSKILLS:\n- Vacc Suit 1\n- Jack-o-T 2",
        "Vera Facade\n---\nSTR 7 DEX 10 (+1) END 8 INT 8 EDU 6 SOC 5\n34 years old, KCr130\nVacc Suit-1, Jack-o-T-2.",
        "**Vera Facade** (7A8865), aged 34, 130,000 credits. \nSkills: Vacc Suit-1 Jack-o-T-2",
    ],
)
def test_the_parts_of_a_character_may_come_in_any_order(text):
    skills = {"Vacc Suit": 1, "Jack-o-T": 2}
    assert only(text) == Character(name="Vera Facade", upp="7A8865", age=34, credits=130000, skills=skills)


def test_each_name_above_its_upp_starts_a_new_character():
    roster = read("Ana\n777777\nPilot-1\n\nBo\nAge 22\n888888\nMedical-2")
    assert [(c.name, c.age, c.skills) for c in roster.characters] == [
        ("Ana", None, {"Pilot": 1}),
        ("Bo", 22, {"Medical": 2}),
    ]


@pytest.mark.parametrize("money", ["Cr123456", "Cr 123456", "123456 Cr", "Cash 123456", "123456 credits"])
def test_six_digits_of_money_are_not_a_upp(money):
    assert only(f"Ana 777777 Age 30\n3 terms {money}").credits == 123456


def test_a_upp_before_a_sum_is_not_the_sum():
    character = only("Ana 777777 Cr 500")
    assert (character.upp, character.credits) == ("777777", 500)


def test_the_words_beside_the_terms_are_the_career():
    assert only("Ana 777777 Age 38\nBelter (5 terms) Cr70,000").career == "Belter"


@pytest.mark.parametrize("head", ["Bo 88O888 Age 22", "Bo 88888 Age 22", "Bo Age 22", "Bo UPP 8888"])
def test_a_character_with_a_bad_upp_is_skipped_and_lends_nobody_its_skills(head):
    roster = read(f"Ana 777777 Age 30\nPilot-1\n{head}\nMedical-2\nCy 999999 Age 18")
    assert [(c.name, c.skills) for c in roster.characters] == [("Ana", {"Pilot": 1}), ("Cy", {})]
    assert [warning[:15] for warning in roster.warnings] == ["line 3: skipped", "line 4: skipped"]


def test_a_line_that_is_not_understood_is_a_warning_and_a_note():
    roster = read("Ana 777777\nPilot-1, Pilot-2\nOwes the port master")
    assert (roster.characters[0].skills, roster.characters[0].notes) == ({"Pilot": 2}, ("Owes the port master",))
    assert "line 2: the skill 'Pilot' is given twice" in roster.warnings[0]
    assert "line 3: 'Owes the port master' was not understood" in roster.warnings[1]


def test_a_twodsix_actor_gives_stats_wounds_skills_and_gear():
    items = [
        ("Untrained", "skills", {"value": -3}),
        ("Admin", "skills", {"value": -3}),
        ("Athletics", "skills", {"value": 0}),
        ("Gun Combat", "skills", {"value": 2}),
        ("Carbine", "weapon", {"quantity": 1}),
        ("Cloth", "armor", {}),
        ("Medkit", "equipment", {"quantity": 2}),
    ]
    text = json.dumps(actor(items=items, damage=(3, 0, 12), age={"value": 26}, finances={"cash": "1,500"}))
    character = only(text)
    assert character == Character(
        name="Sentry",
        upp="8B9765",
        wounds=(3, 0, 12),
        age=26,
        credits=1500,
        skills={"Athletics": 0, "Gun Combat": 2},
        gear=("Carbine", "Cloth", "Medkit ×2"),
    )
    assert character.current == "5B0"
    assert only(text.replace('"system"', '"data"')) == character


def test_an_actor_with_three_stats_at_zero_is_dead():
    assert only(json.dumps(actor(damage=(8, 11, 9)))).dead


@pytest.mark.parametrize("layout", ["[{},\n{}]", "{}\n{}"], ids=["list", "pack"])
def test_a_ship_among_the_actors_is_skipped_with_its_line(layout):
    roster = read(layout.format(json.dumps(actor()), json.dumps(actor("Tern", type="ship"))))
    assert [character.name for character in roster.characters] == ["Sentry"]
    assert roster.warnings == ("line 2: 'Tern' skipped, because its type is 'ship', not 'traveller'.",)


def test_a_spreadsheet_has_a_character_to_a_row():
    roster = read(SHEET)
    assert (roster.format, roster.warnings) == ("csv", ())
    assert roster.characters == (
        Character(
            name="Zoë Núñez",
            upp="7A2633",
            wounds=(2, 2, 0),
            age=30,
            credits=41000,
            skills={"Cutlass": 2, "Jack-o-T": 2},
            gear=("Cutlass", "Medkit"),
        ),
        Character(name="Ito", upp="838635", age=22, credits=0, dead=True),
    )


def test_a_spreadsheet_from_another_country_with_a_column_to_each_stat_reads_the_same():
    text = (
        "Our crew;;;\n;;;\n"
        "CHARACTER NAME;Str;Dex;End;Int;Edu;Soc;age;Cash (Cr);Skill 1;Skill 2;Equipment;current;Status\n"
        'Zoë Núñez;7;10;2;6;3;3;30,0;41.000,00;Cutlass 2;Jack-o-T-2;"Cutlass\nMedkit";582;Alive\n'
        ";;;;;\n"
        "Ito;8;3;8;6;3;5;22;0;;;;;DEAD\n"
    )
    assert read(text) == read(SHEET)


@pytest.mark.parametrize(
    ("old", "new", "count", "words"),
    [
        ("838635", "83863", 1, "line 3: skipped, because '83863' is not a UPP"),
        ("838635", "8.38E+07", 1, "format that column as text"),
        (",22,", ",young,", 2, "line 3: age left out"),
        ('"41,000"', "lots", 2, "line 2: credits left out"),
        ("582", "982", 2, "line 2: wounds left out"),
        ("Cutlass-2,", "Cutlass,", 2, "the skill 'Cutlass' has no level"),
        ("Gear", "Player", 2, "line 1: column 'Player' was kept in the notes"),
        (",yes", ",yes,spare", 2, "'spare' is under no heading"),
        (",yes", ",maybe", 2, "'maybe' does not say dead or alive"),
    ],
)
def test_nothing_in_a_spreadsheet_is_dropped_in_silence(old, new, count, words):
    roster = read(SHEET.replace(old, new))
    [warning] = roster.warnings
    assert len(roster.characters) == count and words in warning


def test_an_unclosed_quotation_mark_swallows_no_rows():
    roster = read('Name,UPP\n"Ana,777777\nBo,888888\n')
    assert [character.upp for character in roster.characters] == ["777777", "888888"]


@pytest.mark.parametrize("text", [PROSE, SHEET, ACTOR], ids=["text", "csv", "twodsix"])
@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved_it_reads_the_same(text, way):
    assert read(SAVED[way](text)) == read(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no characters"),
        (json.dumps(actor(type="animal")), "'animal'"),
        ('{"name": "Ana", "type": "traveller"}', "STR is missing"),
        ('{"name":\n"Ana",,}', "line 2: this is not valid JSON"),
        ("[" + json.dumps(actor()), "cut short"),
        ('{"a":' * 100_000, "nested too deep"),
        ("[[1]]", "not a Foundry actor"),
    ],
    ids=["empty", "animal", "no stats", "broken", "cut short", "deep", "foreign"],
)
def test_a_file_with_no_character_is_refused_with_the_cause(text, words):
    with pytest.raises(MalformedError, match=f"(?s)^crew.txt: .*{words}"):
        read(text)


def test_an_actor_is_read_under_a_comment_and_an_unknown_item_is_a_warning():
    items = [("Rifle", "weapon", {"quantity": 1.0}), ("Idol", "relic", {})]
    roster = read_characters("// The gate guard\n\n" + json.dumps(actor(items=items), indent=2), "pasted")
    assert [(each.name, each.gear) for each in roster.characters] == [("Sentry", ("Rifle", "Idol"))]
    assert [warning[:15] for warning in roster.warnings] == ["line 1: skipped", "line 3: 'Idol' "]


VERA = Character(name="Vera Lund", upp="7A8865", age=34, credits=9000, skills={"Pilot (small craft)": 2, "Medic": 0})
LAYOUTS = {
    "long names": "Vera Lund, Strength 7, Dexterity 10, Endurance 8, Intellect 8, Education 6, Social Standing 5\n"
    "Age 34, Cr9000\nPilot (small craft) 2, Medic 0",
    "any order": "Vera Lund\nSOC: 5  EDU: 6  INT: 8\nEND: 8  DEX: A  STR: 7\nAge: 34  Cash: 9,000\n"
    "Skills: Pilot-2 (small craft), Medic-0",
    "bold labels": "**Name:** Vera Lund\n**UPP**: 7A8865\n*Age:* 34\n__Cash:__ Cr9,000\n"
    "**Skills:** Pilot (small craft)-2, Medic-0",
    "bullets": "# Vera Lund\n\n- **Age:** 34\n- **UPP:** `7A8-865`\n- **Credits:** 9 000\n\n## Skills\n\n"
    "- Pilot (small craft): 2\n- Medic: 0",
    "a stat to a line": "Name: Vera Lund\nStrength: 7 (+0)\nDexterity: 10 (+1)\nEndurance: 8\nIntelligence: 8\n"
    "Education: 6\nSocial Standing: 5 (-1)\nAge: 34\nMoney: 9k\nSkills:\nPilot (small craft) 2\nMedic 0",
    "table with modifiers": "## Vera Lund\nAge: 34\n\n### Characteristics\n| | STR | DEX | END | INT | EDU | SOC |\n"
    "|-|:-:|---|---|---|---|---|\n| Score | 7 | 10 | 8 | 8 | 6 | 5 |\n| DM | 0 | +1 | 0 | 0 | 0 | -1 |\n\n"
    "| Skill | Level |\n|---|---|\n| Pilot (small craft) | 2 |\n| Medic | 0 |\n\nCash: Cr9,000",
    "upp and table": "Name: Vera Lund\nUPP: 7A8865\nAge: 34\n\nSTR\tDEX\tEND\tINT\tEDU\tSOC\n7\t10\t8\t8\t6\t5\n\n"
    "Skills: Pilot (small craft 2), Medic 0\nCash: Cr9,000",
    "lined up": "Vera Lund\n=========\nSTR DEX END INT EDU SOC\n 7   10  8   8   6   5\n34 years old, 9,000 credits\n"
    "Skills Pilot (small craft) 2, Medic 0",
    "labels down a table": "| Field | Value |\n|---|---|\n| Name | Vera Lund |\n| Age | 34 |\n| STR | 7 | +0 |\n"
    "| DEX | 10 | +1 |\n| END | 8 | 0 |\n| INT | 8 |\n| EDU | 6 |\n| SOC | 5 |\n| Cash | 9000 |\n"
    "| Skills | Pilot (small craft) 2, Medic 0 |",
    "labels down a column": 'Name,Vera Lund\nUPP,7A8865\nAge,34\nCash,"9,000"\nSkills,"Pilot (small craft) 2, Medic 0"',
    "labels along a line": "Name: Vera Lund | Age: 34 | UPP: 7 10 8 8 6 5 | Cash: Cr9000 | "
    "Skills: Pilot (small craft) 2; Medic 0",
    "values under labels": "Name\nVera Lund\nUPP\n7A8 865\nAge\n34\nCash\n9000\nSkills\nPilot (small craft) 2, Medic 0",
    "name under the upp": "UPP: 7A8865\nName: Vera Lund\nAge: 34\nCr9000\nPilot (small craft)-2, Medic-0",
    "rules inside": "Vera Lund (7A8-865), age 34\n\n---\n\nSkills: Medic-0, Pilot (small\ncraft)-2\n\n---\nCash: 9000",
    "two tables": "Name: Vera Lund\nAge: 34\n|STR|DEX|END|\n|7|10|8|\n\n|INT|EDU|SOC|\n|8|6|5|\nCr9000\n"
    "Pilot (small craft) 2, Medic 0",
    "six numbers": "Vera Lund\nSTR/DEX/END/INT/EDU/SOC: 7/10/8/8/6/5\nAge 34, Cr9000\nPilot (small craft) 2, Medic 0",
    "modifiers first": "Vera Lund\nSTR 0 (7) DEX +1 (10) END 0 (8) INT +0 (8) EDU 0 (6) SOC -1 (5)\nAge 34, Cr9000\n"
    "Pilot (small craft) 2, Medic 0",
    "modifiers above": "Vera Lund\n||STR|DEX|END|INT|EDU|SOC|\n|DM|0|1|0|0|0|-1|\n|Score|7|10|8|8|6|5|\n"
    "Age 34, Cr9000\nPilot (small craft) 2, Medic 0",
    "links": "# [[Vera Lund]]\nUPP:: 7A8865\nAge:: 34\nCash:: 9000\n"
    "Skills:: [Pilot](pilot.md) (small craft)\\-2<br>Medic\\-0",
    "a row of a roster": "Name\tSTR\tSTR DM\tDEX\tEND\tINT\tEDU\tSocial Standing\tAge\tCash\tSkills\n"
    "Vera Lund\t7\t0\tA (+1)\t8 [0]\t8 +0\t6\t5 (−1)\t34\t9000\tPilot (small craft) 2, Medic 0",
    "a lined-up roster": "Name        UPP      Age   Cash   Skills\n"
    "Vera Lund   7A8865   34    9000   Pilot (small craft) 2, Medic 0",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_sheet_reads_the_same_in_any_layout(layout):
    assert only(LAYOUTS[layout]) == VERA


@pytest.mark.parametrize("first", [layout for layout in LAYOUTS if "roster" not in layout])
def test_sheets_in_any_two_layouts_stay_apart(first):
    for second, text in LAYOUTS.items():
        roster = read(LAYOUTS[first] + "\n\n" + text.replace("Vera", "Bo"))
        assert (roster.characters, roster.warnings) == ((VERA, replace(VERA, name="Bo Lund")), ()), second


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n---\n"])
@pytest.mark.parametrize(
    "below", ["Female Belter, age 34\nUPP: 7a6985", "Ex-Navy 7A6985 Age 34", "Age 34\n7A6985", "Miner, age 34\n7A6985"]
)
def test_a_name_stands_above_the_words_that_describe_its_owner(below, gap):
    roster = read(gap.join(f"{name}\n{below}\nDrive 1" for name in ("Orr, Asha", "Pell, Joss")))
    assert [(c.name, c.age, c.skills) for c in roster.characters] == [
        (name, 34, {"Drive": 1}) for name in ("Orr, Asha", "Pell, Joss")
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Navy (2 terms), Merchant (3 terms)",
        "Careers: Navy (2 terms), Merchant (3 terms)",
        "Navy, 2 terms\nMerchant, 3 terms",
        "2 terms Navy, 3 terms Merchant",
        "Terms: 5\nNavy (2 terms); Merchant (3 terms)",
        "5 terms\nNavy (2 terms), Merchant (3 terms)",
    ],
)
def test_the_terms_of_several_careers_add_up(text):
    character = only(f"Ana 777777 Age 38\n{text}")
    assert (character.career, character.terms) == ("Navy, Merchant", 5)


def test_what_is_said_of_other_things_is_not_the_characters():
    notes = ("Homeworld: Tarn A788899-C", "Pension: Cr10,000", "Father's name: Bo, aged 60", "Psionic Strength 9")
    character = only("\n".join(["Ana 777777", *notes, "Skills: Athletics (strength) 1, Education 2"]))
    skills = {"Athletics (strength)": 1, "Education": 2}
    assert character == Character(name="Ana", upp="777777", skills=skills, notes=notes)


def test_brackets_that_hold_no_speciality_lose_nothing():
    assert read("Ana 777777\nHigh passage (x2)").characters[0].notes == ("High passage (x2)",)


def test_a_list_of_upps_is_as_many_characters():
    assert [character.upp for character in read("777777\n777777\n7 8 9 10 5 6").characters] == [
        *["777777"] * 2,
        "789A56",
    ]


def test_a_missing_characteristic_is_named():
    with pytest.raises(MalformedError, match="EDU is missing"):
        read("Ana\nSTR 7 DEX 7 END 7 INT 7 SOC 7")


def test_the_untrained_skill_in_any_language_gives_jack_of_all_trades():
    sheet = actor(items=[("Ungeübt", "skills", {"value": 0})])
    sheet["items"][0]["flags"] = {"twodsix": {"untrainedSkill": True}}
    assert only(json.dumps(sheet)).skills == {"Jack-of-all-Trades": 3}


def test_an_actors_cash_is_its_number_and_its_gear_has_a_place():
    items = [("Avian", "species", {}), ("Rifle", "weapon", {"equipped": "ship"}), ("Dagger", "weapon", {})]
    character = only(json.dumps(actor(items=items, finances={"cash": "12,500 kCr"}, financeValues={"cash": 12500})))
    assert (character.credits, character.gear, character.stowed) == (12500, ("Rifle", "Dagger"), {"Rifle": "ship"})


def test_lost_stamina_and_lifeblood_are_not_dropped_in_silence():
    roster = read(json.dumps(actor(pools=(4, 2))))
    assert roster.characters[0].notes == ("Has lost 4 stamina.", "Has lost 2 lifeblood.")
    assert len(roster.warnings) == 2


def test_an_mgt2e_actor_lists_its_skills_by_id():
    guns = {"value": 0, "trained": True, "specialities": {"slug": {"value": "2"}, "energy": {"value": 0}}}
    system = {
        "characteristics": {stat: {"value": 8} for stat in ("STR", "DEX", "END", "INT", "EDU", "SOC")},
        "damage": {"END": {"value": 3}},
        "skills": {"guncombat": guns, "admin": {"value": 0, "trained": False}},
        "sophont": {"age": "30"},
        "finance": {"cash": "4000"},
    }
    skills = {"Gun Combat": 0, "Gun Combat (slug)": 2}
    assert only(json.dumps({"name": "Ana", "type": "npc", "system": system})) == Character(
        name="Ana", upp="888888", wounds=(0, 0, 3), age=30, credits=4000, skills=skills
    )


def test_a_spreadsheet_s_cell_has_no_markup():
    roster = read("Name,UPP\nAsh <i>,7A8865\n*Bo*,867555\n")
    assert [one.name for one in roster.characters] == ["Ash <i>", "*Bo*"]


@pytest.mark.parametrize(
    "text",
    ["Ana\nSTR 5/7 DEX 8/8 END 9 (4) INT 7 EDU 7 SOC 7", "Name,STR,DEX,END,INT,EDU,SOC\nAna,5/7,8/8,4 (9),7,7,7"],
)
def test_of_two_figures_the_greater_is_the_characteristic(text):
    roster = read(text)
    assert roster.characters == (Character(name="Ana", upp="789777"),)
    assert [warning[8:14] for warning in roster.warnings] == ["STR is", "END is"]


def test_a_row_of_current_scores_gives_wounds_and_no_second_character():
    character = only("Ana\n,STR,DEX,END,INT,EDU,SOC\nCurrent,3,10,4,7,7,7\nMax,7,10,9,7,7,7")
    assert (character.name, character.upp, character.wounds) == ("Ana", "7A9777", (4, 0, 5))


def test_a_column_for_each_character_is_named_as_the_cause():
    rows = "".join(f"\n{stat},7,9" for stat in ("STR", "DEX", "END", "INT", "EDU", "SOC"))
    assert "give each character a row" in read(f"Name,Ana,Bo{rows}").warnings[0]


@pytest.mark.parametrize(
    "line",
    [
        "Owes Cr40,000 to a bank",
        "Cr4,000 pension",
        "Rifle (Cr3,500), Cloth (Cr250)",
        "History: A farm girl.\nShe won Cr500 at cards when aged 22.",
        "## History\nShe won Cr500 at cards when aged 22.",
    ],
)
def test_a_debt_a_price_or_a_story_is_not_the_characters_cash_or_age(line):
    [character] = read(f"Ana 777777\n{line}\nAge: 34\nCr200").characters
    assert (character.age, character.credits) == (34, 200)
    assert "Cr" in character.notes[-1]


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        ("\nSkills: Pilot +2, Stealth -3", {"Pilot": 2}),
        ("\n| Skill | Level |\n|-|-|\n| Admin | -3 |\n| Pilot | 2 |", {"Pilot": 2}),
        ("\nSkills: Pilot -2, Stealth -3", {"Pilot": 2, "Stealth": 3}),
        ("\nPilot-2, Autopistol 3D-3", {"Pilot": 2}),
        ("\nPilot-2\n(was 8)", {"Pilot": 2}),
        ("\t34\tNavy\tPilot-2", {"Pilot": 2}),
        ("\n| Skill | Kind | Level |\n|-|-|-|\n| Pilot | | 2 |", {"Pilot": 2}),
        ("\nAthletics (Strength 1, Endurance 2)", {"Athletics (Strength)": 1, "Athletics (Endurance)": 2}),
    ],
)
def test_only_a_skill_that_is_trained_is_read_as_one(text, skills):
    assert [character.skills for character in read(f"Ana 777777{text}").characters] == [skills]


def test_the_lost_hits_of_an_mgt2e_npc_are_not_dropped_in_silence():
    roster = read(json.dumps(actor(hits={"value": 15, "max": 24, "damage": 9})))
    assert (roster.characters[0].notes, len(roster.warnings)) == (("Has lost 9 hits.",), 1)
    assert only(json.dumps(actor(damage=(0, 0, 9), hits={"damage": 9}))).wounds == (0, 0, 9)


def test_mustering_out_gives_cash_and_gear():
    character = only("Ana 777777\nMustering out: Cr10,000, Low Passage")
    assert (character.credits, character.gear) == (10000, ("Low Passage",))


def test_a_gap_in_the_current_scores_moves_no_wound_to_its_neighbour():
    roster = read("Ana\n,STR,DEX,END,INT,EDU,SOC\nMax,7,10,9,7,7,7\nCurrent,3,,4,,,")
    assert roster.characters[0].wounds == (0, 0, 0) and "wounds left out" in roster.warnings[0]


def test_an_actors_text_has_no_control_characters():
    assert only(json.dumps(actor("An\x1ba\x00\u202e"))).name.isprintable()
