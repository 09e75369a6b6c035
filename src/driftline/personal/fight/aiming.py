"""An attack before its dice: whom it catches, and its odds. The referee, the previews and the tactics all ask here."""

from fractions import Fraction

from msgspec import Struct

from driftline.core.errors import IllegalError
from driftline.core.working import Modifier
from driftline.personal.classic import attack as classic
from driftline.personal.classic.damage import Damage
from driftline.personal.classic.odds import MOST_DICE_FOR_ODDS, zeros_odds
from driftline.personal.classic.stats import STATES
from driftline.personal.classic.wounds import Wounds, is_first_blood
from driftline.personal.fight.messages import Attack
from driftline.personal.fight.people import Person, metres_between
from driftline.personal.fight.scene import FightScene
from driftline.personal.micro import attack as micro
from driftline.personal.micro.arms import protection, title, weapon_named
from driftline.personal.rules import status


class AimedAttack(Struct, frozen=True):
    """An attack that the rules allow. `caught` is the target, and then everyone else in a grenade's burst."""

    attacker: Person
    weapon: str
    metres: float
    non_lethal: bool
    caught: tuple[Person, ...]


class Forecast(Struct, frozen=True):
    """What an attack may do to one person. `after` is the chance of each condition or state, misses included.

    `guessed` says that the referee has not typed this Classic modifier yet, so 0 stands in.
    """

    victim: Person
    needs: int
    hit: Fraction
    critical: Fraction
    dice: int
    pool: str
    after: dict[str, Fraction]
    guessed: bool = False

    @property
    def harmless(self) -> bool:
        return not (self.hit and self.dice)


def take_aim(scene: FightScene, attacker: Person, order: Attack) -> AimedAttack:
    rules, target = scene.terms.rules.micro, scene.person(order.target)
    weapon = weapon_named(order.weapon, rules) if order.weapon else attacker.arms[0]
    if weapon not in attacker.arms:
        raise IllegalError(f"{attacker.name} has no {title(weapon)}.")
    if attacker.stunned:
        raise IllegalError(f"{attacker.name} is stunned, and cannot attack.")
    if target.id == attacker.id:
        raise IllegalError(f"{attacker.name} cannot be their own target.")
    if not can_be_hit(target):
        raise IllegalError(f"{target.name} is already {status(target.body)}.")
    if order.non_lethal and scene.terms.system == "classic":
        raise IllegalError("Non-lethal attacks belong to Micro Traveller.")
    metres, burst = metres_between(attacker.at, target.at), rules.weapons[weapon].burst
    micro.dice_at(weapon, metres, rules)
    others = [person for person in scene.people.values() if person.id != target.id] if burst else []
    near = [person for person in others if can_be_hit(person) and metres_between(person.at, target.at) <= burst]
    return AimedAttack(attacker, weapon, metres, order.non_lethal, (target, *near))


def can_be_hit(person: Person) -> bool:
    # A Micro corpse can still be put beyond revival.
    return not person.body.dead if isinstance(person.body, Wounds) else person.body.condition != "destroyed"


def shot_at(scene: FightScene, aim: AimedAttack, victim: Person) -> micro.Shot:
    attack = micro.Attack(
        combat=aim.attacker.traits.combat,
        weapon=aim.weapon,
        metres=aim.metres,
        condition=aim.attacker.health.condition,
        tool="serious" if aim.weapon in aim.attacker.damaged else "fair",
        non_lethal=aim.non_lethal,
        armor=victim.armor,
        evading=victim.evading or victim.cover,
        at_object=victim.is_object,
    )
    return micro.aim(attack, scene.terms.rules.micro)


def situation(scene: FightScene, aim: AimedAttack, victim: Person) -> tuple[str, str, str]:
    """The weapon, armour and range that a Classic modifier is kept for."""
    rules = scene.terms.rules
    armor, _ = protection(victim.armor, rules.micro.weapons[aim.weapon], rules.micro)
    return aim.weapon, armor, classic.band_at(aim.metres, rules.classic)


def known_modifier(scene: FightScene, case: tuple[str, str, str]) -> int | None:
    typed = scene.progress.modifiers.get("/".join(case))
    listed = classic.listed_modifier(*case, scene.terms.rules.classic) if typed is None else typed
    return 0 if listed is None and not scene.terms.ask_modifiers else listed


def throw_modifiers(aim: AimedAttack, case: tuple[str, str, str], value: int) -> tuple[Modifier, ...]:
    weapon, armor, band = map(title, case)
    typed = Modifier(f"{weapon} against {'no armour' if armor == 'none' else armor} at {band} range", value, "house")
    skill = Modifier("skill", aim.attacker.weapon_skills.get(aim.weapon, aim.attacker.skill))
    return tuple(modifier for modifier in (skill, typed) if modifier.value)


def hit_chance(scene: FightScene, aim: AimedAttack) -> Fraction:
    """On the target. A Classic modifier that has not been typed yet counts as 0."""
    if scene.terms.system == "micro":
        return 1 - micro.outcome_odds(shot_at(scene, aim, aim.caught[0]))["miss"]
    case = situation(scene, aim, aim.caught[0])
    return classic.hit_chance(throw_modifiers(aim, case, known_modifier(scene, case) or 0), scene.terms.rules.classic)


def forecasts(scene: FightScene, aim: AimedAttack) -> list[Forecast]:
    forecast = _micro_forecast if scene.terms.system == "micro" else _classic_forecast
    return [forecast(scene, aim, victim) for victim in aim.caught]


def _micro_forecast(scene: FightScene, aim: AimedAttack, victim: Person) -> Forecast:
    shot = shot_at(scene, aim, victim)
    outcomes, after = micro.outcome_odds(shot), micro.condition_odds(shot, victim.health.points, victim.health.maximum)
    needs = shot.task.grades[-1].target - sum(modifier.value for modifier in shot.task.modifiers)
    return Forecast(
        victim,
        max(needs, shot.task.fails_on + 1),
        1 - outcomes["miss"],
        outcomes["critical"],
        shot.dice,
        micro.describe_pool(shot),
        {str(condition): chance for condition, chance in after.items()},
    )


def _classic_forecast(scene: FightScene, aim: AimedAttack, victim: Person) -> Forecast:
    rules, case = scene.terms.rules, situation(scene, aim, victim)
    known = known_modifier(scene, case)
    modifiers = throw_modifiers(aim, case, known or 0)
    hit, dice = classic.hit_chance(modifiers, rules.classic), micro.dice_at(aim.weapon, aim.metres, rules.micro)
    after: dict[str, Fraction] = {}
    if dice <= MOST_DICE_FOR_ODDS:
        wounds = victim.wounds
        zeros = zeros_odds(wounds.current, Damage(dice), is_first_blood(wounds, scene.terms.errata))
        after = {state: hit * chance for state, chance in zip(STATES, zeros, strict=True)}
        after[STATES[wounds.current.count(0)]] += 1 - hit
    needs = rules.classic.hit - sum(modifier.value for modifier in modifiers)
    return Forecast(victim, needs, hit, Fraction(0), dice, f"{dice}D {title(aim.weapon)}", after, known is None)
