"""Captains play each built-in contest: on which turn does each side win? The median is its par.

python -m benchmarks.par --games 20 [SCENARIO...]
"""

import argparse
from collections import deque
from statistics import median_high

from driftline.catalog.library import Library
from driftline.simulation.games import Run, play


def winning_turns(setup, games, seed):
    run, turns = Run(setup, ("captain",) * len(setup.scenario.seats), seed), {seat: [] for seat in setup.scenario.seats}
    for number in range(1, games + 1):
        state = deque(play(run, number), maxlen=1).pop().step.state
        for seat in turns.keys() & state.result.winners:
            turns[seat].append(state.turn)
    return turns


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=2026)
    asked, library = parser.parse_args(), Library()
    for name in asked.scenarios or library.scenario_names():
        setup = library.setup(name)
        if not setup.scenario.lessons:
            for seat, turns in winning_turns(setup, asked.games, asked.seed).items():
                par = median_high(turns) if turns else setup.scenario.turns
                print(f"{name} {seat}: par {par} of {setup.scenario.turns}, from wins on {sorted(turns)}", flush=True)


if __name__ == "__main__":
    main()
