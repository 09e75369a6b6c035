"""Recorded cadet duels replayed through `Battle`, beside python-chess's random playouts; and how it all scales."""

import argparse
import json
import random
import statistics
import time
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from typing import NamedTuple

import chess

from driftline import Battle
from driftline.catalog.library import Library
from driftline.core.game import Message, Result
from driftline.simulation.executors import tallies
from driftline.simulation.games import Run, play
from driftline.simulation.tally import Tally, tally_games

ROUNDS = 40
SECONDS = 0.2
DUELS_A_ROUND = 25


class Recording(NamedTuple):
    seed: int
    orders: list[tuple[str, Message]]
    result: Result


def chess_playout(number: int) -> int:
    board, choose = chess.Board(), random.Random(number).choice
    while not board.is_game_over():
        board.push(choose(list(board.legal_moves)))
    return len(board.move_stack)


def record(run: Run, number: int) -> Recording:
    decisions = list(play(run, number))
    return Recording(
        run.seed_for(number), [(it.seat, it.order) for it in decisions[1:]], decisions[-1].step.state.result
    )


def replay(duel: Recording) -> int:
    battle = Battle("duel", seed=duel.seed)
    for seat, order in duel.orders:
        battle.order(seat, order)
    if battle.result != duel.result:
        raise SystemExit(f"The duel with seed {duel.seed} did not end as it was recorded.")
    return len(duel.orders)


def replay_rates(cadets: Run) -> tuple[float, float]:
    """Decisions and chess moves a second of processor time, taking turns of equal length.

    Another process records the duels, and each is replayed once, so that none finds its own answers in the caches.
    """
    with ProcessPoolExecutor(1) as recorder:
        duels = list(recorder.map(partial(record, cadets), range(1, ROUNDS * DUELS_A_ROUND + 1), chunksize=50))
    decisions, moves, ours, theirs, numbers = 0, 0, 0.0, 0.0, count(1)
    for first in range(0, len(duels), DUELS_A_ROUND):
        began = time.process_time()
        decisions += sum(map(replay, duels[first : first + DUELS_A_ROUND]))
        ours += time.process_time() - began
        while theirs < ours:
            began = time.process_time()
            moves += chess_playout(next(numbers))
            theirs += time.process_time() - began
    return decisions / ours, moves / theirs


def battle(run: Run, number: int) -> int:
    return tally_games(run, [number]).decisions


def rates(plays: dict[str, Callable[[int], int]]) -> dict[str, float]:
    """Decisions a second of processor time. The contestants take turns, so that a busy moment hurts them alike."""
    made, spent, numbers = dict.fromkeys(plays, 0), dict.fromkeys(plays, 0.0), count(1)
    for _ in range(ROUNDS):
        for name, game in plays.items():
            began = time.process_time()
            while time.process_time() < began + SECONDS:
                made[name] += game(next(numbers))
            spent[name] += time.process_time() - began
    return {name: made[name] / spent[name] for name in plays}


def fleet_action(ships: int, bot: str) -> Run:
    library = Library()
    fleet = "[sides.{}]\nships = [" + '{{ card = "scout", zones = [{zone}] }},' * (ships // 2) + "]\n"
    text = (
        "open_forces = true\n"
        + fleet.format("A", zone='["A3-1-1", "G3-5-5"]')
        + fleet.format("B", zone='["A9-1-1", "G9-5-5"]')
    )
    return Run(library.setup(library.add_scenario(text, "fleets.toml")), (bot, bot), seed=1)


def games_a_second(run: Run, games: int, jobs: int) -> float:
    began = time.perf_counter()
    return sum(batch.games for batch in tallies(run, games, jobs)) / (time.perf_counter() - began)


def peak_kilobytes(run: Run, games: int) -> float:
    tracemalloc.start()
    total = Tally()
    for batch in tallies(run, games):
        total = total.plus(batch)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1024


def measure() -> dict[str, float]:
    duel = Library().setup("duel")
    drifters, cadets = (Run(duel, (bot, bot), seed=1) for bot in ("drifter", "cadet"))
    decisions, moves = replay_rates(cadets._replace(seed=0))
    speed = rates({"chess": chess_playout, "drifter": partial(battle, drifters), "cadet": partial(battle, cadets)})
    fleets = rates({str(ships): partial(battle, fleet_action(ships, "cadet")) for ships in (2, 20)})
    # Each run has a seed of its own, since a game that is played again finds its answers in the caches.
    gains = [
        games_a_second(cadets._replace(seed=seed), 500, 2) / games_a_second(cadets._replace(seed=-seed), 250, 1)
        for seed in range(2, 9)
    ]
    return {
        "ratio": decisions / moves,
        "replayed_decisions_per_second": decisions,
        "chess_moves_per_second": moves,
        "drifter_ratio": speed["drifter"] / speed["chess"],
        "cadet_ratio": speed["cadet"] / speed["chess"],
        "drifter_decisions_per_second": speed["drifter"],
        "cadet_decisions_per_second": speed["cadet"],
        "two_processes": statistics.median(gains),
        "time_per_decision_20_ships_over_2": fleets["2"] / fleets["20"],
        "peak_kb_20_games": peak_kilobytes(drifters, 20),
        "peak_kb_200_games": peak_kilobytes(drifters, 200),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    as_json = parser.parse_args().json
    figures = {name: round(value, 3) for name, value in measure().items()}
    print(json.dumps(figures) if as_json else "\n".join(f"{name:36} {value:>10,}" for name, value in figures.items()))
