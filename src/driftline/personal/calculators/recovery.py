"""Micro healing and repair."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.answer import Answer, Chart, Table, labelled, spread
from driftline.core.calculator import Calculator
from driftline.core.errors import IllegalError, MalformedError
from driftline.core.forms import Field, choices_of
from driftline.core.odds import mapped
from driftline.core.words import capitalised, in_credits
from driftline.personal.calculators.questions import (
    FULL_POINTS,
    POINTS_LEFT,
    PRICE,
    TIME,
    TL,
    PeopleAsker,
    Timed,
    condition_named,
    health_asked,
    seconds_asked,
)
from driftline.personal.calendar import LONGEST, MINUTE, format_period, format_span
from driftline.personal.limits import within
from driftline.personal.micro import repair as repairs
from driftline.personal.micro import timers
from driftline.personal.micro.arms import title
from driftline.personal.micro.conditions import CONDITIONS, Condition, condition_of
from driftline.personal.micro.health import Health, health_of, under_care
from driftline.personal.micro.rules import MicroRules
from driftline.personal.micro.scales import medicine_at


class HealQuestion(Timed, frozen=True, kw_only=True):
    survival: Annotated[int, Field("Full points", "", *FULL_POINTS, value="7")]
    points: Annotated[int, Field("Points left", "", *POINTS_LEFT, value="-3")]
    tl: Annotated[
        int | None,
        Field("Carer's tech level", "Without it there is no care.", *TL, ehex=True, value="11", hint="No care"),
    ] = None
    time: Annotated[str, TIME._replace(value="2 hours")] = ""
    dead_minutes: Annotated[float | None, Field("Minutes dead", "", 0, 10**6, hint="Alive")] = None
    deprived: Annotated[bool, Field("Sick or deprived", "No natural healing.", aliases=("sick",))] = False


def _patient(asked: HealQuestion, asker: PeopleAsker) -> Health:
    health = health_asked(asked.survival, asked.points, asker)
    if health.condition == "destroyed":
        raise IllegalError(f"{asker.label('points')}: Nothing heals the destroyed.")
    if asked.dead_minutes is not None:
        with asker.field("dead_minutes"):
            health = replace(health, dead_for=int(asked.dead_minutes * MINUTE))
            if asked.tl is None:
                raise IllegalError("The dead do not heal by themselves.")
    with asker.field("tl"):
        return under_care(health, asked.tl, asker.rules.micro)


def _without_rest(rules: MicroRules) -> MicroRules:
    return replace(rules, healing=replace(rules.healing, natural_period=LONGEST + 1))


def _rates(asked: HealQuestion, seconds: int, rules: MicroRules) -> tuple[str, int]:
    """How they heal, and the whole periods of care in that time."""
    natural = f"{rules.healing.natural_points} every {format_period(rules.healing.natural_period)} by nature"
    rates, periods = ["no natural healing" if asked.deprived else natural], 0
    if asked.tl is not None:
        period = rules.medicine[medicine_at(asked.tl, rules)].care_period
        periods = seconds // period
        rates.append(f"{rules.healing.care_dice}D every {format_period(period)} under care at TL {asked.tl}")
    return f"{capitalised(format_span(seconds))}: {', and '.join(rates)}. Only whole periods count.", periods


def _healing_odds(before: Health, seconds: int, rules: MicroRules, note: str) -> Answer:
    points = dict(sorted(timers.healing_odds(before, seconds, rules).items()))
    conditions = mapped(points, lambda left: str(condition_of(left, before.maximum)))
    facts = {"seconds": seconds, "odds": {"condition": conditions, "points": points}}
    if len(points) == 1:
        return Answer(f"{min(points)} of {before.maximum}, for certain", facts, [note])
    charts = [Chart("Condition afterwards", labelled(conditions)), spread("Points afterwards", points)]
    return Answer(f"From {min(points)} to {max(points)} of {before.maximum}", facts, [note], charts=charts)


def heal(asked: HealQuestion, asker: PeopleAsker) -> Answer:
    before, roll = _patient(asked, asker), asker.roll("healing")
    rules = _without_rest(asker.rules.micro) if asked.deprived else asker.rules.micro
    seconds = seconds_asked(asked, asker)
    with asker.field("time"):
        if seconds is None:
            raise MalformedError("Say how long.")
        note, periods = _rates(asked, seconds, rules)
        if asker.odds_only:
            return _healing_odds(before, seconds, rules, note)
    after, workings = timers.elapse(before, seconds, rules, roll)
    # Someone at a table may well roll for every period, though the patient was whole before the last.
    spare = min(asker.typed, periods * rules.healing.care_dice) - sum(len(working.dice) for working in workings)
    if spare > 0:
        roll(spare)
    coming = [] if asked.deprived else timers.timers(after, rules)[:1]
    notes = [note, *(f"Next, in {format_span(timer.seconds)}: {timer.what}." for timer in coming)]
    gained, revived = after.points - before.points, asked.dead_minutes is not None
    facts = {
        "points": after.points,
        "condition": after.condition,
        "healed": gained,
        "revived": revived,
        "seconds": seconds,
        "periods": periods,
        "carried_seconds": {"care": after.tended, "rest": 0 if asked.deprived else after.rested},
    }
    headline = f"{'Revived, and healed' if revived else 'Healed'} {gained}"
    return Answer(f"{headline}: {after.points} of {after.maximum}, {after.condition.title()}", facts, notes, workings)


class RepairQuestion(Struct, frozen=True, kw_only=True):
    condition: Annotated[str, Field("Its condition", choices=choices_of(CONDITIONS[:3]), value="serious")] = ""
    structure: Annotated[
        int | None, Field("Full Structure Points", "With --points, in place of --condition.", *FULL_POINTS, hidden=True)
    ] = None
    points: Annotated[int | None, Field("Points left", "", *POINTS_LEFT, hidden=True)] = None
    price: Annotated[int, Field("Price when new", "In credits.", *PRICE, value="1000")] = 0
    tl: Annotated[int, Field("Tech level", "The workshop's.", *TL, ehex=True, value="11")]
    method: Annotated[int | None, Field("Or a lower TL", "To use that level's method.", *TL, ehex=True)] = None


def _damage_to(asked: RepairQuestion, asker: PeopleAsker) -> Condition:
    if asked.structure is not None and asked.points is not None:
        if asked.condition:
            raise MalformedError(f"Give {asker.label('condition')} or {asker.label('points')}, not both.")
        with asker.field("points"):
            return repairs.check_reparable(health_of(asked.structure, asked.points).condition)
    with asker.field("condition"):
        if not asked.condition:
            raise MalformedError(f"Give it, or else {asker.label('structure')} and {asker.label('points')}.")
        return repairs.check_reparable(condition_named(asked.condition))


def repair(asked: RepairQuestion, asker: PeopleAsker) -> Answer:
    rules, condition = asker.rules.micro, _damage_to(asked, asker)
    with asker.field("method"):
        level = asked.tl if asked.method is None else within(asked.method, 0, asked.tl, "The method's tech level")
    chosen = repairs.quote(condition, level, asked.price, rules)
    offers = repairs.quotes(condition, asked.tl, asked.price, rules)
    facts = {"condition": condition, "method": chosen.method, "percent": chosen.percent, "cost": chosen.cost}
    rows = [[capitalised(title(one.method)), one.time, f"{one.percent}%", in_credits(one.cost)] for one in offers]
    headings = ["Method", "Time", "Of the price", *(["Cost"] if asked.price else [])]
    tables = [Table("The owner may choose", headings, [row[: len(headings)] for row in rows])] if rows[1:] else []
    cost = in_credits(chosen.cost) if asked.price else f"{chosen.percent}% of its price"
    if asker.odds_only:
        return Answer(f"It takes {chosen.time}, for {cost}", {**facts, "methods": offers}, tables=tables)
    seconds, working = repairs.time_taken(chosen, rules, asker.roll("repair"))
    done = {**facts, "methods": offers, "seconds": seconds, "time": format_span(seconds), "points": asked.structure}
    return Answer(f"Repaired in {format_span(seconds)}, for {cost}", done, workings=[working], tables=tables)


HEAL = Calculator(
    "heal",
    "Healing over time.",
    HealQuestion,
    heal,
    "one for each whole period of care, until they are whole",
    odds=True,
)
REPAIR = Calculator(
    "repair",
    "The time and cost of a repair.",
    RepairQuestion,
    repair,
    "one for the time, or none for Fair damage",
    odds=True,
)
