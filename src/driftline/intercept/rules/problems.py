"""What is wrong with a scenario, gathered so that all of it can be shown, each where it lies."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from driftline.core.errors import DriftlineError

_KEYED = re.compile(r"(?:key '([^']+)': )*(.*)", re.DOTALL)


class Problem(Struct, frozen=True):
    """`key` is as in the file, such as `sides.A.goals[0].steps[1].body`. It is empty for the file as a whole."""

    key: str
    cause: str
    # The scenario can be played all the same.
    warning: bool = False

    def __str__(self) -> str:
        return f"key '{self.key}': {self.cause}" if self.key else self.cause


def problem_in(refusal: str, key: str = "") -> Problem:
    """A refusal that names a key of its own lies there."""
    found = _KEYED.fullmatch(refusal)
    assert found is not None
    return Problem(found[1] or key, found[2])


class Problems(list[Problem]):
    def refuse(self, key: str, cause: str) -> None:
        self.append(Problem(key, f"{cause}."))

    def warn(self, key: str, cause: str) -> None:
        self.append(Problem(key, f"{cause}.", warning=True))

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        """Note a refusal from the block, and carry on after it."""
        try:
            yield
        except DriftlineError as error:
            self.append(problem_in(str(error), key))

    @property
    def refusals(self) -> list[Problem]:
        return [problem for problem in self if not problem.warning]
