"""Designs against each other, with the captain flying both sides."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from driftline.catalog.library import Library
from driftline.catalog.trials import Entrant, trial_setup
from driftline.core.odds import wilson_interval
from driftline.simulation.games import Run
from driftline.simulation.tally import tally_games

_BOTS = ("captain", "captain")


class Record(NamedTuple):
    """One entrant's games. `fought` counts those in which somebody was hit, and `refused` the bots' bad orders."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    fought: int = 0
    refused: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        """A draw is half a win."""
        return (self.wins + self.draws / 2) / (self.games or 1)

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.wins + self.draws / 2, self.games)

    def plus(self, other: "Record") -> "Record":
        return Record(*map(sum, zip(self, other, strict=True)))

    def reversed(self) -> "Record":
        """The same games, as the opponent's."""
        return self._replace(wins=self.losses, losses=self.wins)


def bout(library: Library, first: Entrant, second: Entrant, games: int, seed: int) -> Iterator[Record]:
    """The first's record after each game. They change sides every game."""
    runs = [
        Run(trial_setup(library, a.card, b.card, (a.ships, b.ships)), _BOTS, seed)
        for a, b in ((first, second), (second, first))
    ]
    record = Record()
    for number in range(games):
        tally = tally_games(runs[number % 2], [number + 1])
        game = Record(tally.wins["A"], tally.draws, tally.wins["B"], tally.games_with_hit, tally.refused_orders)
        record = record.plus(game.reversed() if number % 2 else game)
        yield record


def pairings(entrants: Sequence[Entrant], challenger: Entrant | None) -> list[tuple[Entrant, Entrant]]:
    return [*combinations(entrants, 2), *((challenger, each) for each in entrants if challenger)]


def standings(entrants: Sequence[Entrant], bouts: dict[tuple[str, str], Record]) -> dict[str, Record]:
    """Each entrant against all the others, best first. A challenger's games do not count."""
    totals = dict.fromkeys((each.name for each in entrants), Record())
    for (first, second), record in bouts.items():
        if first in totals:
            totals[first], totals[second] = totals[first].plus(record), totals[second].plus(record.reversed())
    return dict(sorted(totals.items(), key=lambda item: -item[1].score))
