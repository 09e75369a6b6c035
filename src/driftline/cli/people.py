"""What the `micro` and `classic` commands share: asking at the desk, and printing its answer."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from driftline.cli.answers import print_answer
from driftline.cli.options import naming, numbers, rolling
from driftline.core.errors import MalformedError
from driftline.personal.calendar import parse_span

if TYPE_CHECKING:
    from driftline.core.answer import Answer
    from driftline.personal.desk.answer import Desk

Q = TypeVar("Q")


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
        with naming(f"--{unit}"):
            if not 0 <= count < 10**12:
                raise MalformedError(f"A length of time is 0 or more, up to 1,000 years; not {count:g}.")
            parse_span(f"{count:f} {unit}")
    return " ".join([time, *(f"{count:f} {unit}" for unit, count in given.items())]).strip()


def listed(text: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in re.split("[,;]", text) if word.strip())


def _option(argument: str, field: str) -> str:
    return (
        field.upper() if field == argument else ", ".join(f"--{name.replace('_', '-')}" for name in field.split(", "))
    )


def ask(
    answer: "Callable[[Q, Desk], Answer]",
    question: Q,
    rules: Path | None,
    as_json: bool,
    real: str | None = None,
    seed: int | None = None,
    *,
    argument: str = "",
) -> None:
    """`argument` is the question's field, if any, that is typed without an option's name."""
    from driftline.catalog.overrides import read_overrides
    from driftline.catalog.people import people_rules
    from driftline.personal.desk.answer import Desk

    tables = people_rules(read_overrides(rules))
    with rolling(real, seed) as dice:
        result = answer(question, Desk(tables, dice, partial(_option, argument), len(numbers(real or "", "--dice"))))
    print_answer(result, as_json)
