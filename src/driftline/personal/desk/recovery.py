"""Micro hazards, healing and repair."""

from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.answer import Answer, Table, capitalised
from driftline.core.errors import IllegalError, MalformedError
from driftline.core.working import Working
from driftline.personal.calendar import DAY, LONGEST, MINUTE, counted, format_period, format_span, parse_span
from driftline.personal.desk.answer import Desk
from driftline.personal.desk.combat import consequences, health_asked, layers_asked
from driftline.personal.desk.tasks import condition_named
from driftline.personal.limits import MOST_CREDITS, MOST_DAMAGE_DICE, MOST_POINTS, within
from driftline.personal.micro import hazards, timers
from driftline.personal.micro import repair as repairs
from driftline.personal.micro.arms import proof_against, title
from driftline.personal.micro.conditions import Condition, check_maximum, condition_of
from driftline.personal.micro.health import Health, health_of, under_care
from driftline.personal.micro.rules import Disease, MicroRules
from driftline.personal.micro.scales import check_tl, medicine_at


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


class HealQuestion(Struct, frozen=True, kw_only=True):
    """With no `tl` there is no care. `deprived` also covers sickness: either stops natural healing."""

    survival: int
    points: int
    time: str
    tl: int | None = None
    deprived: bool = False
    dead_minutes: float | None = None


def _patient(asked: HealQuestion, desk: Desk) -> Health:
    health = health_asked(asked.survival, asked.points, desk)
    if health.condition == "destroyed":
        raise IllegalError(f"{desk.label('points')}: Nothing heals the destroyed.")
    if asked.dead_minutes is not None:
        with desk.field("dead_minutes"):
            health = replace(health, dead_for=int(within(asked.dead_minutes, 0, 10**6, "Minutes") * MINUTE))
            if asked.tl is None:
                raise IllegalError("The dead do not heal by themselves.")
    with desk.field("tl"):
        return under_care(health, asked.tl, desk.rules.micro)


def _without_rest(rules: MicroRules) -> MicroRules:
    return replace(rules, healing=replace(rules.healing, natural_period=LONGEST + 1))


def heal(asked: HealQuestion, desk: Desk) -> Answer:
    rules, before, roll = desk.rules.micro, _patient(asked, desk), desk.roll("healing")
    with desk.field("time"):
        seconds = parse_span(asked.time)
    after, workings = timers.elapse(before, seconds, _without_rest(rules) if asked.deprived else rules, roll)
    natural = f"{rules.healing.natural_points} every {format_period(rules.healing.natural_period)} by nature"
    rates = ["no natural healing" if asked.deprived else natural]
    periods = 0
    if asked.tl is not None:
        period = rules.medicine[medicine_at(asked.tl, rules)].care_period
        periods = seconds // period
        rates.append(f"{rules.healing.care_dice}D every {format_period(period)} under care at TL {asked.tl}")
        # Someone at a table may well roll for every period, though the patient was whole before the last.
        spare = min(desk.typed, periods * rules.healing.care_dice) - sum(len(working.dice) for working in workings)
        if spare > 0:
            roll(spare)
    notes = [f"{format_span(seconds)}: {', and '.join(rates)}. Only whole periods count."]
    notes += [f"Next, in {format_span(timer.seconds)}: {timer.what}." for timer in timers.timers(after, rules)[:1]]
    rested = 0 if asked.deprived else after.rested
    facts: dict[str, object] = {
        "points": after.points,
        "condition": after.condition,
        "healed": after.points - before.points,
    }
    facts |= {"seconds": seconds, "periods": periods, "carried_seconds": {"care": after.tended, "rest": rested}}
    revived = asked.dead_minutes is not None
    headline = f"{'Revived, and healed' if revived else 'Healed'} {after.points - before.points}"
    headline += f": {after.points} of {after.maximum}, {after.condition.title()}"
    return Answer(headline, facts | {"revived": revived}, notes[: 1 if asked.deprived else 2], workings)


class RepairQuestion(Struct, frozen=True, kw_only=True):
    """Give the `condition`, or the `structure` and `points` that it follows from. `method` is a lower tech level."""

    tl: int
    price: int = 0
    condition: str = ""
    structure: int | None = None
    points: int | None = None
    method: int | None = None


def _damage_to(asked: RepairQuestion, desk: Desk) -> Condition:
    if asked.structure is not None and asked.points is not None:
        if asked.condition:
            raise MalformedError(f"Give {desk.label('condition')} or {desk.label('points')}, not both.")
        with desk.field("structure"):
            check_maximum(asked.structure)
        with desk.field("points"):
            return repairs.check_reparable(health_of(asked.structure, asked.points).condition)
    with desk.field("condition"):
        if not asked.condition:
            raise MalformedError(f"Give it, or else {desk.label('structure')} and {desk.label('points')}.")
        return repairs.check_reparable(condition_named(asked.condition))


def repair(asked: RepairQuestion, desk: Desk) -> Answer:
    rules, condition = desk.rules.micro, _damage_to(asked, desk)
    with desk.field("tl"):
        check_tl(asked.tl)
    with desk.field("method"):
        level = asked.tl if asked.method is None else within(asked.method, 0, asked.tl, "The method's tech level")
    with desk.field("price"):
        within(asked.price, 0, MOST_CREDITS, "A price")
    chosen, offers = (
        repairs.quote(condition, level, asked.price, rules),
        repairs.quotes(condition, asked.tl, asked.price, rules),
    )
    seconds, working = repairs.time_taken(chosen, rules, desk.roll("repair"))
    facts = {"condition": condition, "method": chosen.method, "seconds": seconds, "time": format_span(seconds)}
    rows = [
        [capitalised(title(offer.method)), offer.time, f"{offer.percent}%", f"Cr{offer.cost:,}"] for offer in offers
    ]
    cost = f"Cr{chosen.cost:,}" if asked.price else f"{chosen.percent}% of its price"
    return Answer(
        f"Repaired in {format_span(seconds)}, for {cost}",
        facts | {"percent": chosen.percent, "cost": chosen.cost, "points": asked.structure, "methods": offers},
        workings=[working],
        tables=[Table("The owner may choose", ["Method", "Time", "Of the price", "Cost"], rows)] if rows[1:] else [],
    )
