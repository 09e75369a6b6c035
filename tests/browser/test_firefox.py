"""What Firefox does differently: its cache of pages for Back, its streams, and its printing."""

import time
from io import BytesIO

import pdfplumber
import pytest

from tests.browser.firefox import firefox
from tests.web.live import until

# Firefox's own stalls last 15 and 20 seconds.
SOON = 10


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("firefox") / "profile") as opened:
        yield opened


def prompt_of(tab):
    return tab.value("document.querySelector('#stage:not([aria-busy])')?.dataset.prompt")


def commit(tab):
    prompt = until(lambda: prompt_of(tab))
    tab.click("#commit")
    until(lambda: tab.value("document.getElementById('stage').dataset.prompt") != prompt)


def test_a_duel_is_played_through_a_restart_to_its_end(server, tab):
    seat = server.new_game(scenario="duel", seats={"A": "human", "B": "cadet"}, seed=5)["A"]
    tab.goto(seat.url)
    while seat.view()["turn"] < 3:
        commit(tab)

    server.stop()
    until(lambda: not tab.value("document.getElementById('offline').hidden"))
    server.start()
    began = time.monotonic()
    until(lambda: tab.value("document.getElementById('offline').hidden"))
    assert time.monotonic() - began < SOON

    two_streams = f"""import("/static/api.js").then(({{request}}) => {{
      const signal = AbortSignal.timeout({SOON * 1000});
      const open = () => request("/api/games/{seat.game_id}/events?cursor=0", {{token: "{seat.token}", signal}});
      return Promise.all([open(), open()]).then((replies) => replies.map((reply) => reply.status));
    }})"""
    assert tab.value(two_streams) == [200, 200]

    commit(tab)
    tab.click("[data-open=standing]")
    tab.click("[data-command*=surrender]")
    tab.click("#confirm [value=yes]")
    until(lambda: "Defeat" in tab.text("#ask"))
    tab.goto("about:blank")


def test_back_at_one_screen_comes_to_the_curtain_and_not_to_the_last_players_ship(server, tab):
    seats = server.new_game(scenario="duel", seats={"A": "human", "B": "human"}, seed=5)
    tab.goto(f"{seats['A'].url},{seats['B'].token}")
    tab.click("#curtain .primary")
    until(lambda: "Kestrel" in tab.text())
    tab.click("#table-menu-button")
    tab.click("#table-menu a[href='/']")
    time.sleep(0.5)
    until(lambda: tab.value("location.pathname") == "/")
    tab.travel(-1)
    until(lambda: tab.value("location.pathname") != "/")
    assert "Kestrel" not in tab.value("document.documentElement.outerHTML")

    until(lambda: "side A" in tab.text("#curtain h1"))
    tab.click("#curtain .primary")
    commit(tab)
    until(lambda: "side B" in tab.text("#curtain h1"))
    assert "Kestrel" not in tab.value("document.documentElement.outerHTML")
    tab.goto("about:blank")


def test_paper_prints_no_blank_page(server, tab):
    tab.goto(f"{server.url}/paper")
    until(lambda: tab.value("document.querySelectorAll('.sheet').length") == 1)
    assert len(pdfplumber.open(BytesIO(tab.pdf())).pages) == 1
    tab.goto("about:blank")
