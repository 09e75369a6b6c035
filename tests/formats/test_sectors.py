import pytest

from driftline.core.errors import MalformedError
from driftline.core.text import LARGEST_FILE
from driftline.formats.reading import MOST_LINES, MOST_WARNINGS
from driftline.formats.sectors import read_sector
from driftline.voyage.worlds import World
from tests.formats.files import COLUMN, LEGACY, SAVED, TAB


def read(text):
    return read_sector(text, "sector.txt")


def only(line):
    [world] = read(line).worlds
    return world


def test_t5_tab_goes_by_heading_and_counts_empty_fields():
    sector = read(TAB)
    assert (sector.format, sector.warnings) == ("t5-tab", ())
    assert sector.worlds[0] == World(
        hex="0101", name="Amber Gate", uwp="B562732-B", starport="B", size=5, atmosphere=6, hydrographics=2,
        population=7, government=3, law_level=2, tech_level=11, population_multiplier=1, belts=1, gas_giants=0,
        bases="NS", remarks=("Ri", "(Old Kin)", "O:0202"), zone="amber", allegiance="ImDd", stars="G1 V",
        importance="-1", economics="A6D-1", culture="3A17", nobility="Bc", sector="Test",
    )  # fmt: skip
    second = sector.worlds[1]
    assert (second.bases, second.zone, second.gas_giants, second.importance, second.economics) == (
        None, None, 3, None, None,
    )  # fmt: skip


def test_t5_columns_say_the_same_as_t5_tabs():
    assert read(COLUMN).format == "t5-column"
    assert read(COLUMN).worlds == read(TAB.replace("Test\t", "\t")).worlds


def test_extended_hex_skips_i_and_o():
    world = read(TAB).worlds[1]
    assert (world.tech_level, world.government) == (18, 23)


def test_unknown_digits_stay_unknown():
    world = read(TAB).worlds[2]
    assert (world.starport, world.size, world.atmosphere, world.tech_level) == ("X", 7, None, None)
    assert (world.belts, world.gas_giants) == (2, None)
    blank = only("Nowhere 0101 XXXXXXX-X      XXX --")
    assert (blank.starport, blank.size, blank.tech_level, blank.gas_giants) == (None, None, None, None)


def test_legacy_comments_keys_and_rulers_are_not_worlds():
    sector = read(LEGACY)
    assert (sector.format, sector.warnings) == ("legacy-sec", ())
    assert [(w.name, w.bases, w.remarks, w.zone, w.gas_giants, w.allegiance, w.stars) for w in sector.worlds] == [
        ("Amber Gate", "N", ("Ri", "{Old Ruins 101}"), "amber", 0, "Im", "G1V"),
        ("Céleste", None, ("Fl", "Ni", "O:0101"), None, 3, "Na", "M2V M3V"),
    ]


@pytest.mark.parametrize(
    ("lead", "name"),
    [("Longwindedname0304", "Longwindedname"), ("    0304", ""), ("1138 0304", "1138"), ("11380304", "1138")],
)
def test_a_legacy_name_may_touch_its_hex_be_missing_or_be_four_digits(lead, name):
    world = only(f"{lead} B562732-B    Ri    110 Im")
    assert (world.name, world.hex) == (name, "0304")


def test_a_file_that_puts_hexes_first_keeps_digits_in_its_names():
    worlds = read("0101 Amber B562732-B  Ri 110 Im\n0204 Survey 0999 X762000-0  Ba 002 Na").worlds
    assert [(world.hex, world.name) for world in worlds] == [("0101", "Amber"), ("0204", "Survey 0999")]


@pytest.mark.parametrize(
    ("tail", "expected"),
    [
        ("N Ri   A112Im G1 V", ("N", ("Ri",), "amber", 2, "Im", "G1 V")),
        ("  Ri   R112 Im", (None, ("Ri",), "red", 2, "Im", None)),
        ("A            112Im", ("A", (), None, 2, "Im", None)),
        ("           A 112 A0 K1 V", (None, (), "amber", 2, "A0", "K1 V")),
        ("  Ag, Ni, Ri  112 K7 V", (None, ("Ag", "Ni", "Ri"), None, 2, None, "K7 V")),
        ("NS Ri  112 Im", ("NS", ("Ri",), None, 2, "Im", None)),
    ],
)
def test_legacy_fields_have_no_fixed_widths(tail, expected):
    w = only(f"Amber 0101 B562732–B {tail}")
    assert (w.uwp, w.bases, w.remarks, w.zone, w.gas_giants, w.allegiance, w.stars) == ("B562732-B", *expected)


@pytest.mark.parametrize("text", [TAB, COLUMN, LEGACY], ids=["tab", "column", "legacy"])
@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved_it_reads_the_same(text, way):
    assert read(SAVED[way](text)) == read(text)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\t", ";"),
        lambda text: text.replace("\t", ",").replace("Fl Ni", '"Fl, Ni"') + ",,,,\n",
        lambda text: "My campaign\t\t\nsep=;\n" + text,
        lambda text: text.replace("Hex\tName\tUWP", "HEX\t name \tuwp").replace("B562732-B", "b562732-b"),
        lambda text: text.replace("\t0101\t", '\t="0101"\t'),
        lambda text: text.replace("Amber Gate", '"Amber\nGate"').replace("\t110\t", "\t110.0\t"),
        lambda text: "\n".join("\t".join(reversed(line.split("\t"))) for line in text.splitlines()),
    ],
    ids=["semicolons", "commas", "title", "letter case", "guarded digits", "two-line cell", "columns reversed"],
)
def test_a_spreadsheet_changes_nothing(change):
    assert read(change(TAB)) == read(TAB)


def test_stray_quotation_marks_swallow_no_world():
    sector = read(TAB.replace("Amber Gate", '"Amber').replace("Céleste", 'Céleste"'))
    assert [world.hex for world in sector.worlds] == ["0101", "0202", "0204"]


def test_leading_zeros_that_a_spreadsheet_dropped_are_put_back_with_a_warning():
    sector = read(TAB.replace("\t0202\t", "\t202\t").replace("\t003\t", "\t3\t"))
    assert sector.worlds == read(TAB).worlds
    assert [warning[:38] for warning in sector.warnings] == ["line 5: hexes or PBGs have lost their "]


def test_a_name_that_outgrows_its_column_does_not_shift_the_rest():
    world = read(COLUMN.replace("Amber Gate  ", "Amber Gate of the Dawn")).worlds[0]
    assert (world.name, world.uwp, world.gas_giants, world.zone) == ("Amber Gate of the Dawn", "B562732-B", 0, "amber")


def test_rows_pasted_without_their_header_still_load():
    assert read("\n".join(TAB.splitlines()[3:])).worlds == read(TAB).worlds
    assert read("\n".join(COLUMN.splitlines()[2:4])).worlds == read(COLUMN).worlds[:2]


@pytest.mark.parametrize(("text", "line"), [(TAB, 4), (COLUMN, 3), (LEGACY, 6)], ids=["tab", "column", "legacy"])
def test_a_bad_line_is_a_numbered_warning_and_the_rest_loads(text, line):
    sector = read(text.replace("B562732-B", "B56273-B "))
    assert sector.worlds == read(text).worlds[1:]
    [warning] = sector.warnings
    assert warning.startswith(f"line {line}: skipped") and "B56273-B" in warning


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("B562732-B", "B5627O2-B", "no I or O"),
        ("B562732-B", "BS62732-B", "read as size 0"),
        ("\t110\t", "\tmany\t", "'many' is not a PBG"),
        ("\tA\t110", "\tQ\t110", "'Q' is not a travel zone"),
        ("\t0202\t", "\t0101\t", "also on line 4"),
        ("\tRU", "\tPatron", "column 'Patron'"),
        ("\t-780", "\t-780\tspare", "18 cells under 17 headings"),
        ("\tR\t?2?\t--\t\t\t\t\t\t\t", "", "ends before its PBG"),
    ],
)
def test_nothing_is_dropped_or_guessed_in_silence(old, new, words):
    sector = read(TAB.replace(old, new))
    assert len(sector.worlds) == 3
    [warning] = sector.warnings
    assert words in warning


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "no worlds"),
        (b"Dear diary", "line 1"),
        (b"PK\x03\x04\x00\x00\x08" + b"\xff" * 40, "not a text file"),
        (b"x" * (LARGEST_FILE + 1), "limit of 20 MB"),
        (b"\n" * (MOST_LINES + 1), "limit of 500,000 lines"),
    ],
    ids=["empty", "prose", "binary", "too large", "too many lines"],
)
def test_a_file_with_nothing_to_read_is_refused_by_name(data, words):
    with pytest.raises(MalformedError, match=f"(?s)^sector.txt: .*{words}"):
        read(data)


def test_warnings_past_the_limit_are_counted():
    sector = read(LEGACY + "x" * 5000 + "\n" + "junk\n" * (MOST_WARNINGS + 4))
    assert "line 8: skipped, because it is longer" in sector.warnings[0]
    assert sector.warnings[MOST_WARNINGS:] == ("and 5 more warnings",)


def test_a_sector_is_one_in_any_letter_case_and_a_hex_may_have_a_thousands_mark():
    read = read_sector("Sector;Hex;UWP\nSpin;1,537;B562732-B\nSPIN;1.538;B562732-B", "pasted")
    assert [(world.sector, world.hex) for world in read.worlds] == [("Spin", "1537"), ("Spin", "1538")]


@pytest.mark.parametrize(
    ("written", "uwp", "tech_level"),
    [
        ("B-562732-9", "B562732-9", 9),
        ("B562732-12", "B562732-C", 12),
        ("B–562732–08", "B562732-8", 8),
        ("B562732--", "B562732-?", None),
        ("B562732- ", "B562732-?", None),
    ],
)
@pytest.mark.parametrize("text", ["Amber 0101 {}  N Ri  110 Im", "Hex,UWP,Bases,PBG\n0101,{},N,110"])
def test_a_uwp_may_be_spelt_in_other_ways(text, written, uwp, tech_level):
    world = only(text.format(written))
    assert (world.uwp, world.tech_level, world.bases, world.gas_giants) == (uwp, tech_level, "N", 0)


@pytest.mark.parametrize(
    ("tail", "expected"),
    [
        ("604  N  Im  G2 V", ("N", "Im", "G2 V")),
        ("604  NS ImDd", ("NS", "ImDd", None)),
        ("604     Im  G2 V", (None, "Im", "G2 V")),
        ("604  CS  G2 V", (None, "CS", "G2 V")),
    ],
)
def test_the_base_may_follow_the_pbg(tail, expected):
    world = only(f"0101 Amber B562732-B  Ri     {tail}")
    assert (world.bases, world.allegiance, world.stars) == expected


def test_with_no_pbgs_a_g_flags_a_gas_giant():
    tails = ["      SG  Ag", " N Fl Ni   A G", "    De Lo    R", " A                  G", "                 A"]
    worlds = read("\n".join(f"Amber 010{row} B562732-B{tail}" for row, tail in enumerate(tails))).worlds
    assert [(w.bases, w.remarks, w.zone, w.gas_giants) for w in worlds] == [
        ("S", ("Ag",), None, 1),
        ("N", ("Fl", "Ni"), "amber", 1),
        (None, ("De", "Lo"), "red", 0),
        ("A", (), None, 1),
        (None, (), "amber", 0),
    ]
    assert only("Amber 0101 B562732-B N Ri").gas_giants is None
    table = read("Hex,UWP,Gas Giant\n0101,B562732-B,G\n0102,B562732-B,\n0103,B562732-B,3")
    assert [world.gas_giants for world in table.worlds] == [1, 0, 3]


@pytest.mark.parametrize(
    ("written", "name"), [("Amber.....", "Amber"), ("Amber Ga+", "Amber Ga"), (".", ""), ("0304", ""), ("H.Q.", "H.Q.")]
)
def test_padding_or_the_hex_is_no_part_of_a_name(written, name):
    assert only(f"{written} 0304 B562732-B  Ri  110 Im").name == name


def test_government_x_is_a_real_code_among_known_digits():
    assert [only(f"Amber 0101 {uwp}").government for uwp in ("B5627X2-B", "X562XXX-X")] == [31, None]


def test_a_list_of_subsectors_needs_no_warning():
    assert read("Subsectors:\nA: Lark   B: Wren Deep\n C. District 9\nSubsector D - Tern\n" + LEGACY) == read(LEGACY)


HEADED = "| **Hex** | Name | UWP | Bases | Remarks | Zone | PBG | Allegiance |\n|-|-|-|-|-|-|-|-|\n"


@pytest.mark.parametrize(
    "text",
    [
        HEADED + "| **0101** | **Old Tern** | `B562732-B` | N | *Ri* Cp | __A__ | 113 | Im |",
        HEADED + "| 0101 | [Old Tern](tern_(world).md) | B562732\\-B | N | Ri<br>Cp | A | 113 | Im |",
        HEADED + "| 0101 | ***[[Worlds/Tern\\|Old Tern]]*** | B562732-B | N | Ri Cp | A | 113 | <b>Im</b> |",
        "- **Old Tern** 0101 B562732-B N Ri Cp A 113 Im",
        "> 0101: Old Tern - B562732-B N Ri Cp A 113 Im",
        "0101\tOld Tern\tB562732-B\tN\tRi Cp\tA\t113\tIm",
        "Old Tern\t0101\tB562732-B\tN\tRi\tCp\tA\t113\tIm",
        '0101,Old Tern,B562732-B,N,"Ri, Cp",A,113,Im',
        "| Old Tern | 0101 | B562732-B | N | Ri Cp | A | 113 | Im |",
        "Name,Hex,UWP,Bases,Trade Codes,Travel Code,PBG,A\nOld Tern,0101,B562732-B,Naval base,Ri Cp,Amber zone,113,Im",
    ],
)
def test_markup_and_the_marks_between_cells_are_no_part_of_a_world(text):
    assert (read(text).worlds, read(text).warnings) == ((only("Old Tern 0101 B562732-B N Ri Cp A 113 Im"),), ())


def test_a_lone_star_and_a_spreadsheets_stars_are_the_users_own():
    assert only("New_Tern_2* 0101 B562732-B * Ri 113 Im").name == "New_Tern_2*"
    assert only("Hex,Name,UWP\n0101,*Tern*,B562732-B").name == "*Tern*"


def test_with_no_header_an_empty_cell_tells_a_base_from_a_zone():
    worlds = read("0101,Tern,B562732-B,A,,,113\n0102,Wren,B562732-B,,,A,113").worlds
    assert [(world.bases, world.zone) for world in worlds] == [("A", None), (None, "amber")]


@pytest.mark.parametrize(
    ("written", "bases", "warned"),
    [("Naval/Scout", "NS", 0), ("None", None, 0), ("n/a", None, 0), ("km", "KM", 0), ("Scout and Research", "S", 1)],
)
def test_a_word_among_the_bases_is_not_a_base_for_each_letter(written, bases, warned):
    sector = read(f"Hex,UWP,Bases\n0101,B562732-B,{written}")
    assert (sector.worlds[0].bases, len(sector.warnings)) == (bases, warned)


@pytest.mark.parametrize(
    ("columns", "bases", "warned"),
    [("{ 1 } (A46+2) [1716] B S - 113   ", "S", 0), ("{ 1 } - - B S - 113 8 ", "S", 0), ("   S   113 8 ", None, 1)],
)
def test_t5_columns_with_no_ruler_may_have_blanks(columns, bases, warned):
    sector = read(f"0101 Tern B562732-B Ri {columns} ImDd G2 V")
    [world] = sector.worlds
    assert (world.bases, world.allegiance, world.stars, len(sector.warnings)) == (bases, "ImDd", "G2 V", warned)
