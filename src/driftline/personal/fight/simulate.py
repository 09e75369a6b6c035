"""Odds for groups, where exact ones are out of reach: fight it many times."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.dice import KeyedDice, secret_from_seed
from driftline.core.errors import IllegalError
from driftline.core.game import REFEREE
from driftline.core.odds import wilson_interval
from driftline.personal.fight.game import FIGHT
from driftline.personal.fight.scene import FightScene
from driftline.personal.fight.setup import Setup, opening_scene
from driftline.personal.limits import within

MOST_FIGHTS = 10_000
# Fights times people.
MOST_WORK = 50_000


class Rate(Struct, frozen=True):
    """A simulated share, with its 95% interval."""

    count: int
    rate: float
    low: float
    high: float


class Tally(Struct, frozen=True):
    """`down[side][n]` counts the fights that ended with n of that side no longer standing."""

    fights: int
    wins: dict[str, Rate]
    draws: Rate
    mean_rounds: float
    down: dict[str, list[int]]


def simulate(setup: Setup, fights: int, seed: int | str) -> Tally:
    """Everyone fights by themselves, and a Classic modifier that the rules do not list is 0."""
    people = tuple(replace(recruit, seat="") for recruit in setup.people)
    setup = replace(setup, people=people, referee=True, seats=(), real_dice=(), doubles=False, ask_modifiers=False)
    start = opening_scene(setup)
    if len(start.sides_standing()) < 2:
        raise IllegalError("A fight needs people standing on at least two sides.")
    within(fights, 1, min(MOST_FIGHTS, MOST_WORK // len(start.people)), "With this many people, the number of fights")
    winners, rounds = Counter[str](), 0
    down = {side: [0] * (1 + sum(p.side == side for p in start.people.values())) for side in start.sides()}
    for number in range(fights):
        end = _fought(setup, f"{seed}/{number}")
        winners[end.progress.winner] += 1
        rounds += end.progress.round
        for side, counts in down.items():
            counts[sum(person.side == side and not person.standing for person in end.people.values())] += 1
    wins = {side: _rate(winners[side], fights) for side in down}
    return Tally(fights, wins, _rate(winners[""], fights), rounds / fights, down)


def _fought(setup: Setup, seed: str) -> FightScene:
    dice = KeyedDice(secret_from_seed(seed))
    state = FIGHT.start(setup, dice).state
    while state.open and state.scene.progress.phase != "aftercare":
        state = FIGHT.apply(state, REFEREE, state.open.prompt.default, dice).state
    return state.scene


def _rate(count: int, fights: int) -> Rate:
    return Rate(count, count / fights, *wilson_interval(count, fights))
