from contextlib import closing

import pytest

from driftline.catalog.games import kind_named
from driftline.store import Store
from driftline.table import Table


@pytest.fixture
def table(tmp_path):
    """In the folder that the `cli` fixture uses."""
    with closing(Store(tmp_path / "data")) as store, closing(Table(store, kind_named)) as opened:
        yield opened
