"""One attack. `aim` settles everything before the dice, so the roll and its odds cannot disagree."""

from fractions import Fraction
from typing import Literal, cast

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.dice import Faces, Roll
from driftline.core.errors import IllegalError
from driftline.core.odds import Distribution, chained, dice_odds, mapped
from driftline.core.words import counted
from driftline.core.working import Modifier, Source, Working, total_of
from driftline.personal.micro import tasks
from driftline.personal.micro.arms import protection, title
from driftline.personal.micro.conditions import CONDITIONS, Condition, condition_of
from driftline.personal.micro.rules import MicroRules, WeaponBand
from driftline.personal.micro.scales import band_at, limit_of

Outcome = Literal["miss", "hit", "critical"]
OUTCOMES: tuple[Outcome, ...] = ("miss", "hit", "critical")
_REACH = ("touching", "close")


class Attack(Struct, frozen=True, kw_only=True):
    """`condition` is the attacker's and `tool` the weapon's. `armor`, `evading` and `at_object` are the target's."""

    combat: int
    weapon: str
    metres: float
    condition: Condition = "fair"
    tool: Condition = "fair"
    modifier: int = 0
    non_lethal: bool = False
    armor: tuple[str, ...] = ()
    evading: bool = False
    at_object: bool = False


class Shot(Struct, frozen=True):
    """`pool` lists the damage dice and all that takes from them. `stun_dice` is 0 for a deadly attack."""

    task: tasks.Task
    pool: tuple[Modifier, ...]
    critical_times: int
    stun_dice: int = 0
    sources: tuple[Source, ...] = ()

    @property
    def dice(self) -> int:
        return max(0, total_of(self.pool))


class Blow(Struct, frozen=True):
    result: Outcome
    damage: int
    stun_rounds: int
    workings: tuple[Working, ...]


def reach(weapon: str, rules: MicroRules) -> float:
    return limit_of(rules.ranges[rules.weapons[weapon].band])


def dice_at(weapon: str, metres: float, rules: MicroRules) -> int:
    """A weapon's damage dice, after any fall-off. A target out of range is refused."""
    arm = rules.weapons[weapon]
    if metres > reach(weapon, rules):
        raise IllegalError(
            f"{metres:g} m is out of range: the {title(weapon)} reaches {reach(weapon, rules):g} m ({title(arm.band)})."
        )
    return arm.fall_off.get(cast(WeaponBand, band_at(metres, rules)), arm.dice)


def to_hit(
    combat: int, rules: MicroRules, *, harder: bool, condition: Condition, tool: Condition = "fair", modifier: int = 0
) -> tasks.Task:
    extra = rules.combat.evade_harder if harder else 0
    hit, critical = rules.combat.hit + extra, rules.combat.critical + extra
    grades = (tasks.Grade(critical, "critical"), *([tasks.Grade(hit, "hit")] if hit < critical else []))
    return tasks.task(
        combat, grades, rules, label="To hit", trait_name="Combat", condition=condition, tool=tool, modifier=modifier
    )


def aim(attack: Attack, rules: MicroRules) -> Shot:
    name, weapon = attack.weapon, rules.weapons[attack.weapon]
    dice, band = dice_at(name, attack.metres, rules), band_at(attack.metres, rules)
    last_band = band == weapon.band and band not in _REACH
    harder = "last band" if last_band else "evading" if attack.evading else ""
    listed = f"fall_off.{band}" if band in weapon.fall_off else "dice"
    pool = [Modifier(title(name), dice, rules.origin(f"weapons.{name}.{listed}"))]
    layer, stopped = protection(attack.armor, weapon, rules)
    if stopped:
        pool.append(Modifier(title(layer), -stopped, rules.origin(f"armor.{layer}.dice")))
    if harder and not (last_band and band in weapon.fall_off):
        pool.append(Modifier(harder, -rules.combat.evade_dice, rules.origin("combat.evade_dice")))
    if attack.non_lethal and attack.at_object:
        pool.append(Modifier("an object cannot be stunned", -dice))
    task = to_hit(
        attack.combat,
        rules,
        harder=bool(harder),
        condition=attack.condition,
        tool=attack.tool,
        modifier=attack.modifier,
    )
    return Shot(
        replace(task, label=f"To hit ({harder})") if harder else task,
        tuple(pool),
        rules.combat.critical_times,
        rules.combat.stun_dice if attack.non_lethal else 0,
        rules.sources("combat.hit", "combat.critical", *([f"weapons.{name}.band"] if last_band else [])),
    )


def describe_pool(shot: Shot) -> str:
    """`3D rifle, -2D cloth`."""
    return ", ".join(
        f"{part.value}D {part.name}" + ("" if part.origin == "published" else f" [{part.origin}]") for part in shot.pool
    )


def strike(shot: Shot, thrown: Faces, roll: Roll) -> Blow:
    """The result of a to-hit throw. It is passed in because a grenade compares one throw with many people."""
    attempt = tasks.judge(shot.task, thrown, "miss")
    result, aimed = _outcome(attempt.grade), replace(attempt.working, sources=shot.sources)
    if result == "miss":
        return Blow(result, 0, 0, (aimed,))
    label = f"Damage ({describe_pool(shot)})"
    if not shot.dice:
        return Blow(result, 0, 0, (aimed, Working(label=label, total=0, outcome="no dice left")))
    if shot.stun_dice:
        faces = roll(shot.stun_dice)
        stun = Working(label="Stun", dice=faces, kept=faces, total=sum(faces), outcome=counted(sum(faces), "round"))
        return Blow(result, 0, sum(faces), (aimed, stun))
    faces = roll(shot.dice)
    damage = _damage(shot, result, sum(faces))
    extra = (Modifier("critical", damage - sum(faces)),) if result == "critical" else ()
    return Blow(result, damage, 0, (aimed, Working(label=label, dice=faces, kept=faces, modifiers=extra, total=damage)))


def _outcome(grade: tasks.Grade | None) -> Outcome:
    return "miss" if grade is None else cast(Outcome, grade.name)


def _damage(shot: Shot, result: Outcome, rolled: int) -> int:
    if result == "miss" or shot.stun_dice:
        return 0
    return rolled * (shot.critical_times if result == "critical" else 1)


def outcome_odds(shot: Shot) -> dict[Outcome, Fraction]:
    odds = mapped(tasks.grade_odds(shot.task), _outcome)
    return {outcome: odds.get(outcome, Fraction(0)) for outcome in OUTCOMES}


def damage_odds(shot: Shot) -> dict[int, Fraction]:
    def after(result: Outcome) -> Distribution[int]:
        return mapped(dice_odds(shot.dice), lambda rolled: _damage(shot, result, rolled))

    return {damage: chance for damage, chance in sorted(chained(outcome_odds(shot), after).items()) if chance}


def condition_odds(shot: Shot, points: int, maximum: int) -> dict[Condition, Fraction]:
    odds = mapped(damage_odds(shot), lambda damage: condition_of(points - damage, maximum))
    return {condition: odds.get(condition, Fraction(0)) for condition in CONDITIONS}
