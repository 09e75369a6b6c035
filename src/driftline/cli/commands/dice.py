"""`roll` and `odds`."""

from typing import Annotated

import typer

from driftline.cli.app import CALCULATE, NEGATIVE_ARGUMENTS, app
from driftline.cli.options import Json, RealDice, Seed, rolling
from driftline.cli.output import print_json, print_odds, say
from driftline.core import notation
from driftline.core.dice import Roller
from driftline.core.odds import mean
from driftline.core.working import explain

Words = Annotated[list[str], typer.Argument(metavar="EXPR", help=f"{notation.EXAMPLES}.")]


@app.command(rich_help_panel=CALCULATE, context_settings=NEGATIVE_ARGUMENTS)
def roll(words: Words, real: RealDice = None, seed: Seed = None, as_json: Json = False) -> None:
    """Roll dice. --dice takes them from left to right."""
    expression = notation.parse(" ".join(words))
    with rolling(real, seed) as dice:
        working = notation.roll(expression, Roller(dice, "dice"))
    if not as_json:
        say(explain(working))
        return
    print_json(
        {
            "expression": expression.text,
            "dice": working.dice,
            "kept": working.kept,
            "total": working.total,
            "target": expression.target,
            "success": None if expression.target is None else working.outcome == "success",
        }
    )


@app.command(rich_help_panel=CALCULATE, context_settings=NEGATIVE_ARGUMENTS)
def odds(words: Words, as_json: Json = False) -> None:
    """The exact chance of every total."""
    expression = notation.parse(" ".join(words))
    totals = notation.odds(expression)
    success = notation.chance_of_success(expression, totals)
    if as_json:
        print_json({"expression": expression.text, "mean": mean(totals), "p": totals, "success": success})
        return
    print_odds("Total", totals)
    say(f"Mean: {float(mean(totals)):.2f} ({mean(totals)})")
    if success is not None:
        say(f"Chance of {expression.goal}: {float(success):.2%} ({success})")
