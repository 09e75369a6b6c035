"""Micro hazards."""

from fractions import Fraction
from typing import Annotated

from msgspec.structs import replace

from driftline.core.answer import Answer
from driftline.core.calculator import Calculator
from driftline.core.errors import MalformedError
from driftline.core.forms import Field, form_of
from driftline.core.odds import percent
from driftline.core.words import capitalised, counted
from driftline.core.working import Working
from driftline.personal.calculators.combat import consequences, layers_asked
from driftline.personal.calculators.questions import (
    ARMOR,
    FULL_POINTS,
    TIME,
    PeopleAsker,
    PointsLeft,
    Timed,
    hazard_choices,
    health_asked,
    seconds_asked,
)
from driftline.personal.calendar import DAY, format_span
from driftline.personal.limits import MOST_DAMAGE_DICE, MOST_POINTS
from driftline.personal.micro import hazards
from driftline.personal.micro.arms import proof_against, title
from driftline.personal.micro.conditions import condition_of
from driftline.personal.micro.health import health_of
from driftline.personal.micro.rules import Disease

_PASSING = (*hazards.SUDDEN, "disease")
_HAZARD = Field(
    "Hazard",
    "One from the list of hazards, such as fall or vacuum.",
    offers=hazard_choices,
    switches=True,
    wide=True,
    positional="HAZARD",
)


def _of_disease(label: str, least: int, most: int) -> Field:
    return Field(label, "Of a disease.", least, most, hint="As listed", only=("disease",))


class HazardQuestion(Timed, frozen=True, kw_only=True):
    hazard: Annotated[str, _HAZARD]
    metres: Annotated[
        float | None,
        Field("Height in metres", "Of a fall.", 0, 100_000, value="9", only=("fall",), aliases=("meters",)),
    ] = None
    gravity: Annotated[float, Field("Gravity in G", "For a fall.", 0, 100, only=("fall",), aliases=("g",))] = 1
    km: Annotated[float | None, Field("Distance in km", "From a blast.", 0, 10**9, value="2", only=("blast",))] = None
    rads: Annotated[float | None, Field("Rads an hour", "Of fallout.", 0, 10**12, value="100", only=("fallout",))] = (
        None
    )
    time: Annotated[str, TIME._replace(unless=_PASSING)] = ""
    per_round: Annotated[
        int | None,
        Field(
            "Damage a round",
            "Of a fire that is not listed.",
            0,
            MOST_POINTS,
            hint="As listed",
            unless=(*_PASSING, "fallout"),
        ),
    ] = None
    chance: Annotated[int | None, _of_disease("Chance in 6", 0, 6)] = None
    per_day: Annotated[int | None, _of_disease("Damage a day", 0, MOST_POINTS)] = None
    onset_dice: Annotated[int | None, _of_disease("Dice of days to show", 0, MOST_DAMAGE_DICE)] = None
    course_dice: Annotated[int | None, _of_disease("Dice of days sick", 1, MOST_DAMAGE_DICE)] = None
    armor: Annotated[tuple[str, ...], ARMOR] = ()
    survival: Annotated[
        int | None, Field("Full points", "The victim's, to see what is left.", *FULL_POINTS, value="7")
    ] = None
    points: PointsLeft = None


def _refuse_strays(name: str, asked: HazardQuestion, asker: PeopleAsker) -> None:
    """Another hazard's measure would otherwise be ignored in silence."""
    form, unset = form_of(HazardQuestion), HazardQuestion(hazard=asked.hazard)
    for key in form:
        applies = form["time" if key in Timed.__struct_fields__ else key].applies(name)
        if not applies and getattr(asked, key) != getattr(unset, key):
            raise MalformedError(f"{asker.label(key)}: That has nothing to do with {title(name)}.")


def _needed(value: float | None, what: str) -> float:
    if value is None:
        raise MalformedError(f"Give {what}.")
    return value


def hazard(asked: HazardQuestion, asker: PeopleAsker) -> Answer:
    rules = asker.rules.micro
    with asker.field("hazard"):
        name = hazards.hazard_named(asked.hazard, rules)
    _refuse_strays(name, asked, asker)
    layer = proof_against(name, map(str, layers_asked(asked.armor, asker)), rules)
    if asked.survival is None and asked.points is not None:
        raise MalformedError(f"{asker.label('points')} needs {asker.label('survival')} too.")
    victim = None if asked.survival is None else health_asked(asked.survival, asked.points, asker)
    facts: dict[str, object] = {"hazard": name}
    workings: tuple[Working, ...] = ()
    damage: int | None
    if layer:
        damage, note = 0, f"The {title(layer)} is made for this ({rules.origin(f'armor.{layer}.proof')})."
    elif name == "disease" and asker.odds_only:
        return _disease_odds(_disease_asked(asked, asker))
    elif name == "disease":
        damage, note, workings = _disease(asked, asker, facts)
    elif name in hazards.SUDDEN:
        damage, note = _sudden(name, asked, asker)
    else:
        damage, note = _lasting(name, asked, asker, facts)
    destroyed = damage is None
    headline, notes = "Destroyed outright" if destroyed else f"{damage} damage", [note]
    if victim:
        damage = hazards.destroying(victim) if damage is None else damage
        points = victim.points - damage
        condition = condition_of(points, victim.maximum)
        blind = bool(damage) and name in rules.exposures and rules.exposures[name].blinds and condition == "critical"
        facts |= {"points": points, "condition": condition, "blind": blind}
        headline += f": {points} of {victim.maximum} left, {condition.title()}"
        notes += [*consequences(condition, asker), *(["Blind until every point is healed."] if blind else [])]
        destroyed = condition == "destroyed"
    return Answer(headline, facts | {"damage": damage, "destroyed": destroyed}, notes, workings)


def _sudden(name: str, asked: HazardQuestion, asker: PeopleAsker) -> tuple[int | None, str]:
    rules, table = asker.rules.micro, asker.rules.micro.hazards
    if name == "fall":
        with asker.field("metres"):
            damage = hazards.fall_damage(_needed(asked.metres, "the height of the fall"), asked.gravity, rules)
        rate = f"{table.fall_damage} for each {table.fall_step} m or part of it beyond the first {table.fall_safe} m"
        return damage, f"A fall of {asked.metres:g} m at {asked.gravity:g} G: {rate}, times the gravity, rounded down."
    if name == "blast":
        with asker.field("km"):
            blast = hazards.blast_damage(_needed(asked.km, "the distance from the blast"), rules)
        listed = ", ".join(f"{points} at {km} km" for km, points in table.blast)
        return blast, f"An atomic blast {asked.km:g} km away, by the nearest of: {listed}."
    return table.lightning, "A lightning strike."


def _lasting(name: str, asked: HazardQuestion, asker: PeopleAsker, facts: dict[str, object]) -> tuple[int, str]:
    rules = asker.rules.micro
    if name == "fallout":
        with asker.field("rads"):
            step = hazards.fallout_at(_needed(asked.rads, "the rads an hour"), rules)
        if step is None:
            return 0, "Too little radiation to do harm."
        name = step
    exposure = rules.exposures[name]
    if asked.per_round is not None:
        exposure = replace(exposure, damage=asked.per_round, period=rules.combat.round)
    if (seconds := seconds_asked(asked, asker)) is None:
        seconds = exposure.grace + exposure.period
    facts["seconds"] = seconds
    note = f"{capitalised(title(name))} for {format_span(seconds)}: {hazards.describe(exposure)}."
    return hazards.exposure_damage(exposure, seconds), note + (" No natural healing." if exposure.deprives else "")


def _disease_asked(asked: HazardQuestion, asker: PeopleAsker) -> Disease:
    rates = {
        "chance_in_six": asked.chance,
        "onset_dice": asked.onset_dice,
        "course_dice": asked.course_dice,
        "damage": asked.per_day,
    }
    return replace(asker.rules.micro.disease, **{key: rate for key, rate in rates.items() if rate is not None})


def _disease_odds(disease: Disease) -> Answer:
    caught = Fraction(disease.chance_in_six, 6)
    note = f"Symptoms in {disease.onset_dice}D days, then {disease.damage} a day for {disease.course_dice}D days."
    return Answer(f"{percent(caught)} to be infected", {"hazard": "disease", "chance": caught}, [note])


def _disease(
    asked: HazardQuestion, asker: PeopleAsker, facts: dict[str, object]
) -> tuple[int, str, tuple[Working, ...]]:
    disease = _disease_asked(asked, asker)
    health, workings = hazards.risk_disease(health_of(1), disease, asker.roll("disease"))
    facts["infected"] = health.illness is not None
    if health.illness is None:
        return 0, "Not infected.", workings
    onset, days = health.illness.onset // DAY, health.illness.course // DAY
    facts |= {"onset_days": onset, "days": days}
    note = f"Symptoms in {counted(onset, 'day')}, then {disease.damage} a day for {counted(days, 'day')}"
    return days * disease.damage, f"{note}, with no natural healing.", workings


HAZARD = Calculator(
    "hazard",
    "Damage from a hazard.",
    HazardQuestion,
    hazard,
    "dice only for disease: one to catch it (on a 1), one for its onset, and two for its days",
    odds=True,
)
