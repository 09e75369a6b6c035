"""A risky jump: what makes it one, its odds, and how it turns out."""

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from driftline.core.dice import Roll
from driftline.core.odds import chance_of, dice_odds
from driftline.core.working import Modifier, Working, total_of
from driftline.intercept.rules.terms import RANK, Level
from driftline.voyage.tables import Tables

Outcome = Literal["clean", "rough", "misjump"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
# One hex in each direction, along the two axes of `worlds`.
DIRECTIONS = {
    "north": (0, -1),
    "north-east": (1, -1),
    "south-east": (1, 0),
    "south": (0, 1),
    "south-west": (-1, 1),
    "north-west": (-1, 0),
}


class Fate(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The ship comes out so many `days` from its planet, and in a misjump so many `parsecs` from where it left."""

    outcome: Outcome
    days: Annotated[int, Meta(ge=0, le=6)] = 0
    parsecs: Annotated[int, Meta(ge=0, le=36)] = 0
    direction: Annotated[int, Meta(ge=0, le=5)] = 0

    @property
    def bearing(self) -> str:
        return list(DIRECTIONS)[self.direction]

    @property
    def step(self) -> tuple[int, int]:
        across, down = DIRECTIONS[self.bearing]
        return across * self.parsecs, down * self.parsecs


def jump_modifiers(tables: Tables, skill: int, unpurified: bool, core: Level, inside: bool) -> tuple[Modifier, ...]:
    """None at all for a jump that is safe, and so is not rolled."""
    table, levels = tables.risky_jump, max(0, RANK[core] - RANK["scratch"])
    risks = [
        Modifier(name, value, tables.origin(f"risky_jump.{key}"))
        for key, name, value in (
            ("unpurified", "unpurified fuel", table.unpurified * unpurified),
            ("core", f"{core.title()} Core", table.core * levels),
            ("inside_limit", "inside the jump limit", table.inside_limit * inside),
        )
        if value
    ]
    return (Modifier("engineer", skill, "house"), *risks) if risks else ()


def outcome_of(tables: Tables, total: int) -> Outcome:
    return "clean" if total >= tables.risky_jump.clean else "rough" if total >= tables.risky_jump.rough else "misjump"


def jump_odds(tables: Tables, modifiers: tuple[Modifier, ...]) -> dict[Outcome, Fraction]:
    def chance(outcome: Outcome) -> Fraction:
        return chance_of(dice_odds(2), lambda dice: outcome_of(tables, dice + total_of(modifiers)) == outcome)

    return {outcome: chance(outcome) for outcome in OUTCOMES}


def roll_jump(tables: Tables, modifiers: tuple[Modifier, ...], roll: Roll) -> tuple[Outcome, Working]:
    dice = roll(2)
    outcome = outcome_of(tables, total := sum(dice) + total_of(modifiers))
    return outcome, Working(
        label="Risky jump",
        dice=dice,
        kept=dice,
        modifiers=modifiers,
        total=total,
        target=tables.risky_jump.clean,
        outcome=outcome,
        sources=(tables.source("risky jumps", "risky_jump.clean"),),
    )


def fate_of(outcome: Outcome, die: Callable[[], int]) -> Fate:
    if outcome == "misjump":
        return Fate(outcome=outcome, days=die(), parsecs=die() * die(), direction=die() - 1)
    return Fate(outcome=outcome, days=die() if outcome == "rough" else 0)
