"""What an earlier Driftline stored opens whole, under its old links, and plays on."""

import gzip
import json
from itertools import islice
from pathlib import Path

import pytest

from driftline.store import FILE_NAME
from driftline.store.schema import FORMAT
from tests.saves.freeze import PROMPTS
from tests.web.live import Seat, Server


def thawed(number, name):
    return gzip.decompress((Path(__file__).parent / f"format-{number}" / f"{name}.gz").read_bytes())


def cut_to(new, old):
    """A later version may add keys, and no more."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: cut_to(new[key], old[key]) for key in old.keys() & new.keys()}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return [cut_to(*pair) for pair in zip(new, old, strict=True)]
    return new


def assert_same_view(now, then):
    then = then | {"table": {key: value for key, value in then["table"].items() if key != "bots"}}
    assert cut_to(now, then) == then


def play_on(seats, orders=25):
    for _ in range(orders):
        awaited = [seat for seat in seats if seat.view()["prompt"]]
        if not awaited:
            assert all(seat.view()["over"] for seat in seats)
            return
        awaited[0].order().raise_for_status()


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_every_frozen_game_opens_as_it_was_and_plays_on(tmp_path, number):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / FILE_NAME).write_bytes(thawed(number, FILE_NAME))
    games = json.loads(thawed(number, "seats.json"))
    with Server(tmp_path) as server:
        for game in games.values():
            seats = {name: Seat(server, game["id"], token, "") for name, token in game["tokens"].items()}
            for name, then in game["views"].items():
                assert_same_view(seats[name].view(), then)
                assert seats[name].request("GET", "page").raise_for_status().json()["html"]
                with seats[name].events() as events:
                    assert [cursor for cursor, _ in islice(events, then["cursor"])][-1] == then["cursor"]
            play_on(seats.values(), orders=8)

        arrived = server.as_host("POST", "/api/imports", content=thawed(number, "battle.json")).raise_for_status()
        seats = server.seats_of(arrived.json())
        for name, then in games["intercept defend"]["views"].items():
            assert_same_view(seats[name].view(), then)
        play_on(seats.values())


def test_the_latest_format_is_frozen_finished_and_at_every_kind_of_prompt():
    games = json.loads(thawed(FORMAT, "seats.json")).values()
    views = [view for game in games for view in game["views"].values()]
    for kind, prompts in PROMPTS.items():
        ours = [view for view in views if view["table"]["kind"] == kind]
        assert {view["prompt"]["kind"] for view in ours if view["prompt"]} == prompts
        assert any(view["over"] for view in ours)
