"""Two games that differ only in what a side may not know send that side the same bytes."""

import sys
from collections import Counter
from pathlib import Path

import pytest

from driftline.catalog.library import Library
from tests.secrecy import leaks, oracle
from tests.secrecy.audit import Leak, compare
from tests.secrecy.scramble import play_scrambled
from tests.secrecy.twins import PAIRS
from tests.secrecy.wire import compare_over_http
from tests.web.live import Server

BY_NAME = {pair.name: pair for pair in PAIRS}
CONTESTS = [name for name in Library().scenario_names() if not Library().scenario(name).lessons]
OVER_HTTP = [
    "one square outside the area",
    "the same contacts from different ships",
    "a hunt among ghosts",
    "a duel with another crew, stores and scars",
    "an untracked sniper somewhere else",
]


def test_the_oracle_shares_no_code_with_the_referee():
    imports = [line for line in Path(oracle.__file__).read_text().splitlines() if line.startswith(("import", "from"))]
    assert imports == ["import math", "from collections import Counter, defaultdict"]


def test_twins_are_told_the_same_through_contact_and_combat():
    kinds = Counter()
    for pair in PAIRS:
        compared = [compare(pair, seed) for seed in range(pair.seeds)]
        assert sum(each.turns for each in compared) >= pair.least_turns, pair.name
        kinds = sum((each.kinds for each in compared), kinds)
    assert kinds["turn"] >= 300
    for kind in ("tracked", "track-ended", "initiative", "fired", "fired-on", "hurt", "hit-lowered", "volley-seen"):
        assert kinds[kind] >= 15, kind


@pytest.mark.parametrize("scenario", CONTESTS)
def test_scrambling_all_that_is_hidden_changes_no_answer(scenario):
    assert sum(play_scrambled(scenario, seed) for seed in range(3)) >= 20


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("twins")) as running:
        yield running


@pytest.mark.parametrize("name", OVER_HTTP)
def test_twins_are_sent_the_same_bytes_over_http(server, name):
    pair = BY_NAME[name]
    assert compare_over_http(server, pair, seed=0) >= pair.least_turns // pair.seeds


@pytest.mark.parametrize("name", leaks.IN_THE_REFEREE)
def test_a_leak_planted_in_the_referee_is_found(monkeypatch, name):
    leaks.IN_THE_REFEREE[name](monkeypatch)
    with pytest.raises(Leak):
        for pair in PAIRS:
            for seed in range(pair.seeds):
                compare(pair, seed)


@pytest.mark.parametrize("name", leaks.IN_THE_SERVER)
def test_a_leak_planted_in_the_server_is_found(monkeypatch, tmp_path, name):
    monkeypatch.setenv("LEAK", name)
    with Server(tmp_path, program=[sys.executable, "-m", leaks.__name__]) as leaky, pytest.raises(Leak):
        compare_over_http(leaky, BY_NAME["one square outside the area"], seed=0)
