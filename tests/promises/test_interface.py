"""The first promise: programs written against the release keep working."""

import pytest

from tests.promises.interface import NEEDS, RELEASED, facts, served_schema

THEN = set(RELEASED.read_text(encoding="utf-8").splitlines())


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    return facts(served_schema(tmp_path_factory.mktemp("server")))


def test_every_released_name_option_route_and_key_is_still_there(today):
    assert sorted(fact for fact in THEN - today if not fact.startswith(NEEDS)) == []


def test_nothing_released_needs_more_than_it_did(today):
    released = {fact.partition(" : ")[0] for fact in THEN}
    demands = [fact.removeprefix(NEEDS) for fact in today - THEN if fact.startswith(NEEDS)]
    assert sorted(demand for demand in demands if demand.rpartition(" ")[0] in released) == []
