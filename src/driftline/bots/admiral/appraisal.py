"""What every kind of decision has in common: the orders that are as good as any, and how another falls short."""

from typing import Any, NamedTuple, Protocol

from driftline.core.game import Message


class Shortfall(NamedTuple):
    # In edge, which runs from -1 for a lost fight to 1 for a won one.
    gap: float
    reason: str = ""


NONE = Shortfall(0)


class Appraisal(Protocol):
    """One prompt, thought through."""

    @property
    def best(self) -> Message: ...

    def near_best(self) -> list[tuple[Message, float]]:
        """Orders that are about as good as the best, each with the odds of playing it."""

    def shortfall(self, played: Any) -> Shortfall:
        """For any legal answer to the prompt."""


class Forced(NamedTuple):
    """Where one answer is as good as another, as far as it can tell."""

    best: Message

    def near_best(self) -> list[tuple[Message, float]]:
        return [(self.best, 1)]

    def shortfall(self, played: Message) -> Shortfall:
        return NONE


def against(better: float, worse: float) -> str | None:
    """Two shares, for a reason, unless they would read the same."""
    one, other = f"{abs(better):.0%}", f"{abs(worse):.0%}"
    return None if one == other else f"about {one}, against {other}"
