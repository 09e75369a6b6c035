"""The tables of Micro Traveller and of Classic wounds."""

from functools import cache

from msgspec.structs import replace

from driftline.catalog.overrides import NO_OVERRIDES, Overrides
from driftline.core.errors import DriftlineError, MalformedError, pick
from driftline.core.tables import Origins
from driftline.personal.classic.rules import ClassicRules, WeaponModifiers
from driftline.personal.micro.arms import layer_named, weapon_named
from driftline.personal.micro.rules import MicroRules
from driftline.personal.rules import PeopleRules


def people_rules(overrides: Overrides = NO_OVERRIDES) -> PeopleRules:
    return _load(overrides) if {"micro", "classic"} & set(overrides.sections) else _built_in()


@cache
def _built_in() -> PeopleRules:
    return _load(NO_OVERRIDES)


def _load(overrides: Overrides) -> PeopleRules:
    micro = overrides.load("micro", MicroRules)
    classic = overrides.load("classic", ClassicRules)
    modifiers = {}
    for weapon, row in classic.modifiers.items():
        try:
            modifiers[weapon_named(weapon, micro)] = WeaponModifiers(
                {layer_named(armor, micro).name: value for armor, value in row.armor.items()},
                {pick(band, classic.ranges, "range"): value for band, value in row.range.items()},
            )
        except DriftlineError as error:
            raise MalformedError(f"{overrides.source}: key 'classic.modifiers.{weapon}': {error}") from None
    return PeopleRules(
        replace(micro, origins=_ours(micro.origins)),
        replace(classic, modifiers=modifiers, origins=_ours(classic.origins)),
    )


def _ours(origins: Origins) -> Origins:
    """Every saved fight keeps a copy of its rules, so leave out the origin that goes without saying."""
    return {key: origin for key, origin in origins.items() if origin != "published"}
