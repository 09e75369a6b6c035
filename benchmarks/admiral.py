"""The admiral's processor time for a decision, over the captain's, in the duels that they play against each other."""

import argparse
import json
import multiprocessing
import time
from itertools import pairwise

from driftline.catalog.battles import make_bot
from driftline.catalog.library import Library
from driftline.simulation.games import Run, play

TARGET_RATIO = 25
BOTS = ("admiral", "captain")


def views_of(run, games):
    """What each seat saw at each of its prompts, with its bot's seed."""
    return [
        (before.step.state.views[given.seat], run.seed_for(number, given.seat))
        for number in range(1, games + 1)
        for before, given in pairwise(play(run, number))
    ]


def seconds_for(bot, views):
    make_bot(bot, 0)
    spent = []
    for view, seed in views:
        began = time.process_time()
        make_bot(bot, seed).order(view)
        spent.append(time.process_time() - began)
    return sum(spent) / len(spent), max(spent)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", default="duel")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--json", action="store_true", help="end with one JSON object")
    options = parser.parse_args()
    setup = Library().setup(options.scenario)
    players = (BOTS[0], *[BOTS[1]] * (len(setup.scenario.seats) - 1))
    views, means = views_of(Run(setup, players, 1, swap=True), options.games), {}
    for bot in BOTS:
        # A process for each, so that neither finds the other's work in a cache.
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            means[bot], longest = pool.apply(seconds_for, (bot, views))
        print(f"{bot}: {1000 * means[bot]:.1f} ms for each of {len(views)} decisions, and at most {1000 * longest:.0f}")
    ratio = means["admiral"] / means["captain"]
    print(f"Ratio: {ratio:.1f} (target: {TARGET_RATIO} or less)")
    if options.json:
        print(json.dumps({"ratio": ratio, "seconds": means["admiral"], "baseline_seconds": means["captain"]}))


if __name__ == "__main__":
    main()
