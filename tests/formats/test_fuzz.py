"""Damaged files load or are refused by name. They never crash a reader, and what loads is sound."""

import json
import random

import pytest

from driftline.core.errors import MalformedError
from driftline.core.jsonable import to_json
from driftline.formats.characters import read_characters
from driftline.formats.sectors import read_sector
from tests.formats.files import ACTOR, COLUMN, LEGACY, PROSE, SHEET, TAB

SCRAPS = [*"\t\n\r ,;|\"'-–?{}()[]:#†²٣ßİ\x1b\\", "0", "9999", "X", "UPP", "Age ", "Cr", "null", "1e999", "-" * 9]
ODD_VALUES = [None, [], {}, "", "x", -1, 1.5, 10**30, True, [[]], {"value": {}}, "\ud800"]


def damaged(text, rng):
    for _ in range(rng.randint(1, 6)):
        at, other = rng.randrange(len(text)), rng.randrange(len(text))
        patch = rng.choice([rng.choice(SCRAPS), text[other : other + 12], ""])
        text = text[:at] + patch + text[at + rng.choice([0, 1, 1, 8]) :]
    return text


def with_odd_values(value, rng):
    if rng.random() < 0.03:
        return rng.choice(ODD_VALUES)
    if isinstance(value, dict):
        return {key: with_odd_values(item, rng) for key, item in value.items()}
    return [with_odd_values(item, rng) for item in value] if isinstance(value, list) else value


def loaded(read, texts):
    results = []
    for text in texts:
        try:
            results.append(read(text, "file"))
        except MalformedError as refusal:
            assert str(refusal).startswith("file: ")
    assert len(results) > 20
    assert all(warning.startswith("line ") for result in results for warning in result.warnings)
    assert to_json(results)
    return results


@pytest.mark.parametrize("text", [TAB, COLUMN, LEGACY], ids=["tab", "column", "legacy"])
def test_a_damaged_sector(text):
    rng = random.Random(1)
    for sector in loaded(read_sector, [damaged(text, rng) for _ in range(500)]):
        assert all(0 <= int(world.hex) <= 9999 and len(world.uwp) == 9 for world in sector.worlds)


@pytest.mark.parametrize("text", [PROSE, SHEET, ACTOR], ids=["text", "csv", "twodsix"])
def test_damaged_characters(text):
    rng = random.Random(2)
    for roster in loaded(read_characters, [damaged(text, rng) for _ in range(500)]):
        assert all(len(character.upp) == 6 and len(character.current) == 3 for character in roster.characters)


def test_an_actor_with_values_of_the_wrong_kind():
    rng = random.Random(3)
    texts = [json.dumps(with_odd_values(json.loads(ACTOR), rng)) for _ in range(500)]
    for roster in loaded(read_characters, texts):
        assert all(min(character.wounds) >= 0 for character in roster.characters)
