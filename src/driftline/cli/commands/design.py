"""`design`."""

from pathlib import Path
from typing import Annotated

import typer

from driftline.cli.app import FILES, app
from driftline.cli.cards import print_card
from driftline.cli.options import Json, RulesFile, library_with, naming
from driftline.cli.output import print_json, print_table, say, write_file
from driftline.core.errors import IllegalError
from driftline.core.forms import read_number
from driftline.core.words import counted
from driftline.formats.card_file import card_file
from driftline.shipyard.assessment import Assessment, built
from driftline.shipyard.ledger import figure
from driftline.shipyard.loading import at_load
from driftline.shipyard.specification import specification_file
from driftline.shipyard.tables import Yard


@app.command(rich_help_panel=FILES)
def design(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A specification, or a ship's name.")],
    load: Annotated[str, typer.Option(metavar="PERCENT", help="The load that the card is made for.")] = "100",
    out: Annotated[Path | None, typer.Option("--out", "-o", metavar="CARD", help="Write the card.")] = None,
    as_toml: Annotated[bool, typer.Option("--toml", help="Print its specification, to start a design from.")] = False,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """Build a ship from its tons, drives and turrets, showing each part."""
    with naming("--load"):
        percent = read_number(load, 0, 100, whole=False)
    library = library_with(rules)
    spec, guessed = library.specification_or_file(file)
    if as_toml:
        say(*specification_file(spec).splitlines())
        return
    if guessed:
        raise IllegalError(f"{file} is a card, not a specification. Add --toml for the nearest one, and edit that.")
    with naming(file):
        ship = built(library.yard, spec, percent)
    if out is not None:
        if out.exists() and Path(file).exists() and out.samefile(file):
            raise IllegalError(f"--out: {out} is the specification itself. Give the card another name.")
        write_file(out, card_file(ship.card))
    if as_json:
        budgets = {each.name.lower(): {"used": each.used, "limit": each.limit} for each in ship.budgets}
        parts = [part._asdict() for part in ship.parts]
        print_json({**ship.facts, "load": percent, "budgets": budgets, "parts": parts, "warnings": ship.notes})
        return
    _print_working(library.yard, ship, percent)
    print_card(library.rules, ship.card)
    say("", "The shipyard's formulas are house values.", *(f"Warning: {note}" for note in ship.notes))
    say(f"The card is in {out}." if out else "Add --out FILE to write the card.")


def _print_working(yard: Yard, ship: Assessment, load: float) -> None:
    spec = ship.spec
    say(f"{spec.name}: {spec.tons:,} tons at TL {spec.tl}, for MCr {figure(ship.price)}.", "")
    rows = [(part.name, part.tons, part.price, part.surface) for part in ship.parts] + [("Cargo", ship.cargo, 0, 0)]
    print_table(
        ["Part", "Tons", "MCr", "Surface"],
        [[name, *(figure(each) if each else "" for each in row)] for name, *row in rows],
    )
    sums = [f"{each.name}: {figure(each.used)} of {figure(each.limit)} {each.unit}." for each in ship.budgets]
    say("", *(["It was built elsewhere, so no budget holds it."] if spec.imported else sums))
    say(f"Crew: {', '.join(counted(count, post) for post, count in ship.crew.items()) or 'none'}.")
    empty = at_load(yard.tables.card.load_weight, ship.card, 0).design.drive.g
    say(f"It makes {spec.g:g}G loaded and {empty:g}G empty. The card is for {load:g}% of a full load.")
