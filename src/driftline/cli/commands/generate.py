"""`generate`."""

import secrets
from pathlib import Path
from typing import Annotated, cast

import typer

from driftline.cli.app import PLAY, app
from driftline.cli.options import Json, RulesFile, Seed
from driftline.cli.output import print_json, say, write_file
from driftline.core.errors import IllegalError, naming, pick


@app.command(rich_help_panel=PLAY)
def generate(
    seed: Seed = None,
    kind: Annotated[
        str | None, typer.Option(metavar="K", help="hunt, escort, run, raid, refuel, rescue or shadow. Left out, any.")
    ] = None,
    ship: Annotated[
        str | None, typer.Option(metavar="CARD", help="The player's: a name from `driftline ships`, or a file.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="FILE", help="Write it here. Left out, print it.")
    ] = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """Make a mission from a seed, with the player as side A and an enemy that makes it an even chance."""
    from driftline.catalog.library import Library
    from driftline.catalog.missions import SEEDS, mission_file
    from driftline.catalog.overrides import read_overrides
    from driftline.missions.plots import KINDS, Kind

    overrides, seed = read_overrides(rules), secrets.randbelow(SEEDS) if seed is None else seed
    with naming("--kind"):
        wanted = None if kind is None else cast(Kind, pick(kind, KINDS, "kind"))
    with naming("--ship"):
        card = None if ship is None else Library(overrides).card_or_file(ship)
        mission, text = mission_file(Library(overrides), seed, wanted, card)
    if out is not None:
        if ship and out.exists() and Path(ship).exists() and out.samefile(ship):
            raise IllegalError(f"--out: {out} is the ship's own file. Give the mission another name.")
        write_file(out, text)
    scenario = mission.setup.scenario
    if as_json:
        told = {"name": scenario.name, "title": scenario.title, "brief": scenario.sides["A"].brief}
        print_json({"seed": seed, "kind": mission.kind, **told, "sides": list(scenario.sides), "text": text})
    elif out is None:
        typer.echo(text, nl=False)
    else:
        say(f"{scenario.title} ({mission.kind}, seed {seed})", "", scenario.sides["A"].brief, "", f"It is in {out}.")
