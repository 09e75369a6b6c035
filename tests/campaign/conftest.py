import pytest

from tests.campaign.play import ANA, BEN, Play
from tests.web.live import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("campaigns")) as running:
        yield running


@pytest.fixture
def play():
    """Micro. Ana's Imre is the pilot, with 7 points, and Ben's Sol is the medic, with 7 too."""
    play = Play()
    play.add("Imre", ANA, combat=3, starships=6, worlds=1, weapons="shotgun")
    play.add("Sol", BEN, combat=3, starships=1, worlds=6)
    return play


@pytest.fixture
def classic():
    play = Play("classic")
    play.add("Imre", ANA, upp="777777", skills="Pilot-2, Shotgun-1, Navigation-4", weapons="shotgun")
    play.add("Sol", BEN, upp="888888", skills="Medical-1, Gunnery-1")
    return play
