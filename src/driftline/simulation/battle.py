"""A game of Intercept in memory, for programs."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from driftline.catalog.library import Library
from driftline.catalog.overrides import read_overrides
from driftline.catalog.plugins import read_order
from driftline.core.dice import KeyedDice, new_secret
from driftline.core.errors import pick
from driftline.core.game import Message, Result, Step
from driftline.intercept.messages.orders import Surrender
from driftline.intercept.messages.view import View
from driftline.intercept.referee.game import INTERCEPT
from driftline.intercept.referee.state import State
from driftline.intercept.rules.scenario import Setup


@lru_cache(maxsize=32)
def _built_in(scenario: str, diceless: bool) -> Setup | None:
    """Reading the data takes as long as half a game. A user's file may have changed, so it is never kept."""
    library = Library()
    return library.setup(scenario, diceless=diceless) if scenario in library.scenario_names() else None


def _read(scenario: str, rules: str | Path | None, diceless: bool) -> Setup:
    library = Library(read_overrides(None if rules is None else Path(rules)))
    return library.setup(library.scenario_or_file(scenario), diceless=diceless)


class Battle:
    """`scenario` is a built-in name or a file, and `rules` a file of overrides. A `seed` repeats the dice."""

    def __init__(
        self,
        scenario: str | Path = "duel",
        *,
        seed: int | None = None,
        rules: str | Path | None = None,
        diceless: bool = False,
    ) -> None:
        ours = _built_in(scenario, diceless) if rules is None and isinstance(scenario, str) else None
        setup = ours or _read(str(scenario), rules, diceless)
        self._dice = KeyedDice(new_secret(seed))
        self._reports: dict[str, list[Message]] = defaultdict(list)
        self._take(INTERCEPT.start(setup, self._dice))
        self._seats = INTERCEPT.seats(self._state)

    @property
    def seats(self) -> tuple[str, ...]:
        return self._seats

    @property
    def awaited(self) -> tuple[str, ...]:
        """The seats that have a prompt. It is for the program that runs the game: players are never told."""
        return tuple(seat for seat in self.seats if self._state.views[seat].prompt)

    @property
    def result(self) -> Result | None:
        """None until the game is over."""
        return self._state.result

    def view(self, seat: str) -> View:
        """All that the seat knows."""
        return self._state.views[self._seat(seat)]

    def reports(self, seat: str) -> tuple[Message, ...]:
        """All that the seat has been told, oldest first."""
        return tuple(self._reports[self._seat(seat)])

    def order(self, seat: str, order: Message | Mapping[str, object]) -> None:
        """Answer the seat's prompt. A refusal raises a `DriftlineError` and changes nothing."""
        self._take(INTERCEPT.apply(self._state, self._seat(seat), read_order(order), self._dice))

    def surrender(self, seat: str) -> None:
        self._take(INTERCEPT.command(self._state, self._seat(seat), Surrender(), self._dice))

    def _seat(self, name: str) -> str:
        return name if name in self._seats else pick(name, self._seats, "seat")

    def _take(self, step: Step[State]) -> None:
        self._state = step.state
        for seat, reports in step.reports.items():
            self._reports[seat] += reports
