"""A mission's choices. Each has a name, so that one more or fewer never shifts the others."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from driftline.bots.memo import seeded_number
from driftline.core.errors import unused

T = TypeVar("T")


class Locale(NamedTuple):
    """A campaign's own names: of the main `world`, which may have `air`, of a gas `giant`, and of its `ships`."""

    world: str = ""
    air: bool = True
    giant: str = ""
    ships: tuple[str, ...] = ()


NOWHERE = Locale()


class Lots(NamedTuple):
    seed: int
    locale: Locale = NOWHERE

    def ship_name(self, wanted: str) -> str:
        """Goals know a ship by its name, so it must not have that of a campaign's own."""
        return unused(self.locale.ships, wanted, wanted)

    def pick(self, purpose: str, among: Sequence[T]) -> T:
        return among[seeded_number(self.seed, purpose) % len(among)]

    def between(self, purpose: str, least: int, most: int) -> int:
        return self.pick(purpose, range(least, most + 1))

    def one_in(self, purpose: str, count: int) -> bool:
        return self.between(purpose, 1, count) == 1

    def shuffled(self, purpose: str, names: Iterable[str]) -> list[str]:
        return sorted(names, key=lambda name: seeded_number(self.seed, purpose, name))
