"""Campaigns of every format, in a data file and as portable files, open whole and play on."""

import json

import pytest

from driftline.store import FILE_NAME
from driftline.store.schema import FORMAT
from tests.campaign.table import Role, roles_of
from tests.campaign.test_saves import holds
from tests.saves.test_frozen_games import thawed
from tests.web.live import Server


def on_a_route(referee, ana):
    referee.do("undo")
    referee.do("undo")
    referee.do("undo")
    assert (ana.party()["journey"], ana.party()["credits"]) == (None, 0)
    referee.do("jump", world="Mille Falcs")
    assert ana.party()["place"]["planet"] == "Mille Falcs"
    assert (ana.party()["business"], ana.party()["credits"]) == ({}, 0)
    referee.do("open-business")
    assert referee.find("Kestrel")["card"]["design"]["cargo"] == 3


def in_battle(referee, ana):
    referee.seat().command("end").raise_for_status()
    assert (ana.party()["scene"], referee.find("Kestrel")["condition"]["damage"]["hull"]) == (None, "light")


def in_a_fight(referee, ana):
    assert "Imre" in json.dumps(ana.seat().view())
    next(seat for seat in (referee.seat(), ana.seat()) if seat.view()["prompt"]).order().raise_for_status()


def between_two_rolls(referee, ana):
    assert ana.do("roll", key=ana.party()["wanted"]["key"], faces=[2]) == {"wanted": None}
    assert [referee.find("Imre")["body"][key] for key in ("points", "dying")] == [-8, 120]


PLAY_ON = {moment.__name__: moment for moment in (on_a_route, in_battle, in_a_fight, between_two_rolls)}


def kept(view, then):
    return holds(view["party"], then["party"]) and holds(view["screen"], then["screen"])


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_every_frozen_campaign_opens_as_it_was_and_plays_on(tmp_path, number):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / FILE_NAME).write_bytes(thawed(number, "campaigns.sqlite3"))
    known, last = json.loads(thawed(number, "campaigns.json")), []
    with Server(tmp_path) as server:
        for name, saved in known.items():
            stored = [Role(server, saved["id"], token, "") for token in saved["tokens"]]
            if name == "on_a_route":
                stored[0].do("advance", id="last", until="turn")
            made = server.as_host("POST", "/api/imports", content=thawed(number, f"campaign-{name}"))
            for referee, ana, _ in (stored, roles_of(server, made.raise_for_status().json())):
                assert kept(referee.get().json(), saved["view"]), name
                PLAY_ON[name](referee, ana)
                ana.do("write", text="And on.")
                last.append((referee.id, referee.token, referee.get().json()))
    # Each has now been saved in today's format, which a table that has never seen it must read alike.
    with Server(tmp_path) as server:
        assert all(Role(server, made, token, "").get().json() == view for made, token, view in last)
