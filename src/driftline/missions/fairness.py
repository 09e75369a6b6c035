"""Choosing the enemy. The player's chance is a logistic curve, fitted to games between captains."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import log
from typing import NamedTuple

from msgspec.structs import replace

from driftline.bots.captain.battery import battery
from driftline.bots.memo import key_of
from driftline.intercept.rules.design import Card, Crew, Design
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import ROCKETS
from driftline.missions.lots import Lots
from driftline.missions.plots import KINDS, Kind
from driftline.missions.theatres import Theatre
from driftline.missions.weights import WEIGHTS
from driftline.voyage.ships import new_ship

_USUAL_SKILLS, _RARE_SKILLS = (3, 2, 4, 1), (5, 0)
_MOST_ENEMIES = 3
# In log odds: from 45% to 55%.
_EVEN_ENOUGH = 0.2
# Shares of a ship in a turn. An enemy that does less than this is scenery, whatever the curve says.
HARMLESS = 0.03
_CLOSE, _FAR = (1, 2, 4, 7), (8, 10, 15)
# Magazines run out.
_MISSILES = 0.6


class Enemy(NamedTuple):
    card: Card
    ships: int


class Facts(NamedTuple):
    """What the curve reads. `fire` is at close range and `reach` at long; `volleys` are launchers of heavy missiles."""

    base: float
    our_fire: float
    their_fire: float
    our_reach: float
    their_reach: float
    our_volleys: float
    their_volleys: float
    our_rocket: float
    their_rocket: float
    our_g: float
    their_g: float
    their_ships: float
    their_skill: float
    our_signal: float
    their_signal: float
    under_a_giant: float
    no_gravity: float


class Contest(NamedTuple):
    """A mission but for its enemy. `friends` are all the player's ships, and the `runner` is the one that must live."""

    rules: Rules
    kind: Kind
    theatre: Theatre
    friends: Sequence[Card]
    runner: Card

    def fire_at(self, enemy: Enemy, ranges: tuple[int, ...] = _CLOSE) -> float:
        return sum(firepower(self.rules, card, enemy.card, ranges) for card in self.friends)

    def fire_from(self, enemy: Enemy, ranges: tuple[int, ...] = _CLOSE) -> float:
        return enemy.ships * firepower(self.rules, enemy.card, self.runner, ranges)

    def facts(self, enemy: Enemy) -> Facts:
        ours, theirs, setting = self.runner.design, enemy.card.design, self.theatre.setting
        return Facts(
            base=1,
            our_fire=_scaled(self.fire_at(enemy)),
            their_fire=_scaled(self.fire_from(enemy)),
            our_reach=_scaled(self.fire_at(enemy, _FAR)),
            their_reach=_scaled(self.fire_from(enemy, _FAR)),
            our_volleys=log(1 + sum(_volleys(card.design) for card in self.friends)),
            their_volleys=log(1 + enemy.ships * _volleys(theirs)),
            our_rocket=ours.drive.kind in ROCKETS,
            their_rocket=theirs.drive.kind in ROCKETS,
            our_g=_speed(ours),
            their_g=_speed(theirs),
            their_ships=log(enemy.ships),
            their_skill=(enemy.card.crew.skill - 3) / 2,
            our_signal=self._signal(theirs, ours),
            their_signal=self._signal(self.friends[0].design, theirs),
            under_a_giant=setting in ("moon", "giant"),
            no_gravity=setting in ("rocks", "comet"),
        )

    def log_odds(self, enemy: Enemy) -> float:
        column, facts = KINDS.index(self.kind), self.facts(enemy)
        return sum(WEIGHTS[name][column] * fact for name, fact in zip(facts._fields, facts, strict=True))

    def _signal(self, viewer: Design, target: Design) -> float:
        """How far a hull in sunlight stands out to this viewer."""
        optical = -6 if viewer.sensors.optical is None else viewer.sensors.optical
        return max(-2, min(1.5, (target.size - target.stealth.hull + self.theatre.sun + optical - 14) / 3))


def firepower(rules: Rules, card: Card, target: Card, ranges: tuple[int, ...] = _CLOSE) -> float:
    """The share of the target that a turn's fire takes, as the captain reckons it, averaged over these ranges."""
    guns = battery(
        key_of(rules), new_ship(rules, card), new_ship(rules, target), min(card.design.pool, 1), _MISSILES, 0
    )
    # Rounded, so that no machine's last digit changes a choice.
    return round(float((guns.ambush + guns.parried)[list(ranges)].mean()) / 2, 6)


def _scaled(fire: float) -> float:
    """Past a kill in a turn, more makes no difference."""
    return log((min(fire, 1.5) + 0.02) / 0.3)


def _volleys(design: Design) -> int:
    return sum(weapon.traits.use == "volley" for weapon in design.weapons)


def _speed(design: Design) -> float:
    return log(max(0.5, min(design.drive.g, 6)) / 2)


def enemy_for(contest: Contest, lots: Lots, fleet: Mapping[str, Card], log_odds: float) -> Enemy:
    """The first, in the seed's order, that gives the player about these odds. Failing that, the nearest."""
    tried = []
    for enemy in _candidates(contest, lots, fleet):
        miss = abs(contest.log_odds(enemy) - log_odds) + 2 * (contest.fire_from(enemy) < HARMLESS)
        if miss <= _EVEN_ENOUGH:
            return enemy
        tried.append((miss, enemy))
    return min(tried, key=lambda each: each[0])[1]


def _candidates(contest: Contest, lots: Lots, fleet: Mapping[str, Card]) -> Iterator[Enemy]:
    """Warships with believable crews come first. The player's own design is a match for what nothing else can touch."""
    armed = [card for name in lots.shuffled("enemy", fleet) if _can_fight(card := fleet[name])]
    warships = [card for card in armed if not card.design.civilian]
    others = [card for card in armed if card.design.civilian] + list(filter(_can_fight, contest.friends[:1]))
    for ships in (2, 1, _MOST_ENEMIES) if lots.one_in("a pair", 8) else range(1, _MOST_ENEMIES + 1):
        for cards, skills in ((warships, _USUAL_SKILLS), (others, _USUAL_SKILLS), (warships + others, _RARE_SKILLS)):
            for card, skill in product(cards, skills):
                yield Enemy(replace(card, crew=_crew(card.crew, skill)), ships)


def _can_fight(card: Card) -> bool:
    design = card.design
    return bool(design.drive.g and not design.unmanned and any(weapon.traits.attacks for weapon in design.weapons))


def _crew(crew: Crew, skill: int) -> Crew:
    if skill == crew.skill:
        return crew
    return Crew(skill=skill, tactics=crew.tactics, stations=crew.stations, dual_role=crew.dual_role)
