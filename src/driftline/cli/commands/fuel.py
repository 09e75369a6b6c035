"""`calc jump-limit`, `calc fuel` and `refuel`."""

from typing import Annotated, Any

import typer
from msgspec.structs import asdict, replace

from driftline.catalog.library import Library
from driftline.catalog.overrides import read_overrides
from driftline.catalog.voyages import rulebook
from driftline.cli.app import CALCULATE, app, calc
from driftline.cli.options import Json, RulesFile, naming
from driftline.cli.output import print_json, print_table, say
from driftline.cli.quantities import one_of, option_within, word
from driftline.core.ehex import from_ehex
from driftline.core.errors import MalformedError, quote
from driftline.core.working import mark
from driftline.intercept.rules.fuel import machine_for
from driftline.intercept.rules.terms import Store
from driftline.voyage import jump
from driftline.voyage.fuel import UNPURIFIED, conversion, plant_fuel_days
from driftline.voyage.refuelling import Way, dry_ship, refuelling
from driftline.voyage.wording import duration, how


def _option(help: str, *names: str) -> Any:
    return typer.Option(*names, help=help, show_default=False)


def _size(typed: str) -> float:
    digit = from_ehex(typed.strip())
    try:
        return float(typed if digit is None else digit)
    except ValueError:
        raise typer.BadParameter(f"{quote(typed)} is not a number, or a letter such as A for 10.") from None


Parsecs = Annotated[int | None, _option("Enough for a jump this long. 0 is a jump within a system.")]


@calc.command("jump-limit")
def jump_limit(
    size: Annotated[
        float | None, typer.Option(help="A planet's Traveller size. A is 10.", parser=_size, metavar="N")
    ] = None,
    density: Annotated[float | None, _option("With --size: its density, where Earth is 1.")] = None,
    diameters: Annotated[bool, _option("With --size: Traveller's plain 100 diameters.", "--diameters")] = False,
    earth_masses: Annotated[float | None, _option("A planet's mass.")] = None,
    solar_masses: Annotated[float | None, _option("A star's mass.")] = None,
    g: Annotated[float, typer.Option(help="The acceleration for the time to reach it.")] = 1,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """The safe distance for a jump, and the time to reach it."""
    book = rulebook(read_overrides(rules))
    measures = {"size": size, "earth_masses": earth_masses, "solar_masses": solar_masses}
    given = one_of(**measures)
    if (density is not None or diameters) and (size is None or (density is not None and diameters)):
        raise MalformedError("--density and --diameters each go with --size, and not with each other.")
    by: jump.Measure = "diameters" if diameters else word(given, given, jump.Measure)
    value = option_within(measures[given] or 0, f"--{given.replace('_', '-')}", 0, jump.LARGEST[by])
    density = option_within(1 if density is None else density, "--density", *jump.DENSITIES)
    limit = jump.limit(book, by, value, density, option_within(g, "--g", *jump.ACCELERATIONS))
    if as_json:
        print_json(limit)
        return
    say(f"Jump limit: {limit.working} = {limit.km:,.0f} km ({limit.au:.3g} AU){mark(limit.origin)}")
    ours = mark(book.voyage.origin("jump.acceleration"))
    say(f"From rest at {g:g}G, with 1G as {book.voyage.jump.acceleration:g} m/s²{ours}:")
    say(f"  {duration(limit.hours)} at full thrust, or {duration(limit.hours_to_rest)} to stop there")
    if limit.turns is not None:
        say(f"On Intercept's map it is {limit.squares:,} squares, and {limit.turns:,} turns away.")


@calc.command()
def fuel(
    source: Annotated[str, typer.Option("--from", help="hydrogen, water, ammonia or methane.")] = "hydrogen",
    make: Annotated[float | None, _option("Liquid hydrogen wanted, in percent of hull volume.")] = None,
    feed: Annotated[float | None, _option("Or what there is to convert, in percent of hull volume.")] = None,
    parsecs: Parsecs = None,
    rating: Annotated[float | None, _option("Hours that the converter or purifier needs for 1%.")] = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """What it takes to make liquid hydrogen: feed, mass and hours."""
    book, store = rulebook(read_overrides(rules)), word(source, "--from", Store)
    row = book.voyage.stores[store]
    one_of(make=make, feed=feed, parsecs=parsecs)
    if parsecs is not None:
        make = jump.fuel_for_jump(book, option_within(parsecs, "--parsecs", 0, 6))
    elif feed is not None:
        make = option_within(feed, "--feed", 0, 1000) * row.hydrogen
    else:
        make = option_within(make or 0, "--make", 0, 1000)
    made = conversion(
        book.voyage, store, make, 0 if rating is None else option_within(rating, "--rating", 0.001, 10_000)
    )
    if as_json:
        print_json({"from": store, **asdict(made), "hours": None if rating is None else made.hours})
        return
    if parsecs is not None:
        say(f"A jump takes {book.voyage.jump.days:g} days, and this one {make:g}% of hull volume in liquid hydrogen.")
    ours = mark(book.voyage.origin(f"stores.{store}.hydrogen"))
    say(f"Feed: {make:g}% of liquid hydrogen / {row.hydrogen:g}{ours} = {made.feed_percent:.4g}% of {store}")
    say(f"Mass for each 100 tons of hull: {made.feed_mass:.4g} tonnes as {store}, {made.make_mass:.4g} when ready")
    if rating is not None:
        say(f"Time in the {machine_for(store)}: {make:g} x {rating:g} = {made.hours:g} hours")
    if store != "hydrogen":
        say(UNPURIFIED)


@app.command(rich_help_panel=CALCULATE)
def refuel(
    ship: Annotated[str, typer.Option(metavar="CARD", help="A ship card's name or file.")] = "scout",
    need: Annotated[float | None, _option("Percent of hull volume. Left out, it fills the empty tank.")] = None,
    parsecs: Parsecs = None,
    hydrogen: Annotated[float | None, _option("The tank, in percent, in place of the card's.")] = None,
    water: Annotated[float | None, _option("A water tank, likewise.")] = None,
    ammonia: Annotated[float | None, _option("An ammonia tank, likewise.")] = None,
    methane: Annotated[float | None, _option("A methane tank, likewise.")] = None,
    cracker: Annotated[float | None, _option("A water cracker's hours for 1%. 0 is none.")] = None,
    converter: Annotated[float | None, _option("An ammonia and methane converter's, likewise.")] = None,
    purifier: Annotated[float | None, _option("A purifier's, likewise.")] = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """Compare skimming, hovering, water, ammonia and methane for a ship."""
    overrides = read_overrides(rules)
    book = rulebook(overrides)
    with naming("--ship"):
        card = Library(overrides).card_or_file(ship)
    tanks = {"hydrogen": hydrogen, "water": water, "ammonia": ammonia, "methane": methane}
    machines = {"cracker": cracker, "converter": converter, "purifier": purifier}
    fitted = replace(
        card.design.fuel,
        **{name: option_within(size, f"--{name}", 0, 100) for name, size in tanks.items() if size is not None},
        **{
            name: option_within(rate, f"--{name}", 0, 10_000) or None
            for name, rate in machines.items()
            if rate is not None
        },
    )
    option = "--ship" if need is None and parsecs is None else f"--{one_of(need=need, parsecs=parsecs)}"
    if parsecs is not None:
        need = jump.fuel_for_jump(book, option_within(parsecs, "--parsecs", 0, 6))
    with naming(option):
        plan = refuelling(book, dry_ship(book, card, fitted), need)
    plant_days = plant_fuel_days(book.voyage, card.design)
    if as_json:
        print_json({"ship": card.design.name, **asdict(plan), "plant_fuel_days": plant_days})
        return
    say(f"{card.design.name}: {plan.need_percent:g}% of hull volume in liquid hydrogen", "")
    print_table(["Way", "At the source", "Ready in", "Mass", "Risk", "How"], map(_way_row, plan.ways))
    say(
        "",
        "Mass is tonnes for each 100 tons of hull, on leaving. Risk is the number of Light or worse hits to expect.",
        "The time between passes and the hour to fill a tank are house values. The trip to the source is not counted.",
        *([f"The power plant's own fuel lasts {plant_days} days, used or not."] if plant_days else []),
        *(f"Warning: {warning}" for warning in plan.warnings),
    )


def _way_row(way: Way) -> list[str]:
    name = way.method.replace("-", " ")
    if way.hours is None or way.ready_hours is None:
        return [name, "-", "-", "-", "-", how(way)]
    return [
        name,
        duration(way.hours),
        duration(way.ready_hours),
        f"{way.mass:.0f}",
        f"{float(way.risk or 0):.2f}",
        how(way),
    ]
