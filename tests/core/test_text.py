import pytest

from driftline.catalog.library import Library
from driftline.core.documents import convert, parse_json
from driftline.core.text import decode_text
from driftline.formats.characters import read_characters
from driftline.formats.sectors import read_sector


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text", ["Zoë 777777", "† Inés Núñez 7A8865\nPilot–2\n", "name = 'Céleste'\n" * 900, "tl = 9\n"]
)
def test_a_file_reads_the_same_in_each_encoding(text, encoding):
    assert decode_text(text.replace("\n", "\r\n").encode(encoding), "file") == text


@pytest.mark.parametrize(
    "text", ['name = "Picket"\ndamage = "2d×5"\n', "Name,UPP\nЮлия,777777\n", "Cash: €5\ntl = 10\n"]
)
def test_utf_8_is_never_taken_for_windows_1252(text):
    assert decode_text(text.encode(), "file") == text


@pytest.mark.parametrize("mark", ["\u202e", "\u202b", "\u2067", "\u200f"])
def test_no_text_keeps_a_mark_that_turns_it_around(mark):
    escaped, library = f"\\u{ord(mark):04x}", Library()
    assert read_sector(f"Am{mark}ber 0101 B562732-B".encode(), "file").worlds[0].name == "Amber"
    assert read_characters(f"Am{mark}ber 777777", "file").characters[0].name == "Amber"
    assert library.card(library.add_card(f'base = "scout"\nname = "Am{escaped}ber"', "file")).design.name == "Amber"
    body = parse_json(f'{{"A{escaped}": ["Am{escaped}ber"]}}', "file")
    assert convert(body, dict[str, list[str | None]], "file") == {"A": ["Amber"]}
