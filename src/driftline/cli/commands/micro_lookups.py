"""`micro list`, `tech`, `range` and `date`."""

from typing import Annotated

import typer

from driftline.cli.app import NEGATIVE_ARGUMENTS
from driftline.cli.commands.micro import micro
from driftline.cli.options import Json, RulesFile
from driftline.cli.people import ask


@micro.command("list")
def listing(
    name: Annotated[
        str, typer.Argument(help="weapons, armor, difficulties, medicine, hazards, tech-levels or ranges.")
    ],
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """One of the lists."""
    from driftline.personal.desk import lookups

    ask(lookups.listing, name, rules, as_json)


@micro.command(context_settings=NEGATIVE_ARGUMENTS)
def tech(tl: Annotated[int, typer.Argument(metavar="TL")], rules: RulesFile = None, as_json: Json = False) -> None:
    """What a tech level has, and how it heals and repairs."""
    from driftline.personal.desk import lookups

    ask(lookups.tech, lookups.TechQuestion(tl), rules, as_json, argument="tl")


@micro.command("range", context_settings=NEGATIVE_ARGUMENTS)
def range_band(
    distance: Annotated[list[str], typer.Argument(help="Metres, or with a unit: 3 km, 1 au, 4 ly, 2 pc.")],
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """The band of the range scale that a distance is in."""
    from driftline.personal.desk import lookups

    ask(lookups.range_band, lookups.RangeQuestion(" ".join(distance)), rules, as_json, argument="distance")


@micro.command()
def date(
    start: Annotated[list[str], typer.Argument(metavar="DATE", help="001-1105, or 001-1105 14:30.")],
    add: Annotated[str, typer.Option(metavar="'3 days'", help="Time to add, or with a minus to take away.")] = "",
    until: Annotated[str, typer.Option(metavar="DATE", help="Count the time to this date.")] = "",
    as_json: Json = False,
) -> None:
    """Sums in the Imperial calendar."""
    from driftline.personal.desk import lookups

    ask(lookups.date, lookups.DateQuestion(date=" ".join(start), add=add, until=until), None, as_json, argument="date")
