"""`classic`: Classic Traveller wounds."""

from typing import Annotated

import typer

from driftline.cli import people
from driftline.cli.app import PEOPLE, group
from driftline.cli.options import Json, RealDice, RulesFile, Seed, numbers
from driftline.cli.people import Days, Hours, Minutes, Time, ask, listed, span

classic = group("classic", "Classic Traveller wounds: damage, recovery and odds.", PEOPLE)

Stats = Annotated[str, typer.Argument(help="Full STR, DEX and END in extended hex, such as 867.")]
Current = Annotated[str, typer.Option(help="The stats as they are now, if lowered.")]
Damage = Annotated[str, typer.Option(help="Dice such as 3D, 2D+2 or 4D-8, or a weapon's name.")]
Errata = Annotated[bool, typer.Option("--errata", help="By the errata, a fight's first wound is always first blood.")]


@classic.command()
def wound(
    stats: Stats,
    damage: Damage,
    current: Current = "",
    stat: Annotated[str, typer.Option(metavar="str,end", help="The random picks of first blood, in order.")] = "",
    assign: Annotated[
        str, typer.Option(metavar="end,str", help="The victim's stat for each die and each excess, in order.")
    ] = "",
    errata: Errata = False,
    doubles: Annotated[bool, typer.Option("--doubles", help="The hit was natural doubles.")] = False,
    real: RealDice = None,
    seed: Seed = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """One wound. --dice takes the damage dice, then without --stat one for each random stat of first blood."""
    from driftline.personal.desk import wounds

    question = wounds.WoundQuestion(
        stats=stats,
        current=current,
        damage=damage,
        errata=errata,
        stat=listed(stat),
        assign=listed(assign),
        doubles=doubles,
    )
    ask(wounds.wound, question, rules, as_json, real, seed, argument="stats")


@classic.command()
def recover(
    stats: Stats,
    current: Annotated[str, typer.Option(help="The stats that the fight left.")],
    care: Annotated[str, typer.Option(help="rest, medic (Medical-1 and a kit) or facility (Medical-3).")] = "rest",
    time: Time = "",
    minutes: Minutes = None,
    hours: Hours = None,
    days: Days = None,
    real: RealDice = None,
    seed: Seed = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """Waking and recovery. --dice takes five for the days that a serious wound spends in a facility."""
    from driftline.personal.desk import wounds

    length = span(time, minutes=minutes, hours=hours, days=days)
    question = wounds.RecoverQuestion(stats=stats, current=current, care=care, time=length)
    ask(wounds.recover, question, rules, as_json, real, seed, argument="stats")


@classic.command()
def odds(
    stats: Stats,
    damage: Damage,
    current: Current = "",
    modifier: Annotated[int | None, typer.Option(help="Count the throw to hit too, with this modifier.")] = None,
    errata: Errata = False,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """The exact chance that one wound leaves none, one, two or three stats at zero."""
    from driftline.personal.desk import wounds

    question = wounds.OddsQuestion(stats=stats, current=current, damage=damage, errata=errata, modifier=modifier)
    ask(wounds.odds, question, rules, as_json, argument="stats")


@classic.command()
def groups(
    count: people.Counts,
    weapon: people.Weapons,
    stats: Annotated[str, typer.Option(metavar="867,777", help="Each side's STR, DEX and END.")] = "777",
    skill: Annotated[str, typer.Option(metavar="2,0", help="Each side's bonus to hit.")] = "0",
    armor: people.Armors = "none",
    metres: people.Apart = 20,
    fights: people.Fights = 1000,
    errata: Errata = False,
    seed: Seed = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """The odds of a fight between two groups, by simulation, with intervals."""
    from driftline.personal.desk import combat

    question = combat.GroupsQuestion(
        system="classic",
        count=tuple(numbers(count, "--count")),
        stats=listed(stats),
        skill=tuple(numbers(skill, "--skill")),
        weapon=listed(weapon),
        armor=listed(armor),
        range=metres,
        fights=fights,
        errata=errata,
    )
    ask(combat.groups, question, rules, as_json, seed=seed)
