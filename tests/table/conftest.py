from contextlib import ExitStack, closing

import pytest

from driftline.store import Store
from driftline.table import Table
from tests.table import toy
from tests.table.post import Office


@pytest.fixture
def open_table(tmp_path):
    with ExitStack() as stack:

        def open_one(folder="data", kind=toy.KIND):
            store = stack.enter_context(closing(Store(tmp_path / folder)))
            return stack.enter_context(closing(Table(store, lambda name: toy.kind_named(name) and kind)))

        yield open_one


@pytest.fixture
def table(open_table):
    return open_table()


@pytest.fixture
def office(table):
    office = Office(table)
    yield office
    office.keeper.courier.close()
