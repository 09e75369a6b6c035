"""`jumps`: a route from star to star."""

from pathlib import Path
from typing import Annotated

import typer

from driftline.catalog.files import read_file
from driftline.catalog.overrides import read_overrides
from driftline.catalog.voyages import rulebook
from driftline.cli.app import CALCULATE, app
from driftline.cli.options import Json, RulesFile, naming
from driftline.cli.output import print_json, print_table, say
from driftline.cli.quantities import option_within, word
from driftline.core.words import in_credits
from driftline.formats.sector_sets import read_sectors
from driftline.voyage.jump_routes import (
    LARGEST_TANK,
    POLICIES,
    SOURCE_WORDS,
    USUAL_TONS,
    Drive,
    JumpPlanner,
    JumpRoute,
    Policy,
    Start,
    avoided,
    zone_of,
)
from driftline.voyage.wording import jump_dangers, jump_figures
from driftline.voyage.worlds import LONGEST_JUMP, Starmap

_FILES = typer.Argument(metavar="FILE", help="Sectors, and the metadata that joins them.", show_default=False)


@app.command(rich_help_panel=CALCULATE)
def jumps(
    files: Annotated[list[Path], _FILES],
    start: Annotated[str, typer.Option("--from", metavar="WORLD", help="A name or hex, perhaps after its sector.")],
    end: Annotated[str, typer.Option("--to", metavar="WORLD", help="Likewise.")],
    jump: Annotated[int, typer.Option(metavar="N", help="The ship's jump number.")],
    tank: Annotated[int | None, typer.Option(metavar="PARSECS", help="One full jump unless given.")] = None,
    fuel: Annotated[str, typer.Option(metavar="POLICY", help="refined, port or wilderness.")] = "wilderness",
    avoid: Annotated[
        list[str] | None, typer.Option(metavar="WHAT", help="red, amber or a world. Repeat it, or use commas.")
    ] = None,
    tons: Annotated[float, typer.Option(help="The hull, for the price of its fuel.")] = USUAL_TONS,
    purifier: Annotated[bool, typer.Option("--purifier", help="It has one, so no fuel makes a jump risky.")] = False,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """The best jump route with its fuel stops, days and cost, and the cheapest and the safest."""
    drive = Drive(
        jump=option_within(jump, "--jump", 1, LONGEST_JUMP),
        tank=option_within(jump if tank is None else tank, "--tank", 1, LARGEST_TANK),
        sources=POLICIES[word(fuel, "--fuel", Policy)],
        tons=option_within(tons, "--tons", 1, 1e9),
        purifier=purifier,
    )
    book, found = rulebook(read_overrides(rules)), read_sectors([(str(path), read_file(path)) for path in files])
    starmap = Starmap(found.worlds)
    with naming("--from"):
        origin = Start(cell=starmap.cell_of(starmap.find(start)), aboard=drive.tank)
    with naming("--to"):
        destination = starmap.find(end)
    with naming("--avoid"):
        shunned = avoided(starmap, avoid or ())
    routes = JumpPlanner(book, starmap, drive, origin, destination, shunned).routes()
    best = routes.pop("best")
    if as_json:
        others: dict[str, object] = {aim: _described(route) for aim, route in routes.items()}
        print_json({**_described(best), **others, "warnings": found.warnings})
        return
    _print("Best", best, len(starmap.corners) > 1)
    for aim, route in routes.items():
        if route == best:
            say(f"The best route is also the {aim}.")
        else:
            say("")
            _print(aim.title(), route, len(starmap.corners) > 1)
    say("", f"The cost is of the fuel bought on the way for {tons:,g} tons. Prices and stops' days are house values.")
    say(*(f"Warning: {warning}" for warning in found.warnings))


def _described(route: JumpRoute) -> dict[str, object]:
    stops = [
        {"hex": world.hex, "name": world.name, "sector": world.sector, "zone": zone_of(world)}
        | {key: getattr(stop, key) for key in ("parsecs", "on_unpurified", "fuel", "tons", "cost")}
        for stop in route.stops
        if (world := stop.world)
    ]
    figures = {key: getattr(route, key) for key in ("jumps", "parsecs", "days", "cost", "risky_jumps")}
    return {**figures, "path": [stop["hex"] for stop in stops], "stops": stops}


def _print(title: str, route: JumpRoute, sectors: bool) -> None:
    say(f"{title}: {', '.join([*jump_figures(route), *jump_dangers(route)])}.")
    rows = [
        [
            world.label + (f" ({zone})" if (zone := zone_of(world)) else ""),
            world.address if sectors else world.hex,
            f"{stop.parsecs}{', risky' * stop.on_unpurified}" if stop.parsecs else "",
            f"{SOURCE_WORDS[stop.fuel]}, {stop.tons:,g} t" if stop.fuel else "",
            in_credits(stop.cost) if stop.cost else "",
        ]
        for stop in route.stops
        if (world := stop.world)
    ]
    print_table(["World", "Hex", "Parsecs", "Fuel", "Cost"], rows)
