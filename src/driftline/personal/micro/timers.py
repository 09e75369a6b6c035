"""Time passing over one `Health`: dying, hazards, disease, healing and repair.

Letting an hour pass twice is the same as letting two hours pass, so any clock can drive it.
"""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from driftline.core.dice import Faces, Roll
from driftline.core.errors import IllegalError
from driftline.core.odds import Distribution, dice_odds, mapped
from driftline.core.working import Working
from driftline.personal.calendar import DAY, Timer, TimerKind, check_span
from driftline.personal.micro.arms import title
from driftline.personal.micro.health import Changed, Health, healed, hurt, revivable
from driftline.personal.micro.rules import Exposure, MicroRules
from driftline.personal.micro.scales import medicine_at

MOST_CHANGES = 20_000
MOST_DICE_FOR_ODDS = 50
_MOST_FORESEEN = 500


def timers(health: Health, rules: MicroRules) -> list[Timer]:
    """The next change that each running timer will make, soonest first."""
    return [] if health.dead else sorted(_timers(health, rules))


def _timers(health: Health, rules: MicroRules) -> Iterator[Timer]:
    if health.dying is not None:
        yield Timer(health.dying, "dying", "dies", urgent=True)
    for name, seconds in health.exposed.items():
        kind: TimerKind = "air" if name == "suffocation" else "hazard"
        yield Timer(_until_harm(rules.exposures[name], seconds), kind, f"is hurt by {title(name)}", urgent=True)
    if illness := health.illness:
        if illness.onset:
            yield Timer(illness.onset, "disease", "falls sick", urgent=True)
        else:
            yield Timer(illness.course % DAY or DAY, "disease", "is hurt by disease")
    if _resting(health, rules):
        yield Timer(max(1, rules.healing.natural_period - health.rested), "healing", "heals naturally")
    if period := _care_period(health, rules):
        yield Timer(max(1, period - health.tended), "healing", "heals under care")
    if health.mending is not None:
        yield Timer(health.mending, "healing", "is repaired")


def _until_harm(exposure: Exposure, seconds: int) -> int:
    first = exposure.grace + exposure.period
    return first - seconds if seconds < first else exposure.period - (seconds - first) % exposure.period


def _resting(health: Health, rules: MicroRules) -> bool:
    sick = health.illness is not None and not health.illness.onset
    deprived = any(rules.exposures[name].deprives for name in health.exposed)
    return health.points < health.maximum and not (health.is_object or sick or deprived)


def _care_period(health: Health, rules: MicroRules) -> int | None:
    if health.care_tl is None or health.points >= health.maximum:
        return None
    return rules.medicine[medicine_at(health.care_tl, rules)].care_period


def elapse(health: Health, seconds: int, rules: MicroRules, roll: Roll) -> Changed:
    """Let time pass, and list what happened. Dice are rolled for each period of care, and for the dying timer."""
    check_span(seconds)
    workings: list[Working] = []
    for _ in range(MOST_CHANGES):
        coming = timers(health, rules)
        if not coming:
            dead_for = None if health.dead_for is None else health.dead_for + seconds
            return replace(health, dead_for=dead_for), tuple(workings)
        step = min(seconds, coming[0].seconds)
        health = _step(health, step, rules, roll, workings)
        seconds -= step
        if not seconds:
            return health, tuple(workings)
    raise IllegalError(f"More than {MOST_CHANGES:,} things would happen in that time. Let less time pass at once.")


def soonest_death(health: Health, rules: MicroRules) -> int | None:
    """The seconds that someone left as they are would last with the worst dice. None if nothing will kill them."""
    seconds, now = 0, health
    for _ in range(_MOST_FORESEEN):
        if now.dead or now.is_object or not (now.dying or now.exposed or now.illness):
            return seconds if now.dead and not health.dead else None
        step = timers(now, rules)[0].seconds
        seconds, now = seconds + step, _step(now, step, rules, lambda count: (1,) * count, [])
    return seconds if now.points < health.points else None


def healing_odds(health: Health, seconds: int, rules: MicroRules) -> Distribution[int]:
    """The points after this long, for someone whom nothing is harming."""
    rested, _ = elapse(replace(health, care_tl=None), seconds, rules, _no_dice)
    period = _care_period(health, rules)
    dice = (health.tended + seconds) // period * rules.healing.care_dice if period else 0
    if dice >= rested.maximum - rested.points:
        return {rested.maximum: Fraction(1)}
    if dice > MOST_DICE_FOR_ODDS:
        raise IllegalError(f"Exact odds take at most {MOST_DICE_FOR_ODDS} dice of care, not {dice:,}.")
    return mapped(dice_odds(dice), lambda rolled: healed(rested, rolled).points)


def _no_dice(count: int) -> Faces:
    raise IllegalError("There are no exact odds for someone who is still being harmed.")


def _step(before: Health, seconds: int, rules: MicroRules, roll: Roll, workings: list[Working]) -> Health:
    """Pass time in which nothing falls due before the end. Healing comes first, so it can save the dying."""
    health = _heal(before, seconds, rules, roll, workings)
    if health.dying is not None:
        health = replace(health, dying=health.dying - seconds)
    if health.dying is not None and health.dying <= 0:
        health = replace(health, dying=None, dead_for=0)
        if health.care_tl is None or not revivable(health, health.care_tl, rules):
            workings.append(Working(label="Minutes left to live", total=0, outcome="dead"))
            return replace(health, care_tl=None)
        health = replace(health, dead_for=None)
    for cause, damage, blinds in _harms(before, seconds, rules):
        health, dying = hurt(health, damage, rules, roll)
        workings += [Working(label=f"Damage from {cause}", total=damage, outcome=health.condition), *dying]
        if blinds and health.condition == "critical" and not health.is_object:
            health = replace(health, blind=True)
    illness = health.illness
    if illness and illness.onset:
        illness = replace(illness, onset=illness.onset - seconds)
    elif illness:
        illness = replace(illness, course=illness.course - seconds) if illness.course > seconds else None
    return replace(health, illness=illness, exposed={name: so_far + seconds for name, so_far in health.exposed.items()})


def _heal(health: Health, seconds: int, rules: MicroRules, roll: Roll, workings: list[Working]) -> Health:
    gained = 0
    if period := _care_period(health, rules):
        health = replace(health, tended=health.tended + seconds)
        if health.tended >= period:
            faces = roll(rules.healing.care_dice)
            workings.append(Working(label=f"Care at TL {health.care_tl}", dice=faces, kept=faces, total=sum(faces)))
            health, gained = replace(health, tended=0), sum(faces)
    if _resting(health, rules):
        health = replace(health, rested=health.rested + seconds)
        if health.rested >= rules.healing.natural_period:
            workings.append(Working(label="Natural healing", total=rules.healing.natural_points))
            health, gained = replace(health, rested=0), gained + rules.healing.natural_points
    if health.mending is not None:
        if health.mending > seconds:
            return replace(health, mending=health.mending - seconds)
        gained = health.maximum - health.points
        workings.append(Working(label="Repaired", total=gained))
        health = replace(health, mending=None)
    return healed(health, gained) if gained else health


def _harms(health: Health, seconds: int, rules: MicroRules) -> Iterator[tuple[str, int, bool]]:
    for name, so_far in health.exposed.items():
        exposure = rules.exposures[name]
        if _until_harm(exposure, so_far) == seconds:
            yield title(name), exposure.damage, exposure.blinds
    illness = health.illness
    if illness and not illness.onset and (illness.course % DAY or DAY) == seconds:
        yield "disease", illness.damage, False
