"""`replay`."""

from pathlib import Path
from typing import Annotated

import typer

from driftline.cli.app import FILES, app
from driftline.cli.options import DataFolder, Json
from driftline.cli.output import print_json, say, with_progress, write_file
from driftline.cli.saved import battle_id, open_table, spare_the_store

Side = Annotated[
    str | None, typer.Option("--seat", metavar="SIDE", help="Whose debrief it holds. Left out, the first person's.")
]


@app.command(rich_help_panel=FILES)
def replay(
    game: Annotated[str, typer.Argument(metavar="ID", help="A finished battle, as `driftline games` lists them.")],
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The HTML file to write.")],
    seat: Side = None,
    data: DataFolder = None,
    as_json: Json = False,
) -> None:
    """Write a finished battle, with its debrief, as one HTML file that plays offline."""
    from driftline.web.battle.replay_file import file_steps, finished

    with open_table(data) as table:
        spare_the_store(table, file)
        game = battle_id(table, game)
        battle = finished(table, game, seat)
    *_, html = with_progress(file_steps(battle), "Drawing", battle.steps)
    write_file(file, content := html.encode())
    if as_json:
        print_json(
            {"id": game, "title": battle.title, "seat": battle.view.seat, "file": str(file), "bytes": len(content)}
        )
    else:
        say(f"Wrote the replay of {battle.title} to {file} ({len(content) / 1000:,.0f} kB). Any browser opens it.")
