"""The planner beside a `heapq` A* that gives the same answer: the fastest route across a hot system, at its least risk.

The A* is no straw man. Its heuristic is each axis's exact turns to land, it keeps the best cost of every state, and it
looks up each square's chances once. Both are timed in processor seconds.
"""

import argparse
import heapq
import json
import statistics
import sys
import time
from fractions import Fraction
from functools import cache
from itertools import count

from driftline.catalog.voyages import rulebook
from driftline.intercept.rules.grid import ZERO, octant, vectors_within
from driftline.voyage.planner import plan
from driftline.voyage.routes import Craft, Passage, Trip
from driftline.voyage.system import STAR, sunward

TRIP = Trip(start=(160, 0), destination=(-70, 0), habitable=8)
CRAFT = Craft(g=1, hull="streamlined", radiators="fragile")
TARGET_RATIO, TARGET_MEGABYTES = 50, 300
RUNS = 5


def a_star(passage):
    """The turns and risk of the best route. Costs are compared by turns, then by risk in 216ths."""
    g, (end_x, end_y) = passage.g(1), passage.trip.destination
    thrusts = [(ax, ay, None if (ax, ay) == ZERO else octant((ax, ay))) for ax, ay in vectors_within(g)]

    @cache
    def farthest(velocity, turns):
        return sum(min(velocity + g * turn, g * (turns - turn)) for turn in range(1, turns + 1))

    @cache
    def turns_to_land(gap, velocity):
        least = -(-abs(velocity) // g)
        return next(turns for turns in count(least) if -farthest(-velocity, turns) <= gap <= farthest(velocity, turns))

    @cache
    def in_216ths(heat):
        ways = passage.cooling(False, "front"), passage.cooling(True, "front"), passage.cooling(True, "side")
        return [int(passage.chance(heat, cooling) * 216) for cooling in ways]

    @cache
    def at(x, y):
        return None if (x, y) == STAR else (sunward((x, y)), *in_216ths(passage.chart.heat((x, y))))

    start, goal = (*passage.trip.start, 0, 0), (end_x, end_y, 0, 0)
    best, frontier = {start: (0, 0)}, [(0, 0, 0, start)]
    while True:
        _, risk, turns, state = heapq.heappop(frontier)
        if state == goal:
            return turns, Fraction(risk, 216)
        if best[state] < (turns, risk):
            continue
        x, y, vx, vy = state
        turns += 1
        for ax, ay, facing in thrusts:
            u, v = vx + ax, vy + ay
            after = (x + u, y + v, u, v)
            if (square := at(x + u, y + v)) is None:
                continue
            rolled = 0 if after == goal else square[1 if facing is None else 2 if facing == square[0] else 3]
            cost = (turns, risk + rolled)
            if after not in best or cost < best[after]:
                best[after] = cost
                left = max(turns_to_land(end_x - x - u, u), turns_to_land(end_y - y - v, v))
                heapq.heappush(frontier, (turns + left, cost[1], turns, after))


def planner(passage):
    [route] = plan(passage, 0).routes
    return route.turns, route.risk


def timed(search, book):
    began = time.process_time()
    answer = search(Passage(book, TRIP, CRAFT))
    return answer, time.process_time() - began


def peak_megabytes():
    """Of this whole process so far."""
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset / 1e6
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6 * (1 if sys.platform == "darwin" else 1024)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="end with one JSON object")
    as_json, book = parser.parse_args().json, rulebook()
    runs = [timed(planner, book) for _ in range(RUNS)]
    (turns, risk), seconds, megabytes = runs[0][0], statistics.median(took for _, took in runs), peak_megabytes()
    expected, baseline = timed(a_star, book)
    if expected != (turns, risk):
        sys.exit(f"The answers differ: the planner gives {(turns, risk)}, and A* {expected}.")
    ratio = baseline / seconds
    print(f"Both give {turns} turns at a risk of {risk}.")
    print(f"Planner: {seconds:.3f} s, the median of {RUNS}, in {megabytes:.0f} MB (target: under {TARGET_MEGABYTES})")
    print(f"A*:      {baseline:.3f} s")
    print(f"Ratio:   {ratio:.0f} (target: {TARGET_RATIO} or more)")
    if as_json:
        figures = {"ratio": ratio, "seconds": seconds, "baseline_seconds": baseline, "peak_mb": megabytes}
        print(json.dumps({**figures, "turns": turns, "risk": str(risk)}))


if __name__ == "__main__":
    main()
