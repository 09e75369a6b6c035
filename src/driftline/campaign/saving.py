"""A campaign as JSON, and the checks that one from elsewhere must pass."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from driftline.campaign.commerce.carriage import is_carriage
from driftline.campaign.party import called
from driftline.campaign.party.fleet import as_new
from driftline.campaign.party.holds import why_over_full
from driftline.campaign.party.places import key_of
from driftline.campaign.party.roster import referee_seat
from driftline.campaign.party.systems import places_in
from driftline.campaign.state.career import Ending
from driftline.campaign.state.draft import is_hidden
from driftline.campaign.state.model import (
    MOST_SATELLITES,
    VERSION,
    Before,
    Campaign,
    Character,
    Gather,
    Half,
    Layover,
    Party,
    Place,
    Vessel,
)
from driftline.campaign.state.stored import Seconds
from driftline.core.errors import MalformedError, naming, quote
from driftline.intercept.rules.damage import parts_of
from driftline.intercept.rules.design import check_design
from driftline.personal.calendar import MINUTE, format_moment
from driftline.personal.fight.setup import Recruit, Setup, opening_scene

KIND = "campaign"


class _Versioned(msgspec.Struct):
    version: int = VERSION


class CareerOutline(msgspec.Struct):
    owed: int
    ending: Ending | None = None


class Outline(NamedTuple):
    date: str
    players: dict[str, str]
    career: CareerOutline | None


DAMAGED = Outline("Damaged", {}, None)


class _Counted(msgspec.Struct):
    now: Seconds
    players: dict[str, str] = msgspec.field(default_factory=dict)
    career: CareerOutline | None = None


class _Outline(msgspec.Struct):
    party: _Counted


def encode(campaign: Campaign) -> bytes:
    return msgspec.json.encode(campaign)


def decode(body: bytes) -> Campaign:
    try:
        if msgspec.json.decode(body, type=_Versioned).version > VERSION:
            raise MalformedError("This campaign was saved by a newer Driftline. Upgrade to open it.")
        return msgspec.json.decode(body, type=Campaign)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise MalformedError(f"The campaign is damaged: {str(error)[:200]}.") from None


def outline_of(body: bytes) -> Outline:
    """For a list of campaigns, which one damaged campaign must not spoil."""
    try:
        party = msgspec.json.decode(body, type=_Outline).party
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return DAMAGED
    return Outline(format_moment(party.now - party.now % MINUTE), party.players, party.career)


def roles_of(body: bytes) -> list[str]:
    """The roles that need a link, once the campaign has been found sound."""
    campaign = decode(body)
    with naming("The campaign is damaged"):
        if fault := next(_faults(campaign), None):
            raise MalformedError(f"{fault}.")
    return [*referee_seat(campaign.party), *campaign.party.players]


def _faults(campaign: Campaign) -> Iterator[str]:
    party, screen = campaign.party, campaign.screen
    if not all(re.fullmatch("player-[0-9]{1,9}", role) and int(role[7:]) <= party.joined for role in party.players):
        yield "a player's role is wrong"
    for key, world in party.worlds.items():
        if key != key_of(world) or not re.fullmatch("[0-9]{4}", world.hex):
            yield f"the world {quote(world.label)} is filed under the wrong hex"
    for key, system in party.systems.items():
        orbits = {system.orbits.habitable, *(planet.orbit for planet in system.orbits.planets.values())}
        if system.main not in system.orbits.planets or not orbits <= party.rules.ships.voyage.orbits.keys():
            yield f"the planets of {quote(key)} are wrong"
        parents = [satellite.of for satellite in system.satellites or ()]
        if not {*system.giants, *system.belts, *parents} <= system.orbits.planets.keys() or any(
            parents.count(planet) > MOST_SATELLITES for planet in parents
        ):
            yield f"the moons and belts of {quote(key)} are wrong"
    moments: list[Party | Before] = [party, *screen.history]
    for moment in moments:
        stages = moment.journey.stages if moment.journey else ()
        known = moment.journey is None or moment.journey.worlds <= party.worlds.keys()
        if not (known and all(_exists(party, place) for place in (moment.place, *(stage.to for stage in stages)))):
            yield "the party is at, or bound for, a place that it does not have"
        if moment.journey and isinstance(stages[-1], Layover) and not moment.journey.route[1:]:
            yield "the party is on a route that leads nowhere"
    if party.journey and any(isinstance(it, Gather) and it.ship not in party.ships for it in party.journey.stages):
        yield "a ship that it does not have is refuelling"
    for half in (party, screen):
        yield from _half_faults(party, half)
    if party.ledger and sum(line.amount for line in party.ledger) != party.credits:
        yield "its ledger does not add up to its credits"
    if len({line.id for line in party.ledger}) != len(party.ledger):
        yield "a line of its ledger has the wrong id"
    for business in filter(None, (it.business for it in moments)):
        port, jobs = business.port, {job.id for job in business.jobs}
        if business.doing not in ("", *jobs) or len(jobs) < len(business.jobs):
            yield "its jobs have the wrong ids"
        if port and not (
            {*port.market, *port.stock} <= party.rules.commerce.goods.keys()
            and all(load.id in port.offered and load.count and is_carriage(load) for load in port.loads)
        ):
            yield "a port offers what it cannot have"
    if party.business.due is not None and party.business.due < party.now:
        yield "its bills are overdue"
    for key, call in (pair for it in moments for pair in it.calls.items()):
        if call and (key != call.id or not called.terms(party, call.trial)):
            yield "a called roll has the wrong id"
    if career := party.career:
        for card in (career.yardstick, *(prize.card for prize in career.prizes)):
            check_design(party.rules.ships.intercept, card.design)
        if not (career.borrowed and party.players and party.business.trading and party.system == "micro"):
            yield "its career lacks its debt, its players or its business"
    if party.wanted and not screen.waiting:
        yield "dice are wanted for no move"
    if scene := party.scene:
        cast = (
            {**party.ships, **screen.ships} if scene.kind == "intercept" else {**party.characters, **screen.characters}
        )
        if not (scene.cast and set(scene.cast) <= set(screen.cast.values()) <= cast.keys()):
            yield "its scene has someone in it whom it does not have"


def _exists(party: Party, place: Place) -> bool:
    if place.world not in party.worlds:
        return False
    there = places_in(party, place.world).get(place.name)
    return bool(not place.moon if place.adrift or place.deep else there and there.planet == place.planet)


def _half_faults(party: Party, half: Half) -> Iterator[str]:
    things: dict[str, Character | Vessel] = {**half.characters, **half.ships}
    for key, thing in things.items():
        serial = re.fullmatch("[a-z-]+([0-9]{1,15})", key)
        if key != thing.id or is_hidden(key) == (half is party) or not serial or int(serial[1]) > half.serial:
            yield f"{quote(thing.name)} has the wrong id"
    serials = {re.fullmatch("[a-z-]+([0-9]{1,15})", entry.id) for entry in half.journal}
    if len({int(it[1]) for it in serials if it and int(it[1]) <= half.serial}) != len(half.journal):
        yield "an entry of its journal has the wrong id"
    for one in half.characters.values():
        if one.ship not in ("", *half.ships) or one.player not in ("", *party.players):
            yield f"{quote(one.name)} has a ship or a player that is missing"
        # Whoever could not be set up in a fight would stop the campaign at its first boarding.
        traits = msgspec.structs.asdict(one.traits)
        recruit = Recruit(name=one.name, body=one.body, weapons=one.weapons, armor=one.armor, **traits)
        opening_scene(Setup(rules=party.rules.people, system=party.system, people=(recruit,)))
    for ship in half.ships.values():
        check_design(party.rules.ships.intercept, ship.card.design)
        goods = {load.name for load in ship.condition.manifest if load.kind == "goods"}
        if why_over_full(party.rules, ship) or not goods <= party.rules.commerce.goods.keys():
            yield f"the manifest of {quote(ship.name)} does not fit it"
        if any(not load.count for load in ship.condition.manifest if load.kind != "job"):
            yield f"the manifest of {quote(ship.name)} has an empty load"
        state, full = ship.condition, as_new(party.rules, ship.card).stores
        parts = {*state.damage.parts, *(job.part for job in state.repairs)}
        if len(state.stores.ammunition) != len(full.ammunition) or not parts <= set(parts_of(ship.card.design)):
            yield f"the stores or damage of {quote(ship.name)} do not fit its card"
