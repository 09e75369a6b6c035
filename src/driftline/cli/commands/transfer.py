"""`games`, `export` and `import game`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import copyfileobj
from typing import IO, Annotated, Literal

import typer

from driftline.cli.app import FILES, app, imports
from driftline.cli.options import DataFolder, Json
from driftline.cli.output import print_json, print_table, say
from driftline.cli.saved import open_table, spare_the_store
from driftline.core.errors import MalformedError

File = Annotated[Path, typer.Argument(metavar="FILE", help="JSON, or compressed JSON if its name ends in .gz.")]
Subject = Annotated[str, typer.Argument(metavar="ID", help="A game or campaign, as `driftline games` lists them.")]
Reveal = Annotated[bool, typer.Option("--reveal", help="Export an unfinished game, with every side's secrets.")]


@contextmanager
def _opened(file: Path, mode: Literal["rb", "wb"]) -> Iterator[IO[bytes]]:
    try:
        with file.open(mode) as opened:
            yield opened
    except OSError as error:
        raise MalformedError(f"{file}: cannot be {'read' if mode == 'rb' else 'written'}: {error.strerror}.") from None


@app.command(rich_help_panel=FILES)
def games(data: DataFolder = None, as_json: Json = False) -> None:
    """List the saved games and campaigns."""
    with open_table(data) as table:
        saved, documents = table.summaries(), table.store.documents.headings()
    if as_json:
        print_json({"games": saved, "documents": [each._asdict() for each in documents]})
    elif saved or documents:
        rows = [[each.id, each.kind, each.title, ""] for each in documents]
        rows += [[game.id, game.kind, game.title, "over" if game.over else f"turn {game.turn}"] for game in saved]
        print_table(["ID", "Kind", "Title", "State"], rows)
    else:
        say("Nothing is saved yet. `driftline play` starts the table.")


@app.command(rich_help_panel=FILES)
def export(
    subject: Subject, file: File, reveal: Reveal = False, data: DataFolder = None, as_json: Json = False
) -> None:
    """Write a game or a campaign to one portable file, without its links."""
    from driftline.store.archive import compress
    from driftline.table import transfer

    with open_table(data) as table:
        spare_the_store(table, file)
        exported = transfer.export(table, subject.strip().lower(), reveal=reveal)
    with exported.file, _opened(file, "wb") as written:
        (compress if file.suffix.lower() == ".gz" else copyfileobj)(exported.file, written)
    if as_json:
        print_json({"id": subject, "title": exported.title, "file": str(file)})
    else:
        say(f"Exported {exported.title} to {file}.")


@imports.command("game")
def import_game(file: File, data: DataFolder = None, as_json: Json = False) -> None:
    """Add an exported game or campaign, with new links. It never replaces one that is here."""
    from driftline.web.network import DEFAULT_PORT, own_url
    from driftline.web.transfer import take_in

    with _opened(file, "rb") as content, open_table(data) as table:
        arrived = take_in(table, content, str(file), own_url("127.0.0.1", DEFAULT_PORT))
    if as_json:
        print_json(arrived)
        return
    say(f"Imported {arrived.title} as {arrived.id}. These links work while `driftline play` runs on its usual port:")
    say(*(f"  {name}: {link.url}" for name, link in arrived.seats.items()))
