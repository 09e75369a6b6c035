"""The exact Micro duel beside the same model in icepool, and as a plain recursion: Combat 3 and 3D on both sides.

All three give exact fractions, and must agree. The icepool model keeps each turn's damage as one die, worked out once,
and lets icepool solve the chain of rounds. All are timed in processor seconds, with nothing cached from run to run.
"""

import argparse
import json
import statistics
import sys
import time
from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod
from operator import add, mul

import icepool
from icepool import d6

from driftline.catalog.people import people_rules
from driftline.core.odds import dice_odds
from driftline.personal.micro.duel import Duellist, duel_odds

COMBAT, DICE = 3, 3
TARGET_RATIO = 100
RUNS, BASELINE_RUNS = 31, 3
# Whether A and B are down: A wins, B wins, both fall.
ENDS = (False, True), (True, False), (True, True)


def icepool_duel(combat, dice):
    """The chances that A wins, that B wins and that both fall. `combat` and `dice` are pairs."""
    full = [skill + 4 for skill in combat]
    out = [-points - 1 for points in full]

    @cache
    def turn(who, serious):
        times = (2 @ d6 + combat[who] - 2 * serious).map(lambda total: (total >= 8) + (total >= 12))
        return (2 @ (times * (dice[who] @ d6))).map(lambda damage: min(damage, 2 * full[1 - who] + 1))

    def struck(who, points):
        """What `who`'s turn leaves the other with."""
        return turn(who, points[who] <= 0).map(lambda damage: max(out[1 - who], points[1 - who] - damage))

    def strike(who, points):
        if points[who] == out[who]:
            return points
        return struck(who, points).map(lambda left: (left, points[1]) if who else (points[0], left))

    def fight(lead):
        def one_round(points):
            if points[0] == out[0] or points[1] == out[1]:
                return points
            if lead == 0:
                return icepool.tupleize(struck(1, points), struck(0, points))
            first = int(lead < 0)
            return strike(first, points).map(lambda after: strike(1 - first, after), star=False)

        ends = icepool.Die([tuple(full)]).map(one_round, star=False, repeat="inf")
        return ends.map(lambda points: (points[0] == out[0], points[1] == out[1]), star=False)

    downs = (d6 + combat[0]).cmp(d6 + combat[1]).map(fight)
    return tuple(Fraction(downs.quantity(end), downs.denominator()) for end in ENDS)


def plain_duel(combat, dice):
    """The same chances from the standard library alone: a memoised recursion over both sides' hit points."""
    full = [skill + 4 for skill in combat]
    out = [-points - 1 for points in full]

    def mapped(function, *rolls):
        odds = defaultdict(Fraction)
        for outcome in product(*(roll.items() for roll in rolls)):
            odds[function(*(value for value, _ in outcome))] += prod(chance for _, chance in outcome)
        return odds

    def rolled(count):
        return mapped(add, rolled(count - 1), dict.fromkeys(range(1, 7), Fraction(1, 6))) if count else {0: 1}

    @cache
    def turn(who, serious):
        bonus = combat[who] - 2 * serious
        times = mapped(lambda total: (total + bonus >= 8) + (total + bonus >= 12), rolled(2))
        shot = mapped(mul, times, rolled(dice[who]))
        return mapped(lambda first, second: min(first + second, 2 * full[1 - who] + 1), shot, shot)

    @cache
    def struck(who, serious, points):
        """What `who`'s turn leaves of the other's points."""
        return mapped(lambda damage: max(out[1 - who], points - damage), turn(who, serious))

    def mixed(parts):
        return [sum(chance * odds[end] for chance, odds in parts) for end in range(len(ENDS))]

    @cache
    def replied(lead, own, left, serious):
        """The first striker has `own` points, and has brought the other down to `left`."""
        reply = struck(int(lead >= 0), serious, own)
        return mixed([(chance, ends(lead, kept, left)) for kept, chance in reply.items()])

    @cache
    def ends(lead, own, other):
        """A round begins, with `own` points for whoever strikes first. With no lead, both strike at once."""
        first = int(lead < 0)
        down = own == out[first], other == out[1 - first]
        if any(down):
            return [int(end == (down[::-1] if first else down)) for end in ENDS]
        blows, reply, parts = struck(first, own <= 0, other), struck(1 - first, other <= 0, own), []
        for left, chance in blows.items():
            if left == other:
                parts += [(chance * share, ends(lead, kept, left)) for kept, share in reply.items() if kept != own]
            elif lead and left == out[1 - first]:
                parts.append((chance, ends(lead, own, left)))
            else:
                parts.append((chance, replied(lead, own, left, (left if lead else other) <= 0)))
        return [chance / (1 - blows[other] * reply[own]) for chance in mixed(parts)]

    leads = mapped(lambda a, b: max(-1, min(1, a + combat[0] - b - combat[1])), rolled(1), rolled(1))
    return tuple(mixed([(chance, ends(lead, *(full[::-1] if lead < 0 else full))) for lead, chance in leads.items()]))


def our_duel(combat, dice, rules):
    dice_odds.cache_clear()
    odds = duel_odds(*map(Duellist, combat, dice), rules)
    return odds.a_wins, odds.b_wins, odds.both_out


def timed(runs, work):
    seconds = []
    for _ in range(runs):
        start = time.process_time()
        answer = work()
        seconds.append(time.process_time() - start)
    return answer, statistics.median(seconds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="end with one line of JSON")
    as_json, rules, sides = parser.parse_args().json, people_rules().micro, ((COMBAT, COMBAT), (DICE, DICE))
    ours, our_seconds = timed(RUNS, lambda: our_duel(*sides, rules))
    theirs, their_seconds = timed(BASELINE_RUNS, lambda: icepool_duel(*sides))
    plain, plain_seconds = timed(BASELINE_RUNS, lambda: plain_duel(*sides))
    if not ours == theirs == plain:
        sys.exit(f"The answers differ: {[float(chance) for chance in (*ours, *theirs, *plain)]}")
    ratio, plain_ratio = their_seconds / our_seconds, plain_seconds / our_seconds
    print(f"All find that each side wins {float(ours[0]):.6%}, and both fall {float(ours[2]):.6%}.")
    print(f"Driftline: {1000 * our_seconds:.2f} ms (median of {RUNS})")
    print(f"icepool {icepool.__version__}: {1000 * their_seconds:.0f} ms (median of {BASELINE_RUNS})")
    print(f"Plain recursion: {1000 * plain_seconds:.0f} ms (median of {BASELINE_RUNS})")
    print(f"Ratio: {ratio:.0f} to icepool (target {TARGET_RATIO}), and {plain_ratio:.1f} to the plain recursion")
    if as_json:
        seconds = {"seconds": our_seconds, "baseline_seconds": their_seconds, "plain_seconds": plain_seconds}
        print(json.dumps({"ratio": ratio, "plain_ratio": plain_ratio, **seconds}))


if __name__ == "__main__":
    main()
