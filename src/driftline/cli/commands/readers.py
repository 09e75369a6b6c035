"""`import sector`, `import characters` and `import ships`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import asdict

from driftline.catalog.files import read_file
from driftline.catalog.imported import import_ships
from driftline.catalog.overrides import read_overrides
from driftline.catalog.voyages import rulebook
from driftline.cli.app import imports
from driftline.cli.options import DataFolder, Json, RulesFile, library_with, naming
from driftline.cli.output import print_json, print_table, say, write_file
from driftline.cli.quantities import option_within
from driftline.core.errors import IllegalError
from driftline.core.text import decode_text
from driftline.core.words import counted, in_credits
from driftline.draw.voyage.hex_map import hex_map
from driftline.formats.card_file import card_file_name
from driftline.formats.characters import Character, read_characters
from driftline.formats.sector_sets import read_sectors
from driftline.formats.ships import ImportedShip
from driftline.shipyard.ledger import figure
from driftline.shipyard.specification import specification_file
from driftline.voyage.jump import limit_of_world
from driftline.voyage.tables import Rulebook
from driftline.voyage.worlds import LONGEST_JUMP, Starmap, World

File = Annotated[Path, typer.Argument(metavar="FILE", show_default=False)]
Into = Annotated[str | None, typer.Option("--campaign", metavar="ID", help="Add what was read to this campaign.")]

# Laying out a table is slow, and nobody reads a longer one.
_MOST_ROWS = 2_000


@imports.command()
def sector(
    file: File,
    more: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE]...", help="Other sectors, and metadata.", show_default=False)
    ] = None,
    world: Annotated[str | None, typer.Option(metavar="NAME", help="Only this world, by name or hex.")] = None,
    jump: Annotated[int, typer.Option(help="List neighbours within this many parsecs.")] = 1,
    svg: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the subsector of the first world.")] = None,
    campaign: Into = None,
    rules: RulesFile = None,
    data: DataFolder = None,
    as_json: Json = False,
) -> None:
    """Read worlds from Traveller Map files: T5 tab, T5 column or legacy SEC. Metadata joins sectors at their edges."""
    option_within(jump, "--jump", 1, LONGEST_JUMP)
    book, files = rulebook(read_overrides(rules)), [(str(path), read_file(path)) for path in (file, *(more or ()))]
    found = read_sectors(files, known=_worlds_of(campaign, data))
    starmap = Starmap(found.worlds)
    with naming("--world"):
        worlds = found.worlds if world is None else (starmap.find(world),)
    if svg:
        write_file(svg, hex_map(starmap, worlds[0], jump))
    added, warnings = _add(campaign, data, worlds, found.warnings)
    if as_json:
        described = [_world_json(book, starmap, each, jump) for each in worlds]
        print_json({"format": found.format, "jump": jump, "worlds": described, "warnings": warnings, **added})
        return
    headings = ["Hex", "Name", "UWP", "TL", "Gas giants", "Jump limit", f"Within jump-{jump}"]
    print_table(headings, [_world_row(book, starmap, each, jump) for each in worlds[:_MOST_ROWS]])
    _close(len(found.worlds), len(worlds), "world", found.format, warnings, added)


@imports.command()
def characters(file: File, campaign: Into = None, data: DataFolder = None, as_json: Json = False) -> None:
    """Read characters from text, a twodsix actor's JSON or a spreadsheet's CSV."""
    roster = read_characters(read_file(file), str(file))
    added, warnings = _add(campaign, data, roster.characters, roster.warnings)
    if as_json:
        described = [{**asdict(character), "current": character.current} for character in roster.characters]
        print_json({"format": roster.format, "characters": described, "warnings": warnings, **added})
        return
    rows = map(_character_row, roster.characters[:_MOST_ROWS])
    print_table(["Name", "UPP", "Age", "Credits", "Skills", "Gear"], rows)
    _close(len(roster.characters), len(roster.characters), "character", roster.format, warnings, added)


@imports.command()
def ships(
    file: File,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="FOLDER", help="Write each one's specification there.")
    ] = None,
    campaign: Into = None,
    rules: RulesFile = None,
    data: DataFolder = None,
    as_json: Json = False,
) -> None:
    """Read ships from Cepheus Engine paragraphs or twodsix actors, listing what was assumed and left out."""
    found = import_ships(library_with(rules), read_file(file), str(file))
    with naming("--out"):
        files = _specification_files(out, found.ships) if out else {}
    added, warnings = _add(campaign, data, found.ships, found.warnings)
    for path, text in files.items():
        write_file(path, text)
    if as_json:
        described = [
            {**ship.facts, "specification": ship.spec, "assumed": ship.assumed, "left_out": ship.left_out}
            for ship in found.ships
        ]
        warnings += [f"{ship.spec.name}: {note}" for ship in found.ships for note in ship.notes]
        print_json({"format": found.format, "ships": described, "warnings": warnings, **added})
        return
    for ship in found.ships:
        say(ship.spec.name, *(f"  {note}" for note in ship.notes), "")
    print_table(["Name", "Tons", "G", "Jump", "Armour", "Weapons", "Cargo", "MCr"], map(_ship_row, found.ships))
    _close(len(found.ships), len(found.ships), "ship", found.format, warnings, added)
    say(f"Each specification is in {out}." if out else "Add --out FOLDER to write them as files that you can fly.")


def _specification_files(folder: Path, found: Sequence[ImportedShip]) -> dict[Path, str]:
    """Never over a file that differs, which may have been edited since."""
    if not folder.is_dir():
        raise IllegalError(f"There is no folder {folder}.")
    files: dict[Path, str] = {}
    for number, ship in enumerate(found, 1):
        path, text = folder / card_file_name(ship.card), specification_file(ship.spec)
        path = path.with_stem(f"{path.stem}-{number}") if path in files else path
        if path.exists() and decode_text(read_file(path), str(path)) != text:
            raise IllegalError(f"{path} is there already, and differs. Move it, or name another folder.")
        files[path] = text
    return files


def _ship_row(ship: ImportedShip) -> list[object]:
    spec, design = ship.spec, ship.card.design
    amounts = (spec.tons, spec.g, spec.jump, spec.armour, len(design.weapons), design.cargo, design.price)
    return [spec.name, *(figure(amount or 0) for amount in amounts)]


def _worlds_of(campaign: str | None, data: Path | None) -> list[World]:
    if campaign is None:
        return []
    from driftline.cli.campaigns import worlds_of

    with naming("--campaign"):
        return worlds_of(campaign, data)


def _add(
    campaign: str | None, data: Path | None, found: Sequence[World | Character | ImportedShip], warnings: Sequence[str]
) -> tuple[dict[str, object], list[str]]:
    """What `--campaign` adds to the JSON, and all the warnings."""
    if campaign is None:
        return {}, list(warnings)
    from driftline.cli.campaigns import add_to_campaign

    with naming("--campaign"):
        campaign, count, more = add_to_campaign(campaign, data, found)
    return {"campaign": campaign, "added": count}, [*warnings, *more]


def _world_json(book: Rulebook, starmap: Starmap, world: World, jump: int) -> dict[str, object]:
    near = [{"hex": other.hex, "name": other.name, "parsecs": far} for other, far in starmap.neighbours(world, jump)]
    return {**asdict(world), "jump_limit_km": limit_of_world(book, world), "neighbours": near}


def _world_row(book: Rulebook, starmap: Starmap, world: World, jump: int) -> list[object]:
    limit = limit_of_world(book, world)
    near = [other.label + (f" ({far})" if jump > 1 else "") for other, far in starmap.neighbours(world, jump)]
    known = ["?" if value is None else value for value in (world.tech_level, world.gas_giants)]
    return [world.hex, world.name, world.uwp, *known, "?" if limit is None else f"{limit:,.0f} km", ", ".join(near)]


def _character_row(character: Character) -> list[object]:
    return [
        character.name + (" (dead)" if character.dead else ""),
        character.upp + (f", now {character.current}" if any(character.wounds) else ""),
        "" if character.age is None else character.age,
        "" if character.credits is None else in_credits(character.credits),
        ", ".join(f"{name}-{level}" for name, level in character.skills.items()),
        ", ".join(character.gear),
    ]


def _close(count: int, listed: int, what: str, format: str, warnings: Sequence[str], added: dict[str, object]) -> None:
    say("", f"Read {counted(count, what)} ({format}).")
    if added:
        say(f"Added {added['added']:,} to the campaign {added['campaign']}.")
    if listed > _MOST_ROWS:
        say(f"The first {_MOST_ROWS:,} are shown, and --json gives them all.")
    say(*(f"Warning: {warning}" for warning in warnings))
