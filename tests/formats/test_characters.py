import json

import pytest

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
    assert roster.warnings == ("line 2: 'Tern' skipped, because its key 'type' is 'ship', not 'traveller'.",)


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
        ('{"name": "Ana", "type": "traveller"}', "system.characteristics.strength.value"),
        ('{"name":\n"Ana",,}', "line 2: this is not valid JSON"),
        ("[" + json.dumps(actor()), "cut short"),
        ('{"a":' * 100_000, "nested too deep"),
        ("[[1]]", "not a twodsix actor"),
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
