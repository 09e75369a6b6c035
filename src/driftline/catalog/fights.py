"""The personal fight, as a kind of game."""

from driftline.bots.brawler import Brawler
from driftline.core.game import Kind
from driftline.personal.fight.game import FIGHT
from driftline.personal.fight.messages import team_of

KIND = Kind(FIGHT, ("brawler",), lambda name, seed: Brawler(), team=team_of)
