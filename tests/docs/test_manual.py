"""The manual's examples run, its links lead somewhere, and it names every command."""

import re
import subprocess
import sys

import pytest
from typer.main import get_command

import driftline
from driftline.cli.app import app
from tests.web.live import ROOT, Server

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def pages_with(language):
    found = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", found, ids=[page.name for page in found])


def python(code, folder):
    done = subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pages_with("console")
def test_each_command_runs_and_prints_what_the_page_shows(page, cli, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(ROOT)
    # A file that the page shows under its name is there for its commands to read.
    for language in ("toml", "text", "csv"):
        for block in blocks(page, language):
            if named := re.match(r"# ([\w-]+\.\w+)\n", block):
                (tmp_path / named[1]).write_text(block, encoding="utf-8")
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ driftline (.*)\n((?:[^$].*\n|\n)*)", block.replace("\\\n", ""), re.M):
            printed = " ".join(cli.text(re.sub(r"\s+# .*", "", command)).split())
            for line in shown.splitlines():
                for part in line.split("..."):
                    assert " ".join(part.split()) in printed, command


@pytest.mark.parametrize("name", ["README.md", "docs/python.md"])
def test_each_python_example_runs(name, tmp_path):
    examples = blocks(ROOT / name, "python")
    assert examples
    for example in examples:
        assert python(example, tmp_path).strip()


def test_the_http_example_plays_a_game(tmp_path):
    example = blocks(ROOT / "docs/http.md", "python")[0]
    with Server(tmp_path, host_token="choose-a-long-secret") as server:
        assert python(example.replace("8765", str(server.port)), tmp_path).startswith("Over on turn")


def test_the_example_bot_is_shown_as_it_is():
    assert (ROOT / "examples/picket.py").read_text() in blocks(ROOT / "docs/bots.md", "python")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=[page.name for page in PAGES])
def test_each_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_every_command_and_every_public_name_is_documented(cli):
    cli.text("--help")
    commands, api = ((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("cli.md", "python.md"))
    for name, command in get_command(app).commands.items():
        for word in (name, *getattr(command, "commands", ())):
            assert re.search(rf"[` ]{word}[` ]", commands), f"{name}: {word}"
    assert [name for name in driftline.__all__ if f"`{name}" not in api] == []
