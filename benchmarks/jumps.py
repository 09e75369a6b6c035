"""The jump route planner beside networkx, on the best route from corner to corner of 20,000 worlds in 36 sectors.

Each starts from the same list of worlds. The baseline finds neighbours by looking hexes up, never by comparing pairs,
makes nodes only for the fuel that a ship can really leave a world with, and takes the quicker of its two searches.
Both are timed in processor seconds.
"""

import argparse
import gc
import json
import random
import statistics
import sys
import time

import networkx

from driftline.catalog.voyages import rulebook
from driftline.voyage.jump_routes import POLICIES, Drive, JumpPlanner, Start
from driftline.voyage.worlds import Starmap, World, parsecs, steps_within

WORLDS, SECTORS_EACH_WAY, JUMP, TANK = 20_000, 6, 2, 4
TARGET_RATIO, RUNS = 5, 5
# So that no number of parsecs outweighs a jump.
A_JUMP = 10_000


def some_worlds():
    """Starports are as common as Classic Traveller's table makes them."""
    chance, sectors = random.Random(1), range(SECTORS_EACH_WAY)
    hexes = [(x, y, column, row) for x in sectors for y in sectors for column in range(1, 33) for row in range(1, 41)]
    ports = chance.choices("ABCDEX", (6, 9, 11, 4, 5, 1), k=WORLDS)
    return [
        World(hex=f"{column:02}{row:02}", name="", uwp="", starport=port, sector=f"{x},{y}", sector_at=(x, y))
        for (x, y, column, row), port in zip(sorted(chance.sample(hexes, WORLDS)), ports, strict=True)
    ]


def planner(worlds, book):
    starmap, drive = Starmap(worlds), Drive(jump=JUMP, tank=TANK, sources=POLICIES["port"])
    start = Start(cell=starmap.cell_of(worlds[0]), aboard=TANK)
    route = JumpPlanner(book, starmap, drive, start, worlds[-1]).route("best")
    return route.jumps, route.parsecs


def graph_of(worlds):
    """A node is a hex, and the fuel that the ship leaves it with."""
    starmap, graph = Starmap(worlds), networkx.DiGraph()
    start, end = (starmap.cell_of(worlds[0]), TANK), (starmap.cell_of(worlds[-1]), TANK)
    fills = {cell: world.starport in "ABCD" or cell == end[0] for cell, world in starmap.cells.items()}
    seen, ahead, edges = {start}, [start], []
    while ahead:
        cell, left = node = ahead.pop()
        for far, step in steps_within(min(JUMP, left)):
            if (there := cell + step) in fills and (fuel := TANK if fills[there] else left - far):
                edges.append((node, after := (there, fuel), A_JUMP + far))
                if after not in seen:
                    seen.add(after)
                    ahead.append(after)
    graph.add_weighted_edges_from(edges)
    return graph, start, end


def least_left(node, end):
    far = parsecs(node[0], end[0])
    return far - (-far // JUMP) * A_JUMP


def timed(work, *arguments):
    gc.collect()
    began = time.process_time()
    return work(*arguments), time.process_time() - began


def baseline(worlds):
    (graph, start, end), building = timed(graph_of, worlds)
    (cost, _), dijkstra = timed(networkx.bidirectional_dijkstra, graph, start, end)
    _, a_star = timed(networkx.astar_path, graph, start, end, least_left)
    return divmod(cost, A_JUMP), building + min(dijkstra, a_star)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="end with one JSON object")
    as_json, book, worlds = parser.parse_args().json, rulebook(), some_worlds()
    ours, theirs = zip(*((timed(planner, worlds, book), baseline(worlds)) for _ in range(RUNS)), strict=True)
    if (answer := ours[0][0]) != theirs[0][0]:
        sys.exit(f"The answers differ: the planner gives {answer}, and networkx {theirs[0][0]}.")
    seconds, baseline_seconds = (statistics.median(took for _, took in runs) for runs in (ours, theirs))
    ratio = baseline_seconds / seconds
    print(f"Both give {answer[0]} jumps and {answer[1]} parsecs.")
    print(f"Planner:  {seconds:.3f} s, the median of {RUNS}")
    print(f"networkx: {baseline_seconds:.3f} s")
    print(f"Ratio:    {ratio:.1f} (target: {TARGET_RATIO} or more)")
    if as_json:
        figures = {"ratio": ratio, "seconds": seconds, "baseline_seconds": baseline_seconds}
        print(json.dumps({**figures, "jumps": answer[0], "parsecs": answer[1]}))


if __name__ == "__main__":
    main()
