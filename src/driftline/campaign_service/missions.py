"""The battle that a patron's job becomes. Its seed is drawn as it begins, so nobody can look it up beforehand."""

import secrets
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


def mission_for(party: Party, action: actions.Action) -> Setup | None:
    if not isinstance(action, actions.DoJob) or (job := patrons.in_hand(party, action.job)).kind != "battle":
        return None
    ship, kinds = own_ship(party), {str(kind): kind for kind in KINDS}
    card = Card(loaded_card(party.rules, ship).design, crew_of(party.rules, ship, party.characters.values()))
    kind = kinds[pick(job.mission, kinds, "mission")] if job.mission else None
    setup = generate(party.rules.ships.intercept, _fleet(), secrets.randbits(31), kind, card).setup
    return replace(setup, scenario=replace(setup.scenario, name=job.id, title=job.title))
