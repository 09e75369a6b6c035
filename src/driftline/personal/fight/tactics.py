"""How people fight when nobody plays them. It is also every action prompt's default."""

from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from driftline.core.errors import IllegalError
from driftline.core.odds import mean
from driftline.personal.fight import aiming
from driftline.personal.fight.messages import Action, Aid, Attack, Evade, Move, Pass
from driftline.personal.fight.moving import pace_of, within_reach
from driftline.personal.fight.people import Person, metres_between
from driftline.personal.fight.scene import FightScene
from driftline.personal.micro.attack import Shot, damage_odds, dice_at


def choose(scene: FightScene, person: Person) -> Action:
    """Attack the nearest enemy who can be hurt, or else close on one; failing both, help the dying or take cover."""
    micro = scene.terms.system == "micro"
    others = sorted(scene.people.values(), key=lambda other: metres_between(person.at, other.at))
    if person.standing:
        enemies = [other for other in others if other.standing and other.side != person.side]
        for enemy in enemies:
            if attack := _best_attack(scene, person, enemy):
                return attack
        for enemy in enemies if pace_of(scene, person) else ():
            if not within_reach(scene, person, enemy) and _best_attack(scene, replace(person, at=enemy.at), enemy):
                return Move(toward=enemy.id)
    for friend in () if person.natural else others:
        if friend.dying and friend.side == person.side and within_reach(scene, person, friend):
            return Aid(friend.id)
    return Evade() if micro and person.standing and person.id not in scene.progress.bracing else Pass()


def _best_attack(scene: FightScene, person: Person, enemy: Person) -> Attack | None:
    worth = {weapon: _worth(scene, person, Attack(enemy.id, weapon)) for weapon in person.arms}
    best = max(worth, key=worth.__getitem__)
    return Attack(enemy.id, best) if worth[best] else None


def _worth(scene: FightScene, person: Person, attack: Attack) -> Fraction:
    """Mean damage to the target. An attack that would catch a friend is worth nothing."""
    try:
        aim = aiming.take_aim(scene, person, attack)
    except IllegalError:
        return Fraction(0)
    target = aim.caught[0]
    if any(other.side == person.side and not other.body.dead for other in aim.caught):
        return Fraction(0)
    if scene.terms.system == "micro":
        return _mean_damage(aiming.shot_at(scene, aim, target))
    return aiming.hit_chance(scene, aim) * dice_at(aim.weapon, aim.metres, scene.terms.rules.micro)


@lru_cache(maxsize=4096)
def _mean_damage(shot: Shot) -> Fraction:
    return mean(damage_odds(shot))
