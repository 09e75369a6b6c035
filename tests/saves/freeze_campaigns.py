"""Freeze campaigns of today's format, through a running table. `python -m tests.saves.freeze` does this too.

It keeps the data file, each campaign's portable file, and its links with all that the referee saw.
"""

import gzip
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from driftline.store import FILE_NAME
from tests.campaign.table import new_table, override
from tests.web.live import Server


def on_a_route(server):
    """With notes in both halves, an edited world, and moves to take back."""
    referee, ana, ben = new_table(server)
    ana.do("write", text="Café by the port – expensive.")
    referee.do("write", text="The broker lies.", hidden=True)
    values = {"zone": "red", "secret": "Pirates"}
    referee.do("edit", target="world-1637", was=dict.fromkeys(values, ""), values=values)
    referee.do("refuel", method="port", price=500)
    referee.do("fly", planet="Ember", wait=False)
    referee.do("advance", id="last", until="turn")
    return referee, ana, ben


def in_battle(server):
    referee, ana, ben = new_table(server)
    referee.do("battle", card="corsair", name="Wake", crew={"count": 2})
    override(referee, "A1", "damage.hull", "light")
    return referee, ana, ben


def in_a_fight(server):
    referee, ana, ben = new_table(server, "classic")
    referee.do("harm", target=referee.find("Imre")["id"], damage="3")
    referee.do("fight", gang={"count": 1}, play=True)
    return referee, ana, ben


def between_two_rolls(server):
    referee, ana, ben = new_table(server)
    ana.do("edit", target="player-1", was={"real_dice": ""}, values={"real_dice": "yes"})
    wanted = referee.do("harm", target=referee.find("Imre")["id"], damage="3D")["wanted"]
    ana.do("roll", key=wanted["key"], faces=[6, 6, 3])
    return referee, ana, ben


MOMENTS = (on_a_route, in_battle, in_a_fight, between_two_rolls)


def freeze_campaigns(folder):
    files, known = {}, {}
    with tempfile.TemporaryDirectory() as data:
        with Server(Path(data)) as server:
            for moment in MOMENTS:
                referee, *players = moment(server)
                tokens = [role.token for role in (referee, *players)]
                known[moment.__name__] = {"id": referee.id, "tokens": tokens, "view": referee.get().json()}
                exported = referee.get("export").content
                files[f"campaign-{moment.__name__}"] = (
                    gzip.decompress(exported) if exported[:1] == b"\x1f" else exported
                )
        with closing(sqlite3.connect(server.data / FILE_NAME)) as sql:
            sql.execute("VACUUM")
        files["campaigns.sqlite3"] = (server.data / FILE_NAME).read_bytes()
    for name, content in (files | {"campaigns.json": json.dumps(known).encode()}).items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))
