from typing import Literal

import pytest
from msgspec import Struct

from driftline.core.documents import convert, parse_json, parse_toml
from driftline.core.errors import MalformedError
from driftline.core.tables import marked, origins, overridden, values


class Drive(Struct):
    kind: Literal["impulse", "grav"]
    reaction_mass: int = 0


class Design(Struct):
    name: str
    drives: list[Drive]


TEXT = 'name = "Café"\n[[drives]]\nkind = "grav"\n'


def read(data):
    return convert(parse_toml(data, "ship.toml"), Design, "ship.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, newline):
    assert read(TEXT.replace("\n", newline).encode(encoding)) == Design("Café", [Drive("grav")])


def test_keys_and_fixed_words_may_be_in_any_case():
    assert read('NAME = "X"\n[[Drives]]\nKind = "GRAV"\nreaction-mass = 3') == Design("X", [Drive("grav", 3)])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace("name", "nmae"), "ship.toml: Unknown key 'nmae'. Did you mean 'name'?"),
        (TEXT.replace("grav", "impluse"), "key 'drives[0].kind': Unknown value 'impluse'. Did you mean 'impulse'?"),
        (TEXT + 'reaction_mass = "3"', "key 'drives[0].reaction_mass': Expected a whole number, got text."),
        (TEXT + "reaction_mass = nan", "not a usable number"),
        ('name = "X"', "Missing key 'drives'"),
        (TEXT + "oops", "line 4"),
        ("x = " + "[" * 5000 + "]" * 5000, "nested"),
        (b"PK\x03\x04\x00\x00binary file", "not a text file"),
    ],
    ids=range(8),
)
def test_a_broken_file_is_refused_with_its_key_and_cause(text, message):
    with pytest.raises(MalformedError) as refusal:
        read(text)
    assert message in str(refusal.value)


@pytest.mark.parametrize("depth", [40, 100_000])
def test_deep_json_is_refused(depth):
    with pytest.raises(MalformedError, match="nested"):
        parse_json("[" * depth + "]" * depth, "body")


def test_an_override_is_a_house_value_unless_it_says_otherwise():
    ours = marked(parse_toml('[snap]\norigin = "published"\ng = 5\ndam = 28\nsize = { inferred = 1 }', "a"), "a")
    theirs = marked(parse_toml("[SNAP]\ng = 6\nsize = { published = 2 }", "b"), "b")
    tree = overridden(ours, theirs)
    assert values(tree) == {"snap": {"g": 6, "dam": 28, "size": 2}}
    assert origins(tree) == {"snap.g": "house", "snap.dam": "published", "snap.size": "published"}
