"""`micro`: Micro Traveller, one rule at a time."""

from typing import Annotated

import typer

from driftline.cli import people
from driftline.cli.app import PEOPLE, group
from driftline.cli.options import Json, RealDice, RulesFile, Seed, numbers
from driftline.cli.people import Days, Hours, Minutes, Rounds, Time, Weeks, ask, listed, span
from driftline.cli.quantities import ehex_option
from driftline.core.errors import MalformedError

micro = group("micro", "Micro Traveller: characters, tasks, attacks, hazards, healing and look-ups.", PEOPLE)

Trait = Annotated[int | None, typer.Option(help="6, 3 or 1. Dealt at random if left out.")]
Points = Annotated[int | None, typer.Option(help="The points left now. The default is all of them.")]
Armor = Annotated[
    list[str] | None, typer.Option("--armor", "--armour", help="Such as cloth or vacc-suit-13. The best layer counts.")
]
Condition = Annotated[str, typer.Option(help="Of whoever rolls: fair, serious or critical.")]
Tool = Annotated[str, typer.Option(help="The condition of the tool, vehicle or weapon.")]
Modifier = Annotated[int, typer.Option(help="Added to the roll.")]
OddsOnly = Annotated[bool, typer.Option("--odds", help="Show the odds, and roll nothing.")]


@micro.command()
def new(
    called: Annotated[str | None, typer.Argument(metavar="[NAME]")] = None,
    name: Annotated[str, typer.Option(help="The same as NAME.")] = "Traveller",
    combat: Trait = None,
    starships: Trait = None,
    worlds: Trait = None,
    species: str = "Human",
    service: Annotated[str, typer.Option(help="A sentence about their past.")] = "",
    goal: Annotated[list[str] | None, typer.Option(help="Give it up to five times.")] = None,
    achieved: Annotated[list[int] | None, typer.Option(help="The number of a goal reached, for 1 XP.")] = None,
    xp: Annotated[int, typer.Option(help="XP awarded by the referee.")] = 0,
    npc: Annotated[bool, typer.Option("--npc", help="Allow any trait values.")] = False,
    real: RealDice = None,
    seed: Seed = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """Make a character and print their sheet. --dice takes one die for each trait dealt from a choice."""
    from driftline.personal.desk import tasks

    question = tasks.CharacterQuestion(
        name=name if called is None else called,
        combat=combat,
        starships=starships,
        worlds=worlds,
        species=species,
        service=service,
        goal=tuple(goal or ()),
        achieved=tuple(achieved or ()),
        xp=xp,
        npc=npc,
    )
    ask(tasks.new, question, rules, as_json, real, seed)


@micro.command()
def task(
    trait: Annotated[int, typer.Option(help="The value of the trait that fits.")],
    difficulty: Annotated[
        str, typer.Option("--difficulty", "--target", help="From easy to impossible, or a number.")
    ] = "average",
    modifier: Modifier = 0,
    condition: Condition = "fair",
    tool: Tool = "fair",
    price: Annotated[int, typer.Option(help="Credits that success costs.")] = 0,
    grade: Annotated[list[str] | None, typer.Option(metavar="8:bribe:2000", help="Another outcome.")] = None,
    fails_on: Annotated[int, typer.Option(help="Bare dice of this or less always fail.")] = 0,
    every: Annotated[str, typer.Option(metavar="'1 minute'", help="Repeat at this interval until it works.")] = "",
    odds: OddsOnly = False,
    real: RealDice = None,
    seed: Seed = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """Roll a task: single, repeated or graded. --dice takes two for each try."""
    from driftline.personal.desk import tasks

    question = tasks.TaskQuestion(
        trait=trait,
        difficulty=difficulty,
        modifier=modifier,
        condition=condition,
        tool=tool,
        price=price,
        grade=tuple(grade or ()),
        fails_on=fails_on,
        every=every,
        odds=odds,
    )
    ask(tasks.task, question, rules, as_json, real, seed)


@micro.command()
def attack(
    combat: Annotated[int, typer.Option(help="The attacker's Combat.")],
    weapon: Annotated[str, typer.Option(help="A name or a short form; see `micro list weapons`.")],
    metres: Annotated[float, typer.Option("--range", help="In metres.")],
    survival: Annotated[int, typer.Option(help="The target's full Survival or Structure Points.")],
    points: Points = None,
    armor: Armor = None,
    armor_tl: Annotated[int | None, ehex_option("The armour's tech level.", "--armor-tl", "--tl")] = None,
    evading: Annotated[bool, typer.Option("--evading", "--cover", help="The target evades, or has cover.")] = False,
    non_lethal: Annotated[bool, typer.Option("--non-lethal", help="Stun or restrain.")] = False,
    is_object: Annotated[bool, typer.Option("--object", help="The target is not alive.")] = False,
    condition: Condition = "fair",
    tool: Tool = "fair",
    modifier: Modifier = 0,
    odds: OddsOnly = False,
    real: RealDice = None,
    seed: Seed = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """One attack. --dice takes two to hit, then on a hit the damage dice, or one for a stun."""
    from driftline.personal.desk import combat as desk

    question = desk.AttackQuestion(
        combat=combat,
        weapon=weapon,
        range=metres,
        survival=survival,
        points=points,
        armor=tuple(armor or ()),
        armor_tl=armor_tl,
        evading=evading,
        non_lethal=non_lethal,
        object=is_object,
        condition=condition,
        tool=tool,
        modifier=modifier,
        odds=odds,
    )
    ask(desk.attack, question, rules, as_json, real, seed)


@micro.command()
def duel(
    combat: Annotated[str, typer.Option(metavar="6,3", help="A's Combat and B's.")],
    damage: Annotated[str, typer.Option(metavar="1D,2D", help="The dice that each does, after armour.")],
    survival: Annotated[str, typer.Option(metavar="10,7", help="The default is Combat + 4.")] = "",
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """The exact odds of a duel, in which both attack twice a turn until one is Critical."""
    from driftline.personal.desk import combat as desk

    question = desk.DuelQuestion(
        combat=tuple(numbers(combat, "--combat")),
        damage=listed(damage),
        survival=tuple(numbers(survival, "--survival")) or (None,),
    )
    ask(desk.duel, question, rules, as_json)


@micro.command()
def groups(
    count: people.Counts,
    combat: Annotated[str, typer.Option(metavar="6,1", help="Each side's Combat.")],
    weapon: people.Weapons,
    armor: people.Armors = "none",
    metres: people.Apart = 20,
    fights: people.Fights = 1000,
    seed: Seed = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """The odds of a fight between two groups, by simulation, with intervals."""
    from driftline.personal.desk import combat as desk

    question = desk.GroupsQuestion(
        system="micro",
        count=tuple(numbers(count, "--count")),
        combat=tuple(numbers(combat, "--combat")),
        weapon=listed(weapon),
        armor=listed(armor),
        range=metres,
        fights=fights,
    )
    ask(desk.groups, question, rules, as_json, seed=seed)


@micro.command()
def hazard(
    name: Annotated[str, typer.Argument(metavar="HAZARD", help="Such as fall or vacuum; see `micro list hazards`.")],
    metres: Annotated[float | None, typer.Option("--metres", "--meters", help="The height of a fall.")] = None,
    gravity: Annotated[float, typer.Option("--gravity", "--g", help="For a fall, in G.")] = 1,
    km: Annotated[float | None, typer.Option(help="The distance from a blast.")] = None,
    rads: Annotated[float | None, typer.Option(help="Fallout, in rads an hour.")] = None,
    time: Time = "",
    rounds: Rounds = None,
    minutes: Minutes = None,
    hours: Hours = None,
    days: Days = None,
    weeks: Weeks = None,
    per_round: Annotated[int | None, typer.Option(help="The damage of a fire that is not listed.")] = None,
    survival: Annotated[int | None, typer.Option(help="The victim's full points, to see what is left.")] = None,
    points: Points = None,
    armor: Armor = None,
    chance: Annotated[int | None, typer.Option(help="A disease's chance in 6.")] = None,
    onset_dice: Annotated[int | None, typer.Option(help="Dice of days before a disease shows.")] = None,
    course_dice: Annotated[int | None, typer.Option(help="Dice of days that a disease lasts.")] = None,
    per_day: Annotated[int | None, typer.Option(help="A disease's daily damage.")] = None,
    real: RealDice = None,
    seed: Seed = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """Damage from a hazard. For disease, --dice takes one to catch it (on a 1), one for onset, and two for its days."""
    from driftline.personal.desk import hazards

    question = hazards.HazardQuestion(
        hazard=name,
        metres=metres,
        gravity=gravity,
        km=km,
        rads=rads,
        time=span(time, rounds=rounds, minutes=minutes, hours=hours, days=days, weeks=weeks),
        per_round=per_round,
        survival=survival,
        points=points,
        armor=tuple(armor or ()),
        chance=chance,
        onset_dice=onset_dice,
        course_dice=course_dice,
        per_day=per_day,
    )
    ask(hazards.hazard, question, rules, as_json, real, seed, argument="hazard")


@micro.command()
def heal(
    survival: Annotated[int, typer.Option(help="Their full Survival Points.")],
    points: Annotated[int, typer.Option(help="The points left now.")],
    tl: Annotated[int | None, ehex_option("The carer's tech level. Without it there is no care.")] = None,
    time: Time = "",
    minutes: Minutes = None,
    hours: Hours = None,
    days: Days = None,
    weeks: Weeks = None,
    deprived: Annotated[bool, typer.Option("--deprived", "--sick", help="No natural healing.")] = False,
    dead_minutes: Annotated[float | None, typer.Option(help="How long they have been dead.")] = None,
    odds: OddsOnly = False,
    real: RealDice = None,
    seed: Seed = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """Healing over time. --dice takes one for each whole period of care, until they are whole."""
    from driftline.personal.desk import recovery

    if not (length := span(time, minutes=minutes, hours=hours, days=days, weeks=weeks)):
        raise MalformedError("Say how long, with --time, --minutes, --hours, --days or --weeks.")
    question = recovery.HealQuestion(
        survival=survival, points=points, time=length, tl=tl, deprived=deprived, dead_minutes=dead_minutes, odds=odds
    )
    ask(recovery.heal, question, rules, as_json, real, seed)


@micro.command()
def repair(
    tl: Annotated[int, ehex_option("The workshop's tech level.")],
    price: Annotated[int, typer.Option(help="The object's price when new.")] = 0,
    condition: Annotated[str, typer.Option(help="fair, serious or critical.")] = "",
    structure: Annotated[int | None, typer.Option(help="Full Structure Points, in place of --condition.")] = None,
    points: Annotated[int | None, typer.Option(help="The points left now.")] = None,
    method: Annotated[int | None, typer.Option(help="Use this lower tech level's method.")] = None,
    odds: OddsOnly = False,
    real: RealDice = None,
    seed: Seed = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """The time and cost of a repair. --dice takes one for the time, or none for Fair damage."""
    from driftline.personal.desk import recovery

    question = recovery.RepairQuestion(
        tl=tl, price=price, condition=condition, structure=structure, points=points, method=method, odds=odds
    )
    ask(recovery.repair, question, rules, as_json, real, seed)
