"""A world's sheet, with the planets of its system."""

import re

from msgspec.structs import replace

from driftline.campaign.party.places import system_of
from driftline.campaign.sheets.changes import (
    Changes,
    among,
    name_field,
    note_field,
)
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Before, Party, Place, StarSystem
from driftline.core.ehex import from_ehex
from driftline.core.errors import IllegalError, MalformedError, fold, naming, quote
from driftline.core.forms import Field, Form, field_for
from driftline.core.words import counted
from driftline.personal.limits import name_of, within, words
from driftline.voyage.system import MOST_PLANETS, Chart, Planet
from driftline.voyage.system import System as Orbits
from driftline.voyage.worlds import World

_DIGITS = ("size", "atmosphere", "hydrographics", "population", "government", "law_level", "tech_level")
_PLANET = re.compile(r"(.+?),\s*([0-9]{1,2})\s*(?:,\s*(-?[0-9]{1,3}(?:\.[0-9]+)?)\s*)?(,\s*gas giant)?", re.IGNORECASE)
_ZONES = (("", "Green"), ("amber", "Amber"), ("red", "Red"))


def fields(party: Party, key: str) -> Form:
    world, system = party.worlds[key], system_of(party, key)
    planets = system.orbits.planets
    listed = "\n".join(
        f"{name}, {planets[name].orbit}, {planets[name].degrees:g}{', gas giant' * (name in system.giants)}"
        for name in dict.fromkeys([system.main, *planets])
    )
    return {
        "name": name_field(world.name),
        "uwp": Field("UWP", value=world.uwp, parse=lambda text: _with_uwp(world, text)),
        "zone": Field("Zone", kind="choice", value=world.zone if world.zone in dict(_ZONES) else "", choices=_ZONES),
        "habitable": field_for("Habitable orbit", system.orbits.habitable, 0, max(party.rules.ships.voyage.orbits)),
        "remarks": Field("Remarks", value=" ".join(world.remarks), parse=_remarks, wide=True),
        "planets": note_field("Planets, the main world first: name, orbit, degrees, and perhaps “gas giant”", listed),
    }


def _remarks(text: str) -> tuple[str, ...]:
    return tuple(words(text, "They").split())


def edit(draft: CampaignDraft, key: str, changes: Changes) -> None:
    party = draft.party
    world, system = party.worlds[key], system_of(party, key)
    world = replace(
        changes.get("uwp", world), zone=changes.get("zone", world.zone) or None, **among(changes, "name", "remarks")
    )
    draft.set(worlds={**party.worlds, key: world})
    if changes.keys() & {"planets", "habitable"}:
        habitable = changes.get("habitable", system.orbits.habitable)
        with naming("Planets"):
            system = _planets(party, changes["planets"], habitable) if "planets" in changes else system
        system = replace(system, orbits=replace(system.orbits, habitable=habitable))
        draft.set(
            systems={**party.systems, key: system},
            worlds={**party.worlds, key: replace(world, gas_giants=len(system.giants))},
        )
    refit_places(draft, party)


def refit_places(draft: CampaignDraft, before: Party) -> None:
    """After worlds have changed: the party, its journey and the moves that can be taken back follow their planets."""
    party = draft.party

    def moved(place: Place) -> Place:
        """A planet that has a new name is known by its position. One that is gone gives way to its main world."""
        system = system_of(party, place.world)
        if not place.planet or place.planet in system.orbits.planets:
            return place
        was = system_of(before, place.world).orbits.planets.get(place.planet)
        return replace(place, planet=next((it for it, at in system.orbits.planets.items() if at == was), system.main))

    for stage in party.journey.stages if party.journey else ():
        if stage.to.world not in party.worlds or moved(stage.to) != stage.to:
            raise IllegalError(f"The party is on its way to {stage.to.planet}. Change that world when it has arrived.")
    if party.place.world not in party.worlds:
        raise IllegalError("The party is there. Put it somewhere else first.")
    draft.set(place=moved(party.place))
    history: list[Before] = []
    for move in draft.screen.history:
        journey = move.journey
        if (
            not {move.place.world, *(stage.to.world for stage in (journey.stages if journey else ()))}
            <= party.worlds.keys()
        ):
            history.clear()
            continue
        if journey:
            journey = replace(journey, stages=tuple(replace(stage, to=moved(stage.to)) for stage in journey.stages))
        history.append(replace(move, place=moved(move.place), journey=journey))
    if lost := len(draft.screen.history) - len(history):
        draft.tell(f"Without that world, {counted(lost, 'move')} can no longer be taken back.", hidden=True)
    draft.set_screen(history=tuple(history))


def _with_uwp(world: World, text: str) -> World:
    found = re.fullmatch(r"([A-HXY?])([0-9A-HJ-NP-Z?]{6})[-–]?([0-9A-HJ-NP-Z?])", "".join(text.split()).upper())
    if not found:
        raise MalformedError(f"{quote(text)} is not a UWP, such as B562732-B. Write ? for a digit that is unknown.")
    digits = dict(zip(_DIGITS, map(from_ehex, found[2] + found[3]), strict=True))
    return replace(world, uwp=f"{found[1]}{found[2]}-{found[3]}", starport=found[1].strip("?") or None, **digits)


def _planets(party: Party, text: str, habitable: int) -> StarSystem:
    planets: dict[str, Planet] = {}
    giants, chart = [], Chart(party.rules.ships.voyage, "inner", habitable)
    for line in filter(None, map(str.strip, text.split("\n"))):
        if not (found := _PLANET.fullmatch(line[:200])):
            raise MalformedError(f"{quote(line)} is not a planet. Write it like: Ember, 2, 180.")
        if fold(name := name_of(found[1])) in map(fold, planets):
            raise MalformedError(f"{quote(name)} is given twice.")
        chart.radius(int(found[2]))
        planets[name] = Planet(int(found[2]), within(float(found[3] or 0), -360, 360, "The degrees"))
        giants += [name] * bool(found[4])
    within(len(planets), 1, MOST_PLANETS, "The number of planets")
    main = next(iter(planets))
    return StarSystem(orbits=Orbits(name=main, habitable=habitable, planets=planets), main=main, giants=tuple(giants))
