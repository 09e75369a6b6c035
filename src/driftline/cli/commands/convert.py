"""`convert gurps`."""

from pathlib import Path
from typing import Annotated

import typer

from driftline.catalog.files import read_file
from driftline.cli.app import FILES, group
from driftline.cli.options import Json, RulesFile, library_with
from driftline.cli.output import print_json, print_table, say, write_file
from driftline.core.errors import IllegalError
from driftline.core.working import mark
from driftline.formats.card_file import card_file
from driftline.formats.gurps.stat_line import whole_design_in

convert = group("convert", "Turn a design from another game into an Intercept card.", FILES)


@convert.command()
def gurps(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A GURPS Spaceships design, in TOML or as a stat line.")],
    out: Annotated[Path | None, typer.Option("--out", "-o", metavar="FILE", help="Write the card.")] = None,
    sun: Annotated[int | None, typer.Option(min=0, max=20, help="The Sun factor for its signatures.")] = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """Convert a GURPS Spaceships design, showing each step."""
    library = library_with(rules)
    card, facts, steps, warnings = library.convert_gurps(whole_design_in(read_file(file), str(file)), str(file), sun)
    if out is not None:
        if out.exists() and out.samefile(file):
            raise IllegalError(f"--out: {out} is the design itself. Give the card another name.")
        write_file(out, card_file(card))
    if as_json:
        working = [step._asdict() for step in steps]
        print_json({**facts, "card": card, "steps": working, "warnings": warnings})
        return
    say(card.design.name, "")
    rows = [
        [step.name, step.working, "-" if step.value is None else f"{step.value}{mark(step.origin)}", step.card]
        for step in steps
    ]
    print_table(
        ["Step", "Working", "Value", "On the card"], [["" if cell is None else cell for cell in row] for row in rows]
    )
    say(
        "",
        "The values are the author's, of 2011. The card shifts some of them (house), to fly beside the built-in ships.",
        *(f"Warning: {warning}" for warning in warnings),
        f"The card is in {out}." if out else "Add --out FILE to write the card.",
    )
