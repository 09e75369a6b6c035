"""Ship cards: the seat's own in full, and a track's as far as it is known."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, assert_never

from markupsafe import Markup

from driftline.core.words import capitalised, signed, term
from driftline.core.working import total_of
from driftline.draw.chart.knowledge import side_tone
from driftline.draw.silhouettes import silhouette
from driftline.intercept.messages.view import Track, View
from driftline.intercept.rules.attack import force_in_words, missile_force, missile_g, weapon_name
from driftline.intercept.rules.damage import SECTIONS, UNHARMED, location_of, standing_in
from driftline.intercept.rules.debris import in_debris
from driftline.intercept.rules.design import Design, Weapon, beam_of, full_load, hydrogen_tank, tons_of
from driftline.intercept.rules.fuel import tank_of
from driftline.intercept.rules.grid import distance, on_sheet
from driftline.intercept.rules.hangars import craft_aboard
from driftline.intercept.rules.helm import rated_g
from driftline.intercept.rules.hits import armour
from driftline.intercept.rules.ship import Damage, Ship, Wound, popped_in
from driftline.intercept.rules.signatures import signature_of
from driftline.intercept.rules.space import ground_under, sunlit
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.tasks import pool_left
from driftline.intercept.rules.terms import DISABLED, FEEDS, LOCATIONS, ROCKETS, SENSORS, Level, Location
from driftline.web.battle.words import SENSOR_NAMES, name_of, where

_HAMPERED: dict[Location, str] = {
    "hull": "Pilot",
    "crew": "all tasks",
    "core": "less pool; neutrino and mass",
    "surface": "weapons, optical and radar",
    "power": "lasers",
}
_KNOCKED_OUT: dict[Location, str] = {
    "hull": "no turning, thrust, aerobraking or jump",
    "crew": "no piloting, scans, attack or defence",
    "core": "no pool, neutrino, mass or jump",
    "surface": "no weapons, optical or radar",
    "power": "the plant cannot run",
    "thrust": "no thrust or floater",
}


class ShownPart(NamedTuple):
    key: str
    wound: Wound
    arm: int
    # For a hull section, the location whose effects it has.
    use: Location | None
    effect: str


class Mounted(NamedTuple):
    name: str
    mount: str
    values: str
    # Rounds left, for a weapon of the seat's own that has a magazine.
    left: int | None
    full: int


class ShownCard(NamedTuple):
    key: str
    name: str
    tone: str
    design: Design
    ship: Ship | None
    chips: list[tuple[str, str]]
    facts: dict[str, str]
    locations: list[ShownPart]
    sections: list[ShownPart]
    weapons: Counter[Mounted]
    stores: dict[str, str]
    signatures: dict[str, str]
    picture: Markup


def cards_of(view: View) -> list[ShownCard]:
    ships = [_ship_card(view, ship) for ship in (*view.ships.values(), *view.revealed)]
    return ships + [_track_card(view, track) for track in view.tracks.values() if not view.revealed]


def _ship_card(view: View, ship: Ship) -> ShownCard:
    rules, design, record = view.rules, ship.design, ship.record
    facts = _course_facts(view, ship) | {
        "Drive": f"{rated_g(rules, ship):g}G",
        "Pool": f"{pool_left(ship)}/{design.pool}",
    }
    stores = {}
    if design.drive.kind in ROCKETS:
        stores["Reaction mass, G-turns"] = f"{ship.stores.reaction_mass}/{design.drive.reaction_mass}"
    if (tank := hydrogen_tank(rules, design)) > ship.stores.hydrogen or record.skimmed or record.converted:
        stores["Jump fuel"] = f"{round(ship.stores.hydrogen, 2):g}/{tank:g}%"
    for feed in FEEDS:
        if tank := tank_of(rules, design, feed):
            stores[term(feed)] = f"{round(getattr(ship.stores, feed), 2):g}/{tank:g}%"
    if design.hangar:
        carried = sum(tons_of(craft.design) for craft in craft_aboard(ship, view.ships.values()))
        stores["Hangar, tons"] = f"{carried:.0f}/{design.hangar:.0f}"
    if ship.aboard:
        chips = [("plain", f"Aboard {name_of(view, record.carrier or '')}")]
    elif fate := record.gone or record.out:
        chips = [("danger", term(fate))]
    else:
        chips = [("danger", "Tracked") if ship.tracked else ("good", "Not tracked"), *_state(view, ship)]
    if record.uncontrolled:
        chips.append(("danger", "Out of control range"))
    if record.crashed:
        chips.append(("danger", "Crashed"))
    signatures = {SENSOR_NAMES[sensor]: signature_of(rules, view.space, ship, sensor) for sensor in SENSORS}
    return ShownCard(
        ship.id,
        ship.name,
        side_tone(view, ship.side),
        design,
        ship,
        chips,
        facts,
        *_parts(rules, ship, ship.damage),
        Counter(_mounted(rules, *each) for each in zip(design.weapons, ship.stores.ammunition, strict=True)),
        stores,
        {name: "none" if value is None else signed(value) for name, value in signatures.items()},
        silhouette(design, ship.damage),
    )


def _track_card(view: View, track: Track) -> ShownCard:
    ranges = [distance(ship.course.at, track.course.at) for ship in view.ships.values() if not ship.record.gone]
    facts = _course_facts(view, track) | {"Drive": f"{track.design.drive.g:g}G"}
    chips = [("plain", f"Range {min(ranges)}")] if ranges else []
    chips += [("good", "Surrendered")] if track.surrendered else _state(view, track)
    weapons = Counter(_mounted(view.rules, weapon, None) for weapon in track.design.weapons)
    parts = _parts(view.rules, track, track.hits)
    picture = silhouette(track.design, track.hits)
    return ShownCard(
        track.label, track.label, "theirs", track.design, None, chips, facts, *parts, weapons, {}, {}, picture
    )


def _course_facts(view: View, seen: Ship | Track) -> dict[str, str]:
    course = seen.course
    if isinstance(seen, Ship) and seen.aboard:
        return {}
    square = where(view, course.at) if on_sheet(course.at, view.space.sheet) else "–"
    return {"Square": square, "Speed": str(distance(course.vector)), "Facing": course.facing.upper()}


def _state(view: View, seen: Ship | Track) -> Iterator[tuple[str, str]]:
    course, stance = seen.course, seen.stance
    wrecked = (seen.damage if isinstance(seen, Ship) else seen.hits).power in DISABLED
    # The counter hides the name on the chart, which matters where there is more than one body.
    ground = ground_under(view.space, course) if len(view.space.bodies) > 1 else None
    states = {
        f"{f'On {ground.name}' if ground else 'Landed'}, {term(course.landed or '')}": course.landed,
        "Unmanned": seen.design.unmanned,
        "In shadow": not sunlit(view.space, course),
        "Popped in": popped_in(seen),
        "No power" if wrecked else "Power off": not stance.power,
        "Radiators out": stance.radiators,
        "Rolled": course.rolled,
        "In debris": in_debris(view.space, course.at),
        "Sells hydrogen": seen.sells,
        "Docked": course.docked,
        "Preparing to jump": course.jumping,
    }
    return (("plain", name) for name, holds in states.items() if holds)


def _parts(rules: Rules, seen: Ship | Track, damage: Damage) -> tuple[list[ShownPart], list[ShownPart]]:
    """The six locations, and a converted ship's hull sections."""
    locations = []
    for location in dict.fromkeys(standing_in(each, seen.design.unmanned) for each in LOCATIONS):
        level = getattr(damage, location)
        wound = damage.parts.get(location, Wound(level))
        locations.append(ShownPart(location, wound, armour(seen, location), location, _effect(rules, location, level)))
    sections = [
        ShownPart(part, damage.parts.get(part, UNHARMED), armour(seen, part), location_of(seen.design, part), "")
        for part in (SECTIONS if seen.design.sections else ())
    ]
    return locations, sections


def _effect(rules: Rules, location: Location, level: Level) -> str:
    if level in DISABLED:
        return _KNOCKED_OUT[location]
    if location == "thrust":
        return f"{rules.effects.thrust[level]:.0%} of its G" if level in rules.effects.thrust else ""
    return f"{_HAMPERED[location]} {signed(rules.effects.penalty[level])}" if level in rules.effects.penalty else ""


def _mounted(rules: Rules, weapon: Weapon, left: int | None) -> Mounted:
    traits = weapon.traits
    match use := traits.use:
        case "beam":
            beam = beam_of(rules, weapon)
            values = force_in_words(None if traits.ignores_arm else beam.pen, beam.dam)
            values += f", full strength to range {beam.range}" + (f", {traits.note}" if traits.note else "")
        case "missile" | "volley":
            pen, dam = missile_force(rules, weapon)
            values = f"{force_in_words(pen, total_of(dam))}, {missile_g(rules, weapon, cold=False)}G"
        case "screen":
            values = f"defends against {traits.defence.against}" if traits.defence else ""
        case _:
            assert_never(use)
    name = weapon_name(weapon)
    return Mounted(
        capitalised(name),
        weapon.mount,
        values,
        left if weapon.traits.rounds else None,
        full_load(rules, weapon),
    )
