"""Are the debrief's chances calibrated? With --fit, refit them first, on other games.

Bots play the games of `MIX`, which are kept in --folder, so that a new sign can be tried without playing them again.
"""

import argparse
import sys
import zlib
from collections import defaultdict
from functools import cache
from pathlib import Path
from tempfile import gettempdir

import msgspec
import numpy as np

from driftline.catalog.library import Library
from driftline.catalog.missions import mission_file
from driftline.core.jsonable import to_json
from driftline.debrief import chances
from driftline.debrief.account import following, turn_starts
from driftline.intercept.messages.reports import Report
from driftline.simulation.games import Run, play
from driftline.table.codec import decode

FIT_SEED, CHECK_SEED = 1, 2
CADETS, CAPTAINS, MIXED, IDLE = ("cadet", "cadet"), ("captain", "captain"), ("captain", "cadet"), ("cadet", "drifter")
ADMIRAL = ("admiral", "captain")
MISSION = "mission"
# Games to fit on and games to check on, by scenario and bots. "*" is each other scenario that is a contest.
MIX = {
    ("duel", CADETS): (3000, 1000),
    ("duel", CAPTAINS): (1200, 1000),
    ("duel", MIXED): (1000, 500),
    ("duel", ADMIRAL): (0, 200),
    ("duel", IDLE): (60, 0),
    ("*", CADETS): (90, 30),
    ("*", CAPTAINS): (14, 4),
    ("*", MIXED): (10, 2),
    ("*", IDLE): (12, 0),
    (MISSION, CADETS): (150, 50),
    (MISSION, CAPTAINS): (30, 6),
}
# How far a weight may be expected to lie from 0: for all, for a role, and for one side of one scenario.
SPREADS = (1.5, 0.8, 0.5)
# The turns of a game share one result, so together they count as only a few trials.
TRIALS_IN_A_GAME = 2
MOST_ERROR = 0.10
WEIGHTS = Path(__file__).parents[1] / "src/driftline" / chances.WEIGHTS_FILE
LIBRARY = Library()
built_in = cache(LIBRARY.setup)


class Record(msgspec.Struct):
    players: dict[str, str]
    feeds: dict[str, list[Report]]


def played(folder, scenario, bots, seed, number):
    file = folder / f"{scenario}.{'.'.join(bots)}.{seed}.{number}"
    if not file.exists():
        if scenario == MISSION:
            setup = LIBRARY.read_scenario(mission_file(LIBRARY, 10_000 * seed + number).text, "mission.toml")
        else:
            setup = built_in(scenario)
        run = Run(setup, (bots[0], *[bots[1]] * (len(setup.scenario.seats) - 1)), seed, swap=True)
        record = Record({seat: run.bots[bot] for seat, bot in run.players(number).items()}, defaultdict(list))
        for decision in play(run, number):
            for seat, reports in decision.step.reports.items():
                record.feeds[seat] += reports
        file.write_bytes(zlib.compress(to_json(record), 1))
    return decode(zlib.decompress(file.read_bytes()), Record)


def sides(folder, seed):
    """Each side of each game: its scenario, bots, number and players, its view as each turn began, and its share."""
    others = [name for name in LIBRARY.scenario_names() if name != "duel" and not built_in(name).scenario.lessons]
    for (scenarios, bots), counts in MIX.items():
        for scenario in others if scenarios == "*" else [scenarios]:
            for number in range(1, counts[seed == CHECK_SEED] + 1):
                record = played(folder, scenario, bots, seed, number)
                for feed in record.feeds.values():
                    told = list(following(feed))
                    share = chances.share_won(told[-1][0], feed[-1].result)
                    yield scenario, bots, number, record.players, turn_starts(told), share


def fit(folder):
    """Logistic regression by Newton's method. A view's weights are the sum of those of its three groups."""
    blocks = defaultdict(list)
    for scenario, bots, number, players, views, share in sides(folder, FIT_SEED):
        # Some are taken as played by people, whose skill is not known.
        known = players if bots == IDLE or number % 8 > 1 else {}
        # The duel's many games must not drown the rest.
        weight = TRIALS_IN_A_GAME / 20 * (0.3 if (scenario, bots) == ("duel", CADETS) else 1)
        for view in views:
            groups = chances.groups_of(view)[: 2 if scenario == MISSION else 3]
            blocks[groups].append((chances.evidence(view, known), share, weight))
    columns, tables = {}, []
    for groups, rows in blocks.items():
        names = sorted({name for signs, _, _ in rows for name in signs})
        places = [
            [columns.setdefault((group, name, depth), len(columns)) for name in names]
            for depth, group in enumerate(groups)
        ]
        values = np.array([[signs.get(name, 0) for name in names] for signs, _, _ in rows])
        tables.append((np.array(places), values, *np.array([row[1:] for row in rows]).T))
    prior, found = np.array([SPREADS[depth] for _, _, depth in columns]) ** -2, np.zeros(len(columns))
    for _ in range(12):
        slope, curvature = -prior * found, np.diag(prior)
        for places, values, shares, weights in tables:
            chance = 1 / (1 + np.exp(-values @ found[places].sum(axis=0)))
            slope[places] += values.T @ (weights * (shares - chance))
            bend = values.T * (weights * chance * (1 - chance)) @ values
            curvature[np.ix_(places.ravel(), places.ravel())] += np.tile(bend, (len(places), len(places)))
        found += np.linalg.solve(curvature, slope)
    lines = defaultdict(list)
    for (group, name, _), place in sorted(columns.items(), key=lambda item: item[0][::-1]):
        if abs(found[place]) >= 0.02:
            lines[group].append(f"{name} = {found[place]:.2f}")
    text = "# Log odds for each sign, fitted to bots' games by `scripts/bench chances --fit`. Do not edit.\n"
    WEIGHTS.write_text(text + "".join(f'\n"{group}" = {{ {", ".join(each)} }}\n' for group, each in lines.items()))


def check(folder):
    """Gives the largest gap in any tenth, over all the games. The result itself is no prediction, and is left out."""
    groups, numbers = defaultdict(list), {}
    for scenario, bots, number, players, views, share in sides(folder, CHECK_SEED):
        game = numbers.setdefault((scenario, bots, number), len(numbers))
        group = {"duel": f"duels, {' v '.join(bots)}", MISSION: "missions"}.get(scenario, "other scenarios")
        rows = [(chances.chance(view, players), share, game) for view in views]
        groups["all"] += rows
        groups["all, players unknown"] += [(chances.chance(view), share, game) for view in views]
        groups["all duels"] += rows * (scenario == "duel")
        groups[group] += rows
    print(f"{'Won less predicted, by tenth':30}games", *(f"{tenth:>3}0%" for tenth in range(10)), " Brier")
    return {name: tabulated(name, *np.array(rows).T) for name, rows in groups.items()}["all"]


def tabulated(name, predicted, won, games):
    """Prints each tenth's gap, and under it the games that it rests on. Gives the largest."""
    tenths = [(predicted * 10).astype(int) == tenth for tenth in range(10)]
    gaps = [(won - predicted)[inside].mean() if inside.any() else 0 for inside in tenths]
    brier = np.mean((won - predicted) ** 2)
    print(f"{name:30}{len(set(games)):5}", *(f"{100 * gap:+5.1f}" for gap in gaps), f"{brier:6.3f}")
    print(" " * 35, *(f"{len(set(games[inside])):5}" for inside in tenths))
    return max(map(abs, gaps))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--folder", type=Path, default=Path(gettempdir()) / "driftline-chances")
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    if options.fit:
        fit(options.folder)
    sys.exit(int(check(options.folder) > MOST_ERROR))


if __name__ == "__main__":
    main()
