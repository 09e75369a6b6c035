"""The shape of `data/classic.toml`."""

from typing import Annotated

from msgspec import Meta, Struct

from driftline.core.tables import Origins
from driftline.core.working import Origin, Source
from driftline.personal.micro.rules import Count, Period, Signed, SomeDice


class WeaponModifiers(Struct, frozen=True):
    armor: dict[str, Signed] = {}
    range: dict[str, Signed] = {}


class ClassicRules(Struct, frozen=True):
    hit: Signed
    round: Period
    move: Count
    out_of_action: Period
    seriously_out: Period
    medic: Period
    medic_skill: Count
    rest: Period
    facility_skill: Count
    facility_dice: SomeDice
    effects: tuple[str, str, str]
    ranges: Annotated[dict[str, Count], Meta(min_length=1)]
    modifiers: dict[str, WeaponModifiers]
    origins: Origins

    def origin(self, key: str) -> Origin:
        return self.origins.get(key, "published")

    def source(self, name: str, key: str) -> tuple[Source, ...]:
        return (Source(name, self.origin(key)),)
