"""The throw to hit. Armour changes it, and never the damage."""

from fractions import Fraction

from driftline.core.dice import Faces
from driftline.core.odds import chance_of, dice_odds
from driftline.core.working import Modifier, Working, total_of
from driftline.personal.classic.rules import ClassicRules


def band_at(metres: float, rules: ClassicRules) -> str:
    bands = sorted(rules.ranges, key=rules.ranges.__getitem__)
    return next((band for band in bands if metres <= rules.ranges[band]), bands[-1])


def listed_modifier(weapon: str, armor: str, band: str, rules: ClassicRules) -> int | None:
    """From the referee's own tables, or None if they do not cover this attack."""
    row = rules.modifiers.get(weapon)
    if row is None or armor not in row.armor or band not in row.range:
        return None
    return row.armor[armor] + row.range[band]


def hits(bare: int, modifiers: tuple[Modifier, ...], rules: ClassicRules) -> bool:
    return bare + total_of(modifiers) >= rules.hit


def to_hit(thrown: Faces, modifiers: tuple[Modifier, ...], rules: ClassicRules) -> Working:
    return Working(
        label="To hit",
        dice=thrown,
        kept=thrown,
        modifiers=modifiers,
        total=sum(thrown) + total_of(modifiers),
        target=rules.hit,
        outcome="hit" if hits(sum(thrown), modifiers, rules) else "miss",
        sources=rules.source("target number", "hit"),
    )


def hit_chance(modifiers: tuple[Modifier, ...], rules: ClassicRules) -> Fraction:
    return chance_of(dice_odds(2), lambda bare: hits(bare, modifiers, rules))
