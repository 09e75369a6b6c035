"""One Micro attack, and the odds of duels and of groups."""

from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from msgspec import Struct

from driftline.core.answer import Answer, Chart, labelled, spread
from driftline.core.calculator import Calculator
from driftline.core.errors import MalformedError
from driftline.core.forms import Field, form_of
from driftline.core.odds import percent
from driftline.core.words import counted
from driftline.personal.calculators.questions import (
    ARMOR,
    CONDITION,
    FULL_POINTS,
    TL,
    TOOL,
    TRAIT,
    Modifier,
    PeopleAsker,
    PointsLeft,
    conditions_asked,
    health_asked,
    weapon_choices,
)
from driftline.personal.classic.damage import parse_damage
from driftline.personal.classic.stats import parse_stats
from driftline.personal.classic.wounds import wounds_of
from driftline.personal.fight.people import MOST_PEOPLE
from driftline.personal.fight.setup import MOST_METRES, Recruit, Setup, armor_named
from driftline.personal.limits import within
from driftline.personal.micro import attack as attacks
from driftline.personal.micro.arms import Layer, layer_named, weapon_named
from driftline.personal.micro.characters import survival
from driftline.personal.micro.conditions import Condition, condition_of
from driftline.personal.micro.duel import MOST_SURVIVAL, Duellist, duel_odds
from driftline.personal.micro.scales import band_at
from driftline.personal.rules import System

if TYPE_CHECKING:
    from driftline.personal.fight.simulate import Tally

T = TypeVar("T")

# Python refuses to read or write a longer whole number than 4,300 digits.
_LONGEST_FRACTION = 10**4000


_WEAPON = Field("Weapon", "One from the list of weapons, or a short form such as SMG.", offers=weapon_choices)


class AttackQuestion(Struct, frozen=True, kw_only=True):
    weapon: Annotated[str, _WEAPON._replace(value="rifle", wide=True)]
    combat: Annotated[int, Field("Attacker's Combat", "", *TRAIT, value="3")]
    range: Annotated[float, Field("Range in metres", "", 0, 10**9, value="20")]
    condition: Annotated[str, CONDITION._replace(label="Attacker is")] = "fair"
    tool: Annotated[str, TOOL._replace(label="Weapon is")] = "fair"
    armor: Annotated[tuple[str, ...], ARMOR._replace(label="Target's armour")] = ()
    armor_tl: Annotated[int | None, Field("Armour's tech level", "", *TL, ehex=True, hidden=True, aliases=("tl",))] = (
        None
    )
    survival: Annotated[int, Field("Target's full points", "Survival or Structure.", *FULL_POINTS, value="7")]
    points: PointsLeft = None
    modifier: Modifier = 0
    evading: Annotated[bool, Field("Target evades or has cover", aliases=("cover",))] = False
    non_lethal: Annotated[bool, Field("Non-lethal", "Stun or restrain.")] = False
    object: Annotated[bool, Field("Target is an object")] = False


def layers_asked(armor: tuple[str, ...], asker: PeopleAsker) -> list[Layer]:
    with asker.field("armor"):
        return [layer_named(name, asker.rules.micro) for text in armor for name in text.split(",") if name.strip()]


def consequences(condition: Condition, asker: PeopleAsker, is_object: bool = False) -> list[str]:
    """What being in this condition means."""
    rules = asker.rules.micro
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


def _shot(asked: AttackQuestion, asker: PeopleAsker) -> attacks.Shot:
    rules = asker.rules.micro
    with asker.field("weapon"):
        weapon = weapon_named(asked.weapon, rules)
    with asker.field("range"):
        attacks.dice_at(weapon, asked.range, rules)
    layers = layers_asked(asked.armor, asker)
    condition, tool = conditions_asked(asked.condition, asked.tool, asker)
    attack = attacks.Attack(
        combat=asked.combat,
        weapon=weapon,
        metres=asked.range,
        condition=condition,
        tool=tool,
        modifier=asked.modifier,
        non_lethal=asked.non_lethal,
        armor=tuple(str(layer if layer.tl is not None else layer._replace(tl=asked.armor_tl)) for layer in layers),
        evading=asked.evading,
        at_object=asked.object,
    )
    return attacks.aim(attack, rules)


def attack(asked: AttackQuestion, asker: PeopleAsker) -> Answer:
    shot, target = _shot(asked, asker), health_asked(asked.survival, asked.points, asker, is_object=asked.object)
    outcomes, damage = attacks.outcome_odds(shot), attacks.damage_odds(shot)
    conditions = attacks.condition_odds(shot, target.points, target.maximum)
    hit = 1 - outcomes["miss"]
    harmless = not (hit and shot.dice)
    facts: dict[str, object] = {"band": band_at(asked.range, asker.rules.micro), "damage_dice": shot.dice}
    facts |= {"cannot_hurt": harmless, "odds": {"result": outcomes, "condition": conditions, "damage": damage}}
    notes = [f"Damage dice: {attacks.describe_pool(shot)}."]
    charts = [Chart("To hit", labelled({str(name): chance for name, chance in outcomes.items()}))]
    if not (harmless or asked.non_lethal):
        charts.append(Chart("Condition afterwards", labelled({str(name): p for name, p in conditions.items()})))
    if asker.odds_only:
        charts += [] if len(damage) == 1 else [spread("Damage", damage)]
        return Answer("This cannot hurt them" if harmless else f"{percent(hit)} to hit", facts, notes, charts=charts)
    blow = attacks.strike(shot, asker.roll("to-hit")(2), asker.roll("stun" if asked.non_lethal else "damage"))
    points = target.points - blow.damage
    condition = condition_of(points, target.maximum)
    facts |= {"result": blow.result, "total": blow.workings[0].total, "damage": blow.damage, "points": points}
    facts |= {"condition": condition, "stun_rounds": blow.stun_rounds}
    headline = {"miss": "A miss", "hit": "A hit", "critical": "A critical hit"}[blow.result]
    if blow.stun_rounds:
        headline += f": no moves or attacks for {counted(blow.stun_rounds, 'round')}"
    elif blow.result != "miss":
        headline += f" for {blow.damage}: {points} of {target.maximum} left, {condition.title()}"
    notes = [*(["This cannot hurt them."] if harmless else []), *consequences(condition, asker, asked.object)]
    return Answer(headline, facts, notes, blow.workings, charts)


def _both(key: str, values: tuple[T, ...], asker: PeopleAsker) -> tuple[T, T]:
    if len(values) not in (1, 2):
        raise MalformedError(
            f"{asker.label(key)}: Give two values, for A and then B, or one for both; not {len(values)}."
        )
    return values[0], values[-1]


def _of_each(field: Field, what: str, value: str, only: tuple[str, ...] = ()) -> Field:
    """A field with a value for each side."""
    each, text = (f"A's {what}", f"B's {what}"), f"{field.help} A's and then B's, or one for both."
    return field._replace(help=text.strip(), many="parted", each=each, value=value, wide=False, only=only)


_COMBAT = Field("Combat", "", *TRAIT)


class DuelQuestion(Struct, frozen=True, kw_only=True):
    combat: Annotated[tuple[int, ...], _of_each(_COMBAT, "Combat", "6,3")]
    damage: Annotated[tuple[str, ...], _of_each(Field("Damage", "The dice left after armour."), "damage", "1D,2D")]
    survival: Annotated[
        tuple[int | None, ...],
        Field("Survival", "Combat + 4, unless given.", 1, MOST_SURVIVAL, hint="Combat + 4", hidden=True),
    ] = ()


def duel(asked: DuelQuestion, asker: PeopleAsker) -> Answer:
    rules, combat, damage = (
        asker.rules.micro,
        _both("combat", asked.combat, asker),
        _both("damage", asked.damage, asker),
    )
    with asker.field("damage"):
        dice = [_plain_dice(text) for text in damage]
    given = zip(_both("survival", asked.survival or (None,), asker), combat, strict=True)
    with asker.field("combat"):
        full = [
            within(value or survival(skill, rules), 1, MOST_SURVIVAL, "Survival in an exact duel")
            for value, skill in given
        ]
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
    system: Annotated[System, Field("System", switches=True)]
    range: Annotated[float, Field("Metres apart", "At the start.", 0, MOST_METRES)] = 20
    count: Annotated[tuple[int, ...], _of_each(Field("How many", "", 1, MOST_PEOPLE // 2), "number", "2,5")]
    combat: Annotated[tuple[int, ...], _of_each(_COMBAT, "Combat", "4,1", only=("micro",))] = (3,)
    stats: Annotated[tuple[str, ...], _of_each(Field("Stats"), "stats", "989,777", only=("classic",))] = ("777",)
    skill: Annotated[tuple[int, ...], _of_each(Field("Skill to hit"), "skill", "2,0", only=("classic",))] = (0,)
    weapon: Annotated[tuple[str, ...], _of_each(_WEAPON, "weapon", "carbine,cutlass")]
    armor: Annotated[tuple[str, ...], _of_each(ARMOR._replace(help=""), "armour", "jack")] = ("none",)
    errata: Annotated[bool, Field("First blood is each fight's first wound", "By the errata.", only=("classic",))] = (
        False
    )
    fights: Annotated[int, Field("Fights", "How many times to fight it.", 1, 10**6, hidden=True)] = 1000


def _side(asked: GroupsQuestion, at: int, asker: PeopleAsker) -> Recruit:
    ours: dict[str, Any] = {
        key: _both(key, getattr(asked, key), asker)[at] for key, field in form_of(GroupsQuestion).items() if field.each
    }
    with asker.field("weapon"):
        ours["weapons"] = (weapon_named(ours.pop("weapon"), asker.rules.micro),)
    with asker.field("armor"):
        ours["armor"] = armor_named([ours["armor"]], asker.rules.micro)
    with asker.field("stats"):
        wounds_of(parse_stats(ours["stats"]), None, asker.rules.classic)
    return Recruit(name="AB"[at], side="AB"[at], **ours)


def groups(asked: GroupsQuestion, asker: PeopleAsker) -> Answer:
    # Every command's start would pay for the whole fight.
    from driftline.personal.fight.simulate import simulate

    people = (_side(asked, 0, asker), _side(asked, 1, asker))
    setup = Setup(rules=asker.rules, system=asked.system, people=people, metres=asked.range, errata=asked.errata)
    with asker.field("fights"):
        tally = simulate(setup, asked.fights, str(asker.roll("seed")(50)))
    return tally_answer(tally, asked.system)


def tally_answer(tally: "Tally", system: System) -> Answer:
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


ATTACK = Calculator(
    "attack",
    "The roll to hit, its damage and the condition that it leaves.",
    AttackQuestion,
    attack,
    "two to hit, then on a hit the damage dice, or one for a stun",
    odds=True,
)
DUEL = Calculator(
    "duel", "The exact odds of a duel, in which both attack twice a turn until one is Critical.", DuelQuestion, duel
)
GROUPS = Calculator(
    "groups", "The odds of a fight between two groups, by simulation.", GroupsQuestion, groups, simulates=True
)
