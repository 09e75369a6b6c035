"""The explained roll: its dice, named modifiers and target, and where each value came from."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from driftline.core.dice import Faces, TypedFaces

Origin = Literal["published", "inferred", "house"]
ORIGINS: tuple[Origin, ...] = ("published", "inferred", "house")
_VALUE = attrgetter("value")


class Modifier(Struct, frozen=True, gc=False):
    name: str
    value: int
    origin: Origin = "published"


class Source(Struct, frozen=True, gc=False):
    """A table that a result was read from."""

    name: str
    origin: Origin


class Working(Struct, frozen=True, gc=False, kw_only=True):
    """How a result came about. `total` is the sum of `kept` and the modifiers."""

    label: str
    dice: Faces = ()
    kept: tuple[int, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    total: int
    target: int | None = None
    outcome: str = ""
    sources: tuple[Source, ...] = ()
    # A player typed these dice in. It follows from the dice, so that no rule has to know.
    typed: bool = False

    def __post_init__(self) -> None:
        if isinstance(self.dice, TypedFaces):
            force_setattr(self, "typed", True)


def total_of(modifiers: Iterable[Modifier]) -> int:
    return sum(map(_VALUE, modifiers))


def mark(origin: Origin) -> str:
    """What follows a value that is not the author's own."""
    return "" if origin == "published" else f" ({origin})"


def explain(working: Working) -> str:
    """The working as one line of plain text."""
    parts = []
    if working.dice:
        rolled = f"{'typed in' if working.typed else 'rolled'} {', '.join(map(str, working.dice))}"
        counted = " + ".join(map(str, working.kept))
        parts.append(rolled if working.kept == working.dice else f"{rolled}, counting {counted}")
    elif working.kept:
        parts.append(f"counts {sum(working.kept)}")
    parts += [f"{m.value:+d} {m.name}{mark(m.origin)}" for m in working.modifiers]
    line = f"{working.label}: {'; '.join(parts)} = {working.total}" if parts else f"{working.label}: {working.total}"
    if working.target is not None:
        line += f" against {working.target}"
    if working.outcome:
        line += f": {working.outcome.replace('-', ' ')}"
    ours = [f"{source.name}: {source.origin}" for source in working.sources if source.origin != "published"]
    return f"{line} [{'; '.join(ours)}]" if ours else line
