"""Files exported in each released format. They never change, and must always open whole and play on."""

import gzip
import json
from pathlib import Path

import pytest

from driftline.personal.calendar import HOUR, MINUTE, parse_date
from tests.campaign.table import roles_of

SAVES = Path(__file__).parents[1] / "saves"


def opened(server, name):
    return roles_of(
        server, server.as_host("POST", "/api/imports", content=(SAVES / name).read_bytes()).raise_for_status().json()
    )


def holds(now, then):
    """Everything that was saved is still there. A later format may have added keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items() if key != "game")
    return len(now) == len(then) and all(map(holds, now, then)) if isinstance(then, list) else now == then


@pytest.mark.parametrize("name", sorted(path.name for path in SAVES.glob("campaign-*")))
def test_a_saved_campaign_opens_whole(server, name):
    saved = json.loads(gzip.decompress((SAVES / name).read_bytes()))["content"]["document"]["body"]
    referee, ana, _ = opened(server, name)
    whole = referee.get().json()
    assert holds(whole["party"], saved["party"]) and holds(whole["screen"], saved["screen"])
    assert all("Imre" in role.get("page").json()["html"] for role in (referee, ana))


def test_a_campaign_saved_in_mid_battle_plays_on(server):
    referee, ana, _ = opened(server, "campaign-1-mid-battle.json.gz")
    view = ana.seat().view()
    assert (view["turn"], list(view["tracks"]), view["ships"]["A1"]["crew"]["pilot"]) == (2, ["T-1"], 3)
    referee.seat().command({"kind": "undo", "turn": 2}).raise_for_status()
    referee.seat().command("end").raise_for_status()
    state = referee.find("Kestrel")["condition"]
    assert (state["damage"]["core"], state["stores"]["hydrogen"]) == ("destroyed", 12)
    assert ana.party()["now"] == parse_date("001-1105") + 12 * HOUR + 30 * MINUTE
    referee.do("advance", until="arrived")
    assert (ana.party()["place"]["planet"], ana.party()["credits"]) == ("Mertactor 5", 41_000)


def test_a_saved_campaigns_timers_run_on(server):
    referee, ana, _ = opened(server, "campaign-1-classic.json.gz")
    referee.do("advance", span="4 days")
    state = referee.find("Kestrel")["condition"]
    assert (referee.find("Imre")["body"]["current"], state["damage"]["hull"], state["stores"]["hydrogen"]) == (
        [7, 7, 7],
        "none",
        20,
    )
    assert "Ana wrote: Café by the port – expensive." in ana.get("recap").content.decode()
