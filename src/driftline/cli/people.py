"""What the `micro` and `classic` commands share: asking at the desk, and printing its answer."""

import re
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from driftline.cli.options import numbers, rolling
from driftline.cli.output import print_json, print_table, say
from driftline.core.errors import MalformedError
from driftline.core.working import explain

if TYPE_CHECKING:
    from driftline.personal.desk.answer import Answer, Chart, Desk

Q = TypeVar("Q")

_BAR_WIDTH = 20
_LONGEST_SHOWN_FRACTION = 10**9
_ARGUMENTS = ("stats", "hazard", "distance", "date")

Time = Annotated[str, typer.Option("--time", metavar="'3 days'", help="How long. It adds to the options below.")]
Rounds = Annotated[float | None, typer.Option(help="Combat rounds.")]
Minutes = Annotated[float | None, typer.Option(help="Minutes.")]
Hours = Annotated[float | None, typer.Option(help="Hours.")]
Days = Annotated[float | None, typer.Option(help="Days.")]
Weeks = Annotated[float | None, typer.Option(help="Weeks.")]
Counts = Annotated[str, typer.Option(metavar="2,5", help="How many are on each side.")]
Weapons = Annotated[str, typer.Option(metavar="rifle,dagger", help="Each side's weapon.")]
Armors = Annotated[str, typer.Option("--armor", "--armour", metavar="cloth,none", help="Each side's armour.")]
Apart = Annotated[float, typer.Option("--range", help="Metres between the sides at the start.")]
Fights = Annotated[int, typer.Option(help="How many times to fight it.")]


def span(time: str, **units: float | None) -> str:
    """`--time` and the options named for a unit, as one length of time."""
    given = {unit: count for unit, count in units.items() if count is not None}
    for unit, count in given.items():
        if not 0 <= count < 10**12:
            raise MalformedError(f"--{unit}: a length of time is 0 or more, up to 1,000 years; not {count:g}.")
    return " ".join([time, *(f"{count:f} {unit}" for unit, count in given.items())]).strip()


def listed(text: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in re.split("[,;]", text) if word.strip())


def _option(field: str) -> str:
    names = field.split(", ")
    return ", ".join(name.upper() if name in _ARGUMENTS else f"--{name.replace('_', '-')}" for name in names)


def ask(
    answer: "Callable[[Q, Desk], Answer]",
    question: Q,
    rules: Path | None,
    as_json: bool,
    real: str | None = None,
    seed: int | None = None,
) -> None:
    from driftline.catalog.overrides import read_overrides
    from driftline.catalog.people import people_rules
    from driftline.personal.desk.answer import Desk

    tables = people_rules(read_overrides(rules))
    with rolling(real, seed) as dice:
        result = answer(question, Desk(tables, dice, _option, len(numbers(real or "", "--dice"))))
    if as_json:
        print_json({**result.facts, "working": result.workings})
        return
    say(*map(explain, result.workings), f"{result.headline}.", *result.notes)
    for table in result.tables:
        say("", *([table.title] if table.title else []))
        print_table(table.headings, table.rows)
    for chart in result.charts:
        say("")
        _print_chart(chart)


def _print_chart(chart: "Chart") -> None:
    highest = float(max(chart.chances.values())) or 1
    rows = []
    for name, chance in chart.chances.items():
        detail = str(chance) if isinstance(chance, Fraction) and chance.denominator < _LONGEST_SHOWN_FRACTION else ""
        if chart.intervals:
            detail = "{:.1%} to {:.1%}".format(*chart.intervals[name])
        rows.append([name, f"{float(chance):7.2%}", detail, "█" * round(_BAR_WIDTH * float(chance) / highest)])
    print_table([chart.title, "Chance", "", ""], rows)
