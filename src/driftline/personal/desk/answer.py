"""What a question is given, and the shape of its answer."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from fractions import Fraction
from typing import NamedTuple

from driftline.core.dice import Dice, Roll, Roller
from driftline.core.errors import naming
from driftline.core.working import Working
from driftline.personal.rules import Rules


class Desk(NamedTuple):
    """`label` turns a question's field into what the asker calls it. `typed` counts the real dice given, if any."""

    rules: Rules
    dice: Dice
    label: Callable[[str], str] = str
    typed: int = 0

    def field(self, name: str) -> AbstractContextManager[None]:
        """Name this field in any refusal."""
        return naming(self.label(name))

    def roll(self, purpose: str) -> Roll:
        return Roller(self.dice, purpose)


class Chart(NamedTuple):
    """`spread` is a distribution over numbers. `intervals` go with chances that were simulated."""

    title: str
    chances: Mapping[str, Fraction | float]
    spread: bool = False
    intervals: Mapping[str, tuple[float, float]] | None = None


class Table(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]


class Answer(NamedTuple):
    """`facts` is for programs, and the rest for people."""

    headline: str
    facts: Mapping[str, object]
    notes: Sequence[str] = ()
    workings: Sequence[Working] = ()
    charts: Sequence[Chart] = ()
    tables: Sequence[Table] = ()


def labelled(odds: Mapping[str, Fraction]) -> dict[str, Fraction]:
    return {capitalised(name.replace("-", " ")): chance for name, chance in odds.items()}


def spread(title: str, odds: Mapping[int, Fraction]) -> Chart:
    return Chart(title, {str(value): chance for value, chance in odds.items()}, spread=True)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
