"""One Micro attack, and the odds of duels and of groups."""

from fractions import Fraction
from typing import TypeVar

from msgspec import Struct

from driftline.core.answer import Answer, Chart, labelled, spread
from driftline.core.errors import MalformedError
from driftline.core.odds import percent
from driftline.core.words import counted
from driftline.personal.classic.damage import parse_damage
from driftline.personal.classic.stats import parse_stats
from driftline.personal.classic.wounds import wounds_of
from driftline.personal.desk.answer import Desk
from driftline.personal.desk.tasks import conditions_asked
from driftline.personal.fight.people import MOST_PEOPLE
from driftline.personal.fight.setup import MOST_METRES, Recruit, Setup, armor_named, check_skill
from driftline.personal.fight.simulate import Tally, simulate
from driftline.personal.limits import MOST_TRAIT, within
from driftline.personal.micro import attack as attacks
from driftline.personal.micro.arms import Layer, layer_named, weapon_named
from driftline.personal.micro.characters import survival
from driftline.personal.micro.conditions import Condition, check_maximum, condition_of
from driftline.personal.micro.duel import MOST_SURVIVAL, Duellist, duel_odds
from driftline.personal.micro.health import Health, health_of
from driftline.personal.micro.scales import band_at, check_tl
from driftline.personal.rules import System

T = TypeVar("T")

# Python refuses to read or write a longer whole number than 4,300 digits.
_LONGEST_FRACTION = 10**4000


class AttackQuestion(Struct, frozen=True, kw_only=True):
    """`survival` and `points` are the target's. `condition` is the attacker's, and `tool` the weapon's."""

    combat: int
    weapon: str
    range: float
    survival: int
    points: int | None = None
    armor: tuple[str, ...] = ()
    armor_tl: int | None = None
    evading: bool = False
    non_lethal: bool = False
    object: bool = False
    condition: str = "fair"
    tool: str = "fair"
    modifier: int = 0
    odds: bool = False


def health_asked(maximum: int, points: int | None, desk: Desk, *, is_object: bool = False) -> Health:
    with desk.field("survival"):
        check_maximum(maximum)
    with desk.field("points"):
        return health_of(maximum, points, is_object=is_object)


def layers_asked(armor: tuple[str, ...], desk: Desk) -> list[Layer]:
    with desk.field("armor"):
        return [layer_named(name, desk.rules.micro) for text in armor for name in text.split(",") if name.strip()]


def consequences(condition: Condition, desk: Desk, is_object: bool = False) -> list[str]:
    """What being in this condition means."""
    rules = desk.rules.micro
    if condition == "destroyed":
        return ["Destroyed: beyond any recovery."]
    if condition == "fair":
        return []
    if is_object and condition == "serious":
        return [f"Serious: any task with it fails on bare dice of {rules.tasks.damaged_tool_fails_on} or less."]
    if is_object:
        return ["Critical: useless until repaired."]
    if condition == "serious":
        return [f"Serious: {rules.tasks.serious} to tasks, and half movement."]
    dies = f"dies in {rules.combat.dying_dice}D minutes without aid (Worlds {rules.combat.aid_target}+ at Close range)"
    return [f"Critical: {rules.tasks.critical} to tasks, cannot move, and {dies}."]


def _shot(asked: AttackQuestion, desk: Desk) -> attacks.Shot:
    rules = desk.rules.micro
    with desk.field("combat"):
        within(asked.combat, 0, MOST_TRAIT, "Combat")
    with desk.field("modifier"):
        within(asked.modifier, -MOST_TRAIT, MOST_TRAIT, "A modifier")
    with desk.field("weapon"):
        weapon = weapon_named(asked.weapon, rules)
    with desk.field("range"):
        attacks.dice_at(weapon, asked.range, rules)
    with desk.field("armor_tl"):
        made = None if asked.armor_tl is None else check_tl(asked.armor_tl)
    layers = layers_asked(asked.armor, desk)
    condition, tool = conditions_asked(asked.condition, asked.tool, desk)
    attack = attacks.Attack(
        combat=asked.combat,
        weapon=weapon,
        metres=asked.range,
        condition=condition,
        tool=tool,
        modifier=asked.modifier,
        non_lethal=asked.non_lethal,
        armor=tuple(str(layer if layer.tl is not None else layer._replace(tl=made)) for layer in layers),
        evading=asked.evading,
        at_object=asked.object,
    )
    return attacks.aim(attack, rules)


def attack(asked: AttackQuestion, desk: Desk) -> Answer:
    shot, target = _shot(asked, desk), health_asked(asked.survival, asked.points, desk, is_object=asked.object)
    outcomes, damage = attacks.outcome_odds(shot), attacks.damage_odds(shot)
    conditions = attacks.condition_odds(shot, target.points, target.maximum)
    hit = 1 - outcomes["miss"]
    harmless = not (hit and shot.dice)
    facts: dict[str, object] = {"band": band_at(asked.range, desk.rules.micro), "damage_dice": shot.dice}
    facts |= {"cannot_hurt": harmless, "odds": {"result": outcomes, "condition": conditions, "damage": damage}}
    notes = [f"Damage dice: {attacks.describe_pool(shot)}."]
    charts = [Chart("To hit", labelled({str(name): chance for name, chance in outcomes.items()}))]
    if not (harmless or asked.non_lethal):
        charts.append(Chart("Condition afterwards", labelled({str(name): p for name, p in conditions.items()})))
    if asked.odds:
        charts += [] if len(damage) == 1 else [spread("Damage", damage)]
        return Answer("This cannot hurt them" if harmless else f"{percent(hit)} to hit", facts, notes, charts=charts)
    blow = attacks.strike(shot, desk.roll("to-hit")(2), desk.roll("stun" if asked.non_lethal else "damage"))
    points = target.points - blow.damage
    condition = condition_of(points, target.maximum)
    facts |= {"result": blow.result, "total": blow.workings[0].total, "damage": blow.damage, "points": points}
    facts |= {"condition": condition, "stun_rounds": blow.stun_rounds}
    headline = {"miss": "A miss", "hit": "A hit", "critical": "A critical hit"}[blow.result]
    if blow.stun_rounds:
        headline += f": no moves or attacks for {counted(blow.stun_rounds, 'round')}"
    elif blow.result != "miss":
        headline += f" for {blow.damage}: {points} of {target.maximum} left, {condition.title()}"
    notes = [*(["This cannot hurt them."] if harmless else []), *consequences(condition, desk, asked.object)]
    return Answer(headline, facts, notes, blow.workings, charts)


def _both(values: tuple[T, ...]) -> tuple[T, T]:
    if len(values) not in (1, 2):
        raise MalformedError(f"Give two values, for A and then B, or one for both; not {len(values)}.")
    return values[0], values[-1]


class DuelQuestion(Struct, frozen=True, kw_only=True):
    combat: tuple[int, ...]
    damage: tuple[str, ...]
    survival: tuple[int | None, ...] = (None,)


def duel(asked: DuelQuestion, desk: Desk) -> Answer:
    rules = desk.rules.micro
    with desk.field("combat"):
        combat = [within(value, 0, MOST_TRAIT, "Combat") for value in _both(asked.combat)]
    with desk.field("damage"):
        dice = [_plain_dice(text) for text in _both(asked.damage)]
    with desk.field("survival"):
        given = zip(_both(asked.survival), combat, strict=True)
        full = [survival(skill, rules) if value is None else value for value, skill in given]
        for value in full:
            within(value, 1, MOST_SURVIVAL, "Survival in an exact duel")
    a, b = map(Duellist, combat, dice, full)
    odds = duel_odds(a, b, rules)
    chances = {"a_wins": odds.a_wins, "b_wins": odds.b_wins, "both_out": odds.both_out, "stalemate": odds.stalemate}
    shown = {"A wins": odds.a_wins, "B wins": odds.b_wins, "Both fall": odds.both_out}
    shown |= {"Neither can win": odds.stalemate} if odds.stalemate else {}
    facts: dict[str, object] = {key: _writable(chance) for key, chance in chances.items()}
    notes = [
        f"{name}: Combat {who.combat}, {who.dice}D, Survival {who.survival}." for name, who in (("A", a), ("B", b))
    ]
    return Answer(
        f"A wins {percent(odds.a_wins)}, B wins {percent(odds.b_wins)}",
        facts | {"decimal": {key: float(chance) for key, chance in chances.items()}},
        [*notes, "Exact. Both attack with every action until one is Critical; tied initiative can fell both."],
        charts=[Chart("The duel", shown)],
    )


def _writable(chance: Fraction) -> Fraction | float:
    return chance if chance.denominator < _LONGEST_FRACTION else float(chance)


def _plain_dice(text: str) -> int:
    if text.strip().lower() in ("0", "0d", "0d6"):
        return 0
    damage = parse_damage(text)
    if damage.bonus:
        raise MalformedError(f"Micro damage is whole dice, such as {damage.dice}D.")
    return damage.dice


class GroupsQuestion(Struct, frozen=True, kw_only=True):
    """Each list gives side A and then side B. Micro uses `combat`, and Classic `stats` and `skill`."""

    system: System
    count: tuple[int, ...]
    weapon: tuple[str, ...]
    armor: tuple[str, ...] = ("none",)
    combat: tuple[int, ...] = (3,)
    stats: tuple[str, ...] = ("777",)
    skill: tuple[int, ...] = (0,)
    range: float = 20
    fights: int = 300
    errata: bool = False


def _sides(asked: GroupsQuestion, desk: Desk) -> tuple[Recruit, ...]:
    rules = desk.rules.micro
    with desk.field("count"):
        counts = [within(count, 1, MOST_PEOPLE // 2, "A side") for count in _both(asked.count)]
    with desk.field("weapon"):
        weapons = [weapon_named(name, rules) for name in _both(asked.weapon)]
    with desk.field("armor"):
        armor = [armor_named([name], rules) for name in _both(asked.armor)]
    with desk.field("combat"):
        combat = [within(value, 0, MOST_TRAIT, "Combat") for value in _both(asked.combat)]
    with desk.field("skill"):
        skills = [check_skill(value) for value in _both(asked.skill)]
    with desk.field("stats"):
        stats = _both(asked.stats)
        for text in stats:
            wounds_of(parse_stats(text), None, desk.rules.classic)
    return tuple(
        Recruit(
            name=side,
            side=side,
            count=counts[at],
            combat=combat[at],
            stats=stats[at],
            skill=skills[at],
            weapons=(weapons[at],),
            armor=armor[at],
        )
        for at, side in enumerate("AB")
    )


def groups(asked: GroupsQuestion, desk: Desk) -> Answer:
    with desk.field("range"):
        within(asked.range, 0, MOST_METRES, "The metres between the sides")
    people = _sides(asked, desk)
    setup = Setup(rules=desk.rules, system=asked.system, people=people, metres=asked.range, errata=asked.errata)
    with desk.field("fights"):
        tally = simulate(setup, asked.fights, str(desk.roll("seed")(50)))
    return tally_answer(tally, asked.system)


def tally_answer(tally: Tally, system: System) -> Answer:
    rates = {f"{side} wins": rate for side, rate in tally.wins.items()} | {"Neither": tally.draws}
    intervals = {name: (rate.low, rate.high) for name, rate in rates.items()}
    charts = [Chart("Who is left standing", {name: rate.rate for name, rate in rates.items()}, intervals=intervals)]
    for side, counts in tally.down.items():
        fallen = {str(number): count / tally.fights for number, count in enumerate(counts)}
        charts.append(Chart(f"How many of {side} fall", fallen, spread=True))
    notes = [
        f"Simulated: {counted(tally.fights, 'fight')} of {tally.mean_rounds:.1f} rounds on average; 95% intervals."
    ]
    if system == "classic":
        notes.append("A weapon, armour and range that your rules file does not list is thrown with no modifier.")
    facts = {"fights": tally.fights, "wins": tally.wins, "draws": tally.draws, "mean_rounds": tally.mean_rounds}
    side, first = next(iter(tally.wins.items()))
    headline = f"{side} wins {percent(first.rate)} ({percent(first.low)} to {percent(first.high)})"
    return Answer(headline, facts | {"down": tally.down}, notes, charts=charts)
