"""Micro healing and repair."""

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.answer import Answer, Chart, Table, labelled, spread
from driftline.core.errors import IllegalError, MalformedError
from driftline.core.odds import mapped
from driftline.core.words import capitalised
from driftline.personal.calendar import LONGEST, MINUTE, format_period, format_span, parse_span
from driftline.personal.desk.answer import Desk
from driftline.personal.desk.combat import health_asked
from driftline.personal.desk.tasks import condition_named
from driftline.personal.limits import MOST_CREDITS, within
from driftline.personal.micro import repair as repairs
from driftline.personal.micro import timers
from driftline.personal.micro.arms import title
from driftline.personal.micro.conditions import Condition, check_maximum, condition_of
from driftline.personal.micro.health import Health, health_of, under_care
from driftline.personal.micro.rules import MicroRules
from driftline.personal.micro.scales import check_tl, medicine_at


class HealQuestion(Struct, frozen=True, kw_only=True):
    """With no `tl` there is no care. `deprived` also covers sickness: either stops natural healing."""

    survival: int
    points: int
    time: str
    tl: int | None = None
    deprived: bool = False
    dead_minutes: float | None = None
    odds: bool = False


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


def heal(asked: HealQuestion, desk: Desk) -> Answer:
    before, roll = _patient(asked, desk), desk.roll("healing")
    rules = _without_rest(desk.rules.micro) if asked.deprived else desk.rules.micro
    with desk.field("time"):
        seconds = parse_span(asked.time)
        note, periods = _rates(asked, seconds, rules)
        if asked.odds:
            return _healing_odds(before, seconds, rules, note)
    after, workings = timers.elapse(before, seconds, rules, roll)
    # Someone at a table may well roll for every period, though the patient was whole before the last.
    spare = min(desk.typed, periods * rules.healing.care_dice) - sum(len(working.dice) for working in workings)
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
    """Give the `condition`, or the `structure` and `points` that it follows from. `method` is a lower tech level."""

    tl: int
    price: int = 0
    condition: str = ""
    structure: int | None = None
    points: int | None = None
    method: int | None = None
    odds: bool = False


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
    chosen = repairs.quote(condition, level, asked.price, rules)
    offers = repairs.quotes(condition, asked.tl, asked.price, rules)
    facts = {"condition": condition, "method": chosen.method, "percent": chosen.percent, "cost": chosen.cost}
    rows = [[capitalised(title(one.method)), one.time, f"{one.percent}%", f"Cr{one.cost:,}"] for one in offers]
    headings = ["Method", "Time", "Of the price", *(["Cost"] if asked.price else [])]
    tables = [Table("The owner may choose", headings, [row[: len(headings)] for row in rows])] if rows[1:] else []
    cost = f"Cr{chosen.cost:,}" if asked.price else f"{chosen.percent}% of its price"
    if asked.odds:
        return Answer(f"It takes {chosen.time}, for {cost}", {**facts, "methods": offers}, tables=tables)
    seconds, working = repairs.time_taken(chosen, rules, desk.roll("repair"))
    done = {**facts, "methods": offers, "seconds": seconds, "time": format_span(seconds), "points": asked.structure}
    return Answer(f"Repaired in {format_span(seconds)}, for {cost}", done, workings=[working], tables=tables)
