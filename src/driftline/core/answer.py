"""The shape of a calculator's answer, which the command line prints and a page draws."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from driftline.core.words import phrase
from driftline.core.working import Working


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
    return {phrase(name): chance for name, chance in odds.items()}


def spread(title: str, odds: Mapping[int, Fraction]) -> Chart:
    return Chart(title, {str(value): chance for value, chance in odds.items()}, spread=True)
