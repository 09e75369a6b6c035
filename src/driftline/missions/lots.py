"""A mission's choices. Each has a name, so that one more or fewer never shifts the others."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from driftline.bots.memo import seeded_number

T = TypeVar("T")


class Lots(NamedTuple):
    seed: int

    def pick(self, purpose: str, among: Sequence[T]) -> T:
        return among[seeded_number(self.seed, purpose) % len(among)]

    def between(self, purpose: str, least: int, most: int) -> int:
        return self.pick(purpose, range(least, most + 1))

    def one_in(self, purpose: str, count: int) -> bool:
        return self.between(purpose, 1, count) == 1

    def shuffled(self, purpose: str, names: Iterable[str]) -> list[str]:
        return sorted(names, key=lambda name: seeded_number(self.seed, purpose, name))
