"""What a duel's debrief costs, beside two captains playing it. With --rank, each bot's mean loss for a decision."""

import argparse
import json
import multiprocessing
import statistics
import tempfile
import time
from contextlib import closing, contextmanager
from itertools import pairwise
from pathlib import Path

from driftline.catalog.battles import KIND
from driftline.catalog.games import kind_named
from driftline.catalog.library import Library
from driftline.debrief.account import Occasion, account_of
from driftline.debrief.grading import graded
from driftline.simulation.games import Run, play
from driftline.store import Store
from driftline.table import Table
from driftline.web.battle.debrief import debrief_steps

TARGET_RATIO = 30


@contextmanager
def table_in(folder):
    with closing(Store(Path(folder))) as store, closing(Table(store, kind_named)) as table:
        yield table


def debrief_seconds(folder, game_id):
    """In a new process, as on the server: its start counts, and no cache is warm."""
    with table_in(folder) as table:
        list(debrief_steps(account_of(table, game_id, "A"), retry=True))
    return time.process_time()


def cost(games):
    run, playing, debriefing = Run(Library().setup("duel"), ("captain", "captain"), 1), [], []
    list(play(run, games + 1))
    with tempfile.TemporaryDirectory() as folder, table_in(folder) as table:
        for number in range(1, games + 1):
            began = time.process_time()
            _, *decisions = play(run, number)
            playing.append(time.process_time() - began)
            people = dict.fromkeys("AB", "human")
            game = table.start("intercept", run.setup, people, title="Duel", seed=run.seed_for(number)).id
            for decision in decisions:
                table.order(game, decision.seat, table.sitting(game).prompt_id(decision.seat), decision.order)
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                debriefing.append(pool.apply(debrief_seconds, (folder, game)))
    baseline, ours = statistics.mean(playing), statistics.mean(debriefing)
    print(f"A debrief: {ours:.2f} s of processor time, and at most {max(debriefing):.2f}. A duel: {baseline:.2f} s")
    print(f"Ratio: {ours / baseline:.1f} (target: {TARGET_RATIO} or less)")
    return {"ratio": ours / baseline, "seconds": ours, "longest": max(debriefing), "baseline_seconds": baseline}


def rank(games, against):
    setup, means = Library().setup("duel"), {}
    for bot in KIND.bots:
        run, losses = Run(setup, (bot, against), 1, swap=True), []
        for number in range(1, games + 1):
            for before, given in pairwise(list(play(run, number))):
                if run.players(number)[given.seat] == 0:
                    losses.append(graded(Occasion(before.step.state.views[given.seat], given.order, bot)).loss)
        means[bot] = statistics.mean(losses)
        print(f"{bot:8} gives up {100 * means[bot]:5.2f} points an order, over {len(losses)} orders", flush=True)
    return {"mean_loss": means, "in_order": all(worse > better for worse, better in pairwise(means.values()))}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--rank", action="store_true")
    parser.add_argument("--against", default="captain", choices=KIND.bots, help="the opponent, with --rank")
    parser.add_argument("--json", action="store_true", help="end with one JSON object")
    options = parser.parse_args()
    found = rank(options.games, options.against) if options.rank else cost(options.games)
    if options.json:
        print(json.dumps(found))


if __name__ == "__main__":
    main()
