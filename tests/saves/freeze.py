"""Freeze games and campaigns of today's format: `python -m tests.saves.freeze`.

Run it once for each new format, and never again.
Of games it keeps the data file, one exported game, and each seat's token and view.
"""

import gzip
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random
from typing import get_args

from driftline.catalog.games import kind_named
from driftline.catalog.library import Library
from driftline.core.errors import DriftlineError
from driftline.core.jsonable import to_plain
from driftline.intercept.messages import orders, prompts
from driftline.personal.fight import messages as fight
from driftline.personal.fight.setup import Setup
from driftline.store import FILE_NAME, Store
from driftline.store.schema import FORMAT
from driftline.table import Table
from driftline.table.transfer import export
from tests.intercept.chaos import REACTIONS, random_order
from tests.personal import chaos
from tests.personal.table import RULES
from tests.saves.freeze_campaigns import freeze_campaigns

PROMPTS = {
    name: {prompt.__struct_config__.tag for prompt in get_args(union)}
    for name, union in {"intercept": prompts.Prompt, "fight": fight.Prompt}.items()
}

_CLOSE_QUARTERS = """
turns = 3
bodies = [{ kind = "large-planet", size = 8, air = true }]
[sides.A]
ships = [
  { card = "system-defence-boat", at = [8, 0], tracked = true },
  { card = "scout", at = [0, 1], vector = [2, 1] },
]
[sides.B]
ships = [
  { card = "corsair", at = [8, 0], tracked = true, damage = { core = "light", power = "light" } },
  { card = "scout", zones = [[[-9, 9], [-7, 7]]] },
]
"""


def battle(table, seed):
    library, luck = Library(), Random(seed)
    setup = library.setup(library.add_scenario(_CLOSE_QUARTERS, "close-quarters.toml"), stop_at_hit=seed % 3 == 2)
    game = table.start("intercept", setup, {"A": "human", "B": "human"}, title="Battle", seed=seed)
    for seat in "AB":
        table.command(game.id, seat, "ask", to_plain(orders.SetStanding(ask=REACTIONS, real_dice=seed % 2 == 1)))

    def choose(view):
        docks = view.prompt.kind == "move" and view.turn == 1 and view.prompt.ship in ("A1", "B1")
        return orders.Move(dock="T-1") if docks else random_order(view, luck)

    return game, choose


def brawl(table, seed):
    luck, system = Random(seed), ("micro", "classic")[seed % 2]
    people = tuple(chaos.recruit(luck) for _ in range(3))
    setup = Setup(rules=RULES, system=system, people=people, seats=chaos.SEATS, doubles=True)
    game = table.start("fight", setup, dict.fromkeys(chaos.SEATS, "human"), title="Fight", seed=seed)
    table.command(game.id, "Ann", "dice", to_plain(fight.UseRealDice(seed % 3 == 0)))
    return game, lambda view: view.prompt.default


def pause_at(table, begin, wanted):
    """The first random game that comes to this kind of prompt, or with None to its end."""
    for seed in range(500):
        try:
            game, choose = begin(table, seed)
        except DriftlineError:
            continue
        for _ in range(60 if wanted else 400):
            sitting = table.sitting(game.id)
            awaited = sitting.awaited()
            if wanted in ([sitting.view(seat).prompt.kind for seat in awaited] or [None]):
                return game
            if not awaited:
                break
            seat, prompt = next(iter(awaited.items()))
            table.order(game.id, seat, prompt, to_plain(choose(sitting.view(seat))))
        table.delete(game.id)
    raise SystemExit(f"No game came to a prompt of kind {wanted}.")


def freeze(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as data:
        with closing(Store(Path(data))) as store, closing(Table(store, kind_named)) as table:
            games = {
                f"{kind} {wanted or 'finished'}": pause_at(table, begin, wanted)
                for kind, begin in {"intercept": battle, "fight": brawl}.items()
                for wanted in (*sorted(PROMPTS[kind]), None)
            }
            seats = {
                name: {
                    "id": game.id,
                    "tokens": game.tokens,
                    "views": {seat: to_plain(table.seen(game.id, seat).fields()) for seat in game.tokens},
                }
                for name, game in games.items()
            }
            with export(table, games["intercept defend"].id, reveal=True).file as file:
                exported = file.read()
        with closing(sqlite3.connect(Path(data) / FILE_NAME)) as sql:
            sql.execute("VACUUM")
        files = {FILE_NAME: (Path(data) / FILE_NAME).read_bytes(), "battle.json": exported}
    for name, content in (files | {"seats.json": json.dumps(seats).encode()}).items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))


if __name__ == "__main__":
    freeze(folder := Path(__file__).parent / f"format-{FORMAT}")
    freeze_campaigns(folder)
