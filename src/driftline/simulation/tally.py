"""Counts over many games. They add up in any order, and their size does not grow with the number of games."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from msgspec import Struct, field

from driftline.core.odds import wilson_interval
from driftline.intercept.referee import events
from driftline.intercept.referee.state import State
from driftline.intercept.rules.grid import Square
from driftline.intercept.rules.terms import RANK
from driftline.simulation.games import Run, play

_WATCHED = frozenset({events.TurnBegan, events.Scanned, events.TrackGained, events.Struck, events.Departed})


class Tally(Struct):
    games: int = 0
    draws: int = 0
    decisions: int = 0
    refused_orders: int = 0
    self_inflicted_losses: int = 0
    games_with_hit: int = 0
    # It reached the turn limit with more than one side still in the fight.
    decided_by_clock: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    # By the bot's place in the run's list.
    bot_wins: Counter[int] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    first_contacts: Counter[int] = field(default_factory=Counter)
    # What made each game's first track: a sensor, or "given" by the scenario or a beam.
    first_tracks: Counter[str] = field(default_factory=Counter)
    # Rows of the damage table, by kind of weapon: a Scratch is 1 and Destroyed is 5.
    damage: Counter[str] = field(default_factory=Counter)
    deaths: Counter[tuple[str, Square]] = field(default_factory=Counter)

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, name) + getattr(other, name) for name in self.__struct_fields__))


def tally_games(run: Run, numbers: Iterable[int]) -> Tally:
    tally = Tally()
    for number in numbers:
        _count_game(tally, run, number)
    return tally


def _count_game(tally: Tally, run: Run, number: int) -> None:
    turn, contact, track, hit = 1, 0, "", False
    for step, seat, _, refused in play(run, number):
        tally.decisions += bool(seat)
        tally.refused_orders += refused
        for event in step.events:
            if type(event) not in _WATCHED:
                continue
            match event:
                case events.TurnBegan():
                    turn = event.turn
                case events.Scanned() if event.sweep.locks:
                    contact, track = contact or turn, track or event.sweep.scan.sensor
                case events.Scanned() if event.sweep.contacts:
                    contact = contact or turn
                case events.TrackGained():
                    contact, track = contact or turn, track or "given"
                case events.Struck():
                    hit = True
                    tally.damage[event.strike.kind] += RANK[event.level]
                case events.Departed():
                    tally.self_inflicted_losses += event.self_inflicted
    if track:
        tally.first_tracks[track] += 1
    tally.games_with_hit += hit
    if contact:
        tally.first_contacts[contact] += 1
    _count_result(tally, step.state, run.players(number))


def _count_result(tally: Tally, state: State, players: dict[str, int]) -> None:
    assert state.result is not None
    tally.games += 1
    tally.draws += not state.result.winners
    tally.lengths[state.turn] += 1
    contested = len({ship.side for ship in state.ships.values() if ship.fighting}) > 1
    tally.decided_by_clock += contested and state.turn >= state.setup.scenario.turns
    # What follows a colon is that game's own score.
    tally.endings[state.result.reason.partition(":")[0].rstrip(".")] += 1
    for side in state.result.winners:
        tally.wins[side] += 1
        if side in players:
            tally.bot_wins[players[side]] += 1
    for ship in state.ships.values():
        if not ship.fighting and ship.record.gone not in ("escaped", "jumped", "aboard"):
            tally.deaths[ship.side, ship.course.at] += 1


def _mean(counts: Counter[int]) -> float | None:
    return round(sum(value * times for value, times in counts.items()) / counts.total(), 3) if counts else None


def _commonest_first(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def _rate(successes: float, games: int) -> dict[str, Any]:
    low, high = wilson_interval(successes, games)
    return {"rate": round(successes / games, 4) if games else 0.0, "interval": [round(low, 4), round(high, 4)]}


def summary(run: Run, tally: Tally) -> dict[str, Any]:
    """The figures of `simulate --json`. A bot's score counts a draw as an equal share; intervals are 95%."""
    seats, games = run.setup.scenario.seats, tally.games
    # A scripted side has no bot, and may still win.
    sides = [side for side in run.setup.scenario.sides if side in seats or tally.wins[side]]
    return {
        "scenario": run.setup.scenario.name,
        "seed": run.seed,
        "games": games,
        "wins": {side: tally.wins[side] for side in sides},
        "draws": tally.draws,
        "win_rates": {side: _rate(tally.wins[side], games) for side in sides},
        "bots": [
            {"name": name, "wins": tally.bot_wins[index]}
            | _rate(tally.bot_wins[index] + tally.draws / max(2, len(seats)), games)
            for index, name in enumerate(run.bots)
        ],
        "mean_turns": _mean(tally.lengths),
        "mean_turns_to_contact": _mean(tally.first_contacts),
        "decided_by_clock": tally.decided_by_clock,
        "first_tracks": _commonest_first(tally.first_tracks),
        "endings": _commonest_first(tally.endings),
        "damage_by_weapon": dict(sorted((+tally.damage).items())),
        "games_with_track": tally.first_tracks.total(),
        "games_with_hit": tally.games_with_hit,
        "refused_orders": tally.refused_orders,
        "self_inflicted_losses": tally.self_inflicted_losses,
        "decisions": tally.decisions,
    }
