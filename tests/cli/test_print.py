import re
from xml.etree import ElementTree

import pytest

from driftline.catalog.library import Library

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def pages(cli, tmp_path, monkeypatch):
    """The words on each page of a print command."""
    monkeypatch.chdir(tmp_path)

    def words(command):
        files = cli.json(f"print {command} -o sheet.svg")["files"]
        return [[text.text or "" for text in ElementTree.parse(file).iter(f"{SVG}text")] for file in files]

    return words


def boxes(found):
    return [word for page in found for word in page if re.fullmatch(r"[A-Z]\d+", word)]


def test_the_large_map_is_the_middle_of_the_sheet_or_all_of_it(pages):
    assert sorted(boxes(pages("map"))) == sorted(f"{letter}{row}" for letter in "ABCDEFG" for row in range(2, 11))
    assert len(set(boxes(whole := pages("map --layout whole")))) == 7 * 11
    assert len(whole) == 12


@pytest.mark.parametrize("body", ["none", *Library().rules.bodies])
def test_each_kind_of_body_has_a_one_page_sheet(pages, body):
    [page] = pages(f"map --layout page --body {body}")
    assert {"A", "G", "11"} <= set(page)
    assert page[0].lower() == body.replace("-", " ").replace("none", "empty space")


def test_a_scenario_brings_its_own_sheet_and_ships(pages):
    assert "I" in pages("map --layout page --scenario convoy")[0]
    assert {"A1", "A3 IV", "C1 Rolled"} <= set(pages("counters --scenario convoy")[0])
    assert len(pages("counters --ships 9")) == 2


def test_a_system_map_has_its_planets_and_heat(pages):
    assert {"Ember", "+4"} <= set(pages("system mertactor")[0])
    assert "Ember" not in pages("system --map outer")[0]


def test_each_built_in_card_fits_on_a_page(pages):
    # But for the frontier cruiser, whose magazines take a second.
    assert len(pages("card")) == 15 + 2
    assert len(pages("card frontier-cruiser")) == 2
    assert {"Scout", "PEN 28, DAM 28, 5G, 3 aboard", "6  Thrust"} <= set(pages("card scout")[0])


def test_a_long_card_runs_on_and_its_text_stays_text(pages, tmp_path):
    weapons = ", ".join(f'{{ mount = "top", kind = "sand", magazine = {count} }}' for count in range(60, 120))
    (tmp_path / "fort.toml").write_text(f'base = "scout"\nname = "<Fort & \\u0007>"\nweapons = [{weapons}]')
    found = pages("card fort.toml")
    assert len(found) > 2
    assert found[0][0] == "<Fort & \ufffd>"
    assert any("6  Thrust" in page for page in found)


def test_character_sheets_are_blank_or_filled(pages):
    assert pages("micro")[0][0] == pages("classic")[0][0] == "Character"
    [micro] = pages("micro --name Ash --combat 6 --starships 3 --worlds 1 --goal 'Buy a ship'")
    assert {"Ash", "Buy a ship", "10", "-19"} <= set(micro)
    assert "-20" not in micro
    [classic] = pages("classic --name Bo --upp 7a8865")
    assert {"Bo", "A", "10"} <= set(classic)
    assert "11" not in classic


def test_with_no_file_named_it_writes_a_page_for_the_browser(cli, pages, tmp_path):
    assert "driftline-counters.html" in cli.text("print counters")
    assert (tmp_path / "driftline-counters.html").read_text(encoding="utf-8").startswith("<!doctype html>")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("map --paper leter", "--paper: Unknown value 'leter'. Did you mean 'letter'?"),
        ("map --scenario duel --body large-planet", "--scenario"),
        ("map -o map.pdf", "--out"),
        ("map -o nowhere/map.html", "nowhere/map.html: cannot be written"),
        ("counters --ships 0", "--ships"),
        ("card scuot", "Did you mean 'scout'?"),
        ("system --habitable 40", "no orbit 40"),
        ("micro --name Ash", "Give Combat, Starships and Worlds"),
        ("classic --upp 8O7", "8O7"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(cli, pages, tmp_path, command, words):
    assert words in cli.refusal(f"print {command}")
    assert list(tmp_path.iterdir()) == []
