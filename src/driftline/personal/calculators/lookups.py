"""Micro's lists, and the calendar."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Struct

from driftline.core.answer import Answer, Table
from driftline.core.calculator import Calculator
from driftline.core.errors import IllegalError, pick
from driftline.core.forms import Field, choices_of
from driftline.core.working import mark
from driftline.personal import calendar
from driftline.personal.calculators.questions import (
    TL,
    PeopleAsker,
    named,
)
from driftline.personal.calendar import format_period, format_span
from driftline.personal.micro import hazards, repair, scales
from driftline.personal.micro.arms import title
from driftline.personal.micro.attack import reach
from driftline.personal.micro.rules import Band, MicroRules


def _weapons(rules: MicroRules) -> Table:
    rows = []
    for name, weapon in rules.weapons.items():
        notes = [f"{dice}D at {named(band)}" for band, dice in weapon.fall_off.items()]
        notes += ["laser"] * weapon.laser + [f"hits all within {weapon.burst} m"] * bool(weapon.burst)
        damage = f"{weapon.dice}D{mark(rules.origin(f'weapons.{name}.dice'))}"
        band = f"{named(weapon.band)}, {reach(name, rules):,g} m{mark(rules.origin(f'weapons.{name}.band'))}"
        rows.append([named(name), damage, band, "; ".join(notes)])
    return Table("Weapons", ["Weapon", "Damage", "Last band", "Notes"], rows)


def _armor(rules: MicroRules) -> Table:
    rows = []
    for name, armor in rules.armor.items():
        notes = [] if armor.against_lasers is None else [f"{armor.against_lasers}D against lasers"]
        notes += [] if armor.better is None else [f"{armor.better}D from TL {armor.better_from}"]
        proof = ", ".join(map(title, armor.proof)) + mark(rules.origin(f"armor.{name}.proof"))
        rows.append([named(name), f"{armor.dice}D{mark(rules.origin(f'armor.{name}.dice'))}", "; ".join(notes), proof])
    return Table("Armour", ["Armour", "Stops", "Notes", "Made for"], rows)


def _difficulties(rules: MicroRules) -> Table:
    rows = [[named(name), f"{target}+"] for name, target in rules.difficulties.items()]
    return Table("Difficulties", ["Difficulty", "2D + trait"], rows)


def _medicine(rules: MicroRules) -> Table:
    rows = []
    for name, tier in rules.medicine.items():
        care = f"{rules.healing.care_dice}D every {format_period(tier.care_period)}"
        care += f"; revives within {format_span(tier.revives_within)}" if tier.revives_within else ""
        quotes = [repair.quote("serious", tier.from_tl, 0, rules), repair.quote("critical", tier.from_tl, 0, rules)]
        rows.append([f"{named(name)}, from {tier.from_tl}", care, *(f"{one.time}, {one.percent}%" for one in quotes)])
    return Table("Healing and repair", ["Tech level", "Care", "Repair from Serious", "Repair from Critical"], rows)


def _hazards(rules: MicroRules) -> Table:
    table, disease = rules.hazards, rules.disease
    rows = [
        [named(name) + (f", from {row.from_rads:,} rads an hour" if row.from_rads else ""), hazards.describe(row)]
        for name, row in rules.exposures.items()
    ]
    sickness = f"after {disease.onset_dice}D days, {disease.damage} a day for {disease.course_dice}D days"
    rows += [
        ["Lightning", str(table.lightning)],
        ["Fall", f"{table.fall_damage} for each {table.fall_step} m beyond {table.fall_safe} m, times the gravity"],
        ["Atomic blast", ", ".join(f"{points} at {km} km" for km, points in table.blast)],
        ["Disease", f"{disease.chance_in_six} in 6 to catch; {sickness}"],
    ]
    return Table("Hazards", ["Hazard", "Damage"], rows)


def _tech_levels(rules: MicroRules) -> Table:
    rows = [[named(name), era.from_tl, era.summary] for name, era in rules.tech_levels.items()]
    return Table("Tech levels", ["Era", "From TL", "What there is"], rows)


def _limit(band: Band) -> str:
    return f"{band.up_to:,} {band.unit}"


def _ranges(rules: MicroRules) -> Table:
    rows = [[title(name).title(), _limit(band), band.note] for name, band in rules.ranges.items()]
    return Table("The range scale", ["Band", "Up to", "For example"], rows)


LISTS: dict[str, Callable[[MicroRules], Table]] = {
    "weapons": _weapons,
    "armor": _armor,
    "difficulties": _difficulties,
    "medicine": _medicine,
    "hazards": _hazards,
    "tech-levels": _tech_levels,
    "ranges": _ranges,
}


class ListQuestion(Struct, frozen=True):
    name: Annotated[str, Field("List", choices=choices_of(LISTS), positional="NAME")]


def listing(asked: ListQuestion, asker: PeopleAsker) -> Answer:
    table = LISTS[pick(asked.name.lower().replace("armour", "armor"), LISTS, "list")](asker.rules.micro)
    facts = {"title": table.title, "headings": table.headings, "rows": table.rows}
    return Answer(table.title, facts, tables=[table._replace(title="")])


class TechQuestion(Struct, frozen=True):
    tl: Annotated[int, Field("Tech level", "", *TL, ehex=True, value="12", positional="TL")]


def tech(asked: TechQuestion, asker: PeopleAsker) -> Answer:
    rules = asker.rules.micro
    era, tier = scales.era_at(asked.tl, rules), scales.medicine_at(asked.tl, rules)
    medicine, summary = _medicine(rules), rules.tech_levels[era].summary
    row = medicine.rows[list(rules.medicine).index(tier)]
    facts = {"tl": asked.tl, "era": era, "summary": summary, "medicine": tier}
    return Answer(
        f"TL {asked.tl}: {title(era)}", facts, [summary], tables=[Table("", medicine.headings[1:], [row[1:]])]
    )


class RangeQuestion(Struct, frozen=True):
    distance: Annotated[
        str, Field("Distance", "In m, km, au, ly or pc.", value="384,000 km", wide=True, positional="DISTANCE...")
    ]


def range_band(asked: RangeQuestion, asker: PeopleAsker) -> Answer:
    with asker.field("distance"):
        metres = scales.parse_distance(asked.distance)
        name = scales.band_at(metres, asker.rules.micro)
    band = asker.rules.micro.ranges[name]
    notes = [f"Up to {_limit(band)}. {band.note}".strip()]
    return Answer(title(name).title(), {"metres": metres, "band": name}, notes)


class DateQuestion(Struct, frozen=True, kw_only=True):
    date: Annotated[str, Field("Date", "Such as 001-1105, or 001-1105 14:30.", value="001-1105", positional="DATE...")]
    add: Annotated[str, Field("Add", "A time, with a minus to take it away.", value="1 week", hint="3 days, -2h")] = ""
    until: Annotated[str, Field("Count the time until", "Another date.", hint="180-1107 14:30", wide=True)] = ""


def date(asked: DateQuestion, asker: PeopleAsker) -> Answer:
    with asker.field("date"):
        start = calendar.parse_date(asked.date)
    with asker.field("add"):
        span = asked.add.strip()
        moment = start + (calendar.parse_span(span.lstrip("+-")) * (-1 if span[0] == "-" else 1) if span else 0)
        if moment < 0:
            raise IllegalError("That is before the calendar begins, on 001-0.")
    facts: dict[str, object] = {"date": calendar.format_date(moment), "moment": calendar.format_moment(moment)}
    notes = []
    if asked.until.strip():
        with asker.field("until"):
            end = calendar.parse_date(asked.until)
        facts["seconds_until"], way = end - moment, "earlier" if end < moment else "later"
        notes.append(f"{calendar.format_moment(end)} is {format_span(abs(end - moment))} {way}.")
    return Answer(calendar.format_moment(moment), facts | {"seconds": moment}, notes)


LIST = Calculator("list", "One of the lists.", ListQuestion, listing)
TECH = Calculator("tech", "What a tech level has, and how it heals and repairs.", TechQuestion, tech)
RANGE = Calculator("range", "The band of the range scale that a distance is in.", RangeQuestion, range_band)
DATE = Calculator("date", "Sums in the Imperial calendar, whose every year is 365 days.", DateQuestion, date)
