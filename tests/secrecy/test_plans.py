"""A plan tells its own side nothing that is hidden, and tells the other sides nothing at all."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from driftline.core.errors import IllegalError
from driftline.core.jsonable import to_json
from driftline.intercept.messages import orders, reports
from driftline.intercept.planning.moves import plot_move
from driftline.intercept.planning.plans import foreseen
from driftline.intercept.referee import scanning
from driftline.intercept.rules.grid import distance
from tests.intercept import chaos
from tests.secrecy import audit
from tests.secrecy.twins import PAIRS

BY_NAME = {pair.name: pair for pair in PAIRS}
TWINS = [
    BY_NAME[name]
    for name in (
        "a hunt among ghosts",
        "a duel with another crew, stores and scars",
        "a war that A cannot see",
        "a quarry that is lost where A cannot see",
        "messages, goals and ships for another side",
    )
]


@pytest.fixture
def a_plans(monkeypatch):
    choose = audit.choose

    def with_a_plan(pair, game, seat, seed):
        order, view = choose(pair, game, seat, seed), game.state.views[seat]
        if seat != "A" or not isinstance(order, orders.Move):
            return order
        ship = view.ships[view.prompt.ship]
        ahead = foreseen(view, ship, plot_move(view, ship, order))
        try:
            scans = chaos.CHOOSERS["scan"](ahead, None, Random(f"{seed}/{view.turn}")).scans
        except IllegalError:
            scans = ()
        return replace(order, standing=orders.SetStanding(plan=scans))

    monkeypatch.setattr(audit, "choose", with_a_plan)


def compare_all():
    return [audit.compare(pair, seed) for pair in TWINS for seed in range(min(pair.seeds, 3))]


def test_twins_that_plan_their_scans_are_told_the_same(a_plans):
    compared = compare_all()
    kinds = sum((each.kinds for each in compared), Counter())
    prompts = [it.prompt for each in compared for it in each.games[0].feeds["A"] if isinstance(it, reports.Asked)]
    scans = [prompt for prompt in prompts if prompt.kind == "scan"]
    assert kinds["scanned"] >= 30 and scans and all(prompt.why for prompt in scans)


def test_a_plan_that_is_held_back_by_something_unseen_is_found(a_plans, monkeypatch):
    unasked = scanning.unasked

    def wary(play, job, view):
        here = next(iter(view.ships.values())).course.at
        near = any(it.side != job.seat and distance(it.course.at, here) < 4 for it in play.state.ships.values())
        if near and view.standing.plan:
            view = replace(view, standing=replace(view.standing, plan=replace(view.standing.plan, news="Wait.")))
        return unasked(play, job, view)

    monkeypatch.setattr(scanning, "unasked", wary)
    with pytest.raises(audit.Leak):
        compare_all()


def test_the_other_sides_are_told_the_same_whether_a_scan_was_planned_or_sent_by_hand():
    saved = 0
    for pair in TWINS:
        by_hand = audit.compare(pair, 0).games[0]
        played, last_move = list(by_hand.played), None
        for place, (seat, order) in enumerate(played):
            if seat == "A" and isinstance(order, orders.Move):
                last_move = place
            elif seat == "A" and isinstance(order, orders.Scans):
                played[last_move] = seat, replace(played[last_move][1], standing=orders.SetStanding(plan=order.scans))
        planned = audit.Game(by_hand.state.setup, 0)
        for seat, order in played:
            prompt = planned.state.views[seat].prompt
            if isinstance(order, orders.Scans) and not (prompt and prompt.kind == "scan"):
                saved += 1
            else:
                planned.send(seat, order)
        for seat in set(by_hand.feeds) - {"A"}:
            audit.same(*(to_json([game.feeds[seat], game.state.views[seat]]) for game in (by_hand, planned)), seat)
    assert saved >= 20
