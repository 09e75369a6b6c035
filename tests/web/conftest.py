import pytest

from tests.web.live import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), toy=True) as running:
        yield running
