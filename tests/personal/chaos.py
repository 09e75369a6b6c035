"""Random fights: orders and commands, legal or not, and then defaults to the end."""

import random

from driftline.catalog.games import kind_named
from driftline.core.dice import KeyedDice, secret_from_seed
from driftline.core.errors import DriftlineError
from driftline.core.game import REFEREE
from driftline.personal.fight import messages as m
from driftline.personal.fight.game import FIGHT
from driftline.personal.fight.setup import Recruit, Setup
from driftline.personal.micro.hazards import hazard_names
from tests.personal.table import MICRO, RULES

SEATS = (REFEREE, "Ann", "Bo")


def recruit(chance):
    return Recruit(
        name=chance.choice(["Ana", "Thug", "<i>"]),
        side=chance.choice(["Crew", "Pirates", "Guards"]),
        seat=chance.choice(["", "", *SEATS]),
        count=chance.randint(1, 2),
        combat=chance.randint(0, 6),
        worlds=3,
        stats=chance.choice(["777", "A9C", "345"]),
        weapons=tuple(chance.sample(sorted(MICRO.weapons), 2)),
        armor=(chance.choice(["none", "jack", "cloth", "reflec"]),),
    )


def any_order(chance, view):
    who = chance.choice([*view.scene.people, "nobody"])
    return chance.choice(
        [
            m.Attack(who, non_lethal=chance.random() < 0.3),
            m.Move(toward=who),
            m.Move(away=who),
            m.Move(to=(chance.uniform(-30, 30), 0.0)),
            m.Evade(),
            m.Aid(who),
            m.UseSystem(),
            m.Pass(),
            m.Place(tuple(chance.choices(["str", "dex", "end"], k=chance.randint(2, 4)))),
            m.Rolled(tuple(chance.choices(range(1, 7), k=chance.randint(1, 3)))),
            m.Modify(chance.randint(-2, 2)),
            m.Continue(),
            m.Wait(chance.choice([7, 60, 4000, 10**6])),
            m.Begin(),
        ]
    )


def any_command(chance, view):
    who, other = chance.choices([*view.scene.people, "nobody"], k=2)
    return chance.choice(
        [
            m.UseRealDice(chance.random() < 0.5),
            m.Add(recruit(chance)),
            m.Add(Recruit(name="Door", structure=8)),
            m.Remove(who),
            m.Override(who, at=(chance.uniform(-300, 300), 0.0)),
            m.Override(who, seat=chance.choice(["", *SEATS])),
            m.Override(who, points=chance.randint(-12, 4)),
            m.Override(who, current=chance.choice(["033", "003", "222"])),
            m.Harm(who, chance.choice(["3", "2D-3"])),
            m.Hazard((who,), chance.choice(hazard_names(MICRO)), amount=chance.choice([0, 3, 200])),
            m.Tend(who, other),
            m.Treat(who, tl=chance.choice([5, 11, 14])),
            m.Treat(who, care=chance.choice(["medic", "facility"])),
            m.Repair(who, 10),
            m.EndFight(),
        ]
    )


def random_steps(system, seed, wild=80):
    chance, dice = random.Random(seed), KeyedDice(secret_from_seed(seed))
    people = tuple(recruit(chance) for _ in range(4))
    setup = Setup(rules=RULES, system=system, people=people, seats=SEATS, doubles=True, errata=seed % 2 == 0)
    step, bot = FIGHT.start(setup, dice), kind_named("fight").make_bot("brawler", 0)
    for count in range(3000):
        yield step
        state, step = step.state, None
        if FIGHT.result(state):
            return
        view = FIGHT.view(state, state.open.seat)
        for _ in range(4 if count < wild else 0):
            try:
                if chance.random() < 0.3:
                    step = FIGHT.command(state, chance.choice([REFEREE, *SEATS]), any_command(chance, view), dice)
                else:
                    step = FIGHT.apply(state, view.seat, any_order(chance, view), dice)
                break
            except DriftlineError:
                pass
        step = step or FIGHT.apply(state, view.seat, bot.order(view), dice)
    raise AssertionError("the fight never ended")
