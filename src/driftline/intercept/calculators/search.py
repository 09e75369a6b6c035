"""A scan's signal, and what the Sense task makes of it."""

from typing import Annotated

from msgspec import Struct

from driftline.core.answer import Answer, Chart, labelled
from driftline.core.forms import Field
from driftline.core.odds import mapped, percent
from driftline.core.working import Modifier, Working, total_of
from driftline.intercept.calculators.questions import ShipAsker, calculator
from driftline.intercept.calculators.rolls import (
    TASK_DICE,
    CrewDamage,
    Diceless,
    DualRole,
    Pool,
    Skill,
    check_working,
    damaged,
    in_order,
    try_task,
)
from driftline.intercept.rules.design import Armour, Crew, Design, Drive, Sensors
from driftline.intercept.rules.grid import ZERO
from driftline.intercept.rules.sensors import INSTRUMENT, Scan, finding, scan_strength, sense_task
from driftline.intercept.rules.ship import Course, Duty, Ship, full_stores
from driftline.intercept.rules.space import Debris, Space
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import Area, Level, Sensor

_FINDINGS = ("track", "contact", "indication")
# Where a scan is centred, from a scanner at (0,0), to be in the sun's glare or clear of it.
_SUNWARD, _AWAY = (0, 15), (0, -15)


class SenseQuestion(Struct, frozen=True, kw_only=True):
    signature: Annotated[int, Field("Signature", "The target's, for this sensor.", value="8")]
    sensitivity: Annotated[int, Field("Sensitivity", "The instrument's, from the card.")] = 0
    sensor: Annotated[Sensor, Field("Sensor")] = "visual"
    area: Annotated[Area, Field("Area")] = "box"
    skill: Skill = 0
    pool: Pool = 0
    repeats: Annotated[int, Field("Repeats", "Unbroken earlier turns of this very scan.", 0)] = 0
    contacts: Annotated[int, Field("Contacts", "Unbroken earlier turns of Contact on the target.", 0)] = 0
    glare: Annotated[bool, Field("Sun glare", "The area touches the line north of a sunlit scanner.")] = False
    debris: Annotated[bool, Field("Debris", "The scanner or the target is in a ring or a belt.", rare=True)] = False
    sensor_damage: Annotated[Level, Field("Sensor damage", "Surface, or Core for neutrino and mass.", rare=True)] = (
        "none"
    )
    crew_damage: CrewDamage = "none"
    dual_role: DualRole = False
    diceless: Diceless = False


def _scanner(rules: Rules, question: SenseQuestion) -> Ship:
    """A ship that has nothing but what the sensor rules read."""
    design = Design(
        name="scanner",
        size=0,
        hull="normal",
        dab=0,
        drive=Drive(kind="none"),
        arm=Armour(**dict.fromkeys(Armour.__struct_fields__, 0)),
        sensors=Sensors(**{INSTRUMENT[question.sensor]: question.sensitivity}),
        origins={f"sensors.{INSTRUMENT[question.sensor]}": "published"},
    )
    return Ship(
        id="",
        side="",
        name=design.name,
        design=design,
        crew=Crew(skill=question.skill, dual_role=question.dual_role, origins={"skill": "published"}),
        course=Course(at=ZERO),
        damage=damaged(crew=question.crew_damage, core=question.sensor_damage, surface=question.sensor_damage),
        stores=full_stores(rules, design),
        duty=Duty(fought_last_turn=True),
    )


def _sense(question: SenseQuestion, asker: ShipAsker) -> Answer:
    check_working(asker, crew_damage=question.crew_damage, sensor_damage=question.sensor_damage)
    rules, ship = asker.rules, _scanner(asker.rules, question)
    scan = Scan(ship.name, question.sensor, question.area, _SUNWARD if question.glare else _AWAY)
    space = Space(debris=(Debris(name="", kind="belt", squares=(ZERO,)),) if question.debris else ())
    terms = (Modifier("signature", question.signature), *scan_strength(rules, space, ship, scan, question.repeats))
    signal = total_of(terms)
    summed = Working(label="Signal", modifiers=terms, total=signal)
    if signal < 0:
        facts = {"signal": signal, "finding": "nothing"}
        return Answer("Nothing", facts, ["A signal below 0 gives nothing, and takes no Sense task."], [summed])
    if question.sensor == "radar":
        note = "Radar needs no task. Every other side gets a Contact on the scanner."
        return Answer("Track", {"signal": signal, "finding": "track"}, [note], [summed])
    tried = try_task(asker, sense_task(rules, ship), question.pool)
    odds = in_order(mapped(tried.odds, lambda result: finding(rules, result, signal, question.contacts)), _FINDINGS)
    found = tried.result and finding(rules, tried.result, signal, question.contacts)
    return Answer(
        found.title() if found else f"{percent(odds['track'])} for a track",
        tried.facts | {"signal": signal, "finding": found, "findings": odds},
        [f"The signal that a track needs is a {rules.origin('sensors.track_from.fair')} value."],
        [summed, tried.working],
        [Chart("Finding", labelled(odds))],
    )


SENSE = calculator("sense", "A scan's signal, and what it finds.", SenseQuestion, _sense, TASK_DICE)
