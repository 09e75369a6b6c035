"""What a person's numbers and words may be."""

from collections.abc import Iterable
from typing import TypeVar

from driftline.core.errors import MalformedError, quote, unused
from driftline.core.text import printable

MOST_TRAIT = 99
MOST_POINTS = 10_000
MOST_DAMAGE_DICE = 30
MOST_TL = 33
MOST_CREDITS = 10**15
LONGEST_NAME = 60
LONGEST_TEXT = 300

N = TypeVar("N", int, float)


def within(value: N, lowest: float, highest: float, what: str) -> N:
    # Written this way round so that NaN is refused too.
    if not lowest <= value <= highest:
        raise MalformedError(f"{what} must be from {lowest:,} to {highest:,}, not {str(value)[:20]}.")
    return value


def words(text: str, what: str, longest: int = LONGEST_TEXT) -> str:
    """A user's text on one line."""
    line = printable(" ".join(text.split()))
    if len(line) > longest:
        raise MalformedError(f"{what} may be at most {longest} characters long: {quote(line)} is {len(line)}.")
    return line


def name_of(text: str, what: str = "A name") -> str:
    if not (name := words(text, what, LONGEST_NAME)):
        raise MalformedError(f"{what} cannot be empty.")
    return name


def free_name(name: str, taken: Iterable[str], numbered: bool = False) -> str:
    """A long one is cut to leave room for its number."""
    stem = name[: LONGEST_NAME - 4]
    return unused(taken, stem) if numbered else unused(taken, stem, name)
