"""Tasks: two dice and modifiers against a target, with the computer's pool."""

from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from driftline.core.dice import Roll
from driftline.core.errors import IllegalError
from driftline.core.odds import dice_odds, mapped
from driftline.core.words import counted
from driftline.core.working import Modifier, Source, Working, total_of
from driftline.intercept.rules.design import Crew
from driftline.intercept.rules.ship import Damage, Ship
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import Degree, Location

_BEST_FIRST: tuple[Degree, ...] = ("very-good", "good", "fair", "miss", "bad")


class Task(Struct, frozen=True, gc=False, cache_hash=True):
    label: str
    target: int
    modifiers: tuple[Modifier, ...]
    sources: tuple[Source, ...] = ()

    @property
    def needs(self) -> int:
        """What the dice alone must show for a Fair result."""
        return self.target - total_of(self.modifiers)


@lru_cache(maxsize=256)
def degree(rules: Rules, margin: int) -> Degree:
    for name in _BEST_FIRST:
        if margin >= rules.margins[name]:
            return name
    return "very-bad"


def attempt(rules: Rules, task: Task, pool: int, roll: Roll) -> Working:
    if rules.options.diceless:
        return unrolled(rules, task, _diceless(rules, pool), rules.source("diceless task", "diceless.task"))
    dice = roll(2 + pool)
    kept = tuple(sorted(dice)[-2:]) if pool else dice
    return _working(rules, task, dice, kept, task.sources)


def unrolled(rules: Rules, task: Task, count: int, source: Source) -> Working:
    """A task whose dice count as a fixed number."""
    return _working(rules, task, (), (count,), (*task.sources, source))


def _working(
    rules: Rules, task: Task, dice: tuple[int, ...], kept: tuple[int, ...], sources: tuple[Source, ...]
) -> Working:
    total = sum(kept) + total_of(task.modifiers)
    return Working(
        label=task.label,
        dice=dice,
        kept=kept,
        modifiers=task.modifiers,
        total=total,
        target=task.target,
        outcome=degree(rules, total - task.target),
        sources=sources,
    )


def degree_of(working: Working) -> Degree:
    return working.outcome  # type: ignore[return-value]


def task_odds(rules: Rules, task: Task, pool: int) -> dict[Degree, Fraction]:
    dice = {_diceless(rules, pool): Fraction(1)} if rules.options.diceless else dice_odds(2 + pool, 6, 2)
    needs = task.needs
    return mapped(dice, lambda rolled: degree(rules, rolled - needs))


@lru_cache(maxsize=1024)
def best_result(rules: Rules, task: Task, pool: int) -> Degree:
    return degree(rules, (_diceless(rules, pool) if rules.options.diceless else 12) - task.needs)


def _diceless(rules: Rules, pool: int) -> int:
    return rules.diceless.task + pool * rules.diceless.pool_die


def pool_left(ship: Ship) -> int:
    core = ship.damage.core
    full = ship.design.pool if core in ("none", "scratch") else ship.design.pool - 1 if core == "light" else 0
    return full - ship.duty.pool if full > ship.duty.pool else 0


def check_pool(ship: Ship, wanted: int) -> None:
    if wanted and wanted > (left := pool_left(ship)):
        raise IllegalError(f"{ship.name} has {counted(left, 'pool die', 'pool dice')} left this turn, not {wanted}.")


@lru_cache(maxsize=256)
def with_pool(dice: int) -> str:
    """What follows an order's words, if it spends any."""
    return f" with {counted(dice, 'pool die', 'pool dice')}" if dice else ""


def skill_modifier(crew: Crew, name: str, skill: int) -> Modifier:
    return Modifier(name, skill, crew.origins.get("skill", "house") if skill == crew.skill else "house")


def damage_modifiers(rules: Rules, damage: Damage, *locations: Location) -> tuple[Modifier, ...]:
    """What damage to these locations takes off a task or a signal."""
    modifiers: tuple[Modifier, ...] = ()
    if damage.parts:
        penalties = rules.effects.penalty
        for location in locations:
            if (level := getattr(damage, location)) in penalties:
                modifiers += (
                    rules.modifier(f"{location.title()} damage", penalties[level], f"effects.penalty.{level}"),
                )
    return modifiers


def dual_role_modifier(rules: Rules) -> Modifier:
    return rules.modifier("one crew for sensors and guns", rules.sensors.dual_role, "sensors.dual_role")
