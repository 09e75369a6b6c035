from fractions import Fraction
from itertools import product

import pytest

from driftline.core import notation
from driftline.core.dice import Roller, ScriptedDice
from driftline.core.errors import MalformedError


def rolled(text, *faces):
    return notation.roll(notation.parse(text), Roller(ScriptedDice(faces), "test"))


THROWS = [
    ("D66", (2, 5), 25),
    ("1d666", (2, 5, 1), 251),
    ("2D66", (1, 2, 3, 4), 46),
    ("d66+10", (6, 1), 71),
    ("3DD", (2, 4, 5), 110),
    ("1DD+5", (3,), 35),
    ("Flux", (2, 5), -3),
    ("flux + 7", (6, 1), 12),
    ("good flux", (2, 5), 3),
    ("Bad Flux", (5, 2), -3),
    ("boon", (2, 5, 6), 11),
    ("bane-1", (2, 5, 6), 6),
    ("2D+1 with a boon", (2, 5, 6), 12),
    ("2d6 (bane) +2", (2, 5, 6), 9),
    ("2 D x 5", (2, 5), 35),
    ("2 d 6 + 1", (2, 5), 8),
    ("1D×10,000", (4,), 40_000),
    ("5*2d6", (2, 5), 35),
    ("(1D + 1) x 10 - 1D", (3, 2), 38),
    ("2D DM-2", (3, 4), 5),
    ("4d6dl1", (1, 2, 3, 4), 9),
]


@pytest.mark.parametrize(("text", "faces", "total"), THROWS)
def test_a_throw_is_read_as_the_books_write_it(text, faces, total):
    assert rolled(text, *faces).total == total


@pytest.mark.parametrize(("text", "faces", "_"), THROWS)
def test_the_odds_are_those_of_rolling_every_face(text, faces, _):
    totals = [rolled(text, *each).total for each in product(range(1, 7), repeat=len(faces))]
    assert notation.odds(notation.parse(text)) == {
        each: Fraction(totals.count(each), len(totals)) for each in {*totals}
    }


@pytest.mark.parametrize(
    ("texts", "chance"),
    [
        (["2D 7-", "2D<=7", "2D ≤ 7", "2d6 < 8", "2D 7 or less", "2 D 7–", "2D 7+", "2D>6", "2D, 7 or more"], "7/12"),
        (["boon 8+", "2D 8+ boon", "2D boon vs 8+"], "49/72"),
        (["flux>=-4"], "35/36"),
    ],
)
def test_a_target_may_be_met_from_above_or_below(texts, chance):
    for expression in map(notation.parse, texts):
        assert str(notation.chance_of_success(expression, notation.odds(expression))) == chance, expression.text


def test_a_low_roll_meets_a_target_from_below():
    assert [rolled("2D 7-", 3, face).outcome for face in (4, 5)] == ["success", "failure"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2D+1x10", "needs brackets"),
        ("1Dx1D", "dice by dice"),
        ("2D 8", "not dice notation"),
        ("(2D", "not dice notation"),
        ("3D boon", "not dice notation"),
        ("3d66k1", "cannot keep"),
        ("999D66", "Too many dice"),
        ("d100x10000+d100x100+d100", "too many to list"),
    ],
)
def test_what_is_ambiguous_or_too_large_is_refused(text, words):
    with pytest.raises(MalformedError, match=words):
        notation.odds(notation.parse(text))
