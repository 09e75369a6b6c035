"""The order that a seat is making, which its page keeps in the query, and the panel that is drawn for it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import msgspec

from driftline.core.errors import DriftlineError
from driftline.intercept.messages.orders import Order
from driftline.intercept.rules.grid import Square, parse_vector

T = TypeVar("T", bound=str)
OrderT = TypeVar("OrderT")


def whole_number(text: str, default: int) -> int:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 20 else default


class DraftOrder:
    """A value that is missing or makes no sense is its default, so no query can break a page.

    With `stations`, it is only their part of an order that a crew shares.
    """

    def __init__(
        self, options: Mapping[str, str], prompt_id: str | None, stations: Sequence[str] | None = None
    ) -> None:
        self._stations = stations
        self._options = options if options.get("for") == prompt_id else {}

    def covers(self, station: str) -> bool:
        return self._stations is None or station in self._stations

    def has(self, key: str) -> bool:
        return key in self._options

    def word(self, key: str, choices: Iterable[T], default: T) -> T:
        return next((choice for choice in choices if choice == self._options.get(key)), default)

    def number(self, key: str, most: int, default: int, least: int = 0) -> int:
        return max(least, min(whole_number(self._options.get(key, ""), default), most))

    def flag(self, key: str, default: bool) -> bool:
        return bool(self.number(key, 1, default))

    def square(self, key: str, default: Square | None = None) -> Square | None:
        """An empty value clears the default."""
        try:
            return parse_vector(self._options[key]) if self.has(key) else default
        except DriftlineError:
            return None

    def proposal(self, kind: type[OrderT]) -> OrderT | None:
        """The order that a hint proposed, which the draft starts from."""
        return self.order("proposal", kind)

    def order(self, key: str, kind: type[OrderT]) -> OrderT | None:
        try:
            order = msgspec.json.decode(self._options.get(key, ""), type=Order)
        except (msgspec.DecodeError, RecursionError):
            return None
        return order if isinstance(order, kind) else None


class Panel(NamedTuple):
    """`facts` go to the prompt's template. `under` and `over` are drawn below and above the counters.

    `focus` holds the squares that the chart should show; with none it shows the seat's ships and what they track.
    `needed` holds those that must stay in view when a phone comes close enough for a finger; with none, all do.
    """

    facts: dict[str, Any]
    under: Sequence[str] = ()
    over: Sequence[str] = ()
    focus: Sequence[Square] = ()
    needed: Sequence[Square] = ()


def problem_with(check: Callable[..., object], *arguments: object) -> str | None:
    """The refusal that the referee would give."""
    try:
        check(*arguments)
    except DriftlineError as error:
        return str(error)
    return None
