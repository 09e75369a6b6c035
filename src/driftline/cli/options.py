"""Options that many commands share."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from driftline.core.dice import Dice, Faces, KeyedDice, RollName, ScriptedDice, new_secret
from driftline.core.errors import MalformedError, quote
from driftline.core.errors import naming as naming

if TYPE_CHECKING:
    from driftline.catalog.library import Library

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Seed = Annotated[int | None, typer.Option("--seed", help="Repeat a run.")]
RealDice = Annotated[
    str | None, typer.Option("--dice", metavar="5,6,2", help="Real dice, in the order that they are needed.")
]
RulesFile = Annotated[Path | None, typer.Option("--rules", metavar="FILE", help="Override table values.")]
DataFolder = Annotated[
    Path | None,
    typer.Option("--data", metavar="DIR", envvar="DRIFTLINE_DATA", help="Where games and campaigns are kept."),
]


def library_with(rules: Path | None) -> "Library":
    """Under the `--rules`. It is imported late, so that commands which need no ships start quickly."""
    from driftline.catalog.library import Library
    from driftline.catalog.overrides import read_overrides

    return Library(read_overrides(rules))


def numbers(text: str, option: str) -> list[int]:
    """Whole numbers parted by commas or spaces."""
    words = [word for word in re.split(r"[,;\s]+", text) if word]
    for word in words:
        if not re.fullmatch(r"[+-]?[0-9]{1,9}", word):
            raise MalformedError(f"{option}: {quote(word)} is not a whole number of at most nine digits.")
    return [int(word) for word in words]


@contextmanager
def rolling(real: str | None, seed: int | None) -> Iterator[Dice]:
    """The dice of `--dice` or `--seed`, or fresh ones. Print after the block: leftover real dice are refused."""
    if real is None:
        yield KeyedDice(new_secret(seed))
        return
    dice = _OptionDice(numbers(real, "--dice"))
    yield dice
    with naming("--dice"):
        dice.finish()


class _OptionDice(ScriptedDice):
    def roll(self, name: RollName, count: int, sides: int = 6) -> Faces:
        with naming("--dice"):
            return super().roll(name, count, sides)
