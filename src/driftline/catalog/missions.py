"""A generated mission, as a file that needs no other."""

from typing import NamedTuple

from driftline.catalog.library import Library
from driftline.formats.scenario_file import scenario_file
from driftline.intercept.rules.design import Card
from driftline.missions.generator import Mission, generate
from driftline.missions.plots import Kind

# A seed that is left to chance is below this, so that it can be read out to a friend.
SEEDS = 10**6


class MissionFile(NamedTuple):
    mission: Mission
    text: str


def mission_file(library: Library, seed: int, kind: Kind | None = None, ship: Card | None = None) -> MissionFile:
    """The `library` is to hold only our own ships, since the file names them and writes out any other."""
    fleet = library.cards()
    mission = generate(library.rules, fleet, seed, kind, ship)
    comment = f"A generated mission of kind {mission.kind}, from seed {seed}. The player is side A."
    return MissionFile(mission, scenario_file(mission.setup, fleet, comment))
