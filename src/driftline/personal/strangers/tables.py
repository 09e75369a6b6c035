"""The shape of `data/strangers.toml`."""

from typing import Annotated

from msgspec import Meta, Struct

from driftline.core.tables import Origins
from driftline.personal.limits import MOST_POINTS, MOST_TRAIT
from driftline.personal.micro.arms import Natural

MOST_ALIKE = 30

_Level = Annotated[int, Meta(ge=0, le=MOST_TRAIT)]
_Many = Annotated[int, Meta(ge=1, le=MOST_ALIKE)]
_Points = Annotated[int, Meta(ge=1, le=MOST_POINTS)]
_Kilos = Annotated[int, Meta(ge=1, le=10**9)]
_Words = Annotated[tuple[str, ...], Meta(min_length=1)]
_Levels = tuple[_Level, _Level]
# Its class, the tech level that makes it, and the law level that bans it.
Arms = dict[str, tuple[_Level, _Level, _Level]]


class Surroundings(Struct, frozen=True):
    """The digits of a UWP that shape those who live there."""

    size: _Level
    atmosphere: _Level
    hydrographics: _Level
    law_level: _Level
    tech_level: _Level


class Role(Struct, frozen=True):
    combat: _Levels
    starships: _Levels
    worlds: _Levels
    arms: _Level
    skills: tuple[str, ...] = ()
    flouts: _Level = 0
    from_tl: _Level = 0
    gangs: bool = False


class Habitat(Struct, frozen=True):
    hide: _Words
    first: _Words
    last: _Words
    looks: _Words
    atmosphere: _Levels = (0, MOST_TRAIT)
    hydrographics: _Levels = (0, MOST_TRAIT)
    suit: str = ""
    gear: str = ""


class Size(Struct, frozen=True):
    kg: tuple[_Kilos, _Kilos]
    survival: tuple[_Points, _Points]
    hits: tuple[_Points, _Points]
    combat: _Level
    most: _Many
    weapon: str


class Habit(Struct, frozen=True):
    combat: _Levels
    weapons: Annotated[tuple[Natural, ...], Meta(min_length=1)]
    ways: str
    herds: bool = False


class StrangerTables(Struct, frozen=True):
    given: _Words
    family: _Words
    manners: _Words
    wants: _Words
    gang_first: _Words
    gang_last: _Words
    gang: tuple[_Many, _Many]
    leader: _Level
    combat_per_skill: _Many
    skill: _Levels
    choice: _Many
    heavy: _Level
    light: _Level
    usual: Surroundings
    roles: Annotated[dict[str, Role], Meta(min_length=1)]
    weapons: Arms
    armor: Arms
    habitats: Annotated[dict[str, Habitat], Meta(min_length=1)]
    sizes: Annotated[dict[str, Size], Meta(min_length=1)]
    habits: Annotated[dict[str, Habit], Meta(min_length=1)]
    origins: Origins
