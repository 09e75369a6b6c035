"""One finished battle, as the record keeps it."""

from typing import Literal

from msgspec import Struct

from driftline.core.game import Finish

# Why a battle earns no medal and moves no rating.
Unrated = Literal["friends", "referee", "practice", "undone", "stand-in", "own"]


class Entry(Struct, frozen=True, kw_only=True):
    """`side` is the one that a lone person played. A battle between people is nobody's own, and has no `finish`.

    `bots` has the other sides' players. A `school` is won only with every lesson passed. The first ending stands:
    `mended` says that it was undone, and then won.
    """

    game: str
    scenario: str
    turns: int
    side: str | None = None
    bots: dict[str, str] = {}
    finish: Finish | None = None
    unrated: Unrated | None = None
    par: int | None = None
    school: bool = False
    listed: bool = True
    mended: bool = False

    @property
    def ever_won(self) -> bool:
        return self.finish == "won" or self.mended
