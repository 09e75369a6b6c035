"""The product as a user gets it: built and installed by the README's own line, into an empty environment."""

import os
import re
import sys
from pathlib import Path

from tests.browser.helm import Helm
from tests.web.live import ROOT, Server


def files_in(folder):
    found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in found if "__pycache__" not in path.parts}


def test_the_readmes_uv_line_installs_it_and_it_plays_in_the_browser(tmp_path, visit, monkeypatch):
    """DRIFTLINE_INSTALL_FROM names another source to try, such as a git URL."""
    [line] = re.findall(r"^uvx .*", (ROOT / "README.md").read_text(encoding="utf-8"), re.MULTILINE)
    uvx, *words = (os.environ.get("DRIFTLINE_INSTALL_FROM", ".") if word == "." else word for word in line.split())
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "uv"))
    monkeypatch.setenv("UV_TOOL_DIR", str(tmp_path / "tools"))
    monkeypatch.setenv("UV_PYTHON", sys.executable)

    with Server(tmp_path, program=[Path(sys.executable).with_name(uvx), *words]) as server:
        try:
            [installed] = {path.resolve() for path in (tmp_path / "uv").glob("**/site-packages/driftline")}
            assert files_in(installed) == files_in(ROOT / "src/driftline")
            page = visit(server.host_link)
            page.get_by_text("Flight school").first.wait_for()
            page.goto(server.new_game(scenario="duel", seats={"A": "human", "B": "captain"}, seed=1)["A"].url)
            helm = Helm(page)
            helm.play_until("scan")
            helm.commit()
            helm.asked()
            helm.surrender()
            assert helm.view()["turn"] == 2
            assert helm.view()["result"]["reason"] in page.inner_text("#stage")
            page.close()
        finally:
            # uv passes this signal on to the table, which a kill would leave running.
            server.stop()
