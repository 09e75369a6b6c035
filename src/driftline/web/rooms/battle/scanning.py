"""Placing scans: each centre that the chosen instrument may take, its strength there, and what it could find."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from driftline.core.odds import percent
from driftline.core.words import signed
from driftline.core.working import Modifier, total_of
from driftline.draw.chart import plans
from driftline.draw.chart.geometry import around, box_text, corners, overlap, rect, squares_of, whole
from driftline.intercept.messages.orders import Scans
from driftline.intercept.messages.prompts import ScanPrompt
from driftline.intercept.messages.view import View
from driftline.intercept.planning.outlook import Coverage, Detection, coverage, scan_odds, suspects
from driftline.intercept.planning.scans import check_scans, strength_of
from driftline.intercept.rules.design import Design
from driftline.intercept.rules.grid import BOX, Square, box_centre
from driftline.intercept.rules.sensors import INSTRUMENT, Scan, bounds, may_centre, why_no_scan
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.signatures import Glow, signature
from driftline.intercept.rules.tasks import pool_left
from driftline.intercept.rules.terms import AREAS, SENSORS, Area, Sensor
from driftline.web.battle.words import SENSOR_NAMES, Remark
from driftline.web.rooms.battle.draft import DraftOrder, Panel, problem_with

_OF_SQUARES: tuple[Area, ...] = ("square", "3x3-squares")
# A Contact this many turns old still says where to look.
_FRESH = 2
# Until a scan has a place, its odds are for a target in sight.
_IN_SIGHT = Coverage(seen=1, too_far=0, hidden=0)


class Prospect(NamedTuple):
    """What a scan makes of a target that is doing one of the things in `when`."""

    when: str
    signal: int | None
    odds: Detection


class ScanForecast(NamedTuple):
    strength: tuple[Modifier, ...]
    sight: Remark
    prospects: list[Prospect]


def slot_of(ship: str, sensor: Sensor) -> str:
    """Each instrument has its own keys in the draft."""
    return f"{ship}.{INSTRUMENT[sensor]}"


def scan_panel(view: View, prompt: ScanPrompt, draft: DraftOrder) -> Panel:
    first = {slot_of(scan.ship, scan.sensor): scan for scan in (draft.proposal(Scans) or prompt.default).scans}
    usable = {key: [s for s in SENSORS if not why_no_scan(ship, s)] for key, ship in view.ships.items()}
    scanners = [key for key, sensors in usable.items() if sensors]
    tools: dict[str, Scan] = {}
    placed: dict[str, Scan] = {}
    for key in scanners:
        for sensor in usable[key]:
            if (slot := slot_of(key, sensor)) not in tools:
                kin = [each for each in usable[key] if slot_of(key, each) == slot]
                tools[slot], is_placed = _tool(view, view.ships[key], kin, first.get(slot), draft)
                if is_placed:
                    placed[slot] = tools[slot]
    opening = next((slot for slot in first if slot in tools), next(iter(tools)))
    active = draft.word("slot", tools, opening)
    tool, order = tools[active], Scans(scans=tuple(placed.values()))
    ship = view.ships[tool.ship]
    designs = suspects(view)
    quarry = (designs or [ship.design])[draft.number("quarry", len(designs) - 1, 0)]

    centres = {at: replace(tool, at=at) for at in _centres(view, ship, tool.area)}
    strengths = {at: strength_of(view, scan) for at, scan in centres.items()}
    notes = {(min(strengths.values(), key=len), _IN_SIGHT): 0}
    spots = []
    for at, scan in centres.items():
        area = bounds(tool.area, at)
        chosen = active in placed and area == bounds(tool.area, tool.at)
        spots.append(
            plans.spot(
                at,
                "open",
                None if tool.area in _OF_SQUARES else around([at], BOX // 2),
                note=notes.setdefault((strengths[at], coverage(view, scan)), len(notes)),
                area=box_text(area),
                sets=f"{active}.at",
                first="" if chosen else None,
                chosen="" if chosen else None,
            )
        )
    facts = {
        "ship": ship,
        "slot": active,
        "tool": tool,
        "order": order,
        "placed": {
            slot: (scan, total_of(strength_of(view, scan)), not coverage(view, scan).seen)
            for slot, scan in placed.items()
        },
        "problem": problem_with(check_scans, view, order),
        "scanners": {key: slot_of(key, usable[key][0]) for key in scanners},
        "sensors": {sensor: slot_of(ship.id, sensor) for sensor in usable[ship.id]},
        "areas": {area: _area_modifier(view, replace(tool, area=area)) for area in AREAS},
        "pool_left": pool_left(ship),
        "designs": designs,
        "quarry": quarry,
        "readings": [
            ScanForecast(strength, _sight(view, covered), _prospects(view, tool, quarry, total_of(strength), covered))
            for strength, covered in notes
        ],
    }
    areas = [
        plans.scan_area(bounds(scan.area, scan.at), f"{SENSOR_NAMES[scan.sensor]} {signed(total)}", scan.sensor)
        for scan, total in ((scan, total_of(strength_of(view, scan))) for scan in placed.values())
    ]
    focus, leads = _focus(view, ship, order), _leads(view)
    if tool.area in _OF_SQUARES:
        areas.insert(0, rect(around(centres), class_="our-zone"))
        focus, needed = list(centres), [at for at in leads if at in centres] or [ship.course.at]
    elif leads or view.briefing.lessons:
        needed = corners(around([ship.course.at, *leads], 3))
    else:
        # A search needs every box that the ship can see into.
        needed = [ship.course.at, *(at for at in centres if coverage(view, replace(tool, area="box", at=at)).seen)]
    needed += [tool.at] if active in placed else []
    return Panel(facts, [plans.blind_squares(view, ship), *areas, *spots], focus=focus, needed=needed)


def _sight(view: View, covered: Coverage) -> Remark:
    if covered.share == 1 and covered.dimmed:
        signal = signed(view.rules.places.debris_signal)
        return Remark(
            "warn",
            f"{percent(Fraction(covered.dimmed, covered.seen))} of this area is debris, where signals are {signal}.",
        )
    if covered.share == 1:
        return Remark("plain", "Odds for a ship in the area, and in sight.")
    far = f"beyond range {view.rules.sensors.range}"
    why = " or ".join(cause for cause, squares in ((far, covered.too_far), ("hidden", covered.hidden)) if squares)
    if not covered.seen:
        return Remark("danger", f"All of this area is {why}.")
    return Remark("warn", f"{percent(1 - covered.share)} of this area is {why}.")


def _tool(view: View, ship: Ship, sensors: list[Sensor], first: Scan | None, draft: DraftOrder) -> tuple[Scan, bool]:
    """One instrument's settings, and whether it has been given a place on the chart."""
    slot = slot_of(ship.id, sensors[0])
    sensor = draft.word(f"{slot}.sensor", sensors, first.sensor if first and first.sensor in sensors else sensors[0])
    wide: Area = "box" if sensor == "radar" or _leads(view) else "3x3-boxes"
    area = draft.word(f"{slot}.area", AREAS, first.area if first else wide)
    spare = 0 if sensor == "radar" else pool_left(ship)
    pool = draft.number(f"{slot}.pool", spare, first.pool if first else int(INSTRUMENT[sensor] == "optical"))
    at = draft.square(f"{slot}.at", first.at if first else None)
    if at is None or not may_centre(view.space, ship.course.at, area, at):
        return Scan(ship.id, sensor, area, ship.course.at, pool), False
    return Scan(ship.id, sensor, area, at, pool), True


def _centres(view: View, ship: Ship, area: Area) -> list[Square]:
    sheet = whole(view.space.sheet)
    if area not in _OF_SQUARES:
        return [at for at in squares_of(sheet) if at == box_centre(at)]
    near = squares_of(overlap(sheet, around([ship.course.at], 2 * BOX)))
    return [at for at in near if may_centre(view.space, ship.course.at, area, at)]


def _area_modifier(view: View, scan: Scan) -> int:
    return next(modifier.value for modifier in strength_of(view, scan) if modifier.name == "area")


def _prospects(view: View, tool: Scan, quarry: Design, strength: int, covered: Coverage) -> list[Prospect]:
    sun = view.space.sun
    states = {
        "Thrusting": Glow(sun, thrust=quarry.drive.g),
        "In sunlight": Glow(sun),
        "In shadow": Glow(0),
        "In shadow, power off": Glow(0, power=False),
    }
    signatures = {when: signature(view.rules, quarry, glow, tool.sensor) for when, glow in states.items()}
    if signatures["Thrusting"] == signatures["In sunlight"]:
        del signatures["Thrusting"]
    if signatures["In shadow, power off"] == signatures["In shadow"]:
        del signatures["In shadow, power off"]
    if len(set(signatures.values())) == 1:
        signatures = {"Whatever it does": signatures["In shadow"]}
    return [
        Prospect(when, None, Detection())
        if value is None
        else Prospect(when, value + strength, scan_odds(view, tool, value + strength, covered))
        for when, value in signatures.items()
    ]


def _leads(view: View) -> list[Square]:
    lost = [track.course.at for track in view.lost_tracks if view.turn - track.course.turn <= _FRESH]
    return [*lost, *(contact.at for contact in view.contacts if view.turn - contact.turn <= _FRESH)]


def _focus(view: View, ship: Ship, order: Scans) -> list[Square]:
    """The whole sheet for a search, and the neighbourhood of a lead."""
    leads = _leads(view)
    near = around([ship.course.at, *leads], 2 * BOX)
    area = near if leads or view.briefing.lessons else whole(view.space.sheet)
    area = overlap(area, whole(view.space.sheet))
    return [*corners(area), *(scan.at for scan in order.scans)]
