"""Dice against their exact odds.

A task is worth 0 if it fails, and 1, 2 or 3 for Fair, Good or Very Good. A damage roll is worth its level. Luck is what
the rolls were worth less what they are worth on average, so it is 0 in the long run however well a side plays.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct, convert

from driftline.core.odds import mapped, percent
from driftline.core.words import term
from driftline.core.working import Working
from driftline.intercept.messages import reports
from driftline.intercept.messages.view import View
from driftline.intercept.referee import events
from driftline.intercept.referee.state import State
from driftline.intercept.rules.attack import as_hit
from driftline.intercept.rules.damage import Blow, blow_odds, level_of
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.tasks import Task, degree_of, task_odds
from driftline.intercept.rules.terms import HITS, RANK, Degree, Hit
from driftline.table.messages import Logged

_ROLLS = ("attack", "damage", "defence", "Sense", "Pilot", "docking", "jury-rig")
# Little hangs on how well these succeed, so they are worth 1 at most.
_PASS_OR_FAIL = ("Pilot", "docking", "jury-rig")
_ENEMY_EVENTS = {"attacked", "struck", "aboard", "scanned"}
_EnemyEvent = events.Attacked | events.Struck | events.Aboard | events.Scanned
_MOST_NAMED = 3


class Toss(NamedTuple):
    """One roll: what it was `worth` to the side that made it, and the chance of each worth."""

    turn: int
    roll: str
    ours: bool
    worth: int
    odds: dict[int, float]
    result: str

    @property
    def expected(self) -> float:
        return sum(worth * chance for worth, chance in self.odds.items())

    @property
    def luck(self) -> float:
        return (self.worth - self.expected) * (1 if self.ours else -1)


class RollsOfAKind(Struct, frozen=True):
    roll: str
    ours: bool
    count: int
    worth: int
    expected: float
    luck: float


class Fluke(Struct, frozen=True):
    turn: int
    text: str
    luck: float


class DiceReport(Struct, frozen=True):
    """`percentile` is the share of throws of the same dice that would have gone worse, with half of the ties."""

    rolls: int
    percentile: float
    kinds: tuple[RollsOfAKind, ...]
    flukes: tuple[Fluke, ...]


def tosses_in(told: Iterable[tuple[View, reports.Report]], *, hurts: bool) -> Iterator[Toss]:
    """A seat's own rolls. With `hurts`, also the damage rolls against it that it was shown."""
    hit = None
    for view, report in told:
        rules, turn = view.rules, view.turn
        match report:
            case reports.Fired(working=working):
                hit = as_hit(degree_of(working))
                yield from _task(rules, turn, "attack", True, working)
            case reports.FiredOn(degree=degree):
                hit = as_hit(degree)
            case reports.HitLowered():
                hit = report.hit
            case reports.HitLanded(workings=workings) if hit:
                yield from _damage(rules, turn, True, hit, workings)
            case reports.Hurt(cause="attack", workings=workings) if hit and hurts:
                yield from _damage(rules, turn, False, hit, workings)
            case reports.Rolled(working=working):
                yield from _task(rules, turn, _roll_of(working), True, working)
            case reports.Scanned(sweep=sweep) if sweep.sense:
                yield from _task(rules, turn, "Sense", True, sweep.sense)


def enemy_tosses(state: State, steps: Iterable[Logged], seat: str) -> Iterator[Toss]:
    """From the true record: attacks on the seat, and with only one other side, all its tasks."""
    rules, ours = state.setup.rules, {name for name, ship in state.ships.items() if ship.side == seat}
    rivals = state.ships.keys() - ours if len(state.sides) == 2 else set()
    for step in steps:
        for event in (convert(each, _EnemyEvent) for each in step.events if each["kind"] in _ENEMY_EVENTS):
            match event:
                case events.Attacked(target=target, working=working) if target in ours:
                    yield from _task(rules, step.turn, "attack", False, working)
                case events.Struck(strike=strike, workings=workings) if strike.target in ours:
                    yield from _damage(rules, step.turn, False, strike.hit, workings)
                case events.Aboard(report=reports.Rolled(ship=ship, working=working)) if ship in rivals:
                    yield from _task(rules, step.turn, _roll_of(working), False, working)
                case events.Scanned(sweep=sweep) if sweep.sense and sweep.scan.ship in rivals:
                    yield from _task(rules, step.turn, "Sense", False, sweep.sense)


def _roll_of(working: Working) -> str:
    return next((roll for roll in _ROLLS if working.label.lower().startswith(roll.lower())), "defence")


def _task(rules: Rules, turn: int, roll: str, ours: bool, working: Working) -> Iterator[Toss]:
    def worth(degree: Degree) -> int:
        return 0 if degree not in HITS else 1 if roll in _PASS_OR_FAIL else 1 + HITS.index(degree)

    if working.dice and working.target is not None and not rules.options.diceless:
        odds = task_odds(rules, Task(working.label, working.target, working.modifiers), len(working.dice) - 2)
        chances = {each: float(chance) for each, chance in mapped(odds, worth).items()}
        result = degree_of(working)
        told = "" if result not in HITS else "a success" if roll in _PASS_OR_FAIL else term(result)
        yield Toss(turn, roll, ours, worth(result), chances, told)


def _damage(rules: Rules, turn: int, ours: bool, hit: Hit, workings: Sequence[Working]) -> Iterator[Toss]:
    for working in workings:
        if working.label == "Damage" and not rules.options.diceless:
            odds = blow_odds(rules, Blow(working.label, working.modifiers, rules.damage.die[hit]), None)
            level = level_of(rules, working.total)
            chances = {RANK[each]: float(chance) for each, chance in odds.items()}
            yield Toss(turn, "damage", ours, RANK[level], chances, term(level) if RANK[level] else "")


def report_on(tosses: Sequence[Toss]) -> DiceReport:
    kinds = []
    for ours in (True, False):
        for roll in _ROLLS:
            if group := [toss for toss in tosses if (toss.ours, toss.roll) == (ours, roll)]:
                expected, luck = sum(toss.expected for toss in group), sum(toss.luck for toss in group)
                worth = sum(toss.worth for toss in group)
                kinds.append(RollsOfAKind(roll, ours, len(group), worth, round(expected, 3), round(luck, 3)))
    oddest = sorted((toss for toss in tosses if _as_far_out(toss) <= 1 / 4), key=lambda toss: -abs(toss.luck))
    named = sorted(oddest[:_MOST_NAMED], key=lambda toss: toss.turn)
    flukes = tuple(Fluke(toss.turn, _told(toss), round(toss.luck, 3)) for toss in named)
    return DiceReport(len(tosses), round(_percentile(tosses), 4), tuple(kinds), flukes)


def _as_far_out(toss: Toss) -> float:
    """The chance of a result so high, or so low."""
    side = 1 if toss.worth > toss.expected else -1
    return sum(chance for worth, chance in toss.odds.items() if side * worth >= side * toss.worth)


def _told(toss: Toss) -> str:
    if toss.result:
        came = f"was {'only ' * (toss.worth < toss.expected)}{toss.result}"
    else:
        came = "did nothing" if toss.roll == "damage" else "failed"
    way = "well" if toss.worth > toss.expected else "badly"
    return f"{'Your' if toss.ours else 'Their'} {toss.roll} roll {came} ({percent(_as_far_out(toss))} go so {way})."


def _percentile(tosses: Sequence[Toss]) -> float:
    totals, thrown = {0: 1.0}, 0
    for toss in tosses:
        sign, later = 1 if toss.ours else -1, defaultdict[int, float](float)
        for total, so_far in totals.items():
            for worth, chance in toss.odds.items():
                later[total + sign * worth] += so_far * chance
        totals, thrown = later, thrown + sign * toss.worth
    return sum(chance for total, chance in totals.items() if total < thrown) + totals.get(thrown, 0) / 2
