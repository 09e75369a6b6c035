"""A world's sheet, with the planets of its system."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from driftline.campaign.party.systems import GIANT_FUELS, fuels_at, places_in, satellites_of, system_of, usual_fuels
from driftline.campaign.sheets.changes import (
    Changes,
    among,
    name_field,
    note_field,
)
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import MOST_SATELLITES, Before, Party, Place, Satellite, StarSystem
from driftline.core.ehex import from_ehex
from driftline.core.errors import IllegalError, MalformedError, fold, naming, pick, quote
from driftline.core.forms import Field, Form, field_for
from driftline.core.words import counted
from driftline.intercept.rules.terms import FEEDS, Store
from driftline.personal.limits import name_of, within, words
from driftline.voyage.jump_routes import zone_of
from driftline.voyage.system import MOST_PLANETS, Chart, Planet
from driftline.voyage.system import System as Orbits
from driftline.voyage.worlds import World

_DIGITS = ("size", "atmosphere", "hydrographics", "population", "government", "law_level", "tech_level")
_PLANET = re.compile(r"(.+?),\s*([0-9]{1,2})\s*(?:,\s*(-?[0-9]{1,3}(?:\.[0-9]+)?)\s*)?(,\D*)?")
_SATELLITE = re.compile(r"(.+?),\s*(?:an? )?(moon|ring) of (.+)", re.IGNORECASE)
_NO_FUEL = "nothing"
_PLANETS = "Planets, the main world first: name, orbit, degrees, perhaps “gas giant” or “belt”, and any fuel"
_SATELLITES = "Moons and rings, like: Anvil, moon of Ember, methane"
_ZONES = (("", "Green"), ("amber", "Amber"), ("red", "Red"))


def fields(party: Party, key: str) -> Form:
    world, system = party.worlds[key], system_of(party, key)
    planets = "\n".join(_planet_line(party, place) for place in places_in(party, key).values() if not place.moon)
    satellites = "\n".join(
        ", ".join([it.name, f"{'ring' if it.ring else 'moon'} of {it.of}", *it.offers])
        for it in satellites_of(party, key).values()
    )
    return {
        "name": name_field(world.name),
        "uwp": Field("UWP", value=world.uwp, parse=lambda text: _with_uwp(world, text)),
        "zone": Field("Zone", kind="choice", value=zone_of(world) or "", choices=_ZONES),
        "habitable": field_for("Habitable orbit", system.orbits.habitable, 0, max(party.rules.ships.voyage.orbits)),
        "remarks": Field("Remarks", value=" ".join(world.remarks), parse=_remarks, wide=True),
        "planets": note_field(_PLANETS, planets),
        "satellites": note_field(_SATELLITES, satellites),
    }


def _planet_line(party: Party, place: Place) -> str:
    system, name = system_of(party, place.world), place.planet
    at, kind = system.orbits.planets[name], ["gas giant"] * (name in system.giants) + ["belt"] * (name in system.belts)
    return ", ".join([name, str(at.orbit), f"{at.degrees:g}", *kind, *(fuels_at(party, place) or [_NO_FUEL])])


def _remarks(text: str) -> tuple[str, ...]:
    return tuple(words(text, "They").split())


def edit(draft: CampaignDraft, key: str, changes: Changes) -> None:
    party = draft.party
    world, system = party.worlds[key], system_of(party, key)
    world = replace(
        changes.get("uwp", world), zone=changes.get("zone", world.zone) or None, **among(changes, "name", "remarks")
    )
    draft.set(worlds={**party.worlds, key: world})
    if changes.keys() & {"planets", "habitable", "satellites"}:
        habitable, was = changes.get("habitable", system.orbits.habitable), system
        with naming("Planets"):
            system = _planets(party, key, changes["planets"], habitable) if "planets" in changes else system
        with naming("Moons and rings"):
            typed = changes.get("satellites")
            kept = _satellites_kept(party, key, was, system) if typed is None else _satellites(typed, was, system)
            satellites = tuple(kept)
            _check_satellites(system, satellites)
        system = replace(system, orbits=replace(system.orbits, habitable=habitable), satellites=satellites)
        belts = len(system.belts) if system.belts != was.belts else world.belts
        draft.set(
            systems={**party.systems, key: system},
            worlds={**party.worlds, key: replace(world, gas_giants=len(system.giants), belts=belts)},
        )
    refit_places(draft, party)


def refit_places(draft: CampaignDraft, before: Party) -> None:
    """After worlds have changed: the party, its journey and the moves that can be taken back follow their planets."""
    party = draft.party

    def moved(place: Place) -> Place:
        """A moon that is gone gives way to its planet, and a planet to its main world."""
        if not place.planet:
            return place
        if place.moon and (moon := places_in(party, place.world).get(place.moon)):
            return moon
        system = system_of(party, place.world)
        return replace(
            place, planet=_now_called(place.planet, system_of(before, place.world), system) or system.main, moon=""
        )

    for stage in party.journey.stages if party.journey else ():
        if stage.to.world not in party.worlds or moved(stage.to) != stage.to:
            raise IllegalError(f"The party is on its way to {stage.to.name}. Change that world when it has arrived.")
    for key in party.journey.worlds - party.worlds.keys() if party.journey else ():
        raise IllegalError(f"{before.worlds[key].label} is on the party's route. Give that up first.")
    if party.place.world not in party.worlds:
        raise IllegalError("The party is there. Put it somewhere else first.")
    draft.set(place=moved(party.place))
    history: list[Before] = []
    for move in draft.screen.history:
        journey = move.journey
        if not {move.place.world, *(journey.worlds if journey else ())} <= party.worlds.keys():
            history.clear()
            continue
        if journey:
            journey = replace(journey, stages=tuple(replace(stage, to=moved(stage.to)) for stage in journey.stages))
        history.append(replace(move, place=moved(move.place), journey=journey))
    if lost := len(draft.screen.history) - len(history):
        draft.tell(f"Without that world, {counted(lost, 'move')} can no longer be taken back.", hidden=True)
    draft.set_screen(history=tuple(history))


def _now_called(planet: str, was: StarSystem, system: StarSystem) -> str | None:
    """A planet that has a new name is known by its position."""
    if planet in system.orbits.planets:
        return planet
    return next((it for it, at in system.orbits.planets.items() if at == was.orbits.planets.get(planet)), None)


def _with_uwp(world: World, text: str) -> World:
    found = re.fullmatch(r"([A-HXY?])([0-9A-HJ-NP-Z?]{6})[-–]?([0-9A-HJ-NP-Z?])", "".join(text.split()).upper())
    if not found:
        raise MalformedError(f"{quote(text)} is not a UWP, such as B562732-B. Write ? for a digit that is unknown.")
    digits = dict(zip(_DIGITS, map(from_ehex, found[2] + found[3]), strict=True))
    return replace(world, uwp=f"{found[1]}{found[2]}-{found[3]}", starport=found[1].strip("?") or None, **digits)


def _lines(text: str) -> Iterator[str]:
    return (line.strip()[:300] for line in text.split("\n") if line.strip())


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]


def _fuels(typed: list[str], possible: tuple[Store, ...]) -> tuple[Store, ...]:
    named = {pick(word, [*possible, _NO_FUEL], "fuel") for word in typed}
    return tuple(fuel for fuel in possible if fuel in named)


def _planets(party: Party, key: str, text: str, habitable: int) -> StarSystem:
    planets: dict[str, Planet] = {}
    said, chart = dict[str, list[str]](), Chart(party.rules.ships.voyage, "inner", habitable)
    for line in _lines(text):
        if not (found := _PLANET.fullmatch(line)):
            raise MalformedError(f"{quote(line)} is not a planet. Write it like: Ember, 2, 180, water.")
        if fold(name := name_of(found[1])) in map(fold, planets):
            raise MalformedError(f"{quote(name)} is given twice.")
        chart.radius(int(found[2]))
        planets[name] = Planet(int(found[2]), within(float(found[3] or 0), -360, 360, "The degrees"))
        known = ["gas giant", "belt", "hydrogen", *FEEDS, _NO_FUEL]
        said[name] = [pick(word, known, "kind or fuel") for word in _words(found[4] or "")]
    within(len(planets), 1, MOST_PLANETS, "The number of planets")
    main, giants = next(iter(planets)), tuple(name for name in planets if "gas giant" in said[name])
    belts = tuple(name for name in planets if "belt" in said[name] and name not in giants)
    system = StarSystem(
        orbits=Orbits(name=main, habitable=habitable, planets=planets), main=main, giants=giants, belts=belts
    )
    offers = {}
    for name, words_said in said.items():
        typed = [word for word in words_said if word not in ("gas giant", "belt")]
        with naming(name):
            fuels = _fuels(typed, GIANT_FUELS if name in giants else FEEDS)
        # What is as usual is not kept, so that a main world's water goes on following its UWP.
        if typed and fuels != usual_fuels(party.worlds[key], system, name):
            offers[name] = fuels
    return replace(system, offers=offers)


def _satellites_kept(party: Party, key: str, was: StarSystem, system: StarSystem) -> Iterator[Satellite]:
    for satellite in satellites_of(party, key).values():
        if (planet := _now_called(satellite.of, was, system)) and planet not in system.belts:
            yield replace(satellite, of=planet)


def _satellites(text: str, was: StarSystem, system: StarSystem) -> Iterator[Satellite]:
    """A planet that is being renamed may still go by its old name."""
    renamed = {old: new for old in was.orbits.planets if (new := _now_called(old, was, system))}
    planets = renamed | {name: name for name in system.orbits.planets}
    for line in _lines(text):
        if not (found := _SATELLITE.fullmatch(line)):
            raise MalformedError(
                f"{quote(line)} is not a moon or a ring. Write it like: Anvil, moon of Ember, methane."
            )
        name, ring, rest = name_of(found[1]), found[2].lower() == "ring", _words(found[3]) or [""]
        # A planet's own name may have commas in it.
        parts = next((n for n in range(len(rest), 1, -1) if fold(", ".join(rest[:n])) in map(fold, planets)), 1)
        with naming(name):
            planet = planets[pick(", ".join(rest[:parts]), planets, "planet")]
            yield Satellite(name=name, of=planet, ring=ring, offers=_fuels(rest[parts:], ("water",) if ring else FEEDS))


def _check_satellites(system: StarSystem, satellites: tuple[Satellite, ...]) -> None:
    names = [*map(fold, system.orbits.planets), *(fold(satellite.name) for satellite in satellites)]
    for satellite in satellites:
        if names.count(fold(satellite.name)) > 1:
            raise MalformedError(f"Two things in the system are called {quote(satellite.name)}.")
        if satellite.of in system.belts:
            raise MalformedError(f"{satellite.of} is a belt, and can have no moon or ring.")
        if sum(other.of == satellite.of for other in satellites) > MOST_SATELLITES:
            raise MalformedError(f"{satellite.of} can have at most {MOST_SATELLITES} of them.")
