import json
import signal
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from driftline.simulation import executors
from tests.web.live import ROOT, Server, until

PICKETS = "simulate traders-quarrel --bots examples.picket:Picket --seed 3"


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


def timeless(figures):
    return {key: value for key, value in figures.items() if key != "seconds"}


def test_drifters_never_meet(cli):
    figures = cli.json("simulate duel --games 3 --bots drifter,drifter --seed 1")
    assert (figures["games"], figures["wins"], figures["draws"]) == (3, {"A": 0, "B": 0}, 3)
    assert (figures["mean_turns"], figures["games_with_track"], figures["games_with_hit"]) == (30, 0, 0)
    # Each side places its ship, then moves and scans on each of 30 turns.
    assert figures["decisions"] == 3 * 2 * (1 + 2 * 30)


def test_the_figures_depend_on_the_seed_and_not_on_the_jobs(cli):
    alone = timeless(cli.json(f"{PICKETS} --games 12 --jobs 1"))
    assert alone["games_with_hit"] == 12
    assert timeless(cli.json(f"{PICKETS} --games 12 --jobs 3")) == alone
    assert timeless(cli.json(f"{PICKETS} --games 12 --jobs 1 --seed 4"))["decisions"] != alone["decisions"]


def test_a_cluster_gives_the_same_figures(cli):
    from distributed import LocalCluster

    alone = timeless(cli.json(f"{PICKETS} --games 8 --jobs 1"))
    options = {"host": "127.0.0.1", "dashboard_address": None, "protocol": "tcp", "processes": False}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        assert timeless(cli.json(f"{PICKETS} --games 8 --scheduler {cluster.scheduler_address}")) == alone


def test_swapped_bots_are_scored_whichever_side_they_had(cli):
    figures = cli.json("simulate duel --games 10 --bots examples.picket:Picket,drifter --swap --seed 1")
    assert [bot["wins"] for bot in figures["bots"]] == [10, 0]
    assert (figures["wins"], figures["refused_orders"]) == ({"A": 5, "B": 5}, 0)


def test_the_report_draws_every_death(cli, tmp_path):
    figures = cli.json(f"{PICKETS} --games 6 --report {tmp_path}/report.html")
    page = (tmp_path / "report.html").read_text()
    assert "Where ships died" in page
    assert all(f" of side {loser} at " in page for loser, winner in ("AB", "BA") if figures["wins"][winner])


def test_a_saved_game_is_the_one_that_was_counted(cli, tmp_path):
    figures = cli.json(f"{PICKETS} --games 1 --save 1")
    with Server(tmp_path) as server:
        [saved] = figures["saved"]
        headers = {"Authorization": f"Bearer {saved['url'].partition('#')[2]}"}
        view = server.http.get(f"/api/games/{saved['id']}/view", headers=headers).json()
    assert (view["over"], view["turn"]) == (True, figures["mean_turns"])
    assert view["result"]["winners"] == [side for side, wins in figures["wins"].items() if wins]


def test_a_bot_can_be_a_server_and_its_bad_orders_are_counted(cli):
    class Contrary(BaseHTTPRequestHandler):
        def do_POST(self):
            prompt = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["prompt"]
            wrong = {1: {"kind": "place", "at": [0, 0]}, 2: "nonsense"}
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(wrong.get(prompt["number"], prompt["default"])).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Contrary) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        figures = cli.json(f"simulate duel --games 1 --bots http://127.0.0.1:{server.server_port}/,drifter")
        server.shutdown()
    assert (figures["games"], figures["refused_orders"]) == (1, 2)


def test_the_example_client_plays_a_seat_to_the_end(tmp_path):
    with Server(tmp_path) as server:
        seat = server.new_game(scenario="traders-quarrel", seats={"A": "human", "B": "drifter"}, seed=1)["A"]
        ran = subprocess.run([sys.executable, "examples/seat_client.py", seat.url], capture_output=True, text=True)
        assert ran.stdout.strip() == seat.view()["result"]["reason"], ran.stderr


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_prints_the_figures_so_far(tmp_path, jobs):
    # The file is closed by hand: Python drops a Ctrl-C that arrives while it is finalising one.
    (tmp_path / "tally_marks.py").write_text(
        "class Bot:\n"
        "    def __init__(self):\n"
        "        with open('marks', 'a') as marks: marks.write('x')\n"
        "    def order(self, view): return view.prompt.default\n"
    )
    command = f"simulate duel --games 1000000 --bots tally_marks:Bot,drifter --jobs {jobs} --json"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    restore = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(
        [sys.executable, "-m", "driftline", *command.split()], cwd=tmp_path, **pipes, **restore
    ) as process:
        try:
            until(lambda: (tmp_path / "marks").exists() and (tmp_path / "marks").stat().st_size > 130)
            process.send_signal(signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, err) == (130, "")
    assert json.loads(out)["interrupted"]
    assert 0 < json.loads(out)["games"] < 1000000


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("dule", "Did you mean 'duel'"),
        ("duel --bots drifter,drifter,drifter", "--bots: duel has sides A, B"),
        ("duel --bots driftr", "Did you mean 'drifter'"),
        ("duel --bots no_such_module:Bot", "failed to load"),
        ("duel --bots drifter --games 2 --save 3", "--save"),
        ("duel --games 0", "--games"),
        ("missing.toml", "missing.toml: cannot be read"),
    ],
)
def test_a_bad_run_is_refused_with_its_cause(cli, arguments, cause):
    assert cause in cli.refusal(f"simulate {arguments}")


def test_a_pool_on_windows_has_at_most_61_workers(monkeypatch):
    monkeypatch.setattr(executors, "sys", SimpleNamespace(platform="win32"))
    with executors._pool(128) as (_, workers):
        assert workers == 61


def test_the_pace_of_a_run_counts_games_left_to_the_clock_and_what_made_the_first_track(cli):
    idle = cli.json("simulate duel --games 2 --bots drifter --seed 1 --jobs 1")
    assert (idle["decided_by_clock"], idle["draws"]) == (2, 2)
    met = cli.json("simulate traders-quarrel --games 2 --bots cadet --seed 1 --jobs 1")
    assert (met["decided_by_clock"], met["first_tracks"]) == (0, {"given": 2})
