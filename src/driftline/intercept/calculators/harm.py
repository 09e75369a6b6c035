"""Where a hit lands and what it does, and the damage of aerobraking and heat."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Struct

from driftline.core.answer import Answer, Chart, labelled
from driftline.core.errors import IllegalError, MalformedError
from driftline.core.forms import Field
from driftline.core.odds import chance_of, percent
from driftline.core.words import term
from driftline.core.working import Modifier, Working, mark, total_of
from driftline.intercept.calculators.questions import ShipAsker, calculator
from driftline.intercept.calculators.rolls import Diceless, in_order
from driftline.intercept.rules import hits
from driftline.intercept.rules.aerobrake import Aerobrake, aerobrake_dam, aerobrake_hazard, skimmed_in_pass
from driftline.intercept.rules.damage import Blow, Harm, blow_odds, passed_on, roll_blow, stacked
from driftline.intercept.rules.debris import crossing_hazard
from driftline.intercept.rules.hazards import Hazard, hazard_odds, roll_hazard
from driftline.intercept.rules.heat import heat_hazard, may_take_sunstance
from driftline.intercept.rules.ship import Damage, Wound
from driftline.intercept.rules.space import heat_of
from driftline.intercept.rules.terms import (
    LEVELS,
    LOCATIONS,
    RANK,
    Aspect,
    Degree,
    Hit,
    Hull,
    Level,
    Location,
    Radiators,
    Scale,
)

HitDegree = Annotated[Hit, Field("Hit", "Its degree, after any defence.", value="good")]

_EXPLODING = "one more die for each 6"
_SUN_ON: dict[str, Aspect] = {"sun": "front", "side": "side", "away": "rear"}
_UNHARMED: dict[Level, Fraction] = {"none": Fraction(1)}


def _outcome(odds: Mapping[Level, Fraction], harm: Harm | None, workings: Sequence[Working]) -> Answer:
    """What every kind of damage reports. Without a `harm`, nothing was rolled."""
    hurt = chance_of(odds, lambda level: RANK[level] >= RANK["light"])
    certain = odds.get("none") == 1
    level = harm.level if harm else "none" if certain else None
    chance = f"{percent(hurt)} for Light damage or worse"
    facts = {
        "location": harm.part if harm else None,
        "total": harm.working.total if harm else None,
        "level": level,
        "odds": in_order(odds, LEVELS),
    }
    headline = (
        "No damage" if level == "none" else f"{harm.level.title()} to the {harm.part.title()}" if harm else chance
    )
    notes = [f"It was {chance}."] if harm else []
    return Answer(headline, facts, notes, workings, [Chart("Damage", labelled(in_order(odds, LEVELS)))])


def _adding(answer: Answer, *notes: str, **facts: object) -> Answer:
    return answer._replace(facts={**answer.facts, **facts}, notes=[*filter(None, notes), *answer.notes])


def _unrolled(blow: Blow) -> Working:
    label = f"{blow.label}, before the die ({blow.die.replace('-', ' ')})"
    return Working(label=label, modifiers=blow.modifiers, total=total_of(blow.modifiers), sources=blow.sources)


def _suffer(hazard: Hazard | None, asker: ShipAsker) -> Answer:
    odds = hazard_odds(asker.rules, hazard)
    if hazard is None or asker.odds_only:
        return _outcome(odds, None, [_unrolled(hazard.blow)] if hazard else [])
    harm, located = roll_hazard(asker.rules, hazard, asker.roll())
    answer = _outcome(odds, harm, [located, harm.working] if located else [harm.working])
    return _passing_on(answer, passed_on(Damage(), harm))


def _passing_on(answer: Answer, level: Level) -> Answer:
    return _adding(answer, "" if level == "none" else f"It passes on to the Hull as {level.title()}.", pass_on=level)


class LocationQuestion(Struct, frozen=True, kw_only=True):
    hit: HitDegree = "fair"
    aspect: Annotated[Aspect, Field("From the", "Where the attack comes from.", aliases=("from",))] = "side"
    diceless: Diceless = False


def _location(question: LocationQuestion, asker: ShipAsker) -> Answer:
    rules, exposed = asker.rules, hits.exposure_of(asker.rules, question.aspect)
    choices = hits.location_odds(rules, exposed, question.hit)
    odds = {str(name): sum((p for parts, p in choices.items() if name in parts), Fraction(0)) for name in LOCATIONS}
    chart = Chart("Lands on" if question.hit == "fair" and len(choices) > 1 else "May be chosen", labelled(odds))
    if asker.odds_only:
        return Answer(f"A {term(question.hit)} hit from the {question.aspect}", {"odds": odds}, charts=[chart])
    parts, working = hits.roll_location(rules, exposed, question.hit, asker.roll())
    picker = "target" if hits.target_picks(rules, question.hit) else "attacker"
    named = ", ".join(part.title() for part in parts)
    headline = f"The {named}" if len(parts) == 1 else f"The {picker} picks: {named}"
    return Answer(headline, {"locations": parts, "odds": odds}, (), [working] if working else [], [chart])


class DamageQuestion(Struct, frozen=True, kw_only=True):
    dam: Annotated[int, Field("DAM", "The weapon's.", 0, 999, value="28")]
    dab: Annotated[int, Field("DAB", "The target's.", -99, 999, value="22")]
    hit: HitDegree = "fair"
    location: Annotated[Location, Field("Location")] = "hull"
    pen: Annotated[int | None, Field("PEN", "With ARM, to see if it gets through.", 0, 999)] = None
    arm: Annotated[int | None, Field("ARM", "The location's.", 0, 999)] = None
    already: Annotated[Level, Field("Already", "The location's damage before this hit.")] = "none"
    converted: Annotated[bool, Field("Both ships converted", "From GURPS Spaceships.", rare=True)] = False
    diceless: Diceless = False


def _damage(question: DamageQuestion, asker: ShipAsker) -> Answer:
    rules, hit, location = asker.rules, question.hit, question.location
    workings: list[Working] = []
    if question.pen is not None and question.arm is not None:
        workings.extend(hits.penetration(rules, question.pen, question.arm, hit))
        if not hits.penetrates(rules, question.pen, question.arm, hit):
            stopped = _outcome(_UNHARMED, None, workings)
            return _adding(stopped, "The armour stops it.", penetrates=False, continuing=False)
    elif question.pen != question.arm:
        raise MalformedError(f"Give both {asker.label('pen')} and {asker.label('arm')}, or neither.")
    terms = [Modifier("DAM", question.dam), Modifier("DAB", -question.dab)]
    if question.converted:
        terms.append(rules.modifier("both ships converted", rules.damage.between_converted, "damage.between_converted"))
    blow = hits.weapon_blow(rules, hit, tuple(terms))
    odds = blow_odds(rules, blow, location)
    if asker.odds_only:
        return _outcome(odds, None, [*workings, _unrolled(blow)])
    harm = roll_blow(rules, blow, location, location, asker.roll())
    becomes = stacked(question.already, harm.level)
    answer = _outcome(odds, harm, [*workings, harm.working])
    return _adding(
        _passing_on(answer, passed_on(Damage(parts={location: Wound(question.already)}), harm)),
        f"The {location.title()} is now at {becomes.title()}." if question.already != "none" else "",
        "The kept die is a 1, so continuing damage starts." if harm.continuing else "",
        penetrates=True,
        continuing=harm.continuing,
        becomes=becomes,
    )


class AerobrakeQuestion(Struct, frozen=True, kw_only=True):
    hull: Annotated[Hull, Field("Hull")] = "streamlined"
    speed: Annotated[int, Field("Speed", "After gravity and thrust, before the drag.", 0, 999, value="4")]
    drag: Annotated[int, Field("Drag", "As declared.", 1, 999, value="2")]
    pilot: Annotated[Degree, Field("Pilot result", "It has no effect at large scale.")] = "fair"
    scale: Annotated[Scale, Field("Scale")] = "normal"
    wings: Annotated[int, Field("Wings", "Points of wing used to brake further.", 0, 4)] = 0
    forced: Annotated[bool, Field("Forced round", "It was not facing along its vector.")] = False
    room: Annotated[float | None, Field("Room in the tanks", "In percent of hull volume.", 0, 100, rare=True)] = None
    speed_at_helm: Annotated[
        int | None, Field("Speed at the Helm step", "If it differed. It limits the drag.", 1, 999, rare=True)
    ] = None
    diceless: Diceless = False


def _aerobrake(question: AerobrakeQuestion, asker: ShipAsker) -> Answer:
    rules, scale, most = asker.rules, question.scale, question.speed_at_helm or question.speed
    if question.drag > most:
        raise IllegalError(f"{asker.label('drag')}: drag runs from 1 up to the ship's speed, which is {most}.")
    used = min(question.drag, question.speed)
    if question.wings > used:
        raise IllegalError(f"{asker.label('wings')}: wings move a ship no further than the drag used, which is {used}.")
    run = Aerobrake(question.speed, used + question.wings, question.forced and question.speed > 0)
    dam, skimmed = aerobrake_dam(rules, scale, question.hull, run), skimmed_in_pass(rules, scale, run)
    skimmed = skimmed if question.room is None else min(skimmed, question.room)
    hazard = aerobrake_hazard(rules, scale, question.hull, run, question.pilot)
    return _adding(
        _suffer(hazard, asker),
        f"Speed {run.speed} and brake {run.brake} give DAM {dam}{'' if hazard else ', which needs no roll'}.",
        f"At a gas giant, scoops gain {skimmed:g}% of hull volume. At rest there, they gain "
        f"{rules.skimming[scale].hovering:g}% a turn.",
        speed=run.speed,
        brake=run.brake,
        dam=dam,
        skimmed_percent=skimmed,
    )


class DebrisQuestion(Struct, frozen=True, kw_only=True):
    hull: Annotated[Hull, Field("Hull")] = "streamlined"
    speed: Annotated[int, Field("Speed", "Of the move that crosses the ring or belt.", 0, 999, value="5")]
    pilot: Annotated[Degree, Field("Pilot result", "It has no effect at large scale.")] = "fair"
    scale: Annotated[Scale, Field("Scale")] = "normal"
    diceless: Diceless = False


def _debris(question: DebrisQuestion, asker: ShipAsker) -> Answer:
    rules = asker.rules
    hazard = crossing_hazard(rules, question.scale, question.hull, question.speed, question.pilot)
    least = f"{rules.places.debris_speed}{mark(rules.origin('places.debris_speed'))}"
    rule = f"From speed {least}, it is an aerobrake at drag 0."
    return _adding(_suffer(hazard, asker), rule, "" if hazard else "At this speed, this hull needs no roll.")


class HeatQuestion(Struct, frozen=True, kw_only=True):
    heat: Annotated[int | None, Field("Heat", "Orbits inside the habitable one.", 0, value="2")] = None
    hours: Annotated[float, Field("Hours to a turn", "0.25, 1, or 12 and more on a system map.", 0.01, 9999)] = 12
    facing: Annotated[
        Literal["sun", "side", "away"] | None,
        Field("Facing", "Side on unless given, or to the sun in Sunstance.", hint="As usual"),
    ] = None
    radiators: Annotated[Literal["none", Radiators], Field("Radiators out", "With the power off.")] = "none"
    sunstance: Annotated[bool, Field("Sunstance", "Streamlined or airframe, facing the sun, popped in.")] = False
    hull: Annotated[Hull, Field("Hull", "It matters only to Sunstance.", rare=True)] = "streamlined"
    sun: Annotated[int | None, Field("Sun factor", "In place of the heat.", 0, rare=True)] = None
    diceless: Diceless = False


def _heat(question: HeatQuestion, asker: ShipAsker) -> Answer:
    if (question.heat is None) == (question.sun is None):
        raise MalformedError(f"Give either {asker.label('heat')} or {asker.label('sun')}.")
    heat = heat_of(asker.rules, question.sun or 0) if question.heat is None else question.heat
    aspect = _SUN_ON[question.facing or ("sun" if question.sunstance else "side")]
    if question.sunstance and not may_take_sunstance(question.hull, aspect):
        raise IllegalError(f"{asker.label('sunstance')}: it needs a streamlined or airframe hull, facing the sun.")
    radiators = None if question.radiators == "none" else question.radiators
    hazard = heat_hazard(asker.rules, heat, question.hours * 60, aspect, question.sunstance, radiators)
    return _adding(_suffer(hazard, asker), "" if hazard else "Heat 0 needs no roll.", heat=heat)


LOCATION = calculator(
    "location",
    "Where a hit lands.",
    LocationQuestion,
    _location,
    "2 dice from the front or rear, 1 from the side, and none for a Very Good hit",
)
DAMAGE = calculator(
    "damage",
    "What a hit does to one location.",
    DamageQuestion,
    _damage,
    f"2 dice, then {_EXPLODING}. A Very Good hit counts as a 6, and takes only the further dice",
)
AEROBRAKE = calculator(
    "aerobrake",
    "The damage of a pass through an atmosphere, and the fuel skimmed.",
    AerobrakeQuestion,
    _aerobrake,
    "2 dice for the location if the pilot did worse than Fair; then the damage dice (Good 3, Fair 2, Miss 1, Bad 2), "
    f"and {_EXPLODING}. At large scale it takes one die",
)
DEBRIS = calculator(
    "debris", "The damage of crossing a ring or a belt.", DebrisQuestion, _debris, "as for an aerobrake"
)
HEAT = calculator(
    "heat",
    "A turn's damage from a near sun.",
    HeatQuestion,
    _heat,
    f"the location's dice (1 side on, otherwise 2); then 2 damage dice, or 3 under an hour; then {_EXPLODING}",
)
