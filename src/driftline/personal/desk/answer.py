"""What a question is given to answer it with."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple

from driftline.core.dice import Dice, Roll, Roller
from driftline.core.errors import naming
from driftline.personal.rules import PeopleRules


class Desk(NamedTuple):
    """`label` turns a question's field into what the asker calls it. `typed` counts the real dice given, if any."""

    rules: PeopleRules
    dice: Dice
    label: Callable[[str], str] = str
    typed: int = 0

    def field(self, name: str) -> AbstractContextManager[None]:
        """Name this field in any refusal."""
        return naming(self.label(name))

    def roll(self, purpose: str) -> Roll:
        return Roller(self.dice, purpose)
