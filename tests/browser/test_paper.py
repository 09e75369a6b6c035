"""Sheets are printed to PDF by Chromium, and measured there."""

from io import BytesIO
from itertools import pairwise

import pdfplumber
import pytest
from playwright.sync_api import expect

MM = 72 / 25.4
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}


def printed(page):
    return pdfplumber.open(BytesIO(page.pdf(prefer_css_page_size=True))).pages


def gaps(page, orientation, longer_than):
    """Millimetres between the long lines that run one way, below the heading."""
    edges = [edge for edge in page.edges if edge["orientation"] == orientation and edge["object_type"] == "line"]
    long = [
        edge
        for edge in edges
        if longer_than * MM < max(edge["width"], edge["height"]) < 189 * MM or edge["height"] > 200 * MM
    ]
    places = sorted({round(edge["x0" if orientation == "v" else "top"] / MM, 2) for edge in long})
    return [b - a for a, b in pairwise(places)]


def assert_large_map(pages, paper):
    assert len(pages) == 9
    for page in pages:
        assert (page.width / MM, page.height / MM) == pytest.approx(PAPERS[paper], abs=0.4)
    across = [gap for page in pages[:3] for gap in gaps(page, "v", 100)]
    down = [gap for page in pages[::3] for gap in gaps(page, "h", 100)]
    assert across == pytest.approx([15] * 35, abs=0.03)
    assert down == pytest.approx([15] * 45, abs=0.03)


def from_the_command_line(cli, visit, tmp_path, command):
    cli.text(f"print {command} -o {tmp_path}/sheet.html")
    page = visit()
    page.set_content((tmp_path / "sheet.html").read_text(encoding="utf-8"))
    return printed(page)


@pytest.mark.parametrize(("paper", "ink"), [("a4", "black-on-white"), ("letter", "white-on-black")])
def test_the_large_map_is_nine_pages_of_15_mm_squares(cli, visit, tmp_path, paper, ink):
    pages = from_the_command_line(cli, visit, tmp_path, f"map --body large-planet --paper {paper} --ink {ink}")
    assert_large_map(pages, paper)
    backgrounds = [rect["non_stroking_color"] for rect in pages[0].rects if rect["width"] > 200 * MM]
    assert set(backgrounds[-1]) == {0 if ink == "white-on-black" else 1}


@pytest.mark.parametrize("paper", PAPERS)
def test_each_ship_has_eighteen_faces_of_15_mm(cli, visit, tmp_path, paper):
    [page] = from_the_command_line(cli, visit, tmp_path, f"counters --scenario duel --paper {paper}")
    squares = {(round(r["x0"]), round(r["top"])): r for r in page.rects if 10 * MM < r["width"] < 20 * MM}
    sides = [rect[side] / MM for rect in squares.values() for side in ("width", "height")]
    assert sides == pytest.approx([15] * 2 * 2 * 18, abs=0.03)
    words = page.extract_text()
    assert (words.count("A1 Rolled"), words.count("B1 IV")) == (3, 3)


def test_the_table_prints_the_same_map_and_nothing_else(server, visit, accessible, tmp_path):
    page = visit(f"{server.url}/paper")
    expect(page.locator(".sheet")).to_have_count(1)
    accessible(page)
    page.get_by_label("Size").select_option("large")
    page.get_by_role("radio", name="Letter").check()
    expect(page.locator(".sheet.letter")).to_have_count(9)
    pages = printed(page)
    assert_large_map(pages, "letter")
    assert pages[0].extract_text().startswith("Large planet")

    for tab, title in [("Counters", "Counters"), ("System map", "inner map"), ("Micro character", "Character")]:
        page.get_by_role("tab", name=tab).click()
        expect(page.get_by_role("img", name=title)).to_be_visible()
    page.get_by_role("tab", name="Classic character").click()
    (tmp_path / "crew.csv").write_text("Name,UPP\nAsh <i>,7A8865\nBo,867555\n")
    page.get_by_label("a file of characters").set_input_files(tmp_path / "crew.csv")
    expect(page.get_by_role("img", name="Ash <i>")).to_be_visible()
    assert [each.extract_text().split()[0] for each in printed(page)] == ["Ash", "Bo"]
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save").click()
    assert saved.value.path().read_text(encoding="utf-8").count('class="sheet letter"') == 2
