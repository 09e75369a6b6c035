"""The product as a user gets it: installed into an empty environment, far from this checkout."""

import os
import subprocess
import sys
import venv
import zipfile

from tests.browser.helm import Helm
from tests.web.live import ROOT, Server


def run(*command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr


def build_wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT, folder=folder)
    [wheel] = folder.glob("driftline-*.whl")
    source = [path for path in (ROOT / "src").rglob("*") if path.is_file() and "__pycache__" not in path.parts]
    with zipfile.ZipFile(wheel) as packed:
        assert {path.relative_to(ROOT / "src").as_posix() for path in source} <= set(packed.namelist())
    return wheel


def test_installed_from_its_wheel_it_plays_a_duel_in_the_browser(tmp_path, visit):
    """DRIFTLINE_INSTALL_FROM names another source to try, such as a git URL."""
    source = os.environ.get("DRIFTLINE_INSTALL_FROM") or build_wheel(tmp_path)
    venv.create(tmp_path / "env", with_pip=True)
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(scripts / "python", "-m", "pip", "install", "--quiet", "--no-compile", source, folder=tmp_path)

    with Server(tmp_path, program=[scripts / "driftline"], home=tmp_path) as server:
        lobby = visit(server.host_link)
        lobby.get_by_text("Flight school").first.wait_for()
        lobby.close()
        page = visit(server.new_game(scenario="duel", seats={"A": "human", "B": "captain"}, seed=1)["A"].url)
        helm = Helm(page)
        helm.play_until("over")
        assert helm.view()["turn"] > 2
        assert helm.view()["result"]["reason"] in page.inner_text("#stage")
        page.close()
