"""`print`: sheets for playing on paper."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from driftline.catalog.files import read_file
from driftline.catalog.overrides import read_overrides
from driftline.cli.app import FILES, group
from driftline.cli.options import Json, RulesFile, library_with
from driftline.cli.output import print_json, say, write_file
from driftline.core.documents import convert
from driftline.core.errors import MalformedError
from driftline.core.words import counted

if TYPE_CHECKING:
    from driftline.draw.paper.page import Printout

T = TypeVar("T")

sheets = group("print", "Maps, counters, ship cards and character sheets, true to size.", FILES)

Out = Annotated[
    Path | None,
    typer.Option(
        "--out", "-o", metavar="FILE", help="An .html file to print from a browser, or an .svg for each page."
    ),
]
Paper = Annotated[str, typer.Option(metavar="SIZE", help="a4 or letter.")]
Ink = Annotated[str, typer.Option(metavar="WORD", help="black-on-white or white-on-black.")]
ScenarioName = Annotated[str, typer.Option("--scenario", metavar="NAME", help="A scenario's name or file.")]


def _order(into: type[T], **options: object) -> T:
    """Each option is checked alone, so that a refusal names it."""
    for name, value in options.items():
        try:
            convert({name: value}, into, f"--{name}")
        except MalformedError as error:
            raise MalformedError(str(error).replace(f"key '{name}': ", "")) from None
    return convert(options, into, "The options")


def _write(printout: "Printout", out: Path | None, kind: str, as_json: bool) -> None:
    out, count = out or Path(f"driftline-{kind}.html"), len(printout.pages)
    if out.suffix.lower() in (".html", ".htm"):
        files = {out: printout.html()}
    elif out.suffix.lower() == ".svg":
        numbered = enumerate(printout.pages, start=1)
        files = {out.with_stem(f"{out.stem}-{number}") if count > 1 else out: page for number, page in numbered}
    else:
        raise MalformedError(f"--out: {out} must end in .html or .svg. For a PDF, print the .html from a browser.")
    for path, content in files.items():
        write_file(path, content)
    if as_json:
        print_json(
            {"files": list(map(str, files)), "pages": count, "paper": printout.size, "warnings": printout.warnings}
        )
    else:
        say(f"Wrote {counted(count, 'page')} to {', '.join(map(str, files))}.", printout.advice)
        say(*(f"Warning: {warning}" for warning in printout.warnings))


@sheets.command("map")
def battle_map(
    body: Annotated[
        str, typer.Option(metavar="KIND", help="none, small-planet, large-planet, small-gas-giant or large-gas-giant.")
    ] = "none",
    layout: Annotated[
        str,
        typer.Option(
            metavar="WORD", help="large: 3 x 3 pages of 15 mm squares. whole: all of the sheet so. page: one page."
        ),
    ] = "large",
    airless: Annotated[bool, typer.Option("--airless", help="The planet has no atmosphere.")] = False,
    scale: Annotated[str, typer.Option(metavar="WORD", help="normal or large.")] = "normal",
    scenario: ScenarioName = "",
    paper: Paper = "a4",
    ink: Ink = "black-on-white",
    out: Out = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """The battle map: large, for counters, or on one page, for plotting in secret."""
    from driftline import printouts

    if scenario and (body, airless, scale) != ("none", False, "normal"):
        raise MalformedError("--scenario: it has its own bodies and scale, so leave out --body, --airless and --scale.")
    library = library_with(rules)
    chosen = {
        "body": body,
        "airless": airless,
        "scale": scale,
        "scenario": scenario and library.scenario_or_file(scenario),
    }
    order = _order(printouts.MapOrder, layout=layout, paper=paper, ink=ink, **chosen)
    _write(printouts.battle_map(library, order), out, "map", as_json)


@sheets.command()
def system(
    name: Annotated[
        str, typer.Argument(metavar="[SYSTEM]", help="A name or a file. Left out, it has no planets.")
    ] = "",
    map: Annotated[str, typer.Option(metavar="WORD", help="inner or outer.")] = "inner",
    habitable: Annotated[int | None, typer.Option(help="The habitable orbit.")] = None,
    paper: Paper = "a4",
    ink: Ink = "black-on-white",
    out: Out = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """A system map, with its orbits and heat."""
    from driftline import printouts
    from driftline.catalog.voyages import system_or_file

    order = _order(printouts.SystemOrder, map=map, habitable=habitable, paper=paper, ink=ink)
    _write(
        printouts.system_map(read_overrides(rules), order, system_or_file(name) if name else None),
        out,
        "system",
        as_json,
    )


@sheets.command()
def counters(
    ships: Annotated[int, typer.Option(help="How many ships, if there is no scenario.")] = 8,
    scenario: ScenarioName = "",
    paper: Paper = "a4",
    ink: Ink = "black-on-white",
    out: Out = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """15 mm counters: three for each ship, with Rolled backs, and three for each of its four volleys."""
    from driftline import printouts

    library = library_with(rules)
    name = scenario and library.scenario_or_file(scenario)
    order = _order(printouts.CountersOrder, ships=ships, scenario=name, paper=paper, ink=ink)
    _write(printouts.counters(library, order), out, "counters", as_json)


@sheets.command()
def card(
    names: Annotated[list[str] | None, typer.Argument(metavar="[CARD]...", help="Names or files, or else all.")] = None,
    paper: Paper = "a4",
    ink: Ink = "black-on-white",
    out: Out = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """Ship cards, with boxes for damage and ammunition."""
    from driftline import printouts

    library, order = library_with(rules), _order(printouts.Order, paper=paper, ink=ink)
    cards = [library.card_or_file(name) for name in names or library.card_names()]
    _write(printouts.ship_cards(library, order, cards), out, "card", as_json)


@sheets.command()
def micro(
    name: Annotated[str, typer.Option(help="Left out, with the traits, the sheet is blank.")] = "",
    combat: Annotated[int | None, typer.Option(help="Combat.")] = None,
    starships: Annotated[int | None, typer.Option(help="Starships.")] = None,
    worlds: Annotated[int | None, typer.Option(help="Worlds.")] = None,
    species: Annotated[str, typer.Option(help="Species.")] = "",
    service: Annotated[str, typer.Option(help="Past service.")] = "",
    goal: Annotated[list[str] | None, typer.Option(help="A goal. Give it once for each.")] = None,
    paper: Paper = "a4",
    ink: Ink = "black-on-white",
    out: Out = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """A Micro Traveller character sheet."""
    from driftline import printouts

    traits = {"combat": combat, "starships": starships, "worlds": worlds}
    words = {"name": name, "species": species, "service": service, "goal": goal or []}
    order = _order(printouts.MicroOrder, paper=paper, ink=ink, **traits, **words)
    _write(printouts.micro_character(read_overrides(rules), order), out, "character", as_json)


@sheets.command()
def classic(
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="Characters, as `import` reads them.")] = None,
    name: Annotated[str, typer.Option(help="Without a file.")] = "",
    upp: Annotated[str, typer.Option(metavar="7A8865", help="Without a file.")] = "",
    paper: Paper = "a4",
    ink: Ink = "black-on-white",
    out: Out = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """Classic character sheets: a blank, the one that you type, or one for everybody in a file."""
    from driftline import printouts

    if file and (name or upp):
        raise MalformedError("Give either a FILE, or --name and --upp.")
    overrides, order = read_overrides(rules), _order(printouts.ClassicOrder, name=name, upp=upp, paper=paper, ink=ink)
    if file is None:
        printout = printouts.classic_character(overrides, order)
    else:
        printout = printouts.classic_roster(overrides, order, read_file(file), str(file))
    _write(printout, out, "character", as_json)
