from playwright.sync_api import expect

from driftline.puzzles.book import book
from driftline.web.battle.answers import answer_to
from tests.browser.helm import Helm


def plain(puzzle):
    return not any(move.floating or move.facing or move.stance for move in puzzle.answer)


def test_a_puzzle_is_failed_tried_again_solved_and_ticked(server, visit, accessible):
    puzzle = next(it for it in book().values() if (it.theme, it.turns) == ("shake", 2) and plain(it))
    page = visit(f"{server.url}/#{server.host_token}")
    page.get_by_role("link", name="All puzzles").click()
    expect(page.locator("#tally")).to_have_text(f"0 of {len(book())} solved.")
    page.locator(f"[data-puzzle={puzzle.name}]").click()
    helm = Helm(page)
    helm.play_until("over")
    expect(page.locator("#ask")).to_have_text("Not solved")

    helm.press("Try again")
    assert helm.asked() == "move"
    for move in answer_to(puzzle.name):
        helm.choose(move.after.course.at)
    expect(page.locator("#ask")).to_have_text("Solved")
    accessible(page)

    page.get_by_role("link", name="Next puzzle").click()
    expect(page.locator("#task")).to_be_visible()
    assert helm.view()["briefing"]["scenario"] != puzzle.name
    page.go_back()
    expect(page.locator(".riddle.solved b")).to_have_text([puzzle.title])


def test_a_shown_answer_proposes_each_move_with_its_facing_and_stance(server, visit):
    puzzle = next(it for it in book().values() if it.sensor == "ir" and it.turns == 3)
    helm = Helm(visit(server.new_game(f"/api/puzzles/{puzzle.name}")["A"].url, phone=True))
    helm.press("Show the answer")
    expect(helm.page.locator("#answer li")).to_have_count(puzzle.turns)
    helm.play_until("over")
    expect(helm.page.locator("#ask")).to_have_text("Solved")
