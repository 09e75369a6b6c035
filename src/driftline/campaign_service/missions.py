"""The battle that a job or an ambush becomes."""

from functools import cache

from msgspec.structs import replace

from driftline.campaign.commerce import patrons
from driftline.campaign.party.crews import crew_of
from driftline.campaign.party.fleet import loaded_card, own_ship
from driftline.campaign.state import actions
from driftline.campaign.state.model import Party
from driftline.catalog.library import Library
from driftline.core.errors import pick
from driftline.intercept.rules.design import Card
from driftline.intercept.rules.scenario import Setup
from driftline.missions.generator import generate
from driftline.missions.plots import KINDS


@cache
def _fleet() -> dict[str, Card]:
    return Library().cards()


def mission_for(party: Party, action: actions.Action, seed: int) -> Setup | None:
    """Draw the seed as it begins, so that nobody can look the battle up beforehand."""
    if isinstance(action, actions.DoJob) and (job := patrons.in_hand(party, action.job)).kind == "battle":
        return _generated(party, seed, job.mission, job.id, job.title)
    if isinstance(action, actions.MeetRaiders) and action.answer != "pay":
        return _generated(party, seed, action.answer, "ambush", f"Raiders off {party.worlds[party.place.world].label}")
    return None


def _generated(party: Party, seed: int, mission: str, name: str, title: str) -> Setup:
    ship, kinds = own_ship(party), {str(kind): kind for kind in KINDS}
    card = Card(loaded_card(party.rules, ship).design, crew_of(party.rules, ship, party.characters.values()))
    kind, odds = kinds[pick(mission, kinds, "mission")] if mission else None, 0.0
    if career := party.career:
        danger = {"amber": 1, "red": 2}.get(party.worlds[party.place.world].zone or "", 0)
        card, odds = career.yardstick, career.odds - danger * career.tables.zone_odds
    setup = generate(party.rules.ships.intercept, _fleet(), seed, kind, card, odds).setup
    return replace(setup, scenario=replace(setup.scenario, name=name, title=title))
