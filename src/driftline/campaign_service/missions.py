"""The battle that a job or an ambush becomes."""

from functools import cache
from textwrap import shorten

from msgspec.structs import replace

from driftline.campaign.commerce import patrons
from driftline.campaign.party.crews import crew_of
from driftline.campaign.party.fleet import in_company, loaded_card, own_ship
from driftline.campaign.party.systems import system_of
from driftline.campaign.scenes.staging import OURS
from driftline.campaign.state import actions
from driftline.campaign.state.model import Party
from driftline.catalog.library import Library
from driftline.core.errors import pick
from driftline.intercept.rules.design import Card
from driftline.intercept.rules.scenario import Setup
from driftline.missions.generator import generate
from driftline.missions.lots import Locale
from driftline.missions.plots import KINDS
from driftline.voyage.jump_routes import zone_of

# It must leave room in a briefing for the orders.
_LONGEST_CAUSE = 1000
# It must leave room in a belt's name.
_LONGEST_PLANET = 60


@cache
def _fleet() -> dict[str, Card]:
    return Library().cards()


def mission_for(party: Party, action: actions.Action, seed: int) -> Setup | None:
    """Draw the seed as it begins, so that nobody can look the battle up beforehand."""
    if isinstance(action, actions.DoJob) and (job := patrons.in_hand(party, action.job)).kind == "battle":
        cause = shorten(f"{job.patron} gave you this job. {job.brief}", _LONGEST_CAUSE, placeholder="…")
        return _generated(party, seed, job.mission, job.id, job.title, cause)
    if isinstance(action, actions.MeetRaiders) and action.answer != "pay":
        title = f"Raiders off {party.worlds[party.place.world].label}"
        cause = "The raiders dare not follow you to the ground." if action.answer == "run" else "You turn to fight."
        return _generated(party, seed, action.answer, "ambush", title, cause)
    return None


def _locale(party: Party) -> Locale:
    system = system_of(party, party.place.world)
    return Locale(
        world=system.main[:_LONGEST_PLANET],
        air=party.worlds[party.place.world].atmosphere != 0,
        giant=next((name for name in system.giants if name != system.main), ""),
        ships=tuple(ship.name for ship in party.ships.values()),
    )


def _generated(party: Party, seed: int, mission: str, name: str, title: str, cause: str) -> Setup:
    ship, kinds = own_ship(party), {str(kind): kind for kind in KINDS}
    card = Card(loaded_card(party.rules, ship).design, crew_of(party.rules, ship, party.characters.values()))
    kind, odds = kinds[pick(mission, kinds, "mission")] if mission else None, 0.0
    if career := party.career:
        danger = {"amber": 1, "red": 2}.get(zone_of(party.worlds[party.place.world]) or "", 0)
        card, odds = career.yardstick, career.odds - danger * career.tables.zone_odds
    setup = generate(party.rules.ships.intercept, _fleet(), seed, kind, card, odds, cause, _locale(party)).setup
    # Each of the party's ships has a place of its own, so that none takes that of a ship which is to be escorted.
    first, *others = (ours := setup.scenario.sides[OURS]).ships
    escorts = [replace(first, name=None)] * len(in_company(party)[1:])
    sides = setup.scenario.sides | {OURS: replace(ours, ships=(first, *escorts, *others))}
    return replace(setup, scenario=replace(setup.scenario, name=name, title=title, sides=sides))
