import pytest

from driftline.core.errors import MalformedError
from driftline.formats.sector_sets import read_sectors
from driftline.voyage.worlds import Starmap

WEST, EAST = "Dusk 3210 B562732-B 113\n", "Dawn 0110 A562732-B 113\n"
XML = '<?xml version="1.0"?>\n<Sector Abbreviation="{0:.2}x"><Name>{0}</Name><X>{1}</X><Y>-1</Y></Sector>'
JSON = '{{"Names": [{{"Text": "{0}"}}], "X": {1}, "Y": -1, "Routes": [{{"X": 9}}]}}'
HEADER = "# Generated\n\n# {0}\n# {1},-1\n\n# Name: {0}\n# Name: Other (zh)\n"


def read(**files):
    named = [
        (name.replace("_", "."), data if isinstance(data, bytes) else data.encode()) for name, data in files.items()
    ]
    return read_sectors(named)


def tab(sector, line):
    name, hex, uwp, _ = line.split()
    return f"Sector\tHex\tName\tUWP\n{sector}\t{hex}\t{name}\t{uwp}\n"


def placed(sector):
    return {world.name: world.sector_at for world in sector.worlds}


@pytest.mark.parametrize(
    "files",
    [
        {"a_sec": WEST, "b_sec": EAST, "b_xml": XML.format("East", -3), "a_json": JSON.format("West", -4)},
        {"east_sec": EAST, "west_sec": WEST, "m_xml": XML.format("West", -4), "n_xml": XML.format("East", -3)},
        {"a": tab("Wex", WEST), "b": tab("EAST", EAST), "n": XML.format("Eastern", -3), "m": XML.format("West", -4)},
        {"a": HEADER.format("West", -4) + WEST, "b": HEADER.format("East", -3) + EAST},
        {"pasted": HEADER.format("West", -4) + WEST + HEADER.format("East", "−3") + EAST},
        {"a": '"# -4,-1",,\n' + WEST, "b": "# -3, -1\n" + EAST},
        {
            "a": tab("West", WEST),
            "b": tab("East", EAST),
            "all": f"[{JSON.format('East', -3)}, {JSON.format('West', -4)}]",
        },
        {"a_sec": WEST, "a_xml": XML.format("West", -4).encode("utf-16"), "b": "#-3,-1\r\n" + EAST},
    ],
)
def test_sectors_are_joined_at_their_edges_however_their_places_are_given(files):
    found = read(**files)
    starmap = Starmap(found.worlds)
    assert (placed(found), found.warnings) == ({"Dusk": (-4, -1), "Dawn": (-3, -1)}, ())
    assert starmap.neighbours(starmap.find("Dusk"), 1) == [(starmap.find("Dawn"), 1)]


def test_metadata_that_fits_no_name_is_paired_in_order_and_says_so():
    found = read(a=WEST, m=XML.format("West", -4), b=WEST.replace("Dusk", "Noon"), n=XML.format("East", -3))
    assert (placed(found), found.warnings[0]) == (
        {"Dusk": (-4, -1), "Noon": (-3, -1)},
        "m was taken to place a, though their names differ.",
    )


def test_metadata_of_another_sector_is_left_out_with_a_warning():
    found = read(a=tab("West", WEST), m=XML.format("West", -4), n=XML.format("East", -3))
    assert placed(found) == {"Dusk": (-4, -1)} and "n: it fits none" in found.warnings[0]


def test_nameless_files_are_one_sector_unless_they_share_a_hex():
    assert {world.sector for world in read(a=WEST, b=EAST).worlds} == {None}
    found = read(a=WEST, b=WEST)
    assert [world.sector for world in found.worlds] == ["a", "b"] and "not joined" in found.warnings[0]


def test_a_file_with_a_header_does_not_double_a_sector_that_is_known_without_one():
    known = read(a=WEST).worlds
    [world] = read_sectors([("a", (HEADER.format("West", -4) + WEST).encode())], known=known).worlds
    assert (world.sector, world.sector_at) == (None, (-4, -1))


@pytest.mark.parametrize(
    ("metadata", "cause"),
    [
        ("<Sector><Name>West</Name></Sector>", "needs an X and a Y"),
        ("<Sector><X>1.5</X><Y>0</Y></Sector>", "X is '1.5'"),
        ('{"X": 0, "Y": 90000}', "Y is '90000'"),
        ('{"X": true, "Y": 0}', "X is 'True'"),
        ('// West\n{"X": 0, "Y": 0}', "not valid JSON"),
        ("<Sector><X>1</X>", "the XML is broken"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><Sector/>', "entities"),
    ],
)
def test_bad_metadata_names_its_file_and_the_cause(metadata, cause):
    with pytest.raises(MalformedError, match=f"^m: .*{cause}"):
        read(a=WEST, m=metadata)


def test_two_sectors_at_one_place_are_warned_of_only_where_their_hexes_clash():
    west = HEADER.format("West", -4) + WEST
    assert not read(a=west, b=HEADER.format("West", -4) + EAST).warnings
    clashing = read(a=west, b=HEADER.format("East", -4) + WEST.replace("Dusk", "Noon"))
    assert clashing.warnings == ("a and b: these lie at the same place, -4,-1, and a hex shows only one world.",)


def test_two_sectors_of_one_name_are_refused():
    with pytest.raises(MalformedError, match="'West' is given two places"):
        read(a=HEADER.format("West", -4) + WEST, b=HEADER.format("West", -3) + EAST)


def test_metadata_places_a_known_sector_of_another_name_only_if_that_is_chosen():
    known, files = read(a=tab("Home", WEST)).worlds, [("m", XML.format("West", -4).encode())]
    with pytest.raises(MalformedError, match="give the name of the sector"):
        read_sectors(files, known=known)
    assert placed(read_sectors(files, "home", known)) == {"Dusk": (-4, -1)}


def test_metadata_alone_asks_for_its_sector():
    with pytest.raises(MalformedError, match="Add the sector's file"):
        read(m=XML.format("West", -4))
