"""The cadet's search: follow the latest lead, and otherwise look where an enemy would have got to by now."""

from functools import lru_cache
from typing import NamedTuple

from driftline.bots.errands import Lead, focus, within_sheet
from driftline.bots.memo import Key, key_of, seeded_number
from driftline.intercept.messages.orders import Scans
from driftline.intercept.messages.view import Contact, View
from driftline.intercept.rules.design import Design
from driftline.intercept.rules.grid import BOX, ZERO, Square, box_centre, distance, minus, plus
from driftline.intercept.rules.sensors import INSTRUMENT, Scan, bounds, in_glare, why_no_scan
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.signatures import Glow, signature
from driftline.intercept.rules.space import in_shadow
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.tasks import pool_left
from driftline.intercept.rules.terms import Area, Sensor

_STALE = 4
_WIDEST_FIRST: tuple[Area, ...] = ("5x5-boxes", "3x3-boxes", "box")
_CRUISING_SPEED = 5


class Guess(NamedTuple):
    at: Square
    # It rests on something seen, so a tight scan is worth more than a wide one.
    firm: bool


def latest_lead(view: View) -> Lead | None:
    """The last Contact or lost track, carried forward to this turn."""
    oldest = view.turn - _STALE
    lost = view.lost_tracks[-1].course if view.lost_tracks else None
    contact = next((seen for seen in reversed(view.contacts[-6:]) if not _explained(view, seen)), None)
    if lost and lost.turn >= max(oldest, contact.turn if contact else 0):
        turn, at, vector = lost.turn, lost.at, lost.vector
    elif contact and contact.turn >= oldest:
        before = [seen.at for seen in view.contacts[-6:] if seen.turn == contact.turn - 1]
        last = min(before, key=lambda square: distance(square, contact.at), default=contact.at)
        turn, at, vector = contact.turn, contact.at, minus(contact.at, last) if distance(contact.at, last) < 9 else ZERO
    else:
        return None
    since = min(view.turn - turn, 2)
    return Lead(within_sheet(view.space, (at[0] + vector[0] * since, at[1] + vector[1] * since)), vector)


def _explained(view: View, contact: Contact) -> bool:
    """A ship that is now tracked was there."""
    for track in view.tracks.values():
        (x, y), (dx, dy), since = track.course.at, track.course.vector, track.course.turn - contact.turn
        if distance(contact.at, (x - dx * since, y - dy * since)) <= since * since:
            return True
    return False


def _guess(view: View, ship: Ship, lead: Lead | None, chance: int) -> Guess:
    chance, east = divmod(chance, 101)
    chance, north = divmod(chance, 101)

    def near(square: Square, spread: int) -> Square:
        offset = round((east - 50) * spread / 50), round((north - 50) * spread / 50)
        return within_sheet(view.space, plus(square, offset))

    if lead:
        return Guess(lead.at, firm=True)
    if view.ambushed and view.ambushed >= view.turn - 2:
        return Guess(near(ship.course.at, 3), firm=True)
    hinted = [sweep.scan for sweep in view.sweeps[-2:] if sweep.indication and sweep.turn == view.turn - 1]
    if hinted:
        return Guess(hinted[0].at, firm=False)
    forces = view.briefing.forces
    if not forces:
        return Guess(near(ship.course.at, 3 * BOX if view.turn % 2 else BOX), firm=False)
    chance, which = divmod(chance, len(forces))
    force, goal = forces[which], focus(view.space)
    zone = force.zones[chance % len(force.zones)]
    start = zone.west + (zone.east - zone.west) * east // 100, zone.south + (zone.north - zone.south) * north // 100
    flown = sum(min(turn * force.design.drive.g, _CRUISING_SPEED) for turn in range(1, min(view.turn, 30) + 1))
    if flown >= (whole := distance(start, goal)):
        # It is overdue, so look about the body, and now and then further out.
        return Guess(near(goal, 3 * BOX if view.turn % 3 == 0 else BOX), firm=False)
    x, y = minus(goal, start)
    return Guess((start[0] + round(x * flown / whole), start[1] + round(y * flown / whole)), firm=False)


@lru_cache(maxsize=256)
def _ratings(rules: Key[Rules], own: Key[Design], enemy: Key[Design], sun: int) -> list[tuple[int, Sensor]]:
    """Each sensor's signal on a coasting enemy before the area is counted: passive ones first, and the best first."""
    found = []
    for sensor in INSTRUMENT:
        sensitivity = getattr(own.value.sensors, INSTRUMENT[sensor])
        loudness = signature(rules.value, enemy.value, Glow(sun), sensor)
        if sensitivity is not None and loudness is not None:
            found.append((sensitivity + loudness, sensor))
    return sorted(found, key=lambda pair: (pair[1] == "radar", -pair[0]))


def _scan_at(view: View, ship: Ship, sensor: Sensor, signal: int, guess: Guess) -> Scan:
    """The widest area that still gives a signal. It is moved a box aside, if that takes it out of the sun."""
    table = view.rules.sensors
    factor = table.radar_area_factor if sensor == "radar" else 1
    aside = within_sheet(view.space, plus(guess.at, (BOX if guess.at[0] > ship.course.at[0] else -BOX, 0)))
    pool = 0 if sensor == "radar" else pool_left(ship)
    for area in _WIDEST_FIRST[guess.firm : -1]:
        for at in (guess.at, aside):
            glare = INSTRUMENT[sensor] == "optical" and in_glare(view.space, ship.course, bounds(area, at))
            if signal + table.areas[area] * factor + table.glare * glare >= 0:
                return Scan(ship.id, sensor, area, at, pool)
    return Scan(ship.id, sensor, "box", box_centre(guess.at), pool)


def search(view: View, seed: int) -> Scans:
    lead, rules, forces = latest_lead(view), key_of(view.rules), view.briefing.forces
    # A crew that also serves the guns scans only if no other can.
    ships = sorted((ship for ship in view.ships.values() if ship.crewed), key=lambda ship: ship.crew.dual_role)
    scans: list[Scan] = []
    for ship in ships:
        guess = _guess(view, ship, lead, seeded_number(seed, view.turn, ship.id))
        enemy = forces[view.turn % len(forces)].design if forces else ship.design
        dark = in_shadow(view.space, guess.at) or (not guess.firm and view.turn > 5 and view.turn % 3 == 1)
        used: set[str] = set()
        for signal, sensor in _ratings(rules, key_of(ship.design), key_of(enemy), 0 if dark else view.space.sun):
            if len(scans) == view.rules.sensors.scans:
                return Scans(scans=tuple(scans))
            if INSTRUMENT[sensor] not in used and not why_no_scan(ship, sensor):
                scan = _scan_at(view, ship, sensor, signal, guess)
                scans.append(Scan(ship.id, sensor, scan.area, scan.at) if used else scan)
                used.add(INSTRUMENT[sensor])
    return Scans(scans=tuple(scans))
