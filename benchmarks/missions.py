"""Captains play generated missions: how often does the player's side win? With --fit, refit the curve to the games.

python -m benchmarks.missions --seeds 1 200 --ships scout,boat --log games.jsonl
python -m benchmarks.missions --seeds 1 0 --log games.jsonl --fit
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path

import numpy as np

from driftline.catalog.library import Library
from driftline.formats.scenario_file import scenario_file
from driftline.missions import weights
from driftline.missions.fairness import Facts
from driftline.missions.generator import generate
from driftline.missions.lots import Lots
from driftline.missions.plots import KINDS
from driftline.simulation.games import Run
from driftline.simulation.tally import tally_games

# How far a weight may be expected to lie from 0 for all kinds together, and from that for one kind.
SHARED_SPREAD, OWN_SPREAD, OWN_BASE_SPREAD = 1.0, 0.35, 1.5


def play(library, seed, kind, ship, spread):
    fleet, aim = library.cards(), spread * Lots(seed).between("aim", -10, 10) / 10
    mission = generate(library.rules, fleet, seed, kind, Library().card_or_file(ship) if ship else None, aim)
    setup = library.read_scenario(scenario_file(mission.setup, fleet), "mission.toml")
    tally = tally_games(Run(setup, ("captain", "captain"), seed), [1])
    return {
        "seed": seed,
        "kind": mission.kind,
        "ship": mission.setup.cards["player"].design.name,
        "enemy": mission.setup.cards["enemy"].design.name,
        "facts": [float(fact) for fact in mission.facts],
        "won": tally.wins["A"],
        "drawn": tally.draws,
        "refused": tally.refused_orders,
        "self_inflicted": tally.self_inflicted_losses,
        "clock": tally.decided_by_clock,
        "hit": tally.games_with_hit,
        "turns": max(tally.lengths),
        "ending": next(iter(tally.endings)),
    }


def report(games):
    groups = defaultdict(list)
    for key in ("kind", "ship"):
        for game in sorted(games, key=lambda game: game[key]):
            groups[game[key]].append(game)
    columns = ("won", "drawn", "clock", "hit", "self_inflicted", "refused")
    print(f"{'':22}games", *(f"{column[:7]:>7}" for column in columns), "  turns")
    for name, group in {"all": games, **groups}.items():
        shares = (f"{np.mean([game[column] for game in group]):7.0%}" for column in columns)
        print(f"{name:22}{len(group):5}", *shares, f"{np.mean([game['turns'] for game in group]):7.1f}")


def fit(games):
    """Logistic regression by Newton's method. Each kind's weights are the shared ones plus a little of its own."""
    facts, won = np.array([game["facts"] for game in games]), np.array([game["won"] for game in games])
    kinds, count = np.array([game["kind"] for game in games]), facts.shape[1]
    rows = np.hstack([facts, *(facts * (kinds == kind)[:, None] for kind in KINDS)])
    prior = np.array([SHARED_SPREAD] * count + [OWN_BASE_SPREAD, *[OWN_SPREAD] * (count - 1)] * len(KINDS)) ** -2
    found = np.zeros(rows.shape[1])
    for _ in range(30):
        chance = 1 / (1 + np.exp(-rows @ found))
        curvature = rows.T * (chance * (1 - chance)) @ rows + np.diag(prior)
        found += np.linalg.solve(curvature, rows.T @ (won - chance) - prior * found)
    shared, *own = found.reshape(-1, count)
    by_fact = zip(Facts._fields, (shared + own).T.round(2).tolist(), strict=True)
    lines = (f'    "{name}": {tuple(row)},\n' for name, row in by_fact)
    head = Path(weights.__file__).read_text().partition("= {")[0]
    Path(weights.__file__).write_text(f"{head}= {{\n{''.join(lines)}}}\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seeds", type=int, nargs=2, default=(1, 200), metavar=("FIRST", "LAST"))
    parser.add_argument("--kinds", default="", help="to take in turn, parted by commas; left out, each seed's own")
    parser.add_argument("--ships", default="", help="the same for the player's ship")
    parser.add_argument("--spread", type=float, default=0, help="aim up to so far from even, in log odds, for a fit")
    parser.add_argument("--log", type=Path, help="add each game to this file")
    parser.add_argument("--fit", action="store_true", help="rewrite missions/weights.py from all the log's games")
    asked, library, games = parser.parse_args(), Library(), []
    kinds, ships = asked.kinds.split(","), asked.ships.split(",")
    for seed in range(asked.seeds[0], asked.seeds[1] + 1):
        kind, ship = kinds[seed % len(kinds)], ships[seed // len(kinds) % len(ships)]
        games.append(play(library, seed, kind or None, ship, asked.spread))
        if asked.log:
            with asked.log.open("a") as log:
                print(json.dumps(games[-1]), file=log)
    if asked.fit:
        games = [json.loads(line) for line in asked.log.read_text().splitlines()] if asked.log else games
        fit(games)
    report(games)


if __name__ == "__main__":
    main()
