"""The personal fight, as a kind of game."""

from driftline.bots.brawler import Brawler
from driftline.core.game import Kind
from driftline.personal.fight.game import FIGHT

KIND = Kind(FIGHT, ("brawler",), lambda name, seed: Brawler())
