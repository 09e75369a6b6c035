"""The shape of `data/micro.toml`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from driftline.core.tables import Origins
from driftline.core.working import Origin, Source
from driftline.personal.calendar import LONGEST
from driftline.personal.limits import MOST_DAMAGE_DICE, MOST_POINTS, MOST_TL

Count = Annotated[int, Meta(ge=0, le=MOST_POINTS)]
Signed = Annotated[int, Meta(ge=-100, le=100)]
DiceCount = Annotated[int, Meta(ge=0, le=MOST_DAMAGE_DICE)]
SomeDice = Annotated[int, Meta(ge=1, le=MOST_DAMAGE_DICE)]
Few = Annotated[int, Meta(ge=1, le=10)]
Period = Annotated[int, Meta(ge=1, le=LONGEST)]
Wait = Annotated[int, Meta(ge=0, le=LONGEST)]
TechLevel = Annotated[int, Meta(ge=0, le=MOST_TL)]
WeaponBand = Literal["touching", "close", "near", "far", "distant", "close-region", "near-region"]


class Characters(Struct, frozen=True):
    traits: tuple[Count, Count, Count]
    survival_bonus: Annotated[int, Meta(ge=1, le=100)]
    goals: Few
    intercept_skill: tuple[Count, ...]


class Tasks(Struct, frozen=True):
    serious: Signed
    critical: Signed
    damaged_tool_fails_on: Count


class Combat(Struct, frozen=True):
    round: Period
    starship_round: Period
    actions: Few
    move: Count
    hit: Signed
    critical: Signed
    critical_times: Few
    evade_harder: Count
    evade_dice: DiceCount
    system_target: Signed
    other_target: Signed
    aid_target: Signed
    stun_dice: SomeDice
    dying_dice: SomeDice


class Weapon(Struct, frozen=True, omit_defaults=True):
    dice: DiceCount
    band: WeaponBand
    laser: bool = False
    burst: Count = 0
    fall_off: dict[WeaponBand, DiceCount] = {}


class Armor(Struct, frozen=True, omit_defaults=True):
    dice: DiceCount
    against_lasers: DiceCount | None = None
    better: DiceCount | None = None
    better_from: TechLevel = 0
    proof: tuple[str, ...] = ()


class Healing(Struct, frozen=True):
    natural_points: Annotated[int, Meta(ge=1, le=MOST_POINTS)]
    natural_period: Period
    care_dice: SomeDice
    repair_dice: SomeDice
    quick_fix: Period


class Method(Struct, frozen=True):
    unit: Period
    percent: Count


class Medicine(Struct, frozen=True):
    from_tl: TechLevel
    care_period: Period
    serious: Method
    critical: Method
    revives_within: Wait = 0


class Exposure(Struct, frozen=True, omit_defaults=True):
    damage: Count
    period: Period
    grace: Wait = 0
    deprives: bool = False
    blinds: bool = False
    from_rads: Count | None = None


class Hazards(Struct, frozen=True):
    lightning: Count
    fall_safe: Count
    fall_step: Annotated[int, Meta(ge=1)]
    fall_damage: Count
    blast: Annotated[tuple[tuple[Count, Count], ...], Meta(min_length=1)]
    blast_destroys_under: Count
    blast_safe_from: Count


class Disease(Struct, frozen=True):
    chance_in_six: Annotated[int, Meta(ge=0, le=6)]
    onset_dice: DiceCount
    course_dice: SomeDice
    damage: Count


class Era(Struct, frozen=True):
    from_tl: TechLevel
    summary: str


class Band(Struct, frozen=True):
    up_to: Annotated[int, Meta(ge=0)]
    unit: Literal["m", "km", "pc"]
    note: str = ""


class MicroRules(Struct, frozen=True):
    characters: Characters
    difficulties: dict[str, Signed]
    tasks: Tasks
    combat: Combat
    weapons: dict[str, Weapon]
    armor: dict[str, Armor]
    healing: Healing
    medicine: dict[str, Medicine]
    exposures: dict[str, Exposure]
    hazards: Hazards
    disease: Disease
    tech_levels: dict[str, Era]
    ranges: dict[str, Band]
    origins: Origins

    def origin(self, key: str) -> Origin:
        # The author's own values are the many, so only the others need be kept.
        return self.origins.get(key, "published")

    def sources(self, *keys: str) -> tuple[Source, ...]:
        """Those of these values that are not the author's."""
        return tuple(
            Source(key.removeprefix("weapons.").replace(".", " ").replace("_", " "), self.origin(key))
            for key in keys
            if self.origin(key) != "published"
        )
