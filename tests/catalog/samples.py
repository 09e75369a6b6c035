"""The manual's example files, and a short game that anything which loads must be able to play."""

import re
import tomllib
from pathlib import Path

import msgspec

from driftline.catalog.library import Library
from driftline.catalog.overrides import Overrides
from driftline.catalog.plugins import load_bot
from driftline.core.dice import KeyedDice
from driftline.core.toml import toml_key, toml_value
from driftline.intercept.referee.game import INTERCEPT

ROOT = Path(__file__).parents[2]
MANUAL = "".join(
    (ROOT / f"docs/{page}.md").read_text(encoding="utf-8") for page in ("scenario-files", "stories", "gurps")
)
FILES = dict(re.findall(r"```toml\n# (\S+)\n(.*?)```", MANUAL, re.DOTALL))
# Close enough to shoot, beside a planet with air and under a hot sun, so that a few turns use most of the rules.
BRAWL = """
sun = 7
bodies = [{ kind = "large-planet", size = 8, air = true }]
sides.A.ships = [{ card = "cutter", at = [1, 0], vector = [0, 2], tracked = true }, { card = "scout", at = [9, 9] }]
sides.B.ships = [{ card = "free-trader", at = [3, 3], tracked = true }]
"""


def document(name):
    return tomllib.loads(FILES[name])


def text(tables):
    return "".join(f"{toml_key([key])} = {toml_value(value)}\n" for key, value in tables.items())


def setup_of(scenario=BRAWL, card=FILES["cutter.toml"], rules=""):
    library = Library(Overrides.parse(rules, "rules.toml"))
    library.add_card(card, "cutter.toml")
    return library.setup(library.add_scenario(scenario, "ambush.toml"))


def play(setup, bot="drifter", turns=3):
    """Give the last state, which must survive being saved."""
    dice, player = KeyedDice(b"brawl"), load_bot(bot)
    step = INTERCEPT.start(setup, dice)
    while (state := step.state).result is None and state.turn <= turns:
        seat, view = next((seat, view) for seat, view in state.views.items() if view.prompt)
        step = INTERCEPT.apply(state, seat, player.order(view) if seat in state.sides else view.prompt.default, dice)
        for reports in step.reports.values():
            msgspec.json.decode(msgspec.json.encode(reports), type=list[INTERCEPT.types.report])
    assert msgspec.json.decode(msgspec.json.encode(state), type=INTERCEPT.types.state) == state
    return state
