"""One rule as a question and its answer. Its command and its form are both made from a `Calculator`."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, Generic, NamedTuple, TypeVar

from driftline.core.answer import Answer
from driftline.core.dice import Dice, Roller
from driftline.core.errors import naming

R = TypeVar("R")


class Asker(NamedTuple, Generic[R]):
    """Whoever asks. `label` turns a field's key into what they call it, and `typed` counts their real dice."""

    topic: str
    rules: R
    dice: Dice
    label: Callable[[str], str]
    odds_only: bool = False
    typed: int = 0

    def field(self, *keys: str) -> AbstractContextManager[None]:
        """Name these fields in any refusal."""
        return naming(", ".join(map(self.label, keys)))

    def roll(self, purpose: str = "") -> Roller:
        return Roller(self.dice, purpose or self.topic)


class Calculator(NamedTuple):
    """`question` is a struct whose members are annotated with a `forms.Field`.

    `dice` states the order in which it takes real dice, and is empty if it takes none. With `odds`, it can answer
    without rolling them. One that `simulates` rolls too many to type.
    """

    name: str
    summary: str
    question: type
    answer: Callable[[Any, Asker[Any]], Answer]
    dice: str = ""
    odds: bool = False
    simulates: bool = False
