"""Micro hazards."""

from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.answer import Answer
from driftline.core.errors import MalformedError
from driftline.core.words import capitalised, counted
from driftline.core.working import Working
from driftline.personal.calendar import DAY, format_span, parse_span
from driftline.personal.desk.answer import Desk
from driftline.personal.desk.combat import consequences, health_asked, layers_asked
from driftline.personal.limits import MOST_DAMAGE_DICE, MOST_POINTS, within
from driftline.personal.micro import hazards
from driftline.personal.micro.arms import proof_against, title
from driftline.personal.micro.conditions import condition_of
from driftline.personal.micro.health import health_of
from driftline.personal.micro.rules import Disease


class HazardQuestion(Struct, frozen=True, kw_only=True):
    """`per_round` sets a fire's damage. The last four adjust a disease."""

    hazard: str
    metres: float | None = None
    gravity: float = 1
    km: float | None = None
    rads: float | None = None
    time: str = ""
    per_round: int | None = None
    survival: int | None = None
    points: int | None = None
    armor: tuple[str, ...] = ()
    chance: int | None = None
    onset_dice: int | None = None
    course_dice: int | None = None
    per_day: int | None = None


_MEASURES = {
    "fall": ("metres", "gravity"),
    "blast": ("km",),
    "lightning": (),
    "disease": ("chance", "onset_dice", "course_dice", "per_day"),
    "fallout": ("rads", "time"),
}
_LASTING = ("time", "per_round")


def _refuse_strays(name: str, asked: HazardQuestion, desk: Desk) -> None:
    """Another hazard's measure would otherwise be ignored in silence."""
    unset = HazardQuestion(hazard=name)
    for field in chain(_LASTING, *_MEASURES.values()):
        if field not in _MEASURES.get(name, _LASTING) and getattr(asked, field) != getattr(unset, field):
            raise MalformedError(f"{desk.label(field)}: That has nothing to do with {title(name)}.")


def _needed(value: float | None, what: str) -> float:
    if value is None:
        raise MalformedError(f"Give {what}.")
    return value


def hazard(asked: HazardQuestion, desk: Desk) -> Answer:
    rules = desk.rules.micro
    with desk.field("hazard"):
        name = hazards.hazard_named(asked.hazard, rules)
    _refuse_strays(name, asked, desk)
    layer = proof_against(name, map(str, layers_asked(asked.armor, desk)), rules)
    if asked.survival is None and asked.points is not None:
        raise MalformedError(f"{desk.label('points')} needs {desk.label('survival')} too.")
    victim = None if asked.survival is None else health_asked(asked.survival, asked.points, desk)
    facts: dict[str, object] = {"hazard": name}
    workings: tuple[Working, ...] = ()
    damage: int | None
    if layer:
        damage, note = 0, f"The {title(layer)} is made for this ({rules.origin(f'armor.{layer}.proof')})."
    elif name == "disease":
        damage, note, workings = _disease(asked, desk, facts)
    elif name in hazards.SUDDEN:
        damage, note = _sudden(name, asked, desk)
    else:
        damage, note = _lasting(name, asked, desk, facts)
    destroyed = damage is None
    headline, notes = "Destroyed outright" if destroyed else f"{damage} damage", [note]
    if victim:
        damage = hazards.destroying(victim) if damage is None else damage
        points = victim.points - damage
        condition = condition_of(points, victim.maximum)
        blind = bool(damage) and name in rules.exposures and rules.exposures[name].blinds and condition == "critical"
        facts |= {"points": points, "condition": condition, "blind": blind}
        headline += f": {points} of {victim.maximum} left, {condition.title()}"
        notes += [*consequences(condition, desk), *(["Blind until every point is healed."] if blind else [])]
        destroyed = condition == "destroyed"
    return Answer(headline, facts | {"damage": damage, "destroyed": destroyed}, notes, workings)


def _sudden(name: str, asked: HazardQuestion, desk: Desk) -> tuple[int | None, str]:
    rules, table = desk.rules.micro, desk.rules.micro.hazards
    if name == "fall":
        with desk.field("gravity"):
            hazards.fall_damage(0, asked.gravity, rules)
        with desk.field("metres"):
            damage = hazards.fall_damage(_needed(asked.metres, "the height of the fall"), asked.gravity, rules)
        rate = f"{table.fall_damage} for each {table.fall_step} m or part of it beyond the first {table.fall_safe} m"
        return damage, f"A fall of {asked.metres:g} m at {asked.gravity:g} G: {rate}, times the gravity, rounded down."
    if name == "blast":
        with desk.field("km"):
            blast = hazards.blast_damage(_needed(asked.km, "the distance from the blast"), rules)
        listed = ", ".join(f"{points} at {km} km" for km, points in table.blast)
        return blast, f"An atomic blast {asked.km:g} km away, by the nearest of: {listed}."
    return table.lightning, "A lightning strike."


def _lasting(name: str, asked: HazardQuestion, desk: Desk, facts: dict[str, object]) -> tuple[int, str]:
    rules = desk.rules.micro
    if name == "fallout":
        with desk.field("rads"):
            step = hazards.fallout_at(_needed(asked.rads, "the rads an hour"), rules)
        if step is None:
            return 0, "Too little radiation to do harm."
        name = step
    exposure = rules.exposures[name]
    if asked.per_round is not None:
        with desk.field("per_round"):
            rate = within(asked.per_round, 0, MOST_POINTS, "Damage")
        exposure = replace(exposure, damage=rate, period=rules.combat.round)
    with desk.field("time"):
        seconds = parse_span(asked.time) if asked.time.strip() else exposure.grace + exposure.period
    facts["seconds"] = seconds
    note = f"{capitalised(title(name))} for {format_span(seconds)}: {hazards.describe(exposure)}."
    return hazards.exposure_damage(exposure, seconds), note + (" No natural healing." if exposure.deprives else "")


def _disease(asked: HazardQuestion, desk: Desk, facts: dict[str, object]) -> tuple[int, str, tuple[Working, ...]]:
    usual = desk.rules.micro.disease

    def rate(field: str, otherwise: int, lowest: int, highest: int) -> int:
        with desk.field(field):
            given: int | None = getattr(asked, field)
            return otherwise if given is None else within(given, lowest, highest, "It")

    disease = Disease(
        rate("chance", usual.chance_in_six, 0, 6),
        rate("onset_dice", usual.onset_dice, 0, MOST_DAMAGE_DICE),
        rate("course_dice", usual.course_dice, 1, MOST_DAMAGE_DICE),
        rate("per_day", usual.damage, 0, MOST_POINTS),
    )
    health, workings = hazards.risk_disease(health_of(1), disease, desk.roll("disease"))
    facts["infected"] = health.illness is not None
    if health.illness is None:
        return 0, "Not infected.", workings
    onset, days = health.illness.onset // DAY, health.illness.course // DAY
    facts |= {"onset_days": onset, "days": days}
    note = f"Symptoms in {counted(onset, 'day')}, then {disease.damage} a day for {counted(days, 'day')}"
    return days * disease.damage, f"{note}, with no natural healing.", workings
