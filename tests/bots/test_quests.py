"""Both bots fly each kind of step, against an enemy that keeps out of the way."""

import pytest

from driftline.catalog.library import Library
from driftline.simulation.games import Run, play

MAP = """
turns = 30
scale = "large"
open_forces = true
zones.buoy = { at = [8, 8], within = 1 }
bodies = [
  { kind = "small-planet", name = "Tarn", size = 3 },
  { kind = "moon", name = "Io", size = 1, at = [-7, -3], offers = "methane" },
]
[sides.B]
script.kind = "still"
ships = [{ card = "yacht", at = [-4, 9] }, { card = "boat", at = [15, 25] }]
[sides.A]
ships = [{ card = "assault-scout", at = [0, -12], hydrogen = 0, methane = 0 }]
"""
STORIES = {
    "reached buoy, then landed on Io": '{ kind = "reach", zone = "buoy", turns = 2 }, { kind = "land", body = "Io" }',
    "took on fuel, then jumped": '{ kind = "fuel", percent = 16 }, { kind = "jump" }',
    "went untracked, then escaped": '{ kind = "untracked", turns = 3 }, { kind = "escape" }',
    "out of the fight": '{ kind = "track", ship = "B1", turns = 3 }, { kind = "put-out", ship = "B1" }',
}


@pytest.mark.parametrize("bot", ["cadet", "captain"])
@pytest.mark.parametrize("ending", STORIES)
def test_a_bot_does_every_step_in_order(bot, ending):
    library = Library()
    setup = library.setup(library.add_scenario(f"{MAP}goals = [{{ steps = [{STORIES[ending]}] }}]", "quest.toml"))
    decisions = list(play(Run(setup, (bot,), seed=1), 1))
    assert not any(decision.refused for decision in decisions)
    assert decisions[-1].step.state.result.reason.endswith(f"{ending}.")
